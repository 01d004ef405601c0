"""SQL for a column with a `format`: a number or text that holds a date."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import product

from sqlglot import exp

from tieout.engines.syntax import Syntax
from tieout.project.kinds import NUMERIC, Kind
from tieout.project.time_formats import DatePart, TimeFormat, Unit
from tieout.sql.expressions import concatenated

REAL_FROM, REAL_UNTIL = datetime(1000, 1, 1), datetime(9999, 1, 1)
"""Other years are placeholders, as in 00000000 and 99991231."""

_SECONDS_TODAY = (10**9, 2**31)
"""As milliseconds, these would be two weeks of January 1970."""
_MONTHS = ("JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC")
_RANGES: dict[Unit, tuple[str, str]] = {"year": ("1000", "9998"), "month": ("01", "12"), "day": ("01", "31")}
_ISO: tuple[tuple[str, Unit, str], ...] = (
    ("-", "month", "01"),
    ("-", "day", "01"),
    (" ", "hour", "00"),
    (":", "minute", "00"),
    (":", "second", "00"),
)
"""What follows the year: each separator, with the unit after it and its default."""


@dataclass(frozen=True)
class FormattedTime:
    node: exp.Expr
    format: TimeFormat
    stored_kind: Kind
    syntax: Syntax

    def within(self, start: datetime | None, end: datetime | None) -> list[exp.Expr]:
        """`start <= time < end` on the stored values, so that an index can serve it. The format must sort by time."""
        is_number = self.format.tick or (self.format.is_digits and self.stored_kind != "text")
        literal = exp.Literal.number if is_number else exp.Literal.string
        return [
            compare(this=self._stored(), expression=literal(self.format.first_from(moment)))
            for compare, moment in ((exp.GTE, start), (exp.LT, end))
            if moment
        ]

    def is_real(self) -> exp.Expr:
        if not self.format.sorts_by_time:
            return self.value().is_(exp.null()).not_()
        is_set = [self._stored().neq(0)] if self.format.tick else []
        return exp.and_(*self.within(REAL_FROM, REAL_UNTIL), *is_set, copy=False)

    def value(self) -> exp.Expr:
        """As a date or a timestamp. NULL for a placeholder, and for what does not have the format."""
        if self.format.tick:
            per_second = self._per_second
            seconds = self.syntax.fill("cell" if per_second == 1 else f"cell / {per_second}.0", cell=self._stored())
            return exp.case().when(self.is_real(), self.syntax.fill(self.syntax.unix_time, seconds=seconds), copy=False)
        iso = exp.case()
        for shape, parts in self._layouts():
            in_range = (parts[unit].between(*ends) for unit, ends in _RANGES.items() if unit in parts)
            text = [parts["year"]]
            for separator, unit, default in _ISO[: 2 if self.format.kind == "date" else None]:
                text += [exp.Literal.string(separator), parts.get(unit) or exp.Literal.string(default)]
            iso.when(exp.and_(self.text().like(shape), *in_range, copy=False), concatenated(*text), copy=False)
        return self.syntax.fill(self.syntax.iso_times[self.format.kind], cell=iso)

    def is_unreadable(self) -> exp.Expr:
        """True for a placeholder, and for a value in another format, such as seconds among milliseconds."""
        unread = self.value().is_(exp.null())
        return exp.or_(unread, self._stored().between(*_SECONDS_TODAY)) if self._per_second > 1 else unread

    @property
    def _per_second(self) -> int:
        return timedelta(seconds=1) // self.format.tick if self.format.tick else 1

    def text(self) -> exp.Expr:
        if self.stored_kind == "text":
            return self.node.copy()
        has_decimals = self.stored_kind in NUMERIC - {"integer"}
        return exp.cast(exp.cast(self.node, exp.DType.BIGINT) if has_decimals else self.node, exp.DType.TEXT)

    def _stored(self) -> exp.Expr:
        if self.format.tick and self.stored_kind == "text":
            return exp.cast(self.syntax.fill("NULLIF(cell, '')", cell=self.node), exp.DType.BIGINT)
        return self.node.copy()

    def _layouts(self) -> Iterator[tuple[str, dict[Unit, exp.Expr]]]:
        """For each choice of the parts' widths: a LIKE pattern, and each part's digits."""
        pieces = self.format.pieces
        choices = [piece.widths if isinstance(piece, DatePart) else (len(piece),) for piece in pieces]
        if self.stored_kind != "text" and self.format.is_digits and choices[0] == (2,):
            choices[0] = (2, 1)  # a number has no leading zero
        for widths in product(*choices):
            shape, parts = "", {}
            for piece, width in zip(pieces, widths, strict=True):
                if isinstance(piece, DatePart):
                    parts[piece.unit] = self._digits(piece, len(shape) + 1, width)
                shape += piece if isinstance(piece, str) else "_" * width
            yield shape, parts

    def _digits(self, part: DatePart, start: int, width: int) -> exp.Expr:
        text = self.syntax.fill(f"SUBSTR(cell, {start}, {width})", cell=self.text())
        if part.is_name:
            months = [exp.If(this=exp.convert(name), true=exp.convert(f"{n:02}")) for n, name in enumerate(_MONTHS, 1)]
            return exp.Case(this=exp.Upper(this=text), ifs=months)
        return text if width > 1 else concatenated(exp.Literal.string("0"), text)
