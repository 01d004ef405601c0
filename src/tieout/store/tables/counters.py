"""Counts that every server of a project shares, such as the requests of one minute."""

import time

from sqlalchemy import BigInteger, Column, Engine, Integer, Table, Text, delete, text

from tieout.store.database import metadata

counters = Table(
    "counters",
    metadata,
    Column("until", BigInteger, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("count", Integer, nullable=False),
)

# SQLAlchemy has an upsert for each engine, and this one statement runs on both.
ADD_ONE = text(
    "INSERT INTO counters (until, name, count) VALUES (:until, :name, 1)"
    " ON CONFLICT (until, name) DO UPDATE SET count = counters.count + 1 RETURNING count"
)


class Counters:
    def __init__(self, database: Engine) -> None:
        self._database = database

    def add(self, name: str, until: int) -> int:
        """Counts one more, and gives the total. It is forgotten after `until`, in seconds since the epoch."""
        with self._database.begin() as connection:
            count: int = connection.execute(ADD_ONE, {"name": name, "until": until}).scalar_one()
            if count == 1:
                connection.execute(delete(counters).where(counters.c.until < int(time.time())))
        return count
