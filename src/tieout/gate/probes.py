"""Asking the data what repeats, where no constraint says. An answer is None if the question was refused."""

from collections.abc import Collection, Iterable, Sequence

from sqlglot import exp

from tieout.catalog import Table
from tieout.gate.draft import Draft
from tieout.gate.scopes import Field, Output, Resolved, Scope, Source, terms

SAMPLE_ROWS = 100_000
MAX_VERIFIED_ROWS = 1_000_000
"""The keys that the project states for a larger table are taken on trust."""

_ROW_ID = "sampled_row"


def chance_of_a_match(draft: Draft, source: Source, key: Sequence[exp.Expr]) -> float | None:
    """That two of a table's rows agree in the key, from its first rows."""
    counted = source.table and _count_pairs(draft, _keyed_rows(source.table, key).limit(SAMPLE_ROWS), key)
    if not counted:
        return None
    count, pairs = counted
    return pairs and pairs / (count * (count - 1))


def key_holds(draft: Draft, table: Table, key: tuple[str, ...]) -> bool:
    """A key that only the project file states holds unless the data has lately been seen to repeat it."""
    if table.enforces(key) or (table.info.rows or 0) > MAX_VERIFIED_ROWS:
        return True
    request, known = draft.request, draft.stated_keys
    if (question := (table, key, request.caller.role, frozenset(request.waive), draft.is_approved)) not in known:
        columns = [exp.column(name, quoted=True) for name in key]
        counted = _count_pairs(draft, _keyed_rows(table, columns).limit(MAX_VERIFIED_ROWS), columns)
        known[question] = not counted or counted[1] == 0
    return known[question]


def repeats_in_table(
    draft: Draft, table: Table, key: Sequence[exp.Expr], filters: Sequence[exp.Expr] = (), *, reads_all: bool = True
) -> bool | None:
    """Whether two of the rows that pass the filters agree in the key."""
    return _repeats(draft, _keyed_rows(table, key).where(*filters), key, reads_all=reads_all)


def repeats_in_join(
    draft: Draft, scope: Scope, measured: Collection[Field], sources: set[Source], keys: Sequence[exp.Expr]
) -> bool | None:
    """Whether a SELECT's FROM and WHERE give the same rows of the sources twice, with the same keys."""
    resolved = draft.resolved
    spread = resolved.spread_outputs(scope)
    rows = _joined_rows(scope, resolved).where(exp.or_(*sorted((_is_present(f.node()) for f in measured), key=str)))
    keys = [*map(resolved.meaning, keys), *(link.node for link in scope.links if not link.needs)]
    for number, value in enumerate(value for value in spread if not any(value is key for key in keys)):
        rows.append("expressions", exp.alias_(value, f"spread_{number}"))
    keys = [_without_aliases(key, resolved) for key in keys]
    for source in scope.sources:
        if source in sources:
            if not (identity := _identity(source, rows, draft)):
                return None
            keys += identity
    return _repeats(draft, rows, keys, reads_all=True)


def _repeats(draft: Draft, rows: exp.Select, key: Sequence[exp.Expr], *, reads_all: bool) -> bool | None:
    """The first rows can show a repeat quickly, but only all of them can show that there is none."""
    counted = _count_pairs(draft, rows.limit(SAMPLE_ROWS), key)
    if counted == (SAMPLE_ROWS, 0):
        counted = _count_pairs(draft, rows, key) if reads_all else None
    return None if counted is None else counted[1] > 0


def _keyed_rows(table: Table, key: Sequence[exp.Expr]) -> exp.Select:
    return exp.select("1 AS one").from_(table.node()).where(*map(_is_present, key))


def _count_pairs(draft: Draft, rows: exp.Select, key: Sequence[exp.Expr]) -> tuple[float, float] | None:
    """The number of rows, and of the ordered pairs of them that agree in the key."""
    columns = {f"key_{number}": part for number, part in enumerate(key)}
    rows = rows.select(*(exp.alias_(part, name) for name, part in columns.items()))
    groups = exp.select("COUNT(*) AS n").from_(rows.subquery("sample_rows")).group_by(*columns)
    answer = draft.ask(exp.select("SUM(n)", "SUM(n * (n - 1))").from_(groups.subquery("sample_groups")))
    return None if answer is None else (float(answer[0] or 0), float(answer[1] or 0))


