"""Refusing what a kind of metric cannot be combined with."""

from collections.abc import Collection, Sequence
from typing import Literal

from tieout.catalog import Column
from tieout.language.periods import MONTHS_IN, Grain, Period
from tieout.project import Project
from tieout.semantic.model.metric import Metric
from tieout.semantic.query import MetricQuery
from tieout.semantic.refusals import MetricRefusal, titled


def check_kinds(
    metrics: Sequence[Metric],
    query: MetricQuery,
    grouped_by: Collection[Column],
    filtered_by: Collection[Column],
    project: Project,
) -> None:
    for metric in metrics:
        _check_grain(metric, query.grain, project)
        _check_listed_grains(metric, query, project)
        for source in (each.source for each in metric.aggregates.values() if not each.source.timing.adds_over_time):
            # A filter can choose a balance's date, but would cut off the days that a window or `prior` looks back on.
            looks_back = source.timing.window or source.timing.offsets
            if source.time in grouped_by or (looks_back and source.time in filtered_by):
                hint = "Give a period or a grain instead."
                raise MetricRefusal("cannot_cut.own_date", hint, metric=titled(metric.name, project))
    _check_ages(metrics, query, project)
    if query.against_target and not (query.period and query.period.start) and not query.grain:
        raise MetricRefusal("period_required.target", "Give a period with a start, or a grain such as month.")


def _check_grain(metric: Metric, grain: Grain | None, project: Project) -> None:
    name = titled(metric.name, project)
    for timing in metric.timings:
        if grain and (finest := timing.finest_grain) and not _is_made_of(grain, finest):
            raise MetricRefusal(f"too_fine.{finest}", f"Use the grain {finest}.", metric=name)
        if grain != "day" and any(isinstance(each, str) and each != "previous" for each in timing.offsets):
            raise MetricRefusal("invalid_query.by_day", "Use the grain day.", metric=name)


def _check_listed_grains(metric: Metric, query: MetricQuery, project: Project) -> None:
    asked = query.grain or ("total" if query.period and query.period.start else None)
    for part in (project.metrics[each.name] for each in metric.evidence if each.kind == "metric"):
        if asked and part.grains and asked not in part.grains and not _is_one_of(part.grains, query):
            hint = f"Use the grain {' or '.join(grain for grain in part.grains if grain != 'total')}."
            raise MetricRefusal("invalid_query.grain", hint, metric=titled(metric.name, project))


def _is_one_of(grains: Sequence[Grain | Literal["total"]], query: MetricQuery) -> bool:
    """The total of one month is a figure by month."""
    if query.grain or not (query.period and query.period.start):
        return False
    return any(Period.containing(query.period.start, each) == query.period for each in grains if each != "total")


def _is_made_of(grain: Grain, part: Grain) -> bool:
    return part in (grain, "day") or (part in MONTHS_IN and MONTHS_IN.get(grain, 0) > MONTHS_IN[part])


def _check_ages(metrics: Sequence[Metric], query: MetricQuery, project: Project) -> None:
    cohort = next((metric for metric in metrics if "cohort" in metric.kinds), None)
    if cohort is None:
        if query.age is not None or query.age_unit:
            hint = "Leave out `age` and `age_unit`."
            raise MetricRefusal("invalid_query.no_cohort", hint, metric=titled(query.metrics[0], project))
    elif query.age is None and (query.order or query.against_target or not all(each.is_by_age for each in metrics)):
        raise MetricRefusal("invalid_query.needs_age", "Give an `age`.", metric=titled(cohort.name, project))
