"""The words of each language, read from the files beside this one.

Under `[words]` a key is a tag, and its text lists the words that have it. Under `[graded.TAG]` a key is the value that
the tag has for the words listed, which also get the tag `TAG:KEY`. A word may have many tags; the grammar settles which
of them counts.
"""

import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Any, get_args

from tieout.language.scripts import Language

LANGUAGES: tuple[Language, ...] = get_args(Language)


def grammar_words() -> Iterator[tuple[str, Language | None, str, Any]]:
    """Each word with its language (symbols and abbreviations have none), a tag, and the tag's value."""
    for language in (*LANGUAGES, None):
        file = _file(language or "shared")
        for tag, words in file["words"].items():
            yield from ((word, language, tag, True) for word in _listed(words))
        for tag, grades in file["graded"].items():
            for grade, words in grades.items():
                value = int(grade) if grade.isdigit() else grade
                for word in _listed(words):
                    yield word, language, tag, value
                    yield word, language, f"{tag}:{grade}", True


@cache
def numerals() -> dict[str, int]:
    tables = (_file(language)["numerals"] for language in LANGUAGES)
    return {word: int(value) for table in tables for value, words in table.items() for word in _listed(words)}


def ordinals() -> dict[str, int]:
    return {word: value for word, _, tag, value in grammar_words() if tag == "ordinal"}


@cache
def forms(name: str) -> tuple[str, ...]:
    """Patterns and stems that are applied to the project's own words, in every language."""
    return tuple(form for language in LANGUAGES for form in _listed(_file(language)["forms"][name]))


def simplified() -> dict[str, str]:
    return {pair[0]: pair[1] for pair in _file("zh")["traditional"].split()}


def say(language: Language, message: str, **parts: object) -> str:
    template: str = _file("messages")[message][language]
    return template.format(**parts)


def _listed(words: str | list[str]) -> list[str]:
    return words if isinstance(words, list) else [word.strip() for word in words.split(",")]


@cache
def _file(name: str) -> dict[str, Any]:
    return tomllib.loads(files(__name__).joinpath(f"{name}.toml").read_text(encoding="utf-8"))
