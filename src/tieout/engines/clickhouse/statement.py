"""The statement that is sent for a query: the same query, in the SQL that gives the standard's result in ClickHouse."""

from dataclasses import dataclass

from sqlglot import exp

from tieout.engines.clickhouse.computing import check_numbers, compute_exactly, read_days, subtract_days
from tieout.engines.clickhouse.connection import ClickHouseConnection
from tieout.engines.clickhouse.membership import respect_nulls
from tieout.engines.clickhouse.names import name_outputs, name_tables, output_names, sort_by_outputs
from tieout.engines.clickhouse.overflow import check_overflow
from tieout.engines.clickhouse.subqueries import total_no_rows
from tieout.engines.clickhouse.tables import TableShapes, columns_of, nullable_texts, wide_integers, wrap_tables
from tieout.engines.failures import QueryFailed, not_a_read
from tieout.engines.syntax.clickhouse import SYNTAX
from tieout.errors import Refusal


@dataclass(frozen=True)
class Statement:
    tree: exp.Query
    names: list[str] | None
    """Its columns' names, unless they are left to the server."""
    settings: dict[str, str]

    def sql(self, max_rows: int | None = None) -> str:
        """ClickHouse's own limits on a result also cut subqueries short, so a LIMIT does it."""
        sql = SYNTAX.render(self.tree, copy=False)
        if max_rows is None:
            return sql
        is_open = (
            isinstance(self.tree, exp.Select) and not self.tree.args.get("limit") and not self.tree.args.get("offset")
        )
        return f"{sql} LIMIT {max_rows}" if is_open else f"SELECT * FROM ({sql}) LIMIT {max_rows}"


def prepare(sql: str, connection: ClickHouseConnection, shapes: TableShapes, zone: str | None) -> Statement:
    tree = _parse(sql)
    names = output_names(tree)
    name_tables(tree, shapes.database)
    for select in list(tree.find_all(exp.Select)):
        name_outputs(select)
        sort_by_outputs(select)
    settings = {} if total_no_rows(tree) else {"allow_experimental_correlated_subqueries": "0"}
    for node in reversed(list(tree.walk())):  # the innermost first
        if isinstance(node, exp.In):
            respect_nulls(node)
        compute_exactly(node)
    tables = shapes.in_query(tree, connection)
    read_days(tree, columns_of("text", tables))
    subtract_days(tree, columns_of("date", tables))
    check_numbers(tree, nullable_texts(tables))
    check_overflow(tree, wide_integers(tables))
    wrap_tables(tree, tables, zone)
    if any(select.args.get("settings") for select in tree.find_all(exp.Select)):
        settings["readonly"] = "2"  # at level 1, which also bars table functions, no subquery may have settings
    return Statement(tree, names, settings)


def _parse(sql: str) -> exp.Query:
    """A read-only session would still take SETTINGS that lift a limit, and another FORMAT."""
    try:
        tree = SYNTAX.parse(sql, len(sql))
    except Refusal as refusal:
        code = "not_read_only" if refusal.code == "not_read_only" else "database_error"
        raise QueryFailed(refusal.message, code, about_data=False, hint=refusal.hint) from None
    if isinstance(tree, exp.Values):
        tree = exp.select("*").from_(tree)
    if not isinstance(tree, exp.Query) or any(
        node.args.get(key) for node in tree.find_all(exp.Query) for key in ("settings", "format", "into")
    ):
        raise not_a_read()
    return tree
