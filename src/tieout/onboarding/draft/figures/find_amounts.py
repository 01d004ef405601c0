"""The columns that add up. A name suggests one, and tests of what a row is decide how it may be added."""

import re
from collections.abc import Iterator
from itertools import combinations, islice
from math import isclose
from statistics import median_low
from typing import Literal

from tieout.app.definitions.hypotheses import CarriesOver, Extent, RollsUp, RowPerDate, RunsOn
from tieout.app.definitions.word_list import LEVELS
from tieout.catalog import Column
from tieout.language.nouns import singular
from tieout.language.scripts import script_of
from tieout.onboarding.draft.doubts import Doubt, Option, no_sum
from tieout.onboarding.draft.figures.flows import day_read, is_money_of_events, names_events, starts_afresh
from tieout.onboarding.draft.figures.further_metrics import MAX_CODES, UNITLESS
from tieout.onboarding.draft.figures.repeats import is_of_one_event, once_for_each, repeats_within
from tieout.onboarding.draft.figures.running_balances import changes_of, last_of_each, running_balance
from tieout.onboarding.draft.figures.units import set_unit
from tieout.onboarding.draft.messages import Wording, wording
from tieout.onboarding.draft.model import Amount, Entries, ProjectDraft, TableDraft
from tieout.onboarding.draft.names import bracketed, id_subject, without_unit
from tieout.onboarding.draft.schema.date_formats import day_of
from tieout.onboarding.draft.schema.find_times import is_readable
from tieout.onboarding.draft.words import word_list, word_lists
from tieout.project.kinds import NUMERIC
from tieout.project.open_questions import Withheld
from tieout.questions.glossary import mentions
from tieout.questions.words import forms

MAX_TABLES = 40
MAX_AMOUNTS = 8
MAX_SUMMED = 40
MAX_ENTITIES = 4
MIN_RISES = 6
MIN_SUMS = 5
STILL = 0.02
SLOW = 0.1
SPARSE = 0.3
"""With fewer of its dates than `RowPerDate` asks for, but this many, a table may still hold snapshots."""

Guess = Literal["flow", "level", "figure", "unknown"]

_NUMBER = re.compile(r"(-?[\d.]+(e[-+]?\d+)?)?", re.IGNORECASE)


def find_amounts(draft: ProjectDraft) -> None:
    guesses = {table: _guesses(draft, table) for table in draft.measurable}
    known = {table: any(guess != "unknown" for guess in own.values()) for table, own in guesses.items()}
    tables = sorted(filter(guesses.__getitem__, guesses), key=lambda t: (not known[t], not t.dates, -t.size))
    for number, table in enumerate(tables[:MAX_TABLES], 1):
        draft.progress(f"Testing the amounts of table {number} of {min(len(tables), MAX_TABLES)}")
        extents = draft.tests.extents(table.source, [column.name for column in guesses[table]])
        for column, guess in guesses[table].items():
            if not _is_share(column, extents.get(column.name)):
                amount = Amount(table, column)
                _test(draft, amount, guess, extents.get(column.name))
                draft.amounts.append(amount)
        _settle_sums_of_two(draft, table)


def _settle_sums_of_two(draft: ProjectDraft, table: TableDraft) -> None:
    """What equals two amounts of its row adds up as they do, whatever its name."""
    amounts = [each for each in draft.amounts_of(table) if each.is_money and each.entries.keys() <= {"unit"}]
    parts = [each.column.name for each in amounts if not each.doubts and not each.repeats]
    for amount in amounts:
        name = amount.column.name
        if [doubt.name for doubt in amount.doubts] != [table.question_name(name, "adds_up")]:
            continue
        for pair in combinations(parts, 2):
            rows = [row for _, row in table.numbers([name, *pair])]
            is_seen = len({whole for whole, first, second in rows if first and second}) >= MIN_SUMS
            if is_seen and all(isclose(whole, first + second, abs_tol=0.011) for whole, first, second in rows):
                amount.doubts.clear()
                draft.assume(table, f"{amount.column.ref} is {' plus '.join(pair)}, and adds up as they do.")
                break


