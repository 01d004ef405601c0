"""What calamine does not report: formats and styles, formulas that were never calculated, and merges in .ods."""

import html
import re
import warnings
from collections.abc import Iterator
from contextlib import closing, suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import ZipFile

from python_calamine import CalamineError

UNCALCULATED = "\u2064"
"""Stands for a formula that has no value."""

STYLED_ROWS = 1000
CURRENCY_SIGN = r"(?:US|HK|R)?\$|[€£¥₹₩]|(?<![A-Za-z])(?:USD|EUR|GBP|CNY|RMB|JPY|CHF|HKD|CAD|AUD|INR)"

_CURRENCY = re.compile(f"{CURRENCY_SIGN}|(?<![万千亿美欧港日])元")
_NAMED_CURRENCIES = {"美元": "$", "欧元": "€", "英镑": "£", "日元": "JPY", "港元": "HKD", "港币": "HKD"}
_LOCAL_SIGNS = {"[$¥-411]": "JPY", "[$$-C09]": "AUD", "[$$-1009]": "CAD", "[$$-C04]": "HKD"}
"""A sign that several currencies share, with a locale's id."""
_UNIT = re.compile(r'(?:" ?|\[\$)([^\W\d_]+)[."\]-]')
_XML_WORKBOOKS = frozenset({".xlsx", ".xlsm"})
_PADDED = re.compile(r"""0(?:[0 -]|\\[ -]|"[ -]")*0(?=(?:_.)?(?:;|$))""")
_FORMAT_CODE = re.compile(r'formatCode="([^"]*)"')
_SUM = re.compile(r"=(?:SUM\(|SUBTOTAL\((?:9|109),)([A-Z]+)\d+(?:[:,]\1\d+)+\)")
_MALFORMED = (KeyError, TypeError, ValueError, IndexError)
"""openpyxl has no error of its own."""
_RESULT = re.compile(r"</f><v>(?!0?</v>)")


class CellStyle(NamedTuple):
    row: int
    column: int
    """Both count from 0."""
    text: str | None = None
    """What stands in place of its value."""
    currency: str = ""
    is_percent: bool = False
    indent: int = 0
    is_bold: bool = False
    unit: str = ""
    """Any word that its format prints beside the number, such as kr or kg."""


def styled_cells(file: Path, sheet: str) -> Iterator[CellStyle]:
    """Reading styles is slow. So only the first rows are read, unless a format further down could change a figure."""
    if file.suffix.lower() not in _XML_WORKBOOKS:
        return
    with ZipFile(file) as parts:
        styles, is_uncalculated = "".join(_texts(parts, "xl/styles")), _is_uncalculated(parts)
    codes = [html.unescape(code) for code in _FORMAT_CODE.findall(styles)]
    reads_all = is_uncalculated or any(map(_PADDED.match, codes)) or len(set(map(_currency, codes)) - {""}) > 1
    try:
        for cell in _cells(file, sheet, None if reads_all else STYLED_ROWS, formulas=is_uncalculated):
            if cell.value is not None and (style := _style(cell))[2:] != CellStyle(0, 0)[2:]:
                yield style
    except _MALFORMED:
        if reads_all:
            raise CalamineError("its cell formats are malformed") from None


def summing_rows(file: Path, sheet: str) -> set[int]:
    """Of the first rows, those with a formula that adds up cells of its own column. They count from 0."""
    if file.suffix.lower() not in _XML_WORKBOOKS:
        return set()
    with ZipFile(file) as parts:
        if not any(">SUM(" in text or ">SUBTOTAL(" in text for text in _texts(parts, "xl/worksheets/")):
            return set()
    with suppress(*_MALFORMED):
        formulas = (cell for cell in _cells(file, sheet, STYLED_ROWS, formulas=True) if cell.data_type == "f")
        sums = ((cell, _SUM.fullmatch(str(cell.value).replace("$", ""))) for cell in formulas)
        return {cell.row - 1 for cell, found in sums if found and found[1] == cell.column_letter}
    return set()


def _style(cell: Any) -> CellStyle:
    place = CellStyle(cell.row - 1, cell.column - 1)
    if cell.data_type == "f":
        return place._replace(text=UNCALCULATED)
    if type(cell.value) not in (int, float):
        return place._replace(indent=int(cell.alignment.indent) * (cell.column <= 2), is_bold=bool(cell.font.b))
    code = cell.number_format
    is_percent, unit = "%" in re.sub('".*?"', "", code), _UNIT.search(code.partition(";")[0])
    return place._replace(
        text=_padded(cell), currency=_currency(code), is_percent=is_percent, unit=unit[1] if unit else ""
    )


@cache
def _currency(code: str) -> str:
    """[$€-407] is a euro sign in a German format, and [$-409] no currency at all."""
    code = code.replace("￥", "¥")
    if named := next((own for mark, own in (_NAMED_CURRENCIES | _LOCAL_SIGNS).items() if mark in code.upper()), None):
        return named
    found = _CURRENCY.search(re.sub(r"\[\$([^-\]]*).*?\]|\[.*?\]|_.", r"\1", code))
    return found[0].replace("元", "¥").replace("US$", "$") if found else ""


def merges_rows(ods: Path) -> bool:
    with ZipFile(ods) as parts:
        return any(re.search('number-rows-spanned="(?!1")', content) for content in _texts(parts, "content.xml"))


def _is_uncalculated(parts: ZipFile) -> bool:
    """A script stores nothing or 0 for each formula, and asks whoever opens the workbook to calculate them."""
    if not any('fullCalcOnLoad="1"' in book for book in _texts(parts, "xl/workbook")):
        return False
    results = [bool(_RESULT.search(sheet)) for sheet in _texts(parts, "xl/worksheets/") if "</f>" in sheet]
    return bool(results) and not any(results)


def _texts(parts: ZipFile, prefix: str) -> Iterator[str]:
    return (parts.read(name).decode(errors="replace") for name in parts.namelist() if name.startswith(prefix))


def _cells(file: Path, sheet: str, rows: int | None, *, formulas: bool) -> Iterator[Any]:
    import openpyxl  # type: ignore[import-untyped]

    quietly = warnings.catch_warnings(action="ignore")  # of the parts that it could not save again
    with quietly, closing(openpyxl.load_workbook(file, read_only=True, data_only=not formulas)) as book:
        book[sheet].reset_dimensions()  # some writers state them wrongly
        for row in book[sheet].iter_rows(max_row=rows):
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
