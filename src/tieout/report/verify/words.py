"""The vocabulary: the words in `words.toml`, and the way that a column's name is split into terms."""

import re
import tomllib
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from tieout.language.scripts import HAN

WORD = re.compile(r"[a-zà-ɏ_][a-zà-ɏ0-9_]*(?:-\d+)?")
_ENDING = re.compile(r"(?<=\w{3})(?:(?:ure|ment|ation|(?<!^rat)ing|e)s?|ie[sd]|(?<!e)ed|(?<![aeo])ys?|(?<!s)s)$")
_RELATIVE_PERIOD = re.compile(r"\b(?:this|(current|last|prev|previous|prior)) (?:day|week|month|quarter|year)\b")
_NO_TERMS = frozenset({"n", "cnt", "num", "no", "col", "count", "number", *"数的总率"})


@cache
def section(name: str) -> dict[str, tuple[str, ...]]:
    tables = tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))
    return {key: tuple(word.strip() for word in words.split("|")) for key, words in tables[name].items()}


def normalized(text: str) -> str:
    """NFKC, but of the same length, so that positions in it are those of the original."""
    if text.isascii():
        return text
    forms = {char: unicodedata.normalize("NFKC", char) for char in set(text)} | {"’": "'", "−": "-"}
    return text.translate(
        {ord(char): form for char, form in forms.items() if len(form) == 1 and not "①" <= char <= "⑳"}
    )


def fold(text: str) -> str:
    return normalized(text).replace("İ", "i").lower()


def stem(word: str) -> str:
    """Enough to make one word of "failed" and "failures", or of "shipped" and "shipments"."""
    return re.sub(r"(?<=\w\w)(\w)\1$", r"\1", _ENDING.sub("", word))


class PhraseIndex:
    """Finds the longest known phrase at a place in folded text."""

    def __init__(self, phrases: Iterable[str]) -> None:
        self._phrases = set(phrases) - {""}
        self._lengths: dict[str, set[int]] = defaultdict(set)
        for phrase in self._phrases:
            self._lengths[phrase[0]].add(len(phrase))

    def match(self, text: str, start: int) -> str:
        for length in sorted(self._lengths.get(text[start], ()), reverse=True):
            phrase, joint = text[start : start + length], text[start + length - 1 : start + length + 1]
            if phrase in self._phrases and not re.fullmatch(r"[a-z0-9]{2}", joint):
                return phrase
        return ""


@cache
def _meanings(name: str) -> dict[str, frozenset[str]]:
    """For each phrase of a section, the keys that list it. A stem is followed by `*`."""
    meanings: dict[str, frozenset[str]] = defaultdict(frozenset)
    for key, phrases in section(name).items():
        for phrase in phrases:
            inflects = phrase.endswith("*") or (name == "terms" and phrase.isascii())
            meanings[stem(phrase.rstrip("*")) + "*" if inflects else phrase] |= {key}
    return dict(meanings)


def meanings(name: str, phrase: str) -> frozenset[str]:
    """The keys under which a section lists the phrase."""
    known = _meanings(name)
    return known.get(phrase, frozenset()) | known.get(stem(phrase) + "*", frozenset())


def is_of_kind(terms: Iterable[str], kind: str) -> bool:
    return not set(section("kinds")[kind]).isdisjoint(terms)


@cache
def _known_phrases() -> PhraseIndex:
    return PhraseIndex(phrase for name in ("cues", "terms", "hints") for phrase in _meanings(name) if "*" not in phrase)


def next_phrase(text: str, start: int) -> str:
    """The known phrase that starts here, or else one word, or else one character."""
    word = WORD.match(text, start)
    return max(_known_phrases().match(text, start), word[0] if word else text[start], key=len)


def terms_of(name: str) -> tuple[frozenset[str], frozenset[str]]:
    """The terms in a column's name, and its cues: `avg_ship_cost` has ship and cost, and the cue `average`.

    Chinese has no spaces, so each pair of characters that the vocabulary lacks is a term.
    """
    text = fold(re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", name))
    text = _RELATIVE_PERIOD.sub(r"\1", text)  # `sales_last_year` holds sales, and not years
    terms: list[str] = []
    cues = {"per"} if " per " in text else set()
    unknown, at = "", 0
    while at < len(text) and not (at and text.startswith((" per ", "/"), at)):
        phrase = next_phrase(text, at)
        at += len(phrase)
        own, synonyms = meanings("cues", phrase), meanings("terms", phrase)
        # A direction such as "leads" or 高 is a noun in a name.
        is_noun = (
            not own or bool(own & {"more", "less", "loss", "time", "reach"}) or (own == {"plain"} and len(phrase) > 3)
        )
        is_character = len(phrase) == 1 and HAN.match(phrase) and not synonyms and phrase not in _NO_TERMS
        unknown = unknown[-1:] + phrase if is_character else ""
        if is_character and HAN.match(text, at) and not _known_phrases().match(text, at):
            own -= {"rise", "fall", "change"}  # it only begins another word: 差评, 降雨量
        cues |= own - {"per"} if phrase.endswith("ly") else own  # `monthly_fees` add up, unlike `fees_per_month`
        if synonyms or len(unknown) == 2:
            terms += synonyms or [unknown]
        elif is_noun and WORD.fullmatch(phrase) and phrase not in _NO_TERMS:
            terms.append(stem(phrase))
    if not terms and len(text) == 2 and HAN.match(text) and text[0] not in _NO_TERMS:  # 杯数
        terms.append(text)
    return frozenset(terms), frozenset(cues)
