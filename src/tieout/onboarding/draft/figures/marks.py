"""What only some rows have, and may mean that they no longer count: a date, a reason, or a key to another row."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import islice

from tieout.catalog import Column
from tieout.onboarding.draft.doubts import Doubt, Option
from tieout.onboarding.draft.figures.clearing import is_described, is_outcome
from tieout.onboarding.draft.messages import Wording, wording
from tieout.onboarding.draft.model import Entries, ProjectDraft, TableDraft
from tieout.onboarding.draft.names import id_subject
from tieout.onboarding.draft.words import word_list

MAX_MARKS = 2


def mark_doubts(draft: ProjectDraft, table: TableDraft, told: Collection[Column], *, is_summed: bool) -> list[Doubt]:
    """Beside a status in `told`, a date of cancellation adds nothing, and nor does any mark that follows from it."""
    taken = {*table.flags, *table.key, *(each.name for each in told), *(a.column.name for a in draft.amounts_of(table))}
    found: dict[Column, Doubt] = {}
    for column in (each for each in table.open_columns() if each.name in table.cells and each.name not in taken):
        if len(found) == MAX_MARKS or not _may_mark(draft, table, column, is_summed=is_summed):
            continue
        if _says_it_ended(table, column) and (told or any(_says_it_ended(table, each) for each in found)):
            continue
        if not any(table.follows_from(column.name, other.name, by_presence=True) for other in (*told, *found)):
            found |= {column: doubt} if (doubt := _whether_marked_count(draft, table, column)) else {}
    return [*found.values(), *islice(_noted_elsewhere(draft, table) if is_summed and not told else (), 1)]


def _says_it_ended(table: TableDraft, column: Column) -> bool:
    return column is table.end_date or word_list("statuses.void_marks").within(*table.names(column))


def _may_mark(draft: ProjectDraft, table: TableDraft, column: Column, *, is_summed: bool) -> bool:
    names, values = table.names(column), [each for each in table.values(column.name) if each != 0]
    is_time = column in table.dates or (bool(values) and all(re.fullmatch(r"1\d{9}", str(each)) for each in values))
    is_deleted = word_list("flags.deleted").has(*(re.sub(" (by|reason)$|人$|原因$", "", each) for each in names))
    is_deleted &= not table.flags
    is_named = (is_deleted or word_list("statuses.void_marks").within(*names)) and (
        is_time or column.kind in ("text", "integer")
    )
    is_named |= is_summed and not table.is_named and column.kind == "text" and is_outcome(table, column)
    if is_named or column is table.end_date:
        return True
    if len(values) == table.sampled or column.name == table.time or is_described(table, column):
        return False
    if is_time:
        is_step = any(word_list(each).within(*names) for each in ("times.later", "times.loaded", "harmless.steps"))
        is_rare = len(values) * 2 <= table.sampled and column not in table.possible_times
        return is_summed and is_rare and not (is_step or table.is_named or table.is_stamp(column))
    if not _points_at_own_rows(draft, table, column) or word_list("harmless.relations").within(*names):
        return False
    if table.is_named:  # a customer who was merged into another
        return table.are_people and not word_list("harmless.trees").within(*names)
    doubts = (doubt.name for each in draft.amounts_of(table) for doubt in each.doubts)
    return is_summed and not any(name.endswith("_subtotals") for name in doubts)


def _points_at_own_rows(draft: ProjectDraft, table: TableDraft, column: Column) -> bool:
    if column.name in table.foreign:
        return any(join.one is table and join.many_columns == (column.name,) for join in draft.joins_from(table))
    subject = id_subject(column.name)
    is_key = subject or table.short_name(column.name).endswith((" of", " by", " into", " from"))
    if not is_key or draft.by_noun.get(subject or "", table) is not table:
        return False
    pointers = {str(value) for value in table.values(column.name) if value != 0}
    return bool(pointers) and pointers <= {str(value) for name in table.key for value in table.values(name)}


def _whether_marked_count(draft: ProjectDraft, table: TableDraft, column: Column) -> Doubt | None:
    """None if all rows have it, or none. Some applications write 0 or empty text for none.

    Figures are shown with and without it, by a computed column, which `sync` does not add.
    """
    spell, cells = draft.spelling, table.cells[column.name]
    blank = "0" if column.kind == "integer" and 0 in cells else "''" if "" in cells else None

    def unmarked(name: str) -> str:
        return f"{name} IS NULL" + (f" OR {name} = {blank}" if blank else "")

    condition = draft.workspace.engine.syntax.parse(unmarked(spell.name(column.name)))
    if draft.tests.share(table.source, condition) in (0, 1):
        return None
    current: Entries = {"where": unmarked(spell.column(table.source, column.name))}
    current |= {"undated": True} if column is table.end_date else {}
    others = []
    if len(table.key) == 1 and _points_at_own_rows(draft, table, column):
        others.append(Option(wording("option.replacing"), _not_in(draft, table, table.key[0], table, column.name)))
    doubt = _doubt(table, column.name, table.title(column), current, *others)
    name = f"has_{column.name}"
    if others or column is table.end_date or draft.only or name in table.source.columns:
        return doubt
    sql = f"CASE WHEN {unmarked(spell.name(column.name))} THEN 'no' ELSE 'yes' END"
    table.computed[name] = {"sql": sql, "type": "text"}
    return replace(doubt, withholds="totals", column=f"{table.name}.{name}")


def _noted_elsewhere(draft: ProjectDraft, table: TableDraft) -> Iterator[Doubt]:
    """A table such as invoice_voids has a row for each that was undone."""
    for child in (each for each in draft.children(table) if each.size and not table.is_named):
        if word_list("statuses.void").within(*child.nouns) and not word_list("tables.parts").ends(*child.nouns):
            join = next(each for each in draft.joins_from(child) if each.one is table)
            if child.has_own_values(join.many_columns[0], 1) and "cart" not in child.noun:
                kept = _not_in(draft, table, join.one_columns[0], child, join.many_columns[0])
                yield _doubt(table, child.name, child.rows_title, kept)


def _not_in(draft: ProjectDraft, table: TableDraft, key: str, other: TableDraft, pointer: str) -> Entries:
    spell = draft.spelling
    rows = f"SELECT 1 FROM {spell.table(other.source)} AS other WHERE other.{spell.name(pointer)}"
    return {"where": f"NOT EXISTS ({rows} = {spell.column(table.source, key)})"}


def _doubt(table: TableDraft, name: str, title: Wording, without: Entries, *others: Option) -> Doubt:
    options = [Option(wording("option.no"), without), Option(wording("option.yes")), *others]
    return Doubt(table.question_name(name), wording("question.marked", rows=table.rows_title, column=title), options)
