"""Where the project was last served, so that a link made in a terminal leads there."""

from sqlalchemy import Column, Engine, Table, Text, delete, insert, select

from tieout.store.database import metadata

address = Table("address", metadata, Column("url", Text, nullable=False))


class ServerAddress:
    def __init__(self, database: Engine) -> None:
        self._database = database

    def get(self) -> str | None:
        with self._database.connect() as connection:
            url: str | None = connection.scalar(select(address.c.url))
        return url

    def set(self, url: str) -> None:
        with self._database.begin() as connection:
            connection.execute(delete(address))
            connection.execute(insert(address), {"url": url})
