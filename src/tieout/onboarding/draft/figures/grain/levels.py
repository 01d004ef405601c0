"""Levels, such as a stock or a balance. They add up over things, and never over dates."""

import re
from itertools import pairwise
from statistics import fmean

from tieout.app.definitions.hypotheses import CarriesOver, RowPerDate
from tieout.engines.files.reports.words import OPENING
from tieout.language.nouns import singular
from tieout.onboarding.draft.doubts import option, withholding
from tieout.onboarding.draft.figures import thresholds
from tieout.onboarding.draft.figures.columns.numbers import Guess, guess_numbers, possible_entities
from tieout.onboarding.draft.model import Amount, Entries, ProjectDraft, TableDraft
from tieout.onboarding.draft.schema.date_formats import day_of
from tieout.onboarding.draft.schema.find_times import is_readable
from tieout.onboarding.draft.words import word_list
from tieout.project.kinds import NUMERIC
from tieout.questions.glossary import mentions, section_of

_DONE = re.compile(r"s \w+(ed|en)$|(?<!数)量$|[次笔天]数$|人次$")


def settle_level(draft: ProjectDraft, amount: Amount, guess: Guess) -> bool:
    """Daily sales have the shape of snapshots too, so a level that is not named as one is only ever a question."""
    if guess == "level":
        _set_level(draft, amount)
    elif rows := _carries_over(draft, amount, guess):
        amount.ask("level", [option("flow"), option("level", _read_on_one_date(amount, rows))])
    else:
        return False
    return True


def snapshots(
    draft: ProjectDraft, table: TableDraft, coverage: float = RowPerDate.coverage, *, may_be_one: bool = False
) -> RowPerDate | None:
    """If it has a row for each thing on each day. A level is read on a day, so hourly rows would be added up."""
    for time in sorted(table.dates, key=lambda column: column.name != table.time)[:2]:
        masked = [(name,) for name in sorted(table.protected)[:1]]  # only its groups are counted
        for entity in (*possible_entities(table, time.name, may_be_one=may_be_one), *masked):
            guess = RowPerDate(time.name, entity, coverage)
            rows = [(day_of(day), *map(str, thing)) for day, *thing in table.rows(*guess.columns)]
            is_daily = len(set(rows)) == len(rows)
            if is_daily and draft.tests.holds(table.source, guess) and is_readable(draft, time, table):
                return guess
    return None


def _set_level(draft: ProjectDraft, amount: Amount) -> None:
    table, ref = amount.table, amount.column.ref
    if table.facts.period:
        amount.entries["over_time"] = _first_or_last(amount)
    elif table.period_parts:
        amount.entries |= {"over_time": _first_or_last(amount)} if table.grain else {}
        amount.split_by += [] if table.grain else [f"{table.name}.{name}" for name in table.period_parts]
        draft.assume(table, f"{ref} is a balance, and is not added up over periods.")
    elif rows := snapshots(draft, table):
        amount.entries |= _read_on_one_date(amount, rows)
        day = f"{amount.entries['over_time']} {rows.time}"
        draft.assume(table, f"{ref} is a balance: it is read on the period's {day}.")
    elif table.figure(amount.column).is_summed or _has_a_row_for_each_thing(draft, table):
        amount.entries["undated"] = True
        draft.assume(table, f"{ref} is the level now, so no period applies to it.")
    elif owed := _part_still_owed(draft, amount):
        amount.entries["undated"] = True
        draft.assume(table, f"{ref} is what is left now of each row's {owed}, so no period applies.")
    else:
        sparse = snapshots(draft, table, thresholds.SPARSE, may_be_one=True)
        levels = [option("level", _read_on_one_date(amount, sparse))] if sparse else []
        amount.ask("running", [option("own"), *levels, withholding("no_sum")])


def _has_a_row_for_each_thing(draft: ProjectDraft, table: TableDraft) -> bool:
    ids = [column.name for column in table.identifiers()]
    if table.is_named or not (table.dates or table.is_of("events") or ids):
        return True
    is_history = table.is_of("events") or table.has_event_time
    return bool(ids) and not is_history and draft.probes.repeats(table.source, ids) is False


