"""Probes: small queries that look for repeats in the data, where no constraint rules them out. None if refused."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from sqlglot import exp

from tieout.catalog import Table
from tieout.gate.context import QueryContext
from tieout.gate.fanout.measures import MeasuredValue
from tieout.gate.fanout.query_parts import (
    columns,
    detached,
    joined_rows,
    output_rows,
    own_filters,
    rows_of,
    with_its_ctes,
)
from tieout.gate.fanout.ranges import NEXT_START, JoinRange
from tieout.sql.expressions import is_among
from tieout.sql.scopes import FromSource, SelectScope, SourceField
from tieout.sql.times import StoredTimes

SAMPLE_ROWS = 100_000

_ROW_ID = "sampled_row"


def chance_of_a_match(context: QueryContext, source: FromSource, key: Sequence[exp.Expr]) -> float | None:
    """That two of a table's rows agree in the key, from its first rows."""
    rows = rows_of(source).where(*map(_is_present, key)).limit(SAMPLE_ROWS)
    if not source.table or not (counted := _count_pairs(context, rows, key)):
        return None
    count, pairs = counted
    return pairs and pairs / (count * (count - 1))


def key_holds(context: QueryContext, table: Table, key: tuple[str, ...]) -> bool:
    """A key that only the project file states is relied on if all its rows were recently seen to differ in it."""
    if table.enforces(key):
        return True
    request, known = context.request, context.stated_keys
    if (question := (table, key, request.caller.role, frozenset(request.waive), context.is_approved)) not in known:
        parts = [exp.column(name, quoted=True) for name in key]
        rows = exp.Select().from_(table.node()).where(*map(_is_present, parts))
        known[question] = _repeats(context, rows, parts) is False
    return known[question]


def repeats_in_source(
    context: QueryContext, source: FromSource, key: Sequence[exp.Expr], *, is_joined_on: bool
) -> bool | None:
    """Whether two of the rows that pass its own filters agree in the key."""
    if context.resolved.made_from(source):
        return None
    rows = rows_of(source).where(*own_filters(source, context.resolved))
    if not is_joined_on or not key or _matches_nulls(source):
        return _repeats(context, rows, key)
    return _repeats(context, rows.where(*map(_is_present, key)), key, partial(_finds_a_match, context, source, key))


def ranges_overlap(
    context: QueryContext, source: FromSource, key: Sequence[exp.Expr], join_range: JoinRange
) -> bool | None:
    """Among the rows that agree in the key that it is joined on."""
    if context.resolved.made_from(source):
        return None
    rows = rows_of(source).where(*own_filters(source, context.resolved), _is_present(join_range.start))
    if key and source.table and (source.table.info.rows or 0) > SAMPLE_ROWS and not _matches_nulls(source):
        rows = rows.where(_finds_a_match(context, source, key))
    following = context.engine.syntax.next_value(rows, join_range.start, key)
    ordered = rows.select("*", exp.alias_(following, NEXT_START)).subquery(_name(source))
    overlaps = exp.select("COUNT(*)").from_(ordered).where(_is_present(exp.column(NEXT_START)), join_range.reaches_next)
    probe, request = with_its_ctes(overlaps, context.resolved), context.request
    question = (probe, request.caller.role, frozenset(request.waive), context.is_approved)
    if context.stated_keys.get(question):
        return False
    if (answer := context.run_probe(probe)) is None:
        return None
    if source.table and any(join.valid and join.one == source.table.name for join in context.policy.catalog.joins):
        context.stated_keys[question] = answer[0] == 0  # as for a key that the project states
    return bool(answer[0] > 0)


def repeats_in_join(
    context: QueryContext, measure: MeasuredValue, sources: set[FromSource], keys: Sequence[exp.Expr]
) -> bool | None:
    """Whether the rows that count toward a measure hold the same rows of the sources twice, with the same keys."""
    rows, group = _counted_rows(measure, keys, sources)
    identity = _identities(context, measure.scope, sources, rows)
    return None if identity is None else _repeats(context, rows, [*group, *identity])


