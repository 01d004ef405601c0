"""What each number in a table is taken for, before the tests of its rows."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Literal

from tieout.app.definitions.word_list import LEVELS
from tieout.catalog import Column
from tieout.language.nouns import singular
from tieout.language.scripts import script_of
from tieout.onboarding.draft.figures import thresholds
from tieout.onboarding.draft.model import ProjectDraft, TableDraft
from tieout.onboarding.draft.names import bracketed, id_subject, without_unit
from tieout.onboarding.draft.words import word_list, word_lists
from tieout.project.kinds import NUMERIC
from tieout.questions.glossary import mentions
from tieout.questions.words import forms

Guess = Literal["flow", "level", "figure", "unknown"]
"""A flow builds up as things happen, and a level stands at one moment. A figure is one of the two."""

UNITLESS = {"score", "rating", "satisfaction", "age", "duration", "tenure"}


def guess_numbers(draft: ProjectDraft, table: TableDraft) -> dict[Column, Guess]:
    """Those that may add up: money first, then quantities, then the numbers whose names say nothing."""
    taken = {*table.key, *table.foreign, *table.flags, *table.period_parts, *(column.name for column in table.dates)}
    numbers = (each for each in table.open_columns() if each.kind in NUMERIC and each.name not in taken)
    found = {each: guess for each in numbers if table.values(each.name) and (guess := _guess(draft, table, each))}
    ranked = sorted(found, key=lambda column: (found[column] == "unknown", table.is_quantity(column)))
    limit = thresholds.MAX_SHEET_AMOUNTS if table.name in draft.project.data_files else thresholds.MAX_AMOUNTS
    return {column: found[column] for column in ranked[:limit]}


def is_stored_counter(draft: ProjectDraft, table: TableDraft, column: Column) -> bool:
    """Such as a role's staff_count. It can be stale, and the rows that it counts are there to be counted."""
    counter, before = word_list("amounts.counter"), word_list("amounts.counter_before")
    names = table.names(column) if column.kind == "integer" else []
    counted = [counter.without(name) for name in names if counter.ends(name) and "total" not in name]
    counted += [before.without(name) for name in names if before.within(name) and singular(name) != name]
    return any(draft.by_noun.get(noun, table) is not table for noun in counted)


def is_serial(table: TableDraft, column: Column) -> bool:
    """Voucher numbers and sort orders count up by one, with few gaps, in the order of the rows."""
    values = [int(value) for value in table.figures(column.name)] if column.kind == "integer" else []
    steps = [later - earlier for earlier, later in pairwise(values) if later != earlier]
    if len(steps) < thresholds.MIN_PARTS or sum(step > 0 for step in steps) < thresholds.NEARLY_ALL * len(steps):
        return False
    return sum(step == 1 for step in steps) * 2 > len(steps)


def only_grows(table: TableDraft, column: Column, times: int = thresholds.MIN_RISES) -> bool:
    """As a count to date does. A few corrections may lower it."""
    if not table.time or table.grain == "year":
        return False
    for entity in possible_entities(table, table.time, may_be_one=True):
        series = table.series([column.name], [table.time], entity)
        rises = [now > before for each in series for before, now in pairwise(each) if now != before]
        if sum(rises) >= max(times, thresholds.NEARLY_ALL * len(rises)):
            return True
    return False


def possible_entities(table: TableDraft, time: str, *, may_be_one: bool) -> Iterator[tuple[str, ...]]:
    """The columns that could say whose row it is. With none, the table follows one thing, as a bank statement does."""
    ids = tuple(column.name for column in table.identifiers())
    texts = [each.name for each in table.open_columns() if each.kind == "text" and each not in table.dates]
    repeating = tuple(name for name in texts if not table.has_own_values(name, 1))
    numbers = (each.name for each in table.open_columns() if each.kind == "integer" and each not in table.dates)
    codes = [name for name in numbers if table.distinct([name]) * table.distinct([time]) == table.sampled]
    keys = (tuple(name for name in key if name != time) for key in table.source.unique_keys if time in key)
    groups = (*keys, ids, tuple(dict.fromkeys((*ids, *repeating))), *((name,) for name in (*ids, *repeating, *codes)))
    yield from list(filter(None, dict.fromkeys(groups)))[: thresholds.MAX_TRIES]
    is_list = bool(ids) or table.is_named or len(repeating) < len(texts) or table.key not in ((), (time,))
    if may_be_one or not is_list:
        yield ()


def _guess(draft: ProjectDraft, table: TableDraft, column: Column) -> Guess | None:
    """What a sheet adds up itself is an amount, whatever its name."""
    names, figure = [without_unit(name) for name in table.names(column)], table.figure(column)
    guess = None if _never_adds_up(draft, table, column, names) else _by_name(draft, table, column, names)
    if figure.kind == "balance" and (table.facts.is_ledger or (table.facts.period and (guess or figure.is_summed))):
        return "level"
    if not figure.is_summed:
        return guess
    has_moved = guess == "level" and table.has_negatives(column.name) and not LEVELS.within(*table.names(column))
    has_moved &= any(map(table.has_time_of_day, table.dates))
    return "flow" if has_moved or guess in (None, "unknown") else guess


