"""Numbers in digits, in words, or in both: 1,200, twenty five, 二十五, 1.5万, 一万五, 2 million."""

import re
from collections.abc import Sequence
from decimal import Decimal

from tieout.language.scripts import script_of
from tieout.questions.text import NUMBER
from tieout.questions.words import numerals

MAX_DIGITS = 24
_DIGITS = re.compile(NUMBER)


def is_numeral(atom: str) -> bool:
    return atom in numerals() or _in_digits(atom) is not None


def number(atoms: Sequence[str]) -> Decimal | None:
    """The one number that these numerals spell. 三五 and "five six" spell none."""
    words = [numerals().get(atom) for atom in atoms]
    if len(atoms) == 4 and all(word is not None and word < 10 for word in words) and script_of(atoms[0]) == "zh":
        return Decimal("".join(map(str, words)))
    if len(atoms) == 1 and words[0] and script_of(atoms[0]) == "zh":
        return Decimal(words[0])  # the 万 of 过万
    terms: list[Decimal] = []
    units: Decimal | None = None
    for atom, word in zip(atoms, words, strict=True):
        if word is not None and _multiplies(atom, word):
            if not _multiply(terms, units, word):
                return None
            units = None
        elif word == 0 and terms and units is None:
            continue
        elif units is None:
            units = _in_digits(atom) if word is None else Decimal(word)
        elif word and word < 10 and units >= 20 and units % 10 == 0 and atoms[0] in numerals():
            units += word
        else:
            return None
    return _total(terms, units, atoms)


def _in_digits(atom: str) -> Decimal | None:
    return Decimal(atom.replace(",", "")) if len(atom) <= MAX_DIGITS and _DIGITS.fullmatch(atom) else None


def _multiplies(atom: str, value: int) -> bool:
    return value >= 100 or (value == 10 and script_of(atom) == "zh")


def _multiply(terms: list[Decimal], units: Decimal | None, by: int) -> bool:
    """Scale the units, together with the smaller terms before them: the 三百二十 of 三百二十万."""
    smaller = [] if units is None else [units]
    while terms and terms[-1] < by:
        smaller.append(terms.pop())
    if (not smaller and by > 100) or (by == 10 and sum(smaller) > 9):
        return False
    terms.append(sum(smaller or [Decimal(1)], Decimal(0)) * by)
    return len(terms) == 1 or terms[-1] < terms[-2]


def _total(terms: list[Decimal], units: Decimal | None, atoms: Sequence[str]) -> Decimal | None:
    if terms and units is not None:
        scale = numerals().get(atoms[-2], 0)
        if scale >= 100 and units < 10 and script_of(atoms[-2]) == "zh":
            units *= scale // 10  # 一万五 is 15,000, and 一万零五 is 10,005
        elif atoms[-1] not in numerals():
            return None  # "50k 2025" is two numbers
    return sum(terms, units or Decimal(0))
