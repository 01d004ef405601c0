"""The tokens of a text, and the rules that join those that belong together."""

from dataclasses import dataclass, replace
from itertools import takewhile

from tieout.language.periods import Period
from tieout.report.verify.numbers import HEDGES, WrittenNumber
from tieout.report.verify.results import TIME, ResultIndex, RowLabel, Series, label_of

DIRECTIONS = ("rise", "fall", "more", "less")
EXTREMES = ("highest", "lowest")
TOP = frozenset({"top", "shown"})


@dataclass(frozen=True)
class TextToken:
    start: int
    end: int
    cues: frozenset[str] = frozenset()
    terms: frozenset[str] = frozenset()
    number: WrittenNumber | None = None
    label: RowLabel | None = None
    members: tuple[RowLabel, ...] = ()
    """The labels of a list such as "A, B and C", or the two ends of a range of dates."""
    place: int = 0
    """A rank, counted from the bottom if it is negative. With the cue `top`, all the places up to it."""
    noun: str | None = None
    """The dimension that a word such as "city" names."""
    reference: tuple[int, int] | None = None
    """In a draft, the span of the reference that it stands for."""

    @property
    def is_unknown(self) -> bool:
        return not (self.cues or self.terms or self.number or self.label or self.place or self.noun)

    @property
    def is_plain(self) -> bool:
        return self.cues - {"only"} == {"plain"} and not (self.terms or self.noun)

    @property
    def labels(self) -> tuple[RowLabel, ...]:
        return self.members or ((self.label,) if self.label else ())

    @property
    def dimension(self) -> str | None:
        return self.label.dimension if self.label else None

    @property
    def is_claim(self) -> bool:
        return bool(self.number or self.reference or self.place) or self.has(*DIRECTIONS, *EXTREMES, "next")

    def has(self, *cues: str) -> bool:
        return not self.cues.isdisjoint(cues)

    def hedged(self, hedge: str) -> "TextToken":
        return replace(self, number=self.number and replace(self.number, hedge=self.number.hedge or hedge))

    def signs(self, series: Series) -> set[int]:
        """The signs of a change that fit "fell" or "better", or the ends of a ranking that fit "best"."""
        if self.place < 0:
            return {-1}
        sign = self.has("rise", "more", "highest") - self.has("fall", "less", "lowest")
        is_place = not sign and (self.place or self.has("next"))
        sign = (sign or bool(is_place)) * (series.polarity if self.has("judging") else 1)
        return {sign} if sign and not ((is_place or self.has("leading")) and series.polarity < 0) else {1, -1}


NOTHING = TextToken(0, 0, frozenset({"break"}))
"""What lies past either end of a sentence."""


def token_at(tokens: list[TextToken], index: int) -> TextToken:
    return tokens[index] if -len(tokens) <= index < len(tokens) else NOTHING


Join = tuple[int, TextToken] | None
"""How many of the last tokens become which one."""


def joined(tokens: list[TextToken], results: ResultIndex) -> list[TextToken]:
    done: list[TextToken] = []
    for index, token in enumerate(tokens):
        following = tokens[index + 1 : index + 9]
        is_met = token.has("reach") and any("target" in each.terms for each in following[:3])  # "met its target"
        is_met &= not any(each.number for each in takewhile(lambda each: not each.has("break", "by"), following))
        is_met |= token.has("over") and "target" in token_at(following, token_at(following, 0).is_plain).terms
        if token.is_plain and token_at(done, -1).has("and") and token_at(following, 0).label:
            continue  # "A and the B" is a list
        done.append(replace(token, cues=frozenset({"more", "against"})) if is_met else token)
        while join := _hedge(done) or _range(done, following) or _list(done, following) or _pair(done, results):
            count, whole = join
            is_hedged = whole.number and whole.number.hedge and whole.number.lower is None  # it keeps its own span
            done[-count:] = [whole if is_hedged else replace(whole, start=done[-count].start, end=done[-1].end)]
    return done


