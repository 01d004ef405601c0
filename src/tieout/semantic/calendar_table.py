"""A table with a row for each period of a query, so that a period with no data has a row as well."""

from datetime import datetime, time, timedelta
from functools import reduce
from itertools import groupby

from sqlglot import exp

from tieout.engines.base import Engine
from tieout.language.periods import DAYS_IN, MONTHS_IN, Grain, first_day, label
from tieout.semantic.model.binding import quoted
from tieout.semantic.statement import Statement, named, union_all
from tieout.semantic.timeline import Timeline

PERIOD, COUNTERPART = "period", "compared_with"
MAX_LISTED = 14
MEAN_MONTH_MINUTES = 43_829


def add_calendar(statement: Statement, timeline: Timeline, grain: Grain, engine: Engine) -> str:
    """Adds the table to the statement, and gives its name."""
    if len(timeline.periods) > MAX_LISTED:
        return statement.add("calendar", _counted(statement, timeline, grain, engine))
    columns = {PERIOD: timeline.periods, COUNTERPART: timeline.counterparts}
    rows = [
        {name: exp.convert(label(first_day(values[n], grain), grain)) for name, values in columns.items() if values}
        for n in range(len(timeline.periods))
    ]
    first, *rest = rows
    return statement.add("calendar", union_all([exp.select(*named(first)), *(exp.select(*r.values()) for r in rest)]))


def _counted(statement: Statement, timeline: Timeline, grain: Grain, engine: Engine) -> exp.Select:
    """No way to generate a series is common to the engines, so the periods are numbered by joining digits."""
    count = len(timeline.periods)
    digits = statement.add("digits", union_all([exp.select(*named({"n": exp.convert(n)})) for n in range(10)]))
    places = [f"d{place}" for place in range(len(str(count - 1)))]
    worth = (quoted("n", alias) * 10**place if place else quoted("n", alias) for place, alias in enumerate(places))
    numbers = exp.select(*named({"n": reduce(lambda a, b: exp.Add(this=a, expression=b), worth)}))
    first, *rest = (exp.table_(digits, alias=alias, quoted=True) for alias in places)
    numbers.from_(first, copy=False).set("joins", [exp.Join(this=table, kind="CROSS") for table in rest])

    # Steps of the mean length, from the middle of the first period, land in each period once.
    step = DAYS_IN[grain] * 24 * 60 if grain in DAYS_IN else MONTHS_IN[grain] * MEAN_MONTH_MINUTES
    middle = datetime.combine(first_day(timeline.periods[0], grain), time()) + timedelta(minutes=step // 2)

    def nth_label(number: exp.Expr) -> exp.Expr:
        start = exp.Literal.string(middle.isoformat(" "))
        return engine.period_label(engine.shift_time(start, "datetime", number * step), grain)

    columns = {PERIOD: nth_label(quoted("n"))}
    if timeline.counterparts:
        columns[COUNTERPART] = nth_label(quoted("n") - _distance(timeline))
    source = exp.table_(statement.add("numbers", numbers), quoted=True)
    return exp.select(*named(columns)).from_(source, copy=False).where(quoted("n") < count, copy=False)


def _distance(timeline: Timeline) -> exp.Expr:
    """How many periods back the nth one's counterpart is. Only leap days make that vary."""
    distances = [period - other for period, other in zip(timeline.periods, timeline.counterparts, strict=True)]
    runs = [(distance, len(list(run))) for distance, run in groupby(distances)]
    case, end = exp.case(), 0
    for distance, length in runs[:-1]:
        end += length
        case.when(quoted("n") < end, exp.convert(distance), copy=False)
    last = exp.convert(runs[-1][0])
    return case.else_(last) if runs[:-1] else last
