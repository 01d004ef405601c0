"""Cuts a sentence into clauses, and a clause into segments that hold one number at most.

A segment either describes the subject, or is a baseline that the subject is compared with:

    [Revenue rose 19%] [to 6.1M in October] [from 5.1M in September]
"""

from dataclasses import dataclass, field, replace
from itertools import takewhile

from tieout.report.verify.numbers import HEDGES
from tieout.report.verify.results import TIME
from tieout.report.verify.tokens import DIRECTIONS, NOTHING, TextToken, token_at

MAX_SEGMENT = 40


@dataclass(eq=False)
class TextSegment:
    clause: int
    is_baseline: bool = False
    tokens: list[TextToken] = field(default_factory=list)

    @property
    def number(self) -> TextToken | None:
        return next((token for token in self.tokens if token.number), None)

    @property
    def mentions(self) -> dict[str, TextToken]:
        return {token.label.dimension: token for token in self.tokens if token.label}

    def beside(self, token: TextToken, step: int) -> list[TextToken]:
        """The tokens on one side of a token, the nearest first, without those that are only plain words."""
        return [each for each in self.tokens[self.tokens.index(token) :: step][1:] if not each.is_plain]


def segments_of(tokens: list[TextToken]) -> list[TextSegment]:
    segments = [TextSegment(0, tokens=[NOTHING])]
    for index, token in enumerate(tokens):
        current, following = segments[-1], (each for each in tokens[index + 1 : index + 30] if not each.is_plain)
        rest = list(takewhile(lambda each: not each.has("break", "and"), following))
        has_content = any(not each.cues or each.label or each.terms or each.has("pronoun") for each in current.tokens)
        has_content |= token.has("of") and bool(current.number)
        has_content |= token.has("in") and current.tokens[-1].has(*DIRECTIONS)  # "missed in May"
        if token.has("comma") and _is_fronted(segments):
            segments.append(TextSegment(current.clause))
        elif _opens_clause(token, current, rest):
            is_empty = current.tokens[-1].has("comma")  # ", and" opens one clause
            segments[len(segments) - is_empty :] = [TextSegment(current.clause + (not is_empty))]
        elif (has_content or not current.is_baseline) and _opens_baseline(token, segments, rest):
            segments.append(TextSegment(current.clause, is_baseline=True))
        elif (has_content and _opens_subject(token, current)) or _is_next_figure(token, current):
            segments.append(TextSegment(current.clause))
        segments[-1].is_baseline |= token.has("compared") and not current.tokens[-1].members  # 与五月相比
        if segments[-1].is_baseline and token.has("last period", "last year"):  # it is counted from the subject
            token = replace(token, label=None, cues=frozenset({"year_ago" if token.has("last year") else "previous"}))
        segments[-1].tokens.append(token)
    return segments


def _is_fronted(segments: list[TextSegment]) -> bool:
    """Whether the sentence so far is only a baseline, which belongs to the next clause: "Compared with May, …"."""
    subject = (word for each in segments[:3] if not each.is_baseline for word in each.tokens)
    is_baseline = segments[-1].is_baseline and not segments[-1].number
    return is_baseline and len(segments) <= 3 and all(word.has("break", "plain") for word in subject)


def _opens_clause(token: TextToken, current: TextSegment, rest: list[TextToken]) -> bool:
    if token.has("and"):
        joins_names = current.tokens[-1].terms and token_at(rest, 0).terms
        return bool(current.number) or not (joins_names or any(each.has("between") for each in current.tokens))
    # Each figure in "5 (May: 3)" and in "5 at a cost of 3" has its own words.
    is_opening = token.has("bracket") or (token.has("in") and token_at(rest, 0).terms)
    is_aside = is_opening and current.number and any(each.number for each in rest)
    return bool(token.has("break") or is_aside or len(current.tokens) >= MAX_SEGMENT)


def _opens_baseline(token: TextToken, segments: list[TextSegment], rest: list[TextToken]) -> bool:
    current, following, previous = segments[-1], token_at(rest, 0), segments[-1].tokens[-1]
    clause = [*(word for each in segments[-4:] if each.clause == current.clause for word in each.tokens), *rest]
    has_direction = any(word.has(*DIRECTIONS) for word in clause)
    if previous.has("times"):
        return not token.has(*DIRECTIONS, "in", "to")
    if token.label:  # a second row with no number of its own, or the 乙 of 甲是乙的两倍
        first = current.mentions.get(token.label.dimension, NOTHING).label
        is_other = first is not None and not first.covers(token.label)
        is_second = is_other and not (current.number and any(each.number for each in rest))
        has_subject = any(token.dimension in each.mentions for each in segments)
        is_part = following.has("spelled", "times") or (following.has("percent") and has_subject)
        is_next = previous.has("is", "only", *HEDGES) or (previous.has("and") and following.has("times"))
        return is_second or (is_part and is_next)
    if token.has("to"):  # "beat B, 5 to 3"
        return bool(current.number) and {"more", "from"} & {cue for word in clause for cue in word.cues} == {"more"}
    if token.has("from"):
        return has_direction or any(word.has("to") for word in rest)
    if token.has("on") and following.label and following.dimension == TIME:
        return has_direction and following.label.span.days > 1  # "up on May" compares, but "up on May 5" does not
    if token.has("compared") or (token.has("over") and previous.number):  # 与乙相比; "5% over B"
        return bool(following.label)
    if token.has("of"):
        after_number = current.number and not any(each.has("is", "in") for each in current.beside(current.number, 1))
        return bool(after_number) or token.has("share") or previous.has("break")
    return token.has("against", "than") or (token.has("divided") and bool(following.terms))


def _opens_subject(token: TextToken, current: TextSegment) -> bool:
    is_verb = token.has("is", "in", "hint") and not (current.number or token.has("bracket"))
    return token.has("to") or (current.is_baseline and (is_verb or token.has(*DIRECTIONS)))


def _is_next_figure(token: TextToken, current: TextSegment) -> bool:
    return bool(current.number and (token.number or token.dimension in current.mentions))
