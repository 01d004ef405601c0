"""A metric is a total already, so "total" adds nothing, unless it asks for a sum across rows or across metrics."""

from tieout.questions.assemble.clause import Clause
from tieout.questions.assemble.draft import Draft
from tieout.questions.assemble.groups import group_of
from tieout.questions.assemble.roles import CHANGE, CONDITION, SELECTION, SHARE
from tieout.questions.phrases import Token, Unreadable


def read_totals(clause: Clause, draft: Draft) -> None:
    for token in clause.find("also"):
        if not token.has("include") or clause.after(token).has("running", "cumulative", *CHANGE, *SHARE):
            clause.use(token)
    if len(draft.query.metrics) > 1:
        clause.take("separately")
    currencies = [unit for token in clause.every("metric") if (unit := clause.known.measures[token.metric].currency)]
    summable = len(draft.query.metrics) > 1 and len(set(currencies)) < len(currencies)
    if summable and (plus := clause.every("plus")):
        raise Unreadable("related_metrics", *plus)
    merges = clause.every("merging") or (clause.opens_with("and", "plus") and clause.find("total"))
    if draft.follows and clause.every("metric") and merges:  # "including refunds", 加上退款金额一共多少
        raise Unreadable("related_metrics", *clause.every("metric"))
    if draft.follows and clause.find("total") and any(_is_summand(clause, draft, token) for token in draft.picks):
        raise Unreadable("sum_of_rows", *clause.find("total"))
    several_kept = bool(draft.query.limit or draft.query.having) and draft.query.limit != 1
    for token in clause.find("total", "cumulative"):
        metric = clause.after(token, *CONDITION, "how_many", "days")
        trails = not metric.has("metric")
        if several_kept and _sums_rows(clause, token, metric):
            raise Unreadable("sum_of_rows", token)
        # "By region and total" and 销售额和累计销售额 ask for two things.
        listed = clause.before(token).has("and") and clause.tokens.index(token) > 1
        repeats_metric = len(draft.query.metrics) < len(clause.every("metric"))
        if (listed and (trails or repeats_metric)) or (trails and summable):
            raise Unreadable("sum_of_rows", token)
        clause.use(token)


def _is_summand(clause: Clause, draft: Draft, token: Token) -> bool:
    """So in "and Harbour together", and in 华东和华南加起来 after a question by region."""
    shown_apart = len(token.pick.values) > 1 and group_of(clause, token.pick.column) in draft.query.group_by
    return shown_apart or clause.opens_with("and", "plus")


def _sums_rows(clause: Clause, word: Token, following: Token) -> bool:
    """So in "total revenue of the top 5" and 前5名的销售额合计; not in "top 5 by total revenue"."""
    if not following.has("metric"):
        return not following.has(*SELECTION)
    owned = clause.after(following).has("of", "source", "in") or clause.before(word).has("de", "noun")
    is_criterion = clause.before(word).has("marker:by", "extreme", "bounds") or clause.after(following).has(*SELECTION)
    return owned and not is_criterion
