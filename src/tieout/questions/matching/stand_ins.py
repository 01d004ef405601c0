"""What a word that the project lacks may stand for, going by the kind of word that it is. The asker is asked."""

from tieout.questions.context import ProjectView
from tieout.questions.glossary import meanings, mentions, section_of
from tieout.questions.implied import side_called
from tieout.questions.lexicon import Sense
from tieout.questions.measures import Measure, holds_people, names_people
from tieout.questions.outcome import Synonym
from tieout.questions.phrases import NounPhrase, Phrase
from tieout.questions.words import group

MAX_STAND_INS = 12


def stand_ins(word: str, project: ProjectView) -> list[Sense]:
    """An amount for "revenue", a table of people for "agent", and one of dated rows for "bookings"."""
    terms = {terms[0] for terms in meanings(word) if len(terms) == 1}
    sections, tables = set(map(section_of, terms)), [each for each in project.catalog.tables.values() if not each.base]
    found: list[Phrase] = []
    if terms & group("money"):
        side, money = side_called(word), (each for each in project.implied.totals() if not each.is_whole)
        found = [each for each in money if not side or project.implied.side_of(each) in (side, None)]
    elif "people" in sections:
        found = [NounPhrase(each) for each in tables if holds_people(each)]
        found = found or [NounPhrase(each) for each in project.lexicon.columns if names_people(each)]
    elif terms & group("kinds"):
        found = [
            NounPhrase(column) for column, _ in project.lexicon.categories() if mentions([column.name]) & group("kinds")
        ]
    elif "records" in sections and len(tables) == 1:
        found = [NounPhrase(tables[0])]
    return [Sense(each) for each in found] if len(found) <= MAX_STAND_INS else []


def synonym_for(word: str, phrase: Phrase | None) -> Synonym | None:
    if isinstance(phrase, Measure):
        return Synonym(word, "metric", phrase.name)
    if isinstance(phrase, NounPhrase) and not phrase.key:
        return Synonym(word, "table" if phrase.is_table else "column", phrase.ref)
    return None
