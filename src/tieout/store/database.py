"""Opening the state database, bringing it up to date, and running statements on it."""

import threading
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime, tzinfo
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, cast

from sqlalchemy import Connection, Engine, Executable, Result, Table, event, insert, inspect, text
from sqlalchemy.exc import DBAPIError, IntegrityError

from tieout.errors import SetupError
from tieout.store.backends import StateBackend
from tieout.store.prepared import Call, run_prepared, storable

MIGRATIONS = Path(__file__).parent / "migrations"
_ALEMBIC = threading.Lock()
"""It keeps the running migration in module globals, so a process can migrate only one database at a time."""


class Records:
    """A base for the queries on a group of tables. Each of these methods is one transaction."""

    def __init__(self, database: Engine) -> None:
        self._database = database

    def _read(self, query: Executable) -> Result[*tuple[Any, ...]]:
        with self._database.connect() as connection:
            return connection.execute(query).freeze()()  # a copy that outlives the connection

    def _stream(self, query: Executable) -> Iterator[Any]:
        with self._database.connect() as connection:
            yield from connection.execution_options(yield_per=100).execute(query)

    def _write(self, statement: Executable, row: Mapping[str, object] | None = None) -> int:
        """Returns the number of rows that it changed."""
        with self._database.begin() as connection:
            return connection.execute(statement, row).rowcount

    def _prepared(self, *calls: Call) -> list[Any]:
        return run_prepared(self._database, *calls)

    def _insert(self, table: Table, row: Mapping[str, object]) -> None:
        self._prepared((insertion(table), row))

    def _add(self, table: Table, **row: object) -> bool:
        """False if a row with the same key is there already."""
        try:
            self._insert(table, row)
        except IntegrityError:
            return False
        return True

    def _upsert(self, table: Table, **row: object) -> None:
        """One statement, since on PostgreSQL two processes that each delete and then insert would collide."""
        self._prepared((_upsertion(self._database.dialect.name, table, tuple(row)), row))


insertion = cache(insert)
"""Building a statement takes longer than running it, so those that every query pays for are built once."""


@cache
def _upsertion(dialect: str, table: Table, columns: tuple[str, ...]) -> Executable:
    new = import_module(f"sqlalchemy.dialects.{dialect}").insert(table)
    changes = {name: new.excluded[name] for name in columns}
    return cast(Executable, new.on_conflict_do_update(index_elements=table.primary_key, set_=changes))


def utc_now() -> datetime:
    """The real time, as it is stored."""
    return stored_time(datetime.now(UTC))


def stored_time(moment: datetime) -> datetime:
    """In UTC, with no zone."""
    return moment.astimezone(UTC).replace(tzinfo=None)


def local_time(stored: datetime, zone: tzinfo, *, exact: bool = False) -> datetime:
    """A stored time, as people are shown it: to the second, unless things are put in order by it."""
    return stored.replace(tzinfo=UTC, microsecond=stored.microsecond if exact else 0).astimezone(zone)


def open_database(backend: StateBackend) -> Engine:
    try:
        engine = backend.engine()
        event.listen(engine, "before_cursor_execute", _with_storable_text, retval=True)
        with engine.connect() as connection:
            if _revision(connection) != _latest_revision():
                with backend.migrating(connection):
                    _migrate(connection)
    except (OSError, DBAPIError) as error:
        cause = error.strerror if isinstance(error, OSError) else str(error.orig).partition("\n")[0]
        hint = "Let it write there, or set TIEOUT_STATE_URL to another place."
        raise SetupError("bad_state", f"tieout cannot keep its state in {backend.name}: {cause}.", hint) from None
    return engine


def _with_storable_text(_: Any, __: Any, statement: str, parameters: Any, *___: Any) -> tuple[str, Any]:
    return statement, storable(parameters)


def _revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    return connection.scalar(text("SELECT version_num FROM alembic_version"))  # type: ignore[no-any-return]


def _latest_revision() -> str:
    """Read from the file names, because importing Alembic would add a third to a cold start."""
    return max(file.name.partition("_")[0] for file in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def _migrate(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config
    from alembic.util import CommandError

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    try:
        with _ALEMBIC:
            command.upgrade(config, "head")
    except CommandError:
        message = "The state database was written by a later version of tieout."
        raise SetupError("bad_state", message, "Upgrade tieout.") from None
    connection.commit()
