"""Following a total through its terms and subqueries, to each SELECT in which a join could repeat its rows."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from sqlglot import exp

from tieout.gate.context import QueryContext
from tieout.gate.fanout.joins import JoinCheck, Repeater
from tieout.gate.fanout.keys import Keys, positions
from tieout.gate.fanout.measures import MeasuredValue, argument
from tieout.gate.fanout.probes import key_holds, repeats_in_source
from tieout.gate.fanout.query_parts import columns
from tieout.sql.scopes import FromSource, QueryScope, SelectScope, SourceField


class Repeats:
    """A `group` is the expressions in which the rows of one total agree."""

    def __init__(self, context: QueryContext, *, adds_up: bool) -> None:
        """`adds_up` is for a SUM, and not for an average or a count."""
        self._context, self._resolved, self._adds_up = context, context.resolved, adds_up
        self._keys = Keys(context.resolved, partial(key_holds, context))
        self._inner: dict[tuple[QueryScope, frozenset[int], frozenset[int]], Repeater | None] = {}

    def in_terms(
        self, terms: Iterable[MeasuredValue], group: Sequence[exp.Expr], *, spread: bool = False
    ) -> Repeater | None:
        aggregates = self._resolved.aggregates
        unlike = {term if aggregates(term.value) else (frozenset(term.fields), term.tests): term for term in terms}
        return _first(self._in_term(term, group, spread=spread) for term in unlike.values())

    def is_one_row(self, field: SourceField, group: Sequence[exp.Expr], *, by_label: bool) -> bool:
        """Whether each group has one row of the field's own table. `by_label`: rows that share a label count as one."""
        fixed = self._keys.fix(field.source.scope, self._resolved.plain_fields(group), ())
        if field in fixed.fields:
            return True
        if not group or not (stored := self._resolved.base_field(field)) or not (table := stored.source.table):
            return False
        known = (self._resolved.base_field(other) for other in fixed.of(field.source))
        own = {other for other in known if other and other.source is stored.source}
        if by_label and any(key.column is table.label for key in own):
            return True
        return bool(own) and repeats_in_source(self._context, stored.source, columns(own), is_joined_on=False) is False

    def _in_term(self, term: MeasuredValue, group: Sequence[exp.Expr], *, spread: bool) -> Repeater | None:
        if term.is_total and (inner := argument(term.value, term.scope, self._resolved)):
            # A row that is once in each of several groups is counted again when their totals are added.
            return self.in_terms(replace(inner, tests=term.tests + inner.tests).summands(), group)
        if not term.fields or self._resolved.aggregates(term.value):
            return None
        if found := self._in_subqueries(term, group):
            return found
        repeater = partial(JoinCheck(self._context, self._keys, term).repeater, adds_up=self._adds_up, spread=spread)
        if not self._adds_up:
            return repeater(term.sources, group)
        # In a product, the other factors are prices or rates, so it is enough that one source is counted once.
        repeaters = []
        for source in self._finest_first(term):
            if not (found := repeater({source}, group)):
                return None
            repeaters.append(found)
        return min(repeaters, key=lambda found: found.is_known)

    def _finest_first(self, term: MeasuredValue) -> list[FromSource]:
        def fineness(source: FromSource) -> tuple[int, int]:
            size = source.table.info.rows if source.table else None
            return len(self._keys.fix(term.scope, (), [source]).sources), size or 0

        return sorted((source for source in term.scope.sources if source in term.sources), key=fineness, reverse=True)

    def _in_subqueries(self, term: MeasuredValue, group: Sequence[exp.Expr]) -> Repeater | None:
        """Inside a subquery whose row decides the value: it holds the fields, or the keys that look them up."""
        scope, sources = term.scope, term.sources
        lookups = {key for equality in scope.equalities for key in equality.needs} if len(sources) > 1 else set()
        for source in scope.sources:
            if source.query and source in sources and sources <= self._keys.fix(scope, (), [source]).sources:
                pinned = self._keys.fix(scope, self._resolved.plain_fields([*group, *term.constants]), ()).of(source)
                own = (field for field in term.fields | lookups if field.source is source)
                if found := self._in_query(source.query, positions(pinned), positions(own)):
                    return found
        return None

    def _in_query(self, query: QueryScope, pinned: frozenset[int], outputs: frozenset[int]) -> Repeater | None:
        question = query, pinned, outputs
        if question not in self._inner:
            self._inner[question] = None  # while a recursive CTE is being looked at
            if query.row_limit != 1 and not query.compares_rows:
                self._inner[question] = _first(self._in_outputs(branch, pinned, outputs) for branch in query.branches)
        return self._inner[question]

    def _in_outputs(self, scope: SelectScope, pinned: frozenset[int], outputs: frozenset[int]) -> Repeater | None:
        resolved, spread = self._resolved, self._resolved.spread_outputs(scope)
        measures = [MeasuredValue(scope.outputs[position].value, scope, resolved) for position in outputs]
        if any(measure.value in spread for measure in measures):
            return None
        if self._adds_up and len(measures) == 1:
            terms = list(measures[0].summands())
        elif any(resolved.aggregates(measure.value) for measure in measures):
            return None
        else:
            terms = [MeasuredValue.of((field for measure in measures for field in measure.fields), scope, resolved)]
        group = [value for n in sorted(pinned) if not resolved.aggregates(value := scope.outputs[n].value)]
        repeatable = (term for term in terms if resolved.aggregates(term.value) or not self._is_once(term, pinned))
        return self.in_terms(repeatable, group, spread=bool(spread))

    def _is_once(self, term: MeasuredValue, pinned: frozenset[int]) -> bool:
        """Whether its SELECT drops the repeats. The data is asked only where that could make a difference."""
        holds = partial(self._keys.is_deduplicated, term.scope, pinned)
        suspects = JoinCheck(self._context, self._keys, term)
        return holds(term.sources) or (holds(set(term.scope.sources)) and holds(suspects.with_lookups(term.sources)))


def _first(repeaters: Iterable[Repeater | None]) -> Repeater | None:
    return next(filter(None, repeaters), None)
