"""Choosing the tables, and reading the first rows of each."""

from tieout.catalog import Table
from tieout.catalog.sensitive import by_name
from tieout.engines.files.facts import TableFacts
from tieout.engines.files.loads import table_facts
from tieout.gate.redaction import SAMPLE_ROWS
from tieout.onboarding.draft.model import ProjectDraft, TableDraft
from tieout.onboarding.draft.names import nouns
from tieout.onboarding.draft.words import word_list

MAX_COLUMNS = 200


def survey_tables(draft: ProjectDraft) -> None:
    known = [table for table in draft.workspace.catalog.tables.values() if not table.base]
    parents = {table.info.relation for table in known if not table.info.is_view and len(table.info.reads or ()) > 1}
    wanted = [table for table in known if table.name in draft.listed or _holds_business(table, parents)]
    tables = [table for table in wanted if not _may_be_view(table) or table.name in draft.listed] or wanted
    facts = table_facts(draft.project)
    own_nouns = nouns(tables, are_files=bool(draft.project.data_files))
    for number, (table, noun) in enumerate(zip(tables, own_nouns, strict=True), 1):
        if draft.only and table.name not in draft.only:
            continue
        draft.progress(f"Reading table {number:,} of {len(tables):,}")
        draft.tables[table.name] = TableDraft(table, noun, facts=facts.get(table.name, TableFacts()))
        _sample(draft, draft.tables[table.name])
    draft.views = [table.name for table in wanted if table.name not in draft.tables]


def _may_be_view(table: Table) -> bool:
    return table.info.is_view or table.info.reads is None


def _holds_business(table: Table, parents: set[tuple[str, str]]) -> bool:
    is_partition = not table.info.is_view and not parents.isdisjoint(table.info.reads or ())
    return not is_partition and not word_list("tables.bookkeeping").ends(table.info.name)


def _sample(draft: ProjectDraft, table: TableDraft) -> None:
    """A column that is sensitive by its name is not even read."""
    info, visible = table.source.info, table.source.columns
    plain = (
        column for column in info.columns if column.name in visible and (column.kind != "other" or not column.type)
    )
    harmless = (c.name for c in plain if not by_name(info, c) or table.is_pay_of_many(c.name))
    columns = [name for name in harmless if not visible[name].spec.mask][:MAX_COLUMNS]
    if columns and (rows := draft.probes.first_rows(table.source, columns, SAMPLE_ROWS)) is not None:
        table.cells = {name: [row[at] for row in rows] for at, name in enumerate(columns)}
        table.has_all_rows = len(rows) < SAMPLE_ROWS
