"""The joins that the project file states, and those that the database declares."""

from collections.abc import Iterator, Mapping

from sqlglot import exp

from tieout.catalog.model import Column, Join, Table, Validity
from tieout.catalog.names import NameIndex, ProjectNames
from tieout.engines.syntax.base import Syntax
from tieout.errors import Refusal
from tieout.project import Evidence
from tieout.project.document import KeyPath
from tieout.project.kinds import TEMPORAL
from tieout.project.specs import JoinSpec, ValiditySpec

_FORM = "Write `many_table.column = one_table.column`, and join several such pairs with AND."

Side = tuple[str, tuple[str, ...]]


def read_joins(names: ProjectNames, tables: Mapping[str, Table], syntax: Syntax) -> tuple[Join, ...]:
    stated = (_stated(names, tables, syntax, spec, ("joins", n)) for n, spec in enumerate(names.project.joins))
    joins: dict[object, Join] = {}
    for join in (*stated, *_declared(tables)):
        # The two directions of a one-to-one join stay apart, because a cascade follows each on its own.
        joins.setdefault((join.many, join.one, frozenset(join.pairs), join.valid), join)
    return tuple(joins.values())


def _stated(names: ProjectNames, tables: Mapping[str, Table], syntax: Syntax, spec: JoinSpec, at: KeyPath) -> Join:
    mistake = names.project.mistake
    try:
        condition = syntax.parse(spec.on).unnest()
    except Refusal as refusal:
        raise mistake(at, refusal.message, _FORM) from None

    def end(node: exp.Expr) -> tuple[str, str]:
        if not isinstance(node, exp.Column) or not node.table:
            raise mistake(at, "each side of = must be a table's column.", _FORM)
        table = names.table(".".join(part.name for part in node.parts[:-1]), at)
        return table, names.column(table, node.name, at)

    pairs: list[tuple[tuple[str, str], tuple[str, str]]] = []
    for equality in condition.flatten() if isinstance(condition, exp.And) else [condition]:
        if not isinstance(equality, exp.EQ):
            raise mistake(at, "this is not an equality of columns.", _FORM)
        left, right = end(equality.left), end(equality.right)
        pairs.append((right, left) if pairs and left[0] != pairs[0][0][0] else (left, right))
    if len({(left[0], right[0]) for left, right in pairs}) > 1:
        raise mistake(at, "this joins more than two tables.", "Write one entry for each pair of tables.")

    many, one = ((ends[0][0], tuple(column for _, column in ends)) for ends in zip(*pairs, strict=True))
    if spec.valid:
        valid = _validity(names, tables[many[0]], tables[one[0]], spec.valid, (*at, "valid"))
        written = f"{_condition(many, one)} AND {_range(valid)}"
        return Join(*many, *one, spec.as_evidence("join", written), valid, spec.role)
    if _is_unique(tables, many) and tables[one[0]].unique_keys and not _is_unique(tables, one):
        message = f"the key is on the left, so this says that many {many[0]} rows point at one {one[0]} row."
        raise mistake(at, message, f"Put the many side first: `{_condition(one, many)}`.")
    return Join(*many, *one, spec.as_evidence("join", _condition(many, one)), role=spec.role)


def _validity(names: ProjectNames, many: Table, one: Table, spec: ValiditySpec, at: KeyPath) -> Validity:
    mistake = names.project.mistake

    def time(table: Table, key: str, written: str) -> Column:
        column = table.columns.get(names.column(table.name, written.removeprefix(f"{table.name}."), (*at, key)))
        if column is None or column.spec.mask:
            raise mistake((*at, key), f"{written} is hidden or masked.", "Name a column that callers can see.")
        if column.kind not in (*TEMPORAL, "text"):
            raise mistake((*at, key), f"{written} holds no dates.", "If it does, give it a `format`.")
        return column

    if not (date := spec.at or (many.time and many.time.name)):
        raise mistake(at, f"{many.name} has no date to look the row up on.", "Give it a `time`, or name one with `at`.")
    end = time(one, "through", spec.through) if spec.through else time(one, "to", spec.to or "")
    return Validity(time(many, "at", date), time(one, "from", spec.start), end, includes_end=bool(spec.through))


def _range(valid: Validity) -> str:
    at, start, end = valid.at.ref, valid.start.ref, valid.end.ref
    since = f"({start} IS NULL OR {start} <= {at})" if valid.start.nullable else f"{start} <= {at}"
    return f"{since} AND ({end} IS NULL OR {at} {'<=' if valid.includes_end else '<'} {end})"


def _declared(tables: Mapping[str, Table]) -> Iterator[Join]:
    by_relation = NameIndex((".".join(table.info.relation), table) for table in tables.values())
    for table in tables.values():
        for key in table.info.foreign_keys:
            if not (target := by_relation.find(f"{key.target_schema}.{key.target_table}")):
                continue
            spelt = NameIndex((column.name, column.name) for column in target.info.columns)
            one = target.name, tuple(spelt.find(column) or "" for column in key.target_columns)
            # MySQL and SQLite accept a foreign key to a part of a key, which points at many rows.
            is_partial = not _is_unique(tables, one) and any(set(one[1]) < set(whole) for whole in target.unique_keys)
            if all(one[1]) and not is_partial:
                many = table.name, key.columns
                yield Join(*many, *one, Evidence(kind="join", name=_condition(many, one), source="db_constraint"))


def _is_unique(tables: Mapping[str, Table], side: Side) -> bool:
    table, columns = side
    return tables[table].is_unique_on(columns)


def _condition(many: Side, one: Side) -> str:
    return " AND ".join(f"{many[0]}.{left} = {one[0]}.{right}" for left, right in zip(many[1], one[1], strict=True))
