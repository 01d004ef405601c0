"""What a clickhouse:// URL says: where the HTTP interface is, who asks, and which databases are read."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from tieout.engines.schema import Relation
from tieout.engines.urls import address_of, bad_url, schemas_named
from tieout.project import Project
from tieout.project.specs import TableSpec

_OPTIONS = ("schemas", "ssl", "ssl_ca", "wall_clock")
_PLAIN_PORT, _TLS_PORTS, _NATIVE_PORTS = 8123, (8443, 443), (9000, 9440)


@dataclass(frozen=True)
class ClickHouseServer:
    host: str
    port: int
    uses_tls: bool
    ca_file: str | None
    user: str
    password: str = field(repr=False)
    database: str
    others: frozenset[str]
    """Further databases to read, case-folded."""
    wall_clock: bool
    """Local times were loaded as if they were in the server's zone, so a DateTime is not the instant that it says."""
    tables: Mapping[Relation, TableSpec]
    """What the project says of them."""

    def stated_key(self, *relations: Relation) -> set[str]:
        """The columns in the primary keys that the project gives these tables."""
        return {name for relation in relations if relation in self.tables for name in self.tables[relation].primary_key}


def server_of(project: Project) -> ClickHouseServer:
    to = address_of(project)
    if not to.host:
        raise bad_url("names no host", "Write it as clickhouse://USER:PASSWORD@HOST:8123/DATABASE.")
    if to.port in _NATIVE_PORTS:
        raise bad_url("has the port of ClickHouse's native protocol", "Give the HTTP port: 8123, or 8443 with TLS.")
    to.allow_only(_OPTIONS)
    ca_file = to.file("ssl_ca", project.folder)
    uses_tls = to.switch("ssl", default=bool(ca_file) or to.port in _TLS_PORTS)
    database = to.database or "default"
    tables = ((name.rpartition("."), spec) for name, spec in (project.tables or {}).items())
    return ClickHouseServer(
        host=to.host_in_url,
        port=to.port or (_TLS_PORTS[0] if uses_tls else _PLAIN_PORT),
        uses_tls=uses_tls,
        ca_file=ca_file,
        user=to.user or "default",
        password=to.password or "",
        database=database,
        others=schemas_named(project),
        wall_clock=to.switch("wall_clock"),
        tables={(place or database, name): spec for (place, _, name), spec in tables},
    )
