"""Groups that are kept for their figure: "regions with sales over 500k", 哪些大区环比下降."""

from tieout.questions.assemble.clause import Clause
from tieout.questions.assemble.draft import Draft
from tieout.questions.assemble.roles import ASKING, CHANGE, RANKING, SHARE
from tieout.questions.phrases import Quantity, Token, Unreadable
from tieout.semantic.query import Aspect, Comparison, Threshold

QUALIFIERS = ("total", "cumulative", "amount", "count_suffix")


def read_thresholds(clause: Clause, draft: Draft) -> None:
    tokens = clause.take("bounds")
    having = [_threshold(clause, draft, token, *bound) for token in tokens for bound in token.tags["bounds"]]
    if not having:
        tokens = _selecting_verb(clause, draft)
        having = [_direction(clause, draft, token) for token in tokens]
    if not having:
        return
    if draft.dimensions != 1 or not all(_selects_groups(clause, draft, token) for token in tokens):
        raise Unreadable("no_rows_to_keep", *tokens)
    replaced = {(new.metric, new.of) for new in having}
    draft.amend(having=(*(old for old in draft.query.having if (old.metric, old.of) not in replaced), *having))
    clause.use(*clause.find("relative"), *question_words(clause))


def question_words(clause: Clause) -> list[Token]:
    """A "which" or "who" with no noun of its own. In "which store", the store is a value, and cannot be asked for."""
    return [word for word in clause.find(*ASKING) if not word.has("glue") and not clause.after(word).has("pick")]


def metric_near(clause: Clause, draft: Draft, token: Token) -> str:
    """The metric that a ranking or a threshold is about: the one beside it, or the only one."""
    if token.has("metric"):
        return token.metric
    skipped = (*QUALIFIERS, *CHANGE, *SHARE, "count", "rank", "direction", "top", "bottom", "of", "in")
    beside = [clause.before(token, *skipped, "bounds", "source"), clause.after(token, *skipped)]
    if not (clause.is_chinese(token) or token.has("bounds")):
        beside.reverse()
    near = next((other for other in beside if other.has("metric")), None)
    if near is None:
        return clause.choose(*draft.query.metrics)
    joint = clause.before(near)
    if clause.precedes(near, token) and joint.has("and") and clause.before(joint).has("metric"):
        raise Unreadable("related_metrics", clause.before(joint), near)  # "sales and refunds over 100k"
    return near.metric


def _threshold(clause: Clause, draft: Draft, token: Token, op: Comparison, size: Quantity) -> Threshold:
    metric, subject = metric_near(clause, draft, token), _subject(clause, token)
    aspect, value = _aspect(subject, size), float(size.value)
    of_rate = size.unit == "percent" and clause.known.measures[metric].is_percent
    if of_rate and subject.has("movement:up", "movement:down"):  # a rate that rose by 2% may have risen by two points
        aspect = clause.choose(aspect, "change")
    clause.use_if(clause.before(token), "marker:by")
    if subject.has("movement:down", "movement:fall_rate"):
        if op not in (">", ">="):
            raise Unreadable("unclear")
        op, value = "<" if op == ">" else "<=", -value
    fits = size.unit == "percent" if aspect in ("growth", "share") else clause.known.measures[metric].takes(size.unit)
    # "Orders over 100" may be about their amounts.
    unsure = subject.has("bare_count") and size.unit != "pieces"
    if not (fits or value == 0) or unsure:
        raise Unreadable("wrong_unit", token)
    return Threshold(metric=metric, op=op, value=value, of=aspect)


def _subject(clause: Clause, token: Token) -> Token:
    """The word for what is bounded: "grew by over 5%", "over 5% growth"."""
    before = clause.before(token, *QUALIFIERS, "glue", "marker:by", "days", "same_time", "than", "bounds")
    after = clause.after(token, "in", "of")
    if before.has("metric") and clause.before(before, "in", "of", *QUALIFIERS).has("movement", *SHARE):
        before = clause.before(before, "in", "of", *QUALIFIERS)
    return after if after.has(*CHANGE, *SHARE) and not before.has("movement", *SHARE) else before


def _aspect(subject: Token, size: Quantity) -> Aspect:
    if subject.has(*CHANGE):
        return "growth" if size.unit == "percent" or subject.has("movement:growth", "against") else "change"
    return "share" if subject.has(*SHARE) else "value"


def _selecting_verb(clause: Clause, draft: Draft) -> list[Token]:
    """The "fell" of "which regions fell", where it picks groups and does not just ask by how much."""
    verbs = clause.find("movement:up", "movement:down")
    if not verbs or clause.find(*RANKING, "comparative"):
        return []
    asked = any(token.noun.mark == "which" or clause.after(token).has("relative", "source") for token in draft.groups)
    rest = clause.after(verbs[0], "how_much", "than", "days", "same_time")
    described = rest.has("de") or clause.after(verbs[0], "metric").has("noun")
    if len(verbs) > 1:
        raise Unreadable("unclear")
    return verbs if asked or described or question_words(clause) or clause.find("only") else []


def _direction(clause: Clause, draft: Draft, verb: Token) -> Threshold:
    op: Comparison = ">" if verb.has("movement:up") else "<"
    return Threshold(metric=metric_near(clause, draft, verb), op=op, value=0, of="change")


def _selects_groups(clause: Clause, draft: Draft, token: Token) -> bool:
    """Not in 千元以上的销售额, "more than one channel", "orders over 1000 by region" or 过万的大区有多少."""
    of_single_rows = clause.after(token).has("de") and clause.after(token, "de", "pick", "total").has("metric")
    if token.has("bounds") and (of_single_rows or (clause.after(token).has("noun") and not clause.is_chinese(token))):
        return False
    later = [group for group in draft.groups if clause.precedes(token, group)]
    return not any(
        group.noun.mark in ("by", "per", "each") or clause.after(group, "total").has("how_much") for group in later
    )
