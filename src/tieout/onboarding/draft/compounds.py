"""Splitting names whose words are run together, such as DELETEDTIME and transamount."""

from functools import cache, lru_cache

from tieout.language.identifiers import words
from tieout.language.nouns import singular
from tieout.onboarding.draft.words import listed_words, word_list
from tieout.questions.glossary import glossary_words

MAX_LENGTH = 40
MIN_PART = 3
"""A shorter word is inside too many others by chance, unless it is listed as a usual start or end."""


def split_words(name: str) -> list[str]:
    return [part for word in words(name) for part in _split(word)]


@lru_cache(maxsize=50_000)
def _split(word: str) -> tuple[str, ...]:
    """Only a name that ends as columns do is split, so that "network" stays whole."""
    if not word.isascii() or len(word) > MAX_LENGTH or is_known(word) or word_list("compounds.whole").has(word):
        return (word,)
    for at in range(2, len(word) - 1):
        if word_list("compounds.ends").has(word[at:]) and (start := _known_words(word[:at], is_first=True)):
            return (*start, word[at:])
    return (word,)


def _known_words(text: str, *, is_first: bool = False) -> tuple[str, ...]:
    """The text as known words, longest first, or nothing."""
    for end in range(len(text), 1, -1):
        part = text[:end]
        if (end >= MIN_PART and is_known(part)) or (is_first and word_list("compounds.starts").has(part)):
            rest = _known_words(text[end:])
            if rest or end == len(text):
                return (part, *rest)
    return ()


def is_known(word: str) -> bool:
    return singular(word) in _vocabulary()


@cache
def _vocabulary() -> frozenset[str]:
    return frozenset(map(singular, (*listed_words(), *glossary_words())))
