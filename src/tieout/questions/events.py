"""The verbs for what happens to a row, from the names of its dates, of its table, and of those who act on it."""

import re
from collections.abc import Iterator

from tieout.catalog import Column, Table
from tieout.questions.glossary import Terms, meanings, mentions, section_of
from tieout.questions.lexicon import date_names, words_for
from tieout.questions.words import forms

MAX_TERMS = 4

_ENDING = re.compile(r"(?<=[a-z]{3})(?:ation|ion|ing|ure|al|ee|er|or|ed|es|e|s)$")
_PHRASAL = re.compile(r"([a-z]{4,}?) ?(in|out|up|off)s?")
_DOUBLED = re.compile(r"([b-df-hj-np-tv-z])\1$")


def stem_of(word: str) -> str:
    """What "prescribed" shares with "prescription", and "supplies" with "supplier"."""
    if phrasal := _PHRASAL.fullmatch(word):
        return f"{stem_of(phrasal[1])} {phrasal[2]}"
    stem = _ENDING.sub("", word.replace("ption", "be").replace("solution", "solve")).removesuffix("ment") or word
    return _DOUBLED.sub(r"\1", stem.removesuffix("y").removesuffix("i").removesuffix("at") or stem)


def event_names(column: Column, table: Table) -> Iterator[Terms]:
    """What happened on a date: the "hire" of HireDate, the 出院 of 出院日期, the "close" of ticket_close_time."""
    own = mentions(words_for(table.info.name, table.spec))
    for word in date_names(column):
        bare = next((word.removesuffix(end) for end in forms("date") if word.endswith(end)), word)
        for whole in meanings(bare):
            terms = tuple(term for term in whole if term not in forms("timing"))
            if not terms or len(terms) > MAX_TERMS or not set(forms("other")).isdisjoint(terms):
                continue
            yield terms
            rest = tuple(term for term in terms if term not in own and term != "actual")
            if len(rest) == 1 and section_of(rest[0]) in ("events", "states"):
                yield rest