def equal_values_in_join(context: QueryContext, measure: MeasuredValue, keys: Sequence[exp.Expr]) -> bool | None:
    """Whether different rows of a measure's sources have the same values and keys."""
    rows, group = _counted_rows(measure, keys, measure.sources)
    identity = _identities(context, measure.scope, measure.sources, rows)
    return (
        None if identity is None else _repeats(context, _once_each(rows, identity), [*group, *columns(measure.fields)])
    )


def equal_values_in_union(context: QueryContext, measures: Sequence[MeasuredValue]) -> bool | None:
    """Whether different rows of one table give equal rows in a UNION. Each measure is one branch's value from it."""
    branches = []
    for measure in measures:
        [source], resolved = measure.sources, measure.resolved
        if not (key := _primary_key(context, source)):
            return False  # its rows cannot be recognised from one branch to the next
        outputs = {f"output_{n}": detached(output.value, resolved) for n, output in enumerate(measure.scope.outputs)}
        rows = joined_rows(measure.scope, resolved).where(_is_present(detached(measure.value, resolved)))
        branches.append(_once_each(rows.select(*(exp.alias_(value, name) for name, value in outputs.items())), key))
    merged = exp.Select().from_(exp.union(*branches, copy=False).subquery("merged_rows"))
    return _repeats(context, merged, [exp.column(name) for name in outputs])


def repeats_in_grain(
    context: QueryContext,
    measure: MeasuredValue,
    grain: Sequence[exp.Expr],
    keys: Sequence[exp.Expr],
    output: exp.Expr | None = None,
) -> bool | None:
    """Whether two rows with the same keys hold one value of the grain; with DISTINCT, whether two values are equal.

    The rows are those that a SELECT gives, if the measure is in its `output`, and otherwise those that it reads.
    """
    resolved = context.resolved
    if output is None:
        rows, group = _counted_rows(measure, keys, set())
        identity, value = [detached(part, resolved) for part in grain], detached(measure.value, resolved)
    else:
        rows, (value, *parts) = output_rows(measure.scope, resolved, [output, *grain, *keys])
        identity, group = parts[: len(grain)], parts[len(grain) :]
        # Around the measure, a CASE can leave it in one row of several, with 0 in the others.
        rows = rows.where(_is_present(value) if resolved.unalias(output) is measure.value else value.neq(0))
    if measure.is_distinct:
        return _repeats(context, _once_each(rows, identity), [*group, value])
    return _repeats(context, rows, [*group, *identity])


def spans_dates(
    context: QueryContext, measure: MeasuredValue, dates: Iterable[SourceField], keys: Sequence[exp.Expr]
) -> bool | None:
    """Whether the rows that count toward a measure have two different dates with the same keys."""
    times = StoredTimes(context.policy.catalog.project, context.engine)

    def day(field: SourceField) -> exp.Expr:
        stored = context.resolved.base_field(field)
        if not stored or not stored.column or stored.column.kind == "date":
            return field.node()
        return context.engine.period_label(times.local(field.node(), stored.column), "day")

    rows, group = _counted_rows(measure, keys, set())
    return _repeats(context, _once_each(rows, sorted(map(day, dates), key=str)), group)


def _counted_rows(
    measure: MeasuredValue, keys: Sequence[exp.Expr], sources: set[FromSource]
) -> tuple[exp.Select, list[exp.Expr]]:
    """The joined rows in which the sources, or else the whole measure, have a value; and the keys of their groups."""
    resolved, scope = measure.resolved, measure.scope
    values = columns(field for field in measure.fields if field.source in sources) or [
        detached(measure.value, resolved)
    ]
    rows = joined_rows(scope, resolved, measure.tests).where(exp.or_(*map(_is_present, values)))
    keys = [*map(resolved.unalias, keys), *(equality.node for equality in scope.equalities if not equality.needs)]
    unnested = (value for value in resolved.unnested_outputs(scope) if not any(value is key for key in keys))
    rows.set("expressions", [exp.alias_(value, f"unnested_{number}") for number, value in enumerate(unnested)])
    return rows, [detached(part, resolved) for part in keys]


