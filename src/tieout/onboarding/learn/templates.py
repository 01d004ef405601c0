"""SQL files as they are kept: several statements, with the parameters and templating of the tools that run them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tieout.engines.syntax import Syntax

PARAMETER = "__parameter__"

_VALUE = r"\{\{.*?(?:\}\}|\Z)|[$#]\{[^}\n]{0,200}\}|%\(\w+\)s"
_MODEL = re.compile(r"""\{\{-?\s*(?:ref|source)\s*\((?:\s*['"][^'"]*['"]\s*,)?\s*['"]([^'"]+)['"]""")
_BLOCK = re.compile(r"\{%[-+]?\s*(end)?(if|else|for|macro|call|set(?![^%]*=))\b")


class StatementText(NamedTuple):
    sql: str
    """With its lines where they were. Each value that a tool would fill in is `PARAMETER`."""
    line: int
    comments: list[str]
    """Those before it."""
    is_complete: bool
    """Nothing in it is filled in, or left out, as it runs."""


def split(text: str, syntax: Syntax) -> Iterator[StatementText]:
    """A template's conditional parts are removed, since they are not always a part of the report."""
    parts: list[str] = []
    comments: list[str] = []
    blocks: list[bool] = []  # whether each open block is passed over
    line, is_complete, begun = 1, True, False
    for token in _scanner(syntax).finditer(f"{text}\n"):
        kind, written = token.lastgroup, token[0]
        if kind == "tag" and (block := _BLOCK.match(written)):
            blocks = blocks[:-1] if block[1] else [*blocks[:-1], False] if block[2] == "else" else [*blocks, True]
        plain = "" if any(blocks) else _plain(kind, written)
        is_complete &= PARAMETER not in plain and kind != "optional" and not any(blocks)
        if kind == "comment" and not begun and not (line > 1 and "\n" not in "".join(parts[:2])):
            comments.append(written)
        begun |= bool(plain.strip())
        parts.append(plain + "\n" * (written.count("\n") - plain.count("\n")))
        if kind == "end":
            sql = "".join(parts)
            if begun:
                yield StatementText(sql, line, comments, is_complete)
            parts, comments, line, is_complete, begun = [], [], line + sql.count("\n"), True, False


def _plain(kind: str | None, written: str) -> str:
    match kind:
        case "text":
            return re.sub(_VALUE, PARAMETER, written, flags=re.DOTALL)
        case "value" if model := _MODEL.match(written):
            return model[1]
        case "value":
            return "" if re.match(r"\{\{-?\s*config\b", written) else PARAMETER
        case "comment" | "tag" | "optional" | "end":
            return " "
    return written


def _scanner(syntax: Syntax) -> re.Pattern[str]:
    tokens = syntax.dialect.tokenizer_class
    escaped = r"\\.|" if "\\" in tokens.STRING_ESCAPES else ""
    hashes = r"|#(?!\{)[^\n]*" if "#" in tokens.COMMENTS else ""
    kinds = {
        "comment": rf"--[^\n]*|/\*.*?(?:\*/|\Z){hashes}",
        "text": rf"""'(?:{escaped}[^'])*+'|"(?:{escaped}[^"])*+"|`[^`]*+`|\$\$.*?(?:\$\$|\Z)""",
        "tag": r"\{%.*?(?:%\}|\Z)|\{#.*?(?:#\}|\Z)",
        "optional": r"\[\[(?=[^\]]{0,500}\{\{).*?(?:\]\]|\Z)",
        "value": rf"{_VALUE}|(?<![\w:\]]):[^\W\d]\w*|[@$]\w+|%s\b|\?",
        "end": r";|\Z",
        "other": r"\w+|\s+|.",
    }
    return re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in kinds.items()), re.DOTALL)