def _guesses(draft: ProjectDraft, table: TableDraft) -> dict[Column, Guess]:
    """Money first, then quantities, then the numbers whose names say nothing."""
    taken = {*table.key, *table.foreign, *table.flags, *table.period_parts, *(column.name for column in table.dates)}
    numbers = (each for each in table.open_columns() if each.kind in NUMERIC and each.name not in taken)
    found = {
        each: guess for each in numbers if table.values(each.name) and (guess := _guess_in_sheet(draft, table, each))
    }
    ranked = sorted(found, key=lambda column: (found[column] == "unknown", table.is_quantity(column)))
    summed = [each for each in ranked[:MAX_SUMMED] if table.figure(each).is_summed]
    return {column: found[column] for column in (*ranked[:MAX_AMOUNTS], *summed)}


def _guess_in_sheet(draft: ProjectDraft, table: TableDraft, column: Column) -> Guess | None:
    """What a sheet adds up itself is an amount, whatever its name."""
    guess, figure = _guess(draft, table, column), table.figure(column)
    if figure.kind == "balance" and (table.facts.is_ledger or (table.facts.period and (guess or figure.is_summed))):
        return "level"
    is_signed = any(str(value).startswith("-") for value in table.values(column.name))
    has_times = any(map(table.has_time_of_day, table.dates))
    has_moved = guess == "level" and is_signed and not LEVELS.within(*table.names(column)) and has_times
    return "flow" if figure.is_summed and (has_moved or guess in (None, "unknown")) else guess


def _guess(draft: ProjectDraft, table: TableDraft, column: Column) -> Guess | None:
    names = [without_unit(name) for name in table.names(column)]
    ending = [*names, bracketed(column.name)]

    def ends(kind: str) -> bool:
        return word_list(f"amounts.{kind}").ends(*ending)

    is_units = names[:1] in (["units"], ["units sold"], ["units in stock"])
    is_left = LEVELS.within(*names) and word_list("amounts.afterwards").within(*names)
    is_rate = word_list("amounts.no_sum").within(*ending) or word_list("amounts.exchange_rate").has(*names)
    if "%" in column.name or (is_rate and not (is_units or is_left)) or table.codes(column):
        return None
    is_id = id_subject(column.name) is not None and not table.counts_units(column)
    if is_id or is_stored_counter(draft, table, column) or table.is_of("terms"):
        return None
    if names[:1] == ["value"] and word_list("amounts.no_sum").ends(*table.nouns):  # that of an exchange rate
        return None
    if column.name in table.proposed["balance"]:
        return "level"
    is_total, is_proposed = word_list("amounts.whole").within(*names), column.name in table.proposed["amount"]
    if ends("price") and not (is_total or is_proposed):
        if table.is_named or any(map(table.is_quantity, table.open_columns())):
            return None
        return "figure" if ends("figure") else "unknown"  # its comment may call it an amount
    is_level = LEVELS.within(*names) and (column.kind != "integer" or "position" not in names)
    if is_level:
        return "level"
    if word_list("amounts.may_be_percent").has(*names) and all(map(_is_at_most_100, table.values(column.name))):
        return None if table.is_named else "unknown"
    if ends("flow") or (ends("charge") and not table.is_named) or ends("price"):
        return "flow"
    begins = any(word_list("amounts.figure").has(word) for name in names for word in name.split()[:1])
    if ends("figure") or begins or is_units or is_proposed:
        holds_levels = LEVELS.within(*table.nouns) and not table.is_of("events")
        sides = word_lists("splits.directions").values()  # what went into stock is no stock
        has_moved = any(side.has(bracketed(column.name), name.removesuffix("数量")) for side in sides for name in names)
        return "flow" if has_moved else "level" if holds_levels else "figure"
    guess = _guess_from_plain_name(table, column, names) or _guess_from_form(draft, table, column, names)
    return "unknown" if guess in ("flow", "figure") and _only_grows(table, column) else guess


def _only_grows(table: TableDraft, column: Column) -> bool:
    """In the first rows, as a count to date does. A few corrections may lower it."""
    if not table.time or table.grain == "year":
        return False
    entities = _entities(table, table.source.columns[table.time], may_be_one=True)
    for steps in (list(changes_of(table, column.name, table.time, entity)) for entity in entities):
        if sum(step > 0 for step in steps) >= max(MIN_RISES, 20 * sum(step < 0 for step in steps)):
            return True
    return False


