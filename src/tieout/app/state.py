"""Moving a project's state, which needs nothing of its database."""

from contextlib import closing
from pathlib import Path

from tieout.project import load_project, load_settings
from tieout.store import Store
from tieout.store.move import move_state


def move_project_state(folder: Path | None, url: str) -> dict[str, int]:
    project = load_project(folder)
    with closing(Store.of(project, load_settings(project.folder))) as store:
        return move_state(store, url)
