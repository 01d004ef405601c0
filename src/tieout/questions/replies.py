"""A reply to a clarifying question: a letter or a place in the list."""

import re
from string import ascii_lowercase

from tieout.questions.text import key, keys
from tieout.questions.words import forms, numerals, ordinals

MAX_LENGTH = 40


def choose(reply: str, count: int) -> int | None:
    """The index that "B", 选B, "2", 第二个 or "the first one" picks among `count` options."""
    if len(reply) > MAX_LENGTH:
        return None
    padding = "|".join(map(re.escape, sorted(keys(forms("reply")), key=len, reverse=True)))
    places = {
        **numerals(),
        **ordinals(),
        **{str(n): n for n in range(1, count + 1)},
        **{letter: n for n, letter in enumerate(ascii_lowercase, 1)},
        **dict.fromkeys(forms("last_place"), count),
    }
    around = rf"(?:{padding}|\W)"
    match = re.fullmatch(rf"{around}*?(?<![a-z])({'|'.join(places)})(?:st|nd|rd|th)?(?![a-z]){around}*", key(reply))
    place = places[match[1]] if match else 0
    return place - 1 if 1 <= place <= count else None
