"""What a reader must know before relying on a result. The program finds these; no model is asked."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from tieout.catalog.model import Join
from tieout.catalog.reach import reach
from tieout.report.dates import period_name
from tieout.report.names import Names, ranks_each_period
from tieout.report.sheet import Sheet
from tieout.semantic.query import MetricQuery

_RANKS_READ = 10


def caveats_of(sheet: Sheet) -> list[str]:
    """All but the rules that were applied, which hold for a report as a whole."""
    shape = _shape(sheet, sheet.query) if sheet.query else ()
    return [*_overrides(sheet), *_extent(sheet), *shape, *_orphans(sheet), *_columns(sheet)]


def rule_caveats(names: Names, rules: Sequence[str]) -> list[str]:
    return [names.say("caveat.rule", rule=names.rule(name)) for name in rules]


def _overrides(sheet: Sheet) -> Iterator[str]:
    names = sheet.names
    for name in sheet.result.waived:
        yield names.say("caveat.waived", rule=names.rule(name))
    for code in sheet.result.accepted:
        yield names.say("caveat.fanout" if code == "fanout" else "caveat.accepted", code=code)


def _extent(sheet: Sheet) -> Iterator[str]:
    say, query = sheet.names.say, sheet.query
    if sheet.result.truncated:
        yield say("caveat.truncated", count=sheet.size)
    values = [field for field in sheet.fields if not query or field.heading.role == "value"]
    picks = query and (
        query.having or (query.order and query.order.place)
    )  # rows may have matched, and been passed over
    if all(value is None for field in values for value in field.values) and not picks:
        yield say("caveat.no_values" if sheet.size and not query else "caveat.no_rows")
    if sheet.metadata.unfinished and query:
        text = (
            say("caveat.unfinished_grain", grain=say(f"grain.{query.grain}"))
            if query.grain
            else say("caveat.unfinished")
        )
        yield text + (say("space") + say("caveat.unfinished_compared")) * (query.compare is not None)


def _shape(sheet: Sheet, query: MetricQuery) -> Iterator[str]:
    names = sheet.names
    if sheet.metadata.tied_at_limit:
        yield names.say("caveat.tied")
    if query.order and not ranks_each_period(query) and (ranked := sheet.field(query.order.of, query.order.metric)):
        for value, run in groupby(range(min(sheet.size, _RANKS_READ)), key=ranked.numbers.__getitem__):
            labels = [sheet.row_name(row, sheet.labels) for row in run]
            if value is not None and len(labels) > 1:
                yield names.say("caveat.tied_within", labels=names.some(labels))
    if sheet.metadata.null_group_left_out:
        yield names.say("caveat.null_left_out", group=names.listed(names.grouping(query), "or"))
    if sheet.metadata.empty_ranked_last:
        yield names.say("caveat.empty_ranked_last", group=names.listed(names.grouping(query)))
    for field in sheet.labels:
        if field.heading.role != "key" and None in field.values:
            yield names.say("caveat.null_group", group=field.title)
    yield from _empty_periods(sheet, query)
    if period := sheet.field("period"):
        # The last period has a caveat of its own while it is still running.
        running = max(filter(None, period.values), default=None) if sheet.metadata.unfinished else None
        spoken = dict(zip(period.values, period.printed, strict=True))
        if partial := [spoken[label] for label in sorted(sheet.partial_periods & spoken.keys()) if label != running]:
            yield names.say("caveat.partial_periods", periods=names.listed(partial))
    if any(None in field.values for field in sheet.measures if field.heading.role == "growth"):
        yield names.say("caveat.no_growth")


def _empty_periods(sheet: Sheet, query: MetricQuery) -> Iterator[str]:
    names, period = sheet.names, sheet.field("period")
    if ends := [period_name(end, names.language) for end in sheet.metadata.empty_ends]:
        yield names.say("caveat.empty_periods", periods=names.listed(ends))
    if period is None:
        return
    values = [field for field in sheet.measures if field.heading.role == "value"]
    filled = {period.values[row] for field in values for row, value in enumerate(field.numbers) if value}
    empty = {period.values[row]: row for row in range(sheet.size) if period.values[row] not in filled}
    if empty and filled:
        blank = all(field.numbers[row] is None for field in values for row in empty.values())
        yield names.say(
            "caveat.empty_periods" if blank else "caveat.zero_periods",
            metric=names.listed([names.metric(name) for name in query.metrics]),
            periods=names.some([period.printed[row] for row in empty.values()]),
        )


def _orphans(sheet: Sheet) -> Iterator[str]:
    """Rows that point at those which a rule removed are still counted, and lose their group."""
    names, catalog = sheet.names, sheet.names.catalog
    blank = {column.table for f in sheet.labels if None in f.values and (column := names.find(f.heading.column))}
    joins = _outer_joins(sheet) if blank else []
    for name, rule in catalog.project.rules.items():
        if joins and name in sheet.result.rules_applied and not rule.cascade:
            table = catalog.any_table(rule.table).name
            beyond = reach(table, lambda many: [join.one for join in joins if join.many == many])
            if any(join.one == table for join in joins) and blank.intersection(beyond):
                yield names.say("caveat.orphans", rule=name, table=names.column(table))


def _outer_joins(sheet: Sheet) -> list[Join]:
    """Free SQL records none, so those from the tables that it names stand in."""
    catalog, sql = sheet.names.catalog, sheet.result.sql.lower()
    if sheet.query:
        return [join for join in catalog.joins if join.evidence in sheet.metadata.evidence]
    outer = re.search(r"\b(left|right|full)( outer)? join\b", sql)
    return [join for join in catalog.joins if outer and catalog.tables[join.many].info.name.lower() in sql]


def _columns(sheet: Sheet) -> Iterator[str]:
    names = sheet.names
    if masked := [field.title for field in sheet.fields if field.heading.name in sheet.result.masked]:
        yield names.say("caveat.masked", columns=names.some(masked))
    for field in sheet.fields:
        if field.lookalike:
            yield names.say("say.lookalike", column=field.handle)
