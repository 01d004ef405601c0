"""Tables that hold a record several times, or only some of the records. Nothing is counted until that is settled."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from itertools import islice, permutations

from tieout.catalog import Column
from tieout.onboarding.draft.doubts import Doubt, Option
from tieout.onboarding.draft.figures.clearing import is_cryptic, is_described, is_vague
from tieout.onboarding.draft.figures.repeats import one_row_of_each
from tieout.onboarding.draft.messages import wording
from tieout.onboarding.draft.model import ProjectDraft, TableDraft
from tieout.onboarding.draft.names import is_code
from tieout.onboarding.draft.schema.date_formats import day_of
from tieout.onboarding.draft.schema.find_keys import own_ids
from tieout.onboarding.draft.words import word_list

MAX_ARCHIVES = 3
MAX_DATES = 4
NEVER = 2099
MIN_IDS = 0.2
"""With fewer different values than this share of the rows, a column called `id` is that of something else."""


def find_versions(draft: ProjectDraft) -> None:
    alike = defaultdict(list)
    for table in draft.measurable:
        alike[frozenset(table.source.columns)].append(table)
    for table in draft.measurable:
        for name in (each for each in own_ids(table)[:2] if table.key != (each,) and each not in table.foreign):
            is_bare = name.casefold() == "id" and table.has_own_values(name, MIN_IDS)
            stamp = next((each for each in table.dates if _tells_copies_apart(table, each, name)), None)
            stamp = stamp or _numbers_the_copies(table, name)
            if (is_bare or stamp or _is_loaded_twice(table, name)) and draft.probes.repeats(table.source, [name]):
                table.doubts.append(_whether_versions(draft, table, name, stamp))
                table.flags |= {stamp.name} if stamp and stamp not in table.dates else set()
                break
        else:
            references = (each.name for each in table.identifiers() if each.name not in table.foreign)
            if twice := next((each for each in references if _is_entered_twice(table, each)), None):
                table.doubts.append(_whether_versions(draft, table, twice, table.source.columns[table.key[0]]))
        table.doubts += [] if table.doubts else islice(_with_spans(draft, table), 1)
        table.doubts += _with_earlier_rows_elsewhere(draft, table, alike[frozenset(table.source.columns)])


def _with_earlier_rows_elsewhere(draft: ProjectDraft, table: TableDraft, alike: list[TableDraft]) -> list[Doubt]:
    """Where old orders were moved to orders_2025, `orders` would say that there were none."""

    def first_day(each: TableDraft) -> str:
        extent = draft.tests.extents(each.source, [table.time or ""]).get(table.time or "")
        return str(extent.least or "") if extent else ""

    others = (each for each in alike if table.time and each is not table and each.name.startswith(table.name))
    for other in islice(others, MAX_ARCHIVES):
        if "" < first_day(other) < first_day(table):
            text = wording("question.archive", table=table.name, other=other.name)
            options = [Option(wording("option.yes")), Option(wording("option.no"), withhold=True)]
            return [Doubt(table.question_name("archive"), text, options)]
    return []


def _with_spans(draft: ProjectDraft, table: TableDraft) -> Iterator[Doubt]:
    """Whatever their names: where one row's span ends, the next of that thing begins, and the last has no end."""
    things = [each.name for each in table.open_columns() if each.kind == "text" or each in table.identifiers()]
    for start, end in permutations(table.dates[:MAX_DATES], 2):
        starts, ends = (list(map(_day_number, table.cells.get(each.name, ()))) for each in (start, end))
        fewest = 3 if word_list("times.later").within(*table.names(end)) else 1  # a delivery may meet a dispatch
        for thing in things if any(ends) and not all(ends) else ():
            rows = list(zip(map(str, table.cells.get(thing, ())), starts, ends, strict=False))
            begun, current = {row[:2] for row in rows}, [owner for owner, _, last in rows if not last]
            closed = [(owner, last) for owner, first, last in rows if last and last != first]
            followed = sum(not begun.isdisjoint({(owner, last), (owner, last + 1)}) for owner, last in closed)
            if followed >= max(fewest, 0.8 * len(closed)) and len(set(current)) == len(current):
                yield _whether_versions(draft, table, thing, start)


def _day_number(cell: object) -> int:
    """0 for no date, and for one that stands for "never"."""
    try:
        day = date.fromisoformat(str(cell)[:10])
    except ValueError:
        return 0
    return day.toordinal() if day.year < NEVER else 0


def _tells_copies_apart(table: TableDraft, stamp: Column, key: str) -> bool:
    """The lines of an order differ in their product. Its copies differ in when they were loaded."""
    others = (each for each in table.identifiers() if each.name != key)
    if not word_list("times.loaded").within(*table.names(stamp)) or len(table.dates) < 2:
        return False
    is_apart = table.distinct([key]) < table.distinct([key, stamp.name]) == table.sampled
    return is_apart and all(table.is_constant_within(each.name, key) for each in others)


def _numbers_the_copies(table: TableDraft, key: str) -> Column | None:
    """Rows with one number that are no lines: a counter or a date tells them apart, and no item does."""
    if table.is_of("parts") or table.distinct([key]) == table.sampled:
        return None
    others = (each for each in table.open_columns() if each.name in table.cells and each.name != key)
    differing = [each for each in others if table.key != (each.name,) and not table.is_constant_within(each.name, key)]
    differing = [each for each in differing if not word_list("statuses.column").ends(*table.names(each))]
    texts = (each for each in differing if each.kind == "text" and each not in table.dates)
    texts = (each for each in texts if not is_vague(table, each) or (not table.key and table.distinct([each.name]) > 3))
    names = (name for each in differing for name in table.names(each))
    if any(texts) or any(each in table.identifiers() for each in differing) or word_list("tables.parts").within(*names):
        return None
    numbers = (each for each in differing if each.kind == "integer" and not is_described(table, each))
    counters = (
        each for each in numbers if is_cryptic(table, each) or word_list("splits.version").has(*table.names(each))
    )
    orders = (*counters, *(each for each in table.dates if each in differing and table.key))
    return next((each for each in orders if table.distinct([key, each.name]) == table.sampled), None)


def _is_entered_twice(table: TableDraft, reference: str) -> bool:
    """A code that is one row's own elsewhere is on rows that differ only in their key and their time of day."""
    values = table.values(reference)
    if len(table.key) != 1 or table.is_of("parts") or not all(map(is_code, values)) or len(set(values)) == len(values):
        return False
    times = {each.name for each in table.dates if table.has_time_of_day(each)}
    days = set(zip(table.cells[reference], map(day_of, table.cells.get(table.time or "", ())), strict=False))
    if not table.has_own_values(reference, 0.6) or len(days) > table.distinct([reference]):
        return False
    return all(table.is_constant_within(name, reference) for name in table.cells.keys() - {*table.key, *times})


def _is_loaded_twice(table: TableDraft, key: str) -> bool:
    """Rows that share the key are alike in every column."""
    return table.distinct([key]) == table.distinct(list(table.cells)) < table.sampled


def _whether_versions(draft: ProjectDraft, table: TableDraft, key: str, stamp: Column | None) -> Doubt:
    options = [Option(wording("option.each_row")), Option(wording("option.versions"), withhold=True)]
    if stamp:
        latest = one_row_of_each(draft, table, [key], stamp.name, "MAX", filled=key)
        options.append(Option(wording("option.latest", column=table.title(stamp)), {"where": latest}))
    return Doubt(table.question_name("versions"), wording("question.versions", rows=table.rows_title), options)
