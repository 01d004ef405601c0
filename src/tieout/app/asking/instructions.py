"""Finding the clauses of a message that say how reports should look: "金额一律用万元", "…, in thousands"."""

import re
import tomllib
import unicodedata
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any

CLAUSE = re.compile(r"(?:[^,，;；。.!！?？()（）]|\.(?=\S))+")
PUNCTUATION = " ,，;；。.!！?？()（）"
SETTINGS = ("money_scale", "decimals", "language")
STANDING = ("standing", "remember")
MAX_CLAUSE = 80


@dataclass(frozen=True)
class Instructions:
    rest: str
    """The message without them."""
    settings: dict[str, str] = field(default_factory=dict)
    standing: bool = False
    """They are meant for later questions too."""
    note: str | None = None
    """Words that the asker wants remembered, and that only a model can follow."""
    listing: bool = False
    forgetting: bool = False


def read_instructions(message: str) -> Instructions:
    if re.fullmatch(_words()["list"], message.strip(PUNCTUATION), re.IGNORECASE):
        return Instructions("", listing=True)
    if re.fullmatch(_words()["forget"], message.strip(PUNCTUATION), re.IGNORECASE):
        return Instructions("", forgetting=True)
    if told := re.fullmatch(_words()["note"], message, re.IGNORECASE | re.DOTALL):
        instructions = _by_clause(told[1])
        return replace(instructions, rest="", standing=True, note=instructions.note or instructions.rest)
    return _by_clause(message)


def _by_clause(message: str) -> Instructions:
    meant: dict[str, str] = {}

    def take(clause: re.Match[str]) -> str:
        found = _meanings(clause[0])
        if not (found.keys() & STANDING or (len(found) > 1 and found.keys() & SETTINGS)):
            return clause[0]  # a lone "中文" or "K" may be a stored value, or the reply to a question
        meant.update(found)
        return ""

    rest = CLAUSE.sub(take, message).strip(PUNCTUATION)
    if all(_meanings(clause).keys() == {"filler"} for clause in CLAUSE.findall(rest)):
        rest = ""
    if settings := {name: meant[name] for name in SETTINGS if name in meant}:
        return Instructions(rest, settings, standing=bool(meant.keys() & STANDING))
    return Instructions("", standing=True, note=rest) if rest and "remember" in meant else Instructions(message)


def _meanings(clause: str) -> dict[str, str]:
    """What the clause's words mean, by kind; nothing if any word is not an instruction's."""
    text, found = unicodedata.normalize("NFKC", clause).casefold().strip(PUNCTUATION), {}
    while 0 < len(text) <= MAX_CLAUSE:
        matches = [(match.end(), kind, value) for kind, value, word in _vocabulary() if (match := word.match(text))]
        if not matches:
            break
        end, kind, found[kind] = max(matches)
        text = text[end:].lstrip()
    return {} if text else found


@cache
def _words() -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parents[1] / "messages" / "instructions.toml").read_text(encoding="utf-8"))


@cache
def _vocabulary() -> list[tuple[str, str, re.Pattern[str]]]:
    words = _words()
    groups = [(kind, "", words[kind]) for kind in (*STANDING, "filler")]
    groups += [(kind, value, spellings) for kind in SETTINGS for value, spellings in words[kind].items()]
    return [
        (kind, value, re.compile(f"(?:{'|'.join(sorted(spellings, key=len, reverse=True))})(?!(?<=[a-z])[a-z])"))
        for kind, value, spellings in groups
    ]
