"""The columns that add up. Each goes through the tests of what a row is, and the first that finds something decides."""

import re
from itertools import pairwise
from statistics import median, median_low

from tieout.app.definitions.hypotheses import Extent
from tieout.catalog import Column
from tieout.onboarding.draft.doubts import option, withholding, yes_or_withhold
from tieout.onboarding.draft.figures.columns.numbers import Guess, guess_numbers, only_grows
from tieout.onboarding.draft.figures.dates import settle_total_to_date
from tieout.onboarding.draft.figures.grain.levels import settle_level
from tieout.onboarding.draft.figures.grain.repeats import settle_repeated
from tieout.onboarding.draft.figures.grain.running_balances import settle_running_balance
from tieout.onboarding.draft.figures.grain.total_rows import settle_subtotals
from tieout.onboarding.draft.figures.grain.versions import settle_copies
from tieout.onboarding.draft.figures.thresholds import LEVEL_STEP, MAX_TABLES, PLACEHOLDER, SPREAD
from tieout.onboarding.draft.figures.units import set_unit
from tieout.onboarding.draft.model import Amount, ProjectDraft
from tieout.onboarding.draft.names import currency_codes
from tieout.onboarding.draft.words import word_list
from tieout.questions.glossary import meanings, section_of

_NUMBER = re.compile(r"(-?[\d.]+(e[-+]?\d+)?)?", re.IGNORECASE)


def find_amounts(draft: ProjectDraft) -> None:
    guesses = {table: own for table in draft.measurable if (own := guess_numbers(draft, table))}
    ranked = sorted(guesses, key=lambda t: (set(guesses[t].values()) == {"unknown"}, not t.dates, -t.size))
    tables = ranked[:MAX_TABLES]
    for number, table in enumerate(tables, 1):
        draft.progress(f"Testing the amounts of table {number} of {len(tables)}")
        extents = draft.tests.extents(table.source, [column.name for column in guesses[table]])
        for column, guess in guesses[table].items():
            if not _is_share(column, extent := extents.get(column.name)):
                amount = Amount(table, column)
                set_unit(draft, amount)
                _test(draft, amount, guess, extent)
                draft.amounts.append(amount)


def _test(draft: ProjectDraft, amount: Amount, guess: Guess, extent: Extent | None) -> bool:
    return (
        _settle_text(amount, extent)
        or settle_repeated(draft, amount, guess)
        or settle_subtotals(draft, amount)
        or _settle_placeholder(draft, amount, extent)
        or settle_running_balance(draft, amount, guess)
        or (guess != "level" and settle_copies(draft, amount))
        or settle_level(draft, amount, guess)
        or (guess == "unknown" and _settle_unknown(draft, amount))
        or settle_total_to_date(draft, amount, guess)
    )


def _is_share(column: Column, extent: Extent | None) -> bool:
    ends = [str(value) for value in extent[1:]] if extent else []
    is_fractional = column.kind != "integer" and all(value and _NUMBER.fullmatch(value) for value in ends)
    return is_fractional and 0 < max((abs(float(value)) for value in ends), default=0) < 1


def _settle_text(amount: Amount, extent: Extent | None) -> bool:
    """SQLite keeps text in a column of any type, and sorts it after every number."""
    if has_text := bool(extent and isinstance(extent.greatest, str) and not _NUMBER.fullmatch(extent.greatest)):
        amount.ask("text", yes_or_withhold())
    return has_text


def _settle_placeholder(draft: ProjectDraft, amount: Amount, extent: Extent | None) -> bool:
    """Such as 99999999 among amounts of a few hundred."""
    greatest, sizes = str(extent and extent.greatest), [abs(each) for each in amount.figures if each]
    if not re.fullmatch(r"9{5,}(\.[09]*)?", greatest) or float(greatest) <= PLACEHOLDER * median_low(sizes or [0]):
        return False
    kept = f"{draft.spelling.column(amount.table.source, amount.column.name)} <> {greatest}"
    amount.ask("placeholder", [option("no", {"where": kept}), option("yes")], value=greatest)
    return True


def _settle_unknown(draft: ProjectDraft, amount: Amount) -> bool:
    if _is_money_of_events(amount) and not only_grows(amount.table, amount.column):
        draft.assume(amount.table, f"{amount.column.ref} is what happened on each row's date, and is added up.")
    else:
        amount.ask("adds_up", [option("add"), withholding("no_sum")])
    return True


def _is_money_of_events(amount: Amount) -> bool:
    """The rent of rent receipts is. So is a fine, which varies from row to row as no rating or reading does."""
    table, names, values = amount.table, amount.names, amount.figures
    is_other = any(word_list(f"amounts.{kind}").within(*names) for kind in ("price", "may_be_percent", "people"))
    is_other |= word_list("amounts.no_sum").within(*names) or table.figure(amount.column).is_summed is False
    if is_other or not table.time or table.is_named or table.is_of("lasting") or table.end_date:
        return False
    sections = {section_of(terms[-1]) for name in names for terms in meanings(name) if terms}
    if not values or not (sections & {"figures", "money"} or amount.entries.get("unit") in currency_codes()):
        return False
    if table.is_of("events") and any(noun.startswith(name) for noun in table.nouns for name in names):
        return True
    is_varied = 0 <= min(values) * SPREAD < max(values) and all(round(value, 2) == value for value in values)
    return is_varied and not any(_persists(amount, table.time, column.name) for column in table.identifiers())


def _persists(amount: Amount, time: str, entity: str) -> bool:
    """As a person's salary does, through the rows of its history."""
    series = amount.table.series([amount.column.name], [time], [entity])
    steps = [abs(now / before - 1) for each in series for (before,), (now,) in pairwise(each) if before]
    return bool(steps) and median(steps) < LEVEL_STEP
