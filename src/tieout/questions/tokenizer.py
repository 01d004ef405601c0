"""Splits a question into words, and finds the tokens that each word could be.

Stored values collide with ordinary words: a rating G, a state IN, a surname Young. Such a value is `doubtful`, and
counts only beside its column's name, unless the way that it was typed sets it apart.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import pairwise

from tieout.catalog import Column
from tieout.language.numerals import numeral_value
from tieout.questions.lexicon import Lexicon
from tieout.questions.measures import Measure
from tieout.questions.phrases import Grade, NounPhrase, NumberPhrase, Phrase, Token, ValuePhrase, is_table
from tieout.questions.text import DATE, Atom, atoms, key
from tieout.questions.words import classes_that_are, common_words

MAX_ATOMS = 30
"""In one word."""
MAX_DIGITS = 24
QUOTES = "\"'“‘「『《"
WEAK = classes_that_are("weak")

_DATE = re.compile(DATE)
_SHORT_YEAR = re.compile(r"['’]\d\d(?![\d'’])")


@dataclass(frozen=True, slots=True)
class Word:
    key: str
    start: int
    end: int
    number: Decimal | None = None
    known: bool = True

    @property
    def classes(self) -> Mapping[str, Grade]:
        """As a common word, a number or a date."""
        if _DATE.fullmatch(self.key):
            return {"date": tuple(map(int, re.split(r"\D", self.key)))}
        classes: dict[str, Grade] = dict(word.classes) if (word := common_words().get(self.key)) else {}
        if self.number is None:
            return classes
        if self.number == self.number.to_integral_value() and not re.fullmatch(r"\d+\.\d+", self.key):
            classes["integer"] = int(self.number)
        if dotted := re.fullmatch(r"(\d{1,4})\.(\d\d?)", self.key):
            classes["dotted"] = tuple(map(int, dotted.groups()))
        return classes | {"number": True} | ({"digits": self.key} if self.key.isdecimal() else {})


def split_words(question: str, lexicon: Lexicon, *, names_first: bool = False) -> list[Word]:
    """The best split has the fewest unknown atoms, then the fewest words, most project words, and least filler.

    With `names_first`, project words count before the number of words: 各 类别 的, and not 各类 别的.
    """
    parts = atoms(question)
    best: dict[int, tuple[tuple[int, ...], list[Word]]] = {len(parts): ((0, 0, 0, 0), [])}
    for first in reversed(range(len(parts))):
        for after, word in _words_at(parts, first, lexicon):
            length, (rest, later) = after - first, best[after]
            named = -length * (word.key in lexicon.senses)
            middle = (named * (length > 1), 1) if names_first else (1, named)
            own = (not word.known, *middle, length * ("filler" in word.classes))
            cost = tuple(map(sum, zip(own, rest, strict=True)))
            if first not in best or cost <= best[first][0]:
                best[first] = cost, [word, *later]
    words = best[0][1]
    # A hyphen between letters is read as a space, but that of "Jan-Mar" means something.
    months = (pair for pair in pairwise(words) if all("month_name" in word.classes for word in pair))
    dashes = [Word("-", one.end, other.start) for one, other in months if key(question[one.end : other.start]) == "-"]
    return sorted(words + dashes, key=lambda word: word.start)


def _words_at(parts: list[Atom], first: int, lexicon: Lexicon) -> Iterator[tuple[int, Word]]:
    spelling, misses = "", 0
    for after, part in enumerate(parts[first : first + MAX_ATOMS], first + 1):
        spelling += part.separator + part.text if spelling else part.text
        # "Top 5 100" and "50k 2025" are two numbers. The start of a numeral may be none itself: 二〇二 of 二〇二五.
        apart = after > first + 1 and part.text[0].isdecimal() and parts[after - 2].text[-1].isascii()
        misses += 3 * (apart or len(part.text) > MAX_DIGITS or part.text == "a")
        number = numeral_value(spelling) if misses < 3 else None
        misses = misses + 1 if number is None else 0
        if number is not None or lexicon.knows(spelling):
            yield after, Word(spelling, parts[first].start, part.end, number)
        elif after == first + 1:
            yield after, Word(spelling, part.start, part.end, known=bool(_DATE.fullmatch(spelling)))


def tokenize(question: str, words: Sequence[Word], lexicon: Lexicon) -> list[list[Token]]:
    """For each word, the tokens that it may be. A reading takes one of each. An unknown word has an empty token."""
    found = [_WordInQuestion(question, words, at, lexicon).tokens() for at in range(len(words))]

    def neighbors(at: int) -> list[list[Token]]:
        reach = 2 if at and "is" in words[at - 1].classes else 1  # "origin is Oslo"
        return found[max(at - reach, 0) : at] + found[at + 1 : at + 2]

    subject = _subject(found)
    return [_nearest(_narrowed(own, neighbors(at)), subject) for at, own in enumerate(found)]


def _subject(found: list[list[Token]]) -> str | None:
    """The table that the question is about, if its metrics and nouns name no other."""
    phrases = [token.phrase for word in found for token in word if not token.has("key_of")]
    tables = {each.table for each in phrases if is_table(each)}
    tables |= {table for each in phrases if isinstance(each, Measure) for table in each.definition.tables}
    return tables.pop() if len(tables) == 1 else None


def _nearest(own: list[Token], subject: str | None) -> list[Token]:
    """Where bookings and members both have a status, that of "cancelled bookings" is the booking's."""
    columns = {token: _column_of(token) for token in own}
    near = {name for table, name in columns.values() if table == subject}
    return [token for token, (table, name) in columns.items() if table == subject or name not in near]


