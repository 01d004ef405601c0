"""What a SELECT's conditions say of single columns: which are set equal to something, and which have a plain filter."""

from collections.abc import Iterator
from dataclasses import replace

from sqlglot import exp

from tieout.catalog import Catalog, Join
from tieout.project.kinds import NUMERIC
from tieout.sql.scopes import Equality, FromSource, ResolvedQuery, SelectScope, SourceField, terms

COMPARISONS = (exp.EQ, exp.NEQ, exp.GT, exp.GTE, exp.LT, exp.LTE)


def equalities_in(scope: SelectScope, resolved: ResolvedQuery) -> list[Equality]:
    return [
        replace(equality, restricts=condition.restricts)
        for condition in scope.conditions
        for equality in equalities_of(condition.node, scope, resolved)
        if condition.limits(equality.field.source, equality.needs)
    ]


def equalities_of(node: exp.Expr, scope: SelectScope, resolved: ResolvedQuery) -> list[Equality]:
    if isinstance(node, exp.Or):
        first, *rest = (
            [equality for term in terms(branch, exp.And) for equality in equalities_of(term, scope, resolved)]
            for branch in terms(node, exp.Or)
        )
        shared = set(first).intersection(*rest)
        return [
            equality for equality in first if equality in shared and equality.other
        ]  # `a = 1 OR a = 2` gives `a` no one value
    found = []
    for left, right in _equalities(node):
        for side, value in ((left, right), (right, left)):
            field = _plain_field(side, resolved)
            if field and field.source.scope is scope:
                needs = frozenset(needed for needed in resolved.fields_in(value) if needed.source.scope is scope)
                is_exact = _is_exact(node, field, side, resolved)
                found.append(Equality(field, side, needs, _plain_field(value, resolved), is_exact))
    return found


def _equalities(node: exp.Expr) -> Iterator[tuple[exp.Expr, exp.Expr]]:
    if isinstance(node, exp.In) and len(node.expressions) == 1:
        yield node.this, node.expressions[0]
    elif isinstance(node, exp.EQ | exp.NullSafeEQ):
        if isinstance(node.left, exp.Tuple) and isinstance(node.right, exp.Tuple):
            yield from zip(node.left.expressions, node.right.expressions, strict=False)
        else:
            yield node.left, node.right


def _is_exact(equality: exp.Expr, field: SourceField, written: exp.Expr, resolved: ResolvedQuery) -> bool:
    """A cast or a collation can make unlike values equal, and a unique column can hold many NULLs."""
    matches_nulls = isinstance(equality, exp.NullSafeEQ) and field.column and field.column.nullable
    is_collated = any(isinstance(side.unnest(), exp.Collate) for side in equality.iter_expressions())
    return resolved.field_of(written) is field and not (matches_nulls or is_collated)


def _plain_field(node: exp.Expr, resolved: ResolvedQuery) -> SourceField | None:
    """The field, also under a cast or a collation, as keys of unlike types are joined."""
    node = resolved.unalias(node)
    while isinstance(node, exp.Collate) or (
        isinstance(node, exp.Cast) and not node.is_type(*exp.DataType.TEMPORAL_TYPES)
    ):
        node = resolved.unalias(node.this)
    return resolved.field_of(node)


def plain_filters(source: FromSource, resolved: ResolvedQuery) -> list[exp.Expr]:
    """The conditions that compare a table's column with literals of its kind, written over the table itself.

    They cannot fail on any row, and an index can serve them.
    """
    filters: list[exp.Expr] = []
    for condition in source.scope.conditions:
        node = condition.node
        if source not in condition.restricts or not isinstance(node, (*COMPARISONS, exp.Between, exp.In, exp.Like)):
            continue
        others = [part for part in node.iter_expressions() if not isinstance(part, exp.Literal)]
        field = resolved.field_of(others[0]) if len(others) == 1 and isinstance(others[0], exp.Column) else None
        if field is None or field.source is not source or field.column is None or field.column.spec.mask:
            continue
        if field.column.computed and not field.column.computed.renames:
            continue
        if field.column.stored_kind in NUMERIC or not any(part.is_number for part in node.iter_expressions()):
            copy = node.copy()
            next(copy.find_all(exp.Column)).replace(field.column.value())
            filters.append(copy)
    return filters


def joins_made(resolved: ResolvedQuery, catalog: Catalog) -> tuple[Join, ...]:
    equal = set()
    for scope in resolved.scopes:
        for equality in scope.equalities:
            ends = [resolved.base_field(field) for field in (equality.field, equality.other)]
            equal.add(frozenset((end.column.table, end.column.name) for end in ends if end and end.column))

    def is_made(join: Join) -> bool:
        return all(frozenset({(join.many, ours), (join.one, theirs)}) in equal for ours, theirs in join.pairs)

    return tuple(filter(is_made, catalog.joins)) if equal else ()
