"""SQL laid out for reading. Only the white space between tokens changes, so what is shown is what ran."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, pairwise

WIDTH = 76
_MAX_DEPTH = 100
_INDENT = "  "
_TOKEN = re.compile(r"""(\s*)('[^']*'|"[^"]*"|`[^`]*`|[(),]|[^\s'"`(),]+|\S)""")
_JOIN = r"(?:NATURAL |CROSS |INNER |(?:LEFT|RIGHT|FULL) (?:OUTER )?)*JOIN"
_CLAUSE = re.compile(
    rf"(?:SELECT|FROM|WHERE|GROUP BY|HAVING|QUALIFY|WINDOW|ORDER BY|LIMIT|FETCH|UNION|INTERSECT|EXCEPT|{_JOIN})(?= |$)"
)


@dataclass(frozen=True)
class _Piece:
    """A token, or a pair of brackets with all that they hold."""

    space: str
    text: str
    inner: tuple["_Piece", ...] = ()


_Pieces = tuple[_Piece, ...]


def lay_out(sql: str) -> str:
    """A line for each clause. One that is too long is broken at its commas and conditions, and then its brackets."""
    tokens = _TOKEN.findall(sql)
    depths = [0, *accumulate((text == "(") - (text == ")") for _, text in tokens)]
    # A trace may hold SQL that never parsed. A line comment ends only at its own line break.
    if depths[-1] or min(depths) < 0 or max(depths) > _MAX_DEPTH or any(map(_opens_comment, tokens)):
        return sql
    return "\n".join(_lines(_read(iter(tokens), nested=False), ""))


def _opens_comment(token: tuple[str, str]) -> bool:
    return token[1][0] not in "'\"`" and ("--" in token[1] or "#" in token[1])


def _read(tokens: Iterator[tuple[str, str]], *, nested: bool) -> _Pieces:
    pieces = []
    for space, text in tokens:
        if text == ")" and nested:
            break
        inner = _read(tokens, nested=True) if text == "(" else ()
        pieces.append(_Piece(space and " ", f"({_flat(inner)})" if text == "(" else text, inner))
    return tuple(pieces)


def _flat(pieces: _Pieces) -> str:
    return "".join(piece.space + piece.text for piece in pieces).lstrip(" ")


def _lines(pieces: _Pieces, indent: str) -> Iterator[str]:
    for clause in _split(pieces, _clause_starts(pieces)):
        parts = [clause] if _fits(clause, indent) else _split(clause, _part_starts(clause))
        for place, part in enumerate(parts):
            yield from _opened(part, indent + _INDENT * bool(place))


def _opened(part: _Pieces, indent: str) -> Iterator[str]:
    """If it is too long, what its long brackets hold is laid out on lines of its own."""
    line, fits = "", _fits(part, indent)
    for piece in part:
        if fits or not piece.inner or len(piece.text) < WIDTH // 2:
            line += piece.space + piece.text
            continue
        yield indent + f"{line}{piece.space}(".lstrip(" ")
        yield from _lines(piece.inner, indent + _INDENT)
        line = ")"
    yield indent + line.lstrip(" ")


def _fits(pieces: _Pieces, indent: str) -> bool:
    return len(indent + _flat(pieces)) <= WIDTH


def _clause_starts(pieces: _Pieces) -> Iterator[int]:
    words, at = [piece.text for piece in pieces], 0
    while at < len(words):
        clause = _CLAUSE.match(" ".join(words[at : at + 4]))
        if clause and words[at - 1 : at + 1] != ["DISTINCT", "FROM"]:
            yield at
        at += len(clause[0].split()) if clause else 1


def _part_starts(clause: _Pieces) -> Iterator[int]:
    """Short items of a plain list share a line."""
    plain, in_between, in_case, length = all(piece.text != "AS" for piece in clause), False, 0, 0
    for at, piece in enumerate(clause):
        in_case += (piece.text == "CASE") - (piece.text == "END")
        length += len(piece.text) + 1
        if piece.text == "BETWEEN" or (in_between and piece.text == "AND"):
            in_between = not in_between
        elif piece.text in (("WHEN", "ELSE") if in_case else ("AND", "OR", "ON")) and clause[at - 1].text != "CASE":
            yield at
        elif piece.text == "," and (length > WIDTH // 2 or not plain):
            length = 0
            yield at + 1


def _split(pieces: _Pieces, starts: Iterator[int]) -> list[_Pieces]:
    bounds = sorted({0, *starts, len(pieces)})
    return [pieces[start:end] for start, end in pairwise(bounds)]
