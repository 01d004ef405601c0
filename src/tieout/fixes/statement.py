"""Reading an UPDATE or a DELETE. It never runs: it becomes a query for its rows' keys and new values."""

from dataclasses import dataclass

from sqlglot import TokenType, exp

from tieout.catalog import Catalog, Column, Table
from tieout.engines.syntax import Syntax
from tieout.engines.triggers import Verb
from tieout.errors import Refusal
from tieout.sql.tables import TableLookup, is_secret

FORM = "Write UPDATE table SET column = value WHERE …, or DELETE FROM table WHERE …. Read other tables in subqueries."


@dataclass(frozen=True)
class FixStatement:
    sql: str
    """As tieout understood it, without comments."""
    verb: Verb
    table: Table
    key: tuple[str, ...]
    assigned: tuple[Column, ...]
    query: str
    """It selects the key, and then the value of each assigned column."""


def read_statement(sql: str, catalog: Catalog, syntax: Syntax) -> FixStatement:
    tree = _parse(sql, syntax)
    table = TableLookup(catalog, syntax).find(tree.this)
    key = key_of(table)
    values: dict[Column, exp.Expr] = {}
    for assignment in tree.expressions:
        column = _assigned_column(assignment, tree.this, table, syntax)
        if column in values:
            raise bad_fix(f"{column.ref} is set twice.", "Set it once.")
        if _is_default(assignment.expression):
            raise bad_fix(f"The default of {column.ref} cannot be previewed.", "Write the value itself.")
        values[column] = assignment.expression
    outputs = [
        *(exp.column(name, quoted=True) for name in key),
        *(exp.alias_(value, column.name, quoted=True) for column, value in values.items()),
    ]
    query = exp.select(*outputs).from_(tree.this.copy()).where(tree.args["where"].this.copy())
    verb: Verb = "UPDATE" if values else "DELETE"
    return FixStatement(syntax.render(tree), verb, table, key, tuple(values), syntax.render(query))


def key_of(table: Table) -> tuple[str, ...]:
    key = table.info.primary_key or table.primary_key
    if not key or table.info.is_view:
        raise bad_fix(f"{table.name} is not a table with a primary key.", "Only such a table's rows can be told apart.")
    if table.spec.approval or any(is_secret(table, name) for name in key):
        raise bad_fix(f"{table.name} needs approval to be read, or has a secret key.", "A preview would show both.")
    return key


def bad_fix(message: str, hint: str = FORM) -> Refusal:
    return Refusal("bad_fix", message, hint)


def _parse(sql: str, syntax: Syntax) -> exp.Expr:
    try:
        tree = syntax.parse(sql)
    except Refusal as refusal:
        if refusal.code == "not_read_only":
            raise bad_fix("A fix is one well-formed UPDATE or DELETE.") from None
        raise
    is_one = isinstance(tree, exp.Update if tree.expressions else exp.Delete) and not _repeats_a_clause(sql, syntax)
    if not is_one:
        raise bad_fix("A fix is one well-formed UPDATE or DELETE.")
    target = tree.this
    if not isinstance(target, exp.Table) or not isinstance(target.this, exp.Identifier):
        raise bad_fix("A fix changes one table.")
    extras = _parts(tree) - {"this", "expressions", "where"} | _parts(target) - {"this", "db", "catalog", "alias"}
    if extras or target.alias_column_names:
        raise bad_fix(f"A fix cannot have {min(extras, default='column aliases').strip('_').upper()}.")
    if not tree.args.get("where"):
        raise bad_fix("A fix needs a WHERE.", "Say which rows it is for.")
    return tree


def _repeats_a_clause(sql: str, syntax: Syntax) -> bool:
    """The parser would keep the last WHERE or SET, and drop the others."""
    depth, outer = 0, []
    for token in syntax.dialect.tokenize(sql):
        depth += (token.token_type == TokenType.L_PAREN) - (token.token_type == TokenType.R_PAREN)
        outer += [] if depth else [token.token_type]
    return any(outer.count(clause) > 1 for clause in (TokenType.WHERE, TokenType.SET))


def _is_default(value: exp.Expr) -> bool:
    word = value.this if isinstance(value, exp.Column) and not value.table else value
    return isinstance(word, exp.Identifier | exp.Var) and word.name.upper() == "DEFAULT" and not word.args.get("quoted")


def _parts(node: exp.Expr) -> set[str]:
    return {name for name, part in node.args.items() if part}


def _assigned_column(assignment: exp.Expr, target: exp.Table, table: Table, syntax: Syntax) -> Column:
    name = assignment.this
    is_plain = isinstance(assignment, exp.EQ) and isinstance(name, exp.Column) and not name.db
    if not is_plain or name.table.casefold() not in ("", target.alias_or_name.casefold()):
        raise bad_fix("Each part of SET must be `column = value`.", "Put a value that is a condition in parentheses.")
    if (column := table.column(syntax.spelling(name.this))).computed:
        raise bad_fix(f"{column.ref} is computed, so it cannot be set.", "Set the columns that it is computed from.")
    return column
