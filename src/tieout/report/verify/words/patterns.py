"""Reads the digits that are not figures: dates, ranks and clock times. The patterns are in the word files."""

import re
from functools import cache
from typing import Any

from tieout.report.verify.scope import ANY_YEAR, Moment, Places
from tieout.report.verify.words import any_of, words
from tieout.report.verify.words.numbers import read_amount

HALVES = {"上": 1, "下": 2}


def read_moment(text: str, start: int) -> tuple[Moment, int] | None:
    if not (match := _longest("dates", text, start)):
        return None
    part = {name: _whole(written) for name, written in match.groupdict().items() if written}
    year = part.get("year", ANY_YEAR)
    if "day" in part:
        day = (year, part["month"], part["day"])
        return Moment(day, (*day[:2], part.get("last_day", part["day"]))), match.end()
    for name, length in (("month", 1), ("quarter", 3), ("half", 6)):
        if last := part.get(f"last_{name}") or part.get(name):
            first = (part.get(name, 1) - 1) * length + 1
            return Moment.months(year, first, min(last * length, 12)), match.end()
    return Moment.months(year, 1, 12), match.end()


def stored_moment(value: Any) -> Moment | None:
    """The period that a cell names: 2026-09-14, 2026-09, 2026-Q3 or 2026."""
    text = str(value).lower()
    if re.fullmatch(r"(19|20)\d\d", text):
        return Moment.months(int(text), 1, 12)
    found = read_moment(text, 0)
    return found[0] if found and re.fullmatch(r"(\.\d+)?(z|[+-][\d:]+)?", text[found[1] :]) else None


def read_places(text: str, start: int) -> tuple[Places, int] | None:
    found = [(match, kind) for kind in words().places if (match := _longest(kind, text, start))]
    if not found:
        return None
    match, kind = max(found, key=lambda pair: pair[0].end())
    count = _whole(next(written for written in match.groups() if written))
    return Places(count if kind.startswith("nth") else 1, count, from_top=not kind.endswith("last")), match.end()


def read_skipped(text: str, start: int) -> int | None:
    match = _longest("skipped", text, start)
    return match.end() if match else None


def _whole(written: str) -> int:
    known = words()
    if named := known.months.get(written) or known.ordinals.get(written) or HALVES.get(written):
        return named
    if digits := re.match(r"\d+", written):
        return int(digits[0])
    if len(written) == 4 and all(character in known.numerals for character in written):
        return int("".join(str(known.numerals[character]) for character in written))
    return int(read_amount(written)[0])


def _longest(kind: str, text: str, start: int) -> re.Match[str] | None:
    """Nearly everywhere none of a kind's patterns matches, which one call can tell."""
    if not _any(kind).match(text, start):
        return None
    matches = (match for pattern in _each(kind) if (match := pattern.match(text, start)))
    return max(matches, key=lambda match: match.end())


@cache
def _any(kind: str) -> re.Pattern[str]:
    return re.compile(re.sub(r"\?P<\w+>", "?:", "|".join(_patterns(kind))))


@cache
def _each(kind: str) -> list[re.Pattern[str]]:
    return list(map(re.compile, _patterns(kind)))


def _patterns(kind: str) -> list[str]:
    known = words()
    patterns = {"dates": known.dates, "skipped": known.skipped, **known.places}[kind]
    whole = r"(?![.,]?\d| ?[%万亿元])"
    spelled = any_of(numeral for numeral in known.numerals if numeral.isascii())
    slots = {
        "year": r"(?P<year>(?:19|20)\d\d(?!\.\d\d?(?![\d./]))|二[〇零][〇零一二三四五六七八九]{2})",
        "month": r"(?P<month>1[0-2]|0?[1-9]|十[一二]?|[一二三四五六七八九])",
        "named_month": f"(?P<month>{any_of(known.months)})",
        "day": r"(?P<day>3[01]|[12]\d|0?[1-9]|[二三]?十[一二三四五六七八九]?|[一二三四五六七八九])",
        "quarter": r"(?P<quarter>[1-4])",
        "clock": r"(?:[01]?\d|2[0-4]):[0-5]\d(?::[0-5]\d)?",
        "digits": rf"(?P<digits>\d{{1,4}}){whole}",
        "count": rf"(?P<count>\d{{1,4}}{whole}|{spelled}|[一二两三四五六七八九十]{{1,3}})",
        "ordinal": rf"(?P<ordinal>{any_of(known.ordinals)}|\d{{1,4}}(?:st|nd|rd|th))",
    }
    filled = (re.sub(r"\{([a-z_]+)\}", lambda slot: slots[slot[1]], pattern) for pattern in patterns)
    # A match may not end inside a Latin word or a run of digits.
    return [rf"(?:{pattern})(?!(?<=[a-z\d])[a-z\d]|(?<=\d),\d{{3}}(?!\d))" for pattern in filled]
