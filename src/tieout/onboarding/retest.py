"""`sync` tests the starter metrics against the data again. It only ever adds a split, a question or `over_time`."""

from collections import defaultdict
from typing import Any

from tieout.app.definitions.candidates import validate_patch
from tieout.app.definitions.proposals.proposals import save_and_audit
from tieout.app.workspace import Workspace
from tieout.catalog.reach import reach
from tieout.gate import unread_notes
from tieout.onboarding.draft.doubts import Doubt, yes_or_withhold
from tieout.onboarding.draft.figures.metrics.counts import counts_of
from tieout.onboarding.draft.figures.untested import is_untested
from tieout.onboarding.draft.model import Amount, ProjectDraft
from tieout.onboarding.draft.stages import redraft_amounts
from tieout.project.editing.patches import merged
from tieout.project.editing.revision import revise


def retest_metrics(workspace: Workspace) -> list[str]:
    """Says what it changed. A metric that a person has confirmed or rewritten is theirs, and is left alone."""
    project, joins = workspace.project, workspace.catalog.joins
    starters = {name: spec for name, spec in project.metrics.items() if spec.source == "data_evidence" and spec.sql}
    bases = {table for name in starters for table in workspace.metrics.definition(name).tables}
    tables = {table for base in bases for table in reach(base, lambda many: [j.one for j in joins if j.many == many])}
    if not bases:
        return []
    draft = redraft_amounts(workspace, frozenset(bases | tables))
    changes = _Changes(draft)
    for amount in (amount for amount in draft.amounts if not is_untested(draft, amount.table)):
        if names := [
            name for name, spec in starters.items() if spec.sql in (amount.sql(draft), amount.sql(draft, 100))
        ]:
            changes.add(amount, names)
    for table in (table for table in draft.measurable if table.status_doubts and not is_untested(draft, table)):
        for count in counts_of(draft, table):
            for name in (name for name, spec in starters.items() if spec.sql == count.sql):
                changes.ask(name, [doubt for doubt in count.doubts if doubt in table.status_doubts])
    if patch := changes.patch():
        validate_patch(patch, workspace)
        save_and_audit(revise(project, patch), project, workspace.store, project.operator(), "tieout sync")
    return changes.notes + unread_notes(draft.over_budget, project)


class _Changes:
    def __init__(self, draft: ProjectDraft) -> None:
        self._project = draft.project
        self._patch: dict[str, Any] = {}
        self._waiting: dict[str, list[str]] = defaultdict(list)
        self._doubts: dict[str, Doubt] = {}
        self.notes: list[str] = []

    def add(self, amount: Amount, names: list[str]) -> None:
        column, metrics = amount.column, self._project.metrics
        if new := [ref for ref in amount.split_by if ref not in column.spec.split_by]:
            self._set({"tables": {column.table: {"columns": {column.name: {"split_by": new}}}}})
            self.notes.append(f"{column.ref} is now split by {' and '.join(new)}, and has no total.")
        for name in names:
            if new and metrics[name].unit and "unit" not in amount.entries:
                self._set({"metrics": {name: {"unit": ""}}})
            if "over_time" in amount.entries and metrics[name].undated:
                self._set({"metrics": {name: amount.entries | {"undated": False}}})
                self.notes.append(f"{name} is now a balance, since {column.table} has rows for several dates.")
            if (picks := metrics[name].dimensions) and not set(picks) <= set(amount.entries.get("dimensions", ())):
                self._ask_about_picked_rows(amount, name)
            self.ask(name, [*amount.doubts, *amount.table.doubts])

    def _ask_about_picked_rows(self, amount: Amount, metric: str) -> None:
        """It reads one row of each order or account, which no longer speaks for the others."""
        doubt = amount.table.doubt(
            "changed", [amount.column.name, "changed"], yes_or_withhold(), column=amount.table.title(amount.column)
        )
        is_settled = any(metric in each.metrics and each.answer for each in self._project.open_questions.values())
        if doubt.name not in self._project.open_questions and not (is_settled and amount.repeats):
            self._doubts[doubt.name] = doubt
            self._waiting[doubt.name].append(metric)

    def ask(self, metric: str, doubts: list[Doubt]) -> None:
        for doubt in (each for each in doubts if each.kind != "adds_up"):  # new rows do not explain a name
            if doubt.name not in self._project.open_questions and not self._project.metrics[metric].where:
                self._doubts[doubt.name] = doubt
                self._waiting[doubt.name].append(metric)

    def patch(self) -> dict[str, Any]:
        for name, metrics in self._waiting.items():
            self._set({"open_questions": {name: self._doubts[name].entries(metrics)}})
            self.notes.append(f"New question, for `tieout answer`: {self._doubts[name].text['en']}")
        return self._patch

    def _set(self, patch: dict[str, Any]) -> None:
        self._patch = merged(self._patch, patch)
