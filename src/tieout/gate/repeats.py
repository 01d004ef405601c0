"""Whether a join repeats the rows that an aggregate measures.

Fix one such row, and all that keys fix with it. A source that is left over is a suspect, unless its own rows show that
it has one match. The catalog's joins settle a plain case, and the joined rows any other.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sqlglot import exp

from tieout.gate.draft import Draft
from tieout.gate.keys import Keys, positions
from tieout.gate.links import origin
from tieout.gate.probes import computed_key, own_filters, repeats_in_join, repeats_in_table, stored_columns
from tieout.gate.scopes import Field, Query, Resolved, Scope, Source
from tieout.gate.summands import SUMS, measured, summands

_RANGES = (exp.GT, exp.GTE, exp.LT, exp.LTE, exp.Between)
A_LIST = "the list"
"""The repeater, where that is UNNEST or another function that gives rows."""


@dataclass(frozen=True)
class Repeater:
    name: str
    is_known: bool = True
    """False where it might repeat rows, and the data could not be asked."""


class Repeats:
    def __init__(self, draft: Draft, *, adds_up: bool) -> None:
        """`adds_up` is for a SUM, and not for an average or a count."""
        self._draft, self._resolved, self._adds_up = draft, draft.resolved, adds_up
        self._keys = Keys(draft)
        self._inner: dict[tuple[Query, frozenset[int], frozenset[int]], Repeater | None] = {}

    def repeater(
        self,
        scope: Scope,
        fields: set[Field],
        keys: Sequence[exp.Expr],
        *,
        tested: Sequence[exp.Expr] = (),
        spread: bool = False,
    ) -> Repeater | None:
        """What repeats a row of the fields among the rows that agree in the keys.

        `tested` are the columns that have one value in all the rows that count. `spread`: a list in SELECT might.
        """
        keys = [*keys, *tested]
        given = {field for key in keys if (field := self._resolved.field_of(key))}
        sources = {field.source for field in fields}
        if found := self._repeater_within(scope, fields, given):
            return found
        for source in reversed(scope.sources):
            if source in sources:  # a lateral row belongs to the rows that it was made from
                sources |= self._resolved.made_from(source)
        loose = set(scope.sources) - self._keys.fix(scope, given, sources).sources
        likely, possible = [], [A_LIST] * spread
        for source, pinned, has_matches in self._suspects(scope, given, sources):
            name = _name(source, pinned, self._resolved)
            if not has_matches or self._may_be_picked(source, pinned):
                possible.append(name)
                continue
            if pinned and self._adds_up and _has_amounts(source):
                keys = [key for key in keys if key in tested or not self._reads(key, loose)]
            if self._is_many_side(source, pinned) and not self._is_narrowed(scope, loose, keys):
                return Repeater(name)
            likely.append(name)
        if not likely and not possible:
            return None
        repeats = repeats_in_join(self._draft, scope, fields, sources, keys)
        return None if repeats is False else Repeater([*likely, *possible][0], is_known=bool(repeats or likely))

    def is_one_row(self, field: Field, keys: Sequence[exp.Expr], *, by_label: bool) -> bool:
        """Whether grouping by the keys leaves the field's own table one row in each group.

        `by_label`: rows that share their table's label may be taken for one.
        """
        grouped = {found for key in keys if (found := self._resolved.field_of(key))}
        fixed = self._keys.fix(field.source.scope, grouped, ())
        if field in fixed.fields:
            return True
        stored = origin(field, self._resolved)
        known = (origin(other, self._resolved) for other in fixed.of(field.source))
        own = frozenset(other for other in known if other and stored and other.source is stored.source)
        if not stored or not stored.source.table or own.isdisjoint(origin(key, self._resolved) for key in grouped):
            return False
        table = stored.source.table
        is_named = by_label and any(key.column is table.label for key in own)
        return is_named or repeats_in_table(self._draft, table, stored_columns(own)) is False

    def _suspects(
        self, scope: Scope, given: set[Field], sources: set[Source]
    ) -> Iterator[tuple[Source, frozenset[Field], bool]]:
        """Each with the fields that it is joined on, and whether several of its rows are known to agree in them."""
        fixed = self._keys.fix(scope, given, sources)
        joined = self._keys.fix(scope, (), sources)
        while left := [source for source in scope.sources if source not in fixed.sources]:
            near, reached = self._keys.reached(scope, joined), self._keys.reached(scope, fixed)
            source = max(left, key=lambda source: (source in near, source in reached))
            pinned = joined.of(source) if source in reached else frozenset()
            computed = computed_key(source, joined.fields, self._resolved)
            filters = own_filters(source, self._resolved)
            if self._is_many_side(source, pinned) and not computed and not filters:
                yield source, pinned, True
            else:
                repeats = self._has_repeats(source, pinned or fixed.of(source), computed, filters)
                if repeats is not False:
                    yield source, pinned, repeats or self._points_with(pinned)
            fixed = self._keys.fix(scope, fixed.fields, {*fixed.sources, source})
            joined = self._keys.fix(scope, (), {*joined.sources, source})

    def _has_repeats(
        self, source: Source, key: frozenset[Field], computed: list[exp.Expr], filters: list[exp.Expr]
    ) -> bool | None:
        """With an index on the key, the query may read little of a large table, so that is left to the joined rows."""
        if not (table := source.table):
            return None
        reads_all = table.indexed.isdisjoint(field.stored_name for field in key)
        return repeats_in_table(self._draft, table, [*stored_columns(key), *computed], filters, reads_all=reads_all)

    def _is_many_side(self, source: Source, pinned: frozenset[Field]) -> bool:
        """Whether the table is joined on just the columns with which a join in the catalog points from it."""
        names, table = {field.stored_name for field in pinned}, source.table and source.table.name
        return any((join.many, set(join.many_columns)) == (table, names) for join in self._draft.policy.catalog.joins)

    def _points_with(self, pinned: frozenset[Field]) -> bool:
        """Whether the fields hold such columns, also where a subquery passes them on."""
        stored = {found.column.ref for field in pinned if (found := origin(field, self._resolved)) and found.column}
        joins = self._draft.policy.catalog.joins
        return any(stored.issuperset(f"{join.many}.{name}" for name in join.many_columns) for join in joins)

    def _is_narrowed(self, scope: Scope, loose: set[Source], keys: Sequence[exp.Expr]) -> bool:
        """Whether a filter or a group could leave a row only one of its matches."""
        joins = {id(link.node.parent) for link in scope.links if link.other}
        filters = (condition.node for condition in scope.conditions if id(condition.node) not in joins)
        return any(not source.table for source in loose) or any(self._reads(node, loose) for node in (*keys, *filters))

    def _may_be_picked(self, source: Source, pinned: frozenset[Field]) -> bool:
        """By a join that is no equality, or by a range beside one, as among the versions of a row in time."""

        def ties_it(node: exp.Expr) -> bool:
            return {field.source for field in self._resolved.fields_in(node)} > {source}

        ties = [condition.node for condition in source.scope.conditions if ties_it(condition.node)]
        ranges = filter(ties_it, (each for node in ties for each in node.find_all(*_RANGES)))
        is_unequal = bool(ties) and not pinned and not any(isinstance(node, exp.EQ) for node in ties)
        return is_unequal or sum(2 if isinstance(each, exp.Between) else 1 for each in ranges) > 1

    def _reads(self, node: exp.Expr, sources: set[Source]) -> bool:
        return any(field.source in sources for field in self._resolved.fields_in(node))

    def _repeater_within(self, scope: Scope, fields: set[Field], given: set[Field]) -> Repeater | None:
        """Inside a subquery whose row decides the value: it holds the fields, or the keys that look them up."""
        sources = {field.source for field in fields}
        lookups = {key for link in scope.links for key in link.needs} if len(sources) > 1 else set()
        for source in scope.sources:
            if source.query and source in sources and sources <= self._keys.fix(scope, (), [source]).sources:
                pinned = self._keys.fix(scope, given, ()).of(source)
                own = (field for field in fields | lookups if field.source is source)
                if found := self._repeater_in(source.query, positions(pinned), positions(own)):
                    return found
        return None

    def _repeater_in(self, query: Query, pinned: frozenset[int], outputs: frozenset[int]) -> Repeater | None:
        question = query, pinned, outputs
        if question not in self._inner:
            self._inner[question] = None  # while a recursive CTE is being looked at
            if query.row_limit != 1 and not query.compares_rows:
                found = (self._repeater_of(branch, pinned, outputs) for branch in query.branches)
                self._inner[question] = next(filter(None, found), None)
        return self._inner[question]

    def _repeater_of(self, scope: Scope, pinned: frozenset[int], outputs: frozenset[int]) -> Repeater | None:
        resolved = self._resolved
        values = [scope.outputs[position].value for position in outputs]
        keys = [value for n in sorted(pinned) if not resolved.aggregates(value := scope.outputs[n].value)]
        is_alone = self._adds_up and len(values) == 1
        if is_alone and resolved.syntax.call_name(values[0]) in SUMS:
            # A row that is once in each of several groups is counted again when their totals are added.
            values = [value for value in values[0].expressions if not isinstance(value, exp.Distinct)]
            terms = (fields for value in values for fields in summands(value, scope, resolved))
            return next(filter(None, (self.repeater(scope, fields, keys) for fields in terms)), None)
        spread = resolved.spread_outputs(scope)
        if any(resolved.aggregates(value) or value in spread for value in values):
            return None
        whole = {field for value in values for field in measured(value, scope, resolved)}
        for fields in summands(values[0], scope, resolved) if is_alone else filter(None, [whole]):
            if self._keys.is_deduplicated(scope, pinned, {field.source for field in fields}):
                continue
            if found := self.repeater(scope, fields, keys, spread=bool(spread)):
                return found
        return None


def _has_amounts(source: Source) -> bool:
    """Such a table holds the parts of a row, like an order's lines, and the row's whole amount is that of no part."""
    return bool(source.table) and any(f.column and f.column.kind in ("decimal", "float") for f in source.fields)


def _name(source: Source, pinned: frozenset[Field], resolved: Resolved) -> str:
    origins = (stored.source for field in pinned if (stored := origin(field, resolved)))
    if table := source.table or next((each.table for each in origins), None):
        return table.name
    return (source.name.name if source.name else "the subquery") if source.query else A_LIST
