"""The tool that explains a change."""

from typing import Any, Literal

from pydantic import Field

from tieout.analysis import Analyst
from tieout.analysis.amounts import Amount
from tieout.analysis.explanation import Driver, Factor
from tieout.language.periods import Period
from tieout.report import Reporter
from tieout.report.numbers import stored
from tieout.semantic import Filter, MetricQuery
from tieout.tools.reading import Words
from tieout.tools.registry import Arguments, Output, Tool, ToolCall

PURPOSE = "explain a change"


class ExplainChange(Arguments):
    metric: Words
    period: Period
    compare: Literal["previous", "year_ago"] | Period = "previous"
    filters: tuple[Filter, ...] = ()
    segments: tuple[Words, ...] = ()
    dimensions: tuple[Words, ...] = Field((), max_length=16, description="table.column; default: all")

    def as_query(self) -> MetricQuery:
        shared = {name: value for name, value in self if name in MetricQuery.model_fields}
        return MetricQuery(metrics=(self.metric,), group_by=self.dimensions, **shared)


def analysis_tools(analyst: Analyst, reporter: Reporter) -> tuple[Tool[Any], ...]:
    def explain_change(call: ToolCall, given: ExplainChange) -> Output:
        found = analyst.explain(given.as_query(), call.caller, call.today, PURPOSE)
        report = reporter.write(PURPOSE, "en", found.results, explanation=found)
        return {
            "caveats": list(report.caveats),
            "answer": report.answer,
            "period": found.period.model_dump(mode="json"),
            "compared": found.compared.model_dump(mode="json"),
            **_numbers(value=found.value, previous=found.previous, change=found.change),
            "unusual": found.is_unusual,
            "began": found.began and found.began.isoformat(),
            "drivers": [_driver(each) for each in found.drivers],
            **_numbers(remainder=found.remainder(found.drivers)),
            "factors": [{"kind": each.kind, "name": each.name, **_part(each)} for each in found.factors],
            **_numbers(factor_remainder=found.remainder(found.factors) if found.factors else None),
            "dimensions": list(found.searched),
            "query_ids": [each.result.query_id for each in found.results],
            "rules_applied": list(report.rules_applied),
        }

    about = "Why a metric changed: the slices and factors behind it."
    return (Tool("explain_change", about, ExplainChange, explain_change),)


def _driver(driver: Driver) -> Output:
    return {"slice": dict(driver.slice), **_part(driver), **_numbers(rate=driver.rate, mix=driver.mix)}


def _part(part: Driver | Factor) -> Output:
    return _numbers(value=part.own.value, previous=part.own.previous, contribution=part.contribution)


def _numbers(**amounts: Amount | None) -> Output:
    return {name: stored(amount.value) for name, amount in amounts.items() if amount}
