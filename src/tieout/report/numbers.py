"""Stored values as exact numbers, and numbers as people read them."""

from dataclasses import dataclass
from decimal import MAX_PREC, ROUND_HALF_UP, Context, Decimal, InvalidOperation
from functools import cache, cached_property
from typing import Any

from tieout.language.scripts import Language
from tieout.report.messages import MESSAGES, say
from tieout.report.model import Display

PERCENT = "percent"
POINTS = "points"
"""The unit of a difference between two percentages. Like a percentage, it is held as a fraction."""

EXACT = Context(prec=MAX_PREC, rounding=ROUND_HALF_UP)
_SMALL_DIGITS = 3
_SMALLEST_PLAIN = -9
_POWERS = {"thousand": 3, "wan": 4, "million": 6, "yi": 8}


def number(value: Any) -> Decimal | None:
    """The number in a cell, as JSON holds it. None for NULL, and for the text that a numeric column can hold."""
    if type(value) not in (int, float, str):
        return None
    try:
        exact = Decimal(str(value))
    except InvalidOperation:
        return None
    return exact if exact.is_finite() else None


def stored(value: Decimal) -> int | str:
    """A computed number, as JSON holds it."""
    if value == value.to_integral_value() and value.copy_abs() <= 2**53:
        return int(value)
    return f"{value:f}"


def digits(value: Decimal, places: int) -> str:
    """Rounded half up, with separators. A value below one keeps three significant digits, so it never reads as 0."""
    if not value:
        return f"{0:.{places}f}"
    size = value.adjusted()
    if size >= 0:
        return f"{EXACT.quantize(value, _step(places)):,f}"
    if size < _SMALLEST_PLAIN:
        return f"{value:.{_SMALL_DIGITS - 1}e}"
    whole, _, fraction = f"{EXACT.quantize(value, _step(_SMALL_DIGITS - 1 - size)):f}".partition(".")
    return f"{whole}.{fraction.rstrip('0').ljust(places, '0')}".rstrip(".")


@cache
def _step(places: int) -> Decimal:
    return Decimal(1).scaleb(-places)


@dataclass(frozen=True)
class NumberFormat:
    """How the numbers of one column, or one formula, are written."""

    language: Language
    display: Display
    unit: str | None
    """A currency code, `percent`, `points`, or any word."""
    whole: bool = False
    signed: bool = False

    @cached_property
    def currency(self) -> bool:
        return self.unit is not None and len(self.unit) == 3 and self.unit.isascii() and self.unit.isupper()

    @cached_property
    def fractional(self) -> bool:
        return self.unit in (PERCENT, POINTS)

    @cached_property
    def scale(self) -> int:
        """The power of ten that the reader wants these numbers counted in."""
        return _POWERS.get(self.display.money_scale or "", 0) if self.currency else 0

    @cached_property
    def scales(self) -> list[tuple[int, str]]:
        """The powers of ten, with their words, that a large number may be shortened by."""
        if self.fractional or (self.currency and self.display.money_scale):
            return []
        return [(power, word) for power, word in MESSAGES.entry("scales", self.language)]

    @property
    def unit_name(self) -> str:
        """A percentage needs none: its sign is in each cell."""
        if self.unit is None or self.unit == PERCENT:
            return ""
        return str(MESSAGES.entry("units", self.language).get(self.unit, self.unit))

    @property
    def heading(self) -> str:
        """What a column's bare numbers are counted in."""
        if self.scale:
            return say(f"counted_in.{self.display.money_scale}", self.language, unit=self.unit_name)
        return self.unit_name

    def bare(self, value: Decimal) -> str:
        """In a table, under a heading that names the unit."""
        if self.fractional:
            return self._digits(value, -2) + "%" * (self.unit == PERCENT)
        return self._digits(value, self.scale)

    def full(self, value: Decimal) -> str:
        word = say(f"scale.{self.display.money_scale}", self.language) if self.scale else ""
        return self._with_unit(self.bare(value), word)

    def unrounded(self, bound: float) -> str:
        """A number that the question gave."""
        value = Decimal(str(bound)).scaleb(2 if self.fractional else 0).normalize()
        return self._with_unit(f"{value:,f}" + "%" * (self.unit == PERCENT), "")

    def short(self, value: Decimal) -> str:
        """In 万 and 亿, or K, M and B."""
        for power, word in self.scales:
            if value.adjusted() >= power:
                return self._with_unit(self._digits(value, power), word)
        return self.full(value)

    def _digits(self, value: Decimal, power: int) -> str:
        scaled, places = EXACT.scaleb(value, -power), self.display.decimals
        if self.whole and not (power or self.fractional):
            text = digits(scaled, 0)
        elif places is None and not (self.scale or self.fractional):
            text = digits(scaled, 2)
        else:
            places = 2 if places is None else places
            rounded = EXACT.quantize(scaled, _step(places))
            text = f"{rounded:,f}" if rounded else digits(scaled, places)
        return "+" + text if self.signed and value > 0 else text

    def _with_unit(self, text: str, scale: str) -> str:
        if symbol := MESSAGES.entry("symbols", self.language).get(self.unit):
            size = text.lstrip("+-")
            return f"{text.removesuffix(size)}{symbol}{size}{scale}"
        if self.unit == POINTS:
            return say("points", self.language, number=text)
        scaled = say("adjoin", self.language, first=text, second=scale)
        return say("with_unit", self.language, number=scaled, unit=self.unit_name) if self.unit_name else scaled
