"""Why a question was not understood, in the asker's own words and language."""

from collections.abc import Iterable

from tieout.catalog import Catalog
from tieout.errors import Refusal
from tieout.language.scripts import Language, script_of
from tieout.questions.outcome import NotUnderstood, Understood
from tieout.questions.phrases import Token, Unreadable
from tieout.questions.words import say
from tieout.semantic.query import MetricQuery

EXPLAINED = ("cannot_cut", "conflicting_filter", "ambiguous_join", "future_period", "no_time_column", "not_additive")
"""The refusals that have a wording of their own in each language."""


def refused(reading: Understood, refusal: Refusal, catalog: Catalog, language: Language) -> NotUnderstood:
    specs = catalog.project.metrics
    names = reading.query.metrics if isinstance(reading.query, MetricQuery) else ()
    metrics = say(language, "list").join(specs[name].display(name, language) for name in names)
    message = refusal.code if refusal.code in EXPLAINED else "refused"
    return NotUnderstood(reason=say(language, message, metrics=metrics, detail=refusal.message))


def unreadable(question: str, failure: Unreadable, language: Language) -> NotUnderstood:
    words = _as_typed(question, failure.tokens)
    if failure.reason == "unused":
        return NotUnderstood(words)
    return NotUnderstood(reason=say(language, failure.reason, words=say(language, "list").join(words)))


def unknown_words(question: str, tokens: list[Token]) -> list[Token]:
    """The unknown words, with any lone Chinese character beside one, which is likely to be part of it."""
    unknown = [token for token in tokens if not token.tags or token.has("beyond")]
    edges = {edge for token in unknown if not token.tags for edge in (token.start, token.end)}
    lone = (token for token in tokens if token.end - token.start == 1 and script_of(question[token.start]) == "zh")
    return unknown + [token for token in lone if {token.start, token.end} & edges and not token.has("glue", "filler")]


def _as_typed(question: str, tokens: Iterable[Token]) -> tuple[str, ...]:
    """Tokens that touch are one word: an unknown Chinese word arrives a character at a time."""
    spans: list[tuple[int, int]] = []
    for token in sorted(tokens, key=lambda token: token.start):
        start = spans.pop()[0] if spans and token.start <= spans[-1][1] else token.start
        spans.append((start, token.end))
    return tuple(dict.fromkeys(question[start:end] for start, end in spans if end > start))
