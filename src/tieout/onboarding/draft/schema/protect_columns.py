"""Hiding credentials and masking personal columns, and finding the views that will be withheld as a result."""

from tieout.app.definitions.candidates import catalog_of
from tieout.app.sensitive_columns import ColumnScanner
from tieout.catalog.sensitive import PROTECTIONS, Sensitivity
from tieout.onboarding.draft.model import Commented, ProjectDraft, TableDraft
from tieout.project.specs import ColumnSpec, RuleSpec, TableSpec

SCAN_S = 30
"""For the whole columns of all tables together."""


def keep_protections(draft: ProjectDraft) -> None:
    for table in draft.tables.values():
        table.protected |= {name for name, column in table.source.columns.items() if column.spec.mask}


def protect_columns(draft: ProjectDraft) -> None:
    keep_protections(draft)
    scanner = ColumnScanner(draft.probes, SCAN_S)
    for number, table in enumerate(sorted(draft.tables.values(), key=lambda table: table.size), 1):
        draft.progress(f"Looking for personal values in table {number:,} of {len(draft.tables):,}")
        unmasked = (name for name in table.source.columns if name not in table.protected)
        found = scanner.classify(table.source, unmasked, table.cells)
        on_opening = draft.workspace.catalog.new_columns.get(table.name, {})
        found = {**on_opening, **found}
        is_payroll = table.name in draft.project.data_files and list(found.values()).count("pay") > 1
        for name, kind in found.items():
            if kind and not table.is_pay_of_many(name):
                protect(table, name, "name" if is_payroll and kind == "staff_name" else kind)
        table.entries["reviewed"] = [name for name in table.source.columns if name]


def protect(table: TableDraft, name: str, kind: Sensitivity, source: str = "") -> None:
    protection, holds = PROTECTIONS[kind]
    if protection is None:
        table.people.append(name)
        return
    key, value = ("hidden", True) if protection == "hidden" else ("mask", protection)
    table.column_entries[name][key] = Commented(value, f"{holds}, {source}" if source else holds)
    table.protected.add(name)
    table.cells.pop(name, None)
    if kind == "unread":
        table.unread.append(name)


def find_withheld(draft: ProjectDraft) -> None:
    """No metric may rest on a view that could bypass the drafted protections."""
    if any(table.source.info.reads != () for table in draft.new):
        project = draft.workspace.project
        tables = (project.tables or {}) | {table.name: _protections(table) for table in draft.new}
        rules = project.rules | {name: RuleSpec.model_validate(rule) for name, rule in draft.rules.items()}
        withheld = catalog_of(project.model_copy(update={"tables": tables, "rules": rules}), draft.workspace).withheld
        draft.withheld = [table.name for table in draft.new if table.name in withheld]


def _protections(table: TableDraft) -> TableSpec:
    columns = dict.fromkeys(table.protected, ColumnSpec(mask="full"))
    columns |= {
        name: ColumnSpec(format=own["format"].value) for name, own in table.column_entries.items() if "format" in own
    }
    return TableSpec(time=table.time, require_time_range="require_time_range" in table.entries, columns=columns)
