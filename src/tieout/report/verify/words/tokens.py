"""Cuts a text into tokens: at each place, the longest date, rank, phrase or number."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from tieout.report.model import Figure
from tieout.report.verify.scope import Moment, Name, Places
from tieout.report.verify.words import Cue, words
from tieout.report.verify.words.lexicon import Lexicon, Sense, Strength, fold
from tieout.report.verify.words.numbers import Number, read_number
from tieout.report.verify.words.patterns import read_moment, read_places, read_skipped

NO_SENSE = Sense()
PUNCTUATION: dict[str, Cue] = {
    **dict.fromkeys("。.!?;", "stop"),
    **dict.fromkeys("-–—", "dash"),
    **dict.fromkeys("([【", "open"),
    **dict.fromkeys(")]】", "close"),
    ",": "comma",
    ":": "colon",
}
WORD = re.compile(r"[a-z][a-z\d_]*(?:-\d+(?![\d.,%]))?|\d+|\w")
CURRENCY_CODE = re.compile(r"[a-z]{3}\d")


@dataclass(frozen=True)
class Token:
    start: int
    end: int
    text: str
    """Folded."""
    sense: Sense = NO_SENSE
    name: Name | None = None
    """The rows that it picks."""
    number: Number | None = None
    printed: Figure | None = None
    """The figure, if the program printed it from a reference."""
    unit: Number | None = None
    """One of the unit that a heading gives its figures."""
    definite: bool = False
    """It follows "the"."""
    capital: bool = False
    measured: bool = False
    """It stands under a measure's heading, where a number is a figure even if it is also an id or a year."""

    def has(self, *cues: Cue) -> bool:
        return not self.sense.cues.isdisjoint(cues)

    def meaning(self, *cues: Cue) -> "Token":
        return replace(self, sense=Sense(frozenset(cues)))

    @property
    def is_figure(self) -> bool:
        return bool(self.number or self.printed)

    @property
    def is_term(self) -> bool:
        """It names, or hints at, a measure."""
        return bool(self.sense.strength)

    @property
    def is_verb(self) -> bool:
        """It only hints at a measure, as "sold" does."""
        return self.sense.strength == Strength.HINT and not self.sense.things

    @property
    def is_preposition(self) -> bool:
        return self.text in words().prepositions

    @property
    def is_unknown(self) -> bool:
        return self.sense == NO_SENSE and not (self.name or self.is_figure)


EDGE = Token(0, 0, "", Sense(frozenset({"stop"})))
"""Stands for what lies before the first token, or after the last."""


def any_has(tokens: Iterable[Token], *cues: Cue) -> bool:
    for token in tokens:  # noqa: SIM110 (the check's hottest loop, and twice as fast as `any`)
        if not token.sense.cues.isdisjoint(cues):
            return True
    return False


def with_neighbours(tokens: Sequence[Token]) -> Iterator[tuple[Token, Token, Token]]:
    return zip([EDGE, *tokens], tokens, [*tokens[1:], EDGE], strict=False)


def split_after(tokens: Sequence[Token], *cues: Cue) -> list[list[Token]]:
    parts: list[list[Token]] = [[]]
    for token in tokens:
        parts[-1].append(token)
        if token.has(*cues):
            parts.append([])
    return list(filter(None, parts))


class _Match(NamedTuple):
    end: int
    sense: Sense = NO_SENSE
    name: Name | None = None
    number: Number | None = None


class Scanner:
    def __init__(self, written: str, folded: str, lexicon: Lexicon, printed: Sequence[Figure] = ()) -> None:
        self._written, self._folded, self._lexicon = written, folded, lexicon
        self._printed = {figure.span[0]: figure for figure in printed if figure.span[0] < figure.span[1]}

    def scan(self, start: int, end: int, *, measured: bool = False) -> list[Token]:
        text, tokens, at = self._folded[start:end], [], 0
        stops = sorted((place - start for place in self._printed if start <= place < end), reverse=True)
        while at < len(text):
            if stops and stops[-1] <= at:
                tokens.append(self._printed_token(self._printed[stops.pop() + start]))
                at = tokens[-1].end - start
                continue
            matches = [] if text[at] == " " else self._matches(text, at)
            if not (fitting := [match for match in matches if not stops or match.end <= stops[-1]]):
                at += 1
                continue
            last, sense, name, number = max(fitting, key=lambda match: match.end)
            capital = self._written[start + at].isupper()
            token = Token(
                start + at, start + last, text[at:last], sense, name, number, capital=capital, measured=measured
            )
            tokens.append(self._as_written(token))
            at = last
        return tokens

    def _matches(self, text: str, at: int) -> Iterator[_Match]:
        """Of equally long matches, the first wins."""
        sense, end = self._lexicon.longest(text, at) or (None, at)
        if moment := read_moment(text, at):
            yield _Match(moment[1], name=moment[0])
        if sense and sense.label:
            yield _Match(end, sense, sense.label)
        if places := read_places(text, at):
            yield _Match(places[1], name=places[0])
        if skipped := read_skipped(text, at):
            yield _Match(skipped, Sense(frozenset({"neutral"})))
        if number := read_number(text, at):
            # "Doubled" is a number and a direction at once.
            yield _Match(number[1], sense if sense and end == number[1] else NO_SENSE, number=number[0])
        if sense:
            yield _Match(end, sense)
        if cue := PUNCTUATION.get(text[at]):
            yield _Match(at + 1, Sense(frozenset({cue})))
        if (word := WORD.match(text, at)) and not (number and CURRENCY_CODE.match(text, at)):
            yield _Match(word.end())

    def _as_written(self, token: Token) -> Token:
        """Short words are labels (grade A, the state IN) and months (May) only when they are capitalised."""
        short = token.text.isascii() and token.text.isalpha() and (len(token.text) <= 2 or token.text in ("may", "mar"))
        if token.name and short and not token.capital:
            sense = self._lexicon.get(token.text) or NO_SENSE
            if sense.cues or isinstance(token.name, Moment | Places):
                return replace(token, name=None, sense=replace(sense, label=None))
        return token

    def _printed_token(self, figure: Figure) -> Token:
        start, end = figure.span
        text = self._folded[start:end]
        sense, number, moment = self._lexicon.get(text), read_number(text, 0), read_moment(text, 0)
        if moment and moment[1] == len(text):
            return Token(start, end, text, name=moment[0])
        if sense and sense.label:
            return Token(start, end, text, sense, sense.label)
        return Token(start, end, text, number=number[0], printed=figure) if number else Token(start, end, text)


def tokens_of(phrase: str, lexicon: Lexicon) -> list[Token]:
    return Scanner(phrase, fold(phrase), lexicon).scan(0, len(phrase))
