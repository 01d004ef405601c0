"""Whether a question goes on from the one before it, and what it may then change."""

from tieout.questions.assemble.clause import Clause
from tieout.questions.assemble.draft import BLANK, Draft
from tieout.questions.assemble.roles import CONDITION, REPLACING, SALE, SELECTION, SHARE
from tieout.questions.phrases import Unreadable
from tieout.semantic.query import MetricQuery, RowQuery

SCOPE = ("period", "filters", "segments", "without_segments", "share_of", "group_by", "grain")
"""The fields of a query that say which rows its groups are ranked on."""


def find_base(clause: Clause, previous: MetricQuery | RowQuery | None) -> MetricQuery:
    """The query to build on: the previous one, or a blank one."""
    base = previous if isinstance(previous, MetricQuery) and _follows(clause, previous) else BLANK
    if base is not BLANK:
        clause.take("again", *(("instead", "slot", "to") if clause.every("instead") else ()))
    elif isinstance(previous, RowQuery) and clause.every("what_about") and not clause.every("days", "noun", "pick"):
        raise Unreadable("unclear")  # it may be about the record
    elif _points_back(clause):
        raise Unreadable("nothing_before")
    clause.take("what_about", "then", "theirs")
    return base


def require_change(clause: Clause, draft: Draft) -> None:
    """A follow-up that changes nothing was misread, unless it plainly says a part again."""
    repeats = clause.every("metric", "days", "noun", *SELECTION) and not clause.every("total")
    if draft.query == draft.base and not (draft.waive or repeats):
        raise Unreadable("no_change")


def refers_to_rows(clause: Clause, draft: Draft) -> bool:
    """Whether it asks about the rows that the previous question singled out: "their refunds", 订单数是多少."""
    afresh = clause.every("noun", *SELECTION, *REPLACING, "again", "only", "except", "excepted")
    about_them = _points_back(clause) or _names_that_time(clause)
    asks_size = clause.every("how_much", "how_many", "having") and not afresh
    return bool((about_them or asks_size) and (draft.base.limit or draft.base.having))


def require_same_rows(clause: Clause, draft: Draft) -> None:
    """A question about the top three must not rank afresh, or it would be answered about three others."""
    if not refers_to_rows(clause, draft):
        return
    query, base = draft.query, draft.base
    same_scope = all(getattr(query, field) == getattr(base, field) for field in SCOPE)
    same_thresholds = set(base.having) <= set(query.having)
    same_ranking = not base.limit or (
        (query.order, query.having) == (base.order, base.having) and query.limit and query.limit <= base.limit
    )
    if not (same_scope and same_thresholds and same_ranking):
        raise Unreadable("those_rows")


def _points_back(clause: Clause) -> bool:
    """Whether a word such as "their" or "there" stands for something that this question does not name."""
    for word in clause.every("theirs"):
        joined = clause.before(word).has("and", "with", "comma")  # "sales and its growth"
        things = clause.every("noun", "pick", *(("metric",) if joined else ()))
        if not any(clause.precedes(thing, word) for thing in things):
            return True
    return bool(clause.every("backward"))


def _names_that_time(clause: Clause) -> bool:
    return any(token.days.points_back for token in clause.every("days"))


def _follows(clause: Clause, previous: MetricQuery) -> bool:
    """The more of a whole question it is, the plainer its cue must be. In between, both readings are offered."""
    if clause.every("again", "undivided", "unlimited", *REPLACING) or _points_back(clause):
        return True
    what_about = bool(clause.every("what_about"))
    hinted = bool(clause.every("also", "then", "only", "pronoun")) or clause.opens_with("and", "except")
    if not clause.every("metric"):
        could_stand = clause.every("movement", *SHARE, *SALE) and len(clause.every("days", "noun", "pick")) > 1
        return what_about or hinted or not could_stand or clause.choose(True, False)
    timed = bool(clause.every("days", "all_time"))
    if _names_that_time(clause) and previous.period:
        return clause.choose(True, False) or bool(previous.limit or previous.having)
    if clause.every(*SELECTION) and not clause.every("noun") and not timed:
        return True
    parts = timed + bool(clause.every("noun", "trend")) + bool(clause.every(*CONDITION))
    if what_about:
        return parts < 2 or clause.choose(True, False)
    if parts == 0 and (hinted or not clause.every("total")):
        return not _only_repeats(clause, previous) or clause.choose(True, False)
    return not timed and (hinted or _may_share_period(clause, previous)) and clause.choose(True, False)


def _only_repeats(clause: Clause, previous: MetricQuery) -> bool:
    """After the top three by sales, a bare "how much were sales?" may well ask for the whole."""
    is_bare = all(token.has("metric", "how_much", "how_many", "glue") for token in clause.tokens)
    same_metrics = tuple(token.metric for token in clause.every("metric")) == previous.metrics
    return is_bare and same_metrics and bool(previous.group_by or previous.grain)


def _may_share_period(clause: Clause, previous: MetricQuery) -> bool:
    """After last month's sales, "sales by region" and "online refunds" may well be about last month too."""
    same_metrics = {token.metric for token in clause.every("metric")} <= set(previous.metrics)
    return bool(previous.period) and not clause.every("trend") and (same_metrics or not clause.every("noun"))
