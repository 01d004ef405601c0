"""The project's rules and role filters, as one condition for each table."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, partial

from sqlglot import exp

from tieout.catalog import Catalog, Join, Table
from tieout.catalog.reach import reach
from tieout.engines import Engine
from tieout.errors import Refusal
from tieout.gate.allowlist import Allowlist
from tieout.gate.rules import cycles
from tieout.project.document import KeyPath
from tieout.sql.expressions import is_among
from tieout.sql.join_conditions import join_condition
from tieout.sql.resolver import resolve
from tieout.sql.scopes import ResolvedQuery, SourceField
from tieout.sql.tables import TableLookup, is_secret
from tieout.sql.times import StoredTimes

MAX_LOOKUPS = 500


@dataclass(frozen=True)
class RowFilter:
    """A condition on a table's rows. It names only that table, and what its own subqueries read."""

    condition: exp.Expr
    rules: tuple[str, ...]
    secret: bool
    """It names a masked or hidden column, or a table that is kept from callers."""
    lookups: int = 0


class Rules:
    def __init__(self, catalog: Catalog, engine: Engine, allowlist: Allowlist) -> None:
        self._catalog, self._syntax, self._allowlist = catalog, engine.syntax, allowlist
        self._tables = TableLookup(catalog, engine.syntax, trusted=True)
        self._times = StoredTimes(catalog.project, engine)
        project = catalog.project

        self._named: set[str] = set()
        self._own: dict[str, dict[str, RowFilter]] = defaultdict(dict)
        for name, rule in project.rules.items():
            table = catalog.any_table(rule.table).name
            self._own[table][name] = self._compile(table, rule.where, name, ("rules", name, "where"))
        self._of_role: dict[str, dict[str, list[RowFilter]]] = {name: defaultdict(list) for name in project.roles}
        for name, role in project.roles.items():
            for written, sql in role.rows.items():
                at, table = ("roles", name, "rows", written), catalog.any_table(written).name
                self._of_role[name][table].append(self._compile(table, sql, f"role:{name}", at))

        self._joins: dict[str, list[Join]] = defaultdict(list)
        for join in catalog.all_joins:
            self._joins[join.many].append(join)
        self.filter = lru_cache(maxsize=4096)(self._filter)
        self._removed = lru_cache(maxsize=4096)(self._find_removed)

    def tables_read(self) -> set[str]:
        """The tables that rules and role filters name, and those that they cascade through to a readable table."""
        starts = {name for name in self._own if self._failing(name, frozenset())}.union(*self._of_role.values())
        above = set[str]().union(*map(self._above, self._catalog.tables))
        of_views = {join.one for each in self._catalog.view_rules for join in each.path}
        return self._named | of_views | {name for name in above if self._above(name) & starts}

    def _compile(self, table: str, sql: str, name: str, at: KeyPath) -> RowFilter:
        try:
            condition = self._syntax.parse(sql)
            if not isinstance(condition, exp.Condition | exp.Subquery):
                raise Refusal("syntax_error", "This is not a condition.", "Write what would follow WHERE.")
            query = exp.select("1").from_(self._catalog.all_tables[table].node()).where(condition)
            self._allowlist.check(query.walk())
            resolved = resolve(query, self._tables, self._syntax)
            condition = query.args["where"].this
            if resolved.aggregates(condition):
                raise Refusal("syntax_error", "It must judge one row at a time.", "Put the aggregate in a subquery.")
        except Refusal as error:
            raise self._catalog.project.mistake(at, error.message, error.hint) from None
        self._named.update(table.name for _, table in resolved.scans)
        read = ((table, [field.stored_name or "" for field in source.used]) for source, table in resolved.scans)
        is_secret = any(self._is_secret(table, columns) for table, columns in read)
        _write_out_computed_columns(resolved)
        return RowFilter(query.args["where"].this, (name,), is_secret)

    def _is_secret(self, table: Table, columns: Collection[str]) -> bool:
        stored = (node.name for name in columns for node in table.value(name).find_all(exp.Column))
        return table.name not in self._catalog.tables or any(is_secret(table, name) for name in (*columns, *stored))

    def _filter(self, table: str, role: str | None, waived: frozenset[str]) -> RowFilter | None:
        """The rows that stay."""
        filters = [own for name, own in self._own.get(table, {}).items() if name not in waived]
        filters += map(_negated, (*self._inherited(table, waived), *self._removed_from_view(table, waived)))
        if role and (visible := self._visible(table, self._of_role[role], frozenset())):
            filters.append(visible)
        rows = _combined(exp.and_, filters)
        # Printed once, and not for each query.
        return rows and replace(rows, condition=exp.Var(this=f"({self._syntax.render(rows.condition)})"))

    def _removed_from_view(self, view: str, waived: frozenset[str]) -> Iterator[RowFilter]:
        """The ways in which a view's row shows a row that a rule removes."""
        for each in self._catalog.view_rules:
            if each.path[0].many == view and each.rule not in waived:
                removed = _negated(self._own[each.path[-1].one][each.rule])
                for join in reversed(each.path):
                    removed = self._points_at(join, removed)
                yield removed

    def _find_removed(self, table: str, waived: frozenset[str]) -> RowFilter | None:
        """The removed rows whose removal cascades to the rows that point at them."""
        return _combined(exp.or_, [*self._failing(table, waived), *self._inherited(table, waived)])

    def _failing(self, table: str, waived: frozenset[str]) -> list[RowFilter]:
        rules, own = self._catalog.project.rules, self._own.get(table, {})
        return [_negated(own[name]) for name in own if rules[name].cascade and name not in waived]

    def _inherited(self, table: str, waived: frozenset[str]) -> list[RowFilter]:
        """The ways in which a row points at a removed row."""
        above = self._above(table)
        if not any(self._failing(name, waived) for name in above):
            return []
        cycle = sorted(name for name in above if table in self._above(name)) if table in above else []

        def from_outside(name: str) -> list[RowFilter]:
            joins = (join for join in self._joins.get(name, ()) if join.one not in cycle)
            return [self._points_at(join, removed) for join in joins if (removed := self._removed(join.one, waived))]

        if not cycle:
            return from_outside(table)
        if self._syntax.unrolls_recursion:
            message = "A rule cascades round a loop of joins, which this database cannot follow."
            raise Refusal("too_costly", message, "In tieout.yaml, drop the join that closes the loop, or the cascade.")
        seeds = {name: _combined(exp.or_, [*self._failing(name, waived), *from_outside(name)]) for name in cycle}
        joins = [join for name in cycle for join in self._joins[name] if join.one in cycle]
        whole = _combined(exp.or_, list(filter(None, seeds.values())))
        assert whole is not None
        conditions = {name: seed.condition if seed else None for name, seed in seeds.items()}
        reached = cycles.reached(
            table, conditions, joins, self._catalog.all_tables, self._tables.taken, self._times, self._syntax
        )
        secret = whole.secret or any(map(self._join_is_secret, joins))
        return [*from_outside(table), RowFilter(reached, whole.rules, secret, whole.lookups + len(joins))]

    def _visible(self, table: str, own: dict[str, list[RowFilter]], path: frozenset[str]) -> RowFilter | None:
        """A role sees a row only if it sees each row that it points at.

        A join back into a table on the path is not followed: a chain of managers ends in a NULL key, which would hide
        every row.
        """
        path |= {table}
        filters = list(own.get(table, ()))
        for join in self._joins.get(table, ()):
            leads_to_filter = join.one not in path and (join.one in own or self._above(join.one, path) & own.keys())
            if leads_to_filter and (parent := self._visible(join.one, own, path)):
                filters.append(self._points_at(join, parent))
        return _combined(exp.and_, filters)

    def _above(self, table: str, avoided: Collection[str] = ()) -> set[str]:
        """The tables that one or more joins lead to."""

        def parents(name: str) -> set[str]:
            return {join.one for join in self._joins.get(name, ())}.difference(avoided)

        return set().union(*map(parents, reach(table, parents)))

    def _points_at(self, join: Join, rows: RowFilter) -> RowFilter:
        child, parent = self._catalog.all_tables[join.many], self._catalog.all_tables[join.one]
        many, one = (exp.to_identifier(table.info.name, quoted=True) for table in (child, parent))
        ours = [child.value(name, many) for name in join.many_columns]
        theirs = [parent.value(name, one) for name in join.one_columns]
        same_name = child.info.name.casefold() == parent.info.name.casefold()
        would_loop = self._syntax.loops_over_exists and parent.indexed.isdisjoint(join.one_columns)
        condition: exp.Expr
        if join.valid:
            alias = exp.to_identifier(f"{parent.info.name}_in_force", quoted=True)
            picked = exp.select("*").from_(parent.node()).where(rows.condition).subquery(alias, copy=False)
            on = join_condition(join, partial(child.value, table=many), partial(parent.value, table=alias), self._times)
            condition = exp.Exists(this=exp.select("1").from_(picked, copy=False).where(on, copy=False))
        elif same_name or would_loop or self._syntax.looks_up_with_in:
            keys = exp.select(*theirs).from_(parent.node()).where(rows.condition)
            condition = is_among(ours, keys)
        else:
            matches = (key.eq(pointer) for key, pointer in zip(theirs, ours, strict=True))
            condition = exp.Exists(this=exp.select("1").from_(parent.node()).where(*matches, rows.condition))
        return RowFilter(condition, rows.rules, rows.secret or self._join_is_secret(join), rows.lookups + 1)

    def _join_is_secret(self, join: Join) -> bool:
        tables = self._catalog.all_tables
        sides = ((join.many, join.many_columns), (join.one, join.one_columns))
        return any(self._is_secret(tables[name], columns) for name, columns in sides)


