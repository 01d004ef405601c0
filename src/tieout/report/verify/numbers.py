"""Reads a number with its sign, currency and unit, and says which values it is a fair way of writing."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from itertools import chain
from typing import Literal

from tieout.language.numerals import ORDINAL_WORDS, numeral_value, read_numeral
from tieout.report.verify.words import meanings, section

NumberUnit = Literal["plain", "percent", "points", "times"]
HEDGES = ("about", "nearly", "over", "under")

CLOSE = Decimal("0.03")  # how far from the truth "about" may take a round number
NEAR = Decimal("0.1")  # how far short of a round number is "nearly" that
FARTHEST = Decimal("0.5")  # how far past a round bound the truth may lie
FLOAT_NOISE = Decimal("1e-13")
FRACTION_STEP = Decimal("0.05")  # "a third" is 31% to 36%
MULTIPLE_STEP = Decimal("0.5")  # "twice" is 1.75 to 2.25

_UNITS: dict[str, tuple[NumberUnit, int]] = {
    r"percentage[ -]points?|pp|ppts?|个?百分点|个点": ("points", -2),
    r"basis points?|bps?|个基点": ("points", -4),
    r"%|per ?cent|pct|cents?": ("percent", -2),
    r"‰": ("percent", -3),
    r"成(?![交本为功员])[一二三四五六七八九半]?": ("percent", -1),
    r"x|×|-?fold|倍|:1(?![.,]?\d)": ("times", 0),
}
_WORDS: dict[str, tuple[str, Decimal, NumberUnit]] = {
    r"twice|doubl(?:e|ed|ing)|翻倍|翻了?一?番": ("2", MULTIPLE_STEP, "times"),
    r"tripl(?:e|ed|ing)": ("3", MULTIPLE_STEP, "times"),
    r"quadrupled?": ("4", MULTIPLE_STEP, "times"),
    r"(?<!the )half|halved|一半|半数|减半|(?<=[近过])半": ("0.5", FRACTION_STEP, "percent"),
}
_PARTS = {"quarter": 4} | {word: parts for word, parts in ORDINAL_WORDS.items() if parts > 2}
_FRACTION = re.compile(
    rf"(a|one|two|three|four)[ -]({'|'.join(_PARTS)})s?"
    r"(?![a-z]|[- ](?:quarter|place|straight|earlier|ago|before|later|to))"
)
_CURRENCY = "|".join(map(re.escape, sorted(chain(*section("currencies").values()), key=len, reverse=True)))
_PREFIX = re.compile(rf"(?P<sign>(?<![\da-z%万亿元)])[-+负])?(?:(?P<currency>{_CURRENCY})(?P<inner_sign>[-+])? ?)?")
_SUFFIX = re.compile(rf" ?(?P<currency>{_CURRENCY})(?![a-z\d])")
_ODD = re.compile(r" ?[多余](?! ?[\d出于了卖])|\+(?! ?[\d¥$])")
"""What makes a lower bound of the number before it: 6500余单, 6,500+."""


@dataclass(frozen=True)
class WrittenNumber:
    value: Decimal
    """Unscaled, and a fraction where it is written as a percentage."""
    step: Decimal
    """What its last digit is worth."""
    unit: NumberUnit = "plain"
    signed: bool = False
    currencies: frozenset[str] = frozenset()
    """Those that its sign or name may stand for."""
    spelled: bool = False
    hedge: str | None = None
    """`about`, `nearly`, `over` or `under`."""
    lower: Decimal | None = None
    """Where a range starts. `value` is then its upper end."""

    @property
    def is_bare(self) -> bool:
        """A whole number and nothing else, as a count, a year or an id would be."""
        return self.unit == "plain" and self.step == 1 and not (self.currencies or self.signed or self.lower)

    @property
    def cues(self) -> frozenset[str]:
        """What its form says about it, as words would."""
        forms = {
            self.unit: not self.is_amount,
            "signed": self.signed,
            "spelled": self.spelled,
            "money": self.currencies,
        }
        return frozenset(cue for cue, applies in forms.items() if applies)

    @property
    def is_amount(self) -> bool:
        return self.unit == "plain"

    @property
    def is_exact(self) -> bool:
        """It is neither a bound nor a range."""
        return self.hedge not in ("over", "under") and self.lower is None

    @property
    def round_step(self) -> Decimal:
        """What its last digit is worth if the zeros that end a whole number only hold places."""
        has_decimals = self.step < (Decimal("0.01") if self.unit in ("percent", "points") else 1)
        return max(self.step, Decimal(not has_decimals).scaleb(int(self.value.normalize().as_tuple().exponent)))

    @cached_property
    def chance(self) -> Decimal:
        """How likely it is to fit any value from half to twice its size. A round amount fits round data more often."""
        low, high = self.interval
        rounding = min(self.round_step, self.value / 50) if self.is_amount else 0
        return max(high - low, rounding) / abs(self.value) / Decimal(4).ln() if self.value else Decimal(1)

    def scaled(self, power: int, unit: NumberUnit = "plain") -> "WrittenNumber":
        return replace(self, value=self.value.scaleb(power), step=self.step.scaleb(power), unit=unit)

    def in_scale(self, scale: str) -> "WrittenNumber":
        """Under a title such as "Sales (万元)" or "Share (%)"."""
        if not self.is_amount or self.step > 1:
            return self
        return (
            self.scaled(-2, "percent")
            if scale == "%"
            else self.scaled((numeral_value(f"1{scale}") or self.step).adjusted())
        )

    def like(self, upper: "WrittenNumber") -> "WrittenNumber":
        """The first number of "1.2 to 1.3 million" or "15–16%" has the scale or the unit of the second."""
        if not (self.is_amount and self.step <= 1 and self.value and upper.value):
            return self
        power = round(abs(upper.value / self.value).log10())
        return self.in_scale("%") if upper.unit == "percent" else self.scaled(power * (upper.step > 1 and power > 2))

    @cached_property
    def interval(self) -> tuple[Decimal, Decimal]:
        """The values that round to it. A hedge widens that by the zeros that only hold places, as those of 300 do."""
        value, size, round_step = self.value, abs(self.value), self.round_step
        half = self.step / 2 + size * FLOAT_NOISE
        beyond = max(size * NEAR / 2, min(round_step, size * FARTHEST))
        slack = half if size >= 100 * self.step else 0  # "over" is no bound in "turned over 2.49M"
        match self.hedge:
            case "about":
                half = max(half, min(round_step / 2, size * CLOSE))
            case "nearly":
                return value - max(half, min(round_step, size * NEAR)), value
            case "over":
                return value - slack, value + beyond
            case "under":
                return value - beyond, value + slack
        return (value if self.lower is None else self.lower) - half, value + half

    def fits(self, actual: Decimal) -> bool:
        return self.interval[0] <= actual <= self.interval[1]

    def admits(self, actual: Decimal) -> bool:
        """Like `fits`, but a bound need not be close."""
        return self.fits(actual) or (
            self.hedge in ("over", "under") and (actual > self.value) == (self.hedge == "over")
        )


def read_number(text: str, start: int) -> tuple[WrittenNumber, int] | None:
    """The number that starts here in folded text, and where it ends."""
    if found := _read_fraction(text, start):
        return found
    prefix = _PREFIX.match(text, start)
    if not (prefix and (numeral := read_numeral(text, prefix.end()))):
        return None
    if text[numeral.start : numeral.end] in ("百", "千", "万", "亿", "千万", "万一"):  # parts of other words
        return None
    sign, currency = prefix["sign"] or prefix["inner_sign"], prefix["currency"]
    value = -numeral.value if sign in ("-", "负") else numeral.value
    number, odd = (
        WrittenNumber(value, numeral.step, signed=bool(sign), spelled=numeral.spelled),
        _ODD.match(text, numeral.end),
    )
    at = odd.end() if odd else numeral.end
    for pattern, (unit, power) in _UNITS.items():
        if number.is_amount and (match := re.compile(rf" ?(?:{pattern})(?![a-z])").match(text, at)):
            number, at = number.scaled(power, unit), match.end()
            if tail := numeral_value(match[0].strip()[1:].replace("半", "五")) if power == -1 else None:  # 四成五
                number = replace(number, value=number.value + tail / 100, step=number.step / 10)
            odd = odd or (_ODD.match(text, at) if text[at - 1] in "成倍" else None)
    if number.is_amount and (suffix := _SUFFIX.match(text, at)):
        currency, at = suffix["currency"], suffix.end()
    if number.spelled and number.is_amount and number.value < 2:  # 一 and "one" are mostly articles and pronouns
        return None
    currencies = frozenset(" ".join(meanings("currencies", currency or "")).split())
    hedge = "over" if odd or numeral.is_lower_bound else None
    return replace(number, currencies=currencies, hedge=hedge), max(at, odd.end() if odd else at)


def _read_fraction(text: str, start: int) -> tuple[WrittenNumber, int] | None:
    """Half, two thirds, 三分之一, 百分之四十, one in eight; and twice or triple."""
    for pattern, (said, step, unit) in _WORDS.items():
        if match := re.compile(rf"(?:{pattern})(?![a-z]|[- ](?:digit|year|(?:a )?million))").match(text, start):
            return WrittenNumber(Decimal(said), step, unit, spelled=True), match.end()
    first = read_numeral(text, start)
    joint = re.compile("分之 ?| in (?:every )?").match(text, first.end) if first else None
    second = read_numeral(text, joint.end()) if joint else None
    if match := _FRACTION.match(text, start):
        value, step, end = (first.value if first else Decimal(1)) / _PARTS[match[2]], FRACTION_STEP, match.end()
    elif first and joint and second and first.value and joint[0].startswith("分之"):
        step = second.step / first.value if first.value in (100, 1000) else FRACTION_STEP
        value, end = second.value / first.value, second.end
    elif first and second and 0 < first.value < second.value <= 100 and (first.value == 1 or second.value == 10):
        value, end = first.value / second.value, second.end
        step = min(FRACTION_STEP, value / 5)
    else:
        return None
    return WrittenNumber(value, step, "percent", spelled=True), end
