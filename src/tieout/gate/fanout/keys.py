"""What a row fixes: following a SELECT's equalities and keys from one row to all that has one value with it."""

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
class Fixed:
    """What has one value, and what has one row."""

    fields: set[SourceField]
    sources: set[FromSource]

    def of(self, source: FromSource) -> frozenset[SourceField]:
        return frozenset(field for field in self.fields if field.source is source)

    def reached(self, scope: SelectScope) -> set[FromSource]:
        """The sources that an equality joins to it."""
        return {
            equality.field.source for equality in scope.equalities if equality.needs and equality.needs <= self.fields
        }


class Keys:
    def __init__(self, resolved: ResolvedQuery, holds: Callable[[Table, tuple[str, ...]], bool]) -> None:
        """`holds` says whether one of a table's keys can be relied on."""
        self._resolved, self._holds = resolved, holds
        self._equalities = cache(self._reliable_equalities)
        self._unique: dict[tuple[QueryScope, frozenset[int]], bool] = {}

    def fix(self, scope: SelectScope, fields: Iterable[SourceField], sources: Iterable[FromSource]) -> Fixed:
        """All that follows from one value of each field, and one row of each source."""
        adding_no_rows = (source for source in scope.sources if source.only_filters or source.is_paired)
        fixed = Fixed(set(fields), {*sources, *adding_no_rows})
        size = -1
        while size != (size := len(fixed.fields) + len(fixed.sources)):
            for source in scope.sources:
                if source in fixed.sources or self.is_unique(source, fixed.of(source)):
                    fixed.sources.add(source)
                    fixed.fields.update(source.used)
            fixed.fields.update(
                [equality.field for equality in self._equalities(scope) if equality.needs <= fixed.fields]
            )
        return fixed

    def is_unique(self, source: FromSource, pinned: frozenset[SourceField]) -> bool:
        """Whether no two of its rows agree in the fields."""
        if table := source.table:
            names = {field.stored_name for field in pinned}
            return any(names.issuperset(key) and self._holds(table, key) for key in table.unique_keys)
        if not (query := source.query):
            return False
        question = query, positions(pinned)
        if question not in self._unique:
            self._unique[question] = False  # while a recursive CTE is being looked at
            is_single = len(query.branches) == 1 and self._gives_one_row(query.branches[0], question[1])
            is_distinct = query.is_distinct and len(pinned) == len(source.fields)
            self._unique[question] = is_single or is_distinct or query.row_limit == 1
        return self._unique[question]

    def is_deduplicated(self, scope: SelectScope, pinned: frozenset[int], sources: set[FromSource]) -> bool:
        """Whether grouping or numbering leaves one row for each value of the outputs and row of the sources."""
        fixed = self._fix_outputs(scope, pinned, sources)
        values = [self._resolved.unalias(scope.outputs[position].value) for position in pinned]

        def is_fixed(part: exp.Expr) -> bool:
            own = {field for field in self._resolved.fields_in(part) if field.source.scope is scope}
            return own <= fixed.fields or self._resolved.unalias(part) in values

        return any(all(map(is_fixed, key)) for key in self._keys(scope, pinned))

    def identifies(self, scope: SelectScope, key: Iterable[exp.Expr], sources: set[FromSource]) -> bool:
        """Whether rows that agree in the key come from the same row of each source."""
        return sources <= self.fix(scope, self._resolved.plain_fields(key), ()).sources

    def _gives_one_row(self, scope: SelectScope, pinned: frozenset[int]) -> bool:
        is_plain = isinstance(scope.node, exp.Select) and not self._resolved.spread_outputs(scope)
        is_keyed = is_plain and self._fix_outputs(scope, pinned, set()).sources.issuperset(scope.sources)
        return is_keyed or self.is_deduplicated(scope, pinned, set())

    def _fix_outputs(self, scope: SelectScope, pinned: frozenset[int], sources: set[FromSource]) -> Fixed:
        """One value of `id % 2` is many of `id`, so only an output that is a field's own value fixes the field."""
        fields = []
        for value in (self._resolved.unalias(scope.outputs[position].value) for position in pinned):
            is_extreme = self._resolved.syntax.call_name(value) in ("min", "max") and len(value.expressions) == 1
            fields.append(self._resolved.field_of(value.expressions[0] if is_extreme else value))
        return self.fix(scope, filter(None, fields), sources)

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
        """A link to an outer join's kept side, where the rest of the ON alone picks the row of the other side."""
        kept = equality.field.source
        if kept in equality.restricts:
            return False
        same_join = (other for other in scope.equalities if other.restricts == equality.restricts)
        pinned = [other.field for other in same_join if all(field.source is not kept for field in other.needs)]
        own = ((side, frozenset(field for field in pinned if field.source is side)) for side in equality.restricts)
        return any(self.is_unique(side, fields) for side, fields in own)

    def _keys(self, scope: SelectScope, pinned: frozenset[int]) -> list[list[exp.Expr]]:
        """Each list of expressions in which no two of a SELECT's rows agree."""
        keys = [self._resolved.group_keys(scope)] if self._resolved.is_grouped(scope) else []
        if distinct := scope.node.args.get("distinct"):
            keys.append(list(grouping_terms(distinct)) or [output.value for output in scope.outputs])
        ranks = [scope.outputs[position].value for position in pinned]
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
