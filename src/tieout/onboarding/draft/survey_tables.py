"""Choosing the tables, and reading the first rows of each."""

import re

from pydantic_core import to_json

from tieout.catalog import Table
from tieout.onboarding.draft.model import ProjectDraft, TableDraft
from tieout.onboarding.draft.names import nouns
from tieout.onboarding.draft.protect_columns import protection_by_name

SAMPLE_ROWS = 2_000
SAMPLE_DOCUMENTS = 200
MAX_COLUMNS = 200

_NESTED = re.compile(r"json|xml|hstore|array|\[|^(struct|map|row|union)\b", re.IGNORECASE)
_BOOKKEEPING = re.compile(
    r"alembic_version|_?(\w+_)?migrations?(_lock)?|flyway_schema_history|databasechangelog(lock)?|ar_internal_metadata"
    r"|__efmigrationshistory|django_session|spatial_ref_sys|sqlite_\w+",
    re.IGNORECASE,
)


def survey_tables(draft: ProjectDraft) -> None:
    known = list(draft.workspace.catalog.tables.values())
    parents = {table.info.relation for table in known if not table.info.is_view and len(table.info.reads or ()) > 1}
    wanted = [table for table in known if table.name in draft.listed or _holds_business(table, parents)]
    tables = [table for table in wanted if not _may_be_view(table) or table.name in draft.listed] or wanted
    for number, (table, noun) in enumerate(zip(tables, nouns(tables), strict=True), 1):
        draft.progress(f"Reading table {number:,} of {len(tables):,}")
        draft.tables[table.name] = TableDraft(table, noun)
        _sample(draft, draft.tables[table.name])
    draft.views = [table.name for table in wanted if table.name not in draft.tables]


def _may_be_view(table: Table) -> bool:
    return table.info.is_view or table.info.reads is None


def _holds_business(table: Table, parents: set[tuple[str, str]]) -> bool:
    is_partition = not table.info.is_view and not parents.isdisjoint(table.info.reads or ())
    return not is_partition and not _BOOKKEEPING.fullmatch(table.info.name)


def _sample(draft: ProjectDraft, table: TableDraft) -> None:
    """What looks personal by its name is not even read."""
    unjudged = [c for c in table.source.columns.values() if not c.spec.mask and not protection_by_name(c, table)]
    nested = [column.name for column in unjudged if _NESTED.search(column.type)][:MAX_COLUMNS]
    if nested and (rows := draft.probes.first_rows(table.source, nested, SAMPLE_DOCUMENTS)):
        for name, cells in zip(nested, zip(*rows, strict=True), strict=True):
            table.documents[name] = [cell if isinstance(cell, str) else to_json(cell).decode() for cell in cells]
    columns = [column.name for column in unjudged if column.kind != "other" or not column.type][:MAX_COLUMNS]
    if columns and (rows := draft.probes.first_rows(table.source, columns, SAMPLE_ROWS)) is not None:
        table.cells = {name: [row[at] for row in rows] for at, name in enumerate(columns)}
        table.is_whole = len(rows) < SAMPLE_ROWS
