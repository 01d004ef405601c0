"""A period always applies to the metric's time column. A question that means another date is not read."""

from itertools import product

from tieout.catalog import Column, Table
from tieout.project.kinds import TEMPORAL
from tieout.questions.assemble.clause import Clause
from tieout.questions.assemble.draft import Draft
from tieout.questions.assemble.metrics import homes
from tieout.questions.assemble.roles import CONDITION, SELECTION
from tieout.questions.phrases import Token, Unreadable


def require_metrics_period(clause: Clause, draft: Draft, token: Token) -> None:
    """In "refunds on May orders", "customers from 2025" and 9月的订单的退款, the period is the noun's."""
    table, after = token.noun.subject, clause.after(token)
    times = {clause.known.measures[name].definition.time for name in draft.query.metrics}
    if not (isinstance(table, Table) and table.time) or times == {table.time.ref}:
        return
    dated = clause.before(token, "possessive", *CONDITION).has("days")
    if clause.is_chinese(token):  # but 上月客户的销售额 is last month's sales
        own = dated and after.has("de") and (clause.before(token, *CONDITION).has("de") or not table.label)
    else:
        own = (dated and not after.has("metric", "marker:by", *SELECTION)) or (
            after.has("from") and clause.after(after).has("days")
        )
    if own:
        raise Unreadable("own_date", token)


def require_metrics_dates(clause: Clause, draft: Draft) -> None:
    """Tickets "closed last month" or "received in May" go by closed_at or received_at, and the metric may not."""
    if not (draft.query.period or draft.query.grain):
        return
    definitions = [clause.known.measures[name].definition for name in draft.query.metrics]
    events = [(verb, home, clause.typed(verb)) for verb, home in product(clause.every("act"), homes(clause, draft))]
    for token in draft.picks:
        pick = token.pick
        if pick.op == "in" and not all(pick.column.ref in definition.pinned for definition in definitions):
            events += [(token, pick.column.table, str(value)) for value in pick.values]
    for token, table, event in events:
        dates = {column.ref for column in clause.known.catalog.tables[table].columns.values() if _dates(column, event)}
        if dates - {definition.time for definition in definitions}:
            raise Unreadable("own_date", token)


def _dates(column: Column, event: str) -> bool:
    """Both cancelled_at and cancel_time date what is "cancelled"."""
    stem = column.name.casefold().partition("_")[0]
    return column.kind in TEMPORAL and len(stem) > 2 and event.casefold().startswith(stem)
