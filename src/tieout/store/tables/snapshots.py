"""Things that are slow to read from the database and can always be read again, such as its schema."""

from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import Column, ColumnElement, DateTime, Engine, String, Table, Text, delete, select

from tieout.store.database import metadata, upsert, utc_now

snapshots = Table(
    "snapshots",
    metadata,
    Column("name", String(255), primary_key=True),
    Column("version", Text, nullable=False),
    Column("at", DateTime, nullable=False),
    Column("content", Text, nullable=False),
)

FIRST_SEEN = "first_seen_columns"
"""The one snapshot that cannot be read again, since it is of the past."""


@dataclass(frozen=True)
class Snapshot:
    content: str
    age: timedelta


class Snapshots:
    def __init__(self, database: Engine) -> None:
        self._database = database

    def get(self, name: str, version: str) -> Snapshot | None:
        """The snapshot, if it was made from this version of whatever it depends on."""
        return self._first(snapshots.c.name == name, snapshots.c.version == version)

    def latest(self, name: str) -> Snapshot | None:
        """The snapshot, of whichever version."""
        return self._first(snapshots.c.name == name)

    def put(self, name: str, version: str, content: str) -> None:
        upsert(self._database, snapshots, name=name, version=version, at=utc_now(), content=content)

    def clear(self) -> None:
        with self._database.begin() as connection:
            connection.execute(delete(snapshots).where(snapshots.c.name != FIRST_SEEN))

    def _first(self, *conditions: ColumnElement[bool]) -> Snapshot | None:
        with self._database.connect() as connection:
            row = connection.execute(select(snapshots).where(*conditions)).first()
        return Snapshot(row.content, utc_now() - row.at) if row else None
