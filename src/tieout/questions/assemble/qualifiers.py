"""Words that say which of a noun's rows are meant, in a way that no filter on the metric's own rows can."""

from tieout.catalog import Table
from tieout.questions.assemble.clause import Clause
from tieout.questions.assemble.roles import CONDITION, SELECTION
from tieout.questions.phrases import Token, Unreadable


def require_own_properties(clause: Clause, token: Token) -> None:
    """All the sales of "customers with online orders" or 有线上订单的客户 are more than their online sales."""
    if clause.is_chinese(token):
        link = clause.before(token, "de", "noun", *CONDITION)
        had, has = clause.after(link), link.has("having") and clause.before(token).has("de")
    else:
        had, link = clause.after(token, "relative", "having"), clause.after(token)
        has = link.has("having") or (link.has("relative") and not link.has("where"))
    if not (has and token.noun.table) or clause.after(had, *CONDITION).has("metric", *SELECTION):
        return
    table = had.noun.table if had.has("noun") else clause.table_of(had) if had.has(*CONDITION) else None
    if table and table not in clause.known.routes.reachable(token.noun.table):
        raise Unreadable("own_conditions", token, had)


def require_separate(clause: Clause, token: Token) -> None:
    """Two nouns in a row may be one thing: "refund customers", "store city"."""
    before, after = clause.before(token), clause.after(token)
    if (before.has("short_name") or (after.has("noun") and not after.noun.mark)) and not clause.is_chinese(token):
        raise Unreadable("unclear")
    owner = before.noun.subject if before.has("noun") else None
    if isinstance(owner, Table) and token.noun.table in clause.known.routes.reachable(owner.name):
        raise Unreadable("unclear")


def require_unqualified(clause: Clause, token: Token) -> None:
    """The rows may be picked by what they belong with, or by what they have: 每月都有订单的客户."""
    before, after = clause.before(token, "possessive"), clause.after(token)
    owners = (other.pick.column for other in (before, clause.after(token, "of")) if other.has("pick"))
    if any(clause.known.settles(column, token.noun.table) and not token.noun.names(column) for column in owners):
        raise Unreadable("unclear")  # "Cold Brew's family" has other drinks in it
    held = clause.before(token, "de")
    possesses = (after.has("relative") and clause.after(after).has("metric")) or (
        held.has("metric") and clause.before(held).has("having")
    )
    if possesses and not clause.every(*SELECTION, "movement"):
        raise Unreadable("unclear")
