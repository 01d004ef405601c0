"""Reads numerals in digits, in words or in both: 1,200, twenty-five, 二十五, 1.5万, 一万五, 2.4M, 二零二五, 3rd.

Text must be NFKC-normalized; case does not matter. Signs, currencies and units are left to the caller.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

MAX_LENGTH = 80
"""Characters in one numeral. A longer run is read as several."""

_ONES = "zero one two three four five six seven eight nine"
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ENGLISH = dict(zip(f"{_ONES} {_TEENS} {_TENS}".split(), (*range(20), *range(20, 100, 10)), strict=True))
_HAN = {digit: n for digits in ("零一二三四五六七八九", "〇壹贰叁肆伍陆柒捌玖") for n, digit in enumerate(digits)}
_HAN |= {"两": 2, "兩": 2}
_SCALES = {
    1: "十 拾",
    2: "百 佰 hundred",
    3: "千 仟 thousand thousands k",
    4: "万 萬 w wan",
    5: "lakh",
    6: "million millions m mn mil mln",
    7: "crore",
    8: "亿 億",
    9: "billion billions b bn",
    12: "trillion tn",
}
_POWERS = {word: power for power, words in _SCALES.items() for word in words.split()}
_PLACES = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
ORDINAL_WORDS = {word: place for place, word in enumerate(_PLACES.split(), 1)}

_COMMA_DECIMAL = r"\d{1,3}(?:(?:\.\d{3})+,\d+|(?:\.\d{3}){2,}|(?: \d{3})+,\d\d?)(?!\d)"
_GROUPED = r"\d{1,3}(?:(?:,\d{3})+|(?:,\d\d)+,\d{3}|(?: \d{3})+|(?:['_]\d{3})+)(?!\d)"
_DIGITS = rf"{_COMMA_DECIMAL}|(?:{_GROUPED}|\d+)(?:\.\d+)?(?:e[-+]?\d\d?(?![\da-z]))?|(?<![\w.])\.\d+"
_HAN_DIGIT = f"[{''.join(_HAN)}]"
_HAN_SCALE = f"[{''.join(word for word in _POWERS if not word.isascii())}]"
_PIECE = re.compile(
    rf"(?P<gap> ?[多余] ?(?={_HAN_SCALE})|(?<=hundred) and |[ -](?=[a-z])|(?<=\d) (?={_HAN_SCALE}))?"
    rf"(?P<text>{_DIGITS}|点{_HAN_DIGIT}+|{_HAN_DIGIT}|{_HAN_SCALE}|[a-z]+)",
    re.IGNORECASE,
)
_OPENING = re.compile(rf"(?<![a-z])[a-z]|\.?\d|{_HAN_DIGIT}|{_HAN_SCALE}", re.IGNORECASE)
_ORDINAL = re.compile(
    rf"第 ?|(?:(?P<word>{'|'.join(ORDINAL_WORDS)})|(?P<digits>\d{{1,9}})(?:st|nd|rd|th))(?![a-z])", re.I
)
_ONE = Decimal(1)


@dataclass(frozen=True, slots=True)
class Numeral:
    value: Decimal
    step: Decimal
    """What its last digit is worth: 0.01 for 3.50, and 1,000 for 1.2万."""
    start: int
    end: int
    spelled: bool = False
    """It has no Arabic digit. Such a numeral is often no quantity at all: 一个, "one of them"."""
    is_lower_bound: bool = False
    """It has 多 or 余 before a scale, as 30多万 does."""


def read_numeral(text: str, start: int = 0) -> Numeral | None:
    """The longest numeral that starts here. Of 三五 and "five six", that is the first digit alone."""
    pieces = list(_pieces(text, start))
    while pieces:
        if amount := _amount([piece["text"].lower() for piece in pieces]):
            written = text[start : pieces[-1].end()]
            spelled = not any(map(str.isdecimal, written))
            return Numeral(*amount, start, pieces[-1].end(), spelled, "多" in written or "余" in written)
        pieces.pop()
    return None


def find_numerals(text: str) -> Iterator[Numeral]:
    """Every numeral in the text, from left to right."""
    at = 0
    while opening := _OPENING.search(text, at):
        numeral = read_numeral(text, opening.start())
        at = numeral.end if numeral else opening.end()
        if numeral:
            yield numeral


def numeral_value(text: str) -> Decimal | None:
    """The value of a text that is one exact numeral and nothing else."""
    numeral = read_numeral(text)
    return numeral.value if numeral and numeral.end == len(text) and not numeral.is_lower_bound else None


def read_ordinal(text: str, start: int = 0) -> Numeral | None:
    """The ordinal that starts here: third, 3rd, 第三, 第 3."""
    if not (match := _ORDINAL.match(text, start)):
        return None
    if word := match["word"]:
        return Numeral(Decimal(ORDINAL_WORDS[word.lower()]), _ONE, start, match.end(), spelled=True)
    if digits := match["digits"]:
        return Numeral(Decimal(digits), _ONE, start, match.end())
    place = read_numeral(text, match.end())
    return Numeral(place.value, _ONE, start, place.end, place.spelled) if place and place.step >= 1 else None


def _pieces(text: str, start: int) -> Iterator[re.Match[str]]:
    """The run of digits, number words and scales that starts here."""
    at = start
    while piece := _PIECE.match(text, at, start + MAX_LENGTH):
        word = piece["text"].lower()
        unknown = word.isascii() and word.isalpha() and word not in _ENGLISH and word not in _POWERS
        if (unknown and (word != "a" or at > start)) or (piece["gap"] and at == start):
            return
        yield piece
        at = piece.end()


def _amount(words: Sequence[str]) -> tuple[Decimal, Decimal] | None:
    """The value and step of the one number that these pieces spell, if they spell one."""
    if len(words) >= 4 and all(word in _HAN and word not in "两兩" for word in words):  # a year or a code
        return Decimal("".join(str(_HAN[word]) for word in words)), _ONE
    if words == ["a"] or (words[0] in _POWERS and words[0].isascii() and words[0] != "hundred"):
        return None
    terms: list[Decimal] = []
    units: Decimal | None = None
    step = _ONE
    for before, word in zip(("", *words), words, strict=False):
        if power := _POWERS.get(word):
            if _POWERS.get(before) == power or not _apply_scale(terms, units, power):
                return None
            units, step = None, step.scaleb(power) if power > 2 or before[-1:].isdecimal() else step
        elif _HAN.get(word) == 0 and terms and units is None:  # the 零 of 一百零五
            continue
        elif (units := _add_units(units, before, word)) is None:
            return None
        else:
            step = _ONE.scaleb(int(units.as_tuple().exponent))
    if not terms or units is None:
        return None if terms and _HAN.get(words[-1]) == 0 else (sum(terms, units or Decimal(0)), step)
    power = 0 if words[-2].isascii() else _POWERS.get(words[-2], 0)
    if power > 1 and len(words[-1]) == 1:  # 一万五 and 3万5: the last digit stands one place below the scale
        units, step = units * 10 ** (power - 1), step.scaleb(power - 1)
    elif units >= terms[-1] or (power and units >= 10**power):
        return None
    return sum(terms, units), step


def _add_units(units: Decimal | None, before: str, word: str) -> Decimal | None:
    """The part of the number that no scale has multiplied yet, once this word is added to it."""
    if word.startswith("点"):
        whole = before in _HAN or before in _POWERS
        return Decimal(f"{units or 0}.{''.join(str(_HAN[digit]) for digit in word[1:])}") if whole else None
    if units is not None:
        return units + _ENGLISH[word] if _ENGLISH.get(before, 0) >= 20 and 0 < _ENGLISH.get(word, 0) < 10 else None
    if word in _ENGLISH or word in _HAN or word == "a":
        same_script = not before or before.isascii() == word.isascii()
        return Decimal((_ENGLISH | _HAN).get(word, 1)) if same_script else None
    if re.fullmatch(_COMMA_DECIMAL, word):
        word = word.replace(".", "").replace(",", ".")
    return None if before and before.isascii() else Decimal(re.sub("[, '_]", "", word))


def _apply_scale(terms: list[Decimal], units: Decimal | None, power: int) -> bool:
    """Multiplies the units together with the smaller terms before them: the 三百二十 of 三百二十万."""
    smaller = [] if units is None else [units]
    while terms and terms[-1] < 10**power:
        smaller.append(terms.pop())
    if (not smaller and terms and power > 2) or (power == 1 and sum(smaller) > 9):
        return False
    terms.append(sum(smaller or [_ONE], Decimal(0)) * 10**power)
    return len(terms) == 1 or terms[-1] < terms[-2]
