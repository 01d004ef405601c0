"""Following a total through its terms and subqueries, to each SELECT that could repeat its values."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property, partial

from sqlglot import exp

from tieout.gate.context import QueryContext
from tieout.gate.fanout.grain import grain_of
from tieout.gate.fanout.joins import JoinCheck, Repeater
from tieout.gate.fanout.keys import Keys, positions
from tieout.gate.fanout.measures import REPRESENTATIVES, MeasuredValue, argument
from tieout.gate.fanout.probes import equal_values_in_join, key_holds, repeats_in_grain, repeats_in_source
from tieout.gate.fanout.query_parts import columns
from tieout.sql.scopes import FromSource, QueryScope, SelectScope, SourceField


class Repeats:
    """A `group` is the expressions in which the rows of one total agree."""

    def __init__(self, context: QueryContext, *, adds_up: bool, distinct: bool = False) -> None:
        """`adds_up` is for a plain SUM. With `distinct`, the question is whether DISTINCT drops more than repeats."""
        self._context, self._resolved, self._adds_up, self._distinct = context, context.resolved, adds_up, distinct
        self._keys = Keys(context.resolved, partial(key_holds, context))
        self._inner: dict[tuple[QueryScope, frozenset[int], frozenset[int]], Repeater | None] = {}

    def in_aggregate(self, terms: Iterable[MeasuredValue], group: Sequence[exp.Expr]) -> Repeater | None:
        """For the terms of an aggregate's argument."""
        terms = list(terms)
        return self.in_terms(terms, group) or _first(self.in_grain(term, group) for term in terms)

    def in_grain(
        self, term: MeasuredValue, group: Sequence[exp.Expr], output: exp.Expr | None = None
    ) -> Repeater | None:
        """For a window's or a subquery's value, in an aggregate's argument or else in an `output`."""
        resolved, scope = self._resolved, term.scope
        if not scope.sources or not (grain := grain_of(term)):
            return None
        group = [*group, *term.constants]
        if self._keys.identifies(scope, [*grain.key, *group], grain.sources):
            return None
        values, fixed = list(map(resolved.unalias, group)), self._keys.fix(scope, resolved.plain_fields(group), ())
        is_one_value = all(
            resolved.unalias(key) in values or resolved.field_of(key) in fixed.fields for key in grain.key
        )
        if not self._adds_up and (is_one_value or grain.is_running):
            return None  # the average of one value is that value, and an average of running totals is meant
        repeats = repeats_in_grain(self._context, replace(term, is_distinct=self._distinct), grain.key, group, output)
        name = ", ".join(map(resolved.syntax.render, grain.key))[:120]
        return None if repeats is False else Repeater(name, bool(repeats), grain, merges_rows=self._distinct)

    def in_terms(self, terms: Iterable[MeasuredValue], group: Sequence[exp.Expr]) -> Repeater | None:
        return _first(self._in_term(term, group) for term in _unlike(terms))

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

    def _in_term(self, term: MeasuredValue, group: Sequence[exp.Expr], *, spread: bool = False) -> Repeater | None:
        if term.is_total and (inner := argument(term.value, term.scope, self._resolved)) and not inner.is_distinct:
            # A row that is once in each of several groups is counted again when their totals are added.
            return self.in_aggregate(replace(inner, tests=term.tests + inner.tests).summands(), group)
        if not term.fields or self._resolved.aggregates(term.value):
            return None
        if found := self._in_subqueries(term, group):
            return found
        repeater = partial(JoinCheck(self._context, self._keys, term).repeater, adds_up=self._adds_up, spread=spread)
        if self._distinct:
            return self._merged_rows(term, group, repeater)
        if not self._adds_up:
            return repeater(term.sources, group)
        # In a product, the other factors are prices or rates, so it is enough that one source is counted once.
        repeaters = []
        for source in self._finest_first(term):
            if not (found := repeater({source}, group)):
                return None
            repeaters.append(found)
        return min(repeaters, key=lambda found: found.is_known)

    def _merged_rows(
        self, term: MeasuredValue, group: Sequence[exp.Expr], repeater: Callable[..., Repeater | None]
    ) -> Repeater | None:
        """DISTINCT goes by values, so it undoes a join's repeats only where no two rows have equal values."""
        key = [*group, *(self._resolved.mention(field, term.scope) for field in term.fields)]
        if self._keys.identifies(term.scope, key, term.sources) or not (found := repeater(term.sources, group)):
            return None
        merges = equal_values_in_join(self._context, term, group)
        return None if merges is False else Repeater(found.name, found.is_known and bool(merges), merges_rows=True)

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
                found = self._in_query(source.query, positions(pinned), positions(own))
                if found and not self._leaves_one_copy(found, term, source, group):
                    return found
        return None

    def _leaves_one_copy(
        self, found: Repeater, term: MeasuredValue, source: FromSource, group: Sequence[exp.Expr]
    ) -> bool:
        """Whether this SELECT's conditions keep just one of the rows to which its subquery copied a value."""
        resolved, grain = self._resolved, found.grain
        conditions = (*term.tests, *(condition.node for condition in term.scope.conditions))
        if (
            not grain
            or found.merges_rows
            or not any(field.source is source for field in resolved.fields_in(*conditions))
        ):
            return False

        def definitions(*nodes: exp.Expr) -> set[object]:
            return {resolved.field_of(each) or each for node in nodes for each in resolved.definitions(node)}

        wanted = definitions(*grain.key)
        key = [field for field in source.fields if definitions(*(output.value for output in field.outputs)) & wanted]
        copies = columns(key if grain.is_running else {*key, *term.fields})
        return repeats_in_grain(self._context, term, copies, group) is False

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
        values = [scope.outputs[position].value for position in sorted(pinned)]
        terms = self._output_terms(measures)
        if len(measures) == 1:
            copied = terms if self._adds_up else [measures[0].narrowed()]
            if found := _first(self._in_output_grain(term, values, measures[0].value) for term in copied):
                return found
        group = [value for value in values if not resolved.aggregates(value)]
        return _first(self._in_output(term, pinned, group, spread=bool(spread)) for term in _unlike(terms))

    def _output_terms(self, measures: list[MeasuredValue]) -> list[MeasuredValue]:
        if len(measures) != 1:
            plain = measures
        elif self._adds_up:
            return [part for term in measures[0].summands() for part in self._represented(term).summands()]
        else:
            plain = [
                self._represented(measures[0].narrowed())
                if self._resolved.aggregates(measures[0].value)
                else measures[0]
            ]
        if not plain or any(self._resolved.aggregates(measure.value) for measure in plain):
            return []
        return [MeasuredValue.of({field for each in plain for field in each.fields}, plain[0].scope, self._resolved)]

    def _represented(self, term: MeasuredValue) -> MeasuredValue:
        """In a group that has one row of x's table, MAX(x) is x, and keeps its grain. Otherwise it is a new value."""
        resolved = self._resolved
        name = resolved.syntax.call_name(term.value)
        inner = argument(term.value, term.scope, resolved) if resolved.syntax.is_aggregate(term.value) else None
        if not inner or not (name in REPRESENTATIVES or (term.is_total and inner.is_distinct)):
            return term
        keys = resolved.group_keys(term.scope)
        is_one_row = bool(keys) and all(self.is_one_row(field, keys, by_label=False) for field in inner.fields)
        return replace(inner, tests=term.tests + inner.tests, is_distinct=False) if is_one_row else term

    def _in_output_grain(self, term: MeasuredValue, group: list[exp.Expr], output: exp.Expr) -> Repeater | None:
        distinct = term.scope.node.args.get("distinct")
        if found := self.in_grain(term, group, output):
            return found
        if distinct and not distinct.args.get("on") and not self._distinct:
            return self._after_distinct.in_grain(term, [each.value for each in term.scope.outputs], output)
        return None

    def _in_output(
        self, term: MeasuredValue, pinned: frozenset[int], group: list[exp.Expr], *, spread: bool
    ) -> Repeater | None:
        resolved, scope = self._resolved, term.scope
        if resolved.aggregates(term.value) or not self._is_once(term, pinned):
            return self._in_term(term, group, spread=spread)
        distinct = scope.node.args.get("distinct")
        is_distinct = bool(distinct and not distinct.args.get("on"))
        keys = [output.value for output in scope.outputs] if is_distinct else resolved.group_keys(scope)
        if (
            not keys
            or (distinct and not is_distinct)
            or scope.node.args.get("qualify")
            or any(map(resolved.aggregates, keys))
        ):
            return None
        if self._keys.identifies(scope, keys, term.sources):
            return self._in_subqueries(term, group)  # none of its source's rows is dropped, so repeats among them stay
        is_key = term.fields <= resolved.plain_fields(keys)
        return self._after_distinct.in_terms([term], keys) if is_key else None

    @cached_property
    def _after_distinct(self) -> "Repeats":
        return self if self._distinct else Repeats(self._context, adds_up=False, distinct=True)

    def _is_once(self, term: MeasuredValue, pinned: frozenset[int]) -> bool:
        """Whether its SELECT drops the repeats. The data is asked only where that could make a difference."""
        holds = partial(self._keys.is_deduplicated, term.scope, pinned)
        joins = JoinCheck(self._context, self._keys, term)
        return holds(term.sources) or (holds(set(term.scope.sources)) and holds(joins.with_lookups(term.sources)))


def _unlike(terms: Iterable[MeasuredValue]) -> Iterable[MeasuredValue]:
    """One of each set of terms that a join would repeat alike."""
    return {t if t.resolved.aggregates(t.value) else (frozenset(t.fields), t.tests): t for t in terms}.values()


def _first(repeaters: Iterable[Repeater | None]) -> Repeater | None:
    return next(filter(None, repeaters), None)
