"""The figures of each row, as SQL over its totals. A report prints these cells, and computes none of them."""

from dataclasses import dataclass

from sqlglot import exp

from tieout.engines.base import Engine
from tieout.semantic.arithmetic import or_zero
from tieout.semantic.metric import Metric
from tieout.semantic.model.binding import quoted
from tieout.semantic.plan import Plan
from tieout.semantic.statement import Statement, named, ordered, select_from, window
from tieout.semantic.totals import Totals


@dataclass(frozen=True)
class Rows:
    """A query with no columns yet, and the columns that it can give."""

    select: exp.Select
    keys: dict[str, exp.Expr]
    figures: dict[str, exp.Expr]


def add_figures(plan: Plan, totals: Totals, statement: Statement, engine: Engine) -> Rows:
    measured = _Measured(plan, totals, engine).columns()
    if not plan.query.compare:
        return Rows(totals.select, totals.keys, measured)
    step = statement.add("compared", totals.select.select(*named(totals.keys | measured), copy=False))
    columns = {(figure.metric, figure.role): quoted(figure.name) for figure in plan.figures}
    figures: dict[str, exp.Expr] = {}
    for figure in plan.figures:
        now, then = columns[figure.metric, "value"], columns[figure.metric, "previous"]
        change = _change(plan.metrics[figure.metric or ""], now, then)
        if figure.role == "growth":  # over the size of the base, so that a loss that shrinks has grown
            figures[figure.name] = engine.divide(change, exp.Abs(this=then.copy()))
        else:
            figures[figure.name] = change if figure.role == "change" else quoted(figure.name)
    return Rows(select_from(step, {}), {name: quoted(name) for name in totals.keys}, figures)


def _change(metric: Metric, now: exp.Expr, then: exp.Expr) -> exp.Expr:
    """A sum that appears or vanishes has changed by all of itself."""
    if metric.term.shape == "sum":
        return exp.Coalesce(this=now - then, expressions=[now.copy(), -then])
    return now - then


class _Measured:
    """The figures that are read from the totals themselves."""

    def __init__(self, plan: Plan, totals: Totals, engine: Engine) -> None:
        self._plan, self._totals, self._engine = plan, totals, engine
        self._period = [totals.keys[plan.period_column]] if plan.period_column else []
        self._groups = [totals.keys[grouping.heading.name] for grouping in plan.groupings]

    def columns(self) -> dict[str, exp.Expr]:
        build = {
            "value": self._value,
            "whole": self._whole,
            "previous": self._previous,
            "share": self._share,
            "running_total": self._running_total,
        }
        figures = (figure for figure in self._plan.figures if figure.role in build)
        return {figure.name: build[figure.role](self._plan.metrics[figure.metric or ""]) for figure in figures}

    def _value(self, metric: Metric) -> exp.Expr:
        return self._totals.value(metric, "part" if self._plan.part else "value")

    def _previous(self, metric: Metric) -> exp.Expr:
        return self._totals.value(metric, "previous")

    def _whole(self, metric: Metric) -> exp.Expr:
        """With both groups and a grain, each period is a whole of its own."""
        if self._plan.part:
            return self._totals.value(metric, "value")
        if not metric.additive:
            return self._totals.distinct_whole(metric)
        return window(exp.Sum(this=self._value(metric)), self._period if self._groups else ())

    def _share(self, metric: Metric) -> exp.Expr:
        part = self._value(metric)
        return self._engine.divide(or_zero(part) if metric.term.shape == "sum" else part, self._whole(metric))

    def _running_total(self, metric: Metric) -> exp.Expr:
        added = self._totals.value(metric, "value" if metric.additive else "new")
        return window(exp.Sum(this=added), self._groups, [ordered(period) for period in self._period])
