"""What the processes of a project share about themselves: their address, their rate limits and their heartbeats."""

import time

from sqlalchemy import delete, insert, select, text, update

from tieout.store.database import Records
from tieout.store.schema import address, counters, heartbeats


class LastServedUrl(Records):
    """Where the project was last served, so that a link made in a terminal leads there."""

    def get(self) -> str | None:
        return self._read(select(address.c.url)).scalar()

    def set(self, url: str) -> None:
        with self._database.begin() as connection:
            connection.execute(delete(address))
            connection.execute(insert(address), {"url": url})


# SQLAlchemy has an upsert for each engine, and this one statement runs on both.
ADD_ONE = text(
    "INSERT INTO counters (until, name, count) VALUES (:until, :name, 1)"
    " ON CONFLICT (until, name) DO UPDATE SET count = counters.count + 1 RETURNING count"
)


class Counters(Records):
    def add(self, name: str, until: int) -> int:
        """Counts one more, and gives the total. It is forgotten after `until`, in seconds since the epoch."""
        with self._database.begin() as connection:
            count: int = connection.execute(ADD_ONE, {"name": name, "until": until}).scalar_one()
            if count == 1:
                connection.execute(delete(counters).where(counters.c.until < int(time.time())))
        return count


class Heartbeats(Records):
    """Each worker counts its own beats, so that no two machines' clocks are ever compared."""

    def beat(self, worker: str) -> None:
        if not self._write(update(heartbeats).filter_by(worker=worker).values(beats=heartbeats.c.beats + 1)):
            self._add(heartbeats, worker=worker, beats=1)

    def counts(self) -> dict[str, int]:
        return {row.worker: row.beats for row in self._read(select(heartbeats))}

    def remove(self, worker: str) -> None:
        self._write(delete(heartbeats).filter_by(worker=worker))
