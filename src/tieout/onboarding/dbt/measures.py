"""A metric that aggregates rows, in whichever spec it was written: its measure, its filters and its window."""

from dataclasses import dataclass, replace
from typing import Self

from sqlglot import exp

from tieout.onboarding.dbt.draft import ModelTable
from tieout.onboarding.dbt.manifest import DbtProject, Dimension, Input, Measure, Metric, Window
from tieout.onboarding.dbt.tables import DbtTables
from tieout.onboarding.trial import invalid_definition

GRAINS = ("day", "week", "month", "quarter", "year")

_CALLS = {
    "sum": "SUM({})",
    "min": "MIN({})",
    "max": "MAX({})",
    "average": "AVG({})",
    "count_distinct": "COUNT(DISTINCT {})",
    "count": "SUM(CASE WHEN ({}) IS NOT NULL THEN 1 ELSE 0 END)",
    "sum_boolean": "SUM(CASE WHEN {} THEN 1 ELSE 0 END)",
}


@dataclass(frozen=True)
class Measured:
    source: ModelTable
    measure: Measure
    filters: tuple[str, ...] = ()
    """As Jinja templates."""
    fill: int | None = None
    """Its value where there are no rows. MetricFlow's default is NULL, also for a count."""
    has_every_day: bool = False
    """It is joined to the time spine."""
    window: str | None = None
    period_agg: str | None = None

    def where(self, *filters: str) -> Self:
        return replace(self, filters=tuple(dict.fromkeys((*self.filters, *filters))))

    @property
    def time(self) -> Dimension:
        return self.source.dimension(self.measure.agg_time_dimension or self.source.model.defaults.agg_time_dimension)

    @property
    def counts_rows(self) -> bool:
        """dbt rewrites a count as a sum, over a test for NULL."""
        return self.measure.agg in ("sum", "count") and self.measure.sql.strip() in ("1", _ONE_UNLESS_NULL)

    @property
    def is_count(self) -> bool:
        """Whether tieout gives 0 for no rows."""
        return self.counts_rows or self.measure.agg == "count_distinct"

    def call(self, alias: str | None = None) -> str:
        """With an alias for its table, it is for a subquery, and NULL for no rows."""
        table, measure = self.source.table, self.measure
        if self.counts_rows:
            return "SUM(1)" if alias else f"COUNT({table.sql}.*)"
        syntax, value = table.draft.syntax, table.qualified(measure.sql, alias)
        if not alias and syntax.dialect.TYPED_DIVISION and syntax.parse(value).find(exp.Div):
            # A metric's own division never rounds to an integer. A computed column's is the database's.
            value = table.ref(table.compute(measure.sql, f"{measure.name}_value"))
        if measure.agg in _CALLS:
            call = _CALLS[measure.agg].format(value)
            return f"NULLIF({call}, 0)" if alias and self.is_count else call
        options = measure.agg_params
        if measure.agg not in ("percentile", "median") or options.use_approximate_percentile:
            raise invalid_definition(f"tieout has no {'approximate ' * (measure.agg == 'percentile')}{measure.agg}.")
        function = "PERCENTILE_DISC" if options.use_discrete_percentile else "PERCENTILE_CONT"
        return f"{function}({options.percentile}) WITHIN GROUP (ORDER BY {value})"


_ONE_UNLESS_NULL = "CASE WHEN 1 IS NOT NULL THEN 1 ELSE 0 END"


class Measures:
    def __init__(self, dbt: DbtProject, tables: DbtTables) -> None:
        self._models = tables.models
        self._metrics = {metric.name: metric for metric in dbt.metrics}
        self.all = {measure.name: (model.name, measure) for model in dbt.semantic_models for measure in model.measures}

    def metric(self, name: str) -> Metric:
        if name not in self._metrics:
            raise invalid_definition(f"dbt has no metric {name}.")
        return self._metrics[name]

    def of(self, metric: Metric) -> Measured | None:
        """None unless it is simple or cumulative."""
        params = metric.type_params
        if metric.type == "simple" and not params.measure and (own := params.metric_aggregation_params):
            measure = Measure(name=metric.name, **(dict(own) | {"expr": own.expr or params.expr}))
            source = self._source(own.semantic_model)
            return Measured(source, measure, metric.templates, params.fill_nulls_with, params.join_to_timespine)
        if metric.type not in ("simple", "cumulative"):
            return None
        cumulative = params.cumulative_type_params
        measured = self.of_input(params.measure, cumulative.metric).where(*metric.templates)
        if metric.type == "simple":
            return measured if params.fill_nulls_with is None else replace(measured, fill=params.fill_nulls_with)
        span, grain = cumulative.window or params.window, cumulative.grain_to_date or params.grain_to_date
        window = length(span) if span else f"{known_grain(grain)} to date" if grain else "all"
        return replace(measured, window=window, period_agg=cumulative.period_agg)

    def of_input(self, measure: Input | None, metric: Input | None = None) -> Measured:
        """The older spec names a measure, and the current one a simple metric."""
        if measure and measure.name in self.all:
            model, found = self.all[measure.name]
            source = self._source(model)
            return Measured(source, found, measure.templates, measure.fill_nulls_with, measure.join_to_timespine)
        simple = self.metric(metric.name) if metric else None
        if metric and simple and simple.type == "simple" and (measured := self.of(simple)):
            return measured.where(*metric.templates)
        raise invalid_definition("It names no measure or simple metric that dbt has.")

    def _source(self, model: str) -> ModelTable:
        if model not in self._models:
            raise invalid_definition(f"Its semantic model, {model}, is left out.")
        return self._models[model]


def known_grain(grain: str) -> str:
    if grain.lower() not in GRAINS:
        raise invalid_definition(f"It goes by {grain}, and tieout's grains are {', '.join(GRAINS)}.")
    return grain.lower()


def length(window: Window) -> str:
    return f"{window.count} {known_grain(window.granularity.lower().removesuffix('s'))}{'s' * (window.count != 1)}"
