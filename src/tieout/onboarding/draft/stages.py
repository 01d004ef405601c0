"""The stages of a draft, in order."""

from collections.abc import Callable

from tieout.app.workspace import Workspace
from tieout.onboarding.draft.add_metrics import add_metrics
from tieout.onboarding.draft.add_words import add_words
from tieout.onboarding.draft.find_joins import find_joins
from tieout.onboarding.draft.find_keys import find_keys, find_labels
from tieout.onboarding.draft.find_times import find_times
from tieout.onboarding.draft.model import Progress, ProjectDraft
from tieout.onboarding.draft.protect_columns import find_withheld, protect_columns
from tieout.onboarding.draft.suggest_rules import suggest_rules
from tieout.onboarding.draft.survey_tables import survey_tables

STAGES: tuple[Callable[[ProjectDraft], None], ...] = (
    survey_tables,
    protect_columns,
    find_keys,
    find_labels,
    find_joins,
    find_times,
    find_withheld,
    add_words,
    add_metrics,
    suggest_rules,
)


def draft_project(workspace: Workspace, listed: frozenset[str], progress: Progress) -> ProjectDraft:
    """`listed` holds the tables that a person has described already. New ones may be joined to them."""
    draft = ProjectDraft(workspace, listed, progress)
    for stage in STAGES:
        stage(draft)
    return draft
