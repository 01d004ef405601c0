"""A choice between readings is not worth asking if they give the same rows, as a status and its state may."""

from collections.abc import Sequence
from datetime import date

from tieout.errors import TieoutError
from tieout.questions.context import ProjectView, changed
from tieout.questions.outcome import Understood
from tieout.semantic import MetricQuery

MAX_READINGS = 3
MAX_ROWS = 200


def give_same_rows(readings: Sequence[Understood], project: ProjectView, today: date) -> bool:
    """Only readings that name their values in different columns are tried. No rows at all prove nothing."""
    queries = [each.query for each in readings if isinstance(each.query, MetricQuery) and each.query.filters]
    if not 1 < len(readings) == len(queries) <= MAX_READINGS or any(each.waive for each in readings):
        return False
    if len({(changed(each, filters=()), len(each.filters)) for each in queries}) > 1:
        return False
    try:
        first, *others = (
            project.layer.run(each, project.caller, today, "compare two readings", scratch_rows=MAX_ROWS).result.rows
            for each in queries
        )
    except TieoutError:
        return False
    return 0 < len(first) < MAX_ROWS and any(map(any, first)) and all(rows == first for rows in others)
