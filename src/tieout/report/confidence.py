"""A report is as well attested as the weakest definition that it used."""

from collections.abc import Iterator, Sequence

from tieout.project import Evidence, Project
from tieout.report.model import Confidence
from tieout.report.names import Names
from tieout.semantic.finding import Finding


def confidence_in(findings: Sequence[Finding], names: Names) -> Confidence:
    used = (item for finding in findings for item in _evidence(finding, names.catalog.project))
    weakest = min(used, key=lambda item: item.score)
    spoken = {"metric": names.metric, "segment": names.segment}.get(weakest.kind, str)(weakest.name)
    item = names.say(f"evidence.{weakest.kind}", name=spoken)
    sentences = [
        names.say("evidence.text", score=weakest.score, item=item, source=names.say(f"source.{weakest.source}"))
    ]
    if weakest.owner:
        sentences.append(names.say("evidence.owner", owner=weakest.owner))
    elif weakest.source not in ("product_confirmed", "db_constraint"):
        sentences.append(names.say("evidence.reviewer" if weakest.kind == "sql" else "evidence.nobody"))
    text = names.say("space").join(sentences)
    return Confidence(score=weakest.score, source=weakest.source, item=weakest.name, owner=weakest.owner, text=text)


def _evidence(finding: Finding, project: Project) -> Iterator[Evidence]:
    yield from finding.meaning.evidence or [Evidence(kind="sql", name="sql", source="naming_semantic")]
    for name in finding.result.rules_applied:
        # A role's row filter has no entry under `rules`. It is written in the project file, as a rule is.
        rule = project.rules.get(name)
        source, owner = (rule.source, rule.owner) if rule else ("product_confirmed", None)
        yield Evidence(kind="rule", name=name, source=source, owner=owner)
