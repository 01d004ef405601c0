"""Finds the rows of one column that a scope names."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from tieout.report.verify.results.columns import Dimension, Measure, Rows, Totals
from tieout.report.verify.results.periods import lies_back
from tieout.report.verify.results.table import Table
from tieout.report.verify.scope import (
    CURRENT,
    SHOWN,
    Dated,
    Label,
    Moment,
    Places,
    Relative,
    Scope,
    Without,
    labels_of,
    moments_of,
)
from tieout.report.verify.words.lexicon import Sense

NO_MEASURE = Measure("", "", "value", Sense(), [], money=None, additive=False, percent_scale=None)


@dataclass(frozen=True)
class Selection:
    rows: Rows
    complete: bool = True
    """No row that the words include is missing from the result."""


def select(table: Table, measure: Measure, scope: Scope) -> list[Selection]:
    """Each way to read the scope. There is none if it names what the column does not hold."""
    rows = _labelled(table, measure, labels_of(scope))
    if rows is None:
        return []
    for name in scope:
        if isinstance(name, Without):
            left_out = [select(table, measure, (each,)) for each in name.names]
            gone = {row for found in left_out for each in found[:1] if each.rows != table.rows for row in each.rows}
            rows = tuple(row for row in rows if row not in gone)
    selections = [selection for selection in _by_calendar(table, measure, rows, scope) if selection.rows]
    if measure.values and (places := [name for name in scope if isinstance(name, Places)]):
        return [ranked for selection in selections for ranked in _placed(table, measure, selection, places)]
    if table.cut and SHOWN not in scope:
        return [replace(each, complete=_pinned(table, scope, each.rows)) for each in selections]
    return selections


def select_rows(table: Table, scope: Scope) -> Rows | None:
    """The rows that the scope names, whatever the measure."""
    measures = [*table.leading(table.measures), *(each for each in table.measures if each.moment)] or [NO_MEASURE]
    found = (selection.rows for measure in measures for selection in select(table, measure, scope))
    return next(found, None if table.rows else ())


def _labelled(table: Table, measure: Measure, labels: Sequence[Label]) -> Rows | None:
    named: dict[Dimension, set[int]] = defaultdict(set)
    for label in labels:
        if found := table.find(label):
            named[found[0]] |= found[1]
        elif sliced := [own for own in measure.labels if own.dimension == label.dimension]:
            if label not in sliced:
                return None
        elif any(each.key == label.dimension for each in table.dimensions) or not table.statement.keeps_only(
            frozenset(value for each in labels if each.dimension == label.dimension for value in each.values)
        ):
            return None
    return tuple(sorted(set.intersection(*named.values()))) if named else table.rows


def _pinned(table: Table, scope: Scope, rows: Rows) -> bool:
    """Whether the names lead to single rows, which no missing row could add to."""
    named = {found[0] for label in labels_of(scope) if (found := table.find(label))}
    periods = {table.moments[row] for row in rows} if table.moments else set()
    if any(isinstance(name, Moment | Relative) and name.dimension != "year" for name in scope) and len(periods) == 1:
        named |= {dimension for dimension in table.dimensions if dimension.moments}
    unique = any(len(dimension.rows) == len(dimension.values) for dimension in named)
    return bool(named) and (unique or named.issuperset(table.dimensions))


def _by_calendar(table: Table, measure: Measure, rows: Rows, scope: Scope) -> list[Selection]:
    """Puts its dates in the place of "last month", unless the query's own are computed, or lie with another result."""
    dated = [name for name in scope if isinstance(name, Dated)]
    rest = tuple(name for name in scope if not isinstance(name, Dated))
    dating, in_columns = table.dating, table.moments or measure.moment
    looks_back = any(isinstance(name, Relative) and name.looks_back for name in rest)
    unknown = (dating.tests_time and not dating.dates) or (looks_back and measure.role != "previous")
    timeless = not dating.tests_time and all(name.grain == "day" for name in dated)  # "we have 300 customers today"
    if not dated or ((unknown or timeless) and not in_columns):
        return _dated(table, measure, rows, (*rest, *dated))
    readings = dict.fromkeys(zip(*(name.spans for name in dated), strict=True))
    fitting = (spans for spans in readings if moments_of(rest) or all(map(table.may_be_called, spans)))
    return [each for spans in fitting for each in _dated(table, measure, rows, (*rest, *spans))]


