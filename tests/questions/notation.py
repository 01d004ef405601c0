"""A reading on one line, as the case files write it."""

from datetime import timedelta

from tieout.language.periods import Period
from tieout.questions import AboutMeaning, Ambiguous, NotUnderstood
from tieout.semantic.query import ListQuery, RowQuery

SIGNS = {"in": "=", "not_in": "!="}


def written(outcome):
    if isinstance(outcome, NotUnderstood):
        return "no"
    if isinstance(outcome, Ambiguous):
        options = sorted(written(option.reading) for option in outcome.options)
        return " OR ".join(options) if len(options) > 1 else f"only {options[0]}"
    if isinstance(outcome, AboutMeaning):
        return "about " + (", ".join(" ".join(subject) for subject in outcome.subjects) or "everything")
    query = outcome.query
    if isinstance(query, ListQuery):
        return "; ".join(filter(None, _list(query)))
    if isinstance(query, RowQuery):
        return f"row {query.table} {query.key!r}"
    groups = [ref.rpartition(".")[2] for ref in query.group_by]
    parts = [
        ",".join(query.metrics),
        query.period and _days(query.period),
        *(f"by {group}" for group in (*sorted(groups), query.grain) if group),
        *sorted(map(_filter, query.filters)),
        *(f"in {name}" for name in query.segments),
        *(f"out {name}" for name in query.without_segments),
        query.compare and f"vs {_days(query.compare) if isinstance(query.compare, Period) else query.compare}",
        query.also_year_ago and "and year_ago",
        query.average_per and f"per {query.average_per}",
        query.against_target and "vs target",
        query.age is not None and f"age {query.age} {query.age_unit}",
        query.share and "share",
        *(f"part {_filter(part)}" for part in query.share_of),
        query.running_total and "running",
        *(f"if {_figure(kept)}{kept.op}{kept.value:.12g}" for kept in query.having),
        query.order and f"{'desc' if query.order.descending else 'asc'} {_figure(query.order)}",
        query.limit and f"limit {query.limit}",
        query.order and query.order.place and f"place {query.order.place}",
        query.within and "within " + ",".join(ref.rpartition(".")[2] for ref in query.within),
        *(f"waive {rule}" for rule in outcome.waive),
        outcome.explain and "why",
    ]
    return "; ".join(filter(None, parts))


def _list(query):
    yield f"list {query.table}" + (f" of {query.metric}" if query.metric else "")
    yield query.period and _days(query.period)
    yield from sorted(map(_filter, query.filters))
    yield from (f"in {name}" for name in query.segments)
    yield from (f"out {name}" for name in query.without_segments)
    yield query.order and f"{'desc' if query.order.descending else 'asc'} {query.order.column.rpartition('.')[2]}"
    yield query.limit and f"limit {query.limit}"


def _days(period):
    start, end = period.start, period.end
    if start and end and start.day == 1 and (end + timedelta(days=1)).day == 1:
        if (start.month, end.month, start.year) == (1, 12, end.year):
            return str(start.year)
        return "..".join(dict.fromkeys((f"{start:%Y-%m}", f"{end:%Y-%m}")))
    return "..".join(dict.fromkeys((str(start or ""), str(end or ""))))


def _filter(item):
    return f"{item.column.rpartition('.')[2]}{SIGNS.get(item.op, item.op)}{','.join(map(str, item.values))}"


def _figure(item):
    return item.metric if item.of == "value" else f"{item.metric}.{item.of}"
