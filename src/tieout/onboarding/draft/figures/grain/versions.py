"""Tables that hold a record several times, or only some of the records. Nothing is counted until that is settled."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from itertools import chain, permutations
from typing import NamedTuple

from tieout.catalog import Column
from tieout.onboarding.draft.doubts import Doubt, option, withholding, yes_or_withhold
from tieout.onboarding.draft.figures.columns.meanings import is_cryptic, is_harmless, is_vague
from tieout.onboarding.draft.figures.grain.repeats import one_row_of_each
from tieout.onboarding.draft.figures.thresholds import MAX_TRIES, MOST, RESTATED
from tieout.onboarding.draft.model import Amount, ProjectDraft, TableDraft
from tieout.onboarding.draft.names import is_code
from tieout.onboarding.draft.sample import NO_DATES
from tieout.onboarding.draft.schema.date_formats import day_of
from tieout.onboarding.draft.schema.find_keys import own_ids
from tieout.onboarding.draft.words import word_list


class _Versions(NamedTuple):
    key: list[str]
    """What the versions of one record share."""
    order: Column | None
    """What is greatest in the latest."""


def find_versions(draft: ProjectDraft) -> None:
    alike = defaultdict(list)
    for table in draft.measurable:
        alike[frozenset(table.source.columns)].append(table)
    for table in draft.measurable:
        if found := next(chain(_with_one_id(draft, table), _entered_twice(table), _in_spans(table)), None):
            table.doubts.append(_whether_versions(draft, table, found))
        table.doubts += _with_earlier_rows_elsewhere(draft, table, alike[frozenset(table.source.columns)])


def find_restatements(draft: ProjectDraft) -> None:
    """A period's figure is given again on a later date, and is about the same: a filing, or a run of a forecast."""
    for table in (each for each in draft.measurable if all(doubt.kind != "versions" for doubt in each.doubts)):
        sums = [each for each in draft.amounts_of(table) if each.is_simple_sum and not each.repeats]
        if sums and not (table.is_of("events") or table.is_of("payments") or table.is_of("parts")):
            for period, stated in permutations(table.dates[:MAX_TRIES], 2):
                if key := _restated_key(sums[0], period, stated):
                    table.doubts.append(_whether_versions(draft, table, _Versions(key, stated), "restated"))
                    break


def settle_copies(draft: ProjectDraft, amount: Amount) -> bool:
    """Such as order_history beside orders."""
    table = amount.table
    if are_copies := table.is_of("copies") and any(map(table.is_named_after, draft.parents(table))):
        amount.ask("copies", [option("own"), withholding("no_sum")])
    return are_copies


def _with_one_id(draft: ProjectDraft, table: TableDraft) -> Iterator[_Versions]:
    """A column called `id` with few values is that of something else."""
    for name in (each for each in own_ids(table)[:2] if table.key != (each,) and each not in table.foreign):
        is_bare = name.casefold() == "id" and table.has_own_values(name, 0.2)
        are_alike = table.distinct([name]) == table.distinct(list(table.cells)) < table.sampled
        order = _order_of_versions(table, name)
        if (is_bare or are_alike or order) and draft.probes.repeats(table.source, [name]):
            table.flags |= {order.name} if order and order not in table.dates else set()
            yield _Versions([name], order)


def _order_of_versions(table: TableDraft, key: str) -> Column | None:
    """The lines of an order differ in their item. Its versions differ in a time of loading, a counter or a date."""
    if table.distinct([key]) == table.sampled:
        return None
    others = (each for each in table.open_columns() if each.name in table.cells and table.key != (each.name,))
    differing = [each for each in others if not table.is_constant_within(each.name, key)]
    if any(each in differing for each in table.identifiers()):
        return None
    dates = [each for each in table.dates if each in differing]
    orders = [each for each in dates if word_list("times.loaded").within(*table.names(each)) and table.dates[1:]]
    if not (table.is_of("parts") or any(_names_items(table, each) for each in differing)):
        numbers = (each for each in differing if each.kind == "integer" and not is_harmless(table, each))
        orders += (e for e in numbers if is_cryptic(table, e) or word_list("splits.version").has(*table.names(e)))
        orders += dates if table.key else ()
    return next((each for each in orders if table.distinct([key, each.name]) == table.sampled), None)


def _names_items(table: TableDraft, column: Column) -> bool:
    """A version may have another status, or one of a few operations, such as I, U and D."""
    is_text = column.kind == "text" and column not in table.dates
    if word_list("statuses.column").ends(*table.names(column)):
        return False
    is_operation = is_vague(table, column) and (bool(table.key) or table.distinct([column.name]) <= len("IUD"))
    return (is_text and not is_operation) or word_list("tables.parts").within(*table.names(column))


