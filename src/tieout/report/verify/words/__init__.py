"""What words mean. This module loads those of each language, and merges them, since a text may mix languages.

numbers    a number as it is written, and the values that it is a fair way of writing
patterns   dates and ranks
lexicon    a phrase → its sense
glossary   the project's own phrases
tokens     a text → tokens
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any, Literal, get_args

from ruamel.yaml import YAML

from tieout.language.periods import Grain
from tieout.language.scripts import Language

Cue = Literal[
    # How two things compare, and how one has moved. `growth` and `gap` leave the direction open.
    "more", "less", "rise", "fall", "growth", "gap", "loss",
    # It also praises or blames, so its direction depends on the measure.
    "judgement",
    # It ranks changes by their rate, and not by their amount.
    "pace",
    # What a comparison is with: `versus` and `beside` stand before it, and `compared` after it.
    "versus", "beside", "compared",
    # The small words that tie a figure to its subject, and clauses to one another.
    "from", "to", "by", "at", "in", "of", "owns", "within", "is", "and", "but", "the", "article",
    "classifier", "neutral", "between", "arrow", "then",
    # How a figure is derived.
    "share", "ratio", "total", "running", "mean", "median", "per", "range",
    # Which rows are meant. What follows `aside` is mentioned, and is not the subject.
    "whole", "each", "rest", "except", "aside", "etc", "respectively", "rows", "blank",
    "pronoun", "which", "who", "former", "latter", "pair", "these",
    # Order. A clause that is `vague` asserts none.
    "highest", "lowest", "next", "sole", "rank", "vague", "not",
    # Time. A date next to `until` dates the statement, and picks no rows.
    "previous", "year_ago", "periodic", "recent", "current", "until", "until_after", "duration", "clock", "last",
    "full_year",
    # It names a part of the data, whether or not the results know it.
    "slice",
    # Numbers that name something.
    "id", "id_after",
    # In a column's name: it holds a rate, or numbers that name its rows.
    "rate", "key",
    # Hedges, before and after a number.
    "about", "nearly", "over", "under", "about_after", "over_after", "under_after", "inclusive",
    # It makes a condition of the number beside it.
    "limit",
    # Punctuation, which the scanner marks itself.
    "comma", "colon", "dash", "stop", "open", "close",
]  # fmt: skip


@dataclass(frozen=True)
class Words:
    cues: Mapping[Cue, list[str]]
    measures: Mapping[str, list[str]]
    """Everyday names of what is measured, by concept. They find a column whatever language it is named in."""
    counters: Mapping[str, list[str]]
    """What is counted. Such a word names a measure after a number, and elsewhere only hints at one."""
    hints: Mapping[str, list[str]]
    """Verbs that favour a concept, and rule none out."""
    currencies: Mapping[str, list[str]]
    """Their signs and names, under the codes that each may stand for."""
    grains: Mapping[Grain, list[str]]
    """How a `recent` or `current` phrase ends, if it names a period of the calendar."""
    durations: list[str]
    """In the name of a column that measures time."""
    measured_in: list[str]
    """Other units that a column's name may end in."""
    prepositions: list[str]
    """What follows one may narrow a figure."""
    slices: list[str]
    """Chinese words that always narrow a figure, each with the English that SQL may have for it."""
    name_endings: list[str]
    """Of unknown words that are names, and no translation of a column's."""
    ordinary: list[str]
    """Words that narrow nothing, wherever they stand. English ones count in all their forms."""
    numerals: Mapping[str, int]
    scales: Mapping[str, int]
    """Powers of ten."""
    units: Mapping[str, list[str]]
    negative: list[str]
    fractions: Mapping[str, str]
    multiples: Mapping[str, int]
    ordinals: Mapping[str, int]
    months: Mapping[str, int]
    dates: list[str]
    """Patterns, like `places` (ranks and top N) and `skipped` (digits that claim nothing). See patterns.py."""
    places: Mapping[str, list[str]]
    skipped: list[str]


@cache
def words() -> Words:
    merged: dict[str, Any] = {}
    for language in get_args(Language):
        _merge(merged, YAML(typ="safe").load((files(__name__) / f"{language}.yaml").read_text(encoding="utf-8")))
    return Words(**merged)


def _merge(merged: dict[str, Any], written: Mapping[str, Any]) -> None:
    for key, value in written.items():
        if key == "fractions":
            merged.setdefault(key, {}).update(value)
        elif isinstance(value, dict):
            _merge(merged.setdefault(key, {}), value)
        elif isinstance(value, int):
            merged[key] = value
        else:
            merged.setdefault(key, []).extend(re.split(r"\| ?", value) if isinstance(value, str) else value)


def any_of(phrases: Iterable[str]) -> str:
    """A pattern for the longest of the phrases that does not end inside a Latin word."""
    ordered = sorted(phrases, key=len, reverse=True)
    return "|".join(re.escape(phrase) + ("(?![a-z])" if "a" <= phrase[-1] <= "z" else "") for phrase in ordered)
