"""dbt's metrics and measures, as entries of `metrics`."""

from collections import Counter
from collections.abc import Callable, Mapping

from sqlglot import exp

from tieout.errors import Refusal
from tieout.onboarding.dbt.conversions import conversion_entry
from tieout.onboarding.dbt.draft import SOURCE, Draft, Entry, described
from tieout.onboarding.dbt.filters import Filters
from tieout.onboarding.dbt.formulas import Formulas, Use
from tieout.onboarding.dbt.joins import EntityJoins
from tieout.onboarding.dbt.manifest import ConversionParams, DbtProject, Described, Input, Metric
from tieout.onboarding.dbt.measures import GRAINS, Measured, Measures
from tieout.onboarding.dbt.tables import DbtTables
from tieout.onboarding.trial import invalid_definition
from tieout.semantic.names import UniqueNames


class Metrics:
    def __init__(
        self,
        dbt: DbtProject,
        tables: DbtTables,
        joins: EntityJoins,
        draft: Draft,
        own: Mapping[str, Entry],
        evaluate: Callable[[exp.Expr], object],
    ) -> None:
        """`own` holds the definitions that the project's authors wrote."""
        self._dbt, self._draft, self._own = dbt, draft, own
        self._measures = Measures(dbt, tables)
        self._filters = Filters(tables, joins, self._measures)
        self._formulas = Formulas(self._measures, draft.syntax, self._name_of, evaluate)
        self._names = UniqueNames([*own, *(metric.name for metric in dbt.metrics), *self._measures.all])
        self._ways = Counter(join.one.name for join in set(joins.values()))
        self._definitions: dict[str, Entry | None] = {}
        """None for one that is left out, or is still being read."""

    def add_all(self) -> None:
        """Simple metrics and measures come first, so that other metrics can use them as their parts."""
        for metric in (metric for metric in self._dbt.metrics if metric.type == "simple"):
            self._import(metric)
        names = {metric.name for metric in self._dbt.metrics}
        for name, (_, measure) in self._measures.all.items():
            if name not in names:
                with self._draft.attempt(f"measure {name}"):
                    definition = self._aggregated(self._measures.of_input(Input(name=name)))
                    if definition not in self._definitions.values():
                        self._add(measure, definition)
        for metric in self._dbt.metrics:
            self._import(metric)
        for query in self._dbt.saved_queries:
            self._draft.leave_out(f"saved query {query.name}", "Its metrics are imported; ask for them by name.")

    def _import(self, metric: Metric) -> bool:
        if metric.name not in self._definitions:
            self._definitions[metric.name] = None
            with self._draft.attempt(f"metric {metric.name}"):
                self._add(metric, self._definition(metric))
        return self._definitions[metric.name] is not None

    def _add(self, part: Described, definition: Entry) -> None:
        if self._own.get(part.name, definition) != definition:
            raise Refusal("conflict", "The project defines it another way. Remove that, and import again.")
        self._definitions[part.name] = definition
        self._draft.metrics[part.name] = definition | described(part) | {"source": SOURCE}

    def _definition(self, metric: Metric) -> Entry:
        if measured := self._measures.of(metric):
            return self._aggregated(measured)
        if params := metric.type_params.conversion_type_params:
            return self._conversion(metric, params)
        return self._formulas.entry(metric)

    def _conversion(self, metric: Metric, params: ConversionParams) -> Entry:
        base = self._measures.of_input(params.base_measure, params.base_metric).where(*metric.templates)
        events = self._measures.of_input(params.conversion_measure, params.conversion_metric)
        whole = self._aggregated(base)
        entry = {"conversion": conversion_entry(params, base, events)}
        entry |= {key: whole[key] for key in ("where", "time", "via") if key in whole}
        if params.calculation == "conversions":
            return entry
        above = self._part(entry, f"The conversions of {metric.name}.", f"{metric.name}_conversions")
        below = self._part(whole, f"The base of {metric.name}.", f"{metric.name}_base")
        return {"formula": " / ".join(map(self._draft.spelling.name, (above, below)))}

    def _aggregated(self, measured: Measured) -> Entry:
        source, time, condition = measured.source, measured.time, self._filters.condition(measured)
        grain, balance = time.type_params.time_granularity.lower(), measured.measure.non_additive_dimension
        if measured.fill:
            raise invalid_definition(f"It is {measured.fill} where there are no rows.")
        if measured.window and (balance or condition.reads_own_time):
            raise invalid_definition("It accumulates a balance, or filters by the time that it accumulates over.")
        if measured.window and measured.has_every_day:
            raise invalid_definition("A period's value may be that of a day with no rows, which tieout passes over.")
        if balance and (balance.name != time.name or grain not in GRAINS):
            raise invalid_definition(f"It picks its rows by {balance.name}, and tieout by the metric's own date.")
        column = source.truncated(time) if grain in GRAINS[1:] and (balance or measured.window) else source.column(time)
        ambiguous = (join for join in condition.joins if self._ways[join.one.name] > 1)
        entry = {
            "sql": measured.call(),
            "where": condition.sql,
            "time": f"{source.table.name}.{column}",
            "via": list(dict.fromkeys(f"{join.many.name}.{join.pairs[0][0]}" for join in ambiguous if not join.role)),
            "window": measured.window,
            "over_time": {"min": "first", "max": "last"}[balance.window_choice] if balance else measured.period_agg,
            "snapshot": "day" if balance else None,  # MetricFlow cuts the time to its grain before it picks
            "finest_grain": grain if grain in GRAINS[1:] else None,
            # With no grain, MetricFlow gives the total at the period's end, whatever `period_agg` says.
            "grains": list(GRAINS) if measured.window == "all" and measured.period_agg != "last" else None,
        }
        per = {"per": [source.column(source.entity(name)) for name in balance.window_groupings]} if balance else {}
        return {key: value for key, value in entry.items() if value} | per

    def _name_of(self, part: Input, use: Use) -> str:
        """A part with more filters becomes a metric of its own."""
        metric = self._measures.metric(part.name)
        if not self._import(metric):
            raise invalid_definition(f"It uses {part.name}, which is left out.")
        measured = self._measures.of(metric)
        measured = measured and measured.where(*use.filters)
        if measured and use.offsets and self._filters.condition(measured).reads_own_time:
            raise invalid_definition("It filters by the time that it offsets.")
        if measured and use.offsets and measured.window:
            raise invalid_definition("It offsets a cumulative metric, which MetricFlow cuts off at a query's start.")
        if not measured or not use.filters:
            return part.name
        about = f"{part.name}, filtered, as a part of other metrics."
        return self._part(self._aggregated(measured), about, *filter(None, [part.alias]), f"{part.name}_filtered")

    def _part(self, definition: Entry, description: str, *names: str) -> str:
        """The metric with this definition, which is added if there is none."""
        if name := next((name for name, other in self._definitions.items() if other == definition), None):
            return name
        self._add(Described(name=(name := self._names.take(*names)), description=description), definition)
        return name
