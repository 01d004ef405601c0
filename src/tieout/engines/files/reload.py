"""Loading a project's files again, when one has been replaced."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing

from tieout.engines.files import loads
from tieout.engines.files.cells import bad_file
from tieout.engines.files.engine import FilesEngine
from tieout.engines.files.facts import TableFacts
from tieout.engines.files.load import StagedLoad, load_files
from tieout.errors import SetupError
from tieout.project import Project

SETTLE_S = 0.25
"""How long the files must stay unchanged before they are read: half a CSV file is a valid one."""
MAX_ATTEMPTS = 3


def reload_files(project: Project, validate: Callable[[Project], None], *, force: bool = False) -> list[str]:
    """The notes on the new load. It replaces the old one only if `validate` raises nothing for it."""
    try:
        with loads.reload_lock(project):
            if not force and not loads.is_outdated(project):  # another process has just done it
                return []
            for _ in range(MAX_ATTEMPTS):
                versions = loads.file_versions(project)
                time.sleep(SETTLE_S)
                if loads.file_versions(project) == versions:
                    notes = _reload(project, validate)
                    if not loads.is_outdated(project):
                        return notes
    except OSError as error:
        raise bad_file(f"The files were not loaded: {error.strerror}.", "Check that .tieout can be written.") from None
    raise bad_file("The files were not loaded, because one is still being written.", "Try again when it is saved.")


def _reload(project: Project, validate: Callable[[Project], None]) -> list[str]:
    with load_files(project) as load:
        _require_same_types(project, load)
        _require_same_meaning(project, load)
        try:
            validate(load.project)
        except SetupError as error:
            raise bad_file(f"The files were not loaded. {error.message}", error.hint) from None
        loads.publish(load.project, project)
        return load.notes


def _require_same_types(project: Project, load: StagedLoad) -> None:
    if not load.kept_as_text or not loads.is_loaded(project):
        return
    with closing(FilesEngine(project)) as engine:
        tables = engine.read_schema().tables
    for table in tables:
        for column in table.columns:
            if column.kind != "text" and (reason := load.kept_as_text.get((table.name, column.name))):
                hint = "Correct the file, or list the column under `text:` for it in tieout.yaml."
                raise bad_file(f"The files were not loaded, since a column would lose its type. {reason}", hint)


def _require_same_meaning(project: Project, load: StagedLoad) -> None:
    """The project's definitions rest on what the files said when they were written."""
    for table, old in loads.table_facts(project).items():
        if table in load.facts and (change := next(_changes(project, table, old, load.facts[table]), None)):
            message = f"The files were not loaded, since {project.data_files[table].path} has changed: {change}."
            raise bad_file(message, "Correct the file or tieout.yaml, or run `tieout init` in a new folder.")


def _changes(project: Project, table: str, old: TableFacts, new: TableFacts) -> Iterator[str]:
    if new.blocks > old.blocks:
        yield f"another table now stands under {table}"
    metrics = [metric for metric in project.metrics.values() if table in (metric.sql or "")]
    if old.grain and new.grain != old.grain and any(metric.finest_grain == old.grain for metric in metrics):
        yield f"the periods of {table} are no longer {old.grain}s"
    columns = spec.columns if (spec := (project.tables or {}).get(table)) else {}
    splits = {split for column in columns.values() for split in column.split_by}
    for name in set(new.kept_apart) - set(old.kept_apart):
        if metrics and f"{table}.{name}" not in splits:
            yield f"the rows of {table} no longer add up across {name}"
    for name in old.figures.keys() & new.figures.keys():
        before, after = old.figures[name].unit, new.figures[name].unit
        if after not in (before, None) and any(name in (m.sql or "") and m.unit == before for m in metrics if m.unit):
            yield f"{name} is now in {after}, and its metric's `unit` is {before}"
