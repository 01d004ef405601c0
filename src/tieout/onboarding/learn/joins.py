"""The joins that reports make, turned so that the side with the key is on the right."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from sqlglot import exp

from tieout.errors import Refusal
from tieout.onboarding.learn.selects import Select, Traced
from tieout.onboarding.learn.statements import Place, evidence
from tieout.onboarding.trial import ProposedEdit, Trial, declares_key


class Side(NamedTuple):
    table: str
    columns: tuple[str, ...]


Link = tuple[Side, Side]


def propose_joins(selects: Sequence[Select], trial: Trial) -> None:
    seen: dict[Link, list[Place]] = defaultdict(list)
    for select in selects:
        for link, place in _links(select):
            seen[link].append(place)
    known = {_link(Side(j.many, j.many_columns), Side(j.one, j.one_columns)) for j in trial.catalog.all_joins}
    proposals = []
    for link, places in seen.items():
        try:
            if link not in known:
                on = _condition(_turned(link, trial), trial)
                proposals.append(ProposedEdit(f"join {on}", {"joins": [{"on": on, **evidence(places)}]}))
        except Refusal as refusal:
            trial.leave_out(f"join {_condition(link, trial)} ({places[0].name})", refusal.message)
    trial.offer(proposals)


def _links(select: Select) -> Iterator[tuple[Link, Place]]:
    """The equalities between two readings of tables make one link, and alternatives under OR make one each."""
    groups: dict[object, list[tuple[Traced, Traced, exp.Expr]]] = defaultdict(list)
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
        sides = (Side(table.name, tuple(pair[at].name for pair in pairs)) for at, table in enumerate(tables))
        yield _link(*sides), select.statement.place(group[0][2])


def _equalities(select: Select) -> Iterator[tuple[Traced | None, Traced | None, exp.Expr]]:
    node, aliases = select.scope.expression, list(select.sources)
    joins: Iterable[exp.Join] = node.args.get("joins") or ()
    for join in joins:
        for name in join.args.get("using") or ():
            earlier = (select.column(alias, name.name) for alias in aliases)
            yield next(filter(None, earlier), None), select.column(join.alias_or_name, name.name), name
    for clause in filter(None, (*(join.args.get("on") for join in joins), node.args.get("where"))):
        for part in clause.walk(prune=lambda part: isinstance(part, exp.Query | exp.Case)):
            if isinstance(part, exp.EQ):
                yield select.trace(part.left), select.trace(part.right), part
            elif isinstance(part, exp.In) and (query := part.args.get("query")):
                yield select.trace(part.this), select.first_output(query.unnest()), part


def _link(*sides: Side) -> Link:
    """The same however a report has written it."""
    left, right = sorted(sides, key=lambda side: (side.table, sorted(side.columns)))
    columns = zip(*sorted(zip(left.columns, right.columns, strict=True)), strict=True)
    return Side(left.table, next(columns)), Side(right.table, next(columns))


def _turned(link: Link, trial: Trial) -> Link:
    def claim(side: Side) -> tuple[bool, bool, bool, int]:
        """Of two sides that are both unique, the one that the other points at."""
        table = trial.catalog.tables[side.table]
        other = link[side == link[0]]
        named = table.info.name.casefold().rstrip("s") in " ".join(other.columns).casefold()
        is_primary = set(table.primary_key) == set(side.columns)
        return declares_key(table, side.columns), is_primary, named, table.info.rows or 0

    likely, unlikely = sorted(link, key=claim, reverse=True)
    for many, one in ((unlikely, likely), (likely, unlikely)):
        if trial.is_key(trial.catalog.tables[one.table], one.columns):
            return many, one
    raise Refusal("fanout", "Neither side is known to be unique, so it could count rows twice.")


def _condition(link: Link, trial: Trial) -> str:
    left, right = ([trial.ref(side.table, column) for column in side.columns] for side in link)
    return " AND ".join(f"{a} = {b}" for a, b in zip(left, right, strict=True))
