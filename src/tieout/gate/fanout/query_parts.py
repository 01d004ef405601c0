"""Parts of a checked query, copied so that they can run as queries of their own."""

from collections.abc import Collection, Iterable, Sequence

from sqlglot import exp

from tieout.sql.scopes import FromSource, OutputColumn, ResolvedQuery, SelectScope, SourceField, terms


def rows_of(source: FromSource) -> exp.Select:
    """All the rows of one entry in FROM, under the name that the query gives it."""
    entry = source.node.copy()
    entry.set("joins", None)
    entry.set("sample", None)
    if source.table and source.name and not entry.alias:
        entry.set("alias", exp.TableAlias(this=source.name.copy()))
    return exp.Select(from_=exp.From(this=entry))


def joined_rows(scope: SelectScope, resolved: ResolvedQuery, tests: Iterable[exp.Expr] = ()) -> exp.Select:
    """The rows of a SELECT's FROM and WHERE that pass the tests, without the terms that tie them to an outer row."""

    def own_terms(*conditions: exp.Expr) -> exp.Expr:
        own = (term for condition in conditions for term in terms(condition, exp.And) if not is_correlated(term))
        return exp.and_(exp.true(), *(detached(term, resolved) for term in own), copy=False)

    def is_correlated(node: exp.Expr) -> bool:
        return any(field.source.scope.node.depth < scope.node.depth for field in resolved.fields_in(node))

    written = scope.node.args
    rows = exp.Select(from_=written["from_"].copy())
    for join in written.get("joins") or ():
        rows.append("joins", copied := join.copy())
        copied.set("on", (on := join.args.get("on")) and own_terms(on))
    where = [written["where"].this] if written.get("where") else []
    return rows.where(own_terms(*where, *tests), copy=False)


def output_rows(
    scope: SelectScope, resolved: ResolvedQuery, values: Sequence[exp.Expr]
) -> tuple[exp.Select, list[exp.Expr]]:
    """The rows that a SELECT gives, and a column of them for each of the values, which are added to its outputs."""
    select, names = scope.node.copy(), [f"added_{number}" for number in range(len(values))]
    for value, name in zip(values, names, strict=True):
        select.append("expressions", exp.alias_(detached(resolved.unalias(value), resolved), name))
    return exp.Select().from_(exp.Subquery(this=select, alias=exp.TableAlias(this=exp.to_identifier("given_rows")))), [
        exp.column(name) for name in names
    ]


def with_its_ctes(query: exp.Select, resolved: ResolvedQuery) -> exp.Select:
    defined = [each.node.parent for each in resolved.queries.values() if isinstance(each.node.parent, exp.CTE)]
    needed: list[exp.Expr] = []
    for cte in reversed(defined):  # the resolver gave each a name of its own, and met those that it reads before it
        if any(table.name == cte.alias for reader in (query, *needed) for table in reader.find_all(exp.Table)):
            needed.insert(0, cte)
    if needed:
        recursive = any(cte.parent and cte.parent.args.get("recursive") for cte in needed)
        query.set("with_", exp.With(expressions=[cte.copy() for cte in needed], recursive=recursive))
    return query


def detached(value: exp.Expr, resolved: ResolvedQuery) -> exp.Expr:
    """A copy that can stand without the outputs of its SELECT."""
    copy = exp.paren(value)
    for written, copied in zip(value.find_all(exp.Column), list(copy.find_all(exp.Column)), strict=True):
        if (
            isinstance(output := resolved.target(written), OutputColumn)
            and written.parent_select is value.parent_select
        ):
            copied.replace(exp.paren(output.value))
    return copy


def columns(fields: Iterable[SourceField]) -> list[exp.Expr]:
    """In a fixed order, so that the same probe has the same SQL."""
    return sorted((field.node() for field in fields), key=str)


def computed_key(source: FromSource, known: Collection[SourceField], resolved: ResolvedQuery) -> list[exp.Expr]:
    """What is computed from a source's row alone and set equal to known values, such as the day of its time."""
    key = []
    for condition in source.scope.conditions:
        node = condition.node
        for ours, theirs in ((node.left, node.right), (node.right, node.left)) if isinstance(node, exp.EQ) else ():
            is_known = is_given(theirs, known, source.scope, resolved)
            is_computed = reads_only(source, ours, resolved) and not resolved.field_of(ours)
            if is_known and is_computed and condition.limits(source, resolved.fields_in(theirs)):
                key.append(detached(ours, resolved))
    return key


def own_filters(source: FromSource, resolved: ResolvedQuery) -> list[exp.Expr]:
    """The conditions that judge a source's row alone."""
    nodes = (condition.node for condition in source.scope.conditions if source in condition.restricts)
    return [detached(node, resolved) for node in nodes if reads_only(source, node, resolved)]


def is_given(value: exp.Expr, known: Collection[SourceField], scope: SelectScope, resolved: ResolvedQuery) -> bool:
    """Whether it reads only known fields, and those of an outer row."""
    return all(field in known or field.source.scope is not scope for field in resolved.fields_in(value))


def reads_only(source: FromSource, value: exp.Expr, resolved: ResolvedQuery) -> bool:
    return {field.source for field in resolved.fields_in(value)} == {source} and not value.find(exp.Query)
