"""A query is refused if one of the gate's guarantees would rest on something that the engine cannot do."""

from sqlglot import exp

from tieout.errors import Refusal
from tieout.gate.context import QueryContext
from tieout.sql.scopes import ResolvedQuery, has_window


def check_capabilities(context: QueryContext) -> None:
    engine, request = context.engine, context.request
    has = engine.capabilities.has
    if not has("timeout") and not has("cancel"):
        message = f"{engine.title} has no way to stop a query, so the time limit could not be kept."
        raise Refusal("too_costly", message, "Run `tieout check` to see what would make up for that.")
    if not has("rule_barrier") and any(subquery.always_fenced for subquery in context.filtered_subqueries):
        message = f"On {engine.title}, the order of these rows could reveal how a masked column sorts."
        raise Refusal("masked_column", message, "Ask for totals, and do not group by a masked column.")
    if not engine.syntax.has_outer_aggregates and _aggregates_outer_rows(context.resolved):
        message = f"{engine.title} would compute an aggregate of the outer query's column over the subquery's rows."
        raise Refusal("syntax_error", message, "Move the aggregate out of the subquery.")
    if not request.is_free_sql:
        return
    for source, table in context.resolved.scans:
        if not has("rule_barrier") and context.policy.role_filter(table.name, request.caller):
            message = f"{engine.title} could evaluate this SQL on rows of {table.name} that the role may not see."
            raise Refusal("not_permitted", message, "Ask for a metric or a list of records instead.")
        zoned = [field.name for field in source.used if field.column and field.column.kind == "zoned_datetime"]
        if not has("time_zones") and zoned and (zone := context.policy.catalog.project.timezone) != "UTC":
            message = f"{engine.title} cannot read {table.name}.{zoned[0]} in {zone}, so its dates could be wrong."
            raise Refusal("not_permitted", message, "Ask for a metric with a period or a grain instead.")


def _aggregates_outer_rows(resolved: ResolvedQuery) -> bool:
    for scope in resolved.scopes:
        for call in (call for call in scope.aggregates if not has_window(call)):
            whole = call.parent if isinstance(call.parent, exp.Filter) else call
            inside = {id(node) for node in whole.find_all(exp.Select, exp.Values)}
            read = {field.source.scope for field in resolved.fields_in(whole)}
            if scope not in read and any(id(each.node) not in inside for each in read):
                return True
    return False
