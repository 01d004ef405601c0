"""Whether a noun names the rows of the answer ("by region"), or only says what is filtered ("gold customers")."""

from tieout.catalog import Column, Table
from tieout.questions.assemble.clause import Clause
from tieout.questions.assemble.draft import Draft
from tieout.questions.assemble.metrics import homes
from tieout.questions.assemble.own_dates import require_metrics_period
from tieout.questions.assemble.qualifiers import require_own_properties, require_separate, require_unqualified
from tieout.questions.assemble.roles import CONDITION, CUTOFF, SELECTION, SHARE
from tieout.questions.days import Days
from tieout.questions.phrases import Token, Unreadable

SPREADING = ("split", "separately", "compare", "marker:by", *SHARE)


def is_group(clause: Clause, draft: Draft, token: Token) -> bool:
    noun, measures = token.noun, clause.known.measures
    if token.has("backward"):
        _require_spoken_of(clause, draft, token)
        return False
    require_own_properties(clause, token)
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
    require_separate(clause, token)
    require_unqualified(clause, token)
    require_metrics_period(clause, draft, token)
    others = [other for other in clause.every("noun") if other is not token]
    after = clause.after(token)
    selected = bool(clause.find(*SELECTION)) or (after.has("relative") and not clause.after(after).has(*CONDITION))
    if selected and not any(other.noun.mark in ("which", None) or is_selected(clause, other) for other in others):
        return True
    table = token.noun.subject
    if not isinstance(table, Table) or clause.after(token, "and", "with").has("theirs"):
        return True
    if _is_described(clause, draft, table, others):
        if not all(table.name in clause.known.measures[name].definition.cut_by for name in draft.query.metrics):
            raise Unreadable("unused", token)
        return False
    if selected or clause.find(*SPREADING) or draft.follows:
        return True
    owns_figure = clause.before(token).has("of", "in", "source", "with") or clause.before(token, "de").has("pick")
    return clause.choose(False, True) if owns_figure or clause.find("total", "how_much") else True


def _is_described(clause: Clause, draft: Draft, table: Table, others: list[Token]) -> bool:
    """Whether a filter or another grouping is about this table's rows, or about a table that they point at."""
    about = {
        *map(clause.table_of, (*draft.picks, *clause.every("segment"))),
        *(token.noun.table for token in others),
    }
    return not about.isdisjoint(clause.known.routes.reachable(table.name))