def _hedge(done: list[TextToken]) -> Join:
    """About 300, more than 300, 300 以上, 不到甲的一半."""
    opening, first, before, last = (token_at(done, -back) for back in (4, 3, 2, 1))
    for hedge in HEDGES:
        if last.has(f"{hedge}_after") and (counted := before if before.number else first).number:
            return 2 if counted is before else 3, counted.hedged(hedge)
        if last.number and before.has(hedge) and not (first.number and before.has("to")):
            return 2, last.hedged(hedge)
        if opening.has(hedge) and first.label and before.is_plain and last.has("percent", "times"):
            done[-1] = last.hedged(hedge) if last.number and last.number.spelled else last
    is_short = before.has("of") and first.has("less") and first.has("against")  # "short of 5"
    if last.number and (before.has("than") or is_short) and first.has("more", "less"):
        return 3, last.hedged("over" if first.has("more") else "under")
    return None


def _range(done: list[TextToken], following: list[TextToken]) -> Join:
    """March to May, 1.2–1.3M, between 1.2 and 1.3 million."""
    opening, first, joint, last = (token_at(done, -back) for back in (4, 3, 2, 1))
    is_between = opening.has("between") and joint.has("and")
    if not (is_between or joint.has("to")):
        return None
    if first.label and last.label and first.dimension == last.dimension == TIME:
        start, end = first.label.span, last.label.span
        start = start if start.first <= end.first else start.shifted("year", -1)
        whole, ends = label_of(TIME, Period(start=start.start, end=end.end)), (label_of(TIME, start), last.label)
        return 3 + opening.has("from", "between"), TextToken(0, 0, frozenset({"range"}), label=whole, members=ends)
    if first.number and last.number and not first.reference:
        low, high = first.number.like(last.number), last.number
        done[-3] = replace(first, number=low, cues=last.cues if low.unit == high.unit else first.cues)
        if (is_between or joint.has("dash") or token_at(following, 0).has("between")) and low.value < high.value:
            return 3, replace(last, number=replace(high, lower=low.value, currencies=low.currencies | high.currencies))
    return None


def _list(done: list[TextToken], following: list[TextToken]) -> Join:
    """A, B and C. A comma joins labels only where the list goes on to an "and"."""
    count = 4 if token_at(done, -3).has("comma") and token_at(done, -4).members else 3
    first, joint, last = token_at(done, -count), token_at(done, -2), done[-1]
    rest = next((token for token in following if not (token.label or token.has("comma"))), NOTHING)
    is_joined = joint.has("and") or (joint.has("comma") and rest.has("and"))
    if not (is_joined and first.label and last.label and first.dimension == last.dimension):
        return None
    label = label_of(last.label.dimension, *first.label.values, *last.label.values)
    return count, TextToken(0, 0, label=label, members=(*first.labels, last.label))


def _pair(done: list[TextToken], results: ResultIndex) -> Join:
    meant, joint, before, last = (token_at(done, -back) for back in (4, 3, 2, 1))
    if meant.label and joint.has("comma", "but", "and") and before.has("not") and last.label:  # A, not B
        return 4, meant
    if before.place and not before.cues and last.has(*EXTREMES):  # second lowest
        return 2, replace(last, place=before.place)
    if before.number and before.number.is_bare and before.number.spelled and last.has(*EXTREMES):  # the two largest
        return 2, TextToken(0, 0, TOP, place=int(before.number.value) * (1 if last.has("highest") else -1))
    if before.number and (last.has("times") or (last.has("points") and not last.terms)):  # 2 points
        return 2, replace(before, cues=last.cues)
    if before.has("except") and last.label:
        others = label_of(last.label.dimension, *results.values[last.label.dimension] - last.label.values)
        return 2, TextToken(0, 0, frozenset({"total"}), label=others if others.values else None)
    if before.dimension == TIME and last.label and (last.has("current") or last.label.covers(before.label)):
        return 2, before  # 5 月 4 日这周; Friday last week
    word, dated = (last, before) if before.label else (before, last)
    if word.has("until") and dated.dimension == TIME and not (word.label or last.has("to", "by", "break")):
        return 2, replace(dated, cues=dated.cues | {"until"})  # since May; 五月以来
    return None
