"""Finding the join that repeats a row within one SELECT.

Take one row of the measured table, and follow keys to all that it determines. Any source that is left over could repeat
it, unless that source's join key is unique in the data. The catalog's joins decide a plain case, and a probe any other.
"""

from collections.abc import Iterator, Sequence

from sqlglot import exp

from tieout.gate.context import QueryContext
from tieout.gate.fanout.cause import A_LIST, FanoutCause
from tieout.gate.fanout.keys import Determined, KeyInference
from tieout.gate.fanout.measures import MeasuredValue
from tieout.gate.fanout.probes import ranges_overlap, repeats_in_join, repeats_in_source
from tieout.gate.fanout.query_parts import columns, computed_key, own_filters
from tieout.gate.fanout.ranges import find_range
from tieout.sql.scopes import FromSource, ResolvedQuery, SourceField

_RANGES = (exp.GT, exp.GTE, exp.LT, exp.LTE, exp.Between)


class JoinCheck:
    def __init__(self, context: QueryContext, keys: KeyInference, measure: MeasuredValue) -> None:
        self._context, self._resolved, self._keys = context, context.resolved, keys
        self._measure, self._scope = measure, measure.scope

    def find(
        self, sources: set[FromSource], group: Sequence[exp.Expr], *, adds_up: bool, unnests: bool
    ) -> FanoutCause | None:
        """What gives the same rows of the sources twice in one group. `unnests`: an UNNEST in SELECT might."""
        scope, measure = self._scope, self._measure
        given = self._resolved.plain_fields([*group, *measure.constants])
        for source in reversed(scope.sources):
            if source in sources:  # a lateral row belongs to the rows that it was made from
                sources = sources | self._resolved.made_from(source)
        loose = set(scope.sources) - self._keys.determine(scope, given, sources).sources
        names = [A_LIST] * unnests
        for source, join_key, is_known in self._unproven(given, sources):
            names.append(_name(source, join_key, self._resolved))
            if not is_known or self._may_be_picked(source, join_key):
                continue
            if join_key and adds_up and _has_own_amounts(source, sources):
                group = [key for key in group if not self._reads(key, loose)]
            if self._is_many_side(source, join_key) and not self._is_narrowed(loose, group):
                return FanoutCause(names[-1])
        repeats = bool(names) and repeats_in_join(self._context, measure, sources, group)
        return None if repeats is False else FanoutCause(names[0], is_known=bool(repeats))

    def with_lookups(self, sources: set[FromSource]) -> set[FromSource]:
        """The sources, and those in which the data shows them to have one match."""
        determined = self._keys.determine(self._scope, (), sources)
        next_ones = determined.reached(self._scope) - determined.sources
        for source in self._scope.sources:
            if (
                source in next_ones
                and self._has_several(source, determined.of(source), determined, determined) is False
            ):
                return self.with_lookups({*determined.sources, source})
        return sources

    def _unproven(
        self, given: set[SourceField], sources: set[FromSource]
    ) -> Iterator[tuple[FromSource, frozenset[SourceField], bool]]:
        """The sources that may have several matches: each with its join key, and whether it is known to."""
        scope = self._scope
        joined, grouped = self._keys.determine(scope, (), sources), self._keys.determine(scope, given, sources)
        while left := [source for source in scope.sources if source not in grouped.sources]:
            near, reached = joined.reached(scope), grouped.reached(scope)
            source = max(left, key=lambda source: (source in near, source in reached))
            join_key = joined.of(source) if source in reached else frozenset()
            if (several := self._has_several(source, join_key, joined, grouped)) is not False:
                yield source, join_key, bool(several)
            joined = self._keys.determine(scope, (), {*joined.sources, source})
            grouped = self._keys.determine(scope, grouped.fields, {*grouped.sources, source})

    def _has_several(
        self, source: FromSource, join_key: frozenset[SourceField], joined: Determined, grouped: Determined
    ) -> bool | None:
        """Whether several of its rows agree in what it is joined on, or else in the fields that a group determines."""
        computed = computed_key(source, joined.fields, self._resolved)
        join_range = find_range(source, joined.fields, self._resolved)
        if join_range and ranges_overlap(self._context, source, [*columns(join_key), *computed], join_range) is False:
            return False
        if self._is_many_side(source, join_key) and not computed and not own_filters(source, self._resolved):
            return True
        key = join_key or grouped.of(source)
        return repeats_in_source(self._context, source, [*columns(key), *computed], is_joined_on=key <= joined.fields)

    def _is_many_side(self, source: FromSource, join_key: frozenset[SourceField]) -> bool:
        """Whether the table is joined on just the columns with which a join in the catalog points from it."""
        names, table = {field.stored_name for field in join_key}, source.table and source.table.name
        return any((join.many, set(join.many_columns)) == (table, names) for join in self._context.policy.catalog.joins)

    def _is_narrowed(self, loose: set[FromSource], group: Sequence[exp.Expr]) -> bool:
        """Whether a filter, a test or a group could leave a row only one of its matches."""
        joins = {id(equality.node.parent) for equality in self._scope.equalities if equality.other}
        filters = (condition.node for condition in self._scope.conditions if id(condition.node) not in joins)
        nodes = (*filters, *self._measure.tests, *group)
        return any(not source.table for source in loose) or any(self._reads(node, loose) for node in nodes)

    def _may_be_picked(self, source: FromSource, join_key: frozenset[SourceField]) -> bool:
        """Whether an inequality or a range may pick one of its rows, as among the versions of a row in time."""

        def ties_it(node: exp.Expr) -> bool:
            return {field.source for field in self._resolved.fields_in(node)} > {source}

        ties = [condition.node for condition in self._scope.conditions if ties_it(condition.node)]
        ranges = filter(ties_it, (each for node in ties for each in node.find_all(*_RANGES)))
        is_unequal = bool(ties) and not join_key and not any(isinstance(node, exp.EQ) for node in ties)
        return is_unequal or sum(2 if isinstance(each, exp.Between) else 1 for each in ranges) > 1

    def _reads(self, node: exp.Expr, sources: set[FromSource]) -> bool:
        return any(field.source in sources for field in self._resolved.fields_in(node))


def _has_own_amounts(source: FromSource, measured: set[FromSource]) -> bool:
    """Whether it is another table with its own amounts, like order lines. No line's amount is the whole order's."""
    is_another = source.table is not None and all(source.table is not each.table for each in measured)
    return is_another and any(field.column and field.column.kind in ("decimal", "float") for field in source.fields)


def _name(source: FromSource, join_key: frozenset[SourceField], resolved: ResolvedQuery) -> str:
    origins = (stored.source for field in join_key if (stored := resolved.base_field(field)))
    if table := source.table or next((each.table for each in origins), None):
        return table.name
    return (source.name.name if source.name else "the subquery") if source.query else A_LIST
