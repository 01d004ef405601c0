"""The patterns of words.toml."""

import re
import tomllib
from pathlib import Path

_WORDS = tomllib.loads(Path(__file__).with_name("words.toml").read_text("utf-8"))


def _compiled(entries: list[str]) -> re.Pattern[str]:
    """A match does not begin or end inside a word of Latin letters."""
    edge = "(?:(?<![a-z])|(?![a-z]))"
    return re.compile(f"{edge}(?:{'|'.join(entries)}){edge}", re.IGNORECASE)


TOTAL = _compiled(_WORDS["total"])
PART = _compiled(_WORDS["part"])
CARRIED = _compiled(_WORDS["carried"])
FLOW_STATEMENT = _compiled(_WORDS["flow_statement"])
BALANCE_STATEMENT = _compiled(_WORDS["balance_statement"])
LINES = _compiled(_WORDS["lines"])
SCENARIO = _compiled(_WORDS["scenario"])
UNIT = _compiled(_WORDS["unit"])
RUNNING = _compiled(_WORDS["running"])
CODE = _compiled(_WORDS["code"])
ACTUAL = _compiled(_WORDS["actual"])
PIVOT = _compiled(_WORDS["pivot"])
STAMP = _compiled(_WORDS["stamp"])
FILLER = _compiled(_WORDS["filler"])
RATE = _compiled(_WORDS["rate"])
OPENING = _compiled(_WORDS["opening"])
BALANCE = _compiled(_WORDS["balance"])
CHANGE = _compiled(_WORDS["change"])
LEVEL = _compiled(_WORDS["level"])
FLOW = _compiled(_WORDS["flow"])
BROUGHT_FORWARD = _compiled(_WORDS["brought_forward"])
WHEN = _compiled(_WORDS["when"])
CURRENT = _compiled(_WORDS["current"])
SIDE = _compiled(_WORDS["side"])
PLAIN_FIGURE = _compiled(_WORDS["plain_figure"])
TIME = _compiled(_WORDS["time"])
DAY = _compiled(_WORDS["day"])
UP_TO = _compiled(_WORDS["up_to"])
MEASURED = _compiled(_WORDS["measured"])
GROUPING = _compiled(_WORDS["grouping"])
YEAR_BEFORE = _compiled(_WORDS["year_before"])
YEARLY = _compiled(_WORDS["yearly"])
FAMILIES = {family: _compiled(entries) for family, entries in _WORDS["families"].items()}
SAME_LINE: dict[str, list[str]] = {name: same["names"] for same in _WORDS["same"] for name in same["names"]}
STATISTICS = {name: _compiled(entries) for name, entries in _WORDS["statistics"].items()}
NUMBERED = {form: _compiled(entries) for form, entries in _WORDS["numbered"].items()}
PARTIES = {party: _compiled(entries) for party, entries in _WORDS["parties"].items()}
MEMBERS: dict[str, re.Pattern[str]] = {name: _compiled(entries) for name, entries in _WORDS["members"].items()}
ADDED: dict[str, list[str]] = _WORDS["added"]
