"""How each user likes reports, whatever the thread or the role."""

from sqlalchemy import Column, DateTime, Engine, String, Table, Text, delete, select

from tieout.store.database import metadata, upsert, utc_now

preferences = Table(
    "preferences",
    metadata,
    Column("user", Text, primary_key=True),
    Column("id", String(32), primary_key=True),
    Column("at", DateTime, nullable=False),
    Column("content", Text, nullable=False),
)


class PreferenceRecords:
    def __init__(self, database: Engine) -> None:
        self._database = database

    def of(self, user: str) -> list[str]:
        """As JSON, the oldest first."""
        query = select(preferences.c.content).where(preferences.c.user == user).order_by(preferences.c.at)
        with self._database.connect() as connection:
            return list(connection.scalars(query))

    def put(self, user: str, id_: str, content: str) -> None:
        upsert(self._database, preferences, user=user, id=id_, at=utc_now(), content=content)

    def remove(self, user: str, id_: str) -> bool:
        with self._database.begin() as connection:
            return bool(connection.execute(delete(preferences).filter_by(user=user, id=id_)).rowcount)
