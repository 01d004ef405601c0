"""What could repeat a row within one SELECT.

Fix one such row, and all that keys fix with it. A source that is left over is a suspect, unless its own rows show that
it has one match. The catalog's joins settle a plain case, and the joined rows any other.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sqlglot import exp

from tieout.gate.context import QueryContext
from tieout.gate.fanout.grain import ValueGrain
from tieout.gate.fanout.keys import Fixed, Keys
from tieout.gate.fanout.measures import MeasuredValue
from tieout.gate.fanout.probes import ranges_overlap, repeats_in_join, repeats_in_source
from tieout.gate.fanout.query_parts import columns, computed_key, own_filters
from tieout.gate.fanout.ranges import find_range
from tieout.sql.scopes import FromSource, ResolvedQuery, SourceField

_RANGES = (exp.GT, exp.GTE, exp.LT, exp.LTE, exp.Between)
A_LIST = "the list"
"""The repeater, where that is UNNEST or another function that gives rows."""


@dataclass(frozen=True)
class Repeater:
    name: str
    is_known: bool = True
    """False where it might repeat rows, and the data could not be asked."""
    grain: ValueGrain | None = None
    """Set where no join is at fault: the value is copied to each row of its grain."""
    merges_rows: bool = False
    """DISTINCT or GROUP BY removes the repeats, but also different rows that have equal values."""


class JoinCheck:
    def __init__(self, context: QueryContext, keys: Keys, measure: MeasuredValue) -> None:
        self._context, self._resolved, self._keys = context, context.resolved, keys
        self._measure, self._scope = measure, measure.scope

    def repeater(
        self, sources: set[FromSource], group: Sequence[exp.Expr], *, adds_up: bool, spread: bool
    ) -> Repeater | None:
        """What gives the same rows of the sources twice in one group. `spread`: a list in SELECT might."""
        scope, measure = self._scope, self._measure
        given = self._resolved.plain_fields([*group, *measure.constants])
        for source in reversed(scope.sources):
            if source in sources:  # a lateral row belongs to the rows that it was made from
                sources = sources | self._resolved.made_from(source)
        loose = set(scope.sources) - self._keys.fix(scope, given, sources).sources
        names = [A_LIST] * spread
        for source, pinned, is_known in self._suspects(given, sources):
            names.append(_name(source, pinned, self._resolved))
            if not is_known or self._may_be_picked(source, pinned):
                continue
            if pinned and adds_up and _holds_parts(source, sources):
                group = [key for key in group if not self._reads(key, loose)]
            if self._is_many_side(source, pinned) and not self._is_narrowed(loose, group):
                return Repeater(names[-1])
        repeats = bool(names) and repeats_in_join(self._context, measure, sources, group)
        return None if repeats is False else Repeater(names[0], is_known=bool(repeats))

    def with_lookups(self, sources: set[FromSource]) -> set[FromSource]:
        """The sources, and those in which the data shows them to have one match."""
        fixed = self._keys.fix(self._scope, (), sources)
        next_ones = fixed.reached(self._scope) - fixed.sources
        for source in self._scope.sources:
            if source in next_ones and self._has_several(source, fixed.of(source), fixed, fixed) is False:
                return self.with_lookups({*fixed.sources, source})
        return sources

    def _suspects(
        self, given: set[SourceField], sources: set[FromSource]
    ) -> Iterator[tuple[FromSource, frozenset[SourceField], bool]]:
        """Each with the fields that it is joined on, and whether several of its rows are known to agree in them."""
        scope = self._scope
        joined, grouped = self._keys.fix(scope, (), sources), self._keys.fix(scope, given, sources)
        while left := [source for source in scope.sources if source not in grouped.sources]:
            near, reached = joined.reached(scope), grouped.reached(scope)
            source = max(left, key=lambda source: (source in near, source in reached))
            pinned = joined.of(source) if source in reached else frozenset()
            if (several := self._has_several(source, pinned, joined, grouped)) is not False:
                yield source, pinned, bool(several)
            joined = self._keys.fix(scope, (), {*joined.sources, source})
            grouped = self._keys.fix(scope, grouped.fields, {*grouped.sources, source})

    def _has_several(
        self, source: FromSource, pinned: frozenset[SourceField], joined: Fixed, grouped: Fixed
    ) -> bool | None:
        """Whether several of its rows agree in what it is joined on, or else in what a group fixes of it."""
        computed = computed_key(source, joined.fields, self._resolved)
        span = find_range(source, joined.fields, self._resolved)
        if span and ranges_overlap(self._context, source, [*columns(pinned), *computed], span) is False:
            return False
        if self._is_many_side(source, pinned) and not computed and not own_filters(source, self._resolved):
            return True
        key = pinned or grouped.of(source)
        return repeats_in_source(self._context, source, [*columns(key), *computed], is_joined_on=key <= joined.fields)

    def _is_many_side(self, source: FromSource, pinned: frozenset[SourceField]) -> bool:
        """Whether the table is joined on just the columns with which a join in the catalog points from it."""
        names, table = {field.stored_name for field in pinned}, source.table and source.table.name
        return any((join.many, set(join.many_columns)) == (table, names) for join in self._context.policy.catalog.joins)

    def _is_narrowed(self, loose: set[FromSource], group: Sequence[exp.Expr]) -> bool:
        """Whether a filter, a test or a group could leave a row only one of its matches."""
        joins = {id(equality.node.parent) for equality in self._scope.equalities if equality.other}
        filters = (condition.node for condition in self._scope.conditions if id(condition.node) not in joins)
        nodes = (*filters, *self._measure.tests, *group)
        return any(not source.table for source in loose) or any(self._reads(node, loose) for node in nodes)

    def _may_be_picked(self, source: FromSource, pinned: frozenset[SourceField]) -> bool:
        """By a join that is no equality, or by a range beside one, as among the versions of a row in time."""

        def ties_it(node: exp.Expr) -> bool:
            return {field.source for field in self._resolved.fields_in(node)} > {source}

        ties = [condition.node for condition in self._scope.conditions if ties_it(condition.node)]
        ranges = filter(ties_it, (each for node in ties for each in node.find_all(*_RANGES)))
        is_unequal = bool(ties) and not pinned and not any(isinstance(node, exp.EQ) for node in ties)
        return is_unequal or sum(2 if isinstance(each, exp.Between) else 1 for each in ranges) > 1

    def _reads(self, node: exp.Expr, sources: set[FromSource]) -> bool:
        return any(field.source in sources for field in self._resolved.fields_in(node))


def _holds_parts(source: FromSource, measured: set[FromSource]) -> bool:
    """Another table with amounts of its own, like an order's lines. The order's whole amount is that of no line."""
    is_another = source.table is not None and all(source.table is not each.table for each in measured)
    return is_another and any(field.column and field.column.kind in ("decimal", "float") for field in source.fields)


def _name(source: FromSource, pinned: frozenset[SourceField], resolved: ResolvedQuery) -> str:
    origins = (stored.source for field in pinned if (stored := resolved.base_field(field)))
    if table := source.table or next((each.table for each in origins), None):
        return table.name
    return (source.name.name if source.name else "the subquery") if source.query else A_LIST