def _guess_from_plain_name(table: TableDraft, column: Column, names: list[str]) -> Guess | None:
    """Its name has no word for an amount: nights, new users, population."""
    is_dated = bool(table.dates or table.period_parts) and not table.is_named
    if column.kind == "integer" and table.is_of("events") and word_list("amounts.counted").has(*names):
        return "flow"
    if (
        is_dated
        and word_list("amounts.happenings").has(*names)
        and all(singular(name) != name or not name.isascii() for name in names)
    ):
        return "flow"
    if is_dated and "distance" in mentions(names[:1]) and word_list("amounts.measured_in").ends(*names):
        return "flow"
    if is_dated and not table.is_of("events") and word_list("amounts.populations").ends(*names):
        return "level"
    return None


def _guess_from_form(draft: ProjectDraft, table: TableDraft, column: Column, names: list[str]) -> Guess | None:
    """Any other number may add up. A count is known by its form: Likes, Loans Issued, 播放量, 参训人次."""
    is_file, is_dated = table.name in draft.project.data_files, table.dates or table.period_parts
    is_scale = word_list("amounts.no_figure").ends(*names) or not mentions(names).isdisjoint(UNITLESS)
    if is_scale and column.kind == "integer":
        return None
    if column.kind == "integer" and any(map(_names_count, names)) and (is_file or (is_dated and not table.is_named)):
        is_left_out = table.figure(column).is_summed is False  # of the sheet's own totals, as a meter's reading is
        is_seen_again = is_dated and word_list("amounts.people").within(*names) and not _counts_times(names)
        is_length = not is_file and word_list("amounts.measured_in").within(*names)
        return "unknown" if is_left_out or is_seen_again or is_length else "figure"
    if table.is_named or not is_dated:
        return None
    sides = word_lists("splits.directions").values()
    if any(name.endswith(forms("charge")) or any(side.ends(name) for side in sides) for name in names if _is_zh(name)):
        return "figure"
    return None if column.kind == "integer" and _may_be_code(table, column) else "unknown"


def _is_zh(name: str) -> bool:
    return script_of(name) == "zh"


def _names_count(name: str) -> bool:
    first, *rest = name.split() or [""]
    head = first if rest and rest[-1].endswith("ed") else name
    return name.endswith(("数", "量", "人次")) or singular(head) != head


def _counts_times(names: list[str]) -> bool:
    return any(name.endswith("人次") for name in names)


def _may_be_code(table: TableDraft, column: Column) -> bool:
    """Questions group and filter by a priority or a floor, which a metric of that name would prevent."""
    values = table.values(column.name)
    is_small = all(_is_at_most_100(value) for value in values)
    return is_small or len(set(values)) <= min(MAX_CODES, len(values) / 2) or column in table.identifiers()


def _is_at_most_100(value: object) -> bool:
    return bool(_NUMBER.fullmatch(str(value))) and float(str(value)) <= 100


def is_stored_counter(draft: ProjectDraft, table: TableDraft, column: Column) -> bool:
    """Such as a role's staff_count. It can be stale, and the rows that it counts are there to be counted."""
    counter, before = word_list("amounts.counter"), word_list("amounts.counter_before")
    names = table.names(column) if column.kind == "integer" else []
    counted = [counter.without(name) for name in names if counter.ends(name) and "total" not in name]
    counted += [before.without(name) for name in names if before.within(name) and singular(name) != name]
    return any(draft.by_noun.get(noun, table) is not table for noun in counted)


def _is_share(column: Column, extent: Extent | None) -> bool:
    ends = [str(value) for value in extent[1:]] if extent else []
    is_fractional = column.kind != "integer" and all(value and _NUMBER.fullmatch(value) for value in ends)
    return is_fractional and 0 < max((abs(float(value)) for value in ends), default=0) < 1


