"""Whether a noun names the rows of the answer ("by region"), or only says what is filtered ("gold customers")."""

from tieout.catalog import Column, Table
from tieout.reader.assemble.clause import Clause
from tieout.reader.assemble.draft import Draft
from tieout.reader.assemble.metrics import homes
from tieout.reader.assemble.roles import CONDITION, CUTOFF, SELECTION, SHARE
from tieout.reader.days import Days
from tieout.reader.phrases import Token, Unreadable

SPREADING = ("split", "separately", "compare", "marker:by", *SHARE)


def is_group(clause: Clause, draft: Draft, token: Token) -> bool:
    noun, measures = token.noun, clause.known.measures
    if token.has("backward"):
        _require_spoken_of(clause, draft, token)
        return False
    _require_own_properties(clause, token)
    if isinstance(noun.subject, Table):
        if noun.table in homes(clause, draft):
            _require_idle(clause, token)
            return False
        if noun.mark == "per" and any(measures.counting(noun.subject.name)):
            raise Unreadable("ratio", token)
    if isinstance(noun.subject, Column) and not _is_category(noun.subject, marked=bool(noun.mark)):
        raise Unreadable("unused", token)
    if noun.mark == "all" and any(noun.ref in measures[name].definition.pinned for name in draft.query.metrics):
        raise Unreadable("conflicting_filter")  # "orders of all statuses"
    if noun.mark == "all" or (not noun.mark and _is_remainder(clause, draft, token)):
        return _all_are_groups(clause, token)
    if noun.mark or is_selected(clause, token):
        return True
    return _unit_is_group(clause, token) if noun.grain else _bare_is_group(clause, draft, token)


def is_selected(clause: Clause, token: Token) -> bool:
    """Whether a ranking or a threshold stands before it: "top 5 gold customers", 销售额最高的大区."""
    before = clause.before(token, *CONDITION, "counter", "sell", "glue", "days")
    return before.has(*CUTOFF, "count", "bounds", "movement")


def _require_spoken_of(clause: Clause, draft: Draft, token: Token) -> None:
    """The noun of "that district" must be one that the previous question kept, or had a row for."""
    noun, base = token.noun, draft.base
    kept = (clause.known.catalog.column(old.column) for old in base.filters if old.op == "in")
    times = (base.grain, base.period and Days.of(base.period).unit)
    if not (noun.grain in times if noun.grain else noun.ref in base.group_by or any(map(noun.names, kept))):
        raise Unreadable("nothing_before")


def _require_own_properties(clause: Clause, token: Token) -> None:
    """All the sales of "customers with online orders" or 有线上订单的客户 are more than their online sales."""
    if clause.is_chinese(token):
        had = clause.before(token, "de", "noun")
        has = clause.before(token).has("de") and clause.before(had, *CONDITION).has("having")
    else:
        had, link = clause.after(token, "relative", "having"), clause.after(token)
        has = link.has("having") or (link.has("relative") and not link.has("where"))
    if not (has and token.noun.table) or clause.after(had, *CONDITION).has("metric", *SELECTION):
        return
    table = had.noun.table if had.has("noun") else clause.table_of(had) if had.has(*CONDITION) else None
    if table and table not in clause.known.routes.reachable(token.noun.table):
        raise Unreadable("own_conditions", token, had)


def _is_category(column: Column, *, marked: bool) -> bool:
    return column.kind == "text" or (marked and column.kind in ("integer", "boolean"))


def _require_idle(clause: Clause, token: Token) -> None:
    """The metric's own rows may be named, as in "sales from online orders", but not ranked or listed."""
    singled_out = is_selected(clause, token) or clause.after(token).has("bounds", "extreme")
    attached = (
        token.noun.mark == "all"
        or clause.before(token, "de").has(*CONDITION, "of", "source", "act")
        or clause.after(token, "in", "source", "with", "de", "total").has("pick", "metric")
    )
    if token.noun.mark not in (None, "all") or singled_out or not attached:
        raise Unreadable("single_rows", token)


