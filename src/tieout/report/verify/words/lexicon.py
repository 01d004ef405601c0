"""What phrases mean: the language's own words, to which the project's and the results' are added."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, lru_cache

from tieout.project.nouns import plural, singular
from tieout.report.verify.scope import Label
from tieout.report.verify.words import Cue, words

MONEY = frozenset({"money", "sales", "refunds", "profit", "cost", "price"})
GAINS = frozenset({"sales", "profit", "orders", "units", "people"})
GENERAL = frozenset({"money", "count"})
MAX_PHRASE = 200  # a longer cell is a text, and nobody names a row by it
PLAIN_FORMS = {"’": "'", "−": "-", "﹣": "-"}


class Strength(IntEnum):
    """How surely a phrase names a measure."""

    NONE = 0
    HINT = 1
    COUNTER = 2
    NAME = 3


@dataclass(frozen=True)
class Sense:
    cues: frozenset[Cue] = frozenset()
    things: frozenset[str] = frozenset()
    """What it is a name of: `metric:gmv`, `table:orders`, `column:orders.amount`, or a result's `output:sales`."""
    concepts: frozenset[str] = frozenset()
    strength: Strength = Strength.NONE
    label: Label | None = None

    @property
    def metrics(self) -> list[str]:
        return sorted(thing.removeprefix("metric:") for thing in self.things if thing.startswith("metric:"))

    @property
    def money(self) -> bool | None:
        return bool(self.concepts & MONEY) if self.concepts else None

    @property
    def is_specific(self) -> bool:
        """It says more than "an amount" or "a count" does."""
        return bool(self.metrics or self.concepts - GENERAL)

    def is_like(self, other: "Sense") -> bool:
        """Two metrics are two things, however alike their names."""
        kin = not (self.metrics and other.metrics) and self.concepts & other.concepts - GENERAL
        return bool(self.things & other.things or kin)

    def __or__(self, other: "Sense") -> "Sense":
        label = self.label or other.label
        if self.label and other.label:
            label = Label(self.label.values | other.label.values, self.label.dimension)
        # "Orders" stays a counter even where a column has that name: it also says what was sold.
        strengths = {self.strength, other.strength}
        strength = Strength.COUNTER if Strength.COUNTER in strengths else max(strengths)
        return Sense(
            self.cues | other.cues, self.things | other.things, self.concepts | other.concepts, strength, label
        )


class Lexicon:
    def __init__(self, entries: Iterable[tuple[str, Sense]], base: "Lexicon | None" = None) -> None:
        self._base = base
        self._senses: dict[str, Sense] = {}
        self._lengths: dict[str, set[int]] = defaultdict(set)
        """Of the phrases, by their first character."""
        for written, sense in entries:
            if 0 < len(phrase := fold(written).strip()) <= MAX_PHRASE:
                known = self.get(phrase)
                self._senses[phrase] = known | sense if known else sense
                self._lengths[phrase[0]].add(len(phrase))

    def get(self, phrase: str) -> Sense | None:
        return self._senses.get(phrase) or (self._base.get(phrase) if self._base else None)

    def longest(self, text: str, start: int) -> tuple[Sense, int] | None:
        """The longest phrase that starts here, and where it ends."""
        for length in sorted(self._lengths_from(text[start]), reverse=True):
            end = start + length
            if end <= len(text) and (sense := self.get(text[start:end])) and not _inside_word(text, end):
                return sense, end
        return None

    def _lengths_from(self, first: str) -> set[int]:
        return self._lengths.get(first, set()) | (self._base._lengths_from(first) if self._base else set())


def fold(text: str) -> str:
    """In lower case and half width, with every character where it was."""
    return text.lower() if text.isascii() else "".join(map(_fold_character, text))


@lru_cache(maxsize=8192)
def _fold_character(character: str) -> str:
    folded = unicodedata.normalize("NFKC", character).lower()
    keep = len(folded) != 1 or unicodedata.category(character) == "No"  # ① and ² are not digits
    return PLAIN_FORMS.get(character) or (character if keep else folded)


def _inside_word(text: str, at: int) -> bool:
    return bool(re.match(r"[a-z]{2}|\d\d|\d[.,]\d", text[at - 1 : at + 2]))


def spoken(name: str) -> str:
    """`totalSales` and `total_sales` as "total sales"."""
    return re.sub(r"_+|(?<=[a-z])(?=[A-Z])", " ", name).strip()


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    """The same for "ship", "ships", "shipped" and "shipping"."""
    root = re.sub(r"(?<=...)(ful|ing|ed|al|ion|ly)+$", "", singular(word))
    return re.sub(r"(?<=..)e$|(?<=(.))\1$", "", root)


def plurals(*names: str) -> Iterator[str]:
    """Each name, and in English its plural."""
    for name in names:
        yield name
        if name.isascii() and len(name) > 1:
            yield plural(name.lower())


def spellings(*names: str) -> Iterator[str]:
    """Each name as it is written and spoken, in the singular and the plural."""
    for name in {*names, *map(spoken, names)}:
        if len(name) > 1 or not name.isascii():
            yield from {*plurals(name), re.sub("ies$", "y", name).removesuffix("s")}


@cache
def general_lexicon() -> Lexicon:
    known = words()
    entries = [(phrase, Sense(cues=frozenset({cue}))) for cue, phrases in known.cues.items() for phrase in phrases]
    kinds = {Strength.NAME: known.measures, Strength.COUNTER: known.counters, Strength.HINT: known.hints}
    for strength, concepts in kinds.items():
        for concept, phrases in concepts.items():
            entries += [(phrase, Sense(concepts=frozenset({concept}), strength=strength)) for phrase in phrases]
    money = Sense(concepts=frozenset({"money"}), strength=Strength.HINT)
    entries += [(phrase, money) for phrases in known.currencies.values() for phrase in phrases]
    entries += [(word, Sense(frozenset({"slice"}))) for group in slices() for word in group if not word.isascii()]
    return Lexicon(entries)


@cache
def slices() -> list[list[str]]:
    return [group.split("|") for group in words().slices]
