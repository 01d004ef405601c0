"""A reply to a clarifying question: a letter or a place in the list."""

import re
from string import ascii_lowercase

from tieout.language.numerals import numeral_value, read_ordinal
from tieout.questions.text import key, keys
from tieout.questions.words import forms

MAX_LENGTH = 40


def choose(reply: str, count: int) -> int | None:
    """The index that "B", 选B, "2", 第二个 or "the first one" picks among `count` options."""
    if len(reply) > MAX_LENGTH:
        return None
    padding = "|".join(map(re.escape, sorted(keys(forms("reply")), key=len, reverse=True)))
    places = {letter: n for n, letter in enumerate(ascii_lowercase, 1)} | dict.fromkeys(forms("last_place"), count)
    for word in re.findall("|".join([*forms("last_place"), r"[a-z0-9]+|\w"]), text := key(reply)):
        ordinal = read_ordinal(word)
        place = places.get(word) or (ordinal.value if ordinal and ordinal.end == len(word) else numeral_value(word))
        if place and place <= count and re.fullmatch(rf"(?:{padding}|\W)*{word}(?:{padding}|\W)*", text):
            return int(place) - 1
    return None
