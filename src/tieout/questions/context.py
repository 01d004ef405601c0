"""What a reading of a question depends on besides its words: the project, the date and the conversation."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import TypeVar

from tieout.catalog import Catalog, Column, Table
from tieout.errors import Refusal
from tieout.language.holidays import country_of
from tieout.language.periods import Calendar
from tieout.project import Caller
from tieout.questions.implied import ImpliedMetrics
from tieout.questions.lexicon import Lexicon
from tieout.questions.measures import Measure
from tieout.questions.phrases import ValuePhrase
from tieout.semantic import SemanticLayer
from tieout.semantic.data_dates import DataDates
from tieout.semantic.model.join_graph import JoinGraph
from tieout.semantic.query import ListQuery, MetricQuery

T = TypeVar("T")
Q = TypeVar("Q", MetricQuery, ListQuery)

NO_QUERY = MetricQuery.model_construct(metrics=())


class ProjectView:
    """The project as one caller's questions see it."""

    def __init__(
        self, catalog: Catalog, layer: SemanticLayer, caller: Caller, values: Mapping[str, Sequence[str]]
    ) -> None:
        self.catalog, self.layer, self.caller = catalog, layer, caller
        self.measures = {name: Measure(name, catalog, layer) for name in catalog.project.metrics}
        self.lexicon = Lexicon(catalog, self.measures, caller, values)
        self.joins = JoinGraph(catalog)
        self.implied = ImpliedMetrics(catalog, self.measures.values())

    @property
    def default_measure(self) -> Measure | None:
        return self.measures.get(self.catalog.project.default_metric or "")

    @property
    def targeted(self) -> list[Measure]:
        """The metrics that "on target" may be said of: the default one, or else each that has a target."""
        found = [measure for measure in self.measures.values() if measure.has_target]
        return [measure for measure in found if measure is self.default_measure] or found

    def is_wanted(self, measure: Measure) -> bool:
        return measure.more_is_better or self.implied.is_sold(measure)

    def parents(self, table: str) -> list[Table]:
        return list(dict.fromkeys(self.catalog.tables[join.one] for join in self.catalog.joins if join.many == table))

    def children(self, table: str) -> set[str]:
        return {join.many for join in self.catalog.joins if join.one == table}

    def keys(self, table: str, parent: str) -> list[str]:
        return [join.many_columns[0] for join in self.catalog.joins if (join.many, join.one) == (table, parent)]

    def not_yet(self, date: str) -> ValuePhrase | None:
        """The rows that lack a date such as shipped_at, if a metric counts those that have it."""
        dated = (each for each in self.measures.values() if each.spec.time == date and each.counts_filled(date))
        return ValuePhrase(self.catalog.column(date), (), "is_null") if any(dated) else None

    def determines(self, column: Column, table: str) -> bool:
        """Whether a value of the column leaves one row of the table: a shop's name determines its district."""
        return self.group_of(column) == column.table and table in self.joins.reachable(column.table)

    def tables_of(self, query: MetricQuery | ListQuery) -> set[str]:
        """The tables that the query groups or filters by."""
        catalog = self.catalog
        refs = [each.column for each in query.filters]
        if isinstance(query, MetricQuery):
            refs += (*query.group_by, *(each.column for each in query.share_of))
        segments = (catalog.project.segments[name] for name in (*query.segments, *query.without_segments))
        tables = {ref if ref in catalog.tables else catalog.column(ref).table for ref in refs}
        return tables | {catalog.table(segment.table).name for segment in segments}

    def group_of(self, column: Column) -> str:
        """The `group_by` entry that has a row for each of the column's values."""
        table = self.catalog.tables[column.table]
        return table.name if column is table.label or (column.name,) == table.primary_key else column.ref


class Chooser:
    """Where the words allow several meanings, the reader calls `choose` and goes on as if there were one.

    The whole reading is then repeated for each meaning that was not taken.
    """

    def __init__(self, script: tuple[int, ...], pending: list[tuple[int, ...]]) -> None:
        self._script, self._pending = script, pending
        self._taken: list[int] = []

    def __call__(self, *options: T) -> T:
        if len(self._taken) < len(self._script):
            index = self._script[len(self._taken)]
        else:
            index = 0
            self._pending.extend((*self._taken, other) for other in range(len(options) - 1, 0, -1))
        self._taken.append(index)
        return options[index]


def all_choices() -> Iterator[Chooser]:
    """A chooser for each reading, until every combination of choices has been made."""
    pending: list[tuple[int, ...]] = [()]
    while pending:
        yield Chooser(pending.pop(), pending)


