"""A metric named by the first part of its name: 退款最多 for 退款金额, "how many people signed up" for signups."""

from tieout.questions.assemble.clause import Clause
from tieout.questions.assemble.counts import is_listed_with_metric
from tieout.questions.assemble.roles import CHANGE, CONDITION, SELECTION, SHARE
from tieout.questions.phrases import Stem, Token, Unreadable
from tieout.questions.words import forms

ABOUT_FIGURES = ("how_much", "total", "trend", "metric", "what_about", "instead", "add", *SELECTION, *CHANGE, *SHARE)
COUNTING = ("how_much", "count_suffix")


def name_stems(clause: Clause) -> None:
    for token in clause.find("stem"):
        stem: Stem = token.tags["stem"]
        if any(other.metric == stem.metric for other in clause.every("metric")) and not stem.rest:
            clause.tokens.remove(token)  # "new customers signed up"
            continue
        apart = not clause.every("metric") or is_listed_with_metric(clause, token)
        fits = _is_counted if clause.known.measures[stem.metric].is_whole else _is_amount
        if not (apart and fits(clause, token, stem)):
            raise Unreadable("unused", token)
        token.tags = {"metric": stem.metric, "short_name": True}


def _is_amount(clause: Clause, token: Token, stem: Stem) -> bool:
    """It is not in 退款客户, 退款的有多少, 有退款的大区 or 给客户退款."""
    after = clause.after(token)
    if stem.bare:
        return after.has("how_much") and clause.after(after).has("money")
    describes = after.has("noun", "piece", *CONDITION) and not (after.has("noun") and after.noun.mark)
    if describes or (after.has("de") and not clause.after(after).has("trend", *CHANGE, *SHARE)):
        return False
    things = clause.every("noun", *CONDITION)
    grouped = any(thing.has("noun") and thing.noun.mark for thing in things)
    return grouped or bool(clause.every(*ABOUT_FIGURES)) or (bool(clause.every("days")) and not things)


def _is_counted(clause: Clause, token: Token, stem: Stem) -> bool:
    """What the question counts must be what the metric does: 多少人下单 is 下单人数, and 下单多少次 is not."""
    measures, plain = clause.known.measures, stem.rest in ("", *forms("plain_count"))
    asking = next(iter(clause.every("how_many", "how_much")), None)
    thing = clause.after(asking, "counter", *CONDITION) if asking else token
    if (named := clause.after(token, "de")).has("noun", "people") and clause.after(named).has(*COUNTING):
        thing = named  # 下单用户数
    elif thing is token and named.has("noun", "people") and clause.before(token).has("how_much"):
        thing = named  # 多少注册用户
    if thing is token or not thing.has("noun", "people", "piece"):
        return plain and (bool(asking) or clause.after(token).has("numerous", "trend", "and", *CHANGE))
    if thing.has("noun"):
        fits = thing.noun.table in measures.counted_by(stem.metric) and not thing.noun.mark
    else:
        fits = stem.rest.startswith(clause.typed(thing)) or (
            thing.has("people") and measures.counts_people(stem.metric)
        )
    if fits:
        clause.tokens.remove(thing)
        clause.use(*clause.every("how_many", "counter", "count_suffix"))
    return fits
