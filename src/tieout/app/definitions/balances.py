"""Finding a metric that adds up a table of snapshots over time, for `tieout check`."""

from collections.abc import Iterator

from tieout.app.definitions.hypotheses import CarriesOver, DataTests, RowPerDate
from tieout.app.definitions.word_list import LEVELS
from tieout.app.workspace import Workspace
from tieout.catalog import Catalog, Column, Table
from tieout.errors import TieoutError
from tieout.project import Caller

MIN_COVERAGE = 0.2
"""Accounts come and go, so a table of their snapshots has rows for only a part of all accounts and dates."""


def summed_snapshots(workspace: Workspace, caller: Caller) -> Iterator[TieoutError]:
    catalog, project, tests = workspace.catalog, workspace.project, DataTests(workspace.probes(caller))
    for name, column, time in workspace.metrics.sums_over_time():
        table = catalog.tables[column.table]
        if time.table == table.name and _is_snapshot(column, time, catalog, tests):
            message = (
                f"{table.name} looks like a table of snapshots, in which {column.name} is recorded again for each "
                f"{time.name}. Added up over a period, it would be counted many times."
            )
            hint = "If it is a balance, give the metric `over_time: last`."
            yield TieoutError("summed_snapshots", project.mistake(("metrics", name), message).message, hint)


def _is_snapshot(column: Column, time: Column, catalog: Catalog, tests: DataTests) -> bool:
    """Daily sales also have a row for each date, so the names or the values must speak of a level too."""
    table = catalog.tables[column.table]
    entity = _entity(table, time, catalog)
    if LEVELS.within(column.name, table.info.name) and tests.holds(table, RowPerDate(time.name, entity)):
        return True
    guesses = RowPerDate(time.name, entity, MIN_COVERAGE), CarriesOver(column.name, time.name, entity)
    return all(tests.holds(table, guess) for guess in guesses)


def _entity(table: Table, time: Column, catalog: Catalog) -> tuple[str, ...]:
    """The columns that say what a row is a snapshot of: the rest of a key that has the date, or else all its labels."""
    if key := next((key for key in table.unique_keys if time.name in key), None):
        return tuple(name for name in key if name != time.name)
    foreign = tuple(name for join in catalog.joins if join.many == table.name for name in join.many_columns)
    labels = (column for column in table.columns.values() if column.kind == "text" or column.name.endswith("_id"))
    names = (column.name for column in labels if not column.spec.mask and (column.name,) not in table.unique_keys)
    return tuple(name for name in dict.fromkeys((*foreign, *names)) if name != time.name)
