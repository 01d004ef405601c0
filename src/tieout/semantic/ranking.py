"""Which rows are shown, and in what order: thresholds, rankings and limits."""

from decimal import Decimal

from sqlglot import exp

from tieout.semantic.arithmetic import or_zero
from tieout.semantic.empties import is_amount
from tieout.semantic.figures import Rows
from tieout.semantic.filters import COMPARISONS, literal
from tieout.semantic.model.binding import quoted
from tieout.semantic.plan import Plan
from tieout.semantic.query import Order, Threshold
from tieout.semantic.statement import Namer, Statement, named, ordered, select_from, window

NULL_GROUP, TIED, EMPTY = "null_group_left_out", "tied_at_limit", "empty_ranked_last"


class Ranking:
    """What a ranking leaves out cannot be seen in its rows, so it also selects notes: a column for each of those fields
    of `Meaning`, which is 1 in some row if the field is true. `notes` gives their names, in order.

    With `ends`, two more columns come after those: the first and the last period that has a row, before any limit.
    """

    def __init__(self, plan: Plan, statement: Statement, *, ends: bool) -> None:
        self._ends = ends
        self._plan, self._query, self._statement = plan, plan.query, statement
        self._names = Namer(heading.name for heading in plan.headings)
        self.notes: list[str] = []
        # "The top three products by month" are each month's own three.
        self._within = [quoted(plan.period_column)] if plan.period_column and plan.groupings else []

    def finish(self, rows: Rows) -> exp.Select:
        query, keys, columns = self._query, rows.keys, rows.keys | rows.figures
        ends = self._end_periods(keys)
        if not (query.order or query.having):
            return self._sorted(rows.select.select(*named(columns | ends), copy=False), keys)
        shown: dict[str, exp.Expr] = {name: quoted(name) for name in columns}
        # Orders with no customer are not a customer, who could come first or pass a threshold.
        identifying = [name for name in keys if name not in self._labels()]
        conditions = [*map(self._passes, query.having), *(quoted(name).is_(exp.null()).not_() for name in identifying)]
        notes: dict[str, exp.Expr] = {}
        if query.order:
            flag = self._names.take(NULL_GROUP)
            columns[flag] = _in_any_row(exp.or_(*(keys[name].is_(exp.null()) for name in identifying)))
            self.notes.append(NULL_GROUP)
            notes = {flag: quoted(flag), **self._notes(query.order)}
        notes |= {name: quoted(name) for name in ends}
        step = self._statement.add("figures", rows.select.select(*named(columns | ends), copy=False))
        select = select_from(step, shown | notes).where(*conditions, copy=False)
        if query.limit and self._within:
            place = self._names.take("place")
            select.select(*named({place: window(exp.RowNumber(), self._within, self._order(shown)[1:])}), copy=False)
            select = select_from(self._statement.add("ranked", select), {name: quoted(name) for name in shown | notes})
            select.where(quoted(place) <= query.limit, copy=False)
        elif query.limit:
            select.limit(query.limit, copy=False)
        if query.order and query.order.place:
            select.offset(query.order.place - 1, copy=False)
        return self._sorted(select, shown)

    def _end_periods(self, keys: dict[str, exp.Expr]) -> dict[str, exp.Expr]:
        if not (self._ends and self._plan.period_column):
            return {}
        period, calls = keys[self._plan.period_column], {"first_period": exp.Min, "last_period": exp.Max}
        return {self._names.take(name): window(call(this=period.copy())) for name, call in calls.items()}

    def _labels(self) -> set[str]:
        return {grouping.heading.name for grouping in self._plan.groupings if not grouping.identifies}

    def _passes(self, threshold: Threshold) -> exp.Expr:
        figure: exp.Expr = quoted(self._plan.column_of(threshold))
        if is_amount(threshold, self._plan) and self._plan.metrics[threshold.metric].term.shape == "sum":
            figure = or_zero(figure)
        return COMPARISONS[threshold.op](this=figure, expression=literal(Decimal(repr(threshold.value)).normalize()))

    def _notes(self, order: Order) -> dict[str, exp.Expr]:
        figure, notes = quoted(self._plan.column_of(order)), {}
        if limit := self._query.limit:
            count = exp.Count(this=exp.Star())
            if order.place:  # the rows before it are not shown either
                rows = window(count, [figure])
            else:  # an ordered window takes in the row's peers, so this counts to the end of its tie
                rows = window(count, self._within, [ordered(figure, descending=order.descending)])
            notes[TIED] = _flag(exp.and_(figure.is_(exp.null()).not_(), rows > limit))
        if not order.descending and is_amount(order, self._plan):
            notes[EMPTY] = _in_any_row(figure.is_(exp.null()))
        self.notes += notes
        return {self._names.take(note): value for note, value in notes.items()}

    def _sorted(self, select: exp.Select, keys: dict[str, exp.Expr]) -> exp.Select:
        if self._plan.keys:
            select.set("order", exp.Order(expressions=self._order(keys)))
        return select

    def _order(self, keys: dict[str, exp.Expr]) -> list[exp.Ordered]:
        plan = self._plan
        order = self._query.order or Order(metric=self._query.metrics[0], of="share" if plan.part else "value")
        period = [ordered(keys[plan.period_column])] if plan.period_column else []
        figure = [ordered(quoted(plan.column_of(order)), descending=order.descending)]
        if not plan.groupings:
            return figure + period if self._query.order else period
        return period + figure + [ordered(keys[grouping.heading.name]) for grouping in plan.groupings]


def _flag(condition: exp.Expr) -> exp.Expr:
    return exp.case().when(condition, exp.convert(1)).else_(exp.convert(0))


def _in_any_row(condition: exp.Expr) -> exp.Expr:
    return window(exp.Max(this=_flag(condition)))
