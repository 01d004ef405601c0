"""Loading a project's files again, when one has been replaced."""

import time
from collections.abc import Callable
from contextlib import closing

from tieout.engines.files import loads
from tieout.engines.files.cells import bad_file
from tieout.engines.files.engine import FilesEngine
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