def _test(draft: ProjectDraft, amount: Amount, guess: Guess, extent: Extent | None) -> None:
    table = amount.table
    set_unit(draft, amount)
    # SQLite keeps text in a column of any type, and sorts it after every number.
    if extent and isinstance(extent.greatest, str) and not _NUMBER.fullmatch(extent.greatest):
        _doubt(amount, "text", [Option(wording("option.yes")), Option(wording("option.no"), withhold=True)])
    elif key := repeats_within(draft, amount):
        _set_repeated(draft, amount, key, guess)
    elif leaves := _without_subtotals(draft, amount):
        _doubt(amount, "subtotals", [Option(wording("option.leaves"), leaves), Option(wording("option.own"))])
    elif extent and _is_placeholder(amount, extent.greatest):
        kept = f"{draft.spelling.column(table.source, amount.column.name)} <> {extent.greatest}"
        options = [Option(wording("option.no"), {"where": kept}), Option(wording("option.yes"))]
        _doubt(amount, "placeholder", options, value=str(extent.greatest))
    elif running := _running_balance(draft, amount, guess):
        _set_running(draft, amount, running)
    elif guess == "level":
        _test_level(draft, amount)
    elif table.is_of("copies") and any(table.is_named_after(other) for other in draft.parents(table)):
        _doubt(amount, "copies", [Option(wording("option.own")), no_sum()])
    elif balance := _as_unnamed_level(draft, amount, guess):
        _doubt(amount, "level", [Option(wording("option.flow")), Option(wording("option.level"), balance)])
    elif guess == "unknown" and not _adds_up_as_money(draft, amount):
        _doubt(amount, "adds_up", [Option(wording("option.add")), no_sum()])
    elif table.is_named and not _is_of_an_event(amount, guess):
        _mark_total_to_date(draft, amount)


def _adds_up_as_money(draft: ProjectDraft, amount: Amount) -> bool:
    table, column = amount.table, amount.column
    is_ruled_out = table.figure(column).is_summed is False or word_list("amounts.people").within(*table.names(column))
    if is_ruled_out or not is_money_of_events(amount) or _only_grows(table, column):
        return False
    draft.assume(table, f"{column.ref} is what happened on each row's date, and is added up.")
    return True


def _is_placeholder(amount: Amount, greatest: object) -> bool:
    """Such as 99999999 among amounts of a few hundred."""
    sizes = [abs(value) for _, (value,) in amount.table.numbers([amount.column.name]) if value]
    is_nines = bool(re.fullmatch(r"9{5,}(\.[09]*)?", str(greatest)))
    return is_nines and bool(sizes) and float(str(greatest)) > 100 * median_low(sizes)


def _set_repeated(draft: ProjectDraft, amount: Amount, key: Column, guess: Guess) -> None:
    table, title = amount.table, amount.table.title(key)
    amount.repeats = True
    if (
        key.name not in table.foreign
        and not id_subject(key.name)
        and table.is_constant_within(table.time or "", key.name)
    ):
        table.repeated_key = key.name
    once = None if guess == "level" else once_for_each(draft, amount, key)
    if once and guess != "unknown" and amount.is_money and is_of_one_event(draft, amount, key):
        amount.entries |= once
        draft.assume(table, f"{amount.column.ref} is repeated on the rows of one {key.name}, and is counted once.")
    else:
        shared = [Option(wording("option.once", key=title), once)] if once else []
        _doubt(amount, "repeated", [Option(wording("option.own")), no_sum(), *shared], key=title)


def _is_of_an_event(amount: Amount, guess: Guess) -> bool:
    """A row with a name can still be an event, such as a deal: it has a plain date, or a plain amount."""
    table = amount.table
    dated_by = table.names(table.source.columns[table.time]) if table.time else []
    is_plain = guess == "figure" and not table.is_quantity(amount.column) and not table.are_people
    return is_plain or any(word_list(f"times.{kind}").has(*dated_by) for kind in ("plain", "period"))


def _mark_total_to_date(draft: ProjectDraft, amount: Amount) -> None:
    """A product's sales did not all happen on the day that it was added, and may not have on its other date."""
    table = amount.table
    if table.time and table.has_event_time:
        options = [Option(wording("option.to_date"), {"undated": True}), Option(wording("option.on_date"))]
        _doubt(amount, "to_date", options, "periods", time=table.title(table.source.columns[table.time]))
    else:
        amount.entries["undated"] = True
        draft.assume(table, f"{amount.column.ref} is a total to date, so no period applies to it.")


