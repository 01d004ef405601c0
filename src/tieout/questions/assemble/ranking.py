"""Order and limit: "top 5 products", 哪个大区增长最快, "sort from low to high"."""

from tieout.questions.assemble.clause import Clause
from tieout.questions.assemble.draft import Draft
from tieout.questions.assemble.groups import group_of
from tieout.questions.assemble.roles import CHANGE, CONDITION, CUTOFF, RANKING, SHARE
from tieout.questions.assemble.thresholds import metric_near, question_words
from tieout.questions.days import Days
from tieout.questions.phrases import EDGE, Token, Unreadable
from tieout.semantic.query import Aspect, Order

OF_SPEED = ("extreme:fastest", "extreme:slowest")
HIGH_END = ("extreme:most", "extreme:best", "extreme:fastest")


def read_ranking(clause: Clause, draft: Draft) -> None:
    asking = question_words(clause) + [token for token in draft.groups if token.noun.mark == "which"]
    selects = asking or any(not token.noun.mark for token in draft.groups)
    if selects and clause.find("comparative") and draft.query.compare:  # "regions that did better than last month"
        raise Unreadable("unclear")
    for token in clause.find("comparative") if asking or clause.find("nth") else ():  # "which is higher", 第二高
        token.tags = {"extreme": True, f"extreme:{token.tags['comparative']}": True}
    if not clause.find(*RANKING) and draft.dimensions and (by := _by(clause)):  # "regions by revenue"
        by.tags = {**by.tags, "rank": True}
    if draft.follows and clause.find("reverse") and not clause.find(*CUTOFF, "direction"):
        _reverse(clause, draft)
    elif words := clause.find(*RANKING):
        _rank(clause, draft, words)
    elif asking and not draft.query.having:
        raise Unreadable("unused", *asking)
    if draft.query.compare:
        clause.take("movement", "comparative")
    if (order := draft.query.order) and order.place and not draft.query.limit:  # the limit was dropped
        draft.amend(order=order.model_copy(update={"place": None}))


def _rank(clause: Clause, draft: Draft, words: list[Token]) -> None:
    cuts = [token for token in words if token.has(*CUTOFF)]
    _require_rankable(clause, draft, cuts)
    head = next(token for tag in RANKING for token in words if token.has(tag))
    criterion = _criterion(clause, head)
    if not (cuts or criterion) and (keys := [group for group in draft.groups if _is_sort_key(clause, draft, group)]):
        _require_time_order(clause, draft, keys[0])
        clause.use(*words)
        return
    carried = None if criterion or clause.every("metric") else draft.query.order
    if carried:
        metric, aspect = carried.metric, carried.of
    else:
        metric = metric_near(clause, draft, criterion or head)
        if not criterion:
            metric = clause.choose(*_yardsticks(clause, draft, head, metric))
        aspect = _aspect(clause, draft, head, criterion)
    if head.has("of_length") and not (_is_beside_metric(clause, head) and clause.known.measures.is_length(metric)):
        raise Unreadable("unused", head)
    descending = _descending(clause, words, metric, criterion)
    if carried and not carried.descending and all(token.has("top", "rank") for token in words):
        descending = clause.choose(False, True)  # the first of those rows, or the highest
    if draft.query.order and draft.query.order.place:
        draft.amend(limit=None)
    place = next((token.tags["nth"] for token in clause.find("nth")), None)
    order = Order(metric=metric, of=aspect, descending=descending, place=place)
    if order != carried:
        draft.set(order=order)
    if cuts:
        draft.set(limit=_limit(clause, draft, cuts))
    clause.use(*words, *question_words(clause), *clause.find("relative", "counter", "separately"))


def _is_sort_key(clause: Clause, draft: Draft, group: Token) -> bool:
    """So in 按日期倒序 and "by shop, sorted by name". A query can only be ordered by a figure."""
    word = clause.after(group) if clause.is_chinese(group) else clause.before(group, "metric", "days")
    return group.noun.mark == "by" and word.has("rank", "direction") and bool(group.noun.grain or len(draft.groups) > 1)


def _require_time_order(clause: Clause, draft: Draft, key: Token) -> None:
    """The rows of "daily sales, sorted by date" come in that order anyway."""
    repeats = key.noun.grain and any(group.noun.grain for group in draft.groups if group is not key)
    if not repeats or draft.query.order or clause.find("direction:descending"):
        raise Unreadable("unclear")


