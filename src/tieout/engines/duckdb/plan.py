"""Reading the size of a query from DuckDB's plan."""

from math import inf, prod
from typing import Any

from tieout.engines.plans import PlanOperator

Node = dict[str, Any]

# These try every pair of rows, however few pairs they give.
_PAIRWISE = frozenset({"CROSS_PRODUCT", "NESTED_LOOP_JOIN", "BLOCKWISE_NL_JOIN"})
_LIMITS = frozenset({"LIMIT", "STREAMING_LIMIT"})
# These pass on each row of their first input as it comes, so a LIMIT above them stops it early.
_STREAMING = _PAIRWISE | _LIMITS | {"PROJECTION", "FILTER", "HASH_JOIN", "STREAMING_WINDOW", "UNNEST"}


def largest_step(plan: list[Node]) -> int:
    return round(max(_step(node).largest() for node in plan))


def _step(node: Node) -> PlanOperator:
    name, inputs = node["name"], [_step(child) for child in node["children"]]
    sizes = [child.output_rows for child in inputs]
    output_rows = _output(node, sizes)
    handled_rows = max(output_rows, prod(sizes)) if name in _PAIRWISE else output_rows
    streamed = len(inputs) if name == "UNION" else int(name in _STREAMING)
    return PlanOperator(output_rows, handled_rows, inputs, streamed, is_limit=name in _LIMITS)


def _output(node: Node, inputs: list[float]) -> float:
    """Many steps have no estimate of their own, or one of zero."""
    name = node["name"]
    if name == "CROSS_PRODUCT":
        return prod(inputs)
    if name == "UNGROUPED_AGGREGATE":
        return 1
    if name in _LIMITS:
        return min(_limit(node), *inputs)
    if estimate := float(node["extra_info"].get("Estimated Cardinality", 0)):
        return estimate
    return prod(inputs) if name in _PAIRWISE else sum(inputs)


def _limit(node: Node) -> float:
    counts = [str(node["extra_info"].get("Limit")), str(node["extra_info"].get("Offset", 0))]
    return sum(map(int, counts)) if all(count.isdigit() for count in counts) else inf
