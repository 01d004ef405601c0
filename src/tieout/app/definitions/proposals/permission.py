"""Who may approve a change. `confirm` is enough only for what is known not to loosen a rule, a mask or a role."""

from sqlglot import exp

from tieout.app.definitions.proposals.change import Change, Step
from tieout.app.definitions.proposals.fragments import leaves
from tieout.app.workspace import Workspace
from tieout.catalog import Catalog
from tieout.project import Permission
from tieout.project.document import KeyPath
from tieout.project.specs import Attested, Named

GATED_SECTIONS = ("metrics", "segments", "periods", "notes", "examples", "default_metric")
"""They only shape queries, which pass the gate like any other."""


def permission_for(change: Change, now: Workspace, then: Workspace) -> Permission:
    is_safe = _protections(now.catalog) == _protections(then.catalog) and all(
        _is_safe(step, then) for step in change.steps
    )
    return "confirm" if is_safe else "admin"


def _is_safe(step: Step, then: Workspace) -> bool:
    project = then.project
    match step.at:
        case (section, *_) if section in GATED_SECTIONS:
            return True
        case ("rules", str(name)) if step.old is None:
            return _reads_only_open_columns(name, then)
        case ("joins",) if step.old is None:  # cascades follow joins
            cascades = [rule.cascade for rule in project.rules.values()]
            return not any((*cascades, *(role.rows for role in project.roles.values())))
    values = (value for value in (step.old, step.new) if value is not None)
    return all(_is_wording(at) for value in values for at, _ in leaves(value, step.at))


def _is_wording(at: KeyPath) -> bool:
    match at:
        case ("tables", _, "columns", _, key, *_):
            return key in (*Named.model_fields, "values", "groups")
        case ("tables" | "rules" | "joins", _, key, *_):
            return key in (*Named.model_fields, *Attested.model_fields)
    return False


def _reads_only_open_columns(rule_name: str, then: Workspace) -> bool:
    """A rule sees past masks, approvals and other rules, so the rows that it keeps could give their values away."""
    rule = then.project.rules[rule_name]
    table = then.catalog.any_table(rule.table)
    if table.name not in then.catalog.tables or table.spec.approval:
        return False
    readable = {name.casefold() for name, column in table.columns.items() if not column.spec.mask}
    condition = then.engine.syntax.parse(f"SELECT 1 WHERE {rule.where}").args["where"]
    names = {column.name.casefold() for column in condition.find_all(exp.Column)}
    return names <= readable and not condition.find(exp.Query, exp.Table)


def _protections(catalog: Catalog) -> dict[str, str | None]:
    return {column.ref: column.spec.mask for table in catalog.tables.values() for column in table.columns.values()}
