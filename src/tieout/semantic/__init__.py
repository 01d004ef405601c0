"""A metric query, or MEASURE() in free SQL, to SQL for the gate."""

from tieout.semantic.layer import SemanticLayer
from tieout.semantic.model.definition import MetricDefinition
from tieout.semantic.query import ColumnOrder, Filter, ListQuery, MetricQuery, Order, Query, RowQuery, Threshold
from tieout.semantic.refusals import MetricRefusal, row_count_title
from tieout.semantic.result import AnnotatedResult, ResultColumn, ResultMetadata

__all__ = [
    "AnnotatedResult",
    "ColumnOrder",
    "Filter",
    "ListQuery",
    "MetricDefinition",
    "MetricQuery",
    "MetricRefusal",
    "Order",
    "Query",
    "ResultColumn",
    "ResultMetadata",
    "RowQuery",
    "SemanticLayer",
    "Threshold",
    "row_count_title",
]
