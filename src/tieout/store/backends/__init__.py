"""Where the state lives: SQLite files for one machine, or PostgreSQL for several. Each backend has a file."""

from pathlib import Path

from pydantic import SecretStr
from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError

from tieout.errors import SetupError
from tieout.store.backends.base import StateBackend
from tieout.store.backends.sqlite import SqliteBackend

__all__ = ["SqliteBackend", "StateBackend", "find_backend", "url_of"]


def url_of(file: Path) -> SecretStr:
    """The `state_url` that keeps a state in this file."""
    return SecretStr(f"sqlite:///{file.as_posix()}")


def find_backend(project_folder: Path, url: str | None) -> StateBackend:
    local = project_folder / ".tieout"
    if url is None:
        return SqliteBackend(local / "state.sqlite")
    try:
        parsed = make_url(url)
    except (ArgumentError, ValueError):
        parsed = None
    if parsed and parsed.database and parsed.drivername == "sqlite":
        return SqliteBackend(project_folder / parsed.database)
    if parsed and parsed.database and parsed.drivername in ("postgresql", "postgres"):
        from tieout.store.backends.postgres import PostgresBackend

        return PostgresBackend(parsed, local)
    hint = "Write it as postgresql://USER:PASSWORD@HOST/DATABASE or sqlite:///FILE."
    raise SetupError("bad_setting", "TIEOUT_STATE_URL names no place that tieout can keep its state in.", hint)
