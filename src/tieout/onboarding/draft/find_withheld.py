"""The views that could pass around the drafted protections. They will be withheld, so no metric may rest on them."""

from tieout.onboarding.draft.model import Draft, Sketch
from tieout.onboarding.trial import catalog_of
from tieout.project.specs import ColumnSpec, TableSpec


def find_withheld(draft: Draft) -> None:
    if any(sketch.table.info.reads != () for sketch in draft.new):
        project = draft.workspace.project
        tables = (project.tables or {}) | {sketch.name: _protections(sketch) for sketch in draft.new}
        withheld = catalog_of(project.model_copy(update={"tables": tables}), draft.workspace).withheld
        draft.withheld = [sketch.name for sketch in draft.new if sketch.name in withheld]


def _protections(sketch: Sketch) -> TableSpec:
    columns = dict.fromkeys(sketch.protected, ColumnSpec(mask="full"))
    return TableSpec(time=sketch.time, require_time_range="require_time_range" in sketch.entries, columns=columns)
