"""The text values that a query looks for."""

from collections.abc import Iterator

from sqlglot import exp
from sqlglot.optimizer.scope import Scope, traverse_scope

from tieout.catalog.model import Catalog, Column
from tieout.errors import Refusal


def compared_values(query: exp.Expr, catalog: Catalog, *, negated_too: bool = False) -> list[tuple[Column, str]]:
    """Each stored text column that the query compares with text by `=` or `IN`, with that text.

    `negated_too` adds those that it leaves out, by `<>` or `NOT`.
    """
    found = (
        (column, literal.name)
        for scope in traverse_scope(query)
        for node, literal in _comparisons(scope, negated_too)
        if (column := _stored_column(node.table, node.name, scope, catalog)) and column.kind == "text"
    )
    return list(dict.fromkeys(found))


def _comparisons(scope: Scope, negated_too: bool) -> Iterator[tuple[exp.Column, exp.Expr]]:
    for test in scope.find_all(exp.EQ, exp.NEQ, exp.In):
        negated = isinstance(test, exp.NEQ) or isinstance(test.find_ancestor(exp.Not, exp.Select), exp.Not)
        if negated and not negated_too:
            continue
        sides = [side.unnest() for side in test.iter_expressions()]
        columns = [side for side in sides if isinstance(side, exp.Column)]
        if len(columns) == 1:
            yield from ((columns[0], side) for side in sides if side.is_string)


def _stored_column(qualifier: str, name: str, scope: Scope, catalog: Catalog) -> Column | None:
    """Follows a name through aliases, subqueries and CTEs, for as long as nothing is computed from it."""
    for alias, (_, source) in scope.selected_sources.items():
        if qualifier and qualifier.casefold() != alias.casefold():
            continue
        column = _output(name, source, catalog) if isinstance(source, Scope) else _of_table(name, source, catalog)
        if column:
            return column
    return _stored_column(qualifier, name, scope.parent, catalog) if scope.is_subquery and scope.parent else None


def _output(name: str, scope: Scope, catalog: Catalog) -> Column | None:
    if not isinstance(scope.expression, exp.Select):
        return None
    for output in scope.expression.selects:
        if output.alias_or_name.casefold() == name.casefold():
            node = output.unalias()
            return _stored_column(node.table, node.name, scope, catalog) if isinstance(node, exp.Column) else None
    return _stored_column("", name, scope, catalog) if scope.expression.is_star else None


def _of_table(name: str, table: exp.Table, catalog: Catalog) -> Column | None:
    other = "" if table.catalog.casefold() == (catalog.database or "").casefold() else table.catalog
    try:
        return catalog.table(".".join(filter(None, (other, table.db, table.name)))).column(name)
    except Refusal:
        return None
