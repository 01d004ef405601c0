"""A cell's number, as evidence of a sheet's layout. What is loaded is read by readings.sql."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from tieout.engines.files.cells import STORED_NUMBER, FileRow
from tieout.engines.files.formats import CURRENCY_SIGN
from tieout.engines.files.reports import words

_FIGURE = re.compile(
    rf"(?P<open>[-−+(]?) ?(?:{CURRENCY_SIGN})? ?(?P<minus>[-(]?)(?P<digits>\d[\d.,' ]*|\.\d+)(?P<power>[eE][-+]?\d\d?)?"
    rf" ?(?P<scale>[万亿]?)(?:{CURRENCY_SIGN}|[元%])?(?P<close>[-)]?)%?"
)
_PLAIN = re.compile(rf"(-?\d{{1,7}}(?:\.(\d+))?){STORED_NUMBER}?")
_FOOTNOTE_MARK = re.compile(r"(?<=[\d%)]) ?(?:\*+|†|\[\w[\w ]{0,7}\]|\([a-z]\)|[¹²³]|(?<= )[bepru])$")
_NO_FIGURE = re.compile(
    r"[$€£¥]? ?[-–—/.…:x*]*|\[\w{1,3}\]|#?n[/.]?a\.?|n/?m|null|none|nan|无|#[A-Z/0]+[!?]", re.IGNORECASE
)
_STATISTICAL_MARK = re.compile(r"(?<=\d) ?(?:\*\*?|†|\[[a-z][a-z ]{0,7}\d?\])$|^(?:\.\.\.?|…|:|\[[a-z]{1,3}\])$")
_DATE = re.compile(r"\d{1,4}[-/.年]\d\d?[-/.月]\d|(19|20)\d\d[01]\d[0-3]\d\W?$|\d\d?[- ][A-Za-z]{3}[- ]\d")
_DECIMAL_COMMA = re.compile(r"\d,\d\d?(?!\d)|\d\.\d{3}[.,]\d")
_WITH_UNIT = re.compile(r"(-?\d[\d.,]*) ?((?![万亿kKmM]$)[^\W\d]{1,6})")
_SCALES = {"": 1, "万": 10**4, "亿": 10**8}


class Figure(NamedTuple):
    value: float
    step: float
    """What its last digit is worth."""


def bare_figure(cell: str) -> str:
    """Without a footnote's mark. It is empty where a sign such as `..` stands for a missing figure."""
    return "" if _NO_FIGURE.fullmatch(cell) else _FOOTNOTE_MARK.sub("", cell)


def without_marks(row: FileRow, columns: Collection[int]) -> FileRow:
    """In a list of records, only the marks that no code has: 1,400 [p] is 1,400, and `..` is no figure."""
    cells = [_STATISTICAL_MARK.sub("", cell) if at in columns else cell for at, cell in enumerate(row.cells)]
    return row._replace(cells=cells)


def strip_units(header: Sequence[str], rows: Sequence[FileRow]) -> dict[int, str]:
    """Takes the unit off each column of quantities that has the same one after all its numbers, and gives those."""
    units = {}
    for at in (at for at, name in enumerate(header) if words.MEASURED.search(name)):
        filled = [(row, _WITH_UNIT.fullmatch(row.cells[at])) for row in rows if row.cells[at]]
        if len(own := {found and found[2] for _, found in filled}) == 1 and (unit := own.pop()):
            units[at] = unit
            for row, _ in filled:
                row.cells[at] = row.cells[at].removesuffix(unit).strip()
    return units


def is_date(cell: str) -> bool:
    return bool(_DATE.match(cell))


@lru_cache(maxsize=4096)
def is_figure(cell: str) -> bool:
    return read_figure(cell) is not None


def read_figure(cell: str, *, decimal_comma: bool = False) -> Figure | None:
    if not decimal_comma and (plain := _PLAIN.fullmatch(cell)):  # only spares the usual cell the slow pattern
        return Figure(float(plain[1]), 0.1 ** len(plain[2] or ""))
    is_stored = cell.endswith(STORED_NUMBER)
    found = _FIGURE.fullmatch(unicodedata.normalize("NFKC", _FOOTNOTE_MARK.sub("", cell.rstrip(STORED_NUMBER))))
    if not found or (not is_stored and is_date(cell)):
        return None
    mark = "," if decimal_comma and not is_stored else "."
    whole, _, fraction = (re.sub(r"\D", "", part) for part in found["digits"].partition(mark))
    scale = _SCALES[found["scale"]] * float("1" + (found["power"] or ""))
    is_negative = bool(found["open"].strip("+") or found["minus"] or found["close"])
    return Figure(float(f"{whole or 0}.{fraction}") * scale * (-1 if is_negative else 1), scale * 0.1 ** len(fraction))


def has_decimal_commas(rows: Iterable[FileRow]) -> bool:
    return any(_DECIMAL_COMMA.search(cell) and is_figure(cell) for row in rows for cell in row.cells if "," in cell)


def figure_columns(rows: Sequence[FileRow]) -> list[int]:
    """Those in which most of the filled cells are figures."""
    sample = [*rows[:200], *rows[200:][-20:]]
    columns = ([cell for row in sample if (cell := bare_figure(cell_at(row, at)))] for at in range(width_of(sample)))
    return [at for at, cells in enumerate(columns) if sum(map(is_figure, cells)) * 2 > len(cells)]


def cell_at(row: FileRow, at: int) -> str:
    return row.cells[at] if at < len(row.cells) else ""


def width_of(rows: Iterable[FileRow]) -> int:
    return max((len(row.cells) for row in rows), default=0)
