"""What a column's codes mean, from its comment: `0-待支付 1-已支付`, `A = active, C = closed`, `paid (1), void (2)`."""

import re
from collections.abc import Collection

from tieout.language.scripts import HAN

MAX_CODES = 30

_NUMBER_OR_LETTER = r"(?<!\w)-\d{1,4}|\d{1,4}|[A-Z]"
_LINK = r"""[\s'"”’)）\]】]*(?:[-=—]+>|→|[-=:：.、,，/_—]+|表示|代表|为|是(?=\w)|means\b|is\b|for\b)?[\s'"“‘(（\[【]*"""
_MEANING = rf"(?:[A-Za-z]{{0,4}}{HAN.pattern}){{1,12}}|[A-Za-z]+(?:[ _-][A-Za-z]+){{0,3}}"
_AFTER_CODE = re.compile(rf"{_LINK}({_MEANING})")
_BEFORE_CODE = re.compile(rf"({_MEANING}){_LINK}$")


def read_codes(comment: str, stored: Collection[str]) -> dict[str, str]:
    """A code is a small number, a capital or a value that is stored. Codes that no row has are another column's."""
    own = sorted((re.escape(value) for value in stored if value.isascii() and len(value) < 30), key=len, reverse=True)
    forms = "|".join((*own[: MAX_CODES * (not all(map(_is_number, stored)))], _NUMBER_OR_LETTER))
    first, *rest = re.split(rf"(?<![A-Za-z0-9])({forms})(?![A-Za-z0-9]|\.\d)", comment)
    codes, after = rest[::2], rest[1::2]
    meanings = [_AFTER_CODE.match(text) for text in after]
    if meanings and not meanings[-1]:
        meanings = [_BEFORE_CODE.search(text) for text in (first, *after[:-1])]
    found = {code: meaning[1].lower() for code, meaning in zip(codes, meanings, strict=True) if meaning}
    is_list = len(found) > 1 and len(found) * 3 > len(codes) * 2
    return found if is_list and (not stored or not found.keys().isdisjoint(stored)) else {}


def read_initials(comment: str, stored: Collection[str]) -> dict[str, str]:
    """Where the comment is a list, "Open, Closed, Void", and each stored letter begins just one of its entries."""
    entries = [entry.strip().lower() for entry in comment.split(",")]
    if len(entries) < 2 or not all(re.fullmatch(r"[a-z]+( [a-z]+)?", entry) for entry in entries):
        return {}
    found = {code: [entry for entry in entries if entry[0] == code.lower()] for code in sorted(stored)}
    return {code: own[0] for code, own in found.items()} if all(len(own) == 1 for own in found.values()) else {}


def _is_number(value: str) -> bool:
    return value.lstrip("-").isdecimal()