def _yardsticks(clause: Clause, draft: Draft, head: Token, metric: str) -> list[str]:
    """What may be ranked by. In "refunds of the top 3 shops", the shops may be the top ones by the default metric."""
    default, measures = clause.known.catalog.project.default_metric, clause.known.measures
    named = (token for token in clause.every("metric") if token.metric == metric and not token.has("bare_count"))
    mention = next(named, None)
    of_noun = clause.after(head, "de", "count", *CONDITION).has("noun")  # "the largest shop", not "the most refunds"
    if not (mention and draft.groups) or (head.has("extreme:most", "extreme:least") and not of_noun):
        return [metric]
    if clause.is_chinese(head) and clause.precedes(head, mention) and clause.separated_by(head, mention, "days"):
        raise Unreadable("own_conditions", head, mention)  # 最大的客户上月的销售额
    if clause.precedes(mention, head):
        owned = clause.separated_by(mention, head, "of", "in", "source") and not clause.is_chinese(head)
    else:
        owned = clause.separated_by(head, mention, "noun") and not clause.before(mention, *CONDITION).has("in", "with")
    if owned and default and head.has(*CUTOFF) and clause.can_cut(default):
        return [default] if head.has("bestseller") and not measures.more_is_better(metric) else [metric, default]
    return [metric]


def drop_idle_selection(clause: Clause, draft: Draft) -> None:
    """After the best month, "and September?" asks for September's figure, whether or not it is the best."""
    query, days = draft.query, draft.days
    one_period = query.grain and days and days.is_closed and Days.around(days.start, query.grain).holds(days)
    if one_period and "grain" not in draft.restated:
        draft.amend(grain=None)
    if (one_period or _is_one_group(clause, draft)) and (draft.base.limit or draft.base.having):
        draft.set(order=None, limit=None, having=())


def _is_one_group(clause: Clause, draft: Draft) -> bool:
    singled = [token.pick for token in draft.picks if token.pick.op == "in" and len(token.pick.values) == 1]
    return any(group_of(clause, pick.column) in draft.query.group_by for pick in singled)


def _is_beside_metric(clause: Clause, word: Token) -> bool:
    return (clause.before if clause.is_chinese(word) else clause.after)(word, "average", "total").has("metric")


def _reverse(clause: Clause, draft: Draft) -> None:
    """Groups come highest first unless an order was asked for. With a limit, other rows would come."""
    query = draft.query
    if query.limit or not (query.order or (query.group_by and not query.grain)):
        raise Unreadable("unclear")
    order = query.order or Order(metric=query.metrics[0])
    draft.set(order=order.model_copy(update={"descending": not order.descending}))
    clause.take("reverse", "rank")


def _require_rankable(clause: Clause, draft: Draft, cuts: list[Token]) -> None:
    both_ends = clause.find("top") and clause.find("bottom")
    nested = cuts and len(draft.query.metrics) > 1 and clause.separated_by(cuts[0], cuts[-1], "metric")
    if both_ends or nested or len(clause.find("extreme")) > 1 or len(clause.find("count")) > 1:
        raise Unreadable("two_questions")
    ranks_value = not draft.groups and any(  # 前三的门店, where 门店 is a channel
        clause.before(token, "de").has("count", *CUTOFF) and not clause.after(token).has("metric")
        for token in draft.picks
        if token.pick.link != "versus"
    )
    if not draft.dimensions or ranks_value or _is_one_group(clause, draft):
        raise Unreadable("nothing_to_rank")
    for token in clause.every("short_name"):  # "the largest refund"
        largest = clause.before(token, *CONDITION).has("extreme") and not clause.is_chinese(token)
        if largest and not clause.after(token).has("total", "amount", "count_suffix", *CHANGE, *SHARE):
            raise Unreadable("single_rows", token)
    if cuts and draft.dimensions > 1:
        raise Unreadable("per_group")


def _by(clause: Clause) -> Token | None:
    """The "by" that brings in what is ranked."""
    return next(
        (word for word in clause.find("marker:by") if _named(clause, word).has("metric", *CHANGE, *SHARE)), None
    )


