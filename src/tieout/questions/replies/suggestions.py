"""What to offer: example questions, simpler forms of a question that was declined, and completions of a word."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, takewhile

from tieout.language.nouns import plural
from tieout.language.scripts import Language
from tieout.language.spelling import keys
from tieout.questions.context import ProjectView
from tieout.questions.measures import Measure
from tieout.questions.messages import MESSAGES, say
from tieout.questions.phrases import NounPhrase, TimePhrase, Token, ValuePhrase
from tieout.questions.text import key
from tieout.questions.tokenizer import Word

EXAMPLES = ("by", "monthly", "top", "growth", "share", "total")


def common_periods(language: Language) -> list[str]:
    return list(MESSAGES.entry("example.periods", language))


def example_wordings(project: ProjectView, language: Language) -> Iterator[list[str]]:
    """For each kind of question, wordings to try in turn. Not all of them will be understood."""
    measures = _measures(project)[:3]
    last_month, _, _, this_year = common_periods(language)
    for turn, template in enumerate(EXAMPLES if measures else ()):
        measure = measures[turn // 2 % len(measures)]
        groups = _groups(project, measure, language)
        group = groups[turn % len(groups)] if groups else ""
        period = last_month if template in ("by", "growth", "total") else this_year
        yield [_ask(template, language, measure, when, group) for when in (period, "")]


def simpler_questions(
    project: ProjectView, language: Language, question: str, tokens: Sequence[Token]
) -> Iterator[str]:
    """Questions made of the parts of this one that were recognized."""

    def typed(kind: type) -> str:
        return next((question[token.start : token.end] for token in tokens if isinstance(token.phrase, kind)), "")

    phrases = [token.phrase for token in tokens]
    measures = [phrase for phrase in phrases if isinstance(phrase, Measure)] or _measures(project)
    is_long = any(isinstance(phrase, TimePhrase) and phrase.period.days > 31 for phrase in phrases)
    nouns = [phrase for phrase in phrases if isinstance(phrase, NounPhrase) and phrase.table]
    asked = [noun.subject.display(language) for noun in nouns if not isinstance(noun.subject, str)][:1]
    able = (each for each in _measures(project)[:20] if {noun.table for noun in nouns} <= set(each.definition.cut_by))
    other = next(able, None) if asked else None
    for when in dict.fromkeys((typed(TimePhrase), common_periods(language)[0])):
        for measure in measures[:1]:
            yield from (_ask("by", language, measure, when, group) for group in asked)
            if value := typed(ValuePhrase):
                yield _ask("for", language, measure, when, value=value)
            if other and not {noun.table for noun in nouns} <= set(measure.definition.cut_by):
                yield _ask("by", language, other, when, asked[0])
            yield _ask("total", language, measure, when)
            yield _ask("monthly", language, measure, typed(TimePhrase) if is_long else "")
            yield from (_ask("by", language, measure, when, group) for group in _groups(project, measure, language)[:2])


def _ask(template: str, language: Language, measure: Measure, period: str, group: str = "", value: str = "") -> str:
    metric = measure.spec.display(measure.name, language)
    if language == "zh":  # two names in Latin letters must not run together
        metric, group, value = (f" {name} " if name and name.isascii() else name for name in (metric, group, value))
    parts = {"metric": metric, "period": period, "group": group, "groups": plural(group), "value": value}
    return " ".join(say(f"example.{template}", language, **parts).replace("_", " ").split())


def _measures(project: ProjectView) -> list[Measure]:
    return sorted(project.measures.values(), key=lambda measure: measure is not project.default_measure)


def _groups(project: ProjectView, measure: Measure, language: Language) -> list[str]:
    """What the metric can be grouped by. Columns with few values come first, then those with synonyms."""
    definition = measure.definition
    tables = [project.catalog.tables[table] for table in definition.cut_by]
    columns = [column for table in tables for column in table.columns.values() if column.ref not in definition.pinned]
    labels = {table.label: table for table in tables if table.name not in definition.tables}
    ranked = []
    for column in (column for column in columns if column.kind == "text" and not column.spec.mask):
        subject, few = labels.get(column, column), project.lexicon.has_few_values(column)
        named = column in labels or bool(column.spec.words())
        if few or named:
            ranked.append((not few, not named, subject.display(language)))
    return [words for *_, words in sorted(ranked, key=lambda entry: entry[:2])]


class Completions:
    """Words from earlier lists are offered first. Each list is sorted, so that its size hardly matters."""

    def __init__(self, *lists: Iterable[str]) -> None:
        self._lists = [sorted(dict(zip(keys(words), words, strict=True)).items()) for words in map(list, lists)]

    def of(self, text: str, words: Sequence[Word], limit: int) -> tuple[str, ...]:
        """Whole texts. The more of the text a word covers, the likelier it is: "South Ch" does not end in "channel"."""
        for word in words:
            if found := dict.fromkeys(islice(self._beginning_with(key(text[word.start :])), limit)):
                return tuple(text[: word.start] + spelling for spelling in found)
        return ()

    def _beginning_with(self, typed: str) -> Iterator[str]:
        for entries in self._lists:
            first = bisect_right(entries, typed, key=lambda entry: entry[0])
            later = map(entries.__getitem__, range(first, len(entries)))
            yield from (spelling for _, spelling in takewhile(lambda entry: entry[0].startswith(typed), later))
