"""Things that are slow to read from the database and can always be read again, such as its schema."""

from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import ColumnElement, delete, select

from tieout.store.database import Records, utc_now
from tieout.store.schema import snapshots

FIRST_SEEN = "first_seen_columns"
"""The one snapshot that cannot be read again, since it records which columns existed earlier."""


@dataclass(frozen=True)
class Snapshot:
    content: str
    age: timedelta


class Snapshots(Records):
    def get(self, name: str, version: str) -> Snapshot | None:
        """The snapshot, if it was made from this version of whatever it depends on."""
        return self._first(snapshots.c.name == name, snapshots.c.version == version)

    def latest(self, name: str) -> Snapshot | None:
        """The snapshot, of whichever version."""
        return self._first(snapshots.c.name == name)

    def put(self, name: str, version: str, content: str) -> None:
        self._upsert(snapshots, name=name, version=version, at=utc_now(), content=content)

    def clear(self) -> None:
        self._write(delete(snapshots).where(snapshots.c.name != FIRST_SEEN))

    def _first(self, *conditions: ColumnElement[bool]) -> Snapshot | None:
        row = self._read(select(snapshots).where(*conditions)).first()
        return Snapshot(row.content, utc_now() - row.at) if row else None