def _part_still_owed(draft: ProjectDraft, amount: Amount) -> str | None:
    """An invoice's balance is never more than its amount, and is often nothing. An account's is neither."""
    table, name = amount.table, draft.spelling.name
    if table.is_of("ledgers") or not table.is_of("events") or len(table.key) != 1 or 0 not in amount.figures:
        return None
    for total in (each.name for each in guess_numbers(draft, table) if Amount(table, each).is_plain):
        if draft.share(table, f"ABS({name(amount.column.name)}) > ABS({name(total)}) + {thresholds.ROUNDING}") == 0:
            return total
    return None


def _carries_over(draft: ProjectDraft, amount: Amount, guess: Guess) -> RowPerDate | None:
    """Where the rows are snapshots, and each thing's figure stays near the one before."""
    table = amount.table
    if (guess == "flow" or _is_named_as_flow(amount)) and not table.holds_levels:
        return None
    full = snapshots(draft, table)
    if not (rows := full or snapshots(draft, table, thresholds.SPARSE)):
        return None
    if table.distinct([amount.column.name]) == 1 or _starts_afresh(amount, rows) or _is_breakdown(amount, rows):
        return None
    step = thresholds.LEVEL_STEP if full else thresholds.STILL_STEP
    is_level = draft.tests.holds(table.source, CarriesOver(amount.column.name, rows.time, rows.entity, step))
    return None if is_level is False else rows


def _is_named_as_flow(amount: Amount) -> bool:
    """By its own name, its table's or a date's: admissions, meals served, 派件量, takings, 缴费日期. Or by a model."""
    table, name = amount.table, amount.column.name
    if table.is_of("events") or (name in table.proposed["amount"] and name in table.proposed_titles):
        return True
    if word_list("amounts.standing").within(*amount.names) or _is_of_moments(table):
        return False
    terms = mentions(each for each in amount.names if singular(each) != each)
    is_named = any(term == "revenue" or section_of(term) in ("records", "money") for term in terms)
    is_named |= not mentions(amount.names).isdisjoint({"hour", "duration", "distance"})
    is_named |= any(map(_DONE.search, amount.names)) or word_list("amounts.flow").within(*table.nouns)
    return is_named or word_list("amounts.paid").within(*table.nouns, *(n for e in table.dates for n in table.names(e)))


def _is_breakdown(amount: Amount, rows: RowPerDate) -> bool:
    """Accounts and customers hold money. An amount for each region is what came in or went out."""
    are_parts = bool(rows.entity) and all(map(word_list("harmless.breakdowns").within, rows.entity))
    return amount.is_plain and are_parts and not _is_of_moments(amount.table)


def _is_of_moments(table: TableDraft) -> bool:
    time = table.short_name(table.time or "".join(each.name for each in table.dates[:1]))
    return table.holds_levels or word_list("amounts.moments").within(time, *table.nouns)


def _starts_afresh(amount: Amount, rows: RowPerDate) -> bool:
    """One date's value says nothing of the next, as with the sales of a steady shop."""
    every = amount.table.series([amount.column.name], [rows.time], rows.entity)
    series = [[value for (value,) in each] for each in every if len(each) > thresholds.FEW_ROWS]
    steps = [later - earlier for each in series for earlier, later in pairwise(each)]
    deviations = sum((value - mean) ** 2 for each in series for mean in [fmean(each)] for value in each)
    level = fmean([abs(value) for each in series for value in each] or [0])
    is_moving = bool(steps) and fmean(map(abs, steps)) > thresholds.STEADY_STEP * level
    return is_moving and sum(step**2 for step in steps) > thresholds.UNRELATED * deviations


def _read_on_one_date(amount: Amount, rows: RowPerDate) -> Entries:
    return {"over_time": _first_or_last(amount, rows), "time": f"{amount.table.name}.{rows.time}"}


def _first_or_last(amount: Amount, rows: RowPerDate | None = None) -> str:
    """An opening balance is that of a period's first date. It is called so, or is another column of the row before."""
    table, own = amount.table, amount.column
    if any(map(OPENING.search, (own.name, *amount.names))):
        return "first"
    for other in (each for each in table.open_columns() if each.kind in NUMERIC and each != own):
        series = table.series([own.name, other.name], [rows.time], rows.entity) if rows else []
        steps = [pair for each in series for pair in pairwise(each)]
        if len({now[0] for _, now in steps}) > 1 and all(now[0] == before[1] for before, now in steps):
            return "first" if any(now[0] != now[1] for _, now in steps) else "last"
    return "last"
