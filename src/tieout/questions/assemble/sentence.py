"""Checks on the shape of the whole sentence, for what its phrases alone would let through."""

from itertools import pairwise

from tieout.questions.assemble.clause import Clause
from tieout.questions.assemble.roles import CUTOFF
from tieout.questions.phrases import EDGE, Token, Unreadable


def require_one_question(clause: Clause) -> None:
    if all(token.has("help") for token in clause.unused()):
        raise Unreadable("help" if clause.every("help") else "no_metric")
    metrics = clause.every("metric")
    asking = clause.every("who", "which_ones") + [noun for noun in clause.every("noun") if noun.noun.mark == "which"]
    for ending in clause.every("stop", "how_much"):
        afresh = asking + metrics if ending.has("stop") else asking
        if _any_before(clause, metrics, ending) and any(clause.precedes(ending, token) for token in afresh):
            raise Unreadable("two_questions")
    for first, last in pairwise(clause.every("metric", "noun", "pick", "days")):
        # 华东和各渠道 asks for two things.
        unlike = first.has("noun", "pick") and last.has("pick" if first.has("noun") else "noun")
        joint = clause.before(last)
        if unlike and joint.has("and") and not clause.after(last).has("only") and not clause.every("except"):
            raise Unreadable("unclear")
    if any(_parts_two_questions(clause, joint) for joint in clause.every("and", "comma", "versus")):
        raise Unreadable("two_questions")
    clause.use(*(token for token in clause.find("closing") if clause.after(token, "glue") is EDGE))


def _parts_two_questions(clause: Clause, joint: Token) -> bool:
    """So in "sales by region and orders by channel", "sales and the top region", and "by region and in total"."""
    at = clause.tokens.index(joint)
    left, right = clause.tokens[:at], clause.tokens[at + 1 :]
    metrics, other_metrics = ({token.metric for token in side if token.has("metric")} for side in (left, right))
    nouns, other_nouns = ({token.noun.ref for token in side if token.has("noun")} for side in (left, right))
    parallel = _leads_with_noun(left) == _leads_with_noun(right) if nouns else other_metrics <= metrics
    if metrics and other_metrics and other_nouns - nouns and parallel:
        return True
    if not joint.has("and"):
        return False
    before, after = clause.before(joint), clause.after(joint, "days")
    if before.has("noun", "pick"):
        return after.has("total") or (before.has("noun") and after.has("noun") and _are_apart(clause, before, after))
    return bool(metrics) and (after.has(*CUTOFF) or (after.has("noun") and bool(after.noun.mark)))


def _leads_with_noun(tokens: list[Token]) -> bool:
    return next((token for token in tokens if token.has("noun", "metric")), EDGE).has("noun")


def _are_apart(clause: Clause, first: Token, last: Token) -> bool:
    """分别按大区和渠道 asks for two tables."""
    return clause.before(first).has("separately") or clause.after(last).has("separately")


def _any_before(clause: Clause, tokens: list[Token], limit: Token) -> bool:
    return bool(tokens) and clause.precedes(tokens[0], limit)
