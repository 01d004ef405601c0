"""The words in the name of a table or column."""

import re
import unicodedata

from tieout.language.scripts import HAN, script_of

BRACKETED = re.compile(r"\s*[(（\[](.*?)[)）\]]")

_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_WORD = re.compile(rf"{HAN.pattern}+|\d+|(?:(?!{HAN.pattern})[^\W\d_])+")


def words(text: str) -> list[str]:
    """The words of prose, `snake_case` and `camelCase` alike. A run of Chinese stays in one piece."""
    return _WORD.findall(_HUMP.sub(" ", unicodedata.normalize("NFKC", text)).casefold())


def headline(comment: str | None) -> str:
    """A comment's opening words, where they are few enough to be a name."""
    head = re.split(r"[,.;:，。；：(（【\[\n]|\s+-|\s*\d+\s*[-=:：]", comment or "", maxsplit=1)[0].strip()
    if script_of(head) == "zh":
        return first if 2 <= len(first := head.split()[0]) <= 8 else ""
    head = re.sub(r"^(the|an?) ", "", head.lower())
    return head if re.fullmatch(r"[a-z]+( [a-z]+){0,2}", head) else ""