def _named(clause: Clause, by: Token) -> Token:
    return clause.after(by, *CONDITION, "total", "cumulative", "how_many", "days", "theirs")


def _criterion(clause: Clause, head: Token) -> Token | None:
    """The word for what is ranked, where the question has one: a change, a share, or the metric after "by"."""
    named = None
    if by := _by(clause):
        clause.use(by)
        named = _named(clause, by)
        qualifier = clause.after(named, "against")
        if qualifier.has("movement", *SHARE) or clause.after(named).has("against"):
            return qualifier if qualifier.has("movement", *SHARE) else clause.after(named)
        if not named.has("metric"):
            return named
    for token in (clause.before(head, "glue", "rank", "top", "count"), clause.after(head, "count", "metric", "pick")):
        is_apart = token is EDGE or clause.separated_by(token, head, "and", "comma")
        if token.has(*CHANGE, *SHARE) and not is_apart and not clause.before(token).has("and"):
            return token
    moves = clause.find("movement")
    trails = clause.after(head, "glue", "against", "days", "than", "versus", "same_time") is EDGE
    return moves[0] if moves and (head.has(*OF_SPEED) or (trails and head.has("extreme"))) else named


def _aspect(clause: Clause, draft: Draft, head: Token, criterion: Token | None) -> Aspect:
    if criterion is None or criterion.has("metric"):
        return _plain_aspect(clause, draft, head)
    if not criterion.has(*CHANGE):
        return "share"
    if criterion.has("movement:change", "movement:either"):
        raise Unreadable("unclear")
    if criterion.has("movement:up", "movement:down") and head.has("extreme:most", "extreme:least"):
        return clause.choose("growth", "change")
    return "change" if criterion.has("movement:amount") else "growth"


def _plain_aspect(clause: Clause, draft: Draft, head: Token) -> Aspect:
    """No change or share stands beside the ranking. One elsewhere in the question must be asked for apart."""
    loose = clause.find("movement") + clause.every(*SHARE)
    if head.has(*OF_SPEED) or (loose and not clause.every("and", "comma", "separately")):
        raise Unreadable("unclear")
    if draft.query.share_of:
        if clause.every("metric") and not clause.separated_by(clause.every(*SHARE, "metric")[0], head, "comma"):
            raise Unreadable("unclear_share")
        return "share"
    return clause.choose("value", "growth") if draft.base.compare and not clause.every("metric") else "value"


def _descending(clause: Clause, words: list[Token], metric: str, criterion: Token | None) -> bool:
    def said(*tags: str) -> bool:
        return any(token.has(*tags) for token in words)

    high = said(*HIGH_END) if said("extreme") else not said("bottom", "loser", "direction:ascending")
    falling = criterion is not None and criterion.has("movement:down", "movement:fall_rate")
    against_direction = said("direction") and (high != said("direction:descending") or (said("top") and not high))
    # "From low to high, the first three" is sound. "Top 3, from low to high" would be two orders.
    ordered_first = words[0].has("direction", "rank") and not said("extreme", "bottom")
    if (high and said("bottom")) or (falling and not high) or (against_direction and not ordered_first):
        raise Unreadable("unclear")
    if said("extreme:best", "extreme:worst") and not clause.known.measures.more_is_better(metric):
        return clause.choose(True, False)
    return high != falling


def _limit(clause: Clause, draft: Draft, cuts: list[Token]) -> int | None:
    """One row for "the best month", and all of them for "the best months"."""
    counts, asking = clause.take("count"), question_words(clause)
    each = any(token.noun.mark in ("each", "by", "per") for token in draft.groups)
    if each and not asking and all(token.has("nth") for token in counts):
        raise Unreadable("per_group")  # "highest sales by region" may be the highest within each
    if counts:
        count: int = counts[0].tags["count"]
        if count < 1:
            raise Unreadable("unused", *counts)
        return count
    several = (
        each
        or any(token.noun.plural for token in draft.groups)
        or any(word.has("which_ones") for word in asking)
        or any(token.pick.link == "versus" for token in draft.picks)
        or any(clause.typed(word).endswith("s") for word in clause.every("seller", "bestseller"))
    )
    has_no_number = all(word.has("top", "bottom") for word in cuts) and any(map(clause.is_chinese, draft.groups))
    return None if several or has_no_number else 1
