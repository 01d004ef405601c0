"""What a trino:// URL says: where the coordinator is, who asks, and which schemas are read."""

from dataclasses import dataclass, field

from trino.auth import Authentication, BasicAuthentication, JWTAuthentication

from tieout.engines.urls import address_of, bad_url, schemas_named
from tieout.project import Project

_OPTIONS = ("schemas", "ssl", "ssl_ca", "access_token")
_FORM = "Write it as trino://USER@HOST:PORT/CATALOG/SCHEMA."
_PLAIN_PORT, _TLS_PORT = 8080, 443


@dataclass(frozen=True)
class TrinoCluster:
    host: str
    port: int
    uses_tls: bool
    ca_file: str | None
    user: str
    login: Authentication | None = field(repr=False)
    catalog: str
    schema: str | None
    others: frozenset[tuple[str, str]]
    """The catalog and the name of each further schema to read. A cluster has too many to read them all."""


def cluster_of(project: Project) -> TrinoCluster:
    to = address_of(project)
    catalog, _, schema = (to.database or "").lower().rstrip("/").partition("/")
    user, token = to.user or "tieout", to.options.get("access_token", "")
    if not to.host or not catalog or "/" in schema:
        raise bad_url("does not name a host and a catalog", _FORM)
    to.allow_only(_OPTIONS)
    if not all(text.isascii() and text.isprintable() for text in (user, token, catalog, schema)):
        hint = "Trino takes them in HTTP headers. Name such a schema under the option `schemas`."
        raise bad_url("has a user, token, catalog or schema that is not plain ASCII", hint)

    login: Authentication | None = JWTAuthentication(token) if token else None
    if to.password:  # Trino reads it as Latin-1
        login = BasicAuthentication(user, to.password.encode("latin-1", "replace").decode("latin-1"))
    ca_file = to.file("ssl_ca", project.folder)
    uses_tls = to.switch("ssl") or bool(login or ca_file) or to.port == _TLS_PORT

    places = (name.rpartition(".") for name in schemas_named(project))
    return TrinoCluster(
        host=to.host_in_url,
        port=to.port or (_TLS_PORT if uses_tls else _PLAIN_PORT),
        uses_tls=uses_tls,
        ca_file=ca_file,
        user=user,
        login=login,
        catalog=catalog,
        schema=schema or None,
        others=frozenset((other or catalog, name) for other, _, name in places),
    )
