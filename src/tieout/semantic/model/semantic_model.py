"""The project's metrics and segments. Each is parsed when it is first used."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from sqlglot import exp

from tieout.catalog.model import Catalog, Column
from tieout.engines.base import Engine
from tieout.errors import Refusal, suggest
from tieout.project import Evidence
from tieout.project.document import KeyPath
from tieout.project.kinds import NUMERIC, TEMPORAL
from tieout.project.specs import MetricSpec
from tieout.semantic.arithmetic import Shape, Term, operand, read_term
from tieout.semantic.metric import Metric, Segment
from tieout.semantic.model.aggregates import (
    Aggregate,
    Source,
    ignores_repeats,
    is_aggregate,
    is_distinct,
    with_typed_calls,
)
from tieout.semantic.model.binding import BOUND, Binder, bound_columns, conjuncts, table_of, tables_of
from tieout.semantic.model.join_graph import JoinGraph

MAX_NESTING = 20
MAX_DEPTH = 100
MAX_NODES = 5000


class SemanticModel:
    def __init__(self, catalog: Catalog, engine: Engine) -> None:
        self.catalog, self.engine, self.routes = catalog, engine, JoinGraph(catalog)
        self._metrics: dict[str, Metric] = {}
        self._segments: dict[str, Segment] = {}

    def metric(self, name: str, within: tuple[str, ...] = ()) -> Metric:
        """`within` holds the formulas that are being read, and that led to this metric."""
        specs = self.catalog.project.metrics
        name = name if name in specs else _spelling(name, specs, "metric")
        if name in within:
            raise _faulty(f"The formula refers to itself: {' -> '.join((*within, name))}.", "Break the circle.")
        if len(within) > MAX_NESTING:
            raise _faulty(f"Formulas are nested more than {MAX_NESTING} deep.", "Write some of them out.")
        if name not in self._metrics:
            spec = specs[name]
            self._metrics[name] = self._formula(name, spec, within) if spec.formula else self._measured(name, spec)
        return self._metrics[name]

    def segment(self, name: str) -> Segment:
        specs = self.catalog.project.segments
        name = name if name in specs else _spelling(name, specs, "segment")
        if name not in self._segments:
            spec = specs[name]
            with self.blame("segments", name, "table"):
                table = self.catalog.table(spec.table)
            with self.blame("segments", name, "where"):
                written = self._parse(spec.where)
                where = _condition(Binder(self.catalog, [written], [table]).bind(written))
                for other in tables_of(where):
                    self.routes.path(table.name, other, (), name)
            evidence = spec.as_evidence("segment", name)
            self._segments[name] = Segment(name, table.name, where, evidence)
        return self._segments[name]

    @contextmanager
    def blame(self, *at: str) -> Iterator[None]:
        """What is refused in a definition is a mistake in the project file, and no fault of whoever asks."""
        try:
            yield
        except Refusal as refusal:
            raise self.catalog.project.mistake(KeyPath(at), refusal.message, refusal.hint) from None

    def _parse(self, sql: str) -> exp.Expr:
        tree = self.engine.syntax.parse(sql)
        if isinstance(tree, exp.Select | exp.SetOperation | exp.Alias) or tree.find(exp.Placeholder):
            raise _faulty("This is not an expression.", "Leave out SELECT, FROM, AS and parameters.")
        if any(node.depth > MAX_DEPTH for node in tree.walk()):
            raise _faulty(f"It chains or nests more than {MAX_DEPTH} operations.", "Use IN, or split it into metrics.")
        return with_typed_calls(tree, self.engine.syntax)

    def _formula(self, name: str, spec: MetricSpec, within: tuple[str, ...]) -> Metric:
        parts: list[Metric] = []

        def leaf(node: exp.Expr) -> Term | None:
            if is_aggregate(node) or isinstance(node, exp.Window | exp.Query):
                raise _faulty("A formula holds no aggregate or query.", "Make that a metric, and use its name here.")
            if not isinstance(node, exp.Column):
                return None
            parts.append(self.metric(".".join(part.name for part in node.parts), (*within, name)))
            return Term(operand(parts[-1].term.tree.copy()), parts[-1].term.shape)

        with self.blame("metrics", name, "formula"):
            term = read_term(self._parse(spec.formula or ""), leaf, self.engine)
            if not parts:
                raise _faulty("The formula names no metric.", "Write arithmetic over other metrics.")
            if sum(1 for _ in term.tree.walk()) > MAX_NODES:
                raise _faulty(f"Written out, the formula has over {MAX_NODES} parts.", "Simplify it.")
        aggregates = {key: aggregate for part in parts for key, aggregate in part.aggregates.items()}
        evidence = dict.fromkeys([_evidence(name, spec), *(item for part in parts for item in part.evidence)])
        return Metric(name, term, aggregates, tuple(evidence))

    def _measured(self, name: str, spec: MetricSpec) -> Metric:
        with self.blame("metrics", name, "time"):
            time = self._time(spec.time) if spec.time and "." in spec.time else None
        with self.blame("metrics", name, "via"):
            via = tuple(map(self._waypoint, spec.via))
        with self.blame("metrics", name, "where"):
            written_where = [self._parse(spec.where)] if spec.where else []
        with self.blame("metrics", name, "sql"):
            written = self._parse(spec.sql or "")
            binder = Binder(self.catalog, [written, *written_where], [self.catalog.tables[time.table]] if time else [])
            tree = binder.bind(written)
        with self.blame("metrics", name, "where"):
            where = tuple(part for condition in written_where for part in _condition(binder.bind(condition)))
        with self.blame("metrics", name, "sql"):
            home = self._home(tree, where, time)
        with self.blame("metrics", name, "time"):
            time = time or (self._time(f"{home}.{spec.time}") if spec.time else self.catalog.tables[home].time)
        with self.blame("metrics", name, "sql"):
            reader = _AggregateReader(self, name, where, Source(home, time, via))
            term = read_term(tree, reader.leaf, self.engine)
            if not reader.aggregates:
                raise _faulty("It holds no aggregate.", "Write one, such as SUM(table.column) or COUNT(table.column).")
        return Metric(name, term, reader.aggregates, (_evidence(name, spec),))

    def _time(self, ref: str) -> Column:
        column = self.catalog.column(ref)
        if column.kind not in (*TEMPORAL, "text"):
            times = (
                other.ref for other in self.catalog.tables[column.table].columns.values() if other.kind in TEMPORAL
            )
            raise _faulty(f"{column.ref} holds no dates or times.", suggest(ref, times))
        return column

    def _waypoint(self, name: str) -> str:
        if "." not in name or name.casefold() in map(str.casefold, self.catalog.tables):
            return self.catalog.table(name).name
        ref = self.catalog.column(name).ref
        keys = [f"{join.many}.{column}" for join in self.catalog.joins for column in join.many_columns]
        if ref not in keys:
            raise _faulty(f"No join starts from {ref}.", suggest(ref, keys))
        return ref

    def _home(self, tree: exp.Expr, where: tuple[exp.Expr, ...], time: Column | None) -> str:
        """The table with one row for each row that is measured."""
        starred = [node for node in tree.find_all(exp.Column) if node.is_star and not node.parent_select]
        measured = (*tables_of([tree]), *(table_of(self.catalog, star).name for star in starred))
        calls = [node for node in tree.walk(prune=is_aggregate) if is_aggregate(node)]
        if not measured or all(map(ignores_repeats, calls)):
            measured = (*measured, *tables_of(where), *([time.table] if time else ()))
        if not measured and len(self.catalog.tables) > 1:
            raise _faulty("It does not say which table is measured.", "Name a column of it: COUNT(table.id).")
        return self.finest(measured or tuple(self.catalog.tables))

    def finest(self, tables: tuple[str, ...]) -> str:
        for table in tables:
            if self.routes.reachable(table).keys() >= set(tables):
                return table
        raise _faulty(
            f"No many-to-one joins lead from one of {', '.join(dict.fromkeys(tables))} to the rest.",
            "Add the join, or write a metric for each table and a `formula` over those.",
        )


class _AggregateReader:
    """Collects the aggregates in one metric's `sql`."""

    def __init__(self, library: SemanticModel, metric: str, where: tuple[exp.Expr, ...], source: Source) -> None:
        self._library, self._metric, self._where, self._source = library, metric, where, source
        self.aggregates: dict[str, Aggregate] = {}

    def leaf(self, node: exp.Expr) -> Term | None:
        if isinstance(node, exp.Window):
            raise _faulty("A metric holds no window function.", "Ask for a share or a running total of it instead.")
        if isinstance(node, exp.Column):
            raise _faulty(f"{node.name} is outside any aggregate.", "Put it in one, such as SUM(…) or COUNT(…).")
        if not is_aggregate(node):
            return None
        where, call = self._where, node.copy()
        if isinstance(call, exp.Filter):
            where, call = (*where, *conjuncts(call.expression.this)), call.this.pop()
        call = call.transform(self._exact)
        kinds = {self._library.catalog.tables[c.meta[BOUND]].columns[c.name].kind for c in bound_columns([call])}
        if isinstance(call, exp.Avg) and not kinds & {*TEMPORAL, "float", "other"}:  # MySQL's AVG keeps four decimals
            parts = (self._add(kind(this=call.this.copy()), where, numeric=True).tree for kind in (exp.Sum, exp.Count))
            return Term(self._library.engine.divide(*parts), "other")
        picks = isinstance(call, exp.Min | exp.Max) and not call.find(exp.Sub, exp.Mul, exp.Div)
        return self._add(call, where, numeric=not picks or bool(kinds & NUMERIC))

    def _exact(self, node: exp.Expr) -> exp.Expr:
        if isinstance(node, exp.Column) and node.is_star:
            return exp.Star()
        if isinstance(node, exp.Div) and not node.parent_select:
            sides = (side.transform(self._exact) for side in (node.left, node.right))
            return self._library.engine.divide(*sides)
        return node

    def _add(self, call: exp.Expr, where: tuple[exp.Expr, ...], *, numeric: bool) -> Term:
        source, own = self._source, tables_of([call])
        # In SUM(lines.qty) / COUNT(orders.id), the orders are counted on their own rows, and not once for each line.
        if own and not ignores_repeats(call):
            source = Source(self._library.finest(own), source.time, source.via)
        for table in (*own, *tables_of(where), *([source.time.table] if source.time else ())):
            self._library.routes.path(source.home, table, source.via, self._metric)
        key = f"{self._metric}#{len(self.aggregates)}"
        self.aggregates[key] = Aggregate(call, where, source, self._metric, numeric)
        return Term(exp.Placeholder(this=key), _shape(call))


def _shape(call: exp.Expr) -> Shape:
    if isinstance(call, exp.Count):
        return "distinct" if is_distinct(call) else "count"
    return "sum" if isinstance(call, exp.Sum) and not is_distinct(call) else "other"


def _condition(tree: exp.Expr) -> tuple[exp.Expr, ...]:
    if any(is_aggregate(node) and not node.parent_select for node in tree.walk()):
        raise _faulty("It picks single rows, and so holds no aggregate.", "Put the aggregate in a subquery.")
    return conjuncts(tree)


def _spelling(name: str, known: Iterable[str], kind: str) -> str:
    matches = [key for key in known if key.casefold() == name.casefold()]
    if len(matches) != 1:
        raise Refusal(f"unknown_{kind}", f"There is no {kind} {name[:80]}.", suggest(name, known))
    return matches[0]


def _evidence(name: str, spec: MetricSpec) -> Evidence:
    return spec.as_evidence("metric", name)


def _faulty(message: str, hint: str) -> Refusal:
    return Refusal("invalid_definition", message, hint)
