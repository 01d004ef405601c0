"""What a plan relies on besides the project's definitions: lines of code that it cites, and confirmed queries."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache

from tieout.agent.messages import say
from tieout.agent.plan import AgentPlan, PlanStep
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


def checked_citations(plan: AgentPlan, project: Project, caller: Caller) -> Iterator[tuple[str, Refusal | None]]:
    """Nothing is checked for a caller who may not read the code, since the outcome would reveal its content."""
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


def with_provenance(
    annotated: AnnotatedResult, step: PlanStep, citations: Citations, project: Project, syntax: Syntax
) -> AnnotatedResult:
    cited = (
        Evidence(kind="note", name=place, source="code_verified") if found else GUESS
        for place, found in citations.items()
    )
    own = (
        _sql_evidence(step.sql, project, syntax) if item == FREE_SQL and step.sql else item
        for item in annotated.metadata.evidence
    )
    return replace(annotated, metadata=annotated.metadata.model_copy(update={"evidence": (*cited, *own)}))


def _sql_evidence(sql: str, project: Project, syntax: Syntax) -> Evidence:
    """Free SQL that repeats one of the project's examples gets that example's confidence."""
    same = (
        example.as_evidence("sql", "sql")
        for example in project.examples
        if _normalized(example.sql, syntax) == _normalized(sql, syntax)
    )
    return max((FREE_SQL, *same), key=lambda evidence: evidence.score)


@lru_cache(maxsize=4096)
def _normalized(sql: str, syntax: Syntax) -> str:
    try:
        return syntax.render(syntax.parse(sql))
    except Refusal:
        return sql
