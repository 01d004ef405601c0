"""Walking a query's SELECTs, CTEs and FROM clauses, to learn what each can see.

The SQL is left as it was written, but for this: every table gets its exact name, and every CTE a name that no table
has. So the database cannot read any table but the ones found here, however its own scoping differs.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from sqlglot import exp

from tieout.engines.syntax import Syntax
from tieout.errors import Refusal
from tieout.gate.binder import Binder, Place
from tieout.gate.from_clause import FromClause
from tieout.gate.links import links_in
from tieout.gate.scopes import Field, Output, Query, Resolved, Scope, Source
from tieout.gate.tables import Tables

MAX_SOURCES = 500


@dataclass(eq=False)
class _Cte:
    node: exp.CTE
    name: exp.Identifier
    context: "_Context | None"
    """What it can see. None once it is being read."""
    query: Query | None = None


@dataclass(frozen=True)
class _Context:
    outer: Place | None
    ctes: Mapping[str, _Cte]


def resolve(tree: exp.Expr, tables: Tables, syntax: Syntax, prepare: Callable[[Scope], None] | None = None) -> Resolved:
    """`prepare` may rewrite each SELECT once its sources are known, and before its names are bound."""
    resolver = _Resolver(tables, syntax, prepare)
    resolver.query(tree, _Context(None, {}))
    # A table in a clause that the resolver does not enter would be read without its rules.
    found = {id(source.node) for scope in resolver.resolved.scopes for source in scope.sources}
    for node in tree.find_all(exp.Table, exp.Columns):
        if isinstance(node, exp.Columns):
            raise Refusal("syntax_error", "COLUMNS cannot stand there.", "Name the columns.")
        if id(node) not in found:
            message = f"The table {node.name} cannot be read there."
            raise Refusal("syntax_error", message, "Write a constant in its place.")
    for scope in resolver.resolved.scopes:
        scope.links = links_in(scope, resolver.resolved)
    return resolver.resolved


class _Resolver:
    def __init__(self, tables: Tables, syntax: Syntax, prepare: Callable[[Scope], None] | None) -> None:
        self.tables, self.syntax, self._prepare = tables, syntax, prepare
        self.resolved = Resolved(syntax)
        self._cte_names: set[str] = set()
        self._sources = 0

    def query(self, node: exp.Expr, context: _Context, defines: _Cte | None = None) -> Query:
        query = Query(node, [])
        pending = [(node, context)]
        combined: list[tuple[exp.Expr, _Context]] = []
        by_name: list[exp.Expr] = []
        while pending:  # a loop, since a chain of UNIONs nests as deep as it is long
            part, context = pending.pop()
            context = self._with(part, context)
            query.limits += filter(None, (part.args.get("limit"), part.args.get("offset")))
            if isinstance(part, exp.SetOperation | exp.Subquery):
                pending += [(side, context) for side in (part.args.get("expression"), part.this) if side]
                query.compares_rows |= isinstance(part, exp.Except | exp.Intersect) or bool(part.args.get("distinct"))
                combined.append((part, context))
                if part.args.get("by_name") and (
                    query.branches or not isinstance(part.expression.unnest(), exp.Select)
                ):
                    hint = "Chain the SELECTs without parentheses, or list their columns in one order."
                    raise Refusal("syntax_error", "BY NAME cannot be nested in another set operation.", hint)
                by_name += [part.expression.unnest()] if part.args.get("by_name") else []
                continue
            query.branches.append(self._select(part, context))
            if isinstance(part, exp.Values):
                combined.append((part, context))
            if any(part is select for select in by_name):
                self._align_by_name(query)
            if defines:
                defines.query = query  # from its second branch on, a recursive CTE can read itself
            if len(query.branches[-1].outputs) != len(query.outputs):
                hint = "Give each the same number of columns, in the same order."
                raise Refusal("syntax_error", "The SELECTs of a set operation differ in width.", hint)
        for part, context in combined:
            self._binder(context).bind_combined(part, query, context.outer)
        self.resolved.queries[id(node)] = query
        return query

    def _align_by_name(self, query: Query) -> None:
        """Puts the last branch's outputs in the order of the others, with NULL for what a branch lacks."""
        *earlier, last = query.branches
        own = {self.syntax.fold(output.name): output for output in last.outputs}
        last.outputs = [
            own.pop(self.syntax.fold(output.name), Output(output.name, exp.null(), last)) for output in query.outputs
        ]
        last.outputs += own.values()
        for branch in earlier:
            branch.outputs += (Output(output.name, exp.null(), branch) for output in own.values())

    def _binder(self, context: _Context) -> Binder:
        return Binder(self.resolved, lambda node, place: self.query(node, replace(context, outer=place)))

    def _with(self, node: exp.Expr, context: _Context) -> _Context:
        if not (clause := node.args.get("with_")):
            return context
        recursive = clause.args.get("recursive") or self.syntax.recursion_is_implicit
        ctes, own = dict(context.ctes), []
        for definition in clause.expressions:
            alias = definition.args["alias"]
            visible = ctes if recursive and self.syntax.ctes_see_ahead else dict(ctes)
            cte = _Cte(definition, self._cte_name(alias.this), replace(context, ctes=visible))
            ctes[self.syntax.key(alias.this)] = cte
            if recursive:
                visible[self.syntax.key(alias.this)] = cte
            alias.set("this", cte.name)
            own.append(cte)
        *_, last = (self._defined(cte) for cte in own)
        for marker in filter(None, map(clause.args.get, ("search", "cycle"))):
            added = [self.syntax.spelling(name) for name in (marker.expression, marker.args.get("using")) if name]
            for branch in last.branches if last else ():
                branch.outputs += (Output(name, exp.null(), branch) for name in added)
        return replace(context, ctes=ctes)

    def _defined(self, cte: _Cte) -> Query | None:
        """None within its own first branch, where its name is still a table's."""
        if context := cte.context:
            cte.context = None
            self.query(cte.node.this, context, defines=cte)
        return cte.query

    def _cte_name(self, written: exp.Identifier) -> exp.Identifier:
        name = stem = f"cte_{written.name.encode()[:48].decode(errors='ignore')}"
        number = 1
        while name.casefold() in self._cte_names or name.casefold() in self.tables.taken:
            number += 1
            name = f"{stem}_{number}"
        self._cte_names.add(name.casefold())
        return exp.Identifier(this=name, quoted=written.quoted)

    def _select(self, node: exp.Expr, context: _Context) -> Scope:
        scope, binder = Scope(node), self._binder(context)
        if isinstance(node, exp.Values):
            binder.bind_values(scope, context.outer)
        elif isinstance(node, exp.Select):
            FromClause(scope, binder, context.outer, lambda entry: self._source(entry, scope, context)).read()
            if self._prepare:
                self._prepare(scope)
            binder.bind_select(scope, context.outer)
        else:
            raise Refusal("syntax_error", f"`{self.syntax.render(node)[:60]}` is not a query.", "Write a SELECT there.")
        self.resolved.scopes.append(scope)
        return scope

    def _source(self, node: exp.Expr, scope: Scope, context: _Context) -> Source:
        self._sources += 1
        if self._sources > MAX_SOURCES:
            raise Refusal("too_costly", f"The query reads more than {MAX_SOURCES} tables.", "Split it up.")
        alias = node.args.get("alias") or (node.this.args.get("alias") if isinstance(node, exp.Lateral) else None)
        source = Source(node, alias and alias.this, scope)
        # Each entry is taken to see those before it. Where that needs LATERAL, the database says so.
        place = Place(scope, "from_", context.outer)
        if isinstance(node, exp.Values) or isinstance(node.this, exp.Query | exp.Values):
            source.query = self.query(
                node if isinstance(node, exp.Values) else node.this, replace(context, outer=place)
            )
            names = [output.name for output in source.query.outputs]
        elif isinstance(node.this, exp.Anonymous):
            self._binder(context).bind(node.this, place)
            names = self._function(source, len(alias.columns) if alias else 0)
        elif isinstance(node.this, exp.JSONTable):
            self._binder(context).bind(node.this, place)
            names = [column.name for column in node.this.find_all(exp.JSONColumnDef, bfs=False) if column.this]
        elif isinstance(node, exp.Table) and isinstance(node.this, exp.Identifier):
            names = self._named(source, node, context)
        else:
            raise Refusal("table_not_allowed", "FROM holds something that is not a table.", "Name a table or a query.")

        shown = self._renamed(names, alias)
        stored = names if source.table else [None] * len(names)
        source.fields = [Field(source, name, stored[n], n) for n, name in enumerate(shown)]
        implicit = self.tables.implicit_columns(source.table) if source.table else ()
        for field in (*source.fields, *(Field(source, name, name) for name in implicit)):
            source.by_key.setdefault(self.syntax.fold(field.name), field)
        source.whole = shown != names
        if source.query:
            source.query.readers.append(source)
        return source

    def _named(self, source: Source, node: exp.Table, context: _Context) -> list[str]:
        written: exp.Identifier = node.this
        cte = None if node.args.get("db") else context.ctes.get(self.syntax.key(written))
        if cte and (query := self._defined(cte)):
            source.query = query
            names = self._renamed([output.name for output in query.outputs], cte.node.args["alias"])
            node.set("this", cte.name.copy())
        else:
            source.table = self.tables.find(node)
            names = self.tables.columns(source.table)
            exact = source.table.node()
            for part in ("this", "db", "catalog"):
                node.set(part, exact.args.get(part))
        for hint in ("hints", "indexed"):  # they change no result, but could put rows in the order of a secret
            node.set(hint, None)
        if source.name is None:
            source.name = written
            if node.name != self.syntax.spelling(written):
                node.set("alias", exp.TableAlias(this=written))
        return names

    def _function(self, source: Source, listed: int) -> list[str]:
        call = source.node.this
        function = self.syntax.call_name(call) or ""
        source.name = source.name or exp.Identifier(this=function, quoted=False)
        names = list(self.syntax.table_functions.get(function) or [self.syntax.spelling(source.name)])
        names += [""] * (listed - len(names))
        return [*names, "ordinality"] if source.node.args.get("ordinality") else names

    def _renamed(self, names: list[str], alias: exp.TableAlias | None) -> list[str]:
        listed = (
            [column.this if isinstance(column, exp.ColumnDef) else column for column in alias.columns] if alias else []
        )
        if len(listed) > len(names):
            message = f"{len(listed)} column names are given for {len(names)} columns."
            raise Refusal("syntax_error", message, "Give one name for each column.")
        return [*map(self.syntax.spelling, listed), *names[len(listed) :]]
