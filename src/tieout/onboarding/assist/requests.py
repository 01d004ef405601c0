"""What a model is shown of a schema, in a bounded number of requests."""

import json
from collections.abc import Iterator, Sequence
from importlib.resources import files
from itertools import islice
from typing import Any, NamedTuple

from tieout.agent.model import ChatMessage
from tieout.catalog import Column
from tieout.catalog.sensitive import redact
from tieout.language.identifiers import words
from tieout.onboarding.draft.model import ProjectDraft, TableDraft
from tieout.retrieval.code.secrets import is_private
from tieout.retrieval.tokens import estimate_tokens

MAX_REQUESTS = 12
TABLE_TOKENS = 3000
"""For the tables of one request. The reply is about twice as long."""
MAX_COLUMNS = 120
MAX_OTHER_TABLES = 150
MAX_VALUES = 6
VALUE_CHARACTERS = 40
COMMENT_CHARACTERS = 120


class Request(NamedTuple):
    tables: list[TableDraft]
    messages: list[ChatMessage]


def requests_for(draft: ProjectDraft, tables: Sequence[TableDraft]) -> list[Request]:
    """The largest tables come first, since most questions are about them."""
    prompt = files(__package__).joinpath("prompt.md").read_text("utf-8")
    ranked = sorted(tables, key=lambda table: -table.size)
    requests = []
    for batch in islice(_batches(ranked), MAX_REQUESTS):
        material = {
            "tables": {table.name: shown for table, shown in batch.items()},
            "other_tables": _others(draft, batch),
        }
        messages: list[ChatMessage] = [
            {"role": "system", "content": prompt},
            {"role": "user", "content": _json(material)},
        ]
        requests.append(Request(list(batch), messages))
    return requests


def _batches(tables: Sequence[TableDraft]) -> Iterator[dict[TableDraft, Any]]:
    batch: dict[TableDraft, Any] = {}
    tokens = 0
    for table in tables:
        shown = _table(table)
        size = estimate_tokens(_json(shown))
        if batch and tokens + size > TABLE_TOKENS:
            yield batch
            batch, tokens = {}, 0
        batch[table], tokens = shown, tokens + size
    if batch:
        yield batch


def _others(draft: ProjectDraft, batch: dict[TableDraft, Any]) -> dict[str, str]:
    """The tables that these may refer to: first those that share a word with their columns."""
    mentioned = {word for table in batch for name in table.source.columns for word in words(name)}
    others = [table for table in draft.tables.values() if table not in batch and table.size]
    others.sort(key=lambda table: (mentioned.isdisjoint(table.noun), -table.size))
    return {
        table.name: ", ".join(table.source.info.primary_key or islice(table.cells, 1))
        for table in others[:MAX_OTHER_TABLES]
    }


def _table(table: TableDraft) -> dict[str, Any]:
    visible = (column for column in table.source.columns.values() if not _is_hidden(table, column))
    columns = {column.name: _column(table, column) for column in islice(visible, MAX_COLUMNS)}
    return _filled({"comment": _comment(table.source.description), "rows": table.size, "columns": columns})


def _is_hidden(table: TableDraft, column: Column) -> bool:
    return "hidden" in table.column_entries.get(column.name, ())


def _column(table: TableDraft, column: Column) -> dict[str, Any]:
    is_masked = column.name in table.protected
    values = () if is_masked or column.name in table.people else dict.fromkeys(map(str, table.values(column.name)))
    shown = (value[:VALUE_CHARACTERS] for value in islice(values, MAX_VALUES) if not is_private(value))
    return _filled(
        {"type": column.kind, "comment": _comment(column.description), "masked": is_masked, "values": [*shown]}
    )


def _comment(text: str | None) -> str:
    return redact(text or "", "****")[:COMMENT_CHARACTERS]


def _filled(entries: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in entries.items() if value}


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
