"""What a reader must know before relying on a result. The program finds these; no model is asked."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from tieout.catalog.model import Join
from tieout.catalog.reach import reach
from tieout.project.open_questions import in_language
from tieout.report.freshness import freshness_caveats
from tieout.report.names import DisplayNames, ranks_within
from tieout.report.table import ReportTable
from tieout.semantic.messages import MESSAGES as SEMANTIC_MESSAGES
from tieout.semantic.query import ListQuery, MetricQuery
from tieout.semantic.result import MissingLookup

_RANKS_READ = 10


def caveats_of(table: ReportTable) -> list[str]:
    """All but the rules that were applied, which hold for a report as a whole."""
    query = table.query
    groups = (*_groups_and_ranks(table, query), *_calculations(table, query)) if query else ()
    lookups = (lookup_caveat(table.names, lookup) for lookup in table.metadata.missing_lookups)
    return [
        *lookups,
        *_splits(table),
        *(table.names.say("caveat.counted", answer=table.names.answer(name)) for name in table.metadata.answers),
        *_overrides(table),
        *_completeness(table),
        *groups,
        *_orphans(table),
        *_columns(table),
    ]


def rule_caveats(names: DisplayNames, rules: Sequence[str]) -> list[str]:
    return [names.say("caveat.rule", rule=names.rule(name)) for name in rules]


def lookup_caveat(names: DisplayNames, lookup: MissingLookup) -> str:
    source = lookup.column.rpartition(".")[0]
    kind = "missing_value" if source == lookup.table else "missing_lookup"
    return SEMANTIC_MESSAGES.say(
        f"{kind}.certain" if lookup.is_certain else f"{kind}.possible",
        names.language,
        metric=names.metric(lookup.metric),
        table=names.column(lookup.table),
        column=names.column(lookup.column),
        source=names.column(source),
    )


def _splits(table: ReportTable) -> Iterator[str]:
    names = table.names
    for split in table.metadata.splits if table.size > 1 else ():
        question = names.catalog.project.open_questions.get(split.question or "")
        cause = "noted" if not question else "waiting" if question.is_in_force else "answered"
        yield SEMANTIC_MESSAGES.say(
            f"split_required.{cause}",
            names.language,
            metric=names.metric(split.metric),
            column=names.column(split.column),
            text=question and in_language(question.text, names.language),
        )


def _overrides(table: ReportTable) -> Iterator[str]:
    names = table.names
    for name in table.result.waived:
        yield names.say("caveat.waived", rule=names.rule(name))
    for code in table.result.accepted:
        yield names.say("caveat.fanout" if code == "fanout" else "caveat.accepted", code=code)


def _completeness(table: ReportTable) -> Iterator[str]:
    say, query = table.names.say, table.query
    if table.result.truncated:
        yield say("caveat.truncated", count=table.size)
    if table.metadata.tied_at_limit:
        yield say("caveat.tied")
    if isinstance(table.metadata.query, ListQuery):
        return
    values = [column for column in table.columns if not query or column.metadata.role == "value"]
    # A threshold or a place in a ranking may give nothing although rows matched.
    picks = query and (query.having or (query.order and query.order.place))
    if all(value is None for column in values for value in column.values) and not picks:
        yield say("caveat.no_values" if table.size and not query else "caveat.no_rows")
    if query:
        yield from freshness_caveats(table, query)


def _groups_and_ranks(table: ReportTable, query: MetricQuery) -> Iterator[str]:
    names = table.names
    if query.order and not ranks_within(query) and (ranked := table.column(query.order.of, query.order.metric)):
        for value, run in groupby(range(min(table.size, _RANKS_READ)), key=ranked.numbers.__getitem__):
            labels = [table.row_name(row, table.labels) for row in run]
            if value is not None and len(labels) > 1:
                yield names.say("caveat.tied_within", labels=names.some(labels))
    if table.metadata.null_group_left_out:
        yield names.say("caveat.null_left_out", group=names.listed(names.grouping(query), "or"))
    if table.metadata.empty_ranked_last:
        yield names.say("caveat.empty_ranked_last", group=names.listed(names.grouping(query)))
    for column in table.labels:
        if column.metadata.role != "key" and None in column.values:
            yield names.say("caveat.null_group", group=column.title)
    yield from _empty_periods(table, query)
    if period := table.column("period"):
        # The last period has a caveat of its own while it is still running.
        unfinished = table.latest_period if table.metadata.unfinished else None
        period_names = dict(zip(period.values, period.printed, strict=True))
        if partial := [
            period_names[label] for label in sorted(table.partial_periods & period_names.keys()) if label != unfinished
        ]:
            yield names.say("caveat.partial_periods", periods=names.listed(partial))


def _calculations(table: ReportTable, query: MetricQuery) -> Iterator[str]:
    names = table.names
    if table.metadata.still_converting:
        yield names.say("caveat.still_converting")
    for column in () if table.metadata.splits else table.measures:  # the values of a split do not overlap
        if query.share and column.metadata.role == "share" and not column.metadata.additive and table.size > 1:
            yield names.say("caveat.overlapping_shares", metric=names.metric(column.metric or ""))
    if any(None in column.values for column in table.measures if column.metadata.role == "growth"):
        yield names.say("caveat.no_growth")


def _empty_periods(table: ReportTable, query: MetricQuery) -> Iterator[str]:
    names, period = table.names, table.column("period")
    if ends := [names.period(end) for end in table.metadata.empty_ends]:
        yield names.say("caveat.empty_periods", periods=names.listed(ends))
    if period is None:
        return
    values = [column for column in table.measures if column.metadata.role == "value"]
    filled = {period.values[row] for column in values for row, value in enumerate(column.numbers) if value}
    empty = {period.values[row]: row for row in range(table.size) if period.values[row] not in filled}
    if query.against_target:  # periods that are still to come are listed for their target
        empty = {label: row for label, row in empty.items() if label and label < (table.latest_period or "")}
    if empty and filled:
        blank = all(column.numbers[row] is None for column in values for row in empty.values())
        yield names.say(
            "caveat.empty_periods" if blank else "caveat.zero_periods",
            metric=names.listed([names.metric(name) for name in query.metrics]),
            periods=names.some([period.printed[row] for row in empty.values()]),
        )


def _orphans(table: ReportTable) -> Iterator[str]:
    """Rows that point at those which a rule removed are still counted, and lose their group."""
    names, catalog = table.names, table.names.catalog
    blank = {
        source.table
        for column in table.labels
        if None in column.values and (source := names.find(column.metadata.column))
    }
    joins = _outer_joins(table) if blank else []
    for name, rule in catalog.project.rules.items():
        if joins and name in table.result.rules_applied and not rule.cascade:
            ruled = catalog.any_table(rule.table).name
            beyond = reach(ruled, lambda many: [join.one for join in joins if join.many == many])
            if any(join.one == ruled for join in joins) and blank.intersection(beyond):
                yield names.say("caveat.orphans", rule=name, table=names.column(ruled))


def _outer_joins(table: ReportTable) -> list[Join]:
    """For free SQL, which records only its tables, all the joins from those."""
    catalog, outline = table.names.catalog, table.metadata.outline
    if outline:
        return [join for join in catalog.joins if join.many in outline.outer_joined]
    return [join for join in catalog.joins if table.query and join.evidence in table.metadata.evidence]


def _columns(table: ReportTable) -> Iterator[str]:
    names = table.names
    if masked := [column.title for column in table.columns if column.metadata.name in table.result.masked]:
        yield names.say("caveat.masked", columns=names.some(masked))
    for column in table.columns:
        if column.lookalike:
            yield names.say("say.lookalike", column=column.alias)
        if column.typed_rows:
            yield names.say("say.typed", column=column.title)
