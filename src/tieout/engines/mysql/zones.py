"""Most servers have no time zone tables, so today's offset stands in for the zone. What that would misread is refused.

A TIMESTAMP is an instant. Under any offset it can be shown, sorted, and compared with another, a Unix time or the
present. Its day or hour, and its place among local times, need the offset that held then.
"""

import re
from collections.abc import Collection
from datetime import UTC, datetime
from functools import cache
from zoneinfo import ZoneInfo

from sqlglot import exp

from tieout.engines.mysql.connection import Connection
from tieout.engines.syntax.mysql import SYNTAX
from tieout.errors import Refusal

YEARS_BACK = 20

_TIMESTAMPS = "SELECT column_name FROM information_schema.columns WHERE data_type = 'timestamp' AND table_name IN ({})"
_PRESENT = frozenset({"now", "current_timestamp", "sysdate", "localtime", "localtimestamp"})
_CHOICES = frozenset({"min", "max", "any_value", "coalesce", "ifnull", "least", "greatest", "lag", "lead"})
_INDIFFERENT = exp.Select | exp.Alias | exp.Ordered | exp.Group | exp.Is | exp.Distinct | exp.From | exp.Join
_OFFSET = re.compile(r"[+-]\d\d?:\d\d")


def require_zone_tables(connection: Connection, sql: str, stored_as_instants: Collection[str] = ()) -> None:
    """Raises if the query needs them and the server has none. A fix names the outputs that it stores as TIMESTAMP."""
    changes = _changes_offset(connection.wanted_zone)
    if connection.zone is connection.wanted_zone or not (changes or "convert_tz" in sql.lower()):
        return
    tree = SYNTAX.parse(sql)
    for call in tree.find_all(exp.Anonymous):
        zones = call.expressions[1:] if SYNTAX.call_name(call) == "convert_tz" else []
        if any(zone.is_string and not _OFFSET.fullmatch(zone.name) for zone in zones):
            raise _no_tables("CONVERT_TZ would give NULL for a zone's name", "or write offsets such as '+08:00'")
    if not changes:
        return
    names = _instant_names(tree, connection)
    stored = (alias.this for alias in tree.find_all(exp.Alias) if alias.alias in stored_as_instants)
    if any(_is_misread(node, names) for node in tree.walk()) or not all(_fits_instants(v, names) for v in stored):
        harm = f"a TIMESTAMP or a Unix time could be an hour off in {connection.wanted_zone}"
        raise _no_tables(harm, "or ask for a metric, whose periods need none")


def _instant_names(tree: exp.Expr, connection: Connection) -> set[str]:
    """Names alone decide: one too many only refuses."""
    tables = ", ".join(SYNTAX.text(table.name) for table in tree.find_all(exp.Table))
    names = {name.lower() for (name,) in connection.rows(_TIMESTAMPS.format(tables))} if tables else set()
    aliases = list(tree.find_all(exp.Alias))
    while more := {alias.alias.lower() for alias in aliases if _is_instant(alias.this, names)} - names:
        names |= more
    return names


def _is_misread(node: exp.Expr, names: set[str]) -> bool:
    name, user = SYNTAX.call_name(node), node.parent
    if name == "unix_timestamp":
        return not all(_fits_instants(time, names) for time in node.expressions)
    if user is None or not (name == "from_unixtime" or _is_instant(node, names)):
        return False
    if isinstance(user, exp.Predicate):
        return not all(_fits_instants(side, names) for side in user.iter_expressions())
    is_kept = isinstance(user, _INDIFFERENT) or _is_instant(user, names)
    # FROM_UNIXTIME gives a DATETIME, which would be shown with no offset.
    return name == "from_unixtime" or not (is_kept or SYNTAX.call_name(user) in ("count", "unix_timestamp"))


def _is_instant(node: exp.Expr, names: set[str]) -> bool:
    if isinstance(node, exp.Column):
        return node.name.lower() in names
    if isinstance(node, exp.Paren | exp.Window):
        return _is_instant(node.this, names)
    if isinstance(node, exp.Subquery):
        return [_is_instant(output.unalias(), names) for output in node.selects] == [True]
    choices = [each for each in node.expressions if not each.is_int] if SYNTAX.call_name(node) in _CHOICES else []
    return bool(choices) and all(_is_instant(each, names) for each in choices)


def _fits_instants(node: exp.Expr, names: set[str]) -> bool:
    if isinstance(node, exp.Add | exp.Sub) and isinstance(node.expression, exp.Interval):
        node = node.this
    is_call = SYNTAX.call_name(node) in (*_PRESENT, "from_unixtime")
    return is_call or isinstance(node, exp.Null) or _is_instant(node, names)


@cache
def _changes_offset(zone: ZoneInfo) -> bool:
    this_year = datetime.now(UTC).year
    years = range(this_year - YEARS_BACK, this_year + 2)
    return len({zone.utcoffset(datetime(year, month, 1)) for year in years for month in range(1, 13)}) > 1


def _no_tables(harm: str, alternative: str) -> Refusal:
    hint = f"Have them loaded with `mysql_tzinfo_to_sql /usr/share/zoneinfo | mysql mysql`, {alternative}."
    return Refusal("database_error", f"The server has no time zone tables, so {harm}.", hint)
