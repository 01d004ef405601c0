"""What a plan rests on besides the project's definitions: lines of code that it cites, and confirmed queries."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache

from tieout.agent.messages import say
from tieout.agent.plan import Plan, Step
from tieout.engines.syntax.base import Syntax
from tieout.errors import Refusal
from tieout.language.scripts import Language
from tieout.project import Caller, Evidence, Project
from tieout.retrieval.code import Codebase
from tieout.retrieval.evidence import check_citation
from tieout.semantic import AnnotatedResult
from tieout.semantic.metadata import FREE_SQL

GUESS = Evidence(kind="sql", name="sql", source="guess")

Citations = Mapping[str, bool]
"""Each cited `path:line`, and whether the quoted line was found there."""


def reads_code(project: Project, caller: Caller) -> bool:
    return bool(project.code) and "read_code" in caller.can


def checked_citations(plan: Plan, project: Project, caller: Caller) -> Iterator[tuple[str, Refusal | None]]:
    """For one who may not read the code, nothing is checked: the outcome would tell them what it holds."""
    code = Codebase(project)
    for place, quote in plan.cite.items() if reads_code(project, caller) else ():
        try:
            check_citation(code, place, quote)
        except Refusal as refusal:
            yield place, refusal
        else:
            yield place, None


def citation_caveats(citations: Citations, language: Language) -> list[str]:
    return [say("cited" if found else "miscited", language, place=place) for place, found in citations.items()]


def grounded(
    finding: AnnotatedResult, step: Step, citations: Citations, project: Project, syntax: Syntax
) -> AnnotatedResult:
    cited = (
        Evidence(kind="note", name=place, source="code_verified") if found else GUESS
        for place, found in citations.items()
    )
    own = (
        _as_confirmed(step.sql, project, syntax) if item == FREE_SQL and step.sql else item
        for item in finding.metadata.evidence
    )
    return replace(finding, metadata=finding.metadata.model_copy(update={"evidence": (*cited, *own)}))


def _as_confirmed(sql: str, project: Project, syntax: Syntax) -> Evidence:
    """Free SQL that repeats one of the project's examples is as well attested as that example."""
    same = (
        example.as_evidence("sql", "sql")
        for example in project.examples
        if _printed(example.sql, syntax) == _printed(sql, syntax)
    )
    return max((FREE_SQL, *same), key=lambda evidence: evidence.score)


@lru_cache(maxsize=4096)
def _printed(sql: str, syntax: Syntax) -> str:
    try:
        return syntax.render(syntax.parse(sql))
    except Refusal:
        return sql