def _column_of(token: Token) -> tuple[str, str]:
    """Its table and its name. Both are empty for a token that is about no column."""
    match token.phrase:
        case ValuePhrase(column=column) | NounPhrase(subject=Column() as column):
            return column.table, column.name
    if token.has("key_of"):
        table, _, name = str(token.classes["key_of"]).rpartition(".")
        return table, name
    table, _, name = str(token.classes.get("event", "")).rpartition(".")
    return table, name and "event"


def _narrowed(own: list[Token], neighbors: list[list[Token]]) -> list[Token]:
    """A value of two columns belongs to the one that is named beside it: "the enterprise plan"."""
    nouns = [token.phrase for word in neighbors for token in word if isinstance(token.phrase, NounPhrase)]
    values = {token: token.phrase for token in own if isinstance(token.phrase, ValuePhrase)}
    named = [token for token, value in values.items() if any(noun.names(value.column) for noun in nouns)]
    if not named:
        return own
    is_sure = not all(values[token].doubtful for token in named)
    return [token for token in own if token in named or not (token in values or (is_sure and token.has("stopword")))]


class _WordInQuestion:
    """A word among its neighbors, which tell whether it is meant as a stored value."""

    def __init__(self, question: str, words: Sequence[Word], at: int, lexicon: Lexicon) -> None:
        self._question, self._lexicon, self._word = question, lexicon, words[at]
        self._before, self._after = words[max(at - 1, 0) : at], words[at + 1 : at + 2]
        self._classes, self._senses = self._word.classes, lexicon.senses.get(self._word.key, [])

    def tokens(self) -> list[Token]:
        word, question, classes = self._word, self._question, self._classes
        common = self._token(None if word.number is None else NumberPhrase(word.number), classes)
        if _SHORT_YEAR.match(question, max(word.start - 1, 0)):
            return [common if word.number is None else self._token(None, {"digits": f"20{word.key}"})]
        own = [self._token(phrase, {name: grade} if name else {}) for phrase, name, grade in self._senses]
        if any(isinstance(token.phrase, Measure) for token in own):
            has_table = any(is_table(token.phrase) for token in own)
            return [
                replace(token, classes={**token.classes, "also_table": True}) if has_table else token
                for token in own
                if isinstance(token.phrase, Measure | ValuePhrase)
                or is_table(token.phrase)
                or token.has("paying", "event")
            ]
        declared = {token.phrase.column for token in own if isinstance(token.phrase, ValuePhrase)}
        stored = [value for value in self._lexicon.stored_values(word.key) if value.column not in declared]
        if stored and word.start and question[word.start - 1] in QUOTES:
            return own + [self._token(value, {}) for value in stored]
        values = [replace(value, doubtful=not (self._is_clear(value) or self._may_describe(value))) for value in stored]
        gives_way = classes.keys() <= WEAK and (own or any(map(self._is_clear, stored)))
        tokens = [*own, *([common] if classes and not gives_way else []), *(self._token(each, {}) for each in values)]
        return tokens or [common]

    def _token(self, phrase: Phrase | None, classes: Mapping[str, Grade]) -> Token:
        return Token(classes, phrase, self._word.start, self._word.end)

    @property
    def _is_filler(self) -> bool:
        return "filler" in self._classes and "article" not in self._classes

    @property
    def _is_conjunction(self) -> bool:
        return "and" in self._classes and self._word.key.isascii()

    def _is_clear(self, value: ValuePhrase) -> bool:
        word, question = self._word, self._question
        typed = question[word.start : word.end]
        all_capitals = question.isupper() or question.istitle()
        capitalized = typed != typed.lower() and not all_capitals and (bool(self._before) or typed[1:].isupper())
        if self._classes and self._classes.keys() <= classes_that_are("scenarios"):
            return True
        if self._classes or any(not isinstance(sense.phrase, ValuePhrase) for sense in self._senses):
            # As a common word, it would leave the "for" of "revenue for check" or "for plus" with nothing after it.
            is_empty = self._is_filler or self._is_conjunction
            stranded = is_empty and any("in" in before.classes for before in self._before)
            return stranded or (capitalized and typed in value.values)
        if not any(map(str.isalpha, word.key)):
            return False
        is_english_word = word.key.isascii() and word.key.isalpha()
        return capitalized or not (is_english_word and (len(word.key) == 1 or self._lexicon.holds_names(value.column)))

    def _may_describe(self, value: ValuePhrase) -> bool:
        """Such as "open tickets", and "check revenue" where some pay by check. "New rentals" are not of a genre New."""
        following = [sense.phrase for word in self._after for sense in self._lexicon.senses.get(word.key, ())]
        described = any(
            isinstance(each, Measure) or (is_table(each) and each.table == value.table) for each in following
        )
        is_adjective = bool(self._classes) and self._classes.keys() <= classes_that_are("describing")
        joins_metrics = any(isinstance(each, Measure) for each in following)
        is_adjective |= self._is_conjunction and not joins_metrics  # "plus customers"
        can_describe = self._is_filler or (is_adjective and not self._lexicon.is_label(value.column))
        return described and can_describe and not self._lexicon.holds_names(value.column)
