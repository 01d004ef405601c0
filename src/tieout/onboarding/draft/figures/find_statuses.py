"""Statuses under which a row may not count. Figures are shown split by one, until someone says which count."""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import filterfalse, permutations
from typing import Any

from tieout.language.nouns import singular
from tieout.onboarding.draft.doubts import Doubt, Option
from tieout.onboarding.draft.figures.categories import Category, categories_of
from tieout.onboarding.draft.figures.clearing import is_described
from tieout.onboarding.draft.figures.marks import mark_doubts
from tieout.onboarding.draft.figures.unexplained import (
    MAX_KINDS,
    mirrored_kinds,
    proposed_categories,
    unexplained_flags,
    unexplained_kinds,
)
from tieout.onboarding.draft.messages import wording
from tieout.onboarding.draft.model import Amount, ProjectDraft, TableDraft
from tieout.onboarding.draft.names import in_words
from tieout.onboarding.draft.words import word_list

MAX_STATUSES = 20
MAX_UNEXPLAINED = 2
BLANK = "“”"
_DONE = re.compile(r"^[a-z]{3,}(ed|wn)$|^[A-Z]{3,}ED$|^[已未待]")
"""A value that says what was done to a row, or is still to be."""

Summed = dict[TableDraft | None, list[Amount]]
"""The amounts of each table and of its lines."""


def find_statuses(draft: ProjectDraft) -> None:
    summed: Summed = defaultdict(list)
    for amount in draft.amounts:
        for table in {amount.table, draft.whole_of(amount.table)}:
            summed[table].append(amount)
    for table in draft.measurable:
        table.status_doubts = _doubts(draft, table, summed, is_trade=_is_trade(draft, table))
    for amount in draft.amounts:
        if amount.is_money and not _is_trade(draft, amount.table):
            amount.doubts += _doubts(draft, amount.table, summed, is_trade=True)
        else:
            amount.doubts += [doubt for doubt in amount.table.status_doubts if not _is_offset(draft, amount, doubt)]
        amount.doubts += (
            [] if amount.entries.keys() & {"undated", "snapshot"} else _with_unexplained_kinds(draft, amount)
        )


def _with_unexplained_kinds(draft: ProjectDraft, amount: Amount) -> list[Doubt]:
    found: list[Doubt] = []
    for category in (each for each in unexplained_kinds(draft, amount) if not _is_status(each)):
        table, asked = category.table, {doubt.column for doubt in (*amount.doubts, *found)}
        told = (each.name for each in table.open_columns() if each.ref in asked)
        is_told = category.shown(amount.table).ref in asked
        if not is_told and not any(table.follows_from(category.column.name, other) for other in told):
            found += filter(None, [_with_unknown_values(category, amount.table)])
    return found[:MAX_UNEXPLAINED]


def scenario_doubts(draft: ProjectDraft, amount: Amount) -> list[Doubt]:
    """For a sheet that was reshaped, where no other doubt about its labels is raised."""
    return list(filter(None, (_with_unknown_values(each, amount.table) for each in mirrored_kinds(draft, amount))))


def _is_offset(draft: ProjectDraft, amount: Amount, doubt: Doubt) -> bool:
    """Where the rows of one of two statuses are undone by negative rows of the other, only all rows add up."""
    table, name = amount.table, amount.column.name
    status = next((each.name for each in table.open_columns() if each.ref == doubt.column), None)
    if not status or table.name not in draft.project.data_files or not table.has_all_rows:
        return False
    by_status: dict[str, list[float]] = defaultdict(list)
    for value, (figure,) in table.numbers([name], status):
        by_status[value].append(figure)
    if len(by_status) != 2:
        return False
    return any(
        sorted(undone) == sorted(-figure for figure in others if figure < 0)
        for undone, others in permutations(by_status.values())
    )


def _is_trade(draft: ProjectDraft, table: TableDraft) -> bool:
    """A failed payment is no payment, and a closed order may be no order. A closed ticket is still a ticket."""
    whole = draft.whole_of(table) or table
    nouns = (word_list("tables.parts").without(noun) for noun in whole.nouns)
    has_lines = any(each.quantity or (each.is_plain and whole is not table) for each in draft.amounts_of(table))
    return word_list("tables.events").ends(*nouns) or whole.is_of("events") or has_lines


