"""From a statement to its rows, before and after. This only reads."""

from typing import Any

from sqlglot import exp

from tieout.catalog import Table
from tieout.engines.failures import too_large
from tieout.engines.stored_tables import Cell, Row, StoredColumn, StoredTable
from tieout.engines.writing import Transaction
from tieout.errors import Refusal, SetupError, suggest
from tieout.fixes.fix import Fix
from tieout.fixes.statement import FixStatement, bad_fix
from tieout.gate.context import QueryContext


def take_images(
    statement: FixStatement, context: QueryContext, sql: str, transaction: Transaction[Any], max_rows: int
) -> Fix:
    """`sql` is the draft's, as the write connection is to run it."""
    shape, limits = find_stored_table(statement.table, transaction), context.policy.catalog.project.limits
    key, assigned = statement.key, [column.name for column in statement.assigned]
    if computed := next((name for name in (*key, *assigned) if name not in shape.names), None):
        raise bad_fix(f"{computed} is not a stored column.", "Set those that it is computed from.")
    triggered = {name: t.name for t in shape.triggers if t.verb == "UPDATE" for name in t.stamps}
    if overruled := next((name for name in assigned if name in triggered), None):
        raise bad_fix(f"The trigger {triggered[overruled]} would overwrite {overruled}.", "Leave it out.")
    # A column with ON UPDATE is set outright, so that its value too is the one that was approved.
    spoken_for = {*assigned, *triggered}
    stamps = {c.name: c.on_update for c in shape.columns if assigned and c.on_update and c.name not in spoken_for}
    stamped = (exp.alias_(exp.Var(this=value), name, quoted=True) for name, value in stamps.items())
    outputs = ", ".join(["picked.*", *map(transaction.syntax.render, stamped)])
    query = f"SELECT {outputs} FROM ({sql}) AS picked"
    names = [*key, *assigned, *stamps]
    picked = transaction.evaluate(query, shape.columns_named(names), max_rows + 1)
    _check_count(len(picked), max_rows)

    new = {row[: len(key)]: dict(zip(names, row, strict=True)) for row in picked}
    before = transaction.rows(shape, key, list(new))
    keys = shape.pick(key, before)
    if not len(picked) == len(new) == len(before) or new.keys() != set(keys):
        raise bad_fix("The key does not tell these rows apart.", "Each row needs a key of its own, with no NULL in it.")

    def changed(row: Row, values: dict[str, Cell]) -> Row:
        cells = zip(shape.columns, row, strict=True)
        return tuple(_fitting(values[c.name], c) if c.name in values else cell for c, cell in cells)

    after = [changed(row, new[own]) for row, own in zip(before, keys, strict=True)] if assigned else []
    if sum(len(cell or "") for row in (*before, *after) for cell in row) > limits.max_result_bytes:
        raise Refusal("result_too_large", too_large(limits).message, "Split the fix into smaller ones.")
    return Fix(
        table=statement.table.name,
        verb=statement.verb,
        shape=shape,
        key=key,
        changed=(*assigned, *stamps),
        before=tuple(before),
        after=tuple(after),
        role=context.request.caller.role,
    )


def find_stored_table(table: Table, transaction: Transaction[Any]) -> StoredTable:
    if (shape := transaction.shape(table.node())) is None:
        hint = "`writes.database` must be the primary of `database`, with an account that may read and change it."
        raise SetupError("bad_database", f"The write connection finds no ordinary table {table.name}.", hint)
    return shape


def _check_count(rows: int, max_rows: int) -> None:
    if not rows:
        raise Refusal("no_rows", "No row matches, so there is nothing to fix.", "Check the values in WHERE.")
    if rows > max_rows:
        message = f"The fix matches more than {max_rows:,} rows, which is `writes.max_rows`."
        raise Refusal("too_many_rows", message, "Narrow its WHERE.")


def _fitting(cell: Cell, column: StoredColumn) -> Cell:
    """What the database would refuse is refused now, before anyone is asked to approve it."""
    if cell is None:
        if not column.nullable:
            raise bad_fix(f"{column.name} cannot be NULL.", "Give it a value in every row.")
    elif column.length is not None and len(cell) > column.length:
        raise bad_fix(f"A value is too long for {column.name}.", f"It holds {column.length:,} characters.")
    elif column.choices and cell not in column.choices:
        raise bad_fix(f"A value is not one that {column.name} can hold.", suggest("", column.choices))
    return cell
