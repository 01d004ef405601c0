"""Keys and joins, from entities, tests and constraints. A key is taken only if no two rows share it."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache

from tieout.onboarding.dbt.draft import SOURCE, Draft, DraftTable, Entry, ModelTable
from tieout.onboarding.dbt.manifest import DbtProject, Entity, Node
from tieout.onboarding.dbt.tables import DbtTables
from tieout.onboarding.trial import invalid_definition

Columns = tuple[str, ...]
Repeats = Callable[[str, Columns], bool]
"""Whether the data shows that two rows of a table agree in the columns."""


@dataclass(frozen=True, eq=False)
class DraftJoin:
    many: DraftTable
    one: DraftTable
    pairs: tuple[tuple[str, str], ...]
    name: str
    """For the role, if it needs one."""
    valid: Entry | None = None
    role: str | None = None

    @property
    def is_same_row(self) -> bool:
        """Two semantic models of one table can share an entity, and then no join is needed."""
        return self.many.name == self.one.name and all(ours == theirs for ours, theirs in self.pairs)

    @property
    def on(self) -> str:
        return " AND ".join(f"{self.many.ref(ours)} = {self.one.ref(theirs)}" for ours, theirs in self.pairs)


EntityJoins = dict[tuple[str, str, str], DraftJoin]
"""By the semantic model on the many side, the entity, and the semantic model on the one side."""


def add_keys_and_joins(dbt: DbtProject, tables: DbtTables, draft: Draft, repeats: Repeats) -> EntityJoins:
    repeats = cache(repeats)
    for table, key in _keys(dbt, tables):
        with draft.attempt(f"key {table.name}.{', '.join(key)}"):
            if not table.info.primary_key and "primary_key" not in table.entry:
                table.entry["primary_key"] = list(_unique(table, tuple(map(table.require, key)), repeats))

    joins: dict[str, DraftJoin] = {}

    def add(join: DraftJoin) -> str:
        if not (join.valid or join.is_same_row):
            _unique(join.one, tuple(theirs for _, theirs in join.pairs), repeats)
        return joins.setdefault(join.on, join).on

    by_entity = {}
    for many, entity, one in _shared_entities(tables):
        with draft.attempt(f"join from {many.model.name} to {one.model.name} on {entity.name}"):
            by_entity[many.model.name, entity.name.lower(), one.model.name] = add(_entity_join(many, entity, one, dbt))
    for many_table, columns, one_table, key in _references(dbt, tables):
        with draft.attempt(f"relationship from {many_table.name}.{', '.join(columns)} to {one_table.name}"):
            pairs = tuple(zip(map(many_table.require, columns), map(one_table.require, key), strict=False))
            add(DraftJoin(many_table, one_table, pairs, re.sub(r"(?i)_(id|key|code)$", "", columns[0])))

    joins = _with_roles(joins, set(by_entity.values()), draft)
    for on, join in ((on, join) for on, join in joins.items() if not join.is_same_row):
        entry = {"on": on, "valid": join.valid, "role": join.role, "source": SOURCE}
        draft.joins[on] = {key: value for key, value in entry.items() if value}
    return {key: joins[on] for key, on in by_entity.items()}


def _unique(table: DraftTable, key: Columns, repeats: Repeats) -> Columns:
    if repeats(table.name, key):
        raise invalid_definition(f"Some rows of {table.name} share their {', '.join(key)}.")
    return key


def _keys(dbt: DbtProject, tables: DbtTables) -> Iterator[tuple[DraftTable, Columns]]:
    """The surest first."""
    for unique_id, table in tables.nodes.items():
        node = dbt.nodes[unique_id]
        yield from ((table, each.columns) for each in node.constraints if each.type == "primary_key")
        for column in node.columns.values():
            yield from ((table, (column.name,)) for each in column.constraints if each.type == "primary_key")
    for each in tables.models.values():
        for entity in (entity for entity in each.model.entities if entity.type == "primary"):
            with each.table.draft.attempt(f"entity {each.model.name}.{entity.name}"):
                yield each.table, (each.column(entity),)
    tests = list(_tests(dbt, tables))
    filled = {(table.name, test.column_name) for table, test in tests if test.test_metadata.name == "not_null"}
    for table, test in sorted(tests, key=lambda pair: (pair[0].name, pair[1].column_name) not in filled):
        if test.test_metadata.name == "unique" and table.stored(test.column_name):
            yield table, (test.column_name,)
        elif test.test_metadata.name == "unique_combination_of_columns":
            yield table, tuple(map(str, test.test_metadata.arguments.get("combination_of_columns", ())))


def _tests(dbt: DbtProject, tables: DbtTables) -> Iterator[tuple[DraftTable, Node]]:
    """A test with a `where` says nothing of the other rows."""
    attached = (test for test in dbt.nodes.values() if test.attached_node in tables.nodes and not test.config.where)
    return ((tables.nodes[test.attached_node], test) for test in attached)


def _references(dbt: DbtProject, tables: DbtTables) -> Iterator[tuple[DraftTable, Columns, DraftTable, Columns]]:
    for table, test in _tests(dbt, tables):
        if test.test_metadata.name == "relationships":
            [target, *_] = [each for each in test.depends_on.nodes if each != test.attached_node] or [
                test.attached_node
            ]
            if one := tables.nodes.get(target):
                yield table, (test.column_name,), one, (str(test.test_metadata.arguments.get("field")),)
    by_name = {dbt.nodes[unique_id].name: table for unique_id, table in tables.nodes.items()}
    by_name |= {table.info.name: table for table in by_name.values() if table.info.name not in by_name}
    for unique_id, table in tables.nodes.items():
        node = dbt.nodes[unique_id]
        own = (((column.name,), each) for column in node.columns.values() for each in column.constraints)
        for columns, each in (*((each.columns, each) for each in node.constraints), *own):
            named = re.findall(r"\w+", each.to)[-1:]  # from `ref('name')`, or a relation once it is compiled
            if each.type == "foreign_key" and named and named[0] in by_name and len(columns) == len(each.to_columns):
                yield table, columns, by_name[named[0]], each.to_columns


def _shared_entities(tables: DbtTables) -> Iterator[tuple[ModelTable, Entity, ModelTable]]:
    """MetricFlow joins to each model in which an entity of the same name tells rows apart."""
    owners: dict[str, list[ModelTable]] = {}
    for one in tables.models.values():
        for entity in (entity for entity in one.model.entities if entity.type != "foreign"):
            owners.setdefault(entity.name.lower(), []).append(one)
    for many in tables.models.values():
        for entity in many.model.entities:
            yield from ((many, entity, one) for one in owners.get(entity.name.lower(), ()) if one is not many)


def _entity_join(many: ModelTable, entity: Entity, one: ModelTable, dbt: DbtProject) -> DraftJoin:
    key = one.model.entity(entity.name)
    assert key is not None
    pairs = [(many.column(entity), one.column(key))]
    for partition in (each for each in one.model.dimensions if each.is_partition):
        if (ours := many.model.dimension(partition.name)) and ours.is_partition:
            pairs.append((many.column(ours), one.column(partition)))
    return DraftJoin(many.table, one.table, tuple(pairs), entity.name, _validity(many, one, dbt))


def _validity(many: ModelTable, one: ModelTable, dbt: DbtProject) -> Entry | None:
    """MetricFlow looks a slowly changing dimension up on each metric's own time, and tieout on one date."""
    times = [(each, each.type_params.validity_params) for each in one.model.dimensions]
    starts, ends = [each for each, is_ in times if is_.is_start], [each for each, is_ in times if is_.is_end]
    if not (starts and ends):
        return None
    inline = (metric.type_params.metric_aggregation_params for metric in dbt.metrics)
    measures = (*many.model.measures, *(each for each in inline if each and each.semantic_model == many.model.name))
    dates = {each.agg_time_dimension or many.model.defaults.agg_time_dimension for each in measures}
    if len(dates) != 1:
        raise invalid_definition(f"The metrics of {many.model.name} have no one date to look the row up on.")
    at = many.truncated(many.dimension(dates.pop()))
    return {"from": one.truncated(starts[0]), "to": one.truncated(ends[0]), "at": at}


def _with_roles(joins: dict[str, DraftJoin], of_entities: set[str], draft: Draft) -> dict[str, DraftJoin]:
    """A table that another reaches in several ways, or that reaches itself, gets a name for each.

    The way that MetricFlow takes, if there is just one, keeps the table's own name.
    """
    ways = Counter((join.many.name, join.one.name) for join in joins.values())
    entities = Counter((joins[on].many.name, joins[on].one.name) for on in of_entities)
    tables: dict[str, str] = {}

    def role(join: DraftJoin) -> str | None:
        rivals = (entities if join.on in of_entities else ways)[join.many.name, join.one.name]
        if join.is_same_row or (rivals == 1 and join.many.name != join.one.name):
            return None
        names = (re.sub(r"\W", "_", name) for name in (join.name, f"{join.many.info.name}_{join.name}"))
        free = (name for name in names if not draft.find(name))
        return next((name for name in free if tables.setdefault(name, join.one.name) == join.one.name), None)

    return {on: replace(join, role=role(join)) for on, join in joins.items()}
