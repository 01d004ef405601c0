"""One pass over a metric's rows: its table, the joins that a query needs, and the conditions on them."""

from collections.abc import Iterable, Sequence

from sqlglot import exp

from tieout.catalog import Column, Join, Table
from tieout.language.periods import Grain, Period
from tieout.semantic.clock import Clock
from tieout.semantic.filters import Condition
from tieout.semantic.metric import Segment
from tieout.semantic.model.aggregates import Aggregate, restricted
from tieout.semantic.model.binding import bound, conjuncts, place, quoted
from tieout.semantic.model.join_graph import Path
from tieout.semantic.model.semantic_model import SemanticModel
from tieout.semantic.plan import Plan
from tieout.semantic.statement import Namer


class Scan:
    """Tables are joined as their columns are asked for, and always with LEFT JOIN, so that no row is lost."""

    def __init__(self, library: SemanticModel, aggregate: Aggregate, root: Path = ()) -> None:
        """The rows are those of the aggregate's own table, or of the table that `root` leads to from there."""
        self._library, self._source, self._metric, self._root = library, aggregate.source, aggregate.metric, root
        self._clock = Clock(library.catalog.project, library.engine)
        self._names = Namer()
        self.table = library.catalog.tables[root[-1].one if root else aggregate.source.home]
        self._aliases = {root: self._names.take(self.table.info.name)}
        self._joins: list[exp.Join] = []
        self._conditions: list[exp.Expr] = []

    @property
    def joins(self) -> list[Join]:
        return [path[-1] for path in self._aliases if path != self._root]

    @property
    def tables(self) -> list[Table]:
        return [self.table, *(self._library.catalog.tables[join.one] for join in self.joins)]

    def path(self, table: str) -> Path:
        return self._library.routes.path(self._source.home, table, self._source.via, self._metric)

    def reaches(self, tables: Iterable[str]) -> bool:
        return all(self.path(table)[: len(self._root)] == self._root for table in tables)

    def place(self, tree: exp.Expr) -> exp.Expr:
        return place(tree, lambda table: self._alias(self.path(table)))

    def column(self, column: Column) -> exp.Expr:
        return self.place(bound(column))

    def condition(self, condition: Condition) -> exp.Expr:
        joined = self.path(condition.column.table) != self._root
        return condition.sql(self.column(condition.column), self._clock, joined=joined)

    def label(self, grain: Grain, period: Period) -> exp.Expr:
        assert self._source.time is not None
        return self._clock.label(self.column(self._source.time), self._source.time, grain, period)

    def keep(self, *conditions: exp.Expr) -> None:
        self._conditions += conditions

    def keep_period(self, period: Period) -> None:
        if time := self._source.time if period.start or period.end else None:
            self.keep(*self._clock.within(self.column(time), time, period))

    def keep_asked(self, plan: Plan) -> None:
        """Applies the query's filters and segments, as far as they concern these rows."""
        self.keep(*(self.condition(item) for item in plan.filters if self.reaches([item.column.table])))
        self.keep(*(self._member(segment) for segment in plan.segments if self.reaches([segment.table])))
        for segment in plan.without_segments:
            if self.reaches([segment.table]):  # a row of which that is unknown is not in the segment
                self.keep(exp.Coalesce(this=self._member(segment), expressions=[exp.false()]).not_())

    def measure(self, wanted: Sequence[tuple[Aggregate, Sequence[Condition]]]) -> list[exp.Expr]:
        """Each aggregate, over the rows of its own conditions. What they all share goes in WHERE."""
        conditions = [[*map(self.place, aggregate.where), *map(self.condition, part)] for aggregate, part in wanted]
        shared = [condition for condition in conditions[0] if all(condition in others for others in conditions)]
        own = [[condition for condition in each if condition not in shared] for each in conditions]
        self.keep(*shared)
        if all(own):
            self.keep(exp.or_(*dict.fromkeys(exp.and_(*each) for each in own)))
        return [restricted(self.place(aggregate.call), each) for (aggregate, _), each in zip(wanted, own, strict=True)]

    def select(self, group_by: Iterable[exp.Expr] = ()) -> exp.Select:
        """The query so far, with no columns."""
        select = exp.Select(from_=exp.From(this=aliased(self.table, self._aliases[self._root])), joins=self._joins)
        if self._conditions:
            select.where(*dict.fromkeys(part for each in self._conditions for part in conjuncts(each)), copy=False)
        if keys := [key.copy() for key in group_by]:
            select.set("group", exp.Group(expressions=keys))
        return select

    def _member(self, segment: Segment) -> exp.Expr:
        """A segment's own joins start from its table, whichever way the metric would go."""
        start = self.path(segment.table)

        def alias_of(table: str) -> exp.Identifier:
            return self._alias(start + self._library.routes.path(segment.table, table, (), segment.name))

        conditions = [place(condition, alias_of) for condition in segment.where]
        if start != self._root:  # or `x IS NULL` would hold for a row that points at no record
            conditions.append(quoted(start[-1].one_columns[0], self._alias(start).name).is_(exp.null()).not_())
        return exp.and_(*conditions)

    def _alias(self, path: Path) -> exp.Identifier:
        if path not in self._aliases:
            many, table = self._alias(path[:-1]), self._library.catalog.tables[path[-1].one]
            alias = self._aliases[path] = self._names.take(table.info.name)
            self._joins.append(left_join(path[-1], many, aliased(table, alias)))
        return exp.to_identifier(self._aliases[path], quoted=True)


def aliased(table: Table, alias: str) -> exp.Table:
    node = table.node()
    if alias != table.info.name:
        node.set("alias", exp.TableAlias(this=exp.to_identifier(alias, quoted=True)))
    return node


def left_join(join: Join, many: exp.Identifier, one: exp.Table) -> exp.Join:
    pairs = (
        quoted(theirs, one.alias_or_name).eq(exp.Column(this=exp.to_identifier(ours, quoted=True), table=many.copy()))
        for ours, theirs in zip(join.many_columns, join.one_columns, strict=True)
    )
    return exp.Join(this=one, side="LEFT", on=exp.and_(*pairs))
