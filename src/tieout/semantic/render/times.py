"""SQL for stored times as periods, read in the project's zone."""

from sqlglot import exp

from tieout.catalog.model import Column
from tieout.language.periods import DAY, STANDARD, Calendar, Grain, Period
from tieout.semantic.model.aggregates import is_real_time
from tieout.semantic.render.labels import period_label
from tieout.sql.times import StoredTimes


class LocalTimes(StoredTimes):
    def within(self, node: exp.Expr, column: Column, period: Period) -> exp.Expr:
        return self.between(node, column, period.start, period.end + DAY if period.end else None)

    def label(
        self, node: exp.Expr, column: Column, grain: Grain, period: Period, calendar: Calendar = STANDARD
    ) -> exp.Expr:
        """The period that each time falls in, for times within `period`. A placeholder falls in none."""
        label = period_label(self.local(node, column, period), grain, calendar, self.engine)
        return label if period.end else exp.case().when(is_real_time(node, column, self.engine), label, copy=False)

    def weekday(self, node: exp.Expr, column: Column) -> exp.Expr:
        number = self.engine.weekday(self.local(node, column))
        return exp.case().when(is_real_time(node, column, self.engine), number, copy=False)