def _is_remainder(clause: Clause, draft: Draft, token: Token) -> bool:
    """The "regions" of "regions other than Northwest"."""
    excluded = (other.pick.column for other in draft.picks if other.pick.op == "not_in")
    return any(map(token.noun.names, excluded)) and not is_selected(clause, token)


def _all_are_groups(clause: Clause, token: Token) -> bool:
    """Sales for all regions may be one figure, or one for each."""
    if len(clause.every("noun")) > 1:
        return False
    pooled = clause.find("total") or (token.noun.mark == "all" and clause.after(token).has("except"))
    return bool(clause.find(*SELECTION, *SPREADING)) or (not pooled and clause.choose(False, True))


def _unit_is_group(clause: Clause, token: Token) -> bool:
    """月销售额 is by month, but "sales for the month" is not."""
    prefixed = clause.is_chinese(token) and clause.after(token, "total", "cumulative").has("metric")
    selected = clause.find(*SELECTION) and len(clause.every("noun")) == 1
    if not (
        prefixed
        or selected
        or clause.after(token).has("split", "trend", "movement:change")
        or clause.before(token).has("split")
    ):
        raise Unreadable("unused", token)
    return True


def _bare_is_group(clause: Clause, draft: Draft, token: Token) -> bool:
    _require_separate(clause, token)
    _require_unqualified(clause, token)
    others = [other for other in clause.every("noun") if other is not token]
    after = clause.after(token)
    selected = bool(clause.find(*SELECTION)) or (after.has("relative") and not clause.after(after).has(*CONDITION))
    if selected and not any(other.noun.mark in ("which", None) or is_selected(clause, other) for other in others):
        return True
    table = token.noun.subject
    if not isinstance(table, Table) or clause.after(token, "and", "with").has("theirs"):
        return True
    if _is_described(clause, draft, table, others):
        return False
    if selected or clause.find(*SPREADING) or draft.follows:
        return True
    owns_figure = clause.before(token).has("of", "in", "source", "with") or clause.before(token, "de").has("pick")
    return clause.choose(False, True) if owns_figure or clause.find("total", "how_much") else True


def _require_separate(clause: Clause, token: Token) -> None:
    """Two nouns in a row may be one thing: "refund customers", "store city"."""
    before, after = clause.before(token), clause.after(token)
    if (before.has("short_name") or (after.has("noun") and not after.noun.mark)) and not clause.is_chinese(token):
        raise Unreadable("unclear")
    owner = before.noun.subject if before.has("noun") else None
    if isinstance(owner, Table) and token.noun.table in clause.known.routes.reachable(owner.name):
        raise Unreadable("unclear")


def _require_unqualified(clause: Clause, token: Token) -> None:
    """The rows may be picked by their own date, or by what they have: "2025 customers", 每月都有订单的客户."""
    table, before, after = token.noun.subject, clause.before(token, "possessive"), clause.after(token)
    owners = [other for other in (before, clause.after(token, "of")) if other.has("pick")]
    dated = (before.has("days") and clause.before(before).has("source", "of", "in")) or (
        after.has("from") and clause.after(after).has("days")
    )
    if any(
        clause.known.settles(p.pick.column, token.noun.table) for p in owners if not token.noun.names(p.pick.column)
    ):
        raise Unreadable("unclear")  # "Cold Brew's family" has other drinks in it
    if dated and isinstance(table, Table) and table.spec.time and not clause.is_chinese(token):
        raise Unreadable("unclear")
    held = clause.before(token, "de")
    possesses = (after.has("relative") and clause.after(after).has("metric")) or (
        held.has("metric") and clause.before(held).has("having")
    )
    if possesses and not clause.every(*SELECTION, "movement"):
        raise Unreadable("unclear")


def _is_described(clause: Clause, draft: Draft, table: Table, others: list[Token]) -> bool:
    """Whether a filter or another grouping is about this table's rows, or about a table that they point at."""
    about = {
        *map(clause.table_of, (*draft.picks, *clause.every("segment"))),
        *(token.noun.table for token in others),
    }
    return not about.isdisjoint(clause.known.routes.reachable(table.name))
