"""SQLite has no session time zone: its 'now' is UTC, and its 'localtime' is the host's. Here both are the project's."""

import re
import sqlite3
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta, tzinfo
from functools import partial
from zoneinfo import ZoneInfo

from sqlglot import exp

from tieout.engines.clock import rewritten
from tieout.engines.syntax.faithful import call_of
from tieout.engines.syntax.sqlite import SYNTAX
from tieout.errors import Refusal
from tieout.project import Project

# https://www.sqlite.org/lang_datefunc.html. For each function, the position of its time. Modifiers follow it.
_TIME_AT = {"date": 0, "time": 0, "datetime": 0, "julianday": 0, "unixepoch": 0, "strftime": 1}
_KEYWORDS: dict[type, slice] = {
    exp.CurrentDate: slice(10),
    exp.CurrentTime: slice(11, 19),
    exp.CurrentTimestamp: slice(19),
}
_WORDS = re.compile(
    r"'(?:now|localtime|utc)'|current_(?:date|time)|(?:date|time|day|epoch)\s*\(\s*(?:'[^']*'\s*)?\)", re.IGNORECASE
)
_HOURS = re.compile(r"([+-]?\d+(?:\.\d+)?) hours?")


def add_zone_functions(connection: sqlite3.Connection, zone: tzinfo) -> None:
    """One for each of the modifiers 'localtime' and 'utc'."""
    connection.create_function("tieout_localtime", 1, partial(_moved, UTC, zone), deterministic=True)
    connection.create_function("tieout_utc", 1, partial(_moved, zone, UTC), deterministic=True)


def zone_of_now(project: Project) -> ZoneInfo:
    """Where times are stored in UTC, 'now' stays UTC, as the application that writes and compares them has it."""
    columns = (column for table in (project.tables or {}).values() for column in table.columns.values())
    stored = {project.stored_timezone, *(column.stored_timezone for column in columns)}
    return ZoneInfo("UTC") if stored & {"UTC", "Etc/UTC"} else project.zone


def in_zone_of(sql: str, now: datetime) -> str:
    """The SQL, as if the present were `now` and the session had its zone."""
    if not _WORDS.search(sql):
        return sql
    tree = SYNTAX.parse(sql)
    # A Unix time that is compared with the clock must be read in the same zone. Elsewhere it stays UTC, as in SQLite.
    has_clock = str(now.tzinfo) != "UTC" and any(map(_reads_clock, tree.walk()))
    return rewritten(sql, tree, SYNTAX, partial(_in_zone, now=now, has_clock=has_clock))


def _in_zone(node: exp.Expr, now: datetime, *, has_clock: bool) -> exp.Expr | None:
    if not _is_time_call(node):
        return _present(node, now) if _reads_clock(node) else None
    position = _TIME_AT[node.name.lower()]
    time, *modifiers = node.expressions[position:] or [_present(node, now)]
    written = list(map(_word, modifiers))
    if has_clock and written[:1] == ["unixepoch"] and "localtime" not in written:
        _refuse_own_offset(written, now)
        modifiers.insert(1, exp.Literal.string("localtime"))
    if has_clock and _gives_unix_time(node) and "utc" not in written:
        modifiers.append(exp.Literal.string("utc"))
    pending: list[exp.Expr] = []
    for modifier in modifiers:
        if (word := _word(modifier)) in ("localtime", "utc"):
            so_far = call_of("strftime", exp.Literal.string("%Y-%m-%d %H:%M:%f"), time, *pending)
            time, pending = call_of(f"tieout_{word}", so_far), []
        else:
            pending.append(modifier)
    is_new = pending != modifiers or _reads_clock(node)
    return call_of(node.name, *node.expressions[:position], time, *pending) if is_new else None


def _reads_clock(node: exp.Expr) -> bool:
    if _is_time_call(node):
        return len(node.expressions) == _TIME_AT[node.name.lower()]
    if _word(node) == "now" and not isinstance(node.parent, exp.Predicate):  # also as in date(COALESCE(ended, 'now'))
        return any(_is_time_call(call) or SYNTAX.call_name(call) == "timediff" for call in _enclosing(node))
    return type(node) in _KEYWORDS


def _present(reading: exp.Expr, now: datetime) -> exp.Expr:
    """In the project's zone, or in UTC if the SQL itself goes on to make it local."""
    modifiers = [_word(part) for call in filter(_is_time_call, _enclosing(reading)) for part in call.expressions]
    if "localtime" in modifiers:
        now = now.astimezone(UTC)
    _refuse_own_offset(modifiers, now)
    return exp.Literal.string(_text(now)[_KEYWORDS.get(type(reading), slice(None))])


def _enclosing(node: exp.Expr | None) -> Iterator[exp.Expr]:
    """The expressions through which a time passes on its way out, until it becomes a Unix time."""
    while node and not isinstance(node, exp.Select):
        yield node
        node = None if _gives_unix_time(node) else node.parent


def _is_time_call(node: exp.Expr) -> bool:
    return isinstance(node, exp.Anonymous) and node.name.lower() in _TIME_AT


def _gives_unix_time(node: exp.Expr) -> bool:
    name = SYNTAX.call_name(node)
    return name == "unixepoch" or (name == "strftime" and [form.name for form in node.expressions[:1]] == ["%s"])


def _refuse_own_offset(modifiers: list[str], now: datetime) -> None:
    """`datetime('now', '+8 hours')` is how people write the time in Shanghai, and would now be shifted twice."""
    shifts = filter(None, map(_HOURS.fullmatch, modifiers))
    offset = (now.utcoffset() or timedelta()) / timedelta(hours=1)
    if offset and any(float(shift[1]) == offset for shift in shifts):
        message = f"The time is that of {now.tzinfo} already, and '{offset:+g} hours' would shift it again."
        raise Refusal("syntax_error", message, f"Leave that out. To shift it, write '{offset * 60:+g} minutes'.")


def _moved(source: tzinfo, target: tzinfo, text: str | None) -> str | None:
    try:
        moment = datetime.fromisoformat(text or "").replace(tzinfo=source).astimezone(target)
    except (ValueError, OverflowError):  # NULL, or a year that Python lacks
        return text
    return _text(moment)


def _text(moment: datetime) -> str:
    return moment.replace(tzinfo=None).isoformat(" ", "milliseconds")


def _word(node: exp.Expr) -> str:
    return node.name.lower() if node.is_string else ""
