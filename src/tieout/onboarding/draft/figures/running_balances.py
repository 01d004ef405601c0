"""A ledger's running balance: each row's is the one before, plus or minus what moved."""

from collections.abc import Iterable, Iterator
from itertools import combinations, pairwise

from tieout.app.definitions.hypotheses import RunsOn
from tieout.onboarding.draft.figures.repeats import one_row_of_each, shared_within
from tieout.onboarding.draft.model import Amount, Entries, ProjectDraft, TableDraft

MAX_CHANGES = 3


def running_balance(
    draft: ProjectDraft, amount: Amount, changes: list[str], entities: Iterable[tuple[str, ...]]
) -> RunsOn | None:
    """What moved is one of `changes`, or the difference of two, such as a debit and a credit."""
    table, changes = amount.table, changes[:MAX_CHANGES]
    then_by = table.key if len(table.key) == 1 and table.key[0] in table.cells and table.key != (table.time,) else ()
    then_by = (table.facts.order,) if table.facts.order else then_by
    guesses = (
        RunsOn(amount.column.name, moved, table.time or "", entity, then_by)
        for entity in entities
        for moved in (*combinations(changes, 1), *combinations(changes, 2))
    )
    return next((each for each in guesses if _holds(draft, table, each)), None)


def last_of_each(draft: ProjectDraft, amount: Amount, found: RunsOn) -> Entries | None:
    """The keys of its metric. None where several rows share a time, and nothing says which is the last."""
    table, moment = amount.table, [found.time, *found.entity]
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


def changes_of(table: TableDraft, column: str, time: str, entity: tuple[str, ...]) -> Iterator[float]:
    """From each of an entity's first rows to its next."""
    return (step for step, _ in _steps(table, RunsOn(column, (column,), time, entity)))


def _holds(draft: ProjectDraft, table: TableDraft, guess: RunsOn) -> bool:
    """It must first show in a third of the first rows, which may skip some of an account's. That saves sorting a table
    for each guess. If the database cannot test it, those rows decide."""
    fits = [abs(abs(step) - abs(moved)) < 0.005 for step, moved in _steps(table, guess) if moved]
    if sum(fits) * 3 <= len(fits):
        return False
    tested = draft.tests.holds(table.source, guess)
    return guess.holds([len(fits), sum(fits)]) if tested is None else tested


def _steps(table: TableDraft, guess: RunsOn) -> Iterator[tuple[float, float]]:
    def place(row: int) -> list[str]:
        return [str(table.cells[name][row]).zfill(20) for name in (*guess.entity, guess.time, *guess.then_by)]

    def number(name: str, row: int) -> float:
        try:
            return float(table.cells[name][row])
        except (TypeError, ValueError):
            return 0

    rows = sorted(range(table.sampled), key=place) if table.cells.keys() >= set(guess.columns) else []
    for before, row in pairwise(rows):
        if all(table.cells[name][before] == table.cells[name][row] for name in guess.entity):
            first, *second = (number(name, row) for name in guess.changes)
            yield number(guess.column, row) - number(guess.column, before), abs(first) - abs(sum(second))