def _without_subtotals(draft: ProjectDraft, amount: Amount) -> Entries | None:
    """The condition for the rows with none below them, where the others hold their totals."""
    table, spell = amount.table.source, draft.spelling
    for join in (each for each in draft.joins_from(amount.table) if each.one is each.many):
        key, parent = join.one_columns[0], join.many_columns[0]
        if draft.tests.holds(table, RollsUp(amount.column.name, key, parent)):
            below = f"SELECT 1 FROM {spell.table(table)} AS below WHERE below.{spell.name(parent)}"
            return {"where": f"NOT EXISTS ({below} = {spell.column(table, key)})"}
    return None


def _doubt(
    amount: Amount, kind: str, options: list[Option], withholds: Withheld = "figures", **values: Wording | str
) -> None:
    table = amount.table
    text = wording(
        f"question.{kind}", column=table.title(amount.column), rows=table.rows_title, table=table.rows_title, **values
    )
    amount.doubts.append(
        Doubt(table.question_name(amount.column.name, kind), text, options, withholds, is_from_data=kind != "adds_up")
    )


def _test_level(draft: ProjectDraft, amount: Amount) -> None:
    table = amount.table
    if table.facts.period:
        amount.entries["over_time"] = day_read(amount)
    elif table.period_parts:
        amount.entries |= {"over_time": day_read(amount)} if table.grain else {}
        amount.split_by += [] if table.grain else [f"{table.name}.{name}" for name in table.period_parts]
        draft.assume(table, f"{amount.column.ref} is a balance, and is not added up over periods.")
    elif found := _snapshots(draft, table):
        amount.entries |= _balance(amount, found)
        day = f"{amount.entries['over_time']} {found.time}"
        draft.assume(table, f"{amount.column.ref} is a balance: it is read on the period's {day}.")
    elif table.figure(amount.column).is_summed or _has_a_row_for_each_thing(draft, table):
        amount.entries["undated"] = True
        draft.assume(table, f"{amount.column.ref} is the level now, so no period applies to it.")
    elif owed := _part_still_owed(draft, amount):
        amount.entries["undated"] = True
        draft.assume(table, f"{amount.column.ref} is what is left now of each row's {owed}, so no period applies.")
    else:
        sparse = _snapshots(draft, table, SPARSE, may_be_one=True)
        levels = [Option(wording("option.level"), _balance(amount, sparse))] if sparse else []
        _doubt(amount, "running", [Option(wording("option.own")), *levels, no_sum()])


def _part_still_owed(draft: ProjectDraft, amount: Amount) -> str | None:
    """An invoice's balance is never more than its amount, and is often nothing. An account's is neither."""
    table, spell = amount.table, draft.spelling
    if table.is_of("ledgers") or not any(value == 0 for _, (value,) in table.numbers([amount.column.name])):
        return None
    for total in (each for each in _guesses(draft, table) if Amount(table, each).is_plain):
        is_more = f"ABS({spell.name(amount.column.name)}) > ABS({spell.name(total.name)}) + 0.005"
        is_one_each = table.is_of("events") and len(table.key) == 1
        if is_one_each and draft.tests.share(table.source, draft.workspace.engine.syntax.parse(is_more)) == 0:
            return total.name
    return None


def _running_balance(draft: ProjectDraft, amount: Amount, guess: Guess) -> RunsOn | None:
    """Whatever its name. A stock that has a row for every day runs on too, but is read as snapshots."""
    table = amount.table
    changes = [each.name for each, own in _guesses(draft, table).items() if own != "level" and each != amount.column]
    if not table.time or not changes or table.is_named:
        return None
    if guess == "flow":  # sales that grow by the same 50 as a fixed cost are no balance
        changes = [name for name in changes if table.distinct([name]) > 2 and table.sampled >= MIN_SUMS]
    found = running_balance(draft, amount, changes, _entities(table, table.source.columns[table.time], may_be_one=True))
    snapshots = found and found.entity and guess == "level" and _snapshots(draft, table)
    return None if snapshots else found


