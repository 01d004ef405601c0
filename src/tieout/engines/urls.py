"""Reading the project's database URL. No error quotes a part of it that could be a password."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import parse_qsl, unquote

from tieout.errors import SetupError
from tieout.project import Project

_SCHEME = re.compile(r"([a-z][a-z0-9]*)(?:\+\w+)?://", re.IGNORECASE)
_PLACE = re.compile(
    r"(?:\[(?P<ipv6>[0-9a-fA-F:.]+)\]|(?P<host>[\w.%-]*))(?::(?P<port>[0-9]{1,5}))?"
    r"(?:/(?P<database>[^?]*))?(?:\?(?P<options>.*))?"
)
_SERVER_FORM = "Write it as SCHEME://USER:PASSWORD@HOST:PORT/DATABASE, with %40 for any @ after the host."
_SWITCHES = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(("false", "no", "off", "0"), False)


@dataclass(frozen=True)
class ServerAddress:
    host: str | None
    port: int | None
    database: str | None
    user: str | None
    password: str | None = field(repr=False)
    options: dict[str, str] = field(repr=False)

    @property
    def host_in_url(self) -> str:
        return f"[{self.host}]" if ":" in (self.host or "") else self.host or ""

    def allow_only(self, known: Sequence[str]) -> None:
        # Only the known names are shown: a mistyped URL can put a part of the password here.
        if not self.options.keys() <= set(known):
            raise bad_url("has an option that is not known", f"Choose from {', '.join(known)}.")

    def switch(self, option: str, *, default: bool = False) -> bool:
        if (is_on := _SWITCHES.get(self.options.get(option, str(default)).lower())) is None:
            raise bad_url(f"has an {option} that is neither on nor off", f"Write {option}=true or {option}=false.")
        return is_on

    def file(self, option: str, folder: Path) -> str | None:
        if option not in self.options:
            return None
        if not (file := folder / self.options[option]).is_file():
            raise bad_url(f"has an {option} that is not a file", "Give its path, from the project folder or in full.")
        return str(file)


def bad_url(problem: str, hint: str) -> SetupError:
    return SetupError("bad_database", f"The database URL {problem}.", hint)


def scheme_of(project: Project) -> str:
    return _split(project)[0]


def path_of(project: Project) -> Path:
    scheme, rest = _split(project)
    if not rest.startswith("/") or rest == "/":
        raise bad_url("names no file", f"Write {scheme}:///relative/path or {scheme}:////absolute/path.")
    return (project.folder / rest[1:]).resolve()


def file_of(project: Project) -> Path:
    if not (file := path_of(project)).is_file():
        scheme = scheme_of(project)
        hint = f"A path after {scheme}:/// starts from the project folder; an absolute one takes a fourth slash."
        raise SetupError("bad_database", f"There is no database file {file}.", hint)
    return file


def address_of(project: Project) -> ServerAddress:
    # The account ends at the last @, so a password with an unescaped @, / or # is never taken for the host.
    account, _, rest = _split(project)[1].rpartition("@")
    place = _PLACE.fullmatch(rest)
    if not place or int(place["port"] or 0) > 65535:
        raise bad_url("is malformed", _SERVER_FORM)
    user, _, password = account.partition(":")
    if "/" in user or "?" in user:
        raise bad_url("is malformed", _SERVER_FORM)
    options = parse_qsl(place["options"] or "", keep_blank_values=True)  # an empty ssl_ca must not turn a check off
    return ServerAddress(
        host=place["ipv6"] or unquote(place["host"]) or None,
        port=int(place["port"]) if place["port"] else None,
        database=unquote(place["database"] or "") or None,
        user=unquote(user) or None,
        password=unquote(password) or None,
        options={name: value for name, value in options if value or name.startswith("ssl")},
    )


def schemas_named(project: Project) -> frozenset[str]:
    """The schemas that `tables`, a rule or the option `schemas` names, which are read besides the URL's own."""
    listed = {name.strip() for name in address_of(project).options.get("schemas", "").split(",")} - {""}
    tables = (*(project.tables or ()), *(rule.table for rule in project.rules.values()))
    named = {table.rpartition(".")[0] for table in tables if "." in table}
    return frozenset(map(str.casefold, listed | named))


def _split(project: Project) -> tuple[str, str]:
    url = project.database.get_secret_value().strip()
    if not (scheme := _SCHEME.match(url)):
        raise bad_url("has no scheme", "Start it with the kind of database, as in postgresql:// or sqlite:///.")
    if "\0" in unquote(url):
        raise bad_url("holds a NUL character", "Remove it.")
    return scheme[1].lower(), url[scheme.end() :]
