"""Entering a model's proposals in a draft: masks and candidates before the tests, and words after them."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from tieout.agent.model import ChatModel
from tieout.app.definitions.word_list import LEVELS
from tieout.onboarding.assist.consult import Consultation
from tieout.onboarding.assist.naming import add_proposed_words
from tieout.onboarding.assist.proposals import PROPOSED, ColumnProposal, TableProposal
from tieout.onboarding.assist.requests import requests_for
from tieout.onboarding.draft.model import Amount, Commented, ProjectDraft, TableDraft
from tieout.onboarding.draft.schema.protect_columns import protect
from tieout.project import Settings


@dataclass
class Assistant:
    settings: Settings
    """With no model in them, it does nothing."""
    _proposals: dict[TableDraft, TableProposal] = field(default_factory=dict)

    def propose(self, draft: ProjectDraft) -> None:
        """It runs once the masks are chosen, so that the model sees no masked value."""
        tables = draft.measurable
        if not self.settings.model or not tables:
            return
        draft.progress(f"Asking {self.settings.model} about the names")
        consultation = Consultation(ChatModel(self.settings.model, self.settings))
        consultation.run(requests_for(draft, tables))
        self._proposals = consultation.proposals
        draft.notes[:0] = _notes(self.settings, consultation, len(tables))
        for table, name, proposal in self._columns():
            if proposal.sensitive:
                protect(table, name, proposal.sensitive, PROPOSED)
        for table, own in self._proposals.items():
            # A job is a position too, and no balance. The model says by `kinds` what is one.
            table.reading = next((word for word in own.titles.values() if not LEVELS.has(word)), "")
            table.proposed_titles |= {None: own.titles} if own.titles else {}
        for table, name, proposal in self._columns():
            _add_candidates(draft, table, name, proposal)

    def add_words(self, draft: ProjectDraft) -> None:
        if self._proposals:
            add_proposed_words(draft, self._proposals)

    def _columns(self) -> Iterator[tuple[TableDraft, str, ColumnProposal]]:
        """Those that exist, and are open."""
        for table, own in self._proposals.items():
            proposed = own.columns or {}
            yield from ((table, c.name, proposed[c.name]) for c in list(table.open_columns()) if c.name in proposed)


def recall_sums(draft: ProjectDraft) -> None:
    """For `sync`: a column that a metric sums is a candidate again, whoever proposed it."""
    sums = {(metric.sql or "").partition(" / ")[0] for metric in draft.project.metrics.values()}
    for table in draft.tables.values():
        summed = (column.name for column in table.open_columns() if Amount(table, column).sql(draft) in sums)
        table.proposed["amount"].update(summed)


def _add_candidates(draft: ProjectDraft, table: TableDraft, name: str, proposal: ColumnProposal) -> None:
    if reading := proposal.en or proposal.zh:
        table.readings[name], table.proposed_titles[name] = reading, proposal.titles
        if not table.source.columns[name].description:  # `sync` reads it there
            table.column_entries[name]["description"] = Commented(reading, PROPOSED)
    for kind in proposal.kinds or ():
        table.proposed[kind].add(name)
    target, _, column = (proposal.references or "").rpartition(".")
    if (one := draft.tables.get(target)) and one is not table and column in {c.name for c in one.open_columns()}:
        draft.proposed_joins.append((table, name, one, column))


def _notes(settings: Settings, consultation: Consultation, tables: int) -> Iterator[str]:
    if helped := len(consultation.proposals):
        tokens = sum(reply.input_tokens + reply.output_tokens for reply in consultation.completions)
        yield (
            f"{settings.model} proposed names, joins, sums, questions and masks for {helped:,} of {tables:,} tables, "
            f"using {tokens:,} tokens. Its joins and sums were tested against the data. Check its names."
        )
    if consultation.failure:
        yield f"{'The rest were' if helped else 'The project was'} drafted without the model. {consultation.failure}"