def _set_running(draft: ProjectDraft, amount: Amount, found: RunsOn) -> None:
    """An account with no row in a period still has a balance, which a figure for that period would lack."""
    table = amount.table
    if not (entries := last_of_each(draft, amount, found)):
        _doubt(amount, "running", [Option(wording("option.own")), no_sum()])
        return
    amount.entries |= entries
    moved = " and ".join(found.changes)
    draft.assume(table, f"{amount.column.ref} is a running balance of {moved}: only the last is read.")
    if found.entity:
        options = [Option(wording("option.yes")), Option(wording("option.no_date"), withhold=True)]
        _doubt(amount, "idle", options, "periods", key=table.title(table.source.columns[found.entity[0]]))


def _as_unnamed_level(draft: ProjectDraft, amount: Amount, guess: Guess) -> Entries | None:
    """Daily sales have the shape of snapshots too, so this is only ever a question."""
    table = amount.table
    is_in_snapshots = LEVELS.within(*table.nouns) and not table.is_of("events")
    says_flow = guess == "flow" or table.is_of("events") or word_list("amounts.flow").within(*table.nouns)
    if says_flow and not is_in_snapshots:
        return None
    # Where things come and go, as in a pipeline, only amounts that stand still tell snapshots from events.
    full = _snapshots(draft, table)
    if not (found := full or _snapshots(draft, table, SPARSE)):
        return None
    is_fixed_price = not full and table.distinct([amount.column.name]) == 1
    if is_fixed_price or starts_afresh(amount, found):
        return None
    step = STILL if not full else SLOW if names_events(amount) else CarriesOver.max_step
    is_level = draft.tests.holds(table.source, CarriesOver(amount.column.name, found.time, found.entity, step))
    return None if is_level is False else _balance(amount, found)


def _balance(amount: Amount, found: RowPerDate) -> Entries:
    return {"over_time": day_read(amount, found), "time": f"{amount.table.name}.{found.time}"}


def _snapshots(
    draft: ProjectDraft, table: TableDraft, coverage: float = RowPerDate.coverage, *, may_be_one: bool = False
) -> RowPerDate | None:
    for time in sorted(table.dates, key=lambda column: column.name != table.time)[:2]:
        for entity in _entities(table, time, may_be_one=may_be_one):
            guess = RowPerDate(time.name, entity, coverage)
            if _is_daily(table, guess) and draft.tests.holds(table.source, guess) and is_readable(draft, time, table):
                return guess
    return None


def _is_daily(table: TableDraft, guess: RowPerDate) -> bool:
    """A balance is read on a day, so hourly snapshots would be added up."""
    days = map(day_of, table.cells.get(guess.time, ()))
    rows = list(zip(days, *(map(str, table.cells.get(name, ())) for name in guess.entity), strict=False))
    return len(set(rows)) == len(rows)


def _entities(table: TableDraft, time: Column, *, may_be_one: bool) -> Iterator[tuple[str, ...]]:
    """The columns that could say whose row it is. With none, the table follows one thing, as a bank statement does."""
    ids = tuple(column.name for column in table.identifiers())
    texts = [each.name for each in table.open_columns() if each.kind == "text" and each not in table.dates]
    repeating = tuple(name for name in texts if len(set(table.values(name))) < len(table.values(name)))
    declared = (key for key in table.source.unique_keys if time.name in key)
    keys = (tuple(name for name in key if name != time.name) for key in declared)
    groups = (*keys, ids, tuple(dict.fromkeys((*ids, *repeating))), *((name,) for name in (*ids, *repeating)))
    yield from islice(filter(None, dict.fromkeys(groups)), MAX_ENTITIES)
    is_list = bool(ids) or table.is_named or len(repeating) < len(texts) or table.key not in ((), (time.name,))
    if may_be_one or not is_list:
        yield ()


def _has_a_row_for_each_thing(draft: ProjectDraft, table: TableDraft) -> bool:
    if table.is_named or (not table.dates and not table.is_of("events") and not table.identifiers()):
        return True
    ids = [column.name for column in table.identifiers()]
    is_history = table.is_of("events") or table.has_event_time
    return bool(ids) and not is_history and draft.probes.repeats(table.source, ids) is False
