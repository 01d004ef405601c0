"""A metric's definition, as it is shown to people, the question reader and the language model."""

import re

from pydantic import BaseModel

from tieout.errors import SetupError
from tieout.language.periods import Grain
from tieout.project import Source
from tieout.project.specs import OverTime
from tieout.semantic.model.conflicts import pinned_values
from tieout.semantic.model.metric import MetricKind
from tieout.semantic.model.semantic_model import SemanticModel

_AS_WRITTEN = {"description", "synonyms", "sql", "where", "formula", "unit", "source", "owner"}
_AS_WRITTEN |= {"over_time", "window", "finest_grain", "target"}
_QUALIFIED = re.compile(r"\b(\w+)\.\w+")
_NO_COLUMN = re.compile(r"'[^']*'|\w+\(|\b(?:\d+|and|case|distinct|else|end|is|not|null|or|then|when)\b|\W", re.I)


class MetricDefinition(BaseModel, frozen=True):
    name: str
    description: str | None
    synonyms: tuple[str, ...]
    sql: str | None
    where: str | None
    formula: str | None
    kinds: tuple[MetricKind, ...] = ()
    """What it, or any of its parts, is besides a plain aggregate over the period's rows."""
    over_time: OverTime | None = None
    window: str | None = None
    finest_grain: Grain | None = None
    target: str | None = None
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
    """Its groups and periods add up to the whole: a sum or a count, but no balance, distinct count or ratio."""
    additive_by_group: bool = False
    """Its groups add up within one period, as a balance's do too."""
    cut_by: tuple[str, ...]
    """The tables that it can be grouped and filtered by, each also by any of its columns. Nearest first."""
    pinned: dict[str, tuple[str, ...]]
    """For each `table.column` that its own conditions limit to listed values, those values."""


def base_tables(model: SemanticModel) -> list[str]:
    """The tables that metrics are measured on, and perhaps some that those lead to.

    Every first question needs them, and parsing 500 definitions is slow, so the plain ones are not parsed.
    """
    specs = model.catalog.project.metrics
    own = ((name, spec.sql or "") for name, spec in specs.items() if not spec.formula)
    found = (_named_tables(sql, model) or _parsed_tables(name, model) for name, sql in own)
    return list(dict.fromkeys(table for tables in found for table in tables))


def _named_tables(sql: str, model: SemanticModel) -> list[str]:
    """Empty unless every column is written as `table.column`."""
    tables = _QUALIFIED.findall(sql)
    has_bare_names = _NO_COLUMN.sub("", _QUALIFIED.sub(" ", sql))
    return tables if not has_bare_names and all(table in model.catalog.tables for table in tables) else []


def _parsed_tables(name: str, model: SemanticModel) -> list[str]:
    try:
        return [aggregate.source.table for aggregate in model.metric(name).aggregates.values()]
    except SetupError:  # it is reported when the metric is used, and blocks no other question
        return []


def define(name: str, model: SemanticModel) -> MetricDefinition:
    metric = model.metric(name)
    spec = model.catalog.project.metrics[metric.name]
    sources = [aggregate.source for aggregate in metric.aggregates.values()]
    reach = [model.join_graph.reachable(source.table, source.via) for source in sources]
    times = [source.time.ref for source in sources if source.time]
    return MetricDefinition(
        name=metric.name,
        parts=tuple(evidence.name for evidence in metric.evidence[1:]),
        tables=tuple(dict.fromkeys(source.table for source in sources)),
        time=times[0] if len(times) == len(sources) else None,
        kinds=metric.kinds,
        additive=metric.additive,
        additive_by_group=metric.additive_by_group,
        cut_by=tuple(table for table in reach[0] if all(len(paths.get(table, ())) == 1 for paths in reach)),
        pinned={column.ref: tuple(map(str, values)) for column, values in pinned_values(metric, model.catalog).items()},
        **spec.model_dump(include=_AS_WRITTEN),
    )
