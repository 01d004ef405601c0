"""Reading the size of a query from PostgreSQL's plan."""

import re
from collections.abc import Callable, Iterator
from typing import Any

Node = dict[str, Any]

# These read all of their input once, however much of their output is read, and however often.
_BUFFERING = frozenset({"Sort", "Hash", "SetOp", "WindowAgg", "Bitmap Heap Scan"})
# These read their input at most once.
_CACHING = frozenset({"Materialize", "Memoize"})
_ROWS_PER_COST = 100  # the planner charges 0.01 for each row that a scan looks at


def largest_step(plan: Node, limit: int, table_size: Callable[[str, str], int]) -> int:
    """A scan's estimate counts only the rows that pass its filter, so a costly scan is sized by its whole table."""

    def rows(node: Node, runs: float) -> float:
        if node["Node Type"] == "Seq Scan" and node["Total Cost"] * _ROWS_PER_COST * runs > limit:
            return runs * max(table_size(node["Schema"], node["Relation Name"]), _output(node))
        return runs * _output(node)

    return round(max(rows(node, runs) for node, runs in _steps(plan, 1)))


def _steps(node: Node, runs: float) -> Iterator[tuple[Node, float]]:
    """Each step with how often it runs: many times inside a loop, and a fraction of once under a LIMIT."""
    yield node, runs
    for child in node.get("Plans", ()):
        yield from _steps(child, _runs_of(child, node, runs))


def _runs_of(child: Node, parent: Node, runs: float) -> float:
    step, relationship = parent["Node Type"], child["Parent Relationship"]
    if relationship == "InitPlan":
        return 1
    if relationship == "SubPlan":
        own_text = str({key: value for key, value in parent.items() if key != "Plans"})
        is_hashed = re.search(rf"hashed {re.escape(child['Subplan Name'])}\b", own_text)
        return 1 if is_hashed else runs * _output(parent)
    if step == "Nested Loop" and relationship == "Inner":
        return runs * next(_output(outer) for outer in parent["Plans"] if outer["Parent Relationship"] == "Outer")
    if step == "Limit":  # its cost, unlike its rows, takes in an OFFSET
        spent, whole = (float(node["Total Cost"] - child["Startup Cost"]) for node in (parent, child))
        return runs * spent / whole if 0 <= spent < whole else runs
    if step in _CACHING:
        return min(runs, 1)
    if step in _BUFFERING or parent.get("Strategy") == "Hashed":
        return 1
    return max(runs, 1) if step == "Aggregate" else runs


def _output(node: Node) -> float:
    return float(node["Plan Rows"])
