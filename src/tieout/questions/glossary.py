"""A name as a sequence of the glossary's terms, so that 客户, "clients" and `cust` compare equal."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import islice, product
from pathlib import Path
from typing import NamedTuple

from tieout.language.identifiers import BRACKETED, words
from tieout.language.nouns import singular
from tieout.language.scripts import script_of
from tieout.language.spelling import fold

MAX_PIECES = 6
"""Words or Chinese characters in one entry."""
MAX_MEANINGS = 16

COUNTED = {"records", "things", "people"}

Terms = tuple[str, ...]
"""A word that the glossary lacks stands for itself."""


class _Glossary(NamedTuple):
    terms: dict[tuple[str, ...], list[str]]
    sections: dict[str, str]


def meanings(name: str) -> list[Terms]:
    """Each way to take the name, since a word may be under several terms."""
    return list(islice(product(*_terms_in(name)), MAX_MEANINGS))


def mentions(names: Iterable[str]) -> set[str]:
    return {term for name in names for options in _terms_in(name) for term in options}


def section_of(term: str) -> str | None:
    return _glossary().sections.get(term)


def in_chinese(term: str) -> str | None:
    """The first Chinese word that is listed for it."""
    listed = (pieces for pieces, terms in _glossary().terms.items() if terms == [term])
    return next(("".join(pieces) for pieces in listed if script_of(pieces[0]) == "zh"), None)


def glossary_words() -> set[str]:
    return {piece for pieces in _glossary().terms for piece in pieces}


def without_ending(terms: Terms) -> Terms:
    """Without last words such as "lookup", "name" or "cents". 销售明细 holds sales, but 订单明细 holds no orders."""
    is_list = terms[-1:] == ("line",) and len(terms) == 2 and section_of(terms[0]) == "money" and terms[0] != "purchase"
    return without_ending(terms[:-1]) if terms[1:] and (is_list or terms[-1] in ("table", "name", "scale")) else terms


@lru_cache(maxsize=50_000)
def _terms_in(name: str) -> tuple[list[str], ...]:
    """The longest entry is taken at each place."""
    entries, found, at = _glossary().terms, [], 0
    pieces = tuple(part for piece in _pieces(BRACKETED.sub("", name)) for part in _taken_apart(piece))
    while at < len(pieces):
        end = next((end for end in range(min(at + MAX_PIECES, len(pieces)), at, -1) if pieces[at:end] in entries), None)
        found.append(entries[pieces[at:end]] if end else [pieces[at]])
        at = end or at + 1
    return tuple(found)


def _pieces(text: str) -> Iterator[str]:
    for word in words(text):
        yield from fold(word) if script_of(word) == "zh" else [singular(word)]


def _taken_apart(word: str) -> tuple[str, ...]:
    """Two entries that are run together, as in salesorder."""
    entries = _glossary().terms
    halves = ((singular(word[:at]), word[at:]) for at in range(3, len(word) - 2) if (word,) not in entries)
    return next((pair for pair in halves if all((half,) in entries for half in pair)), (word,))


@cache
def _glossary() -> _Glossary:
    file = tomllib.loads((Path(__file__).parent / "words/glossary.toml").read_text(encoding="utf-8"))
    glossary = _Glossary({}, {})
    for section, entries in file.items():
        for term, others in entries.items():
            glossary.sections[term] = section
            for word in (term, *re.split(r",\s*", others)):
                glossary.terms.setdefault(tuple(_pieces(word)), []).append(term)
    return glossary


def names_counted_things(word: str) -> bool:
    """订单 does, but not 发货 or 退款."""
    return all(terms and section_of(terms[-1]) in COUNTED for terms in meanings(word))
