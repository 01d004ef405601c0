"""SQL for stored times as periods, read in the project's zone."""

from itertools import pairwise

from sqlglot import exp

from tieout.catalog.model import Column
from tieout.language.periods import DAY, STANDARD, Calendar, Grain, Period, first_day
from tieout.language.periods import label as label_of
from tieout.semantic.model.aggregates import is_real_time
from tieout.semantic.render.labels import period_label
from tieout.sql.times import StoredTimes

MAX_LISTED = 24
"""Up to so many periods, a formatted time is compared with their bounds, which is much quicker than converting it."""


class LocalTimes(StoredTimes):
    def within(self, node: exp.Expr, column: Column, period: Period) -> exp.Expr:
        return self.between(node, column, period.start, period.end + DAY if period.end else None)

    def label(
        self, node: exp.Expr, column: Column, grain: Grain, period: Period, calendar: Calendar = STANDARD
    ) -> exp.Expr:
        """The period that each time falls in, for times within `period`. A placeholder falls in none."""
        is_ordered = column.format and column.format.sorts_by_time and period.is_closed
        if is_ordered and 0 < len(numbers := period.positions(grain, calendar)) <= MAX_LISTED:
            listed = exp.case()
            for start, end in pairwise(first_day(n, grain, calendar) for n in (*numbers, numbers.stop)):
                name = exp.convert(label_of(start, grain, calendar))
                listed.when(self.between(node, column, None, end), name, copy=False)
            return listed
        label = period_label(self.local(node, column, period), grain, calendar, self.engine)
        return label if period.end else exp.case().when(is_real_time(node, column, self.engine), label, copy=False)

    def weekday(self, node: exp.Expr, column: Column, period: Period | None) -> exp.Expr:
        number = self.engine.weekday(self.local(node, column, period))
        return exp.case().when(is_real_time(node, column, self.engine), number, copy=False)
