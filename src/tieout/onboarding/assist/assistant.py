"""Entering a model's proposals in a draft: masks and candidates before the tests, and words after them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from tieout.agent.model import ChatModel
from tieout.language.identifiers import words
from tieout.onboarding.assist.consult import Consultation
from tieout.onboarding.assist.proposals import ColumnProposal, Naming, TableProposal
from tieout.onboarding.assist.requests import requests_for
from tieout.onboarding.draft.model import Commented, Entries, ProjectDraft, TableDraft
from tieout.onboarding.draft.schema.protect_columns import protect
from tieout.project import Settings
from tieout.questions.lexicon import words_for
from tieout.questions.text import key
from tieout.questions.words import common_words

PROPOSED = "proposed by the model"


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
            table.reading = own.en or own.zh or ""
        for table, name, proposal in self._columns():
            _add_candidates(draft, table, name, proposal)

    def add_words(self, draft: ProjectDraft) -> None:
        """A word is added only if nothing else has it: not the grammar, another name, or a stored value."""
        if not (named := list(self._named(draft))):
            return
        wanted = Counter(word for *_, naming in named for word in set(map(key, naming.words)))
        taken = _words_in_use(draft)
        for name, entries, naming in named:
            own = {key(word) for word in (name.replace("_", " "), *entries.get("synonyms", ()))}
            free = [word for word in naming.words if wanted[key(word)] == 1 and key(word) not in taken]
            if free:
                entries["synonyms"] = [*entries.get("synonyms", ()), *free]
            titles = {language: word for language, word in naming.titles.items() if word in free or key(word) in own}
            if titles and "title" not in entries:
                entries["title"] = Commented(titles, PROPOSED)

    def _columns(self) -> Iterator[tuple[TableDraft, str, ColumnProposal]]:
        """Those that exist, and are open."""
        for table, own in self._proposals.items():
            proposed = own.columns or {}
            yield from ((table, c.name, proposed[c.name]) for c in list(table.open_columns()) if c.name in proposed)

    def _named(self, draft: ProjectDraft) -> Iterator[tuple[str, Entries, Naming]]:
        """The words for a column go to its sum, if it has one. Those for a table also name its count."""
        metrics = {
            entries.get("sql"): (name, entries) for name, entries in draft.metrics.items() if "where" not in entries
        }
        for table, own in self._proposals.items():
            yield table.name, table.entries, own
            counted = [draft.spelling.column(table.source, column) for column in table.key[:1]]
            for argument in (*counted, f"{draft.spelling.table(table.source)}.*"):
                if count := metrics.get(f"COUNT({argument})"):
                    yield *count, Naming(en=own.en and f"{own.en} count", zh=own.zh and f"{own.zh}数")
        for table, name, proposal in self._columns():
            total = _sum_of(draft, table, name)
            sums = [metric for sql, metric in metrics.items() if sql and sql.startswith(total)]
            if sums:
                yield *sums[0], proposal
            elif name not in (*table.key, *table.foreign):
                yield name, table.column_entries[name], proposal


def recall_sums(draft: ProjectDraft) -> None:
    """For `sync`: a column that a metric sums is a candidate again, whoever proposed it."""
    sums = {(metric.sql or "").partition(" / ")[0] for metric in draft.project.metrics.values()}
    for table in draft.tables.values():
        summed = (column.name for column in table.open_columns() if _sum_of(draft, table, column.name) in sums)
        draft.proposed_sums |= {(table.name, name) for name in summed}


def _sum_of(draft: ProjectDraft, table: TableDraft, column: str) -> str:
    return f"SUM({draft.spelling.column(table.source, column)})"


def _add_candidates(draft: ProjectDraft, table: TableDraft, name: str, proposal: ColumnProposal) -> None:
    if reading := proposal.en or proposal.zh:
        table.readings[name] = reading
        if not table.source.columns[name].description:  # `sync` reads it there
            table.column_entries[name]["description"] = Commented(reading, PROPOSED)
    if proposal.sum:
        draft.proposed_sums.add((table.name, name))
    target, _, column = (proposal.references or "").rpartition(".")
    if (one := draft.tables.get(target)) and one is not table and column in {c.name for c in one.open_columns()}:
        draft.proposed_joins.append((table, name, one, column))


def _words_in_use(draft: ProjectDraft) -> set[str]:
    used = [word for name, spec in draft.workspace.project.metrics.items() for word in words_for(name, spec)]
    for name, entries in draft.metrics.items():
        used += [name.replace("_", " "), *entries.get("synonyms", ())]
    for table in draft.tables.values():
        used += [*words_for(table.name, table.source.spec), *table.entries.get("synonyms", ())]
        for column in table.open_columns():
            used += [" ".join(words(column.name)), *table.column_entries.get(column.name, {}).get("synonyms", ())]
            used += {value for value in table.values(column.name)[:200] if isinstance(value, str)}
    return {*map(key, used), *common_words()}


def _notes(settings: Settings, consultation: Consultation, tables: int) -> Iterator[str]:
    if helped := len(consultation.proposals):
        tokens = sum(reply.input_tokens + reply.output_tokens for reply in consultation.completions)
        yield (
            f"{settings.model} proposed names, joins, sums and masks for {helped:,} of {tables:,} tables, "
            f"using {tokens:,} tokens. Its joins and sums were tested against the data. Check its names."
        )
    if consultation.failure:
        yield f"{'The rest were' if helped else 'The project was'} drafted without the model. {consultation.failure}"
