"""A guess that the budget for billed scans left untested gives no figure, until a person vouches for it."""

from tieout.onboarding.draft.doubts import yes_or_withhold
from tieout.onboarding.draft.model import ProjectDraft, TableDraft
from tieout.onboarding.draft.names import id_subject


def is_untested(draft: ProjectDraft, table: TableDraft) -> bool:
    """A status or a currency may be in a table that it points at. No join is found to one that could not be read."""
    if not draft.over_budget:
        return False
    named = (draft.by_noun.get(id_subject(column) or "") for column in table.source.columns)
    return any(each.name in draft.over_budget for each in (table, *draft.ancestors(table), *filter(None, named)))


def doubt_untested(draft: ProjectDraft) -> None:
    for table in (table for table in draft.measurable if is_untested(draft, table)):
        table.doubts.append(table.doubt("untested", ["untested"], yes_or_withhold()))
