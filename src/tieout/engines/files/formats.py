"""What calamine does not report: zeros that a format adds, formulas that were never calculated, and merges in .ods."""

import re
import warnings
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from python_calamine import CalamineError

UNCALCULATED = "\u2064"
"""Stands for a formula that has no value."""

_XML_WORKBOOKS = frozenset({".xlsx", ".xlsm"})
_PADDED = re.compile(r"""0(?:[0 -]|\\[ -]|"[ -]")*0(?=(?:_.)?(?:;|$))""")
_FORMAT_CODE = re.compile(r'formatCode="([^"]*)"')
_RESULT = re.compile(r"</f><v>(?!0?</v>)")


def corrections(file: Path, sheet: str) -> Iterator[tuple[int, int, str]]:
    """Each such cell's row and column, from 0, and its text. Most workbooks have none, and are not read again."""
    if file.suffix.lower() not in _XML_WORKBOOKS:
        return
    with ZipFile(file) as parts:
        pads, is_uncalculated = _pads(parts), _is_uncalculated(parts)
    try:
        for cell in _cells(file, sheet, formulas=is_uncalculated) if pads or is_uncalculated else ():
            if text := UNCALCULATED if cell.data_type == "f" else _padded(cell):
                yield cell.row - 1, cell.column - 1, text
    except (KeyError, TypeError, ValueError):  # openpyxl has no error of its own
        raise CalamineError("its cell formats are malformed") from None


def merges_rows(ods: Path) -> bool:
    with ZipFile(ods) as parts:
        return any(re.search('number-rows-spanned="(?!1")', content) for content in _texts(parts, "content.xml"))


def _pads(parts: ZipFile) -> bool:
    codes = (code for styles in _texts(parts, "xl/styles") for code in _FORMAT_CODE.findall(styles))
    return any(_PADDED.match(code.replace("&quot;", '"')) for code in codes)


def _is_uncalculated(parts: ZipFile) -> bool:
    """A script stores nothing or 0 for each formula, and asks whoever opens the workbook to calculate them."""
    if not any('fullCalcOnLoad="1"' in book for book in _texts(parts, "xl/workbook")):
        return False
    results = [bool(_RESULT.search(sheet)) for sheet in _texts(parts, "xl/worksheets/") if "</f>" in sheet]
    return bool(results) and not any(results)


def _texts(parts: ZipFile, prefix: str) -> Iterator[str]:
    return (parts.read(name).decode(errors="replace") for name in parts.namelist() if name.startswith(prefix))


def _cells(file: Path, sheet: str, *, formulas: bool) -> Iterator[Any]:
    import openpyxl  # type: ignore[import-untyped]

    quietly = warnings.catch_warnings(action="ignore")  # of the parts that it could not save again
    with quietly, closing(openpyxl.load_workbook(file, read_only=True, data_only=not formulas)) as book:
        book[sheet].reset_dimensions()  # some writers state them wrongly
        for row in book[sheet].iter_rows():
            yield from row


def _padded(cell: Any) -> str | None:
    """As it is shown: 007, or 010-0007."""
    is_whole = type(cell.value) in (int, float) and cell.value >= 0 and cell.value % 1 == 0
    if not is_whole or not (found := _PADDED.match(cell.number_format)):
        return None
    form = re.sub(r'[\\"]', "", found[0])
    places = form.count("0")
    digits = f"{int(cell.value):0{places}}"
    return digits[:-places] + form.replace("0", "{}").format(*digits[-places:])
