"""Running one step of a plan."""

from collections.abc import Iterator

from tieout.agent.plan import Step
from tieout.catalog import Catalog
from tieout.catalog.model import Column
from tieout.engines.syntax.base import Syntax
from tieout.errors import Refusal
from tieout.project import Caller
from tieout.retrieval import KnownValues, MissingValue
from tieout.retrieval.filters import compared_values
from tieout.semantic import AnnotatedResult, MetricQuery, SemanticLayer
from tieout.tools import ToolCall


def run_step(step: Step, metrics: SemanticLayer, call: ToolCall, purpose: str) -> AnnotatedResult:
    if step.query is not None:
        return metrics.run(step.query, call.caller, call.today, purpose)
    return metrics.run_sql(step.sql or "", call.caller, purpose)


def unknown_values(step: Step, catalog: Catalog, syntax: Syntax, values: KnownValues, caller: Caller) -> Refusal | None:
    """A misspelt value picks no rows, or leaves none out, and the result looks sound. So it goes back as a refusal."""
    if step.query is not None:
        named = list(_filter_values(step.query, catalog))
    else:
        named = compared_values(syntax.parse(step.sql or ""), catalog, syntax, negated_too=True)
    if not (missing := values.missing(named, caller)):
        return None
    hint = "If no stored value is meant, send the same plan again."
    return Refusal("unknown_value", " ".join(map(_told, missing)), hint)


def _told(missing: MissingValue) -> str:
    nearest = f" The nearest stored values are {', '.join(map(repr, missing.nearest))}." if missing.nearest else ""
    return f"{missing.column.ref} holds no value {missing.value!r}.{nearest}"


def _filter_values(query: MetricQuery, catalog: Catalog) -> Iterator[tuple[Column, str]]:
    for chosen in (*query.filters, *query.share_of):
        column = catalog.column(chosen.column)
        if column.kind == "text" and chosen.op in ("in", "not_in"):
            yield from ((column, str(value)) for value in chosen.values)
