"""Reading the size of a query from Trino's plan. Its estimates are only as complete as each connector's statistics."""

from math import isfinite, prod, sqrt
from typing import Any

from tieout.engines.plans import PlanOperator

Node = dict[str, Any]

_FILTER_KEEPS = 0.25
_LIMITS = frozenset({"Limit", "LimitPartial"})
_EXCHANGES = frozenset({"LocalExchange", "RemoteExchange"})
# These pass on each row of their first input as it comes, so a LIMIT above them stops it early.
_STREAMING = _LIMITS | {"Project", "Filter", "FilterProject", "CrossJoin", "InnerJoin", "LeftJoin", "SemiJoin"}


def largest_step(plan: Node) -> int:
    return round(_step(plan).largest())


def _step(node: Node) -> PlanOperator:
    inputs = [_step(child) for child in node["children"]]
    name, about = node["name"], node["descriptor"]
    # A scan with a filter has an estimate for each, of which the last is its output. One that is not known is NaN.
    stated = [float(estimate["outputRowCount"]) for estimate in node["estimates"]]
    sizes = [child.output_rows for child in inputs] or [max(filter(isfinite, stated), default=1)]
    pairs = prod(sizes) if name.endswith("Join") and name != "SemiJoin" and not about.get("criteria") else 0
    output_rows = stated[-1] if stated and isfinite(stated[-1]) else pairs or _guess(name, about, sizes)
    if "Unnest" not in name and name != "GroupId":
        # Over rows that it cannot count, Trino takes a LIMIT to be reached, and builds on that.
        output_rows = min(output_rows, max(prod(sizes), sum(sizes)))
    streamed = len(inputs) if name in _EXCHANGES else int(name in _STREAMING)
    return PlanOperator(
        output_rows, max(output_rows, pairs) if inputs else sizes[0], inputs, streamed, is_limit=name in _LIMITS
    )


def _guess(name: str, about: dict[str, str], sizes: list[float]) -> float:
    """With no statistics on its columns, a join is taken to be on a key, and a group to hold a good many rows."""
    if name == "Aggregate" and about["type"] != "PARTIAL":
        return sqrt(sizes[0]) if about["keys"] else 1
    if about.get("filterPredicate"):
        return sizes[0] * _FILTER_KEEPS
    if name == "SemiJoin":
        return sizes[0]
    return max(sizes) if name.endswith("Join") else sum(sizes)
