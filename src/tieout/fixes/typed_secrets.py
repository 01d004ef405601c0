"""A request's own text can give away what its preview masks: `SET phone = '13500009999'`."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from sqlglot import exp

from tieout.catalog import Catalog, Column
from tieout.engines.syntax import Syntax
from tieout.errors import Refusal
from tieout.gate.masks import STARS

_VALUES = (exp.Literal, exp.RawString, exp.ByteString, exp.HexString, exp.National, exp.UnicodeString)


@dataclass(frozen=True)
class Redaction:
    sql: str
    """With stars for each value."""
    values: frozenset[str]

    def of(self, words: str) -> str:
        """Words about the SQL, with stars wherever one of its values stands as it was typed."""
        for value in sorted(filter(None, self.values), key=len, reverse=True):
            words = re.sub(rf"(?<!\w){re.escape(value)}(?!\w)", STARS, words, flags=re.ASCII)
        return words


def redact(sql: str, catalog: Catalog, syntax: Syntax, is_masked: Callable[[Column], bool]) -> Redaction:
    """Hides the values in each comparison, assignment or call that names a masked or hidden column."""
    try:
        tree = syntax.parse(sql)
    except Refusal:  # it was written for a database that the project no longer has
        return Redaction(STARS, frozenset())
    secrets, values = _secret_names(tree, catalog, is_masked), set()
    terms = {id(term): term for term in map(_term, _naming(tree, secrets))}
    for term in terms.values():
        for value in list(term.find_all(*_VALUES)):
            values.add(value.name.strip("%"))
            value.replace(exp.Literal.string(STARS))
    return Redaction(syntax.render(tree, copy=False) if values else sql, frozenset(values))


def _secret_names(tree: exp.Expr, catalog: Catalog, is_masked: Callable[[Column], bool]) -> set[str]:
    """Names alone decide, so that an old request is still covered when its SQL no longer passes the gate."""
    named = {table.name.casefold() for table in tree.find_all(exp.Table)}
    secrets = {
        column.name.casefold()
        for table in catalog.all_tables.values()
        if table.info.name.casefold() in named
        for column in table.info.columns
        if column.name not in table.columns or is_masked(table.columns[column.name])
    }
    for alias in reversed(list(tree.find_all(exp.Alias))):  # the innermost first
        if _naming(alias, secrets):
            secrets.add(alias.alias.casefold())
    return secrets


def _naming(node: exp.Expr, names: set[str]) -> list[exp.Column]:
    return [column for column in node.find_all(exp.Column) if column.name.casefold() in names]


def _term(column: exp.Column) -> exp.Expr:
    """The outermost comparison, assignment or call that it is a part of, within its clause."""
    term: exp.Expr = column
    node: exp.Expr = column
    while node.parent and not isinstance(node, exp.Where | exp.Having | exp.Join):
        node = node.parent
        term = node if isinstance(node, exp.Predicate | exp.Func) and not isinstance(node, exp.Connector) else term
    return term
