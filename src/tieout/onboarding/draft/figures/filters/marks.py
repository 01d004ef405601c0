"""What only some rows have, and may mean that they do not count: a flag, a date, a reason, a key to another row."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import islice

from tieout.catalog import Column
from tieout.onboarding.draft.doubts import Doubt, option
from tieout.onboarding.draft.figures.columns.categories import Category, categories_of
from tieout.onboarding.draft.figures.columns.meanings import (
    is_cryptic,
    is_flag,
    is_harmless,
    is_outcome,
    is_participle,
    is_status,
    unexplained,
    varies,
)
from tieout.onboarding.draft.figures.splits.sides import count_sides
from tieout.onboarding.draft.figures.splits.unlabelled import is_netted
from tieout.onboarding.draft.figures.thresholds import FEW_ROWS, MAX_KINDS, MAX_TRIES, MAX_UNEXPLAINED, MINORITY
from tieout.onboarding.draft.model import Amount, Entries, ProjectDraft, TableDraft
from tieout.onboarding.draft.names import id_subject
from tieout.onboarding.draft.words import word_list
from tieout.questions.glossary import mentions, section_of

_RELATION = re.compile(r"(\b(of|by|into|from|parent|original|previous|master)|\w{4}(s|ed))$|^[父原]")
"""Names a key to another row of the same table, such as merged_into or amends_id."""
_UNIX_TIME = re.compile(r"1\d{9}")


def mark_doubts(
    draft: ProjectDraft, table: TableDraft, base: TableDraft, amounts: list[Amount], told: Collection[Column]
) -> list[Doubt]:
    """For the figures of `base`, which is the table or its lines. `told` has the statuses that are asked about."""
    found = {each.column: each.any_may_count(base) for each in _suspect_flags(draft, table, amounts, told)}
    taken = {*table.flags, *table.key, *(each.column.name for each in draft.amounts_of(table))}
    for column in (each for each in table.open_columns() if each.name in table.cells and each.name not in taken):
        asked = (*told, *found)
        if column in asked or not _is_mark(draft, table, column, is_summed=bool(amounts)):
            continue
        # Beside a status, a date of cancellation adds nothing.
        is_told = _says_it_ended(table, column) and (told or any(_says_it_ended(table, each) for each in found))
        is_told = is_told or any(table.follows_from(column.name, other.name, by_presence=True) for other in asked)
        if not is_told and len(found) < MAX_UNEXPLAINED:
            found |= {column: doubt} if (doubt := _whether_marked_count(draft, table, column)) else {}
    if list(found) == [table.end_date] and not told and table is base and table.are_people:
        return [next(_status_of_leavers(draft, table), None) or next(iter(found.values()))]
    return [*found.values(), *islice(_voided_elsewhere(draft, table) if amounts and not told else (), 1)]


def flags_on_people(draft: ProjectDraft, amount: Amount) -> list[Doubt]:
    """The customers of some orders may be the company's own."""
    people = (each for each in draft.ancestors(amount.table) if each.are_people and each.is_named and amount.is_money)
    flags = [flag for each in people for flag in _flags(draft, each, [amount], ()) if _may_exclude(flag, [])]
    return [each.any_may_count(amount.table) for each in _varying(flags)[:MAX_UNEXPLAINED]]


def _suspect_flags(
    draft: ProjectDraft, table: TableDraft, amounts: list[Amount], told: Collection[Column]
) -> list[Category]:
    """Beside money, more are suspect, and in a ledger any flag may be a direction."""
    money = [each for each in amounts if each.is_money]
    flags = [each for each in _flags(draft, table, amounts, told) if money or _may_exclude(each, amounts)]
    if money and table.is_of("ledgers"):
        return _varying(flags)
    suspects = [each for each in flags if _may_exclude(each, amounts) or any(_matters(each, own) for own in money)]
    return _varying(suspects)[:MAX_UNEXPLAINED]


def _matters(flag: Category, amount: Amount) -> bool:
    """It says what was done to a few rows, or which side they are on; or those few hold most of the money."""
    names = [name.removeprefix("is ") for name in flag.table.names(flag.column)]
    if _is_step(names) or (flag.unusual_share > MINORITY and flag.table.sampled >= FEW_ROWS):
        return False
    if any(map(is_participle, names)) or count_sides(names) or word_list("flags.counting").within(*names):
        return True
    groups = amount.table.grouped(amount.column.name, flag.column.name).values() if amount.table is flag.table else ()
    sizes = [sum(map(abs, each)) for each in sorted(groups, key=len)]
    return bool(sizes[1:]) and sizes[0] > sizes[-1]