def _dated(table: Table, measure: Measure, rows: Rows, scope: Scope) -> list[Selection]:
    moments = moments_of(scope)
    said = next((name for name in scope if isinstance(name, Relative)), None)
    relative = said.which if said else None
    looks_back = relative in ("previous", "year_ago", "first")
    if measure.moment:
        return [Selection(rows)] if _is_meant(table, measure, moments, looks_back=looks_back) else []
    if measure.role == "previous":
        if not table.is_compared_with(scope):
            return []
        if looks_back or relative == "recent":
            return _dated(table, replace(measure, role="value"), rows, moments or (CURRENT,))
        return _as_compared(table, rows, moments)
    has_previous = any(other.role == "previous" for other in table.measures)
    if looks_back and has_previous and not (table.moments and relative == "first"):
        return []
    if table.moments:
        return _in_series(table, table.moments, rows, moments, said)
    never_recent = relative == "recent" and not table.dating.tests_time
    return [Selection(rows)] if table.is_of(moments) and not never_recent else []


def _is_meant(table: Table, measure: Measure, moments: Sequence[Moment], *, looks_back: bool) -> bool:
    """For one of several columns that each hold a period."""
    periods = sorted(other.moment for other in table.measures if other.moment and other.family == measure.family)
    named = [period for period in periods if all(moment.touches(period) for moment in moments)]
    if looks_back and named:
        named = [period for period in periods if period < named[-1]]
    return bool(named) and measure.moment == named[-1]


def _as_compared(table: Table, rows: Rows, moments: Sequence[Moment]) -> list[Selection]:
    """The previous values, where their own dates name them."""
    if not moments:
        return []
    if table.moments:
        later = [moment.in_year(moment.year + 1) for moment in moments if moment.year]
        year_ago = table.compared and table.period and table.compared.first[1:] == table.period.first[1:]
        return _in_series(table, table.moments, rows, later, None) if later and year_ago else []
    if table.compared is None:
        return [Selection(rows)] if table.is_of(moments) else []
    touched = all(moment.touches(table.compared) for moment in moments)
    current = table.period and all(moment.touches(table.period) for moment in moments)
    return [Selection(rows)] if touched and not current else []


def _in_series(
    table: Table, of_row: list[Moment | None], rows: Rows, moments: Sequence[Moment], relative: Relative | None
) -> list[Selection]:
    periods = sorted({moment for moment in of_row if moment})
    named = periods
    for dimension in ("year", "time"):
        if spans := [moment for moment in moments if moment.dimension == dimension]:
            found = [_covered(span, named, table.period) for span in spans]
            named = sorted({period for each in found for period in each}) if all(found) else []
    if not named or not (moments or relative):
        return [Selection(rows)] if named else []
    if not moments:
        named = periods[-1:]
    at = periods.index(named[0])
    before = periods[at - len(named) : at] if at >= len(named) else []
    if before and relative and relative.grain and not lies_back(before[0], named[0], relative):
        before = []
    choices = {
        None: [named],
        "current": [named],
        "recent": [named] if moments else [named, before],
        "previous": [before],
        "first": [periods[:1]],
        "year_ago": [[p for p in periods if any(p.first == (n.year - 1, *n.first[1:]) for n in named)]],
    }[relative.which if relative else None]
    return [Selection(tuple(row for row in rows if of_row[row] in chosen)) for chosen in map(set, choices)]


def _covered(span: Moment, periods: list[Moment], asked: Moment | None) -> list[Moment]:
    inside = [period for period in periods if span.covers(period)]
    if asked and span.covers(asked) and (span.year or not inside):
        return periods
    if not inside and span.first[2] == 1:  # an unfinished month, or a month that is named by its first day
        inside = [period for period in periods if period.first == span.in_year(span.year or period.year).first]
        inside = [period for period in inside if period.last[:2] == period.first[:2]]
    # A month with no year is the latest one.
    return inside if span.year else [period for period in inside if period.year == inside[-1].year]


def _placed(table: Table, measure: Measure, selection: Selection, places: list[Places]) -> Iterator[Selection]:
    """Ranks single rows, and the groups of each dimension, by this measure and by the leading one."""
    groupings = {tuple(table.groups(selection.rows, dimension)): None for dimension in table.dimensions}
    named = {row for groups in groupings for group in groups for row in group} or selection.rows
    groupings[tuple((row,) for row in selection.rows if row in named)] = None
    for by in dict.fromkeys([measure, *table.leading(table.measures)]):
        for groups in groupings:
            if len(groups) == 1 and len(groups[0]) > 1:
                continue
            totals = by.totals(groups)
            missing = {place: table.missing_ahead(by, from_top=place.from_top) for place in places}
            chosen = [group for place in places for group in _at_places(totals, place, missing[place] or 0)]
            complete = None not in missing.values()
            if chosen:
                yield Selection(tuple(sorted({row for group in chosen for row in group})), complete)


def _at_places(totals: Totals, places: Places, missing: int) -> list[Rows]:
    ranked = sorted(totals, key=totals.__getitem__, reverse=places.from_top)
    first, last = places.first - missing, places.last - missing
    return ranked[first - 1 : last] if first > 0 and last <= len(ranked) else []
