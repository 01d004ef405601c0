"""The patterns of words.toml: `words.TOTAL` is its list `total`, compiled when it is first used."""

import re
import tomllib
from pathlib import Path

_WORDS = tomllib.loads(Path(__file__).with_name("words.toml").read_text("utf-8"))


def _compiled(entries: list[str]) -> re.Pattern[str]:
    """A match does not begin or end inside a word of Latin letters."""
    edge = "(?:(?<![a-z])|(?![a-z]))"
    return re.compile(f"{edge}(?:{'|'.join(entries)}){edge}", re.IGNORECASE)


def __getattr__(name: str) -> re.Pattern[str]:
    if not isinstance(entries := _WORDS.get(name.lower()), list):
        raise AttributeError(name)
    pattern = globals()[name] = _compiled(entries)
    return pattern


def _table(name: str) -> dict[str, re.Pattern[str]]:
    return {key: _compiled(entries) for key, entries in _WORDS[name].items()}


FAMILIES, STATISTICS, NUMBERED = _table("families"), _table("statistics"), _table("numbered")
PARTIES, MEMBERS = _table("parties"), _table("members")
SAME_LINE: dict[str, list[str]] = {name: names for names in _WORDS["same"] for name in names}
CURRENCIES: dict[str, list[str]] = _WORDS["currencies"]
MONTH_NAMES: list[str] = _WORDS["months"]
ADDED: dict[str, list[str]] = _WORDS["added"]
