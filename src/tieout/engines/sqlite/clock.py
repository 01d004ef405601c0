"""SQLite has no session time zone: its 'now' is UTC, and its 'localtime' is the host's. Here both are the project's."""

import re
import sqlite3
from datetime import UTC, datetime, timedelta, tzinfo
from functools import partial

from sqlglot import exp

from tieout.engines.clock import replace_calls
from tieout.engines.syntax.sqlite import SYNTAX
from tieout.errors import Refusal

# https://www.sqlite.org/lang_datefunc.html. For each function, the position of its time. Modifiers follow it.
_TIME_AT = {"date": 0, "time": 0, "datetime": 0, "julianday": 0, "unixepoch": 0, "strftime": 1}
_KEYWORDS: dict[type, str] = {
    exp.CurrentDate: "%Y-%m-%d",
    exp.CurrentTime: "%H:%M:%S",
    exp.CurrentTimestamp: "%Y-%m-%d %H:%M:%S",
}
_WORDS = re.compile(r"'(?:now|localtime|utc)'|current_|\(\s*(?:'[^']*%[^']*'\s*)?\)", re.IGNORECASE)
_HOURS = re.compile(r"([+-]?\d+(?:\.\d+)?) hours?")


def add_zone_functions(connection: sqlite3.Connection, zone: tzinfo) -> None:
    """One for each of the modifiers 'localtime' and 'utc'."""
    connection.create_function("tieout_localtime", 1, partial(_moved, UTC, zone), deterministic=True)
    connection.create_function("tieout_utc", 1, partial(_moved, zone, UTC), deterministic=True)


def in_zone_of(sql: str, now: datetime) -> str:
    if not _WORDS.search(sql):
        return sql
    tree = SYNTAX.parse(sql)
    # A Unix time that is compared with the clock must be read in the same zone. Elsewhere it stays UTC, as in SQLite.
    has_clock = any(type(call) in _KEYWORDS or _reads_clock(call) for call in tree.find_all(exp.Func))
    return replace_calls(sql, tree, SYNTAX, partial(_in_zone, now=now, has_clock=has_clock))


def _in_zone(call: exp.Expr, now: datetime, *, has_clock: bool) -> exp.Expr | None:
    name, moment = SYNTAX.call_name(call), exp.Literal.string(now.replace(tzinfo=None).isoformat(" ", "milliseconds"))
    if form := _KEYWORDS.get(type(call)):
        return exp.Literal.string(now.strftime(form))
    if name == "timediff":
        return _call(name, *(moment.copy() if _word(time) == "now" else time for time in call.expressions))
    if not isinstance(call, exp.Anonymous) or name not in _TIME_AT:
        return None
    head, (time, *modifiers) = call.expressions[: _TIME_AT[name]], call.expressions[_TIME_AT[name] :] or [moment]
    zone = None
    if _reads_clock(call):
        _refuse_own_offset(modifiers, now)
        time, zone = moment, "localtime"
    if has_clock and modifiers and _word(modifiers[0]) == "unixepoch":
        modifiers.insert(1, exp.Literal.string("localtime"))
    if has_clock and (name == "unixepoch" or [form.name for form in head] == ["%s"]):
        modifiers.append(exp.Literal.string("utc"))
    pending: list[exp.Expr] = []
    for modifier in modifiers:
        if (word := _word(modifier)) not in ("localtime", "utc"):
            pending.append(modifier)
        elif word != zone:
            so_far = _call("strftime", exp.Literal.string("%Y-%m-%d %H:%M:%f"), time, *pending)
            time, zone, pending = _call(f"tieout_{word}", so_far), word, []
    return _call(call.name, *head, time, *pending) if zone else None


def _reads_clock(call: exp.Expr) -> bool:
    position = _TIME_AT.get(SYNTAX.call_name(call) or "") if isinstance(call, exp.Anonymous) else None
    return position is not None and all(_word(time) == "now" for time in call.expressions[position : position + 1])


def _refuse_own_offset(modifiers: list[exp.Expr], now: datetime) -> None:
    """`datetime('now', '+8 hours')` is how people write the time in Shanghai, and would now be shifted twice."""
    shifts = filter(None, (_HOURS.fullmatch(_word(modifier)) for modifier in modifiers))
    offset = (now.utcoffset() or timedelta()) / timedelta(hours=1)
    if offset and any(float(shift[1]) == offset for shift in shifts):
        message = f"'now' is the time in {now.tzinfo} already, and '{offset:+g} hours' would shift it again."
        raise Refusal("syntax_error", message, f"Leave that out. To shift it, write '{offset * 60:+g} minutes'.")


def _moved(source: tzinfo, target: tzinfo, text: str | None) -> str | None:
    try:
        moment = datetime.fromisoformat(text or "").replace(tzinfo=source).astimezone(target)
    except (ValueError, OverflowError):  # NULL, or a year that Python lacks
        return text
    return moment.replace(tzinfo=None).isoformat(" ", "milliseconds")


def _word(node: exp.Expr) -> str:
    return node.name.lower() if node.is_string else ""


def _call(name: str, *arguments: exp.Expr) -> exp.Expr:
    return exp.Anonymous(this=name, expressions=list(arguments))
