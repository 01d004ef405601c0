"""What a snowflake:// URL says, in the form of Snowflake's SQLAlchemy dialect."""

from dataclasses import dataclass, field
from typing import Any

from tieout.engines.urls import ServerAddress, address_of, bad_url, schemas_named
from tieout.project import Project

_FORM = "Write it as snowflake://USER@ACCOUNT/DATABASE/SCHEMA?warehouse=NAME&private_key_file=FILE."
_PASSED_ON = ("warehouse", "role", "authenticator", "token", "protocol", "private_key_file_pwd")
_FILES = ("private_key_file", "token_file_path")
_OPTIONS = (*_PASSED_ON, *_FILES, "account", "database", "schema", "schemas")
_DOMAINS = (".snowflakecomputing.com", ".snowflakecomputing.cn")


@dataclass(frozen=True)
class SnowflakeAccount:
    login: dict[str, Any] = field(repr=False)
    """The connector's arguments."""
    database: str
    schema: str | None
    others: frozenset[tuple[str, str]]
    """The database and the name of each further schema to read. These are case-folded."""


def account_of(project: Project) -> SnowflakeAccount:
    to = address_of(project)
    to.allow_only(_OPTIONS)
    database, _, schema = (to.database or "").rstrip("/").partition("/")
    database, schema = to.options.get("database", database), to.options.get("schema", schema)
    if not to.host or not database or "/" in schema:
        raise bad_url("does not name an account and a database", _FORM)
    login = {name: value for name, value in to.options.items() if name in _PASSED_ON}
    login |= {name: file for name in _FILES if (file := to.file(name, project.folder))}
    given = {"user": to.user, "password": to.password, "database": database, "schema": schema}
    places = (name.rpartition(".") for name in schemas_named(project))
    return SnowflakeAccount(
        {"authenticator": _authenticator(to), **_server(to, to.host), **login, **{k: v for k, v in given.items() if v}},
        database.strip('"'),
        schema.strip('"') or None,
        frozenset((other or database.strip('"'), name) for other, _, name in places),
    )


def _server(to: ServerAddress, host: str) -> dict[str, Any]:
    """The host is an account's identifier, unless it is a whole host name."""
    if not (to.port or "account" in to.options or host.lower().endswith(_DOMAINS)):
        return {"account": host}
    return {"account": to.options.get("account", host.partition(".")[0]), "host": host, "port": to.port or 443}


def _authenticator(to: ServerAddress) -> str:
    """An access token also serves as a password. An OAuth token needs `authenticator=oauth`."""
    if "private_key_file" in to.options:
        return "SNOWFLAKE_JWT"
    if "token" in to.options or "token_file_path" in to.options:
        return "PROGRAMMATIC_ACCESS_TOKEN"
    if not to.password and "authenticator" not in to.options:
        raise bad_url("has no way to sign in", "Give the option private_key_file or token, or a password.")
    return "SNOWFLAKE"
