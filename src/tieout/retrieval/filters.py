"""The text values that a query looks for."""

from sqlglot import exp

from tieout.catalog import Catalog, Column
from tieout.engines.syntax import Syntax
from tieout.sql import analyze


def compared_values(
    query: exp.Expr, catalog: Catalog, syntax: Syntax, *, negated_too: bool = False
) -> list[tuple[Column, str]]:
    """Each stored text column that the query compares with text by `=` or `IN`, with that text.

    `negated_too` adds those that it leaves out, by `<>` or `NOT`.
    """
    resolved = analyze(query, catalog, syntax)
    found: list[tuple[Column, str]] = []
    for test in query.find_all(exp.EQ, exp.NEQ, exp.In, bfs=False):
        negated = isinstance(test, exp.NEQ) or isinstance(test.find_ancestor(exp.Not, exp.Select), exp.Not)
        sides = [side.unnest() for side in test.iter_expressions()]
        names = [side for side in sides if isinstance(side, exp.Column)]
        field = resolved.base_field(resolved.field_of(names[0])) if len(names) == 1 else None
        if field and (column := field.column) and column.kind == "text" and (negated_too or not negated):
            found += ((column, side.name) for side in sides if side.is_string)
    return list(dict.fromkeys(found))