def _joined_rows(scope: Scope, resolved: Resolved) -> exp.Select:
    """A SELECT's FROM and WHERE as a query: with their CTEs, and without what ties them to an outer row."""

    def own_terms(condition: exp.Expr) -> exp.Expr:
        own = (term for term in terms(condition, exp.And) if not is_correlated(term))
        return exp.and_(exp.true(), *(_without_aliases(term, resolved) for term in own), copy=False)

    def is_correlated(node: exp.Expr) -> bool:
        return any(field.source.scope.node.depth < scope.node.depth for field in resolved.fields_in(node))

    rows, written = exp.select("1 AS one"), scope.node.args
    rows.set("from_", written["from_"].copy())
    for join in written.get("joins") or ():
        rows.append("joins", copied := join.copy())
        copied.set("on", (on := join.args.get("on")) and own_terms(on))
    if where := written.get("where"):
        rows = rows.where(own_terms(where.this), copy=False)
    defined = [query.node.parent for query in resolved.queries.values() if isinstance(query.node.parent, exp.CTE)]
    needed: list[exp.Expr] = []
    for cte in reversed(defined):  # the resolver gave each a name of its own, and met those that it reads before it
        if any(table.name == cte.alias for reader in (rows, *needed) for table in reader.find_all(exp.Table)):
            needed.insert(0, cte)
    if needed:
        recursive = any(cte.parent and cte.parent.args.get("recursive") for cte in needed)
        rows.set("with_", exp.With(expressions=[cte.copy() for cte in needed], recursive=recursive))
    return rows


def _identity(source: Source, rows: exp.Select, draft: Draft) -> list[exp.Expr]:
    """Columns that tell a source's rows apart. With no key to do it, they are numbered where `rows` reads them."""
    names = source.table.primary_key if source.table else ()
    key = [field for field in source.fields if field.stored_name in names]
    if key and not any(map(draft.is_masked, key)):
        return [field.node() for field in key]
    entries = (clause.this for clause in (rows.args["from_"], *rows.args.get("joins", ())))
    entry = next((entry for entry in entries if entry == source.node and not entry.args.get("joins")), None)
    if entry is None:
        return []
    name = source.name or exp.to_identifier(f"unnamed_{source.scope.sources.index(source)}")
    numbered = exp.select("*", exp.alias_(exp.Window(this=exp.RowNumber()), _ROW_ID)).from_(entry.copy())
    if draft.resolved.made_from(source):
        entry.replace(exp.Lateral(this=numbered.subquery(), alias=exp.TableAlias(this=name.copy())))
    else:
        entry.replace(numbered.subquery(name.copy()))
    return [exp.column(_ROW_ID, name.copy())]


def _without_aliases(value: exp.Expr, resolved: Resolved) -> exp.Expr:
    """A copy that can stand without the outputs of its SELECT."""
    copy = exp.paren(value)
    for written, copied in zip(value.find_all(exp.Column), list(copy.find_all(exp.Column)), strict=True):
        if isinstance(output := resolved.target(written), Output) and written.parent_select is value.parent_select:
            copied.replace(exp.paren(output.value))
    return copy


def _is_present(value: exp.Expr) -> exp.Expr:
    return exp.paren(value).is_(exp.null()).not_()


def stored_columns(fields: Iterable[Field]) -> list[exp.Expr]:
    return [exp.column(name, quoted=True) for name in sorted(field.stored_name or "" for field in fields)]


def computed_key(source: Source, known: Collection[Field], resolved: Resolved) -> list[exp.Expr]:
    """What is computed from a table's row alone and set equal to known values, such as the day of its time."""
    key = []
    for condition in source.scope.conditions:
        node = condition.node
        for ours, theirs in ((node.left, node.right), (node.right, node.left)) if isinstance(node, exp.EQ) else ():
            needed = resolved.fields_in(theirs)
            is_known = all(field in known or field.source.scope is not source.scope for field in needed)
            is_computed = _reads_only(source, ours, resolved) and not resolved.field_of(ours)
            if is_known and is_computed and condition.limits(source, needed):
                key.append(_over_table(ours, resolved))
    return key


def own_filters(source: Source, resolved: Resolved) -> list[exp.Expr]:
    """The conditions that judge a table's row alone."""
    nodes = (condition.node for condition in source.scope.conditions if source in condition.restricts)
    return [_over_table(node, resolved) for node in nodes if _reads_only(source, node, resolved)]


def _reads_only(source: Source, value: exp.Expr, resolved: Resolved) -> bool:
    sources = {field.source for field in resolved.fields_in(value)}
    return source.table is not None and sources == {source} and not value.find(exp.Query)


def _over_table(value: exp.Expr, resolved: Resolved) -> exp.Expr:
    copy = exp.paren(value)
    for written, copied in zip(value.find_all(exp.Column), list(copy.find_all(exp.Column)), strict=True):
        if field := resolved.field_of(written):
            copied.replace(*stored_columns([field]))
    return copy
