"""The aggregates of a query, with one row for each group and period.

Aggregates over different rows are computed apart, stacked with UNION ALL and grouped again. Unlike a join, that cannot
count a row twice, matches NULL groups with each other, and keeps a group that only one side has.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from sqlglot import exp

from tieout.language.periods import Period, first_day, label
from tieout.semantic.arithmetic import or_zero
from tieout.semantic.calendar_table import COUNTERPART, PERIOD, add_calendar
from tieout.semantic.empties import LONG_RUN, fills_periods, scan_of_groups, sought_at_bottom, trims_ends
from tieout.semantic.metric import Metric
from tieout.semantic.model.aggregates import Aggregate, Source
from tieout.semantic.model.binding import quoted
from tieout.semantic.model.semantic_model import SemanticModel
from tieout.semantic.plan import Plan
from tieout.semantic.scan import Scan
from tieout.semantic.statement import Namer, Statement, named, select_from, union_all, window
from tieout.semantic.timeline import Timeline

Over = Literal["value", "part", "previous", "new"]
"""The rows of an aggregate: the period's, those of `share_of`, the compared period's, or, for the running total of a
distinct count, those whose value has not been seen in an earlier period."""


@dataclass(frozen=True)
class Slot:
    aggregate: Aggregate
    over: Over


@dataclass(frozen=True)
class Branch:
    select: exp.Select
    """With no columns yet."""
    keys: dict[str, exp.Expr]
    values: dict[Slot, exp.Expr]


class Totals:
    """`select` is a grouped query with no columns yet, in which `keys` and `value` can be used."""

    def __init__(self, plan: Plan, timeline: Timeline, library: SemanticModel, statement: Statement) -> None:
        self._plan, self._timeline, self._library, self._statement = plan, timeline, library, statement
        self.scans: list[Scan] = []
        self._names: dict[Slot, str] = {}
        namer = Namer(plan.keys)
        for slot in dict.fromkeys(_slots(plan)):
            self._names[slot] = namer.take(slot.aggregate.metric + ("" if slot.over == "value" else f"_{slot.over}"))
        branches = list(self._branches())
        # Not every engine knows a computed key again, outside GROUP BY, in a query with windows.
        computed = plan.query.grain or any(grouping.pools for grouping in plan.groupings)
        whole = branches[0] if len(branches) == 1 and not computed else self._stacked(branches)
        self.select, self.keys, self._values = whole.select, whole.keys, whole.values

    def value(self, metric: Metric, over: Over) -> exp.Expr:
        return metric.sql(lambda aggregate: self._values[Slot(aggregate, over)].copy())

    def distinct_whole(self, metric: Metric) -> exp.Expr:
        """A distinct count over all the rows that share the whole, which is less than the sum of theirs."""
        [aggregate] = metric.aggregates.values()
        plan, period = self._plan, self._timeline.period
        scan = self._scan(aggregate, period)
        [count] = scan.measure([(aggregate, ())])
        by_period = {PERIOD: scan.label(plan.query.grain, period)} if plan.query.grain and plan.groupings else {}
        counted = scan.select(by_period.values()).select(*named({**by_period, "whole": count}), copy=False)
        step = self._statement.add(f"{metric.name}_whole", counted)
        lookup = select_from(step, {"whole": quoted("whole", step)})
        if by_period and plan.period_column:
            theirs, ours = quoted(PERIOD, step), self.keys[plan.period_column]
            lookup.where(theirs.eq(ours).or_(theirs.is_(exp.null()).and_(ours.is_(exp.null()))), copy=False)
        return lookup.subquery(copy=False)

    def _branches(self) -> Iterator[Branch]:
        together: dict[tuple[Source, bool], list[Slot]] = defaultdict(list)
        for slot in self._names:
            if slot.over != "new":
                together[slot.aggregate.source, slot.over == "previous"].append(slot)
        for (_, earlier), slots in together.items():
            yield self._earlier(slots) if earlier else self._measured(slots, self._timeline.period)
        yield from (self._first_seen(slot) for slot in self._names if slot.over == "new")
        if metric := sought_at_bottom(self._plan):
            yield self._every_group(metric)

    def _scan(self, aggregate: Aggregate, period: Period) -> Scan:
        scan = Scan(self._library, aggregate)
        scan.keep_period(period)
        scan.keep_asked(self._plan)
        self.scans.append(scan)
        return scan

    def _groups(self, scan: Scan) -> dict[str, exp.Expr]:
        return {grouping.heading.name: grouping.key(scan.column(grouping.column)) for grouping in self._plan.groupings}

    def _with_period(self, period: exp.Expr, groups: dict[str, exp.Expr]) -> dict[str, exp.Expr]:
        return {self._plan.period_column: period, **groups} if self._plan.period_column else groups

    def _measured(self, slots: Sequence[Slot], period: Period) -> Branch:
        scan, grain = self._scan(slots[0].aggregate, period), self._plan.query.grain
        keys = self._with_period(scan.label(grain, period), self._groups(scan)) if grain else self._groups(scan)
        calls = scan.measure([(slot.aggregate, self._plan.part if slot.over == "part" else ()) for slot in slots])
        return Branch(scan.select(keys.values()), keys, dict(zip(slots, calls, strict=True)))

    def _earlier(self, slots: Sequence[Slot]) -> Branch:
        """Under a grain, each period's figures go in the row of the period that is compared with it."""
        assert self._timeline.compared is not None
        branch, period = self._measured(slots, self._timeline.compared), self._plan.period_column
        if period is None:
            return branch
        calendar = self._calendar
        step = self._statement.add("earlier", self._filled_in(branch, slots))
        select = select_from(step, {}).join(
            exp.table_(calendar, quoted=True), on=quoted(COUNTERPART, calendar).eq(quoted(period, step)), copy=False
        )
        keys = {name: quoted(name, step) for name in branch.keys} | {period: quoted(PERIOD, calendar)}
        return Branch(select, dict(keys), {slot: quoted(self._names[slot], step) for slot in slots})

    def _first_seen(self, slot: Slot) -> Branch:
        grain, period = self._plan.query.grain, self._timeline.period
        assert grain is not None
        scan = self._scan(slot.aggregate, period)
        [count] = scan.measure([(slot.aggregate, ())])
        counted, groups = count.this.expressions, self._groups(scan)
        scan.keep(*(exp.paren(value).is_(exp.null()).not_() for value in counted))
        columns = self._with_period(exp.Min(this=scan.label(grain, period)), groups)
        firsts = scan.select([*groups.values(), *counted]).select(*named(columns), copy=False)
        step = self._statement.add("first_seen", firsts)
        keys: dict[str, exp.Expr] = {name: quoted(name, step) for name in columns}
        return Branch(select_from(step, {}).group_by(*keys.values()), keys, {slot: exp.Count(this=exp.Star())})

    def _every_group(self, metric: Metric) -> Branch:
        scan, grain = scan_of_groups(metric, self._plan, self._timeline.period, self._library), self._plan.query.grain
        groups = self._groups(scan)
        if not grain:
            return Branch(scan.select(groups.values()), groups, {})
        return Branch(scan.select(groups.values()), self._with_period(self._label(0), groups), {})

    @cached_property
    def _calendar(self) -> str:
        assert self._plan.query.grain is not None
        return add_calendar(self._statement, self._timeline, self._plan.query.grain, self._library.engine)

    def _stacked(self, branches: list[Branch]) -> Branch:
        plan, slots = self._plan, list(self._names)
        branches.sort(key=lambda branch: all(slot.aggregate.numeric for slot in branch.values))
        if fills_periods(plan) and not plan.groupings:
            calendar = self._calendar
            branches.append(Branch(select_from(calendar, {}), self._with_period(quoted(PERIOD, calendar), {}), {}))
        selects = [self._filled_in(branch, slots, typed=branch is branches[0]) for branch in branches]
        step = self._statement.add("totals", union_all(selects))
        if fills_periods(plan) and plan.groupings:
            step = self._in_every_period(step)
        if plan.period_column and trims_ends(plan, self._timeline):
            step = self._trimmed(step, quoted(plan.period_column))
        keys: dict[str, exp.Expr] = {name: quoted(name, step) for name in plan.keys}
        values = {slot: exp.Max(this=quoted(name, step)) for slot, name in self._names.items()}
        return Branch(
            select_from(step, {}).group_by(*keys.values()) if keys else select_from(step, {}),
            keys,
            {slot: or_zero(value) if slot.aggregate.counts else value for slot, value in values.items()},
        )

    def _in_every_period(self, totals: str) -> str:
        names, calendar = [grouping.heading.name for grouping in self._plan.groupings], self._calendar
        groups = self._statement.add("series", select_from(totals, {name: quoted(name) for name in names}).distinct())
        pairs = select_from(calendar, {}).join(exp.table_(groups, quoted=True), join_type="cross", copy=False)
        keys = self._with_period(quoted(PERIOD, calendar), {name: quoted(name, groups) for name in names})
        empty = self._filled_in(Branch(pairs, keys, {}), list(self._names))
        measured = select_from(totals, {name: quoted(name) for name in (*keys, *self._names.values())})
        return self._statement.add("filled", union_all([measured, empty]))

    def _trimmed(self, totals: str, period: exp.Expr) -> str:
        """Without a long run of empty periods at either end. Labels sort in the order of time."""
        columns: dict[str, exp.Expr] = {name: quoted(name) for name in (*self._plan.keys, *self._names.values())}
        has_data = exp.or_(*(quoted(name).is_(exp.null()).not_() for name in self._names.values()))
        dated = exp.case().when(has_data, period)
        first, last = map(Namer(columns).take, ("first_with_data", "last_with_data"))
        ends: dict[str, exp.Expr] = {first: window(exp.Min(this=dated)), last: window(exp.Max(this=dated.copy()))}
        spanned = select_from(self._statement.add("spanned", select_from(totals, columns | ends)), columns)
        spanned.where(
            exp.or_(period >= quoted(first), quoted(first) <= self._label(LONG_RUN - 1)),
            exp.or_(period <= quoted(last), quoted(last) >= self._label(-LONG_RUN)),
            copy=False,
        )
        return self._statement.add("trimmed", spanned)

    def _label(self, place: int) -> exp.Expr:
        grain = self._plan.query.grain
        assert grain is not None
        return exp.convert(label(first_day(self._timeline.periods[place], grain), grain))

    def _filled_in(self, branch: Branch, slots: Sequence[Slot], *, typed: bool = False) -> exp.Select:
        """The branch with a column for each slot. PostgreSQL takes two bare NULLs in a row for text, hence `typed`."""

        def blank(slot: Slot) -> exp.Expr:
            return exp.cast(exp.null(), exp.DType.INT) if typed and slot.aggregate.numeric else exp.null()

        values = {self._names[slot]: branch.values.get(slot) or blank(slot) for slot in slots}
        return branch.select.select(*named(branch.keys | values), copy=False)


def _slots(plan: Plan) -> Iterator[Slot]:
    for figure in plan.figures:
        metric = plan.metrics[figure.metric or ""]
        overs: dict[str, Over] = {"value": "part" if plan.part else "value", "whole": "value", "previous": "previous"}
        if not metric.additive:
            overs["running_total"] = "new"
        if figure.role in overs:
            yield from (Slot(aggregate, overs[figure.role]) for aggregate in metric.aggregates.values())
