"""How the question was interpreted, part by part, so that a misunderstanding is seen at a glance."""

from collections.abc import Iterator

from tieout.language.scripts import Language
from tieout.report.dates import exact_dates
from tieout.report.messages import say
from tieout.report.model import InterpretationLine, InterpretationPart
from tieout.report.names import DisplayNames, ranks_within
from tieout.report.table import ReportTable
from tieout.semantic.query import ListQuery, MetricQuery, RowQuery

_Line = tuple[InterpretationPart, str, str]
"""The part, the field of the query that it comes from, and its text."""


def interpretation_of(table: ReportTable, carried: frozenset[str]) -> tuple[InterpretationLine, ...]:
    """`carried` names what was taken over from the previous question: a field, or one entry of it, as `filters.0`."""
    return tuple(
        InterpretationLine(
            part=part,
            label=table.names.say(f"reading.{part}"),
            text=text,
            carried=origin in carried or origin.partition(".")[0] in carried,
        )
        for part, origin, text in _lines(table)
    )


def _lines(table: ReportTable) -> Iterator[_Line]:
    names, query = table.names, table.metadata.query
    if isinstance(query, RowQuery):
        yield "record", "key", table.title
        return
    if isinstance(query, ListQuery):
        yield from _list(table, query)
        return
    metrics = query.metrics if query else [item.name for item in table.metadata.evidence if item.kind == "metric"]
    if metrics:
        yield "metric", "metrics", names.say("comma").join(names.metric(name) for name in metrics)
    if query is None:
        return
    yield from _calculations(names, query)
    yield "period", "period", _period(table, query)
    if query.compare:
        yield "comparison", "compare", _comparison(table, query)
    if year_ago := table.metadata.year_ago:
        dates = exact_dates(year_ago, names.language)
        yield "comparison", "also_year_ago", names.say("aside", text=dates, aside=names.say("reading.year_ago"))
    for origin, texts in (names.conditions(query) | {"having": list(map(names.threshold, query.having))}).items():
        yield from (("filter", f"{origin}.{place}", text) for place, text in enumerate(texts))
    if query.grain:
        yield "grouping", "grain", names.grain(query.grain)
    if query.group_by:
        yield "grouping", "group_by", names.say("comma").join(map(names.column, query.group_by))
    yield from _ranking(names, query)


def _list(table: ReportTable, query: ListQuery) -> Iterator[_Line]:
    names = table.names
    yield "record", "table", names.column(query.table)
    if query.metric:
        yield "filter", "metric", names.say("filter.counted_in", metric=names.metric(query.metric))
    yield "period", "period", _period(table, query)
    for origin, texts in names.conditions(query).items():
        yield from (("filter", origin, text) for text in texts)
    if order := names.list_order(query):
        yield "ranking", "order", order
    if query.limit:
        yield "ranking", "limit", names.say("reading.first", count=query.limit)


def _calculations(names: DisplayNames, query: MetricQuery) -> Iterator[_Line]:
    if query.share_of:
        part = names.say("semicolon").join(map(names.filter, query.share_of))
        yield "metric", "share_of", names.say("reading.share_of", part=part)
    for each in query.calculations():
        if each.option == "share" and query.within:
            groups = names.listed(names.split_grouping(query)[0])
            yield "metric", "share", names.say("reading.share_within", groups=groups)
        elif each.is_flag and each.option != "also_year_ago":
            yield "metric", each.option, names.say(f"reading.{each.option}")


def _period(table: ReportTable, query: MetricQuery | ListQuery) -> str:
    names, dates = table.names, exact_dates(query.period, table.names.language)
    if table.measured and not query.period:
        dates = names.say(
            "aside", text=names.say("reading.latest_day"), aside=exact_dates(table.measured, names.language)
        )
    dated_by = dict.fromkeys(names.catalog.column(ref).display(names.language) for ref in table.metadata.dated_by)
    if not dated_by:
        return dates
    return names.say("aside", text=dates, aside=names.say("reading.dated_by", columns=names.listed(list(dated_by))))


def _comparison(table: ReportTable, query: MetricQuery) -> str:
    names, compared = table.names, table.metadata.compared
    if not isinstance(query.compare, str):
        return exact_dates(compared or query.compare, names.language)
    kind = names.say(f"reading.{query.compare}")
    return names.say("aside", text=exact_dates(compared, names.language), aside=kind) if compared else kind


def _ranking(names: DisplayNames, query: MetricQuery) -> Iterator[_Line]:
    order, limit = query.order, query.limit
    if order:
        keys = ("top", "bottom") if limit and not order.place else ("descending", "ascending")
        measure = names.measure(order.metric, order.of)
        text = names.say(f"reading.{keys[not order.descending]}", count=limit, measure=measure)
        if order.place:
            text = names.say("reading.place", place=names.ordinal(order.place), text=text)
        if ranks_within(query):
            text = names.say("reading.each_period", text=text, grain=names.listed(names.split_grouping(query)[0]))
        yield "ranking", "limit" if limit else "order", text
    elif limit:
        yield "ranking", "limit", names.say("reading.first", count=limit)


def line_text(line: InterpretationLine, language: Language) -> str:
    """Its text, and whether it was carried over."""
    return say("aside", language, text=line.text, aside=say("carried", language)) if line.carried else line.text


def labelled_line(line: InterpretationLine, language: Language) -> str:
    """Its label and its text."""
    return say("colon", language, label=line.label, text=line_text(line, language))
