"""Which metrics are asked for, and the words that restate what kind of quantity they are."""

from itertools import pairwise

from tieout.questions.assemble.clause import Clause
from tieout.questions.assemble.draft import Draft
from tieout.questions.assemble.follow_up import refers_to_rows
from tieout.questions.assemble.roles import CHANGE, CONDITION, RANKING, REPLACING, SALE, SELECTION, SHARE
from tieout.questions.phrases import Token, Unreadable


def read_metrics(clause: Clause, draft: Draft) -> None:
    mentions = clause.take("metric")
    for first, last in pairwise(mentions):
        _require_side_by_side(clause, first, last)
    names = tuple(dict.fromkeys(token.metric for token in mentions)) or _implied(clause, draft)
    if names and draft.follows:
        _change_metrics(clause, draft, names)
    elif names:
        draft.set(metrics=names)
    _take_kind_words(clause, mentions)
    _take_unit_words(clause, draft, named=bool(mentions))
    _take_kind_criterion(clause, draft)


def homes(clause: Clause, draft: Draft) -> set[str]:
    """The tables whose rows the metrics measure."""
    return {table for name in draft.query.metrics for table in clause.known.measures[name].definition.tables}


def _require_side_by_side(clause: Clause, first: Token, last: Token) -> None:
    """Two metrics must be a list. In "revenue from paying customers", one says whose the other is."""
    if first.metric == last.metric and clause.every(*SHARE, "than", "versus", "compare", "against"):
        return
    only_last_is_total = clause.before(last).has("total") and not clause.before(first).has("total")
    one_selects = clause.separated_by(first, last, *SELECTION) or (
        clause.before(last).has("marker:by") and clause.every(*RANKING)
    )
    # "Online sales of the top 3 by sales" ranks by all sales.
    first_is_cut = clause.before(first, "de").has(*CONDITION) and one_selects and not clause.every("theirs")
    total_of_all = only_last_is_total and (clause.every(*CONDITION) or clause.before(first, "de").has("noun"))
    if clause.separated_by(first, last, *CONDITION, "days") or total_of_all or first_is_cut:
        raise Unreadable("own_conditions", first, last)
    if not (one_selects or _are_listed(clause, first, last)):
        raise Unreadable("related_metrics", first, last)


def _are_listed(clause: Clause, first: Token, last: Token) -> bool:
    between = clause.between(first, last)
    if not between:  # "buyers revenue" is the revenue of buyers
        spaced = first.end < last.start and clause.is_chinese(first)
        return spaced or not clause.known.measures[first.metric].is_whole
    slashes = ("slash",) if len(clause.every("slash")) > 1 else ()  # one slash may divide
    with_their = ("with",) if clause.before(last).has("theirs") else ()
    joints = [token for token in between if token.has("and", "comma", "versus", *slashes, *with_their)]
    clause.use(*joints)
    return bool(joints)


def _implied(clause: Clause, draft: Draft) -> tuple[str, ...]:
    """The metric of a question that names none; nothing, where the previous question's will do."""
    known, carried = clause.known, draft.query.metrics
    if clause.find(*SALE):
        names = _things_sold(clause)
        return () if carried and set(carried) <= set(names) else (_thing_sold(clause, names),)
    if carried:
        return ()
    judging = [token for token in clause.find(*RANKING) if not token.has("extreme:most", "extreme:least")]
    if known.catalog.project.default_metric and (judging or clause.find("trend", *CHANGE, *SHARE)):
        return (known.catalog.project.default_metric,)
    raise Unreadable("no_metric")


def _things_sold(clause: Clause) -> list[str]:
    measures = clause.known.measures
    names = measures.of_things_sold()
    if clause.find("money", "amount", "spend"):
        return [name for name in names if not measures[name].is_whole]
    if clause.find("piece", "count_suffix", "how_many"):
        return [name for name in names if measures[name].is_whole]
    return names


def _thing_sold(clause: Clause, names: list[str]) -> str:
    """Selling well is about the default metric, if it can be cut as asked. Goods sell the most by money or pieces."""
    alternatives = clause.every("noun") or any(token.pick.link for token in clause.every("pick"))
    if not names or (clause.find("marker:which") and not alternatives):  # "what did Lin buy"
        raise Unreadable("no_metric")
    default, measures = clause.known.catalog.project.default_metric, clause.known.measures
    fitting = [name for name in names if clause.can_cut(name)]
    if default and default in fitting:
        by_number = any(word.has("extreme") for word in clause.find("numerous"))
        of_goods = [measures[name].definition.tables for name in names].count(measures[default].definition.tables) > 1
        if not (by_number and of_goods):
            return default
    return clause.choose(*fitting or names)


