"""Things that are slow to read from the database and can always be read again, such as its schema."""

from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import Column, DateTime, Engine, String, Table, Text, delete, select

from tieout.store.database import metadata, upsert, utc_now

snapshots = Table(
    "snapshots",
    metadata,
    Column("name", String(255), primary_key=True),
    Column("version", Text, nullable=False),
    Column("at", DateTime, nullable=False),
    Column("content", Text, nullable=False),
)


@dataclass(frozen=True)
class Snapshot:
    content: str
    age: timedelta


class Snapshots:
    def __init__(self, database: Engine) -> None:
        self._database = database

    def get(self, name: str, version: str) -> Snapshot | None:
        """The snapshot, if it was made from this version of whatever it depends on."""
        query = select(snapshots).where(snapshots.c.name == name, snapshots.c.version == version)
        with self._database.connect() as connection:
            row = connection.execute(query).first()
        return Snapshot(row.content, utc_now() - row.at) if row else None

    def put(self, name: str, version: str, content: str) -> None:
        upsert(self._database, snapshots, name=name, version=version, at=utc_now(), content=content)

    def clear(self) -> None:
        with self._database.begin() as connection:
            connection.execute(delete(snapshots))
