"""The verbs for what happens to a row, from the names of its dates, of its table, and of those who act on it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from tieout.catalog import Column, Table
from tieout.language.identifiers import words
from tieout.language.nouns import singular
from tieout.language.scripts import script_of
from tieout.project.kinds import TEMPORAL
from tieout.questions.context import ProjectView
from tieout.questions.glossary import Terms, meanings, mentions, section_of
from tieout.questions.implied import kinds_of
from tieout.questions.lexicon import Sense, date_names, words_for
from tieout.questions.measures import Measure, holds_people
from tieout.questions.phrases import MetricStem, NounPhrase, ValuePhrase
from tieout.questions.text import key
from tieout.questions.words import classes_of, forms

MAX_TERMS = 4
PARTICLES = (("in",), ("out",), ("up",), ("off",))

_ENDING = re.compile(r"(?<=[a-z]{3})(?:ation|ion|ing|ure|al|ee|er|or|ed|es|e|s)$")
_INNER_ENDING = re.compile(r"(?<=[a-z]{3})(?:e?ment|er)$")
"""So that "offered" and "commented" come to the same as "offer" and "comment"."""
_PHRASAL = re.compile(r"([a-z]{4,}?) ?(in|out|up|off)s?")
_DOUBLED = re.compile(r"(?<=[a-z]{2})([b-df-hj-np-tv-z])\1$")
_DOER = re.compile(r"([a-z]{3,}(?:er|or|ee|ed(?= (?:by|to)$)))(?: by| to)?")

Named = Iterable[tuple[Terms, Sense]]
Stems = Iterator[tuple[str, Sense]]


class Verbs:
    def __init__(self, project: ProjectView, states: Named, nouns: Named) -> None:
        self._lexicon, self._by_stem = project.lexicon, defaultdict(list)
        tables = (each for each in project.catalog.tables.values() if not each.base)
        for stem, sense in (
            *_of_states(states),
            *(entry for table in tables for entry in _of_table(table)),
            *_of_sums(project.measures.values()),
            *(entry for category in self._lexicon.categories() for entry in _of_outcomes(*category)),
            *_of_doers(nouns),
        ):
            self._by_stem[stem].append(sense)

    def senses(self, word: str, others: list[Sense], before: str, after: str) -> list[Sense]:
        """A noun is a verb only in its bare form, as in "did we invoice", and in Chinese only where a verb stands."""
        phrases = (each.phrase for each in (*others, *self._lexicon.senses.get(word, ())))
        named = [each for each in phrases if not isinstance(each, MetricStem)]
        is_free = not any(named) or (singular(word) == word and all(isinstance(each, NounPhrase) for each in named))
        is_placed = word.isascii() or after.startswith(forms("after_verb"))
        is_placed |= before.endswith("人") if word[1:] else after.startswith("的")
        if not (is_free and is_placed) or self._lexicon.stored_values(word):
            return []
        if classes := classes_of(word):  # "offer" means nothing, unless there is an offered_at
            is_spare = classes in ({"stopword"}, {"period_end"}) or before.endswith(" we ")
            stems = dict.fromkeys(map(stem_of, (word, *meanings(f"{word}ed")[0]))) if is_spare else ()
            return [each for stem in stems for each in self._by_stem.get(stem, ()) if each.word_class == "event"]
        alike = (terms[0] for terms in meanings(word) if not terms[1:] and section_of(terms[0]) in ("records", "money"))
        found = [sense for stem in sorted({*map(stem_of, (word, *alike))}) for sense in self._by_stem.get(stem, ())]
        if any(each.word_class == "event" for each in (*others, *found)):  # "opened" is not "open"
            found = [each for each in found if not isinstance(each.phrase, ValuePhrase)]
        return [each for each in found if each.word_class != "by_verb" or (word.endswith("ed") and not any(named))]


def stem_of(word: str) -> str:
    """What "prescribed" shares with "prescription", and "supplies" with "supplier"."""
    if phrasal := _PHRASAL.fullmatch(word):
        return f"{stem_of(phrasal[1])} {phrasal[2]}"
    stem = _ENDING.sub("", word.replace("ption", "be").replace("solution", "solve"))
    stem = _INNER_ENDING.sub("", stem)
    return _DOUBLED.sub(r"\1", stem.removesuffix("y").removesuffix("i").removesuffix("at") or stem)


def event_names(column: Column, table: Table) -> Iterator[Terms]:
    """What happened on a date: the "hire" of HireDate, the 出院 of 出院日期, the "close" of ticket_close_time."""
    own = mentions(words_for(table.info.name, table.spec))
    for word in date_names(column):
        yield from (terms for terms in meanings(word) if terms[1:])
        bare = next((word.removesuffix(end) for end in forms("date") if word.endswith(end)), word)
        for whole in meanings(bare):
            terms = tuple(term for term in whole if term not in forms("timing"))
            if not terms or len(terms) > MAX_TERMS or not set(forms("other")).isdisjoint(terms):
                continue
            yield terms[:-1] if terms[1:] and terms[-1] == "created" and terms[0] not in own else terms
            rest = tuple(term for term in terms if term not in own and term != "actual")
            if len(rest) == 1 and section_of(rest[0]) in ("events", "states"):
                yield rest


def _of_states(states: Named) -> Stems:
    """The "escalation" of is_escalated, and the "checked out" of check_out."""
    for terms, sense in states:
        is_word = len(terms) == 1 and not (sense.phrase and section_of(terms[0]))
        if (is_word or terms[1:] in PARTICLES) and len(stem := stem_of(" ".join(terms))) > 2:
            yield stem, sense


def _of_table(table: Table) -> Stems:
    """The "rented" of rentals, and the 挂 of 挂号."""
    deed = Sense(None, "deed", table.name)
    for noun in {key(table.info.name), *kinds_of(table)}:
        if section_of(noun) != "things" and len(stem := stem_of(singular(noun))) > 2:
            yield stem, deed
    if not holds_people(table) and any(each.kind in TEMPORAL for each in table.columns.values()):
        nouns = [word for word in (*table.spec.words(), table.info.name) if script_of(word) == "zh"]
        yield from ((verb, deed) for noun in nouns for verb in (noun, noun[0]))
        for date in (each for each in table.columns.values() if each.kind in TEMPORAL and not each.spec.mask):
            firsts = {word[0] for word in date_names(date) if script_of(word) == "zh"} - {noun[0] for noun in nouns}
            yield from ((verb, deed if date is table.time else Sense(None, "event", date.ref)) for verb in firsts)


def _of_sums(measures: Iterable[Measure]) -> Stems:
    """The "scrap" of qty_scrapped."""
    for measure in measures:
        named = words(measure.summed.column.name) if measure.summed and not measure.is_part else ()
        match [word for word in named if mentions([word]).isdisjoint({"quantity", "amount", "count"})]:
            case [verb] if verb.endswith("ed"):
                yield stem_of(verb), Sense(measure, "as_verb")


def _of_outcomes(column: Column, values: Iterable[str]) -> Stems:
    """The "passed" of a result Pass, unless there is a Pass With Conditions too."""
    if not mentions((column.name, *column.spec.words())).isdisjoint({"status", "result"}):
        firsts = Counter(stem_of(word) for value in values for word in words(value)[:1])
        stems = ((stem_of(value.casefold()), value) for value in values if value.isalpha() and value.isascii())
        yield from ((stem, Sense(ValuePhrase(column, (value,)))) for stem, value in stems if firsts[stem] == 1)


def _of_doers(nouns: Named) -> Stems:
    """The "posted" of poster_id, and the "assigned" of a column of assignees."""
    for terms, sense in nouns:
        is_key, noun = sense.word_class == "key_of", sense.phrase
        is_text = isinstance(noun, NounPhrase) and not noun.is_table and noun.is_dimension
        if (is_key or is_text) and (doer := _DOER.fullmatch(" ".join(terms))):
            yield stem_of(doer[1]), Sense(noun, "by_verb")
            if is_key and doer[1] in forms("maker"):
                yield stem_of(doer[1]), Sense(None, "making", str(sense.grade).rpartition(".")[0])
