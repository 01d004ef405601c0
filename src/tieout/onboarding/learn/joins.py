"""The joins that reports make, each written with its unique side on the right."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sqlglot import exp

from tieout.errors import Refusal
from tieout.onboarding.learn.selects import ReportSelect, ScannedColumn
from tieout.onboarding.learn.statements import SourceLine, evidence
from tieout.onboarding.trial import ProposedEdit, Trial


class JoinSide(NamedTuple):
    table: str
    columns: tuple[str, ...]


JoinSides = tuple[JoinSide, JoinSide]


def propose_joins(selects: Sequence[ReportSelect], trial: Trial) -> None:
    seen: dict[JoinSides, list[SourceLine]] = defaultdict(list)
    for select in selects:
        for sides, place in _joins_in(select):
            seen[sides].append(place)
    known = {
        _sorted_sides(JoinSide(j.many, j.many_columns), JoinSide(j.one, j.one_columns)) for j in trial.catalog.all_joins
    }
    proposals = []
    for sides, places in seen.items():
        if sides not in known:
            with trial.attempt(f"join {_condition(sides, trial)} ({places[0].name})"):
                on = _condition(_many_side_first(sides, trial), trial)
                proposals.append(ProposedEdit(f"join {on}", {"joins": [{"on": on, **evidence(places)}]}))
    trial.offer(proposals)


def _joins_in(select: ReportSelect) -> Iterator[tuple[JoinSides, SourceLine]]:
    """The equalities between two reads of tables make one join, and alternatives under OR make one each."""
    groups: dict[object, list[tuple[ScannedColumn, ScannedColumn, exp.Expr]]] = defaultdict(list)
    for left, right, node in _equalities(select):
        if left and right and left.scan != right.scan and left.column is not right.column:
            left, right = sorted((left, right), key=lambda traced: traced.scan)
            groups[left.scan, right.scan, node.find_ancestor(exp.Or) and id(node)].append((left, right, node))
    for group in groups.values():
        pairs = list(dict.fromkeys((left.column, right.column) for left, right, _ in group))
        tables = [select.trial.catalog.tables[column.table] for column in pairs[0]]
        # What is compared besides a whole key is a filter, and no part of the join.
        keyed = (
            [pair for pair in pairs if pair[at].name in key]
            for at, table in enumerate(tables)
            for key in table.unique_keys
            if set(key) <= {pair[at].name for pair in pairs}
        )
        pairs = min(keyed, key=len, default=pairs)
        ends = (JoinSide(table.name, tuple(pair[at].name for pair in pairs)) for at, table in enumerate(tables))
        yield _sorted_sides(*ends), select.statement.place(group[0][2])


def _equalities(select: ReportSelect) -> Iterator[tuple[ScannedColumn | None, ScannedColumn | None, exp.Expr]]:
    for condition in select.scope.conditions:
        for part in condition.node.walk(prune=lambda part: isinstance(part, exp.Query | exp.Case)):
            if isinstance(part, exp.EQ):
                using = condition.join if condition.join and not part.parent else None
                yield select.trace(part.left), select.trace(part.right), using or part
            elif isinstance(part, exp.In) and (query := part.args.get("query")):
                yield select.trace(part.this), select.trace(query), part


def _sorted_sides(*sides: JoinSide) -> JoinSides:
    """A canonical order, so that a join is recognised however a report wrote it."""
    left, right = sorted(sides, key=lambda side: (side.table, sorted(side.columns)))
    columns = zip(*sorted(zip(left.columns, right.columns, strict=True)), strict=True)
    return JoinSide(left.table, next(columns)), JoinSide(right.table, next(columns))


def _many_side_first(sides: JoinSides, trial: Trial) -> JoinSides:
    def rank_as_key(side: JoinSide) -> tuple[bool, bool, bool, int]:
        """Of two sides that are both unique, the one that the other points at."""
        table = trial.catalog.tables[side.table]
        other = sides[side == sides[0]]
        named = table.info.name.casefold().rstrip("s") in " ".join(other.columns).casefold()
        is_primary = set(table.primary_key) == set(side.columns)
        return table.is_unique_on(side.columns), is_primary, named, table.info.rows or 0

    likely, unlikely = sorted(sides, key=rank_as_key, reverse=True)
    for many, one in ((unlikely, likely), (likely, unlikely)):
        if trial.is_key(trial.catalog.tables[one.table], one.columns):
            return many, one
    raise Refusal("fanout", "Neither side is known to be unique, so it could count rows twice.")


def _condition(sides: JoinSides, trial: Trial) -> str:
    (many, one), tables = sides, trial.catalog.tables
    return trial.spelling.join(tables[many.table], many.columns, tables[one.table], one.columns)