def _write_out_computed_columns(resolved: ResolvedQuery) -> None:
    """A rule reads tables as the database has them."""
    for reference in resolved.references.values():
        node, field = reference.node, reference.target
        if isinstance(field, SourceField) and (table := field.source.table) and field.stored_name in table.computed:
            value = table.value(field.stored_name or "", field.source.name)
            is_output = isinstance(node.parent, exp.Select) and node.arg_key == "expressions"
            node.replace(exp.alias_(value, field.name, quoted=True, copy=False) if is_output else value)


def _negated(rows: RowFilter) -> RowFilter:
    """The other rows, among which are those for which the condition is NULL."""
    condition = rows.condition.copy()
    if not isinstance(condition, exp.Exists):
        condition = exp.Is(this=exp.Paren(this=condition), expression=exp.true())
    return RowFilter(exp.Not(this=condition), rows.rules, rows.secret, rows.lookups)


def _combined(connect: Callable[..., exp.Expr], filters: list[RowFilter]) -> RowFilter | None:
    if len(filters) < 2:
        return next(iter(filters), None)
    rules = tuple(dict.fromkeys(name for each in filters for name in each.rules))
    lookups = sum(each.lookups for each in filters)
    if lookups > MAX_LOOKUPS:
        message = f"{', '.join(rules)} would cascade along more than {MAX_LOOKUPS} paths of joins."
        raise Refusal("too_costly", message, "In tieout.yaml, filter these tables directly, without a cascade.")
    return RowFilter(
        connect(*(each.condition for each in filters)), rules, any(each.secret for each in filters), lookups
    )
