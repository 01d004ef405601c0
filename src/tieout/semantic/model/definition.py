"""A metric's definition, as people, the reader and the model are shown it."""

from pydantic import BaseModel

from tieout.project import Source
from tieout.semantic.conflicts import pinned_values
from tieout.semantic.model.semantic_model import SemanticModel


class MetricDefinition(BaseModel, frozen=True):
    name: str
    description: str | None
    synonyms: tuple[str, ...]
    sql: str | None
    where: str | None
    formula: str | None
    parts: tuple[str, ...]
    """The metrics that a formula is made of, at any depth."""
    tables: tuple[str, ...]
    """The tables whose rows it measures."""
    time: str | None
    """The `table.column` that periods apply to; for a formula, that of its first part. None if any part has none."""
    unit: str | None
    source: Source
    owner: str | None
    additive: bool
    """Its groups and periods add up to the whole: a sum or a count, but no distinct count, average or ratio."""
    cut_by: tuple[str, ...]
    """The tables that it can be grouped and filtered by, each also by any of its columns. Nearest first."""
    pinned: dict[str, tuple[str, ...]]
    """For each `table.column` that its own conditions limit to listed values, those values."""


def define(name: str, library: SemanticModel) -> MetricDefinition:
    metric = library.metric(name)
    spec = library.catalog.project.metrics[metric.name]
    sources = [aggregate.source for aggregate in metric.aggregates.values()]
    reach = [library.routes.reachable(source.home, source.via) for source in sources]
    times = [source.time.ref for source in sources if source.time]
    return MetricDefinition(
        name=metric.name,
        parts=tuple(evidence.name for evidence in metric.evidence[1:]),
        tables=tuple(dict.fromkeys(source.home for source in sources)),
        time=times[0] if len(times) == len(sources) else None,
        additive=metric.additive,
        cut_by=tuple(table for table in reach[0] if all(len(paths.get(table, ())) == 1 for paths in reach)),
        pinned={
            column.ref: tuple(map(str, values)) for column, values in pinned_values(metric, library.catalog).items()
        },
        **spec.model_dump(include={"description", "synonyms", "sql", "where", "formula", "unit", "source", "owner"}),
    )
