"""The views that could pass around the drafted protections. They will be withheld, so no metric may rest on them."""

from tieout.onboarding.draft.model import ProjectDraft, TableDraft
from tieout.onboarding.trial import catalog_of
from tieout.project.specs import ColumnSpec, TableSpec


def find_withheld(draft: ProjectDraft) -> None:
    if any(table.source.info.reads != () for table in draft.new):
        project = draft.workspace.project
        tables = (project.tables or {}) | {table.name: _protections(table) for table in draft.new}
        withheld = catalog_of(project.model_copy(update={"tables": tables}), draft.workspace).withheld
        draft.withheld = [table.name for table in draft.new if table.name in withheld]


def _protections(table: TableDraft) -> TableSpec:
    columns = dict.fromkeys(table.protected, ColumnSpec(mask="full"))
    return TableSpec(time=table.time, require_time_range="require_time_range" in table.entries, columns=columns)