def _change_metrics(clause: Clause, draft: Draft, names: tuple[str, ...]) -> None:
    old = draft.query
    is_criterion = clause.find("bounds", "rank", "direction") and not clause.every("noun", "instead")
    is_compared = clause.find("compare", "versus") and not clause.find("days", "pick", "same_time", "against")
    adds = clause.take("add", "include", "included") or is_criterion or is_compared
    if adds or refers_to_rows(clause, draft) or (_may_refer_to_rows(clause, draft) and clause.choose(False, True)):
        draft.amend(metrics=tuple(dict.fromkeys(old.metrics + names)))
        return
    if any(kept.metric not in names for kept in old.having):
        raise Unreadable("unclear")
    draft.set(metrics=names)
    if old.order and old.order.metric not in names:
        draft.amend(order=old.order.model_copy(update={"metric": names[0]}))


def _may_refer_to_rows(clause: Clause, draft: Draft) -> bool:
    """After the shop with the most sales, "and refunds?" may ask for its refunds, or for another shop."""
    afresh = clause.every("noun", "days", "again", "marker:by", *CONDITION, *REPLACING, *SELECTION)
    return bool(draft.base.limit) and not afresh and (draft.base.limit == 1 or not clause.every("what_about"))


def _take_kind_words(clause: Clause, mentions: list[Token]) -> None:
    """They are taken where they fit: "how many units" and 平均客单价, but not "how many refunds" or 平均销量."""
    known = clause.known.measures
    for token in mentions:
        fitting = ("how_many", "count_suffix") if known[token.metric].is_whole else ("amount",)
        clause.use_if(clause.before(token, *CONDITION, "total", "counter", "piece", "distinct", "new"), *fitting)
        clause.use_if(clause.before(token), *known[token.metric].kinds)
        clause.use_if(clause.after(token), *fitting)
        if known.is_of_newcomers(token.metric, dated=bool(clause.every("days"))):
            clause.use_if(clause.before(token, *CONDITION), "new")
            clause.use_if(clause.after(token, "source", "having"), "arrived")
        verb = clause.after(token, "source")  # "tickets were opened", where the metric goes by opened_at
        if verb.has("event") and verb.tags["event"] == known[token.metric].definition.time:
            clause.use(verb)
        if verb.has("deed") and (verb.tags["deed"].name,) == known[token.metric].definition.tables:
            clause.use(verb)


def _take_unit_words(clause: Clause, draft: Draft, *, named: bool) -> None:
    """Such as 多少件, "in dollars" and 几个点, where every metric is in that unit."""
    known = clause.known.measures
    measures = [known[name] for name in draft.query.metrics]
    if all(measure.is_whole for measure in measures):
        for word in clause.find("piece", "counter"):
            fits = all(known.is_counted_in(name, word.tags.get("piece")) for name in draft.query.metrics)
            if fits and clause.before(word).has("how_much", "how_many"):
                clause.use(word)
        clause.take(*(() if named else ("how_many", "count_suffix")))
    elif not any(measure.is_whole or measure.is_percent for measure in measures):
        clause.take("money", *(() if named else ("amount",)))
        clause.use(*(word for word in clause.find("currency") if all(m.takes(word.tags["currency"]) for m in measures)))
    for word in clause.find("scale"):  # 多少小时
        if all(measure.scale == word.tags["scale"] for measure in measures):
            clause.use(word)
    if all(measure.is_percent for measure in measures) and clause.every(*CHANGE, "than"):
        clause.take("points")
    if all(map(known.more_is_better, draft.query.metrics)):
        clause.take("sell", "seller", *(() if named else ("buy", "spend")))


def _take_kind_criterion(clause: Clause, draft: Draft) -> None:
    """按金额降序 ranks by the metric, if that is an amount."""
    if len(draft.query.metrics) > 1 or not clause.every(*RANKING):
        return
    [name], known = draft.query.metrics, clause.known.measures
    for by in clause.find("marker:by"):
        piece, word = clause.after(by), clause.after(by, "piece")
        counted = known[name].is_whole and known.is_counted_in(name, piece.tags.get("piece"))
        if (counted and word.has("count_suffix")) or (known[name].currency and piece.has("amount")):
            clause.use(by, piece, word)
