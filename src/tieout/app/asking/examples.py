"""A confirmed example answers its own question, with no model."""

import re
from collections.abc import Iterator
from datetime import date, timedelta

from pydantic import ValidationError

from tieout.app.workspace import Workspace
from tieout.errors import Refusal
from tieout.gate import ApprovalRequired
from tieout.language.periods import Period
from tieout.language.spelling import normalize_question
from tieout.project import Caller
from tieout.questions import Reader, Understood
from tieout.semantic import MetricQuery
from tieout.semantic.query import query_on

MAX_PERIOD_WORDS = 12
_WORD = re.compile(r"[A-Za-z]+|\d+|\S")


def confirmed_query(question: str, workspace: Workspace, caller: Caller, today: date) -> MetricQuery | None:
    """None too if the definitions that it used are gone, or the caller's role may not run it."""
    asked = normalize_question(question)
    for example in workspace.project.examples:
        if example.query and example.source == "product_confirmed" and normalize_question(example.question) == asked:
            try:
                query = query_on(MetricQuery.model_validate_json(example.query), today)
                workspace.metrics.check(query, caller, today)
            except ApprovalRequired:
                pass
            except (Refusal, ValidationError):
                continue
            return query
    return None


def for_any_day(query: MetricQuery, question: str, reader: Reader, day: date) -> MetricQuery | None:
    """The query with the periods that the question's own words give, since a model or a chip may have given dates.

    None if no words give them, or if they mean other days later in a way that a query cannot hold.
    """
    later, periods = day + timedelta(400), {}
    for field, period in ((field, value) for field, value in query if isinstance(value, Period)):
        readings = ((words, _period(words, query, reader, day)) for words in _phrases(question))
        same = (
            found
            for words, found in readings
            if found and found == period and found.on(later) == _period(words, query, reader, later)
        )
        periods[field] = period if period.relative else next(same, None)
    return query.model_copy(update=periods) if all(periods.values()) else None


def _phrases(question: str) -> Iterator[str]:
    """The longest first, so that "March 2026" is found before "March"."""
    words = list(_WORD.finditer(question))
    for length in range(MAX_PERIOD_WORDS, 0, -1):
        yield from (
            question[first.start() : last.end()] for first, last in zip(words, words[length - 1 :], strict=False)
        )


def _period(words: str, query: MetricQuery, reader: Reader, day: date) -> Period | None:
    reading = reader.read(words, day, MetricQuery(metrics=query.metrics))
    return reading.query.period if isinstance(reading, Understood) and isinstance(reading.query, MetricQuery) else None
