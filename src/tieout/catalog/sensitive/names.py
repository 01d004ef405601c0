"""Splitting a name into known words, and matching them against the lists in words.toml."""

import tomllib
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path

from tieout.language.identifiers import BRACKETED, words
from tieout.language.scripts import HAN

Terms = tuple[str, ...]

MAX_NAME_LENGTH = 128
MIN_SUFFIX_LENGTH = 5
"""A shorter word ends too many others by chance: the `tel` of hotel, the `pass` of bypass.
It may be one letter shorter if another known word follows it."""


@cache
def word_list(name: str, section: str = "lists") -> frozenset[Terms]:
    return frozenset(tuple(entry.split()) for entry in _sections()[section].get(name, "").split(",") if entry)


@lru_cache(maxsize=8192)
def split_name(name: str) -> Terms:
    """("contact", "last", "name") for CONTACTLASTNAME. Digits and what is in brackets are left out."""
    parts = (word for word in words(BRACKETED.sub("", name[-MAX_NAME_LENGTH:])) if not word.isdigit())
    return tuple(term for word in parts for term in (_split_chinese(word) if HAN.match(word) else _split_latin(word)))


def ending(terms: Terms, entries: frozenset[Terms]) -> Terms:
    """The longest of the entries that the terms end with, or nothing."""
    return next((terms[start:] for start in range(len(terms)) if terms[start:] in entries), ())


def ends_in(terms: Terms, *lists: str) -> bool:
    return any(ending(terms, word_list(name)) for name in lists)


def contains(terms: Terms, entries: frozenset[Terms]) -> bool:
    return any(ending(terms[:end], entries) for end in range(1, len(terms) + 1))


def without_qualifiers(terms: Terms) -> Iterator[Terms]:
    """The terms, and then what is left as each qualifier is taken from their end."""
    yield terms
    while ends_in(terms, "qualifiers"):
        yield (terms := terms[:-1])


def is_identifier(name: str) -> bool:
    return ends_in(split_name(name), "identifiers")


def names_a_thing(name: str) -> bool:
    """As `city` and `order_no` do."""
    terms = split_name(name)
    return ends_in(terms, "things") or (is_identifier(name) and ends_in(terms[:-1], "things"))


def _split_latin(word: str) -> Terms:
    """Words that were run together. An unknown beginning is allowed only before a long word: the `usr` of usremail."""
    for start in range(len(word)):
        known = _known_words(word[start:])
        if known and (not start or len(known[0]) + len(known[1:2]) >= MIN_SUFFIX_LENGTH):
            return (word[:start], *known) if start else known
    return (word,)


@lru_cache(maxsize=8192)
def _known_words(text: str) -> Terms:
    """The text as words of the vocabulary, longest first, or nothing. The last may be a plural."""
    vocabulary = _vocabulary()
    for singular in (text, text.removesuffix("s"), text.removesuffix("es"), text.removesuffix("ies") + "y"):
        if singular in vocabulary:
            return (singular,)
    for end in range(len(text) - 1, 0, -1):
        if text[:end] in vocabulary and (rest := _known_words(text[end:])):
            return (text[:end], *rest)
    return ()


def _split_chinese(run: str) -> Iterator[str]:
    """The longest known word at each place, or else one character."""
    while run:
        length = next((n for n in range(len(run), 1, -1) if run[:n] in _vocabulary()), 1)
        yield run[:length]
        run = run[length:]


@cache
def _vocabulary() -> frozenset[str]:
    lists = (word_list(name, section) for section, names in _sections().items() for name in names)
    return frozenset(word for entries in lists for entry in entries for word in entry)


@cache
def _sections() -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))
