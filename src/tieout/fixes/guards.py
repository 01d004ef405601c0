"""What a fix may not do, beyond what the gate holds every query to."""

from collections.abc import Iterator

from sqlglot import exp

from tieout.catalog import Catalog
from tieout.errors import Refusal
from tieout.fixes.statement import FixStatement, bad_fix
from tieout.gate.context import QueryContext
from tieout.sql.scopes import FromSource, ResolvedQuery, SourceField


def check_keys_stay(statement: FixStatement, catalog: Catalog) -> None:
    """Rows are found again by their key, and other rows find them by theirs."""
    joined = (name for join in catalog.all_joins if join.one == statement.table.name for name in join.one_columns)
    keys = {*statement.key, *joined}
    if column := next((column for column in statement.assigned if column.name in keys), None):
        raise bad_fix(f"{column.ref} identifies its row, so a fix cannot change it.", "Change keys in the application.")


def check_reads(statement: FixStatement, context: QueryContext) -> set[str]:
    """Gives the tables that subqueries take the new values from."""
    resolved = context.resolved
    [scope] = resolved.root.branches
    if context.sensitive or context.scan_rows:
        hint = "Its preview would make that read first. Ask for the rows, and then name them by their keys."
        raise bad_fix("The fix holds a read that needs approval.", hint)
    if not any(field.source.scope is scope for field in resolved.fields_in(scope.node.args["where"])):
        raise bad_fix(f"The WHERE names no column of {statement.table.name}.", "Say which rows the fix is for.")
    sources = set()
    for place, column in enumerate(statement.assigned, len(statement.key)):
        value = scope.outputs[place].value
        if resolved.aggregates(value):
            raise bad_fix(f"The value for {column.ref} is computed over several rows.", "Put that in a subquery.")
        read = {field.column for field in _fields_behind(value, resolved) if field.column}
        secrets = {other.ref for other in read if other.spec.mask and (other is not column or place in context.masked)}
        if secrets:
            message = f"{min(secrets)} is masked, so a fix cannot put it into {column.ref}."
            raise Refusal("masked_column", message, "Write the new value itself.")
        sources |= {source.table.name for source in _scans_in(value, resolved) if source.table}
    return sources


def _fields_behind(value: exp.Expr, resolved: ResolvedQuery) -> Iterator[SourceField]:
    yield from resolved.fields_in(value)
    for source in _scans_in(value, resolved):
        yield from source.used
    for target in map(resolved.target, value.walk()):
        if isinstance(target, FromSource):
            yield from target.fields


def _scans_in(value: exp.Expr, resolved: ResolvedQuery) -> list[FromSource]:
    inside = set(map(id, value.walk()))
    return [source for source, _ in resolved.scans if id(source.node) in inside]
