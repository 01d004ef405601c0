"""A sum or an average that would count a value more than once is refused, and so is a COUNT of a repeated key."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial

from sqlglot import exp

from tieout.engines.syntax.base import words
from tieout.errors import Refusal
from tieout.gate.context import QueryContext
from tieout.gate.fanout.grain import window_clause
from tieout.gate.fanout.joins import A_LIST, Repeater
from tieout.gate.fanout.measures import MeasuredValue, argument
from tieout.gate.fanout.probes import chance_of_a_match
from tieout.gate.fanout.repeats import Repeats
from tieout.sql.lineage import SUMS
from tieout.sql.scopes import SelectScope, SourceField, has_window

FANOUT_OVERRIDE = 'If the repetition is meant, pass accept: ["fanout"].'
"""How each hint ends. It is to be cut for a caller who cannot pass that."""

_AVERAGES = words("""
    avg mean favg median percentile_cont percentile_disc quantile quantile_cont quantile_disc approx_quantile
    approx_percentile std stddev stddev_pop stddev_samp variance var_pop var_samp
""")
_SUBTOTALS = (exp.Rollup, exp.Cube, exp.GroupingSets)


def check_fanout(context: QueryContext) -> None:
    calls = [(call, scope) for scope in context.resolved.scopes for call in scope.aggregates]
    if context.request.is_probe or not calls:
        return
    repeats = cache(partial(Repeats, context))
    for call, scope in calls:
        if repeater := _repeater(call, scope, repeats, context):
            if "fanout" in context.request.accept:
                context.accepted = ("fanout",)
                return
            if repeater.is_known:
                raise _refusal(call, repeater, context)
            context.doubt = context.doubt or _refusal(call, repeater, context)


def refuse_doubts(context: QueryContext) -> None:
    """Last, since the data may not have been asked for a reason that stops the query itself: its cost, or approval."""
    if context.doubt and not context.awaits_approval:
        raise context.doubt


def _repeater(
    call: exp.Expr, scope: SelectScope, checker: Callable[..., Repeats], context: QueryContext
) -> Repeater | None:
    resolved = context.resolved
    name = resolved.syntax.call_name(call)
    if name not in SUMS | _AVERAGES | {"count"} or not (measure := argument(call, scope, resolved)):
        return None
    group = _keys_of_every_group(call, scope, context)
    is_over_groups = has_window(call) and resolved.is_grouped(scope)  # of which only the totals can overlap
    if measure.is_distinct:
        is_exempt = name == "count" or is_over_groups
        return None if is_exempt else checker(adds_up=False, distinct=True).in_aggregate([measure.narrowed()], group)
    repeats = checker(adds_up=name in SUMS)
    if name in SUMS:
        return repeats.in_aggregate((term for term in measure.summands() if term.is_total or not is_over_groups), group)
    measure = measure.narrowed()
    if is_over_groups or (name == "count" and not all(_is_key(field, context) for field in measure.fields)):
        return None
    if name != "count" and (copied := repeats.in_grain(measure, group)):
        return copied
    fields = measure.fields | (_kept_by_outer_joins(measure.fields, scope, context) if name == "count" else set())
    repeater = repeats.in_terms([replace(MeasuredValue.of(fields, scope, resolved), tests=measure.tests)], group)
    # Within a group of one row, its average is its value, and counting its key is the way to count its matches.
    group += measure.constants
    if (
        repeater
        and not repeater.grain
        and all(repeats.is_one_row(field, group, by_label=name == "count") for field in fields)
    ):
        return None
    return repeater


def _keys_of_every_group(call: exp.Expr, scope: SelectScope, context: QueryContext) -> list[exp.Expr]:
    """Not those that ROLLUP and its kin leave out of their totals."""
    if window := has_window(call) and call.find_ancestor(exp.Window):
        return list(window_clause(window, scope, "partition_by") or ())
    group = scope.node.args.get("group")
    if group and any(not each.expressions for each in group.find_all(*_SUBTOTALS)):  # WITH ROLLUP
        return []
    keys = context.resolved.group_keys(scope)
    return [key for key in keys if not isinstance(key.find_ancestor(exp.Select, *_SUBTOTALS), _SUBTOTALS)]


def _kept_by_outer_joins(keys: set[SourceField], scope: SelectScope, context: QueryContext) -> set[SourceField]:
    """Counting the key of an outer join's optional side is the way to count the rows that found a match."""
    sources = {key.source for key in keys}
    kept = set()
    for condition in scope.conditions:
        read = {field for field in context.resolved.fields_in(condition.node) if field.source.scope is scope}
        if any(field.source in sources for field in read):
            kept |= {field for field in read if field.source not in condition.restricts | sources}
    return kept


def _is_key(field: SourceField, context: QueryContext) -> bool:
    """In a table that has none, a column is taken for a key if it is joined on and its first rows all differ."""
    stored = context.resolved.base_field(field)
    if not stored or not (table := stored.source.table):
        return False
    if table.unique_keys:
        return (stored.stored_name,) in table.unique_keys
    is_joined_on = any(equality.field is stored and equality.other for equality in stored.source.scope.equalities)
    return is_joined_on and chance_of_a_match(context, stored.source, [stored.node()]) == 0


def _refusal(call: exp.Expr, repeater: Repeater, context: QueryContext) -> Refusal:
    syntax, many = context.engine.syntax, repeater.name
    written = syntax.render(call)[:120]
    fix = (
        f"Aggregate {many} in a subquery, to one row for each join key, before joining it. If it only filters, use "
        f"EXISTS in place of the join. To break the total down by {many}, add up one of its own columns."
    )
    if many == A_LIST:
        fix = "Aggregate without spreading the list out, or group by its element. If it only filters, use EXISTS."
    effect = f"count a row once for each of its matching rows in {many}"
    if repeater.merges_rows:
        effect = "count different rows only once where their values are equal, because repeats are removed by value"
        fix = (
            "Remove the repeats by key: SELECT DISTINCT the row's key with its value in a subquery, and aggregate that."
        )
    elif repeater.grain:
        rows = f"with the same {many}" if many else "of the query"
        effect = f"count the value of a window or a subquery once for each row {rows}"
        fix = "Aggregate the column itself, in its own table, or first reduce the rows to one for each such value."
    elif syntax.call_name(call) == "count":
        fix = f"Write COUNT(DISTINCT {syntax.render(call.expressions[0])[:120]}), or COUNT(*) to count the joined rows."
    message = f"{written} would {effect}."
    if not repeater.is_known:
        cause = f": {context.unanswered.message}" if context.unanswered else "."
        message = f"{written} might {effect}, and that could not be checked{cause}"
        fix += " A key that tieout.yaml states spares the check."
    return Refusal("fanout", message, f"{fix} {FANOUT_OVERRIDE}")
