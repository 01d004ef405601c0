"""Reading each table in the project's time zone, and each view with the settings that it was written for."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from sqlglot import exp

from tieout.engines.clickhouse.connection import ClickHouseConnection
from tieout.engines.clickhouse.merging import Merges
from tieout.engines.clickhouse.server import ClickHouseServer
from tieout.engines.clickhouse.types import kind_of, plain_type
from tieout.engines.schema import Relation, grouped
from tieout.engines.syntax.clickhouse import SYNTAX
from tieout.engines.syntax.faithful import call_of
from tieout.project.kinds import Kind

_STORED = "stored_row"
_SHAPES = """
    SELECT c.database, c.table, t.engine, c.name, c.type
    FROM (SELECT * FROM system.columns WHERE database IN ({databases}) AND table IN ({names})) AS c
    JOIN (SELECT database, name, engine FROM system.tables WHERE database IN ({databases}) AND name IN ({names})) AS t
        ON t.database = c.database AND t.name = c.table
    WHERE c.default_kind <> 'EPHEMERAL' ORDER BY c.default_kind = 'ALIAS', c.position
"""


@dataclass(frozen=True)
class _Shape:
    engine: str
    types: Mapping[str, str]
    settings: Mapping[str, str] = field(default_factory=dict)
    """Those that it must be read with."""


class TableShapes:
    """What the engine must know of the tables in a query. It may never have read the schema, which is stored."""

    def __init__(self, server: ClickHouseServer) -> None:
        self.database, self._merges = server.database, Merges(server)
        self._known: dict[Relation, _Shape] = {}

    def forget(self) -> None:
        self._known = {}
        self._merges.forget()

    def in_query(self, tree: exp.Expr, connection: ClickHouseConnection) -> list[tuple[exp.Table, _Shape]]:
        nodes, known = [(node, (node.db, node.name)) for node in tree.find_all(exp.Table) if node.db], self._known
        if unknown := {relation for _, relation in nodes} - known.keys():
            databases, names = (", ".join(map(SYNTAX.text, set(part))) for part in zip(*unknown, strict=True))
            rows = connection.rows(_SHAPES.format(databases=databases, names=names))
            known |= {key[:2]: _Shape(key[2], dict(columns)) for key, columns in grouped(rows, 3).items()}
        shapes = {
            relation: self._with_settings(relation, known[relation], connection)
            for relation in {relation for _, relation in nodes} & known.keys()
        }
        return [(node, shapes[relation]) for node, relation in nodes if relation in shapes]

    def _with_settings(self, relation: Relation, shape: _Shape, connection: ClickHouseConnection) -> _Shape:
        own = connection.view_settings if shape.engine == "View" else {}
        return replace(shape, settings=own | self._merges.settings(relation, shape.engine, connection))


def wide_integers(tables: list[tuple[exp.Table, _Shape]]) -> set[str]:
    """The columns whose sum is no wider than they are."""
    types = (column for _, shape in tables for column in shape.types.items())
    return {name for name, type_ in types if plain_type(type_) in ("Int64", "UInt64")}


def columns_of(kind: Kind, tables: list[tuple[exp.Table, _Shape]]) -> set[str]:
    return {name for _, shape in tables for name, type_ in shape.types.items() if kind_of(type_) == kind}


def nullable_texts(tables: list[tuple[exp.Table, _Shape]]) -> set[str]:
    return {name for _, shape in tables for name, type_ in shape.types.items() if "Nullable(String" in type_}


def wrap_tables(tree: exp.Expr, tables: list[tuple[exp.Table, _Shape]], zone: str | None) -> None:
    """A stored time is cut into days, and compared with text, in its column's zone, whatever the session's is."""
    named = {identifier.name for identifier in tree.find_all(exp.Identifier)}
    for node, shape in tables:
        has_star = bool(node.parent_select and node.parent_select.is_star) or _has_natural_join(node)
        read = [name for name in shape.types if has_star or name in named]
        times = {name for name in read if zone and _has_other_zone(shape.types[name], zone)}
        if not times and not shape.settings:
            continue
        outputs = [_output(name, zone if name in times else None) for name in read]
        stored = exp.table_(node.this, node.args.get("db"), alias=_STORED)
        select = exp.Select(expressions=outputs or [exp.convert(1)]).from_(stored, copy=False)
        select.set("settings", [exp.var(name).eq(exp.Literal.string(value)) for name, value in shape.settings.items()])
        alias = node.args.get("alias") or exp.TableAlias(this=node.this.copy())
        node.replace(exp.Subquery(this=select, alias=alias, joins=node.args.get("joins")))


def _has_other_zone(type_: str, zone: str) -> bool:
    return kind_of(type_) == "zoned_datetime" and f"'{zone}'" not in type_


def _has_natural_join(node: exp.Table) -> bool:
    return any(join.method == "NATURAL" for join in (node.parent_select and node.parent_select.args.get("joins")) or ())


def _output(name: str, zone: str | None) -> exp.Expr:
    value: exp.Expr = exp.column(name, _STORED, quoted=True)
    if zone:
        value = call_of("toTimeZone", value, exp.Literal.string(zone))
    return exp.alias_(value, name, quoted=True, copy=False)
