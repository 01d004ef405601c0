"""Stored values as exact numbers, and numbers as people read them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from decimal import MAX_PREC, ROUND_HALF_UP, Context, Decimal, InvalidOperation
from functools import cached_property
from typing import Any, Self

from tieout.language.scripts import Language
from tieout.project.kinds import is_currency
from tieout.report.messages import MESSAGES, say
from tieout.report.model import Display

PERCENT = "percent"
POINTS = "points"
"""The unit of a difference between two percentages. Like a percentage, it is held as a fraction."""

EXACT = Context(prec=MAX_PREC, rounding=ROUND_HALF_UP)
_DEFAULT_PLACES = 2
_SMALLEST_PLAIN = -6
"""Below this power of ten, a number is written with an exponent. It is often a float's rounding error."""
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


@dataclass(frozen=True)
class NumberFormat:
    """How the numbers of one column, or one formula, are written."""

    language: Language
    display: Display
    unit: str | None
    """A currency code, `percent`, `points`, or any word."""
    whole: bool = False
    """It counts things, so it has no decimals."""
    signed: bool = False
    places: int | None = None
    """The decimals that a column's numbers share, from `fitted`. With None, each number gets what it needs."""

    def fitted(self, values: Iterable[Decimal]) -> Self:
        """With one precision for all the values: the reader's own, or more where that would blur one of them."""
        places, largest, whole = 0, Decimal(0), self.whole
        for value in values:
            places, largest = max(places, self._places_for(value)), max(largest, value.copy_abs())
            whole = whole and value == value.to_integral_value()
        if not self.fractional and self._in_scale(largest) < 1:
            places = max(places, self._places_for(largest, digits=3))
        preferred = _DEFAULT_PLACES if self.display.decimals is None else self.display.decimals
        counts = whole and not (self.scale or self.fractional)
        return replace(self, whole=whole, places=0 if counts else max(places, preferred))

    @cached_property
    def currency(self) -> bool:
        return self.unit is not None and is_currency(self.unit)

    @cached_property
    def fractional(self) -> bool:
        return self.unit in (PERCENT, POINTS)

    @cached_property
    def scale(self) -> int:
        """The power of ten that the reader wants these numbers counted in."""
        return _POWERS.get(self.display.money_scale or "", 0) if self.currency else 0

    @cached_property
    def scales(self) -> list[tuple[int, str]]:
        """The powers of ten, with their words, that shorten a large number, unless the reader has chosen otherwise."""
        if self.fractional or self.display.decimals is not None or (self.currency and self.display.money_scale):
            return []
        return [(power, word) for power, word in MESSAGES.entry("scales", self.language)]

    @property
    def unit_name(self) -> str:
        """A percentage needs none: its sign is in each cell."""
        if self.unit is None or self.unit == PERCENT:
            return ""
        return str(MESSAGES.entry("units", self.language).get(self.unit, self.unit))

    @property
    def unit_heading(self) -> str:
        """What a column's bare numbers are counted in."""
        if self.scale:
            return say(f"counted_in.{self.display.money_scale}", self.language, unit=self.unit_name)
        return self.unit_name

    def bare(self, value: Decimal) -> str:
        """In a table, under a heading that names the unit."""
        if self.whole and value != value.to_integral_value():  # such as an average of counts
            return replace(self, whole=False, places=None).bare(value)
        places = self.fitted([value]).places if self.places is None else max(self.places, self._places_for(value))
        shown = self._in_scale(value)
        text = f"{shown:.2e}" if value and value.adjusted() < _SMALLEST_PLAIN else _rounded(shown, places or 0)
        return "+" * (self.signed and value > 0) + text + "%" * (self.unit == PERCENT)

    def full(self, value: Decimal) -> str:
        word = say(f"scale.{self.display.money_scale}", self.language) if self.scale else ""
        return self._with_unit(self.bare(value), word)

    def unrounded(self, bound: float) -> str:
        """A number that the question gave."""
        value = Decimal(str(bound)).scaleb(2 if self.fractional else 0).normalize()
        return self._with_unit(f"{value:,f}" + "%" * (self.unit == PERCENT), "")

    def short(self, value: Decimal) -> str:
        """In 万 and 亿, or K, M and B."""
        power, word = self.short_scale(value)
        if not power:
            return self.full(value)
        text = _rounded(EXACT.scaleb(value, -power), _DEFAULT_PLACES)
        return self._with_unit("+" * (self.signed and value > 0) + text, word)

    def short_scale(self, value: Decimal) -> tuple[int, str]:
        return next((scale for scale in self.scales if value.adjusted() >= scale[0]), (0, ""))

    def _in_scale(self, value: Decimal) -> Decimal:
        return EXACT.scaleb(value, 2 if self.fractional else -self.scale)

    def _places_for(self, value: Decimal, digits: int = 2) -> int:
        """The decimals that a number below one, or a scaled amount, needs to keep so many significant digits.

        A percentage needs only one, since its error matters in points and not relative to its size.
        """
        if not value or value.adjusted() < _SMALLEST_PLAIN or (value.adjusted() >= 0 and not self.scale):
            return 0
        shown = self._in_scale(value)
        significant = (1 if self.fractional else digits) - 1 - shown.adjusted()
        return min(significant, -int(EXACT.normalize(shown).as_tuple().exponent)) if significant > 0 else 0

    def _with_unit(self, text: str, scale: str) -> str:
        if symbol := MESSAGES.entry("symbols", self.language).get(self.unit):
            size = text.lstrip("+-")
            return f"{text.removesuffix(size)}{symbol}{size}{scale}"
        if self.unit == POINTS:
            return say("points", self.language, number=text)
        scaled = say("adjoin", self.language, first=text, second=scale)
        if self.unit_name[:1].isascii():  # a word in Latin letters stands apart in either language
            return f"{scaled} {self.unit_name}".rstrip()
        return say("with_unit", self.language, number=scaled, unit=self.unit_name)


def _rounded(value: Decimal, places: int) -> str:
    """Half up, with separators. A zero has no sign."""
    return f"{EXACT.quantize(value or Decimal(0), Decimal(1).scaleb(-places)):,f}"