def _flags(draft: ProjectDraft, table: TableDraft, amounts: list[Amount], told: Collection[Column]) -> list[Category]:
    """Those that could change a figure. A flag for holidays follows from the date, and is no mark."""
    splits, sums = {ref for each in amounts for ref in each.split_by}, [each for each in amounts if each.table is table]
    others = [each.name for each in table.open_columns() if each in told or each.ref in splits]
    others += [table.time] if table.time and table.sampled >= max(FEW_ROWS, 2 * table.distinct([table.time])) else []
    return [
        each
        for each in unexplained(draft, table)
        if is_flag(each) and not is_status(each) and each.column.name not in others
        if not any(table.follows_from(each.column.name, other) for other in others)
        if not (sums and all(is_netted(each, amount) for amount in sums))
    ]


def _may_exclude(flag: Category, amounts: list[Amount]) -> bool:
    table, column = flag.table, flag.column
    if _is_named_as_mark(table, column):
        return True
    if is_outcome(table, column) or flag.sampled.keys() == {1, -1}:
        return bool(amounts) or not table.is_named
    return is_cryptic(table, column) and (bool(amounts) or table.sampled < FEW_ROWS or flag.unusual_share <= MINORITY)


def _is_named_as_mark(table: TableDraft, column: Column) -> bool:
    is_withdrawn = word_list("flags.withdrawn").ends(*map(word_list("flags.filler").without, table.names(column)))
    return is_withdrawn or word_list("flags.not_business").within(*table.names(column))


def _varying(flags: list[Category]) -> list[Category]:
    """One that is constant in the first rows takes a scan."""
    return list(filter(varies, sorted(flags, key=lambda each: not each.unusual_share)[:MAX_TRIES]))


def _is_step(names: list[str]) -> bool:
    return any(word_list(each).within(*names) for each in ("times.later", "times.loaded", "harmless.steps"))


def _says_it_ended(table: TableDraft, column: Column) -> bool:
    return column is table.end_date or word_list("statuses.void_marks").within(*table.names(column))


def _is_mark(draft: ProjectDraft, table: TableDraft, column: Column, *, is_summed: bool) -> bool:
    """Whether having a value in it may take a row out."""
    names, values = table.names(column), [each for each in table.values(column.name) if each != 0]
    is_time = column in table.dates or (bool(values) and all(_UNIX_TIME.fullmatch(str(each)) for each in values))
    is_deleted = word_list("flags.deleted").has(*(re.sub(" (by|reason)$|人$|原因$", "", each) for each in names))
    is_named = (is_deleted and not table.flags) or word_list("statuses.void_marks").within(*names)
    if column is table.end_date or (is_named and (is_time or column.kind in ("text", "integer"))):
        return True
    if is_summed and not table.is_named and column.kind == "text" and is_outcome(table, column):
        return True
    if len(values) == table.sampled or column.name == table.time or is_harmless(table, column):
        return False
    if is_time:
        return _is_named_as_mark(table, column) or _is_unexplained_date(table, column, len(values), is_summed=is_summed)
    if not _points_at_own_rows(draft, table, column) or word_list("harmless.relations").within(*names):
        return False
    if table.is_named:  # a customer who was merged into another
        return table.are_people and not word_list("harmless.trees").within(*names)
    return is_summed and all(doubt.kind != "subtotals" for each in draft.amounts_of(table) for doubt in each.doubts)


def _is_unexplained_date(table: TableDraft, column: Column, filled: int, *, is_summed: bool) -> bool:
    """A count is doubted only for what a program's own mark would be: the one time of day that some rows lack."""
    names = table.names(column)
    if _is_step(names) or table.is_stamp(column) or column in table.possible_times or filled > MINORITY * table.sampled:
        return False
    if is_summed and not table.is_named:
        return True
    optional = [each for each in table.dates if len(table.values(each.name)) < table.sampled]
    is_known = any(section_of(term) for term in mentions([word_list("times.column").without(name) for name in names]))
    return optional == [column] and table.has_time_of_day(column) and not (table.flags or is_known)


