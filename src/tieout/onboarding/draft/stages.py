"""The stages of a draft, in order."""

from collections.abc import Callable

from tieout.app.workspace import Workspace
from tieout.gate import profiling
from tieout.onboarding.assist import Assistant, recall_sums
from tieout.onboarding.draft.figures.filters.deleted_rows import find_deleted_rows
from tieout.onboarding.draft.figures.filters.find_filters import find_filters
from tieout.onboarding.draft.figures.find_amounts import find_amounts
from tieout.onboarding.draft.figures.grain.first_lines import find_first_lines, keep_lines_apart
from tieout.onboarding.draft.figures.grain.panels import find_panels
from tieout.onboarding.draft.figures.grain.total_rows import find_total_rows
from tieout.onboarding.draft.figures.grain.versions import find_restatements, find_versions
from tieout.onboarding.draft.figures.line_amounts import find_line_amounts
from tieout.onboarding.draft.figures.metrics.add_metrics import add_metrics
from tieout.onboarding.draft.figures.splits.find_splits import find_splits
from tieout.onboarding.draft.figures.splits.unlabelled import find_unlabelled_splits
from tieout.onboarding.draft.model import Progress, ProjectDraft
from tieout.onboarding.draft.schema.add_words import add_full_names, add_titles, add_words
from tieout.onboarding.draft.schema.find_joins import add_known_joins, find_extensions, find_joins, name_roles
from tieout.onboarding.draft.schema.find_keys import find_keys, find_labels, name_by_own_keys
from tieout.onboarding.draft.schema.find_periods import find_periods
from tieout.onboarding.draft.schema.find_times import find_times
from tieout.onboarding.draft.schema.protect_columns import find_withheld, keep_protections, protect_columns
from tieout.onboarding.draft.schema.survey_tables import survey_tables
from tieout.onboarding.sheet_metrics import add_sheet_metrics

TESTS_OF_AMOUNTS = (
    find_versions,
    find_amounts,
    find_restatements,
    find_panels,
    find_line_amounts,
    find_first_lines,
    find_splits,
    find_filters,
    find_unlabelled_splits,
    keep_lines_apart,
)


def _stages(assistant: Assistant) -> tuple[Callable[[ProjectDraft], None], ...]:
    return (
        survey_tables,
        protect_columns,
        assistant.propose,
        find_keys,
        name_by_own_keys,
        find_labels,
        find_joins,
        name_roles,
        find_extensions,
        find_times,
        find_periods,
        find_deleted_rows,
        find_total_rows,
        find_withheld,
        add_words,
        *TESTS_OF_AMOUNTS,
        add_metrics,
        add_sheet_metrics,
        assistant.add_words,
        add_titles,
        add_full_names,
    )


def draft_project(
    workspace: Workspace, listed: frozenset[str], progress: Progress, assistant: Assistant
) -> ProjectDraft:
    """`listed` holds the tables that a person has described already. New ones may be joined to them."""
    return _run(ProjectDraft(workspace, listed, progress), *_stages(assistant))


def redraft_amounts(workspace: Workspace, tables: frozenset[str]) -> ProjectDraft:
    """The amounts of some tables, with the masks and joins that the project has."""
    draft = ProjectDraft(workspace, frozenset(), lambda _: None, only=tables)
    schema = (survey_tables, keep_protections, find_keys, name_by_own_keys, find_labels, add_known_joins)
    return _run(draft, *schema, find_extensions, find_times, recall_sums, find_periods, *TESTS_OF_AMOUNTS)


def _run(draft: ProjectDraft, *stages: Callable[[ProjectDraft], None]) -> ProjectDraft:
    with profiling() as draft.over_budget:
        for stage in stages:
            stage(draft)
    return draft
