"""Copying the whole state from SQLite to PostgreSQL. The source is only read."""

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import Connection, Table, func, insert, select

from tieout.errors import Refusal
from tieout.project import load_project, load_settings
from tieout.store import Store
from tieout.store.backends import SqliteBackend
from tieout.store.schema import heartbeats, metadata

if TYPE_CHECKING:
    from langgraph.checkpoint.base import BaseCheckpointSaver

BATCH = 200


def move_project_state(folder: Path | None, url: str) -> dict[str, int]:
    """Returns the rows in each table. It does not open the project's own database."""
    project = load_project(folder)
    with closing(Store.of(project, load_settings(project.folder))) as source:
        return _move(source, url)


def _move(source: Store, url: str) -> dict[str, int]:
    """The rows arrive in one transaction, or not at all."""
    if not isinstance(source.backend, SqliteBackend) or not url.startswith("postgres"):
        hint = "Leave TIEOUT_STATE_URL as it was, and give the new postgresql:// URL to this command."
        raise Refusal("bad_move", "The state moves from SQLite to PostgreSQL.", hint)
    tables = [table for table in metadata.sorted_tables if table is not heartbeats]
    with source.backend.without_workers(), closing(Store(source.backend.folder.parent, url)) as target:
        with source.database.connect() as reading, target.database.begin() as writing:
            reading.exec_driver_sql("BEGIN IMMEDIATE")  # nothing is added behind the copy
            counts = {table.name: _copy(table, reading, writing) for table in tables}
            _copy_checkpoints(source.checkpoints, target.checkpoints)
        return counts


def _copy(table: Table, reading: Connection, writing: Connection) -> int:
    count = select(func.count()).select_from(table)
    if writing.scalar(count):
        raise Refusal("bad_move", f"That database holds a state already, in {table.name}.", "Name an empty one.")
    for rows in reading.execute(select(table)).mappings().partitions(BATCH):
        writing.execute(insert(table), [dict(row) for row in rows])
    if (serial := table.autoincrement_column) is not None:
        writing.execute(select(func.setval(func.pg_get_serial_sequence(table.name, serial.name), func.max(serial))))
    return writing.scalar(count) or 0


def _copy_checkpoints(source: "BaseCheckpointSaver[str]", target: "BaseCheckpointSaver[str]") -> None:
    for saved in list(source.list(None)):
        place = saved.parent_config or {"configurable": saved.config["configurable"] | {"checkpoint_id": None}}
        config = target.put(place, saved.checkpoint, saved.metadata, saved.checkpoint["channel_versions"])
        writes = saved.pending_writes or ()
        for task in {task for task, _, _ in writes}:
            target.put_writes(config, [(channel, value) for by, channel, value in writes if by == task], task)
