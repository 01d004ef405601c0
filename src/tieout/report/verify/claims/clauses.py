"""Splits a text into sentences and clauses. A row of a Markdown table is a sentence, with a clause for each cell."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from tieout.report.verify.scope import Label, Name, Places, is_stranger
from tieout.report.verify.words.numbers import read_number
from tieout.report.verify.words.tokens import Token, any_has, split_after

Scan = Callable[[int, int, bool], list[Token]]
"""The tokens between two places, and whether they stand under a measure's heading."""

LINE_MARK = re.compile(r"[\s>#*•+]*(?:-\s)?[\s*]*(?:\(?(?:\d{1,3}|[一二三四五六七八九十]{1,2})(?:\.(?!\d)|[)、]))?")
INLINE_NUMBERING = re.compile(
    r"(?:(?<=[\n:;。,])|(?<=\D\.)|(?<=and)|^) ?(?:\((\d)\)|(\d)(?:[)、](?!\d)|\.(?= )))(?= ?[^\W\d])"
)
TABLE_RULE = re.compile(r"[\s|:]*-[\s|:-]*")
FENCED_SQL = re.compile(r"^```sql\b(?:(?!^```).)*^```", re.MULTILINE | re.DOTALL)
MAX_CLAUSE = 120  # tokens; a longer run with no punctuation is cut, which keeps the work linear


@dataclass(frozen=True)
class Clause:
    tokens: tuple[Token, ...]
    about: tuple[Name, ...] | None = None
    """For words in brackets, the names that stand just before them."""


Sentence = list[Clause]


def without_markup(folded: str) -> str:
    """Blanks the SQL that an answer quotes, and the numbering of its lists. A digit numbers one only in a 1, 2, 3."""
    characters = list(FENCED_SQL.sub(lambda sql: " " * len(sql[0]), folded))
    marks = list(INLINE_NUMBERING.finditer(folded))
    numbers = "".join(mark[1] or mark[2] for mark in marks)
    for run in re.finditer("12(3(4(5(6(7(89?)?)?)?)?)?)?", numbers):
        for mark in marks[run.start() : run.end()]:
            characters[mark.start() : mark.end()] = " " * len(mark[0])
    return "".join(characters)


def split_sentences(folded: str, scan: Scan) -> Iterator[Sentence]:
    for in_table, lines in groupby(re.finditer(r"[^\n]+", folded), key=lambda line: _is_table_row(line[0])):
        if in_table:
            yield from _table(list(lines), scan)
            continue
        for line in lines:
            mark = LINE_MARK.match(line[0])
            tokens = scan(line.start() + (mark.end() if mark else 0), line.end(), False)
            yield from map(_clauses, split_after(tokens, "stop"))


def _is_table_row(line: str) -> bool:
    return "|" in line


def _clauses(tokens: Sequence[Token]) -> Sentence:
    main, asides = _without_asides(tokens)
    respectively = any_has(main, "respectively")
    runs: list[list[Token]] = [[]]
    for at, token in enumerate(main):
        left, right = runs[-1], main[at + 1 : at + MAX_CLAUSE]
        if len(left) >= MAX_CLAUSE or (
            left and _parts(left, token, right, respectively) and not _pairs_figures(runs[-2:], token, right)
        ):
            runs.append([])
        if runs[-1] or not token.has("comma", "and"):
            runs[-1].append(token)
    clauses = []
    for run in runs:
        clauses.append(Clause(tuple(run)))
        for at, token in enumerate(run):
            for inner in _clauses(asides[token.start]) if token.start in asides else ():
                # In "less than in May (-5%)" and "more than South (9 vs 8)" the figure is the subject's.
                signed = inner.tokens and (number := inner.tokens[0].number) and number.signed
                compared = (signed or any_has(inner.tokens, "versus")) and any_has(run[max(at - 2, 0) : at], "versus")
                clauses.append(replace(inner, about=() if compared else _names_before(run[: at + 1])))
    return clauses


def _without_asides(tokens: Sequence[Token]) -> tuple[list[Token], dict[int, list[Token]]]:
    """Takes out what stands in brackets and holds a figure, by the token that it follows."""
    main: list[Token] = []
    asides: dict[int, list[Token]] = {}
    inner: list[Token] | None = None
    for token in tokens:
        if token.has("open"):
            inner = inner or []
        elif inner is None:
            main += [] if token.has("close") else [token]
        elif not token.has("close"):
            inner.append(token)
        else:
            if main and _asserts(inner):
                asides.setdefault(main[-1].start, []).extend(inner)
            elif main and main[-1].is_figure and inner and all(each.name for each in inner):  # 90 (East)
                main += [token.meaning("in"), *inner]
            else:
                main += _with_heading_unit(inner, token)
            inner = None
    return main + (inner or []), asides


def _with_heading_unit(inner: list[Token], close: Token) -> list[Token]:
    """Marks "(万元)" or "(%)", which is the unit of the figures that follow."""
    written = "".join(token.text for token in inner if not token.has("in", "colon", "neutral"))
    scale = written.lstrip("¥$€£")
    found = read_number(f"{written.removesuffix(scale)}1{scale}", 0)
    if not found or not (found[0].scaled or found[0].money):
        return inner
    return [Token(close.start, close.end, close.text, unit=found[0])]


