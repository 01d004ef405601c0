"""Rows that have no date, and are dated by a column of years, or by one of years and one of months."""

import re

from tieout.catalog import Column
from tieout.engines.files.reports.periods import is_period, read_heading
from tieout.onboarding.draft.model import Commented, ProjectDraft, TableDraft
from tieout.onboarding.draft.words import word_list
from tieout.onboarding.numbering import numbered

MAX_YEARS = 600


def find_periods(draft: ProjectDraft) -> None:
    for table in (each for each in draft.measurable if each.facts.period or not (each.is_named and each.key)):
        if table.facts.period and table.facts.grain != "day":
            table.grain = table.facts.grain
            continue
        if table.dates:
            table.grain = "year" if table.source.time and table.source.time.spec.format == "yyyy" else None
            continue
        years = (each for each in _named(table, "year") if each.kind == "integer" and _holds_years(draft, table, each))
        if not (year := next(years, None)):
            continue
        if not any(word_list("times.within_year").ends(*table.names(each)) for each in table.open_columns()):
            table.dates, table.time, table.grain = [year], year.name, "year"
            table.column_entries[year.name]["format"] = Commented("yyyy", "data_evidence")
            table.entries["time"] = Commented(year.name, "data_evidence")
        else:
            _date_by_month(draft, table, year)


def _date_by_month(draft: ProjectDraft, table: TableDraft, year: Column) -> None:
    parts = (each for each in table.open_columns() if word_list("times.within_year").ends(*table.names(each)))
    table.period_parts = [year.name, *(each.name for each in parts)]
    if len(table.period_parts) > 1 + len(months := _named(table, "month")) + len(_named(table, "quarter")):
        return  # it has weeks or days too
    if month := next(filter(None, (_month_number(draft, table, each) for each in months)), None):
        taken = {name.casefold() for name in table.source.columns}
        name = next(name for name in numbered("year_and_month") if name not in taken)
        sql = f"{draft.spelling.name(year.name)} * 100 + {month}"
        table.computed[name] = {"sql": sql, "type": "integer", "format": "yyyymm"}
        table.entries["time"], table.grain = Commented(name, "data_evidence"), "month"
        draft.assume(table, f"{table.name} is dated by its year and its month, as those of the calendar.")


def _named(table: TableDraft, kind: str) -> list[Column]:
    return [each for each in table.open_columns() if word_list(f"times.{kind}").has(*table.names(each))]


def _holds_years(draft: ProjectDraft, table: TableDraft, column: Column) -> bool:
    values = [each for each in draft.tests.values(table.source, column.name, MAX_YEARS) or () if each is not None]
    return bool(values) and all(re.fullmatch(r"(1[5-9]|20)\d\d", str(value)) for value in values)


def _month_number(draft: ProjectDraft, table: TableDraft, column: Column) -> str | None:
    """The SQL for it, if all of the column's values are months."""
    name, values = draft.spelling.name(column.name), draft.tests.values(table.source, column.name, MAX_YEARS)
    if not values or column.kind == "integer":
        return name if values and set(values) <= set(range(1, 13)) else None
    months = {str(value): read_heading(str(value)) for value in values}
    if not all(is_period(text) and each.grain == "month" and not each.year for text, each in months.items()):
        return None
    cases = sorted((each.first_month, draft.spelling.value(column, text)) for text, each in months.items())
    return f"CASE {name} {' '.join(f'WHEN {value} THEN {number}' for number, value in cases)} END"
