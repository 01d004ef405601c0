"""Picking a metric among those that a rule finds."""

from collections.abc import Iterable, Sequence

from tieout.questions.context import ReadingContext
from tieout.questions.measures import Measure


def one_of(context: ReadingContext, measures: Sequence[Measure]) -> Measure | None:
    return context.choose(*measures) if measures else None


def the_only(measures: Iterable[Measure]) -> Measure | None:
    found = list(measures)
    return found[0] if len(found) == 1 else None