def _points_at_own_rows(draft: ProjectDraft, table: TableDraft, column: Column) -> bool:
    if column.name in table.foreign:
        return any(join.one is table and join.many_columns == (column.name,) for join in draft.joins_from(table))
    name = id_subject(column.name) or table.short_name(column.name)
    is_own = name != column.name and name not in draft.by_noun and (_RELATION.search(name) or name.endswith(table.noun))
    values = [str(value) for value in table.values(column.name) if value != 0] if is_own else []
    is_code = len(set(values)) <= MAX_KINDS and len(values) >= FEW_ROWS + len(set(values))  # 1, 2 and 3 are keys too
    keys = {str(value) for name in table.key for value in table.values(name)}
    return bool(values) and not is_code and keys.issuperset(values)


def _whether_marked_count(draft: ProjectDraft, table: TableDraft, column: Column) -> Doubt | None:
    """None if all rows have it, or none. Some applications write 0 or empty text for none.

    Figures are shown with and without it, by a computed column, which `sync` does not add.
    """
    spell, cells = draft.spelling, table.cells[column.name]
    blank = "0" if column.kind == "integer" and 0 in cells else "''" if "" in cells else None

    def unmarked(name: str) -> str:
        return f"{name} IS NULL" + (f" OR {name} = {blank}" if blank else "")

    if draft.share(table, unmarked(spell.name(column.name))) in (0, 1):
        return None
    current: Entries = {"where": unmarked(spell.column(table.source, column.name))}
    options = [option("no", current | ({"undated": True} if column is table.end_date else {})), option("yes")]
    if may_replace := len(table.key) == 1 and _points_at_own_rows(draft, table, column):
        options.append(option("replacing", _not_in(draft, table, table.key[0], table, column.name)))
    doubt, name = table.doubt("marked", [column.name], options, column=table.title(column)), f"has_{column.name}"
    if may_replace or draft.only or name in table.source.columns:
        return doubt
    sql = f"CASE WHEN {unmarked(spell.name(column.name))} THEN 'no' ELSE 'yes' END"
    table.computed[name] = {"sql": sql, "type": "text"}
    return replace(doubt, withholds="totals", column=f"{table.name}.{name}", is_of_today=column is table.end_date)


def _status_of_leavers(draft: ProjectDraft, table: TableDraft) -> Iterator[Doubt]:
    """Where one status is on just the rows with no leaving date, a question can name it, and others are split by it."""
    assert table.end_date
    for each in categories_of(draft, table):
        rows = table.rows(each.column.name, table.end_date.name)
        staying = {status for status, left in rows if left is None and status is not None}
        if len(staying) != 1 or not word_list("statuses.column").ends(*each.names):
            continue
        status, left, value = *map(draft.spelling.name, (each.column.name, table.end_date.name)), staying.pop()
        agree = f"({status} = {each.literal(value)} AND {left} IS NULL)"
        agree += f" OR ({status} <> {each.literal(value)} AND {left} IS NOT NULL)"
        if not each.sampled.get(value, "0").isdecimal() and draft.share(table, agree) == 1:
            yield replace(each.which_count(table, [each.only(value)]), is_of_today=True)


def _voided_elsewhere(draft: ProjectDraft, table: TableDraft) -> Iterator[Doubt]:
    """A table such as invoice_voids has a row for each that was undone."""
    for child in (each for each in draft.children(table) if each.size and not table.is_named):
        if word_list("statuses.void").within(*child.nouns) and not word_list("tables.parts").ends(*child.nouns):
            join = next(each for each in draft.joins_from(child) if each.one is table)
            if child.has_own_values(join.many_columns[0], 1) and "cart" not in child.noun:
                kept = _not_in(draft, table, join.one_columns[0], child, join.many_columns[0])
                yield table.doubt("marked", [child.name], [option("no", kept), option("yes")], column=child.rows_title)


def _not_in(draft: ProjectDraft, table: TableDraft, key: str, other: TableDraft, pointer: str) -> Entries:
    spell = draft.spelling
    rows = f"SELECT 1 FROM {spell.table(other.source)} AS other WHERE other.{spell.name(pointer)}"
    return {"where": f"NOT EXISTS ({rows} = {spell.column(table.source, key)})"}