def _doubts(draft: ProjectDraft, base: TableDraft, summed: Summed, *, is_trade: bool) -> list[Doubt]:
    """The lines of a cancelled order are cancelled too. What follows from a column in doubt needs no question."""
    doubts: list[Doubt] = []
    for table in (base, *filter(None, [draft.whole_of(base)])):
        amounts = summed.get(table, []) if base in summed else []
        categories = list(categories_of(draft, table, MAX_STATUSES))
        found = {
            each.column: doubt
            for each in categories
            if (doubt := _with_void_values(each, base, is_trade=is_trade) or _with_other_kinds(each, base))
        }
        marks = mark_doubts(draft, table, found, is_summed=bool(amounts))
        if len(marks) == 1 and not found and table is base and base.are_people:
            marks = [next(filter(None, (_with_leavers(each, marks[0]) for each in categories)), marks[0])]
        statuses = [each for each in categories if amounts and _is_status(each)]
        flags = filterfalse(_is_status, unexplained_flags(draft, table, amounts, is_trade=is_trade))
        for each in (*statuses, *flags, *proposed_categories(draft, table, amounts)):
            is_told = each.column in found or any(table.follows_from(each.column.name, other.name) for other in found)
            if not is_told and (doubt := _with_unknown_values(each, base)):
                found[each.column] = doubt
        doubts += [*found.values(), *marks]
    return doubts


def _is_status(category: Category) -> bool:
    """By its name, or by a value such as `approved` under a name that says nothing else."""
    if word_list("statuses.column").ends(*category.names):
        return True
    steps = [word_list(f"statuses.{kind}") for kind in ("paid", "going_ahead", "pending", "void")]
    has_step = any(each.has(*category.sampled.values()) for each in steps) and not category.lookup
    has_step |= sum(bool(_DONE.search(value)) for value in category.sampled.values()) * 2 >= len(category.sampled) > 1
    is_kind = word_list("statuses.kind").ends(*category.names) or len(category.sampled) > MAX_KINDS
    return has_step and not is_kind and not is_described(category.table, category.column)


def _with_leavers(category: Category, dated: Doubt) -> Doubt | None:
    """Where one status is on just the rows with no leaving date, a question can name it, and others are split by it."""
    draft, table, end = category.draft, category.table, category.table.end_date
    if not end or dated.name != table.question_name(end.name) or not word_list("statuses.column").ends(*category.names):
        return None
    rows = zip(table.cells[category.column.name], table.cells.get(end.name, ()), strict=False)
    staying = [value for value in dict.fromkeys(status for status, left in rows if left is None) if value is not None]
    if len(staying) != 1 or _is_opaque(category.sampled.get(staying[0], "0")):
        return None
    status, left, value = draft.spelling.name(category.column.name), draft.spelling.name(end.name), staying[0]
    agree = f"({status} = {category.literal(value)} AND {left} IS NULL)"
    agree += f" OR ({status} <> {category.literal(value)} AND {left} IS NOT NULL)"
    if draft.tests.share(table.source, draft.workspace.engine.syntax.parse(agree)) != 1:
        return None
    return replace(_doubt(category, table, [_only(category, value)]), is_of_today=True)


