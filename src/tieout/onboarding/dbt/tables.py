"""dbt's models as tables, with their descriptions, dimensions and entities."""

from dataclasses import dataclass

from tieout.onboarding.dbt.draft import Draft, DraftTable, ModelTable, described
from tieout.onboarding.dbt.manifest import DbtProject, Node, SemanticModel


@dataclass(frozen=True)
class DbtTables:
    """Those that the database has."""

    nodes: dict[str, DraftTable]
    """By dbt's unique id."""
    models: dict[str, ModelTable]
    """By the semantic model's name."""


def add_tables(dbt: DbtProject, draft: Draft) -> DbtTables:
    found = DbtTables({}, {})
    for unique_id, node in dbt.nodes.items():
        if node.is_relation:
            with draft.attempt(f"{node.resource_type} {node.name}"):
                found.nodes[unique_id] = _add_node(node, draft)
    for model in dbt.semantic_models:
        with draft.attempt(f"semantic model {model.name}"):
            found.models[model.name] = _add_model(model, draft)
    return found


def _add_node(node: Node, draft: Draft) -> DraftTable:
    table = draft.table(node.schema_name, node.alias or node.name)
    table.entry.update(described(node))
    for column in node.columns.values():
        if column.description:
            with draft.attempt(f"column {node.name}.{column.name}"):
                table.describe(table.require(column.name), column)
    return table


def _add_model(model: SemanticModel, draft: Draft) -> ModelTable:
    table = draft.table(model.node_relation.schema_name, model.node_relation.alias)
    table.entry.update(described(model) | table.entry)
    added = ModelTable(model, table)
    for entity in model.entities:
        with draft.attempt(f"entity {model.name}.{entity.name}"):
            table.describe(added.column(entity), entity)
    for dimension in model.dimensions:
        with draft.attempt(what := f"dimension {model.name}.{dimension.name}"):
            table.describe(column := added.column(dimension), dimension)
            if column.casefold() != dimension.name.casefold():
                draft.leave_out(f"the name of {what}", f"{table.name} has another such column, so it is {column}.")
            if dimension.name == model.defaults.agg_time_dimension:
                table.entry.setdefault("time", column)
    return added