@dataclass(frozen=True)
class ReadingContext:
    """Grammar rules test these fields and properties, as in `context(query.compare)`."""

    project: ProjectView
    today: date
    choose: Chooser
    is_chinese: bool = False
    has_filler: bool = False
    fiscal: bool | None = None
    """Whether the question says that its quarters and years are fiscal, or that they are not."""
    events: frozenset[Column] = frozenset()
    deeds: frozenset[str] = frozenset()
    """The dates and the tables that the question's verbs name."""
    follows_record: bool = False
    """The previous question asked for one record."""
    previous: MetricQuery = NO_QUERY
    previous_list: ListQuery | None = None
    base: MetricQuery = NO_QUERY
    """The previous query, once the question is taken to continue it."""
    query: MetricQuery = NO_QUERY
    """As far as it has been built."""

    def table(self, name: str) -> Table:
        return self.project.catalog.tables[name]

    def data_dates(self, query: MetricQuery) -> DataDates | None:
        """None if the query is refused, which is reported once it is complete."""
        try:
            return self.project.layer.data_dates(query, self.project.caller, self.today)
        except Refusal:
            return None

    def one_of(self, options: Iterable[T]) -> T | None:
        """Each of them, in a reading of its own."""
        return self.choose(*found) if (found := list(options)) else None

    @property
    def implied(self) -> ImpliedMetrics:
        return self.project.implied

    @property
    def follows(self) -> bool:
        return self.base is not NO_QUERY

    @property
    def happened_to(self) -> frozenset[str]:
        """The tables that the question's verbs are about."""
        return self.deeds | {event.table for event in self.events}

    @property
    def calendar(self) -> Calendar:
        return self.project.catalog.project.calendar(self.fiscal)

    @property
    def country(self) -> str | None:
        """Whose holidays are meant."""
        project = self.project.catalog.project
        return project.holidays or country_of(project.timezone)

    @cached_property
    def measures(self) -> list[Measure]:
        return [self.project.measures[name] for name in self.query.metrics]

    @property
    def previous_measures(self) -> list[Measure]:
        """Without any that have left the project since."""
        return [measure for name in self.previous.metrics if (measure := self.project.measures.get(name))]

    @property
    def measured_tables(self) -> set[str]:
        return {table for measure in self.measures for table in measure.definition.tables}

    @property
    def several_metrics(self) -> bool:
        return len(self.query.metrics) > 1

    @property
    def all_whole(self) -> bool:
        return all(measure.is_whole for measure in self.measures)

    @property
    def all_percent(self) -> bool:
        return all(measure.is_percent for measure in self.measures)

    @property
    def all_money(self) -> bool:
        return all(measure.currency for measure in self.measures)

    @property
    def all_amounts(self) -> bool:
        return not any(measure.is_whole or measure.is_percent for measure in self.measures)

    @property
    def more_is_better(self) -> bool:
        return all(map(self.project.is_wanted, self.measures))

    @property
    def all_spending(self) -> bool:
        tables = {each.table for each in self.implied.spending}
        return all(measure.summed and measure.table in tables for measure in self.measures)

    @property
    def counts_distinct(self) -> bool:
        return any(measure.is_distinct for measure in self.measures)

    @property
    def any_balance(self) -> bool:
        return any(measure.is_balance for measure in self.measures)

    @property
    def all_closing(self) -> bool:
        return all(measure.is_closing for measure in self.measures)

    @property
    def follows_balance(self) -> bool:
        return bool(self.previous_measures) and all(measure.is_closing for measure in self.previous_measures)

    @property
    def follows_targeted(self) -> bool:
        return any(measure.has_target for measure in self.previous_measures)

    @property
    def follows_cohort(self) -> bool:
        return any(measure.is_cohort for measure in self.previous_measures)

    @property
    def dimensions(self) -> int:
        return dimensions_of(self.query)

    @property
    def has_new_group(self) -> bool:
        return not set(self.query.group_by) <= set(self.base.group_by)

    @property
    def is_dated(self) -> bool:
        return bool(self.query.period or self.query.grain or self.query.compare)

    @property
    def reaches_today(self) -> bool:
        return self.query.period is None or self.query.period.last >= self.today

    @property
    def keeps_several_rows(self) -> bool:
        return selects_rows(self.query) and self.query.limit != 1


def dimensions_of(query: MetricQuery) -> int:
    return len(query.group_by) + bool(query.grain)


def selects_rows(query: MetricQuery) -> bool:
    """Whether it keeps only some of its groups."""
    return bool(query.limit or query.having)


def changed(query: Q, **fields: object) -> Q:
    return query.model_copy(update=fields)
