"""MetricFlow's conversion metric: it counts events, and credits each to the latest base event before it."""

from tieout.onboarding.dbt.draft import Entry, ModelTable
from tieout.onboarding.dbt.manifest import ConversionParams, Element
from tieout.onboarding.dbt.measures import Measured, length
from tieout.onboarding.trial import invalid_definition


def conversion_entry(params: ConversionParams, base: Measured, events: Measured) -> Entry:
    if any(each.time.type_params.time_granularity.lower() != "day" for each in (base, events)):
        raise invalid_definition("Its events are not ordered by day, as tieout's are.")
    if events.filters or base.measure.non_additive_dimension or events.measure.non_additive_dimension:
        raise invalid_definition("It filters its conversion events, or counts a balance.")
    pairs = [(params.entity, params.entity)]
    pairs += [(each.base_property, each.conversion_property) for each in params.constant_properties]
    by, *matching = (_shared_column(base.source, ours, events.source, theirs) for ours, theirs in pairs)
    entry = {
        "from": base.source.table.name,
        "to": events.source.table.name,
        "by": by,
        "matching": matching,
        "within": params.window and length(params.window),
        "time": events.source.column(events.time),
        "count": _counted(events),
    }
    return {key: value for key, value in entry.items() if value}


def _counted(events: Measured) -> str:
    if events.counts_rows:
        return "*"
    if events.measure.agg != "count_distinct":
        raise invalid_definition(f"{events.measure.name} counts neither rows nor distinct values.")
    return events.source.column(events.measure)


def _shared_column(base: ModelTable, ours: str, events: ModelTable, theirs: str) -> str:
    """A name under which both tables have the entity or dimension."""
    sides: list[tuple[ModelTable, Element]] = [
        (side, side.model.entity(name) or side.dimension(name)) for side, name in ((base, ours), (events, theirs))
    ]
    names = {side.column(element) for side, element in sides}
    if len(names) > 1 or base.table.draft.find(min(names)):
        names = {side.table.compute(element.sql, f"{ours}__{theirs}") for side, element in sides}
    return names.pop()
