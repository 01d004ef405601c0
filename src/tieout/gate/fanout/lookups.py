"""A join that the project says finds at most one row, where the data has several.

A count of rows names no table, so nothing else would show that such a join inflates it.
"""

from tieout.catalog import Join
from tieout.gate.context import QueryContext
from tieout.gate.fanout.cause import FanoutCause
from tieout.gate.fanout.probes import key_holds, ranges_overlap, repeats_in_source
from tieout.gate.fanout.query_parts import columns
from tieout.gate.fanout.ranges import find_range
from tieout.sql.scopes import FromSource, SelectScope, SourceField


def repeating_lookup(context: QueryContext, scope: SelectScope) -> FanoutCause | None:
    looked_up = (source for source in scope.sources if source.join and source.join.side == "LEFT")
    for source, table in ((source, source.table) for source in looked_up if source.table):
        for join in (join for join in context.policy.catalog.joins if join.one == table.name):
            if (key := _key_of(join, source)) and (repeats := _repeats(context, join, source, key)) is not False:
                return FanoutCause(table.name, is_known=bool(repeats), is_lookup=True)
    return None


def _key_of(join: Join, source: FromSource) -> set[SourceField]:
    """The source's fields in the join's condition, if it is joined on just those."""
    equalities = [each for each in source.scope.equalities if each.field.source is source and each.needs]
    made = {(each.other and each.other.column and each.other.column.ref, each.field.stored_name) for each in equalities}
    is_made = made == {(f"{join.many}.{ours}", theirs) for ours, theirs in join.pairs}
    return {each.field for each in equalities} if is_made else set()


def _repeats(context: QueryContext, join: Join, source: FromSource, key: set[SourceField]) -> bool | None:
    if not join.valid:
        holds = source.table is None or key_holds(context, source.table, join.one_columns)
        return not holds and repeats_in_source(context, source, columns(key), is_joined_on=True)
    known = {field for other in source.scope.sources if other is not source for field in other.used}
    join_range = find_range(source, known, context.resolved)
    return join_range is not None and ranges_overlap(context, source, columns(key), join_range)
