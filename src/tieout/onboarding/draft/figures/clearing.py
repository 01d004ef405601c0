"""What a column's name and values say it is about. That can clear it of a doubt that its shape raises."""

import re
from collections.abc import Collection, Iterable

from tieout.catalog import Column
from tieout.onboarding.draft.compounds import is_known
from tieout.onboarding.draft.model import TableDraft
from tieout.onboarding.draft.names import in_words
from tieout.onboarding.draft.words import word_list
from tieout.questions.glossary import meanings, section_of, without_ending

_DESCRIBING = ("people", "kinds", "places")
_ABBREVIATION = re.compile(r"[a-z]{1,3}|[^aeiou]+")


def is_described(table: TableDraft, column: Column) -> bool:
    """Whether its name or its comment says that it is about something harmless, such as a channel or a gift."""
    names = table.names(column)
    if word_list("splits.means_of_payment").within(*names):
        return True
    if is_outcome(table, column) or is_vague(table, column) or column.name in table.proposed["mark"]:
        return False
    if column.name in table.proposed_titles:  # a model knew it, as no mark
        return True
    lists = ("traits", "calendar", *["standing"] * table.is_named)
    is_listed = any(word_list(f"harmless.{each}").within(*names) for each in lists)
    is_listed |= word_list("statuses.paid").within(*names) and not table.is_of("payments")  # an unpaid bill is owed
    is_listed |= table.is_of("owed") and word_list("tables.payments").within(*names)
    is_listed |= column.name.lower().startswith(("has_", "with_", "needs_", "requires_"))
    return is_listed or any(_describes(each, (*_DESCRIBING, "things", "figures")) for each in _subjects(table, column))


def are_described(values: Iterable[str]) -> bool:
    """Online and Wholesale are, and so are North, South and Midlands."""
    words, traits = [value for value in map(in_words, values) if value[1:]], word_list("harmless.traits")
    known = sum((traits.has if each.isascii() else traits.within)(each) or _describes(each) for each in words)
    return known * 2 > len(words) or all(map(word_list("amounts.charge").ends, words or [""]))


def is_outcome(table: TableDraft, column: Column) -> bool:
    """It says whether a thing came off, so no other word in its name clears it: card_declined."""
    names = table.names(column)
    return any(word_list(f"statuses.{kind}").within(*names) for kind in ("void", "failed", "succeeded"))


def is_vague(table: TableDraft, column: Column) -> bool:
    """Any table could have a column of that name: type, doc_type, action."""
    return "" in _subjects(table, column)


def is_cryptic(table: TableDraft, column: Column) -> bool:
    """It is vague, or has only abbreviations that are in no list: dr, zf_flag."""
    words = [word for name in _subjects(table, column) for word in name.split()]
    return all(word.isascii() and _ABBREVIATION.fullmatch(word) and not is_known(word) for word in words)


def _subjects(table: TableDraft, column: Column) -> list[str]:
    """Its names without the vague words, and without the table's noun beside one: nothing is left of order_type."""
    vague, subjects = word_list("harmless.vague"), []
    for name in table.names(column):
        rest, own = vague.without(name), (*table.noun, *table.nouns) if vague.within(name) else ()
        subjects.append(" ".join(word for word in rest.split() if word not in own))
    return subjects


def _describes(words: str, sections: Collection[str] = _DESCRIBING) -> bool:
    return any(
        terms and all(section_of(term) in sections for term in terms) for terms in map(without_ending, meanings(words))
    )
