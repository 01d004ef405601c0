"""The word lists in the files beside this one.

In a language's file, a key under `[words]` is a word class. A key under `[graded.CLASS]` is the grade that the words
listed have in the class, such as the `month` of the class `unit`.
"""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal, get_args

from tieout.language.numerals import ORDINAL_WORDS
from tieout.language.scripts import Language
from tieout.language.spelling import keys

LANGUAGES: tuple[Language, ...] = get_args(Language)


@dataclass(frozen=True, slots=True)
class CommonWord:
    language: Language | None
    """None for symbols and abbreviations."""
    classes: dict[str, str | int]


@cache
def common_words() -> dict[str, CommonWord]:
    """By key."""
    entries: list[tuple[str, Language | None, str, str | int]] = []
    for language in (*LANGUAGES, None):
        file = _file(language or "shared")
        entries += [(word, language, name, True) for name, words in file["words"].items() for word in _listed(words)]
        for name, grades in file["graded"].items():
            for grade, words in grades.items():
                entries += [(word, language, name, int(grade) if grade.isdigit() else grade) for word in _listed(words)]
    entries += [(word, "en", "ordinal", place) for word, place in ORDINAL_WORDS.items()]
    found: dict[str, CommonWord] = {}
    for spelling, (_, language, name, value) in zip(keys([entry[0] for entry in entries]), entries, strict=True):
        found.setdefault(spelling, CommonWord(language, {})).classes[name] = value
    return found


def classes_of(word: str) -> set[str]:
    return set(common.classes) if (common := common_words().get(word)) else set()


@cache
def forms(name: str, file: Literal["forms", "stems"] = "forms") -> tuple[str, ...]:
    return tuple(_listed(_file(file)[name]))


@cache
def group(*names: str) -> frozenset[str]:
    """The glossary's terms in these groups."""
    return frozenset(term for name in names for term in _listed(_file("groups")[name]))


@cache
def classes_that_are(*names: str) -> frozenset[str]:
    return frozenset(each for name in names for each in _listed(_file("precedence")[name]))


def _listed(words: str | list[str]) -> list[str]:
    return words if isinstance(words, list) else [word.strip() for word in words.split(",")]


@cache
def _file(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / f"{name}.toml").read_text(encoding="utf-8"))