def _entered_twice(table: TableDraft) -> Iterator[_Versions]:
    """A code that is one row's own elsewhere is on rows that differ only in their key and their time of day."""
    if len(table.key) != 1 or table.is_of("parts"):
        return
    for name in (each.name for each in table.identifiers() if each.name not in table.foreign):
        if not table.has_own_values(name, 0.6) or table.has_own_values(name, 1):
            continue
        days = {(code, day_of(time)) for code, time in table.rows(name, table.time or "")}
        others = table.cells.keys() - {*table.key, *(each.name for each in table.dates if table.has_time_of_day(each))}
        is_code_of_day = all(map(is_code, table.values(name))) and len(days) <= table.distinct([name])
        if is_code_of_day and all(table.is_constant_within(other, name) for other in others):
            yield _Versions([name], table.source.columns[table.key[0]])


def _in_spans(table: TableDraft) -> Iterator[_Versions]:
    """Whatever their names: where one row's span ends, the next of that thing begins, and the last has no end."""
    for start, end in permutations(table.dates[:MAX_TRIES], 2):
        starts, ends = (list(map(_day_number, table.cells.get(each.name, ()))) for each in (start, end))
        fewest = 3 if word_list("times.later").within(*table.names(end)) else 1  # a delivery may meet a dispatch
        for thing in table.dimensions() if any(ends) and not all(ends) else ():
            rows = list(zip(map(str, table.cells[thing]), starts, ends, strict=False))
            begun, current = {row[:2] for row in rows}, [owner for owner, _, last in rows if not last]
            closed = [(owner, last) for owner, first, last in rows if 0 < first < last]
            followed = sum(not begun.isdisjoint({(owner, last), (owner, last + 1)}) for owner, last in closed)
            if followed >= max(fewest, MOST * len(closed)) and len(set(current)) == len(current):
                yield _Versions([thing], start)


def _day_number(cell: object) -> int:
    """0 for no date."""
    try:
        day = date.fromisoformat(str(cell)[:10])
    except ValueError:
        return 0
    return 0 if str(day).startswith(NO_DATES) else day.toordinal()


def _restated_key(amount: Amount, period: Column, stated: Column) -> list[str] | None:
    """The period and what its figure is about. A period begins or ends a month."""
    table = amount.table
    edges = [_is_edge_of_month(value) for value in table.values(period.name)]
    if not (edges and all(edges)):
        return None
    things = [name for name in table.dimensions() if not table.has_own_values(name, 1) and name != stated.name]
    things = [name for name in things if not is_vague(table, table.source.columns[name])]
    key = list(dict.fromkeys((period.name, *things)))
    if not table.distinct(key) < table.distinct([*key, stated.name]) == table.sampled:
        return None
    again = [own for own in table.series([amount.column.name], [stated.name], key) if own[1:]]
    near = sum(0 < max(own)[0] <= RESTATED * min(own)[0] for own in again)
    return key if again and near >= MOST * len(again) else None


def _is_edge_of_month(value: object) -> bool:
    day = _day_number(value)
    return not day or 1 in (date.fromordinal(day).day, date.fromordinal(day + 1).day)


def _whether_versions(draft: ProjectDraft, table: TableDraft, found: _Versions, kind: str = "versions") -> Doubt:
    options = [option("each_row"), withholding("versions")]
    if found.order:
        latest = one_row_of_each(draft, table, found.key, found.order.name, "MAX", filled=found.key[0])
        options.append(option("latest", {"where": latest}, column=table.title(found.order)))
    return table.doubt(kind, ["versions"], options, key=table.title(table.source.columns[found.key[0]]))


def _with_earlier_rows_elsewhere(draft: ProjectDraft, table: TableDraft, alike: list[TableDraft]) -> list[Doubt]:
    """Where old orders were moved to orders_2025, `orders` would say that there were none."""

    def first_day(each: TableDraft) -> str:
        extent = draft.tests.extents(each.source, [table.time or ""]).get(table.time or "")
        return str(extent.least or "") if extent else ""

    others = [each for each in alike if table.time and each is not table and each.name.startswith(table.name)]
    other = next((each for each in others[:MAX_TRIES] if "" < first_day(each) < first_day(table)), None)
    return [table.doubt("archive", ["archive"], yes_or_withhold(), table=table.name, other=other.name)] if other else []
