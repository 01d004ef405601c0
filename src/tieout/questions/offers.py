"""Questions to offer: examples for a project, and neighbours of one that was not understood. Not all will read."""

from collections.abc import Iterator, Sequence
from itertools import islice

from tieout.catalog import Column, Table
from tieout.language.scripts import Language
from tieout.project.nouns import plural
from tieout.questions.assemble.clause import Domain
from tieout.questions.phrases import Token
from tieout.questions.words import say

EXAMPLES = ("ask_by", "ask_monthly", "ask_top", "ask_growth", "ask_share", "ask_total")


def periods(language: Language) -> list[str]:
    return say(language, "periods_to_offer").split("|")


def examples(known: Domain, language: Language) -> Iterator[list[str]]:
    """For each kind of question, wordings to try in turn."""
    metrics = _metrics(known)[:3]
    last_month, _, _, this_year = periods(language)
    for turn, template in enumerate(EXAMPLES if metrics else ()):
        name = metrics[turn // 2 % len(metrics)]
        groups = _groups(known, name, language)
        group = groups[turn % len(groups)] if groups else ""
        period = last_month if template in ("ask_by", "ask_growth", "ask_total") else this_year
        spoken = _spoken(known, name, language)
        yield [_ask(language, template, spoken, when, group) for when in (period, "")]


def neighbours(known: Domain, language: Language, question: str, tokens: Sequence[Token]) -> Iterator[str]:
    """Plainer questions, made of the parts of this one that were recognised."""

    def typed(tag: str) -> list[str]:
        return [question[token.start : token.end] for token in tokens if token.has(tag)]

    names = [token.tags["metric"] for token in tokens if token.has("metric")][:1] or _metrics(known)[:1]
    period = next(iter(typed("days")), "")
    long_period = period if any(token.has("days") and token.days.length > 31 for token in tokens) else ""
    nouns = [token.tags["noun"].subject for token in tokens if token.has("noun")]
    asked = [subject.display(language) for subject in nouns if not isinstance(subject, str)][:1]
    for when in dict.fromkeys((period, periods(language)[0])):
        for name in names:
            spoken = _spoken(known, name, language)
            yield from (_ask(language, "ask_by", spoken, when, group) for group in asked)
            yield from (_ask(language, "ask_for", spoken, when, value=value) for value in typed("pick")[:1])
            for other in islice(_cut_by(known, name, nouns), 1):
                yield _ask(language, "ask_by", _spoken(known, other, language), when, asked[0])
            yield _ask(language, "ask_total", spoken, when)
            yield _ask(language, "ask_monthly", spoken, long_period)
            yield from (_ask(language, "ask_by", spoken, when, group) for group in _groups(known, name, language)[:2])


def _cut_by(known: Domain, name: str, subjects: list[Table | Column | str]) -> Iterator[str]:
    """Metrics that can take a cut which this one cannot."""
    tables = {s.table if isinstance(s, Column) else s.name for s in subjects if not isinstance(s, str)}
    if not tables <= set(known.measures[name].definition.cut_by):
        yield from (other for other in _metrics(known)[:20] if tables <= set(known.measures[other].definition.cut_by))


def _ask(language: Language, template: str, metric: str, period: str, group: str = "", value: str = "") -> str:
    if language == "zh":  # a name in Latin letters is set off by spaces
        metric, group, value = (f" {name} " if name and name.isascii() else name for name in (metric, group, value))
    question = say(language, template, metric=metric, period=period, group=group, groups=plural(group), value=value)
    return " ".join(question.replace("_", " ").split())


def _metrics(known: Domain) -> list[str]:
    project = known.catalog.project
    return sorted(project.metrics, key=lambda name: name != project.default_metric)


def _spoken(known: Domain, name: str, language: Language) -> str:
    return known.catalog.project.metrics[name].display(name, language)


def _groups(known: Domain, name: str, language: Language) -> list[str]:
    """What the metric can be grouped by. First come a few rows with names, of a kind that the project has words for."""
    definition = known.measures[name].definition
    tables = [known.catalog.tables[table] for table in definition.cut_by]
    columns = [column for table in tables for column in table.columns.values() if column.ref not in definition.pinned]
    labels = {table.label: table for table in tables if table.name not in definition.tables}
    ranked = []
    for column in (column for column in columns if column.kind == "text" and not column.spec.mask):
        subject, few = labels.get(column, column), known.lexicon.has_few_values(column)
        named = column in labels or bool(column.spec.words())
        if few or named:
            ranked.append((not few, not named, subject.display(language)))
    return [words for *_, words in sorted(ranked, key=lambda entry: entry[:2])]
