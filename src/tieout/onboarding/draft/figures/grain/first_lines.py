"""An export with a row for each line of an order, which has the order's own columns on its first line only."""

from tieout.onboarding.draft.figures.thresholds import MIN_PARTS
from tieout.onboarding.draft.model import Amount, ProjectDraft, TableDraft
from tieout.onboarding.draft.schema.find_keys import own_ids


def find_first_lines(draft: ProjectDraft) -> None:
    for total in draft.amounts:
        table = total.table
        if table.name in draft.project.data_files and total.is_plain and (later := _later_lines(total)):
            names = [column.name for column in table.open_columns() if table.values(column.name)]
            table.on_first_lines = [name for name in names if _blanks(table, name) >= later]
            repeated = (name for name in names if _repeats_above(table, name, later))
            table.on_all_lines = [name for name in repeated if name == table.time or table.distinct([name]) > 1]
            draft.assume(table, f"The rows with no {total.column.ref} are further lines of the row above them.")


def keep_lines_apart(draft: ProjectDraft) -> None:
    """An order's total is not that of its first item, and its other items are not without a status or a country."""
    for amount in [each for each in draft.amounts if each.table.on_first_lines]:
        table = amount.table
        if amount.column.name in table.on_first_lines:
            amount.entries["dimensions"] = [*table.on_first_lines, *table.on_all_lines]
            continue
        needed = {*amount.split_by, *(doubt.column for doubt in amount.doubts)}
        if needed & {table.source.columns[name].ref for name in table.on_first_lines}:
            draft.amounts.remove(amount)
        else:
            others = [column.name for column in table.open_columns() if column.name not in table.on_first_lines]
            amount.entries.setdefault("dimensions", others)


def count_of_first_lines(draft: ProjectDraft, table: TableDraft) -> str | None:
    """Only where some id has one value for each of them."""
    totals = (each.column.name for each in draft.amounts_of(table) if each.is_plain)
    total = next(name for name in totals if name in table.on_first_lines)
    ids = (*own_ids(table), *(column.name for column in table.identifiers()))
    numbers = [name for name in ids if len(set(table.values(name))) == len(table.values(total))]
    counted = next((name for name in numbers if name in table.on_first_lines), total)
    return f"COUNT({draft.spelling.column(table.source, counted)})" if numbers else None


def _later_lines(total: Amount) -> set[int]:
    """They have no total, share the moment or the date and an id of the row above, and lack a text that others have."""
    table = total.table
    later = _blanks(table, total.column.name)
    if len(later) < MIN_PARTS or not table.time or not _repeats_above(table, table.time, later):
        return set()
    ids = (column.name for column in table.identifiers() if table.distinct([column.name]) >= MIN_PARTS)
    is_timed = table.has_time_of_day(table.source.columns[table.time])
    if not is_timed and not any(_repeats_above(table, name, later) for name in ids):
        return set()
    texts = (column.name for column in table.open_columns() if column.kind == "text")
    return later if table.facts.filled_down or any(_blanks(table, name) == later for name in texts) else set()


def _blanks(table: TableDraft, column: str) -> set[int]:
    return {at for at, cell in enumerate(table.cells.get(column, ())) if cell in (None, "")}


def _repeats_above(table: TableDraft, column: str, rows: set[int]) -> bool:
    cells = table.cells.get(column, [])
    return all(0 < at < len(cells) and cells[at] is not None and cells[at] == cells[at - 1] for at in rows)
