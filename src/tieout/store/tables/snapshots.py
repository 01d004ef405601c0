"""Things that are slow to read from the database and can always be read again, such as its schema."""

from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import Executable, bindparam, delete, select

from tieout.store.database import Records, utc_now
from tieout.store.schema import snapshots

FIRST_SEEN = "first_seen_columns"
"""The one snapshot that cannot be read again, since it records which columns existed earlier."""
_NAMED = select(snapshots.c.content, snapshots.c.at).where(snapshots.c.name == bindparam("name"))
_OF_VERSION = _NAMED.where(snapshots.c.version == bindparam("version"))


@dataclass(frozen=True)
class Snapshot:
    content: str
    age: timedelta


class Snapshots(Records):
    def get(self, name: str, version: str) -> Snapshot | None:
        """The snapshot, if it was made from this version of whatever it depends on."""
        return self._first(_OF_VERSION, name=name, version=version)

    def latest(self, name: str) -> Snapshot | None:
        """The snapshot, of whichever version."""
        return self._first(_NAMED, name=name)

    def put(self, name: str, version: str, content: str) -> None:
        self._upsert(snapshots, name=name, version=version, at=utc_now(), content=content)

    def clear(self) -> None:
        self._write(delete(snapshots).where(snapshots.c.name != FIRST_SEEN))

    def _first(self, query: Executable, **given: str) -> Snapshot | None:
        return next((Snapshot(content, utc_now() - at) for content, at in self._prepared((query, given))), None)
