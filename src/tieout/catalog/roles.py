"""A table that joins reach in several roles, such as a flight's origin and destination, is a table for each role."""

from collections.abc import Mapping
from dataclasses import replace

from tieout.catalog.model import Join, Table
from tieout.project import Project
from tieout.project.specs import JoinRoleSpec, Named


def role_tables(project: Project, tables: Mapping[str, Table], joins: tuple[Join, ...]) -> dict[str, Table]:
    """Several joins can share a role. The first of them gives its words."""
    taken = {name.casefold() for table in tables.values() for name in (table.name, table.info.name)}
    roles: dict[str, Table] = {}
    for join in joins:
        if not (role := join.role):
            continue
        base = tables[join.one]
        if role.name.casefold() not in taken:
            taken.add(role.name.casefold())
            roles[role.name] = _in_role(base, role)
        elif role.name not in roles or roles[role.name].base is not base:
            at = ("joins", [spec.role for spec in project.joins].index(role), "role")
            raise project.mistake(at, f"{role.name} is already the name of a table or a role.", "Choose another.")
    return roles


def _in_role(base: Table, role: JoinRoleSpec) -> Table:
    columns = {name: replace(column, table=role.name) for name, column in base.columns.items()}
    return replace(
        base,
        name=role.name,
        info=replace(base.info, name=role.name),
        spec=base.spec.model_copy(update={key: getattr(role, key) for key in Named.model_fields}),
        columns=columns,
        label=base.label and columns[base.label.name],
        time=base.time and columns[base.time.name],
        description=role.description or base.description,
        base=base,
    )
