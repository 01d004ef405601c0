"""Choosing each column's type.

A reading is a macro in readings.sql that parses a cell in one convention. It must fit every cell of the column, and
where two fit and differ, a person decides.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from duckdb import DuckDBPyConnection
from sqlglot import exp

from tieout.engines.files.cells import bad_file
from tieout.engines.files.facts import TableFacts
from tieout.engines.files.formats import UNCALCULATED
from tieout.engines.files.reports import words
from tieout.language.scripts import script_of
from tieout.project.specs import FileSpec

MAX_DIGITS = 38
JUDGED_CELLS = 1000

_RECENT_DAYS = "36526 AND 49309"  # the years 2000 to 2034, as a spreadsheet counts days
_NUMBERS = ("number_point", "number_comma")
_MOMENTS = ("moment_dmy", "moment_mdy", "moment_ymd")
_DATE_HEADER = re.compile(
    r"^date|^time$|(date([ _]?(key|id))?|(?<![a-z])(day|at|on|dt|created)|datetime|timestamp|日期|时间)( ?[(（]|$)",
    re.IGNORECASE,
)
_FIGURE_HEADER = re.compile(
    r"to[ _-]?date|candidate|(?<![a-z])(per|by|since|before|after)[ _]|平均|响应|处理|等待|停留|持续", re.IGNORECASE
)
_CODE_HEADER = re.compile(r"((?<![a-z])(id|code|no|sku|version|acct)|^account|编号|编码|代码|版本号?)$", re.IGNORECASE)
_MONTH_HEADER = re.compile(
    r"^(?!.*((last|this|per)[ _]|[上本每当]月)).*"
    r"((?<![a-z])(year ?)?month|period|(?<![a-z])(date|ym)|月[份度]?|期间?|时间)$",
    re.IGNORECASE,
)
_CHOICES = {
    "number": ("a number", "--decimal point or --decimal comma", "decimal"),
    "moment": ("a date", "--dates dmy, mdy or ymd", "dates"),
}


@dataclass(frozen=True)
class TypedColumn:
    sql: str
    why_text: str | None = None
    """Why it stays text, though most of its cells are numbers or dates."""
    remark: str | None = None
    """What a person should know of how it was read."""


class RawColumn:
    """One column of the table `cells`."""

    def __init__(self, connection: DuckDBPyConnection, name: str, cell: str, spec: FileSpec) -> None:
        self._connection, self.name, self._cell, self._spec = connection, name, cell, spec

    @cached_property
    def readings(self) -> list[str]:
        """The readings of one family that fit."""
        if self.name in self._spec.text or not self._first("true"):
            return []
        fitting = (
            [reading for reading in family if not self._first_unreadable(reading)] for family in self._families()
        )
        return next(filter(None, fitting), [])

    def typed(self, title: str, settled: set[str]) -> TypedColumn:
        """`settled` holds the readings that other columns of the table leave no doubt about."""
        if self.name in self._spec.text:
            return self._text(None)
        if not self.readings:
            return self._with_one_spelling() or self._text(self._why_text())
        reading = self._choose(title, settled)
        read = f"{reading}({self._cell})"
        if reading.startswith("number"):
            return self._number(read)
        if reading.startswith("month"):
            return TypedColumn(f"{read}::DATE", remark="holds months, and each is loaded as its first day")
        is_day = reading not in ("truth", "moment_zoned") and not self._first(f"{read} <> {read}::DATE")
        is_numbered = reading == "moment_numbered" and self._first_unreadable("moment_plain")
        remark = "holds numbers, which are loaded as dates" if is_numbered else None
        return TypedColumn(f"{read}::DATE" if is_day else read, remark=remark)

    def has_thousands_commas(self) -> bool:
        """No one gives money three places, and nothing that writes 300 bare gives every fraction three."""
        found = self.readings == list(_NUMBERS) and self._first(f"{self._cell} LIKE '%,%'")
        is_money = found and (re.search("[$£¥￥元]", found[1]) or words.MONEY.search(self.name))
        return bool(is_money or (found and self._first(rf"regexp_full_match({self._cell}, '-?[1-9]\d\d')")))

    def rounded_at(self) -> int | None:
        """The first row with a long whole number whose last digits a spreadsheet has dropped."""
        cell = self._cell
        found = self._first(rf"regexp_full_match({cell}, '\d{{17,}}\x{{2063}}|\d\.\d+E\+(1[1-9]|2\d)')")
        return found[0] if found else None

    def uncalculated_at(self) -> int | None:
        found = self._first(f"{self._cell} = '{UNCALCULATED}'")
        return found[0] if found else None

    def _families(self) -> list[Sequence[str]]:
        if not self._mostly(rf"regexp_matches(narrow({self._cell}), '\d')"):
            return [["truth"]]
        numbers = [f"number_{self._spec.decimal}"] if self._spec.decimal else _NUMBERS
        moments = [f"moment_{self._spec.dates}"] if self._spec.dates else _MOMENTS
        numbered = (
            ["moment_numbered"] if _DATE_HEADER.search(self.name) and not _FIGURE_HEADER.search(self.name) else []
        )
        # 2011-12 may be a season or a code, and under the header 金额（万元） a bare 2 is as much as 2万.
        months = ["month_numbered"] if _MONTH_HEADER.search(self.name) else []
        in_wan = [] if re.search("[万亿]", self.name) else ["number_myriad"]
        return [numbered, months, numbers, ["moment_plain"], moments, ["moment_zoned"], ["month_named"], in_wan]

    def _sample(self) -> str:
        return f"SELECT {self._cell} FROM cells WHERE NOT is_blank({self._cell}) LIMIT {JUDGED_CELLS}"

    def _mostly(self, condition: str) -> bool:
        return bool(self._one(f"SELECT avg(({condition})::INT) >= 0.5 FROM ({self._sample()})")[0])

    def _choose(self, title: str, settled: set[str]) -> str:
        first, *others = [reading for reading in self.readings if reading in settled] or self.readings
        for other in others:
            if found := self._first(f"{first}({self._cell}) <> {other}({self._cell})"):
                thing, options, key = _CHOICES[first.partition("_")[0]]
                raise bad_file(
                    f"{title}, row {found[0]}: {found[1]} in {self.name} is {thing} that can be read in two ways.",
                    f"Say which with {options}, or with `{key}:` for this file in tieout.yaml.",
                )
        return first

    def _number(self, read: str) -> TypedColumn:
        unit = f"unit_of({self._cell})"
        units, whole, scale, is_float, has_fraction = self._one(
            f"SELECT list(DISTINCT unit) FILTER (unit IS NOT NULL), max(length(split_part(digits, '.', 1))), "
            f"max(length(split_part(digits, '.', 2))), bool_or(digits ILIKE '%e%'), "
            r"bool_or(regexp_matches(digits, '\.0*[1-9]')) "
            f"FROM (SELECT {read} AS digits, {unit} AS unit FROM cells)"
        )
        if has_fraction and _CODE_HEADER.search(self.name):
            return self._text(None)  # 1.10 is not 1.1
        if units and len(units) > 1:
            return self._text(f"it mixes {' and '.join(sorted(units))}")
        is_percent = units == ["%"]
        if is_percent and (bare := self._first(f"{unit} IS NULL AND {read}::DOUBLE <> 0")):
            return self._text(f"row {bare[0]} has no % sign, as the others do")
        if is_float or whole + scale + 2 > MAX_DIGITS:
            return TypedColumn(f"{read}::DOUBLE" + (" / 100" if is_percent else ""))
        # DuckDB reads text into 18 digits several times as fast as into more.
        exact = f"{read}::DECIMAL({18 if whole + scale <= 18 else MAX_DIGITS}, {scale})::DECIMAL({MAX_DIGITS}, {scale})"
        if is_percent:
            return TypedColumn(f"{exact} * 0.01")
        remark = None if units else self._may_be_days(read)
        return TypedColumn(exact if has_fraction or whole > 18 else f"{exact}::BIGINT", remark=remark)

    def _may_be_days(self, read: str) -> str | None:
        if _CODE_HEADER.search(self.name) or self._first(f"{read}::DOUBLE NOT BETWEEN {_RECENT_DAYS}"):
            return None
        return "is loaded as numbers. If they are dates that have lost their format, end its header with `date`"

    def _text(self, reason: str | None) -> TypedColumn:
        return TypedColumn(f"as_text({self._cell})", reason)

    def _with_one_spelling(self) -> TypedColumn | None:
        """A spreadsheet takes London and LONDON for one label. In a code or a unit, such as mW, the case matters."""
        if _CODE_HEADER.search(self.name):
            return None
        [labels] = self._one(f"SELECT count(DISTINCT {self._cell}) FROM ({self._sample()})")
        if labels * 2 > JUDGED_CELLS:
            return None
        text = f"as_text({self._cell})"
        spellings = f"SELECT {text} AS label, count(*) AS n, min(number) AS first FROM cells GROUP BY label"
        variants = self._connection.execute(
            f"SELECT label, first_value(label) OVER (PARTITION BY lower(label) ORDER BY n DESC, first) AS commonest "
            rf"FROM ({spellings}) WHERE regexp_full_match(label, '\D{{3,}}') QUALIFY label <> commonest ORDER BY first"
        ).fetchall()
        if not 0 < len(variants) <= JUDGED_CELLS:
            return None
        cases = " ".join(f"WHEN {_literal(one)} THEN {_literal(other)}" for one, other in variants)
        remark = "has labels that differ only in case, which are loaded as one: {} as {}".format(*variants[0])
        return TypedColumn(f"CASE {text} {cases} ELSE {text} END", remark=remark)

    def _why_text(self) -> str | None:
        for reading in (reading for family in self._families() for reading in family):
            found = self._mostly(f"{reading}({self._cell}) IS NOT NULL") and self._first_unreadable(reading)
            if found and not re.fullmatch(r"\W*\d+\W*", found[1]):
                is_date = reading.startswith(("moment", "month"))
                return f"row {found[0]} is not {'a date' if is_date else 'like the others'}"
        return None

    def _first_unreadable(self, reading: str) -> Any:
        return self._first(f"{reading}({self._cell}) IS NULL")

    def _first(self, condition: str) -> Any:
        cell = self._cell
        return self._one(
            f"SELECT number, as_text({cell}) FROM cells WHERE NOT is_blank({cell}) AND {condition} LIMIT 1"
        )

    def _one(self, sql: str) -> Any:
        return self._connection.execute(sql).fetchone()


def settled_readings(columns: Sequence[RawColumn], facts: TableFacts) -> set[str]:
    """A table is written in one convention, so a column that fits only one reading settles the others."""
    alone = {column.readings[0] for column in columns if len(column.readings) == 1}
    in_chinese = any(script_of(column.name) == "zh" for column in columns)
    in_pounds_or_dollars = any(re.search("USD|GBP", figure.unit or "") for figure in facts.figures.values())
    has_points = in_chinese or in_pounds_or_dollars or any(column.has_thousands_commas() for column in columns)
    return alone | ({"number_point"} if has_points and "number_comma" not in alone else set())


def _literal(text: str) -> str:
    return exp.Literal.string(text).sql("duckdb")
