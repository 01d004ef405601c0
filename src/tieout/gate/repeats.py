"""Whether a join repeats the rows that an aggregate measures.

Fix one such row, and all that keys fix with it. A source that is left over is a suspect, unless its own rows show that
it has one match. The catalog's joins settle a plain case, and the joined rows any other.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from sqlglot import exp

from tieout.gate.draft import Draft
from tieout.gate.excerpts import columns, computed_key, own_filters
from tieout.gate.keys import Fixed, Keys, positions
from tieout.gate.links import origin
from tieout.gate.probes import repeats_in_join, repeats_in_source, spans_overlap
from tieout.gate.scopes import Field, Query, Resolved, Scope, Source
from tieout.gate.spans import find_span
from tieout.gate.summands import Measure, argument

_RANGES = (exp.GT, exp.GTE, exp.LT, exp.LTE, exp.Between)
A_LIST = "the list"
"""The repeater, where that is UNNEST or another function that gives rows."""


@dataclass(frozen=True)
class Repeater:
    name: str
    is_known: bool = True
    """False where it might repeat rows, and the data could not be asked."""


class Repeats:
    """In each method, `keys` are the expressions in which the rows of one total agree."""

    def __init__(self, draft: Draft, *, adds_up: bool) -> None:
        """`adds_up` is for a SUM, and not for an average or a count."""
        self._draft, self._resolved, self._adds_up = draft, draft.resolved, adds_up
        self._keys = Keys(draft)
        self._inner: dict[tuple[Query, frozenset[int], frozenset[int]], Repeater | None] = {}

    def in_sum(self, measure: Measure, keys: Sequence[exp.Expr]) -> Repeater | None:
        return _first(self._in_term(term, keys) for term in measure.summands())

    def in_rows(self, measure: Measure, keys: Sequence[exp.Expr], *, spread: bool = False) -> Repeater | None:
        """`spread`: a list in SELECT might repeat them too."""
        if found := self._in_subqueries(measure, self._fields([*keys, *measure.constants])):
            return found
        sources = {field.source for field in measure.fields}
        if not self._adds_up:
            return self._of_sources(measure, sources, keys, spread=spread)
        # In a product, the other factors are prices or rates, so it is enough that one source is counted once.
        repeaters = []
        for source in self._finest_first(measure.scope, sources):
            if not (found := self._of_sources(measure, {source}, keys, spread=spread)):
                return None
            repeaters.append(found)
        return min(repeaters, key=lambda found: found.is_known)

    def is_one_row(self, field: Field, keys: Sequence[exp.Expr], *, by_label: bool) -> bool:
        """Whether each group has one row of the field's own table. `by_label`: rows that share a label count as one."""
        fixed = self._keys.fix(field.source.scope, self._fields(keys), ())
        if field in fixed.fields:
            return True
        if not keys or not (stored := origin(field, self._resolved)) or not (table := stored.source.table):
            return False
        known = (origin(other, self._resolved) for other in fixed.of(field.source))
        own = {other for other in known if other and other.source is stored.source}
        if by_label and any(key.column is table.label for key in own):
            return True
        return bool(own) and repeats_in_source(self._draft, stored.source, columns(own), is_joined_on=False) is False

    def _in_term(self, term: Measure, keys: Sequence[exp.Expr], *, spread: bool = False) -> Repeater | None:
        if term.is_total:  # a row that is once in each of several groups is counted again when their totals are added
            inner = argument(term.value, term.scope, self._resolved)
            return self.in_sum(replace(inner, tests=term.tests + inner.tests), keys) if inner else None
        return None if self._resolved.aggregates(term.value) else self.in_rows(term, keys, spread=spread)

    def _finest_first(self, scope: Scope, sources: set[Source]) -> list[Source]:
        def fineness(source: Source) -> tuple[int, int]:
            size = source.table.info.rows if source.table else None
            return len(self._keys.fix(scope, (), [source]).sources), size or 0

        return sorted((source for source in scope.sources if source in sources), key=fineness, reverse=True)

    def _of_sources(
        self, measure: Measure, sources: set[Source], keys: Sequence[exp.Expr], *, spread: bool
    ) -> Repeater | None:
        """What gives the same rows of the sources twice."""
        scope, given = measure.scope, self._fields([*keys, *measure.constants])
        for source in reversed(scope.sources):
            if source in sources:  # a lateral row belongs to the rows that it was made from
                sources = sources | self._resolved.made_from(source)
        loose = set(scope.sources) - self._keys.fix(scope, given, sources).sources
        suspects = [A_LIST] * spread
        for source, pinned, is_known in self._suspects(scope, given, sources):
            suspects.append(_name(source, pinned, self._resolved))
            if not is_known or self._may_be_picked(source, pinned):
                continue
            if pinned and self._adds_up and _holds_parts(source, sources):
                keys = [key for key in keys if not self._reads(key, loose)]
            if self._is_many_side(source, pinned) and not self._is_narrowed(scope, loose, [*keys, *measure.tests]):
                return Repeater(suspects[-1])
        repeats = bool(suspects) and repeats_in_join(self._draft, measure, sources, keys)
        return None if repeats is False else Repeater(suspects[0], is_known=bool(repeats))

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
            if (repeats := self._has_several(source, pinned, joined, fixed)) is not False:
                yield source, pinned, bool(repeats)
            fixed = self._keys.fix(scope, fixed.fields, {*fixed.sources, source})
            joined = self._keys.fix(scope, (), {*joined.sources, source})

    def _has_several(self, source: Source, pinned: frozenset[Field], joined: Fixed, fixed: Fixed) -> bool | None:
        """Whether several of its rows agree in what it is joined on, or else in what the groups fix of it."""
        computed = computed_key(source, joined.fields, self._resolved)
        span = find_span(source, joined.fields, self._resolved)
        if span and spans_overlap(self._draft, source, [*columns(pinned), *computed], span) is False:
            return False
        if self._is_many_side(source, pinned) and not computed and not own_filters(source, self._resolved):
            return True
        key = [*columns(pinned or fixed.of(source)), *computed]
        is_joined_on = (pinned or fixed.of(source)) <= joined.fields
        return repeats_in_source(self._draft, source, key, is_joined_on=is_joined_on)

    def _with_lookups(self, scope: Scope, sources: set[Source]) -> set[Source]:
        """The sources, and those in which the data shows them to have one match."""
        fixed = self._keys.fix(scope, (), sources)
        for source in scope.sources:
            is_next = source in self._keys.reached(scope, fixed) - fixed.sources
            if is_next and self._has_several(source, fixed.of(source), fixed, fixed) is False:
                return self._with_lookups(scope, {*fixed.sources, source})
        return sources

    def _is_many_side(self, source: Source, pinned: frozenset[Field]) -> bool:
        """Whether the table is joined on just the columns with which a join in the catalog points from it."""
        names, table = {field.stored_name for field in pinned}, source.table and source.table.name
        return any((join.many, set(join.many_columns)) == (table, names) for join in self._draft.policy.catalog.joins)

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

    def _fields(self, keys: Iterable[exp.Expr]) -> set[Field]:
        return {field for key in keys if (field := self._resolved.field_of(key))}

    def _in_subqueries(self, measure: Measure, given: set[Field]) -> Repeater | None:
        """Inside a subquery whose row decides the value: it holds the fields, or the keys that look them up."""
        scope, sources = measure.scope, {field.source for field in measure.fields}
        lookups = {key for link in scope.links for key in link.needs} if len(sources) > 1 else set()
        for source in scope.sources:
            if source.query and source in sources and sources <= self._keys.fix(scope, (), [source]).sources:
                pinned = self._keys.fix(scope, given, ()).of(source)
                own = (field for field in measure.fields | lookups if field.source is source)
                if found := self._in_query(source.query, positions(pinned), positions(own)):
                    return found
        return None

    def _in_query(self, query: Query, pinned: frozenset[int], outputs: frozenset[int]) -> Repeater | None:
        question = query, pinned, outputs
        if question not in self._inner:
            self._inner[question] = None  # while a recursive CTE is being looked at
            if query.row_limit != 1 and not query.compares_rows:
                self._inner[question] = _first(self._in_outputs(branch, pinned, outputs) for branch in query.branches)
        return self._inner[question]

    def _in_outputs(self, scope: Scope, pinned: frozenset[int], outputs: frozenset[int]) -> Repeater | None:
        resolved, spread = self._resolved, self._resolved.spread_outputs(scope)
        values = [scope.outputs[position].value for position in outputs]
        keys = [value for n in sorted(pinned) if not resolved.aggregates(value := scope.outputs[n].value)]
        if any(value in spread for value in values):
            return None
        measures = [Measure(value, scope, resolved) for value in values]
        if self._adds_up and len(measures) == 1:
            measures = list(measures[0].summands())
        else:
            fields = {field for measure in measures for field in measure.fields}
            measures = [measures[0].over(fields)] if fields and not any(map(resolved.aggregates, values)) else []
        repeatable = (term for term in measures if term.is_total or not self._is_deduplicated(term, pinned))
        return _first(self._in_term(term, keys, spread=bool(spread)) for term in repeatable)

    def _is_deduplicated(self, measure: Measure, pinned: frozenset[int]) -> bool:
        """The data is asked only where it could make a difference."""
        holds = partial(self._keys.is_deduplicated, measure.scope, pinned)
        sources = {field.source for field in measure.fields}
        if self._resolved.aggregates(measure.value) or holds(sources):
            return True
        return holds(set(measure.scope.sources)) and holds(self._with_lookups(measure.scope, sources))


def _first(repeaters: Iterable[Repeater | None]) -> Repeater | None:
    return next(filter(None, repeaters), None)


def _holds_parts(source: Source, measured: set[Source]) -> bool:
    """Another table with amounts of its own, like an order's lines. The order's whole amount is that of no line."""
    is_another = source.table is not None and all(source.table is not each.table for each in measured)
    return is_another and any(field.column and field.column.kind in ("decimal", "float") for field in source.fields)


def _name(source: Source, pinned: frozenset[Field], resolved: Resolved) -> str:
    origins = (stored.source for field in pinned if (stored := origin(field, resolved)))
    if table := source.table or next((each.table for each in origins), None):
        return table.name
    return (source.name.name if source.name else "the subquery") if source.query else A_LIST