def _never_adds_up(draft: ProjectDraft, table: TableDraft, column: Column, names: list[str]) -> bool:
    """Rates, codes, ids, and the terms of an offer."""
    no_sum = word_list("amounts.no_sum")
    is_left = LEVELS.within(*names) and word_list("amounts.afterwards").within(*names)
    is_rate = no_sum.within(*names, bracketed(column.name)) or word_list("amounts.exchange_rate").has(*names)
    is_rate = (is_rate and not (_is_units(names) or is_left)) or (names[:1] == ["value"] and no_sum.ends(*table.nouns))
    is_id = id_subject(column.name) is not None and not table.counts_units(column)
    is_id |= column.kind == "integer" and any(name.endswith(("ed by", "ed to")) for name in names)
    if is_rate or is_id or "%" in column.name or table.codes(column):
        return True
    return is_stored_counter(draft, table, column) or table.is_of("terms")


def _by_name(draft: ProjectDraft, table: TableDraft, column: Column, names: list[str]) -> Guess | None:
    def ends(kind: str) -> bool:
        return word_list(f"amounts.{kind}").ends(*names, bracketed(column.name))

    is_proposed = column.name in table.proposed["amount"]
    if column.name in table.proposed["balance"]:
        return "level"
    if ends("price") and not (word_list("amounts.whole").within(*names) or is_proposed):
        if table.is_named or any(map(table.is_quantity, table.open_columns())):
            return None
        return "figure" if ends("figure") else "unknown"  # its comment may call it an amount
    if LEVELS.within(*names) and (column.kind != "integer" or "position" not in names):
        return "level"
    if word_list("amounts.may_be_percent").has(*names) and max(table.figures(column.name), default=0) <= 100:
        return None if table.is_named else "unknown"
    if ends("flow") or (ends("charge") and not table.is_named) or ends("price"):
        return "flow"
    begins = any(word_list("amounts.figure").has(word) for name in names for word in name.split()[:1])
    if ends("figure") or begins or _is_units(names) or is_proposed:
        sides = word_lists("splits.directions").values()  # what went into stock is no stock
        has_moved = any(side.has(bracketed(column.name), name.removesuffix("数量")) for side in sides for name in names)
        return "flow" if has_moved else "level" if table.holds_levels else "figure"
    guess = _by_subject(table, column, names)
    guess = guess or (None if is_serial(table, column) else _by_form(draft, table, column, names))
    return "unknown" if guess in ("flow", "figure") and only_grows(table, column) else guess


def _by_subject(table: TableDraft, column: Column, names: list[str]) -> Guess | None:
    """Its name has no word for an amount: nights, new users, population."""
    if column.kind == "integer" and table.is_of("events") and word_list("amounts.counted").has(*names):
        return "flow"
    if table.is_named or not (table.dates or table.period_parts):
        return None
    if word_list("amounts.happenings").has(*names) and all(singular(n) != n or not n.isascii() for n in names):
        return "flow"
    if "distance" in mentions(names[:1]) and word_list("amounts.measured_in").ends(*names):
        return "flow"
    if word_list("amounts.measured").within(*names):  # unless it is a meter's reading
        return "unknown" if only_grows(table, column, thresholds.MIN_PARTS) else "figure"
    return "level" if not table.is_of("events") and word_list("amounts.populations").ends(*names) else None


def _by_form(draft: ProjectDraft, table: TableDraft, column: Column, names: list[str]) -> Guess | None:
    """Any other number may add up. A count is known by its form: Likes, Loans Issued, 播放量, 参训人次."""
    is_file, is_dated = table.name in draft.project.data_files, table.dates or table.period_parts
    is_scale = word_list("amounts.no_figure").ends(*names) or not mentions(names).isdisjoint(UNITLESS)
    if is_scale and column.kind == "integer":
        return None
    if column.kind == "integer" and any(map(_names_count, names)) and (is_file or (is_dated and not table.is_named)):
        is_left_out = table.figure(column).is_summed is False  # of the sheet's own totals, as a meter's reading is
        are_people = word_list("amounts.people").within(*names) and not any(name.endswith("人次") for name in names)
        is_length = not is_file and word_list("amounts.measured_in").within(*names)
        return "unknown" if is_left_out or (is_dated and are_people) or is_length else "figure"
    if table.is_named or not is_dated:
        return None
    sides, chinese = word_lists("splits.directions").values(), (name for name in names if script_of(name) == "zh")
    if any(name.endswith(forms("charge")) or any(side.ends(name) for side in sides) for name in chinese):
        return "figure"
    return None if column.kind == "integer" and _may_be_code(table, column) else "unknown"


def _is_units(names: list[str]) -> bool:
    return names[:1] in (["units"], ["units sold"], ["units in stock"])


def _names_count(name: str) -> bool:
    first, *rest = name.split() or [""]
    head = first if rest and rest[-1].endswith("ed") else name
    return name.endswith(("数", "量", "人次")) or singular(head) != head


def _may_be_code(table: TableDraft, column: Column) -> bool:
    """Questions group and filter by a priority or a floor, which a metric of that name would prevent."""
    values = table.figures(column.name)
    is_few = len(set(values)) <= min(thresholds.MAX_KINDS, len(values) / 2)
    return is_few or max(values, default=0) <= 100 or column in table.identifiers()
