"""A metric query, or MEASURE() in free SQL, to SQL for the gate."""

from tieout.semantic.definition import Definition
from tieout.semantic.finding import Finding, Heading, Meaning
from tieout.semantic.legends import recall
from tieout.semantic.metrics import Metrics
from tieout.semantic.query import Filter, MetricQuery, Order, Period, RowQuery, Threshold

__all__ = [
    "Definition",
    "Filter",
    "Finding",
    "Heading",
    "Meaning",
    "MetricQuery",
    "Metrics",
    "Order",
    "Period",
    "RowQuery",
    "Threshold",
    "recall",
]