def _names_before(tokens: Sequence[Token]) -> tuple[Name, ...]:
    names, summed = [], any_has(tokens[-1:], "total")
    for token in reversed(tokens):
        if token.name:
            names.append(token.name)
        elif not (token.is_term or token.sense.things or token.has("owns") or (summed and token.has("total", "and"))):
            break
    return tuple(reversed(names))


def _asserts(tokens: Sequence[Token]) -> bool:
    directed = any_has(tokens, "more", "less", "rise", "fall", "highest", "lowest")
    return directed or any(token.is_figure or isinstance(token.name, Places) for token in tokens)


def _parts(left: list[Token], token: Token, right: Sequence[Token], respectively: bool) -> bool:
    """Whether a new clause starts at this token."""
    adds = token.text == "with" and token.has("at") and not any(is_stranger(each.name) for each in right[:1])
    if token.has("but") or (adds and any(each.is_figure for each in left)):
        return True
    if token.has("colon") and len(left) > 3 and right and right[0].name:  # Both had a weak May: East fell 5%
        return _asserts(left) and not any(each.is_figure for each in left)
    if not right or not token.has("comma", "and") or left[-1].has("comma"):
        return False
    ahead = _until_break(right[1:] if right[0].has("and") else right)
    if not ahead:
        return True
    has_figure = any(each.is_figure for each in left)
    if ahead[0].has("respectively") and len(ahead) <= 2:
        return False
    if has_figure and ahead[0].is_figure and (left[-1].is_figure or left[-1].is_term) and respectively:
        return False
    last = left[-2] if len(left) > 1 and left[-1].sense.things and not left[-1].is_term else left[-1]
    if last.name and ahead[0].name and last.name.dimension == ahead[0].name.dimension:
        if has_figure:
            return _asserts(ahead) if token.has("and") else not _is_list(right) or _asserts(ahead)
        return token.has("comma") and not (
            respectively or (_is_list(right) and not any_has(left[-2:], "versus", "aside"))
        )
    if token.has("comma"):
        return not (respectively and left[-1].is_term and ahead[0].is_term)
    if left[-1].has("highest", "lowest") and ahead[0].has("highest", "lowest"):
        return False
    return has_figure or (_asserts(left) and _asserts(ahead))


def _pairs_figures(runs: Sequence[Sequence[Token]], token: Token, right: Sequence[Token]) -> bool:
    """ "East and South sold 90 and 80", and "East and South are close, at 90 and 80"."""
    if not (token.has("and") and runs[-1][-1].is_figure and right and right[0].is_figure):
        return False
    leads_in = not any(each.is_figure for each in runs[0]) and not any(each.name for each in runs[-1])
    return _lists_names(runs[0] if leads_in else runs[-1])


def _until_break(tokens: Sequence[Token]) -> Sequence[Token]:
    return tokens[: next((at for at, token in enumerate(tokens) if token.has("comma", "but")), len(tokens))]


def _is_list(tokens: Sequence[Token]) -> bool:
    """Names and commas that an "and" closes."""
    for token in tokens:
        if not (token.name or token.has("comma")):
            return token.has("and")
    return False


def _lists_names(tokens: Sequence[Token]) -> bool:
    dimensions = [token.name.dimension for token in tokens if token.name]
    return len(dimensions) > len(set(dimensions))


def _table(lines: list[re.Match[str]], scan: Scan) -> Iterator[Sentence]:
    headed = len(lines) > 1 and bool(TABLE_RULE.fullmatch(lines[1][0]))
    headers = [_without_asides(cell)[0] for cell in _cells(lines[0], scan, set())] if headed else []
    measured = {at for at, header in enumerate(headers) if _heads_figures(header)}
    for cells in (_cells(line, scan, measured) for line in lines[headed:] if not TABLE_RULE.fullmatch(line[0])):
        columns = list(zip(headers + [[]] * len(cells), cells, strict=False))
        columns = [(header, cell) for header, cell in columns if not any_has(header, "rank")]
        words = [_without_asides(cell)[0] for _, cell in columns if not _asserts(cell)]
        subject = [token for cell in words for token in cell]
        if any(token.name and not is_stranger(token.name) for token in subject):  # the rest is remarks
            subject = [token for token in subject if not is_stranger(token.name)]
        labels = [token for token in subject if isinstance(token.name, Label)]
        sentence: Sentence = []
        for header, cell in columns:
            if _asserts(cell):
                lead = labels if any_has(cell, "total", "whole") and labels else subject
                sentence += _clauses([*lead, *(token for token in header if not token.is_figure), *cell])
        yield sentence


def _heads_figures(header: Sequence[Token]) -> bool:
    return any(token.is_term for token in header) and not any_has(header, "id", "key")


def _cells(line: re.Match[str], scan: Scan, measured: set[int]) -> list[list[Token]]:
    row = line[0].strip().removeprefix("|")
    start = line.start() + len(line[0].rstrip()) - len(row)
    cells: list[list[Token]] = []
    for cell in row.removesuffix("|").split("|"):
        cells.append(scan(start, start + len(cell), len(cells) in measured))
        start += len(cell) + 1
    return cells
