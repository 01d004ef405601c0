"""What a column's name and values say it is about. Where they say nothing, its shape alone may raise a question."""

import re
from collections.abc import Collection, Iterable

from tieout.catalog import Column
from tieout.onboarding.draft.compounds import is_known
from tieout.onboarding.draft.figures.columns.categories import Category, categories_of
from tieout.onboarding.draft.figures.thresholds import MAX_KINDS, MAX_UNLABELLED
from tieout.onboarding.draft.model import ProjectDraft, TableDraft
from tieout.onboarding.draft.names import id_subject, in_words
from tieout.onboarding.draft.words import word_list
from tieout.questions.glossary import meanings, mentions, section_of, without_ending

_DESCRIBING = ("people", "kinds", "places")
_ABBREVIATION = re.compile(r"[a-z]{1,3}|[^aeiou]+")
_CODE = re.compile(r"-?\d{1,3}|[a-z]{1,2}|[A-Z]|[A-Z][A-Z\d]{1,3}|[-+]")
_PARTICIPLE = re.compile(r"^[a-z]{3,}(ed|wn)$|^[A-Z]{3,}ED$|^[已未待]")
_FLAG_VALUES = ({"0", "1"}, {"0", "-1"}, {"1", "-1"}, {"0", "2"})


def unexplained(draft: ProjectDraft, table: TableDraft) -> list[Category]:
    """The columns of a few values that are not known to be harmless."""
    if table.facts.is_ledger:  # its balance moves with every row
        return []
    taken = {*table.period_parts, *table.key[:1], *(each.column.name for each in draft.amounts_of(table))}
    taken |= {table.label} if table.label and table.is_named else set()
    return [
        each
        for each in categories_of(draft, table, MAX_UNLABELLED)
        if each.column.name not in taken
        if not is_harmless(table, each.column) and not are_harmless(each.sampled.values())
        # A model that has read it has marked what matters, unless there was nothing to read.
        if not table.proposed_titles or (has_codes(each) and is_cryptic(table, each.column))
    ]


def is_harmless(table: TableDraft, column: Column) -> bool:
    """Whether its name or its comment says that it only describes a row, as a channel or a gift does."""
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


def are_harmless(values: Iterable[str]) -> bool:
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
    """It is vague, or has only abbreviations: dr, zf_flag."""
    words = [] if is_vague(table, column) else [word for name in _subjects(table, column) for word in name.split()]
    return all(word.isascii() and _ABBREVIATION.fullmatch(word) and not (word[2:] and is_known(word)) for word in words)


def is_participle(word: str) -> bool:
    """It says what was done to a row, or is still to be."""
    return bool(_PARTICIPLE.search(word))


def has_codes(category: Category) -> bool:
    """Its values are no words: 2, RE, +."""
    return all(map(_CODE.fullmatch, category.sampled.values()))


def is_flag(category: Category) -> bool:
    table, column, values = category.table, category.column, set(map(str, category.sampled))
    if category.lookup or id_subject(column.name) is not None or word_list("splits.version").has(*category.names):
        return False
    if any(values <= pair for pair in _FLAG_VALUES) or all(map(word_list("flags.answers").has, values)):
        return True
    is_unread = is_cryptic(table, column) and not table.codes(column)
    return values <= {"1", "2"} and (is_unread or "states" in map(section_of, mentions(category.names)))


def is_status(category: Category) -> bool:
    """By its name, or by values such as `approved` under a name that says nothing else."""
    if word_list("statuses.column").ends(*category.names):
        return True
    values = category.sampled.values()
    steps = [word_list(f"statuses.{kind}") for kind in ("paid", "going_ahead", "pending", "void")]
    found = [each for each in values if any(step.has(each) for step in steps) and not category.lookup]
    has_step = len(found) * 2 >= len(values) > 0 or word_list("statuses.void").has(*found)
    has_step |= sum(map(is_participle, values)) * 2 >= len(values) > 1
    is_kind = word_list("statuses.kind").ends(*category.names) or len(values) > MAX_KINDS
    return has_step and not is_kind and not is_harmless(category.table, category.column)


def varies(category: Category) -> bool:
    """In the whole column, where a flag's NULL is its 0."""
    table = category.table
    stored = category.sampled if table.has_all_rows or len(category.sampled) > 1 else category.known
    has_blank = None in stored or len(table.values(category.column.name)) < table.sampled
    values = {value for value in stored if value not in (None, "")}
    is_set = any(value not in (0, "0") and not word_list("statuses.no").has(str(value)) for value in values)
    return len(values) > 1 or (has_blank and is_set and is_flag(category))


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
