"""Functional dependencies: following a SELECT's equalities and keys from one row to all that it determines."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache

from sqlglot import exp

from tieout.catalog import Table
from tieout.sql.scopes import (
    Equality,
    FromSource,
    QueryScope,
    ResolvedQuery,
    SelectScope,
    SourceField,
    grouping_terms,
    terms,
)


@dataclass
class Determined:
    """The fields that have one value, and the sources that have one row."""

    fields: set[SourceField]
    sources: set[FromSource]

    def of(self, source: FromSource) -> frozenset[SourceField]:
        return frozenset(field for field in self.fields if field.source is source)

    def reached(self, scope: SelectScope) -> set[FromSource]:
        """The sources that an equality joins to it."""
        return {
            equality.field.source for equality in scope.equalities if equality.needs and equality.needs <= self.fields
        }


class KeyInference:
    def __init__(self, resolved: ResolvedQuery, holds: Callable[[Table, tuple[str, ...]], bool]) -> None:
        """`holds` says whether one of a table's keys can be relied on."""
        self._resolved, self._holds = resolved, holds
        self._equalities = cache(self._reliable_equalities)
        self._unique: dict[tuple[QueryScope, frozenset[int]], bool] = {}

    def determine(self, scope: SelectScope, fields: Iterable[SourceField], sources: Iterable[FromSource]) -> Determined:
        """All that follows from one value of each field, and one row of each source."""
        adding_no_rows = (source for source in scope.sources if source.only_filters or source.is_paired)
        determined = Determined(set(fields), {*sources, *adding_no_rows})
        size = -1
        while size != (size := len(determined.fields) + len(determined.sources)):
            for source in scope.sources:
                if source in determined.sources or self.is_unique(source, determined.of(source)):
                    determined.sources.add(source)
                    determined.fields.update(source.used)
            determined.fields.update(
                [equality.field for equality in self._equalities(scope) if equality.needs <= determined.fields]
            )
        return determined

    def is_unique(self, source: FromSource, given: frozenset[SourceField]) -> bool:
        """Whether no two of its rows agree in the fields."""
        if table := source.table:
            names = {field.stored_name for field in given}
            return any(names.issuperset(key) and self._holds(table, key) for key in table.unique_keys)
        if not (query := source.query):
            return False
        question = query, positions(given)
        if question not in self._unique:
            self._unique[question] = False  # while a recursive CTE is being looked at
            is_single = len(query.branches) == 1 and self._gives_one_row(query.branches[0], question[1])
            is_distinct = query.is_distinct and len(given) == len(source.fields)
            self._unique[question] = is_single or is_distinct or query.row_limit == 1
        return self._unique[question]

    def is_deduplicated(self, scope: SelectScope, given: frozenset[int], sources: set[FromSource]) -> bool:
        """Whether grouping or numbering leaves one row for each value of the outputs and row of the sources."""
        determined = self._determine_from_outputs(scope, given, sources)
        values = [self._resolved.unalias(scope.outputs[position].value) for position in given]

        def is_determined(part: exp.Expr) -> bool:
            own = {field for field in self._resolved.fields_in(part) if field.source.scope is scope}
            return own <= determined.fields or self._resolved.unalias(part) in values

        return any(all(map(is_determined, key)) for key in self._keys(scope, given))

    def identifies(self, scope: SelectScope, key: Iterable[exp.Expr], sources: set[FromSource]) -> bool:
        """Whether rows that agree in the key come from the same row of each source."""
        return sources <= self.determine(scope, self._resolved.plain_fields(key), ()).sources

    def _gives_one_row(self, scope: SelectScope, given: frozenset[int]) -> bool:
        is_plain = isinstance(scope.node, exp.Select) and not self._resolved.unnested_outputs(scope)
        is_keyed = is_plain and self._determine_from_outputs(scope, given, set()).sources.issuperset(scope.sources)
        return is_keyed or self.is_deduplicated(scope, given, set())

    def _determine_from_outputs(
        self, scope: SelectScope, given: frozenset[int], sources: set[FromSource]
    ) -> Determined:
        """One value of `id % 2` is many of `id`, so only an output that is the field itself determines it."""
        fields = []
        for value in (self._resolved.unalias(scope.outputs[position].value) for position in given):
            is_extreme = self._resolved.syntax.call_name(value) in ("min", "max") and len(value.expressions) == 1
            fields.append(self._resolved.field_of(value.expressions[0] if is_extreme else value))
        return self.determine(scope, filter(None, fields), sources)

    def _reliable_equalities(self, scope: SelectScope) -> list[Equality]:
        equalities = [
            equality
            for equality in scope.equalities
            if equality.is_exact and not self._may_find_no_match(equality, scope)
        ]
        for condition in scope.conditions:
            node = condition.node
            is_first = (type(node), node.text("expression")) in ((exp.LTE, "1"), (exp.LT, "2"))
            field = self._resolved.field_of(node.this) if is_first else None
            is_number = field and field.outputs and all(self._numbered_by(output.value) for output in field.outputs)
            if field and is_number and field.source in condition.restricts:
                equalities.append(Equality(field, node.this, frozenset(), None))
        return equalities

    def _may_find_no_match(self, equality: Equality, scope: SelectScope) -> bool:
        """An equality on an outer join's kept side, where the rest of the ON alone picks the row of the other side."""
        kept = equality.field.source
        if kept in equality.restricts:
            return False
        same_join = (other for other in scope.equalities if other.restricts == equality.restricts)
        given = [other.field for other in same_join if all(field.source is not kept for field in other.needs)]
        own = ((side, frozenset(field for field in given if field.source is side)) for side in equality.restricts)
        return any(self.is_unique(side, fields) for side, fields in own)

    def _keys(self, scope: SelectScope, given: frozenset[int]) -> list[list[exp.Expr]]:
        """Each list of expressions in which no two of a SELECT's rows agree."""
        keys = [self._resolved.group_keys(scope)] if self._resolved.is_grouped(scope) else []
        if distinct := scope.node.args.get("distinct"):
            keys.append(list(grouping_terms(distinct)) or [output.value for output in scope.outputs])
        if scope.is_merged:
            keys.append([output.value for output in scope.outputs])
        ranks = [scope.outputs[position].value for position in given]
        if qualify := scope.node.args.get("qualify"):
            firsts = (term for term in terms(qualify.this, exp.And) if isinstance(term, exp.EQ | exp.LTE))
            ranks += (term.this for term in firsts if term.expression.name == "1")
        return keys + [window.args.get("partition_by") or [] for window in filter(None, map(self._numbered_by, ranks))]

    def _numbered_by(self, value: exp.Expr) -> exp.Window | None:
        """The window of a ROW_NUMBER, if it is written out there. RANK can tie."""
        window = self._resolved.unalias(value)
        if isinstance(window, exp.Window) and self._resolved.syntax.call_name(window.this) == "row_number":
            return None if window.alias else window
        return None


def positions(fields: Iterable[SourceField]) -> frozenset[int]:
    return frozenset(field.position for field in fields if field.position is not None)
