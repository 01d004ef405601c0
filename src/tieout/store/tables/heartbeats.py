"""The workers that are alive. Each counts its own beats, so that no two machines' clocks are ever compared."""

from sqlalchemy import BigInteger, Column, Engine, Table, Text, delete, insert, select, update

from tieout.store.database import metadata

heartbeats = Table(
    "heartbeats", metadata, Column("worker", Text, primary_key=True), Column("beats", BigInteger, nullable=False)
)


class Heartbeats:
    def __init__(self, database: Engine) -> None:
        self._database = database

    def beat(self, worker: str) -> None:
        with self._database.begin() as connection:
            beaten = connection.execute(
                update(heartbeats).filter_by(worker=worker).values(beats=heartbeats.c.beats + 1)
            )
            if not beaten.rowcount:
                connection.execute(insert(heartbeats), {"worker": worker, "beats": 1})

    def counts(self) -> dict[str, int]:
        with self._database.connect() as connection:
            return {row.worker: row.beats for row in connection.execute(select(heartbeats))}

    def remove(self, worker: str) -> None:
        with self._database.begin() as connection:
            connection.execute(delete(heartbeats).filter_by(worker=worker))