def _with_void_values(category: Category, base: TableDraft, *, is_trade: bool) -> Doubt | None:
    bare = [word_list("flags.filler").without(name) for name in category.names]
    is_flag = category.column.kind == "boolean" or any(name.startswith(("is ", "是否")) for name in category.names)
    marks = word_list("statuses.void_marks").has(*bare) or (is_flag and word_list("statuses.other_kinds").has(*bare))
    validates = is_trade and word_list("statuses.valid_marks").has(*bare)
    signs = [word_list("statuses.void_marks"), *[word_list("flags.test")] * (len(category.sampled) <= 3)]
    is_suggested = not category.lookup and any(sign.has(*category.sampled.values()) for sign in signs)
    if not (_is_status(category) or marks or validates or is_suggested):
        return None
    stored = category.stored or category.sampled
    if marks:
        unmarked = word_list("flags.unmarked")
        void = [value for value, meaning in stored.items() if value not in (None, 0, "0") and not unmarked.has(meaning)]
    elif validates:
        void = [
            value for value, meaning in stored.items() if value in (0, "0") or word_list("statuses.no").has(meaning)
        ]
    else:
        void = _meaning("void", stored) or [value for value in stored if word_list("flags.test").has(stored[value])]
        void += [value for value in _meaning("fruitless", stored) if value not in void] if is_trade or void else []
    if not void and category.table.is_of("payments") and not (marks or validates):  # no money has moved yet
        void = _meaning("pending", stored) if _meaning("paid", stored) else []
    if not void:
        return None
    pending = [value for value in _meaning("pending", stored) if value not in void]
    choices = [void, *([[*void, *pending]] if pending else []), *([[each] for each in void[:3]] if void[1:] else [])]
    return _doubt(category, base, [all_but(category, values, stored) for values in choices])


def _with_other_kinds(category: Category, base: TableDraft) -> Doubt | None:
    """Where only some posts are of the type `post`, the others may be pages and revisions."""
    if not word_list("statuses.kind").ends(*category.names):
        return None
    nouns = {*category.table.nouns, *category.table.noun[-1:]}
    own = [value for value, meaning in category.sampled.items() if singular(in_words(meaning)) in nouns]
    return _doubt(category, base, [_only(category, own[0])]) if own and len(category.sampled) > 1 else None


def _meaning(kind: str, stored: dict[Any, str]) -> list[Any]:
    listed, negation = word_list(f"statuses.{kind}"), word_list("statuses.negation")
    found = (value for value, meaning in stored.items() if listed.within(meaning))
    return sorted((value for value in found if not negation.within(listed.without(stored[value]))), key=str)


def _with_unknown_values(category: Category, base: TableDraft) -> Doubt | None:
    """Nothing says whether a status of 4 is a cancellation, or one of NOTPAY. Only known words are taken on trust."""
    table, is_status = category.table, _is_status(category)
    if is_status and (table.is_named or is_described(table, category.column)):
        return None
    stored = category.stored or category.sampled
    values = sorted((value for value in stored if value is not None), key=str)
    steps = ("paid", "going_ahead", "pending", "fruitless") if is_status else ()
    known = {value for kind in steps for value in _meaning(kind, stored)}
    is_place = not known and word_list("statuses.place").ends(*category.names)
    unknown = [value for value in values if _is_opaque(stored[value]) or not (is_place or value in known)]
    if not unknown or len(values) > MAX_STATUSES or (is_status and sum(map(bool, stored.values())) < 2):
        return None
    is_pair = len(values) == len(stored) == 2
    choices = [*([unknown] if known and unknown[1:] else []), *([value] for value in unknown[:12] if not is_pair)]
    options = [all_but(category, each, stored) for each in choices]
    return _doubt(category, base, [*(_only(category, value) for value in values[:12]), *options])


def _is_opaque(meaning: str) -> bool:
    return meaning.lstrip("-").isdecimal() or (len(meaning) == 1 and meaning.isascii())


def _doubt(category: Category, base: TableDraft, options: list[Option]) -> Doubt:
    table = category.table
    text = wording("question.status", rows=table.rows_title, column=table.title(category.column))
    name = table.question_name(category.column.name)
    return Doubt(name, text, [*options, Option(wording("option.all"))], "totals", category.shown(base).ref)


def all_but(category: Category, values: list[Any], meanings: dict[Any, str]) -> Option:
    name = category.draft.spelling.column(category.table.source, category.column.name)
    where = f"{name} NOT IN ({', '.join(map(category.literal, values))})"
    text = wording("option.all_but", values=", ".join(meanings[value] or BLANK for value in values))
    return Option(text, {"where": f"{where} OR {name} IS NULL" if None in meanings else where})


def _only(category: Category, value: Any) -> Option:
    name = category.draft.spelling.column(category.table.source, category.column.name)
    meaning = category.with_meanings([value])[value]
    only = {"where": f"{name} = {category.literal(value)}"}
    return Option(wording("option.only", values=meaning or BLANK), only, combines=True)
