"""Most servers have no time zone tables, so today's offset is used instead. What that would get wrong is refused.

A TIMESTAMP is an instant. Under any offset it can be shown, sorted, and compared with another, a Unix time or the
present. Its day or hour, and its place among local times, need the offset that held then.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import cache
from itertools import starmap
from zoneinfo import ZoneInfo

from sqlglot import exp

from tieout.engines.mysql.connection import MySQLConnection
from tieout.engines.stored_tables import StoredColumn
from tieout.engines.syntax.mysql import SYNTAX
from tieout.errors import Refusal

YEARS_BACK = 20

_TIMESTAMPS = """
    SELECT column_name FROM information_schema.columns
    WHERE table_schema = {} AND table_name = {} AND data_type = 'timestamp'
"""
_PRESENT = frozenset({"now", "current_timestamp", "sysdate", "localtime", "localtimestamp"})
_CHOICES = frozenset({"min", "max", "any_value", "coalesce", "ifnull", "least", "greatest", "lag", "lead"})
_INDIFFERENT = exp.Select | exp.Alias | exp.Ordered | exp.Group | exp.Is | exp.Distinct | exp.From | exp.Join
_OFFSET = re.compile(r"[+-]\d\d?:\d\d")


def require_zone_tables(connection: MySQLConnection, sql: str, into: Sequence[StoredColumn] = ()) -> None:
    """Raises if the query needs time zone tables and the server has none. `into` is the columns that a fix sets."""
    changes = _changes_offset(connection.wanted_zone)
    if connection.zone is connection.wanted_zone or not (changes or "convert_tz" in sql.lower()):
        return
    tree = SYNTAX.parse(sql)
    for call in tree.find_all(exp.Anonymous):
        zones = call.expressions[1:] if SYNTAX.call_name(call) == "convert_tz" else []
        if any(zone.is_string and not _OFFSET.fullmatch(zone.name) for zone in zones):
            raise _no_tables("CONVERT_TZ would give NULL for a zone's name")
    if not changes:
        return
    _mark_instants(tree, connection)
    columns = {column.name: column for column in into}
    outputs = ((alias.this, columns[alias.alias]) for alias in tree.find_all(exp.Alias) if alias.alias in columns)
    if any(starmap(_is_misstored, outputs)) or any(map(_is_misread, tree.walk())):
        raise _no_tables(f"a TIMESTAMP or a Unix time could be an hour off in {connection.wanted_zone}")


def _mark_instants(tree: exp.Expr, connection: MySQLConnection) -> None:
    """Names alone decide. A column whose table is not named is an instant if any of that name is."""
    stored: defaultdict[str, set[str]] = defaultdict(set)
    ctes = {cte.alias for cte in tree.find_all(exp.CTE)}
    for table in set(tree.find_all(exp.Table)):
        place = SYNTAX.text(table.db) if table.db else "DATABASE()", SYNTAX.text(table.name)
        names = {name.lower() for (name,) in connection.rows(_TIMESTAMPS.format(*place))}
        for qualifier in ("",) if table.name in ctes else ("", table.alias_or_name):
            stored[qualifier] |= names
    derived: set[str] = set()
    while True:
        for column in tree.find_all(exp.Column):
            column.meta["is_instant"] = column.name.lower() in stored.get(column.table, stored[""]) | derived
        aliases = {alias.alias.lower() for alias in tree.find_all(exp.Alias) if _is_instant(alias.this)}
        if aliases <= derived:
            return
        derived |= aliases


def _is_misread(node: exp.Expr) -> bool:
    name, user = SYNTAX.call_name(node), node.parent
    if name == "unix_timestamp":
        return not all(map(_fits_instants, node.expressions))
    if user is None or not (name == "from_unixtime" or _is_instant(node)):
        return False
    if isinstance(user, exp.Predicate):
        return not all(map(_fits_instants, user.iter_expressions()))
    is_kept = isinstance(user, _INDIFFERENT) or _is_instant(user)
    # FROM_UNIXTIME gives a DATETIME, which would be shown with no offset.
    return name == "from_unixtime" or not (is_kept or SYNTAX.call_name(user) in ("count", "unix_timestamp"))


def _is_misstored(value: exp.Expr, column: StoredColumn) -> bool:
    return not _fits_instants(value) if column.kind == "zoned_datetime" else _is_instant(value)


def _is_instant(node: exp.Expr) -> bool:
    if isinstance(node, exp.Column):
        return bool(node.meta["is_instant"])
    if isinstance(node, exp.Paren | exp.Window):
        return _is_instant(node.this)
    if isinstance(node, exp.Subquery):
        return [_is_instant(output.unalias()) for output in node.selects] == [True]
    choices = [each for each in node.expressions if not each.is_int] if SYNTAX.call_name(node) in _CHOICES else []
    return bool(choices) and all(map(_is_instant, choices))


def _fits_instants(node: exp.Expr) -> bool:
    if isinstance(node, exp.Add | exp.Sub) and isinstance(node.expression, exp.Interval):
        node = node.this
    is_call = SYNTAX.call_name(node) in (*_PRESENT, "from_unixtime")
    return is_call or isinstance(node, exp.Null) or _is_instant(node)


@cache
def _changes_offset(zone: ZoneInfo) -> bool:
    this_year = datetime.now(UTC).year
    years = range(this_year - YEARS_BACK, this_year + 2)
    return len({zone.utcoffset(datetime(year, month, 1)) for year in years for month in range(1, 13)}) > 1


def _no_tables(harm: str) -> Refusal:
    hint = "Have them loaded with `mysql_tzinfo_to_sql /usr/share/zoneinfo | mysql mysql`."
    return Refusal("database_error", f"The server has no time zone tables, so {harm}.", hint)
