"""Splitting questions, names and values into the terms that a search compares."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

import Stemmer  # type: ignore[import-not-found]
from bm25s.stopwords import STOPWORDS_EN_PLUS  # type: ignore[import-untyped]

from tieout.language.identifiers import words
from tieout.language.scripts import HAN

_ATOM = re.compile(rf"{HAN.pattern}|(?:(?!{HAN.pattern})[^\W_])+")
_PRESENTATION_WORDS = re.compile(
    r"(?:^|(?<=[.?;,] )|(?<=and )|(?<=please ))(?:list|show|return|find|give|count|display|report|sort)\b"
    r"|\b(?:ordered|sorted|ranked) (?:by|from)\b|\b(?:ascending|descending|alphabetical)(?: order)?\b",
    re.IGNORECASE,
)

STOPWORDS = frozenset(STOPWORDS_EN_PLUS) | frozenset("的了吗呢是在和与及有各个每哪些什么多少请我们")


def terms(text: str) -> list[str]:
    """Stems without the stop words. Chinese has no spaces, so each character and each pair of them is a term."""
    found: list[str] = []
    for word in words(text):
        if HAN.match(word):
            found += (character for character in word if character not in STOPWORDS)
            found += map("".join, pairwise(word))
        elif word not in STOPWORDS:
            found.append(stem(word))
    return found


def stemmed(text: str) -> str:
    return " ".join(map(stem, atoms(text)))


def synonyms(name: str, given: Iterable[str]) -> list[str]:
    """Those that are more than the name itself in another form, as `order line` is of `order_lines`."""
    own = list(map(stem, words(name)))
    return [synonym for synonym in dict.fromkeys(given) if list(map(stem, words(synonym))) != own]


def subject(question: str) -> str:
    """The question without the words that say how to answer it, which would find tables of lists and orders."""
    return _PRESENTATION_WORDS.sub(" ", question)


def atoms(text: str) -> tuple[str, ...]:
    """What is left of a value without its case, width, spacing and punctuation."""
    return tuple(_ATOM.findall(unicodedata.normalize("NFKC", text).casefold()))


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    return str(Stemmer.Stemmer("english", 0).stemWord(word))  # a stemmer cannot be shared between threads
