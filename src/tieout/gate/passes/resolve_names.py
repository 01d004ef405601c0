"""Every table and column must be one that the caller may read."""

from itertools import groupby

from sqlglot import exp

from tieout.engines.syntax.base import MAX_LENGTH
from tieout.errors import Refusal
from tieout.gate.context import QueryContext
from tieout.gate.passes.check_cost import check_constants
from tieout.sql.resolver import resolve
from tieout.sql.scopes import SelectScope, SourceField


def resolve_names(context: QueryContext) -> None:
    syntax, has_sets = context.engine.syntax, any(isinstance(node, exp.Columns) for node in context.nodes)
    prepare = _ColumnsExpander(context).expand if has_sets else None
    context.resolved = resolve(context.tree, context.policy.tables, syntax, prepare)


class _ColumnsExpander:
    """Replaces DuckDB's `COLUMNS(…)` with the columns that it picks, so that the other passes see each of them.

    The database does the picking, from a row of constants that has the names which the caller may see.
    """

    def __init__(self, context: QueryContext) -> None:
        self._engine, self._syntax, self._limits = context.engine, context.engine.syntax, context.limits
        self._room = MAX_LENGTH

    def expand(self, scope: SelectScope) -> None:
        """An output or a sort key is repeated for each column, and WHERE must hold for each."""
        select, order = scope.node, scope.node.args.get("order")
        for item in [*select.expressions, *(order.expressions if order else ())]:
            if copies := self._copies(item, scope):
                item.replace(copies)
        if (where := select.args.get("where")) and (copies := self._copies(where.this, scope)):
            where.set("this", exp.and_(*copies, copy=False))

    def _copies(self, item: exp.Expr, scope: SelectScope) -> list[exp.Expr]:
        """None are needed where it holds no COLUMNS, or only `*COLUMNS`, which becomes arguments."""
        for call in _calls(item):
            if call.args.get("unpack") and call is not item and call.index is not None:
                call.replace([column for column, _ in self._pick(call, call, scope)])
        if not (calls := _calls(item)):
            return []
        if any(call != calls[0] or call.args.get("unpack") for call in calls):
            raise _refusal("An expression can only repeat over one set of COLUMNS.")
        copies: list[exp.Expr] = []
        for column, name in self._pick(calls[0], item, scope):
            copy = exp.paren(item.unalias())
            for call in _calls(copy):
                call.replace(column.copy())
            is_output = item.parent is scope.node
            copies.append(exp.alias_(copy.this, name, quoted=True) if is_output else copy.this)
        return copies

    def _pick(self, call: exp.Columns, item: exp.Expr, scope: SelectScope) -> list[tuple[exp.Column, str]]:
        """Each column, with the name that the item's alias gives it."""
        if call.find(exp.Query, exp.Table) or any(star.args.get("replace") for star in call.find_all(exp.Star)):
            raise _refusal("COLUMNS cannot hold a subquery or REPLACE.")
        fields = self._offered(call, scope)
        picks = exp.Columns(this=call.this.copy())
        query = exp.select(exp.alias_(picks, item.args["alias"]) if isinstance(item, exp.Alias) else picks)
        for place, (source, own) in enumerate(groupby(enumerate(fields), lambda entry: entry[1].source)):
            constants = exp.select(*(exp.alias_(exp.convert(n), field.name, quoted=True) for n, field in own))
            row = constants.subquery(source.name and source.name.copy(), copy=False)
            query = query.join(row, copy=False) if place else query.from_(row, copy=False)
        check_constants(query.walk(), self._limits)
        picked = self._engine.fetch(self._syntax.render(query), self._limits)
        self._room -= len(fields) + len(picked.columns) * len(self._syntax.render(item))
        if self._room < 0:
            message = f"With COLUMNS expanded, the SQL is longer than {MAX_LENGTH:,} characters."
            raise Refusal("too_costly", message, "Pick fewer columns.")
        return [(self._column(fields[n], call), name) for n, name in zip(picked.rows[0], picked.columns, strict=True)]

    def _offered(self, call: exp.Columns, scope: SelectScope) -> list[SourceField]:
        if not _is_of_one_table(call):
            return scope.star
        key = self._syntax.key(call.this.args["table"])
        named = (source for source in scope.sources if source.name and self._syntax.key(source.name) == key)
        return [field for source in named for field in source.fields]

    def _column(self, field: SourceField, call: exp.Columns) -> exp.Column:
        key, column = self._syntax.fold(field.name), field.node()
        if field.source.by_key[key] is not field:
            raise _refusal(f"A subquery has two columns named {field.name}.")
        if not _is_of_one_table(call) and any(self._syntax.fold(f.name) == key for f in field.source.scope.merged):
            column.set("table", None)  # the column of USING, which after a FULL JOIN is that of neither side
        return column


def _calls(item: exp.Expr) -> list[exp.Columns]:
    nodes = item.walk(prune=lambda node: isinstance(node, exp.Query | exp.Columns))
    return [node for node in nodes if isinstance(node, exp.Columns)]


def _is_of_one_table(call: exp.Columns) -> bool:
    return isinstance(call.this, exp.Column) and call.this.is_star


def _refusal(message: str) -> Refusal:
    return Refusal("syntax_error", message, "Name the columns.")
