"""Running gold SQL, and finding which of its rows are tied."""

from bisect import bisect_right
from contextlib import suppress
from dataclasses import dataclass
from itertools import accumulate, pairwise

from sqlglot import exp

from tieout.engines.syntax.base import Syntax
from tieout.errors import Refusal
from tieout.evals.match import Gold, ResultRows
from tieout.gate import Gate, Request
from tieout.project import Caller

MAX_ROWS = 200_000
MAX_TIES = 1000


@dataclass(frozen=True)
class GoldRunner:
    gate: Gate
    syntax: Syntax
    caller: Caller

    def gold(self, sql: str, ordered: bool | None) -> Gold:
        """Raises the gate's refusal. `MEASURE()` is one: a gold that moved with a definition would check nothing."""
        names, table = self._run(sql)
        query = self.syntax.parse(sql)
        if ordered is False or not query.args.get("order"):
            return Gold.of(table, ordered=bool(ordered))
        if table.rows and isinstance(query, exp.Query):
            with suppress(Refusal):  # its sort keys cannot be selected, so its own order is all that is known
                return self._with_ties(query, names, table)
        return Gold.of(table, ordered=True)

    def _with_ties(self, query: exp.Query, names: tuple[str, ...], table: ResultRows) -> Gold:
        """Runs it again, with its sort keys among its columns, and past its LIMIT."""
        syntax, size = self.syntax, len(table.rows)
        folded, width = [syntax.fold(name) for name in names], len(names)
        positions: list[int] = []
        for key in (term.this for term in query.args["order"].expressions):
            if key.is_int:
                positions.append(int(key.name) - 1)
            elif isinstance(key, exp.Column) and not key.table and syntax.key(key.this) in folded:
                positions.append(folded.index(syntax.key(key.this)))
            else:
                positions.append(width)
                query.select(exp.alias_(key.copy(), f"sort_key_{width}"), copy=False)
                width += 1
        if query.args.get("limit"):
            query.limit(size + MAX_TIES, copy=False)
        rows = self._run(syntax.render(query))[1].rows
        keys = ([row[position] for position in positions] for row in rows)
        ranks = list(accumulate((first != second for first, second in pairwise(keys)), initial=0))
        kept = [row[: len(names)] for row in rows[: bisect_right(ranks, ranks[:size][-1])]]
        # A key beside DISTINCT can split rows. The second result counts only if it is the first, with ties added.
        if not set(table.rows) <= set(kept) or (query.args.get("distinct") and len(set(kept)) < len(kept)):
            return Gold.of(table, ordered=True)
        return Gold(ResultRows(kept, table.sql), ranks[: len(kept)], len(kept) - size)

    def _run(self, sql: str) -> tuple[tuple[str, ...], ResultRows]:
        request = Request(sql, self.caller, "gold SQL", accept=("fanout",), keep_rows=False, max_rows=MAX_ROWS)
        result = self.gate.run(request)
        if result.truncated:
            raise Refusal("result_too_large", f"It gives more than {MAX_ROWS:,} rows.", "Ask a narrower question.")
        return result.columns, ResultRows.of(result.rows, result.kinds, sql)
