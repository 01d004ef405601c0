"""Reading the size of a query from MySQL's or MariaDB's plan: within one SELECT, the tables' rows multiply."""

from dataclasses import dataclass
from math import inf
from typing import Any

import sqlglot
from sqlglot import exp

from tieout.engines.schema import grouped

Step = dict[str, Any]

_REPEATED = ("DEPENDENT SUBQUERY", "DEPENDENT UNION", "UNCACHEABLE SUBQUERY")


@dataclass(frozen=True)
class _Size:
    handled: float
    output: float


def largest_step(plan: list[Step], sql: str, limit: int) -> int:
    """The plan ignores LIMIT and grouping, so an estimate over the limit is corrected from the SQL."""
    largest = _largest(plan, inf)
    if largest <= limit:
        return round(largest)
    try:
        query = sqlglot.parse_one(sql, read="mysql")
    except sqlglot.errors.SqlglotError:
        return round(largest)
    if any(_summarizes(select) for select in query.find_all(exp.Select) if select is not query):
        # A derived table is listed with all the rows that go into it, though a total is one row.
        plan = [step | {"rows": 1} if str(step["table"]).startswith("<derived") else step for step in plan]
    return round(_largest(plan, _rows_wanted(query)))


def _largest(plan: list[Step], wanted: float) -> float:
    """The most rows in any SELECT, when the outermost one may stop after so many."""
    numbered = grouped((step["id"], step) for step in plan if step["id"] is not None)
    first, *others = ([step for (step,) in numbered[number]] for number in sorted(numbered))
    outermost = _size(first)
    share = 1 if any(map(_buffers, first)) else min(wanted / outermost.output, 1)
    largest, outer_rows = outermost.handled * share, outermost.output * share
    for steps in others:
        size = _size(steps)
        if steps[0]["select_type"] in _REPEATED:
            largest = max(largest, size.handled * outer_rows)
        else:
            # The plan does not say which SELECT a subquery is in: it is taken to be this one or the outermost.
            largest, outer_rows = max(largest, size.handled), min(size.output, outermost.output * share)
    return largest


def _size(steps: list[Step]) -> _Size:
    handled, output = 0.0, 1.0
    for step in steps:
        pairs, extra = output * max(int(step["rows"] or 1), 1), step["Extra"] or ""
        passed = max(pairs * float(step["filtered"] or 100) / 100, 1)
        handled = max(handled, passed if "hash join" in extra else pairs)
        # A semi-join or an anti-join gives each outer row at most once.
        output = min(output, passed) if "FirstMatch" in extra or "Not exists" in extra else passed
    return _Size(handled, output)


def _buffers(step: Step) -> bool:
    return any(sign in (step["Extra"] or "") for sign in ("Using filesort", "Using temporary"))


def _rows_wanted(query: exp.Expr) -> float:
    if not isinstance(query, exp.Select) or not query.args.get("limit") or _summarizes(query):
        return inf
    counts = [clause.expression for key in ("limit", "offset") if (clause := query.args.get(key))]
    return sum(int(count.name) if count.is_int else inf for count in counts)


def _summarizes(query: exp.Select) -> bool:
    own = (node for node in query.find_all(exp.AggFunc, exp.Window) if node.parent_select is query)
    return any(query.args.get(clause) for clause in ("group", "distinct", "having")) or any(own)
