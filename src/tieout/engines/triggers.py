"""Recognising triggers that only set a timestamp in their own row. The effects of any other are unknown."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

Verb = Literal["INSERT", "UPDATE", "DELETE"]

NAME = r"""["`\[]?\b({})\b["`\]]?"""
"""A pattern for a name, with or without quotes."""
_CLOCKS = r"now|(?:current_|local|utc_|unix_|clock_|statement_|transaction_)timestamp|sysdate|unixepoch"
_FORMS = r"datetime|strftime|timezone|at time zone"
_TIME = rf"(?=[^;=]*\b(?:{_CLOCKS})\b)(?:(?:{_CLOCKS}|{_FORMS})\b|'[\w%:. +/-]*'|[\d (),])++"
_STAMP = re.compile(NAME.format(r"\w+") + f" ?:?= ?{_TIME}", re.IGNORECASE)
_COMMENT = re.compile(r"^\s*--\s.*", re.MULTILINE)


@dataclass(frozen=True)
class Trigger:
    name: str
    verb: Verb
    stamps: tuple[str, ...] = ()
    """The columns of the row that it sets to the time, if it does nothing else."""


def find_stamps(source: str, form: str, columns: Collection[str]) -> tuple[str, ...]:
    """`form` is a pattern for the whole source, on one line, with `{stamp}` for each `column = time`."""
    line = " ".join(_COMMENT.sub("", source).split())
    whole = form.replace("{stamp}", _STAMP.pattern)
    if "--" in line or "/*" in line or not re.fullmatch(whole, line, re.IGNORECASE):
        return ()
    stamped = {name.casefold() for name in _STAMP.findall(line)}
    known = tuple(name for name in columns if name.casefold() in stamped)
    return known if len(known) == len(stamped) else ()
