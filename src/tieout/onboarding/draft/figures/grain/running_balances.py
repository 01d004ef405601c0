"""A ledger's running balance: each row's is the one before, plus or minus what moved. Only the last is read."""

from itertools import combinations, pairwise
from math import isclose

from tieout.app.definitions.hypotheses import RunsOn
from tieout.onboarding.draft.doubts import option, withholding
from tieout.onboarding.draft.figures.columns.numbers import Guess, guess_numbers, possible_entities
from tieout.onboarding.draft.figures.grain.levels import snapshots
from tieout.onboarding.draft.figures.grain.repeats import one_row_of_each, shared_within
from tieout.onboarding.draft.figures.thresholds import MAX_TRIES, MIN_PARTS, ROUNDING
from tieout.onboarding.draft.model import Amount, Entries, ProjectDraft, TableDraft


def settle_running_balance(draft: ProjectDraft, amount: Amount, guess: Guess) -> bool:
    """Whatever its name. A stock that has a row for every day runs on too, but is read as snapshots."""
    table, found = amount.table, _running(draft, amount, guess)
    if not found or (found.entity and guess == "level" and snapshots(draft, table)):
        return False
    if not (entries := _last_of_each(draft, table, found)):
        amount.ask("running", [option("own"), withholding("no_sum")])
        return True
    amount.entries |= entries
    moved = " and ".join(found.changes)
    draft.assume(table, f"{amount.column.ref} is a running balance of {moved}: only the last is read.")
    if found.entity:  # an account with no row in a period still has a balance, which that period's figure would lack
        key = table.title(table.source.columns[found.entity[0]])
        amount.ask("idle", [option("yes"), withholding("no_date")], "periods", key=key)
    return True


def _running(draft: ProjectDraft, amount: Amount, guess: Guess) -> RunsOn | None:
    """What moved is another column, or the difference of two, such as a debit and a credit."""
    table = amount.table
    if not table.time or table.is_named:
        return None
    others = (each for each, own in guess_numbers(draft, table).items() if own != "level")
    changes = [each.name for each in others if each != amount.column]
    if guess == "flow":  # sales that grow by the same 50 as a fixed cost are no balance
        changes = [name for name in changes if table.distinct([name]) >= MIN_PARTS and table.sampled > MIN_PARTS]
    then_by = table.key if len(table.key) == 1 and table.key[0] in table.cells and table.key != (table.time,) else ()
    guesses = (
        RunsOn(amount.column.name, moved, table.time, entity, (table.facts.order,) if table.facts.order else then_by)
        for entity in possible_entities(table, table.time, may_be_one=True)
        for size in (1, 2)
        for moved in combinations(changes[:MAX_TRIES], size)
    )
    return next((each for each in guesses if _holds(draft, table, each)), None)


def _holds(draft: ProjectDraft, table: TableDraft, guess: RunsOn) -> bool:
    """It must first show in a third of the first rows, which may skip some of an account's. That saves sorting a table
    for each guess. If the database cannot test it, those rows decide."""
    series = table.series([guess.column, *guess.changes], [guess.time, *guess.then_by], guess.entity)
    fits = [
        isclose(abs(now - before), moved, abs_tol=ROUNDING)
        for each in series
        for (before, *_), (now, first, *second) in pairwise(each)
        if (moved := abs(abs(first) - abs(sum(second))))
    ]
    if sum(fits) * 3 <= len(fits):
        return False
    tested = draft.tests.holds(table.source, guess)
    return guess.holds([len(fits), sum(fits)]) if tested is None else tested


def _last_of_each(draft: ProjectDraft, table: TableDraft, found: RunsOn) -> Entries | None:
    """The keys of its metric. None where several rows share a time, and nothing says which is the last."""
    moment = [found.time, *found.entity]
    shared = shared_within(draft, table, found.entity[0]) if found.entity else []
    entries: Entries = {
        "over_time": "last",
        "time": f"{table.name}.{found.time}",
        "per": list(found.entity),
        "snapshot": "moment",
        "dimensions": list(dict.fromkeys((*moment, *shared))),
    }
    if found.then_by and "require_time_range" not in table.entries:
        return entries | {"where": one_row_of_each(draft, table, moment, found.then_by[0], "MAX", filled=found.column)}
    return entries if draft.probes.repeats(table.source, moment) is False else None
