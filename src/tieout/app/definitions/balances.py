"""Finding a metric that adds up a table of snapshots over time, for `tieout check`."""

from collections.abc import Iterator

from tieout.app.definitions.hypotheses import CarriesOver, DataTests, RowPerDate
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
        entity = _entity(table, time, catalog)
        guesses = RowPerDate(time.name, entity, MIN_COVERAGE), CarriesOver(column.name, time.name, entity)
        if time.table == table.name and all(tests.holds(table, guess) for guess in guesses):
            message = (
                f"{table.name} looks like a table of snapshots: {column.name} is recorded again for each {time.name}, "
                "and changes little. Added up over a period, it would be counted many times."
            )
            hint = "If it is a balance, give the metric `over_time: last`."
            yield TieoutError("summed_snapshots", project.mistake(("metrics", name), message).message, hint)


def _entity(table: Table, time: Column, catalog: Catalog) -> tuple[str, ...]:
    """The columns that say what a row is a snapshot of: the rest of a key that has the date, or else all its labels."""
    if key := next((key for key in table.unique_keys if time.name in key), None):
        return tuple(name for name in key if name != time.name)
    foreign = tuple(name for join in catalog.joins if join.many == table.name for name in join.many_columns)
    labels = (column for column in table.columns.values() if column.kind == "text" or column.name.endswith("_id"))
    names = (column.name for column in labels if not column.spec.mask and (column.name,) not in table.unique_keys)
    return tuple(name for name in dict.fromkeys((*foreign, *names)) if name != time.name)
