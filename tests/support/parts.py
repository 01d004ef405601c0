"""The stages up to the gate, put together for a test."""

from dataclasses import dataclass
from pathlib import Path

from tieout.catalog import Catalog, build_catalog
from tieout.engines import Engine, open_engine
from tieout.gate import Gate
from tieout.project import FILE_NAME, Project, load_project
from tieout.store import Store


@dataclass(frozen=True)
class Parts:
    project: Project
    engine: Engine
    store: Store
    catalog: Catalog
    gate: Gate

    def close(self) -> None:
        self.engine.close()
        self.store.close()

    def __enter__(self) -> "Parts":
        return self

    def __exit__(self, *_) -> None:
        self.close()


def assemble(folder: Path, yaml_text: str) -> Parts:
    """Writes the project file into the folder, and opens it."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / FILE_NAME).write_text(yaml_text, encoding="utf-8")
    project = load_project(folder)
    engine, store = open_engine(project), Store(folder)
    try:
        catalog = build_catalog(project, engine.read_schema(), engine)
        return Parts(project, engine, store, catalog, Gate(catalog, engine, store.queries))
    except BaseException:
        engine.close()
        store.close()
        raise
