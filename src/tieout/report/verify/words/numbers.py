"""Reads a number as it is written, and says which values it is a fair way of writing."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from functools import cache
from typing import Literal

from tieout.report.verify.words import any_of, words

Unit = Literal["plain", "percent", "points", "times", "fold"]
Hedge = Literal["about", "nearly", "over", "under"]

UNITS: dict[str, tuple[Unit, int]] = {
    "percent": ("percent", -2),
    "permille": ("percent", -3),
    "tenths": ("percent", -1),
    "points": ("points", -2),
    "basis_points": ("points", -4),
    "times": ("times", 0),
    "fold": ("fold", 0),
}
ONE = Decimal(1)
CLOSE = Decimal("0.03")  # how far from the truth a hedge may take a round number
NEAR = Decimal("0.1")  # how far short of a round number is "nearly" that
FARTHEST = Decimal("0.5")  # how far past a round bound the truth may lie
FLOAT_NOISE = Decimal("1e-13")
FRACTION_STEP = Decimal("0.05")  # "a third" is 31% to 36%
MULTIPLE_STEP = Decimal("0.5")  # "twice" is 1.75 to 2.25

COMMA_DECIMAL = r"\d{1,3}(?:(?:\.\d{3})+,\d+|(?:\.\d{3}){2,}|(?: \d{3})+,\d\d?)(?!\d)"
GROUPED = r"\d{1,3}(?:(?:,\d{3})+|(?:,\d\d)+,\d{3}|(?: \d{3})+|(?:['_]\d{3})+)(?!\d)"
DIGITS = rf"{COMMA_DECIMAL}|(?:{GROUPED}|\d+)(?:\.\d+)?(?:e-\d\d?(?!\d)|e\+?\d\d?(?![\da-z]))?|\.\d+"
MAX_LENGTH = 80  # of one number, in characters; a longer run of digits is read as several


@dataclass(frozen=True)
class Number:
    value: Decimal
    """Unscaled, and a fraction where it is written as a percentage."""
    step: Decimal
    """The worth of the last digit shown."""
    unit: Unit = "plain"
    signed: bool = False
    currencies: frozenset[str] = frozenset()
    """Those that its sign or name may stand for."""
    scaled: bool = False
    decimals: bool = False
    spelled: bool = False
    """In words, which are often no quantity at all: 一个, "one of them"."""
    hedge: Hedge | None = None
    strict: bool = False
    """Its bound leaves the number itself out, as "more than" does and "at least" does not."""
    lower: "Number | None" = None
    """Where a range starts. `value` is then its upper end."""

    @property
    def money(self) -> bool:
        return bool(self.currencies)

    @property
    def bare(self) -> bool:
        """A whole number and nothing else, as a count, a year or an id would be."""
        return self.unit == "plain" and self.step == 1 and not (self.money or self.scaled or self.signed)

    @property
    def is_bound(self) -> bool:
        return self.hedge in ("over", "under")

    def times(self, power: int, unit: Unit = "plain") -> "Number":
        return replace(self, value=self.value.scaleb(power), step=self.step.scaleb(power), unit=unit, scaled=True)

    def fits(self, actual: Decimal) -> bool:
        """Rounded to the precision shown, never cut off. A bound must be true, and close."""
        error = abs(actual - self.value) - abs(actual) * FLOAT_NOISE
        if self.lower is not None:
            return self.lower.value - self.lower.step / 2 <= actual and (actual <= self.value or error <= self.step / 2)
        size = abs(self.value)
        # The zeros of "300" only hold places, and those of "300.0" are digits.
        round_step = self.step if self.decimals else ONE.scaleb(int(self.value.normalize().as_tuple().exponent))
        round_step = max(round_step, self.step)
        match self.hedge:
            case None:
                return error <= self.step / 2
            case "about":
                return error <= max(self.step / 2, min(round_step / 2, size * CLOSE))
            case "nearly":
                return self.bounds(actual) and error <= max(self.step / 2, min(round_step, size * NEAR))
            case _:
                return self.bounds(actual) and error <= max(size * NEAR / 2, min(round_step, size * FARTHEST))

    def bounds(self, actual: Decimal) -> bool:
        """Whether the value is on the side of this number that its hedge says."""
        return actual >= self.value if self.hedge == "over" else actual <= self.value

    def admits(self, actual: Decimal) -> bool:
        """As a condition on rows, which needs no closeness."""
        return self.bounds(actual) and not (self.strict and actual == self.value)


def read_number(text: str, start: int) -> tuple[Number, int] | None:
    """The number that starts here in folded text, with its sign, currency, scale and unit, and where it ends."""
    if not (match := _pattern().match(text, start, start + MAX_LENGTH)):
        return None
    if phrase := match["phrase"]:
        return _phrase(phrase), match.end()
    value, step = read_amount(match["amount"])
    number = Number(
        value,
        step,
        currencies=currencies_of(match["currency_after"] or match["currency"] or ""),
        scaled=step > 1,
        decimals="." in match["amount"],
        spelled=not any(character.isdigit() for character in match["amount"]),
        hedge="over" if match["odd"] or match["odd_unit"] or re.search("[多余]", match["amount"]) else None,
    )
    if match["parts"]:
        parts = read_amount(match["parts"])[0] or ONE
        exact = parts in (100, 1000)
        number = replace(number, value=value / parts, step=step / parts if exact else FRACTION_STEP, unit="percent")
    elif match["unit"]:
        unit, power = next(UNITS[name] for name, spellings in words().units.items() if match["unit"] in spellings)
        number = number.times(power, unit)
        if tail := match["tenth"]:
            hundredths = Decimal(5) if tail == "半" else read_amount(tail)[0]
            number = replace(number, value=number.value + hundredths / 100, step=number.step / 10)
    if sign := match["sign"] or match["inner_sign"]:
        number = replace(number, value=number.value if sign == "+" else -number.value, signed=True)
    return number, match.end()


def currencies_of(written: str) -> frozenset[str]:
    return _currencies().get(written, frozenset())


@cache
def _currencies() -> dict[str, frozenset[str]]:
    return {each: frozenset(codes.split()) for codes, spellings in words().currencies.items() for each in spellings}


def read_amount(written: str) -> tuple[Decimal, Decimal]:
    """The value and the step of digits, numerals and scales in any mixture: 1.2万, 3万5, 一百二十, two million."""
    parts: list[Decimal] = []
    step, power, in_digits = ONE, 0, False
    atoms = list(_atom().finditer(written))
    for atom in atoms:
        if scale := atom["scale"]:
            power = words().scales[scale]
            smaller = [part for part in parts if part < 10**power] if len(parts) > 1 else parts
            parts = [*parts[: len(parts) - len(smaller)], (sum(smaller, Decimal()) if smaller else ONE).scaleb(power)]
            step = step.scaleb(power) if in_digits or power > 2 else step
            continue
        in_digits = bool(atom["digits"])
        part = _digits(atom["digits"]) if in_digits else _numeral(atom)
        step = ONE.scaleb(int(part.as_tuple().exponent))
        # In 3万5 and 一百二 the last digit stands one place below the scale.
        if atom is atoms[-1] and power > 1 and len(atom[0]) == 1 and written[atom.start() - 1] in words().scales:
            part, step = part.scaleb(power - 1), step.scaleb(power - 1)
        parts.append(part)
    return sum(parts, Decimal()), step


def _digits(written: str) -> Decimal:
    if re.fullmatch(COMMA_DECIMAL, written):
        written = written.replace(".", "").replace(",", ".")
    return Decimal(re.sub("[, '_]", "", written))


def _numeral(atom: re.Match[str]) -> Decimal:
    numerals = words().numerals
    decimals = "".join(str(numerals[digit]) for digit in atom["decimals"] or "")
    return Decimal(f"{numerals.get(atom['numeral'], 0)}.{decimals}")


def _phrase(phrase: str) -> Number:
    if phrase in words().multiples:
        return Number(Decimal(words().multiples[phrase]), MULTIPLE_STEP, "times", spelled=True)
    fraction = Fraction(words().fractions[phrase])
    return Number(Decimal(fraction.numerator) / fraction.denominator, FRACTION_STEP, "percent", spelled=True)


def _han(spellings: dict[str, int]) -> str:
    return "".join(spelling for spelling in spellings if not spelling.isascii())


@cache
def _atom() -> re.Pattern[str]:
    known = words()
    decimals = f"点(?P<decimals>[{_han(dict(known.numerals))}]+)"
    numeral = f"(?:(?P<numeral>{any_of(known.numerals)})|(?=点))(?:{decimals})?"
    return re.compile(f"(?P<digits>{DIGITS})|(?P<scale>{any_of(known.scales)})|{numeral}")


@cache
def _pattern() -> re.Pattern[str]:
    known = words()
    digit, power = f"[{_han(dict(known.numerals))}]", f"[{_han(dict(known.scales))}]"
    word = any_of(numeral for numeral in known.numerals if numeral.isascii())
    scale = any_of(scale for scale in known.scales if scale.isascii())
    currency = any_of(_currencies())
    unit = any_of(spelling for spellings in known.units.values() for spelling in spellings)
    tail = rf"(?:\d{{1,4}}(?:\.\d+)?{power}+)*(?:\d{{1,4}}(?![\d%月年]|[.,]\d))?"
    in_digits = rf"(?:{DIGITS})(?: ?[多余]? ?{power}+(?!分){tail}|[ -]?(?:{scale}))?"
    in_han = rf"(?:{digit}|十)(?:{digit}|{power}(?!分)|点(?={digit})|[多余](?={power}))*"
    in_words = rf"(?:{word}|a(?= (?:{scale})))(?:(?:[ -]|(?<=hundred) and )(?:{word}|{scale}))*"
    sign = rf"\+|{any_of(known.negative)}"
    return re.compile(
        rf"(?P<phrase>{any_of([*known.fractions, *known.multiples])})|"
        rf"(?P<sign>(?<![\da-z%万亿元])(?:{sign}))?(?:(?P<currency>{currency}) ?)?"
        rf"(?P<inner_sign>(?<=[^\da-z])(?:{sign}))?"
        rf"(?:(?P<parts>(?:{digit}|{power})+)分之 ?)?(?P<amount>{in_digits}|{in_han}|{in_words})"
        rf"(?P<odd> ?[多余](?! ?[\d出于了卖])|\+(?! ?[\d¥$]))?"
        rf"(?: ?(?P<unit>{unit})(?<!成(?=[交本为功]))(?P<tenth>(?<=成)(?:{digit}|[\d半]))?"
        rf"(?P<odd_unit>(?<=[倍成])多)?"
        rf"| ?(?P<currency_after>{currency})(?! ?\d(?<=[¥$€£]\d)))?"
    )
