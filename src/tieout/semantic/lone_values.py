"""A figure that must be split by a column needs no split where all of its rows have one value of that column."""

from collections.abc import Callable, Iterator

from tieout.semantic.model.semantic_model import SemanticModel
from tieout.semantic.query import Filter, MetricQuery
from tieout.semantic.result import AnnotatedResult
from tieout.semantic.splits import ACROSS_ROWS, splits_in

MAX_GROUPS = 20_000

Run = Callable[[MetricQuery, int | None], AnnotatedResult]
"""With a number of rows, the result is only looked at, and is not kept."""


def run_with_lone_values(query: MetricQuery, model: SemanticModel, run: Run) -> AnnotatedResult:
    """Such a value becomes a filter. The report then names it as a condition, and can rank and total its rows."""
    columns = {split.column.ref for split in splits_in(query, model)} - set(query.group_by)
    if not columns:
        return run(query, None)
    is_ranked = query.has_any(ACROSS_ROWS)
    unranked = {name: MetricQuery.model_fields[name].default for name in (*ACROSS_ROWS, "within")}
    unranked["metrics"] = query.measured()
    split = run(query.model_copy(update=unranked), MAX_GROUPS) if is_ranked else run(query, None)
    filters = tuple(_lone_values(split, columns))
    return (
        run(query.model_copy(update={"filters": (*query.filters, *filters)}), None) if filters or is_ranked else split
    )


def _lone_values(split: AnnotatedResult, columns: set[str]) -> Iterator[Filter]:
    """A row with no figure, such as the commission on cancelled bookings, adds nothing to any total."""
    figures = [position for position, column in enumerate(split.metadata.columns) if column.metric]
    rows = [row for row in split.result.rows if any(row[position] is not None for position in figures)]
    for position, column in enumerate(() if split.result.truncated else split.metadata.columns):
        if column.role == "group" and column.column in columns:
            match list({row[position] for row in rows}):
                case [str() | int() as value]:
                    yield Filter(column=column.column, values=(value,), exact=True)
