"""A number that repeats one of the query's own conditions, as in "players taller than 200", claims nothing."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from tieout.report.verify.results.ledger import Ledger
from tieout.report.verify.results.statement import Condition
from tieout.report.verify.results.table import Table
from tieout.report.verify.words.lexicon import Sense, Strength
from tieout.report.verify.words.numbers import Hedge, Number
from tieout.report.verify.words.tokens import EDGE, Token, any_has

NEARBY = 6  # tokens


def silence_conditions(tokens: Sequence[Token], ledger: Ledger) -> list[Token]:
    """The words of such a phrase are silenced with its number, since they say nothing of the figures beside it."""
    kept = list(tokens)
    for at, token in enumerate(tokens):
        if token.number and not (token.printed or token.measured) and token.number.value in ledger.conditions:
            start, end, numbers = _phrase(kept, at, token.number, ledger)
            before = list(takewhile(_in_clause, reversed(kept[max(start - NEARBY, 0) : start])))
            after = list(takewhile(_in_clause, kept[end : end + NEARBY]))
            if all(_restates(number, kept[start:at], before, after, ledger) for number in numbers):
                start -= _lead(before)
                end += _reach(after)
                kept[start:end] = [replace(each, sense=Sense(), number=None) for each in kept[start:end]]
    return kept


def _in_clause(token: Token) -> bool:
    return not (token.has("stop", "comma") or token.is_figure)


def _phrase(tokens: Sequence[Token], at: int, number: Number, ledger: Ledger) -> tuple[int, int, list[Number]]:
    """Where the number's phrase starts and ends, and its bounds, each with the side that the words give it."""
    second_last, last = [EDGE, EDGE, *tokens[max(at - 2, 0) : at]][-2:]
    joint, far = [*tokens[at + 1 : at + 3], EDGE, EDGE][:2]
    low, high, end = number.lower, number, at + 1
    if joint.has("to") and far.number and not far.printed and far.number.value in ledger.conditions:
        low, high, end = number, far.number, at + 3
    if low:
        return at - last.has("between", "from"), end, [replace(low, hedge="over"), replace(high, hedge="under")]
    if last.text == "than":
        hedge: Hedge | None = "over" if second_last.has("more") else "under" if second_last.has("less") else None
        return at - 1 - (second_last is not EDGE), end, [replace(number, hedge=hedge)]
    return at - last.has("until", "more", "less"), end, [number]


def _restates(number: Number, lead: Sequence[Token], before: list[Token], after: list[Token], ledger: Ledger) -> bool:
    """`before` runs backward from the phrase, and `lead` is the phrase's own words up to the number."""
    side = {"over": 1, "under": -1}.get(number.hedge or "", 0)
    either = any_has(before, "not", "except") and not any(token.name for token in before)  # no city is under 200
    describes = any_has(before, "which", "who") or _reach(after) > 0
    if lead and before and before[0].name and any_has(before, "versus"):  # 比华南多 30 is a difference
        return False
    for table, condition in ledger.conditions.get(number.value, ()):
        if side * condition.side < 0 and not either:
            continue
        if number.value in ledger.asked and condition.side and _leans(side, before) == condition.side:
            return True
        bounds = side or (lead and not condition.exact)
        if bounds or any_has(after[:1], "until_after") or any_has((*before[:2], *after[:3]), "limit"):
            if describes or not _is_said_of_another(before, table, condition):
                return True
        elif condition.exact and (_is_named(before, after, condition) or (describes and not _is_counted(after))):
            return True
    return False


def _leans(side: int, before: list[Token]) -> int:
    """The question's own bound may stand apart from its hedge: "above age 20", 至少使用 3 种."""
    hedges = (1 if token.has("over") else -1 for token in before[:4] if token.has("over", "under"))
    return side or next(hedges, 0)


def _lead(before: list[Token]) -> int:
    """How many tokens before it name what the condition is on: "price over 30", 价格在 30 以上."""
    joint = any_has(before[:1], "in") and not before[0].text.isascii()
    term = next(iter(before[joint:]), EDGE)
    return joint + 1 if term.is_term and term.sense.strength != Strength.COUNTER else 0


def _reach(after: list[Token]) -> int:
    """How many more tokens a phrase takes that describes what follows it: 超过 25 人的国家."""
    words = takewhile(lambda token: token.name is None, after[:5])
    return next((at for at, token in enumerate(words, 1) if token.has("owns")), 0)


def _is_counted(after: list[Token]) -> bool:
    return any(token.is_term or token.has("rows") for token in after[:1])


def _is_named(before: list[Token], after: list[Token], condition: Condition) -> bool:
    """As in "a rating of 5", "5 stars" and "in 1985"."""
    neighbours = [*after[:1], *before[: 1 + any_has(before[:1], "of")]]
    columns = {thing.rpartition(".")[2] for token in neighbours for thing in token.sense.things}
    spoken = {token.text.removesuffix("s") for token in neighbours}
    words = {word.removesuffix("s") for column in condition.columns for word in column.lower().split("_")}
    thing = any(token.sense.things and not token.is_term for token in before[:1])
    return bool(columns & condition.columns or spoken & words) or thing or ("year" in words and any_has(before, "in"))


def _is_said_of_another(before: list[Token], table: Table, condition: Condition) -> bool:
    """ "Sales were under 200" is a result, unless the condition is on that very column."""
    stated = any_has(before[:1], "is")
    subject = next(iter(before[stated:]), EDGE)
    if subject.has("total", "mean") and not subject.is_term:
        return condition.output is None
    if not subject.is_term or not (stated or subject.is_verb or subject.sense.strength == Strength.NAME):
        return False
    meant = {measure.name for measure in table.measures if measure.sense.is_like(subject.sense)}
    return bool(meant) and condition.output not in meant