def _once_each(rows: exp.Select, identity: Sequence[exp.Expr]) -> exp.Select:
    return rows.select(*(exp.alias_(part, f"row_{number}") for number, part in enumerate(identity))).distinct()


def _matches_nulls(source: FromSource) -> bool:
    return any(condition.node.find(exp.NullSafeEQ) for condition in source.scope.conditions)


def _finds_a_match(context: QueryContext, source: FromSource, key: Sequence[exp.Expr]) -> exp.Expr:
    """Picks the keys that the join uses, which spares grouping all of a large table. It cannot pick a NULL."""
    matched = joined_rows(source.scope, context.resolved).select(*(part.copy() for part in key))
    return is_among(key, matched)


def _repeats(
    context: QueryContext, rows: exp.Select, key: Sequence[exp.Expr], matters: Callable[[], exp.Expr] = exp.true
) -> bool | None:
    """The first rows can show a repeat quickly, but only all that matter can show that there is none."""
    counted = _count_pairs(context, rows.limit(SAMPLE_ROWS), key)
    if counted == (SAMPLE_ROWS, 0):
        counted = _count_pairs(context, rows.where(matters()), key)
    return None if counted is None else counted[1] > 0


def _count_pairs(context: QueryContext, rows: exp.Select, key: Sequence[exp.Expr]) -> tuple[float, float] | None:
    """The number of rows, and of the ordered pairs of them that agree in the key."""
    named = {f"key_{number}": part for number, part in enumerate(key)}
    rows = rows.select("1 AS one", *(exp.alias_(part, name) for name, part in named.items()))
    groups = exp.select("COUNT(*) AS n").from_(rows.subquery("sample_rows")).group_by(*named)
    totals = exp.select("SUM(n)", "SUM(n * (n - 1))").from_(groups.subquery("sample_groups"))
    answer = context.run_probe(with_its_ctes(totals, context.resolved))
    return None if answer is None else (float(answer[0] or 0), float(answer[1] or 0))


def _identities(
    context: QueryContext, scope: SelectScope, sources: set[FromSource], rows: exp.Select
) -> list[exp.Expr] | None:
    identities = [_identity(context, source, rows) for source in scope.sources if source in sources]
    return [part for identity in identities for part in identity] if all(identities) else None


def _identity(context: QueryContext, source: FromSource, rows: exp.Select) -> list[exp.Expr]:
    """Columns that tell a source's rows apart. With no key to do it, they are numbered where `rows` reads them."""
    if key := _primary_key(context, source):
        return key
    entries = (clause.this for clause in (rows.args["from_"], *rows.args.get("joins", ())))
    entry = next((entry for entry in entries if entry == source.node and not entry.args.get("joins")), None)
    if entry is None:
        return []
    numbered = context.engine.syntax.with_row_ids(rows_of(source).select("*"), _ROW_ID)
    numbered = numbered.where(*own_filters(source, context.resolved))  # no planner moves them under the numbering
    if context.resolved.made_from(source):
        entry.replace(exp.Lateral(this=numbered.subquery(), alias=exp.TableAlias(this=_name(source))))
    else:
        entry.replace(numbered.subquery(_name(source)))
    return [exp.column(_ROW_ID, _name(source))]


def _primary_key(context: QueryContext, source: FromSource) -> list[exp.Expr]:
    """Empty if it has none that the caller may compare."""
    names = source.table.primary_key if source.table else ()
    key = [field for field in source.fields if field.stored_name in names]
    return [] if any(map(context.is_masked, key)) else columns(key)


def _name(source: FromSource) -> exp.Identifier:
    return source.name.copy() if source.name else exp.to_identifier(f"unnamed_{source.scope.sources.index(source)}")


def _is_present(value: exp.Expr) -> exp.Expr:
    return exp.paren(value).is_(exp.null()).not_()
