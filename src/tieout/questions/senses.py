"""What each word could mean where it stands.

Stored values collide with ordinary words: a rating G, a state IN, a surname Young. Such a value is `doubtful`, and
counts only beside its column's name, unless the way that it was typed sets it apart.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from tieout.catalog import Table
from tieout.questions.lexicon import Lexicon, grammar
from tieout.questions.phrases import Pick, Quantity, Tags
from tieout.questions.segment import IS_DATE, Word

QUOTES = "\"'“‘「『《"
IDLE = {"filler", "article", "glue", "beyond", "new", "thing", "wish", "whole", "alike", "there"}
DESCRIBING = {"beyond", "new", "buy", "sell", "aside"}

_SHORT_YEAR = re.compile(r"['’]\d\d(?![\d'’])")


def senses(question: str, words: Sequence[Word], lexicon: Lexicon) -> list[list[Tags]]:
    """For each word, the sets of tags that it may have. A reading takes one of each."""
    found = [_senses(question, words, at, lexicon) for at in range(len(words))]
    return [_narrowed(own, found[max(at - 1, 0) : at] + found[at + 1 : at + 2]) for at, own in enumerate(found)]


def _narrowed(own: list[Tags], neighbours: list[list[Tags]]) -> list[Tags]:
    """A value of two columns belongs to the one that is named beside it: "the enterprise plan"."""
    nouns = [sense["noun"] for word in neighbours for sense in word if "noun" in sense]
    named = [sense for sense in own if "pick" in sense and any(noun.names(sense["pick"].column) for noun in nouns)]
    if not named:
        return own
    rivals = ("pick",) if all(sense["pick"].doubtful for sense in named) else ("pick", "glue")
    return [sense for sense in own if sense in named or sense.keys().isdisjoint(rivals)]


def _senses(question: str, words: Sequence[Word], at: int, lexicon: Lexicon) -> list[Tags]:
    word = words[at]
    if _SHORT_YEAR.match(question, max(word.start - 1, 0)):
        return [{"digits": f"20{word.key}"}] if word.number is not None else [_plain(word)]
    plain = _plain(word)
    business = lexicon.business.get(word.key, [])
    if any("metric" in sense for sense in business):
        return [sense for sense in business if sense.keys() & {"metric", "pick"} or _is_table(sense)]
    declared = {sense["pick"].column for sense in business if "pick" in sense}
    stored = [pick for pick in lexicon.stored(word.key) if pick.column not in declared]
    if stored and word.start and question[word.start - 1] in QUOTES:
        return [*business, *({"pick": pick} for pick in stored)]
    place = _Place(question, words, at, lexicon)
    picks = [replace(pick, doubtful=not (place.is_clear(pick) or place.may_describe(pick))) for pick in stored]
    overruled = plain.keys() <= IDLE and (business or any(map(place.is_clear, stored)))
    return [*business, *([plain] if plain and not overruled else []), *({"pick": pick} for pick in picks)]


def _is_table(sense: Tags) -> bool:
    return "noun" in sense and isinstance(sense["noun"].subject, Table)


@dataclass(frozen=True)
class _Place:
    """A word among its neighbours, which tell whether it is meant as a stored value."""

    question: str
    words: Sequence[Word]
    at: int
    lexicon: Lexicon

    def is_clear(self, pick: Pick) -> bool:
        word, question = self.words[self.at], self.question
        plain, typed = _plain(word), question[word.start : word.end]
        shouted = question.isupper() or question.istitle()
        capitalised = typed != typed.lower() and not shouted and (self.at > 0 or typed[1:].isupper())
        if plain or any("pick" not in sense for sense in self.lexicon.business.get(word.key, ())):
            # As filler, "check" would leave the preposition of "revenue for check" with nothing after it.
            stranded = self.at > 0 and "in" in _plain(self.words[self.at - 1]) and _is_idle_word(plain)
            return stranded or (capitalised and typed in pick.values)
        if not any(map(str.isalpha, word.key)):
            return False
        one_english_word = word.key.isascii() and word.key.isalpha()
        return capitalised or not (one_english_word and (len(word.key) == 1 or self.lexicon.holds_names(pick.column)))

    def may_describe(self, pick: Pick) -> bool:
        """Such as "open tickets", and "check revenue" where some pay by check."""
        plain = _plain(self.words[self.at])
        following = (self.lexicon.business.get(word.key, ()) for word in self.words[self.at + 1 : self.at + 2])
        described = any(
            "metric" in sense or (_is_table(sense) and sense["noun"].ref == pick.column.table)
            for sense in next(following, ())
        )
        is_name = self.lexicon.is_label(pick.column)  # "new rentals" are not those of a genre called New
        can_describe = _is_idle_word(plain) or (plain and plain.keys() <= DESCRIBING and not is_name)
        return described and bool(can_describe) and not self.lexicon.holds_names(pick.column)


def _is_idle_word(plain: Tags) -> bool:
    return "filler" in plain and "article" not in plain


def _plain(word: Word) -> Tags:
    """Its tags as a word of the language, a number or a date."""
    if IS_DATE(word.key):
        return {"date": tuple(map(int, re.split(r"\D", word.key)))}
    tags = grammar()[word.key].tags if word.key in grammar() else {}
    return tags if word.number is None else {**tags, **_numeric(word.key, word.number)}


def _numeric(spelt: str, value: Decimal) -> Tags:
    tags: dict[str, object] = {"quantity": Quantity(value)}
    if value == value.to_integral_value() and not re.fullmatch(r"\d+\.\d+", spelt):
        tags["integer"] = int(value)
    if dotted := re.fullmatch(r"(\d{1,4})\.(\d\d?)", spelt):
        tags["dotted"] = tuple(map(int, dotted.groups()))
    if spelt.isdecimal():
        tags["digits"] = spelt
    return tags
