"""The order in which a table's rows are read can reveal how their masked or hidden values sort."""

from sqlglot import exp

from tieout.catalog import Table
from tieout.sql.scopes import FromSource, ResolvedQuery, SelectScope, has_window

_ORDER_INDEPENDENT = frozenset({"count", "sum", "avg", "min", "max"})


def order_could_reveal_a_secret(source: FromSource, table: Table, secrets: set[str], resolved: ResolvedQuery) -> bool:
    """Whether the planner might read the table through an index that holds a secret, and the result could show it."""
    if not secrets:
        return False
    values = (table.value(field.stored_name or "") for field in source.used if field.position is not None)
    info, used = table.info, {column.name for value in values for column in value.find_all(exp.Column)}

    def may_be_used(index: tuple[str, ...]) -> bool:
        return used <= {*index, *info.primary_key} or (index[0] in used and index[0] not in secrets)

    indexes = [index for index in (*info.unique_keys, *info.indexes) if secrets.intersection(index)]
    stored_in_order = secrets.intersection((*info.primary_key, *info.sorted_by, *info.partitioned_by))
    if not source.used or not (stored_in_order or any(map(may_be_used, indexes))):
        return False
    constants = (equality.field for equality in source.scope.equalities if equality.is_exact and not equality.needs)
    determined = {field.stored_name for field in constants if field.source is source}
    is_one_row = any(map(determined.issuperset, table.unique_keys))
    is_one_total = ignores_order(source.scope, resolved) and not source.scope.node.args.get("group")
    return not (is_one_row or is_one_total)


def ignores_order(scope: SelectScope, resolved: ResolvedQuery) -> bool:
    """Whether a SELECT gives only its groups' keys, and totals that are the same in any order of the rows."""
    syntax = resolved.syntax
    if not scope.aggregates or any(
        has_window(call) or syntax.call_name(call) not in _ORDER_INDEPENDENT for call in scope.aggregates
    ):
        return False
    keys = resolved.fields_in(*resolved.group_keys(scope))
    later = [node for key in ("having", "order") if (node := scope.node.args.get(key))]
    for value in (*(output.value for output in scope.outputs), *later):
        for node in value.walk(prune=lambda node: isinstance(node, exp.Filter) or syntax.is_aggregate(node)):
            field = resolved.field_of(node) if isinstance(node, exp.Column) else None
            if field and field.source.scope is scope and field not in keys:
                return False  # SQLite and MariaDB take its value from whichever row comes first
    return True
