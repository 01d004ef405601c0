"""What the first rows show of a figure whose name leaves open whether it is a flow or a level, and of which date."""

from collections import defaultdict
from itertools import pairwise
from statistics import fmean, median

from tieout.app.definitions.hypotheses import RowPerDate
from tieout.engines.files.reports.words import OPENING
from tieout.language.nouns import singular
from tieout.onboarding.draft.model import Amount, TableDraft
from tieout.onboarding.draft.names import currency_codes
from tieout.onboarding.draft.words import word_list
from tieout.project.kinds import NUMERIC
from tieout.questions.glossary import meanings, section_of

MIN_STEPS = 20
STEADY = 0.05
"""A level may waver by this share of itself from one date to the next, with no trend."""
UNRELATED = 1.5
"""The squared steps over the squared deviations: 2 where no value depends on the one before, and near 0 for a level."""
SPREAD = 5


def day_read(amount: Amount, rows: RowPerDate | None = None) -> str:
    """An opening balance is that of a period's first date. It is called so, or is another column of the row before."""
    table, own = amount.table, amount.column
    if any(map(OPENING.search, (own.name, *table.names(own)))):
        return "first"
    if not rows:
        return "last"
    for other in (each for each in table.open_columns() if each.kind in NUMERIC and each != own):
        steps = [pair for series in _series(table, rows, own.name, other.name) for pair in pairwise(series)]
        if len({now[0] for _, now in steps}) > 1 and all(now[0] == before[1] for before, now in steps):
            return "first" if any(now[0] != now[1] for _, now in steps) else "last"
    return "last"


def starts_afresh(amount: Amount, rows: RowPerDate) -> bool:
    """One date's value says nothing of the next, as with the sales of a steady shop."""
    series = [[value for (value,) in each] for each in _series(amount.table, rows, amount.column.name)]
    series = [each for each in series if len(each) > MIN_STEPS]
    steps = [later - earlier for each in series for earlier, later in pairwise(each)]
    deviations = sum((value - mean) ** 2 for each in series for mean in [fmean(each)] for value in each)
    is_moving = bool(steps) and fmean(map(abs, steps)) > STEADY * fmean(abs(v) for each in series for v in each)
    return is_moving and sum(step**2 for step in steps) > UNRELATED * deviations


def names_events(amount: Amount) -> bool:
    """Admissions and takings do. So do loans and deposits, which may be those outstanding."""
    plurals = [name for name in amount.table.names(amount.column) if singular(name) != name]
    return any(term == "revenue" or section_of(term) in ("records", "money") for term in _terms(plurals))


def is_money_of_events(amount: Amount) -> bool:
    """The rent of rent receipts is. So is a fine, which varies from row to row as no rating or reading does."""
    table, names = amount.table, amount.table.names(amount.column)
    is_rate = any(word_list(f"amounts.{kind}").within(*names) for kind in ("price", "may_be_percent", "no_sum"))
    if is_rate or not table.time or table.is_named or table.is_of("lasting") or table.end_date:
        return False
    values = [value for _, (value,) in table.numbers([amount.column.name])]
    is_figure = any(section_of(term) in ("figures", "money") for term in _terms(names))
    if not values or not (is_figure or amount.entries.get("unit") in currency_codes()):
        return False
    if table.is_of("events") and any(noun.startswith(name) for noun in table.nouns for name in names):
        return True
    is_varied = 0 <= min(values) * SPREAD < max(values) and all(round(value, 2) == value for value in values)
    return is_varied and not any(_persists(amount, column.name) for column in table.identifiers())


def _persists(amount: Amount, entity: str) -> bool:
    """As a person's salary does, through the rows of its history."""
    series = _series(amount.table, RowPerDate(amount.table.time or "", (entity,)), amount.column.name)
    steps = [abs(now / before - 1) for each in series for (before,), (now,) in pairwise(each) if before]
    return bool(steps) and median(steps) < 0.25


def _terms(names: list[str]) -> list[str]:
    return [terms[-1] for name in names for terms in meanings(name) if terms]


def _series(table: TableDraft, rows: RowPerDate, *columns: str) -> list[list[list[float]]]:
    """For each entity, these columns of its rows from the oldest."""
    found = defaultdict(list)
    keys = zip(*(map(str, table.cells.get(name, ())) for name in rows.columns), strict=False)
    cells = zip(*(table.cells.get(name, ()) for name in columns), strict=False)
    for (_, *entity), own in sorted(zip(keys, cells, strict=False), key=lambda row: row[0]):
        try:
            found[tuple(entity)].append(list(map(float, own)))
        except (TypeError, ValueError):
            continue
    return list(found.values())
