"""One record, asked for by its key: 订单 1001 的详情, "show me order #1001"."""

import re
from unicodedata import normalize

from tieout.catalog import Catalog, Table
from tieout.questions.phrases import Token, ValuePhrase, is_table
from tieout.semantic.query import MetricQuery, Query, RowQuery

NAMING = ("details", "key_mark")
FOLLOWING = ("only", "what_about", "instead", "then")
IGNORED = ("filler", "stopword", "closing", "pronoun", *NAMING, *FOLLOWING)
_CODE = re.compile(r"(?=.*\d)[A-Za-z0-9][A-Za-z0-9_-]*", re.ASCII)


def read_record(question: str, tokens: list[Token], catalog: Catalog, previous: Query | None) -> RowQuery | None:
    tables = [(token, token.phrase) for token in tokens if is_table(token.phrase)]
    key = [token for token in tokens if not token.has(*IGNORED) and not (tables and token is tables[0][0])]
    if not key:
        return None
    if not tables:
        return _by_key(catalog.table(previous.table), question, key) if isinstance(previous, RowQuery) else None
    token, noun = tables[0]
    if any(each.has("during") and token.end <= each.start < key[0].start for each in tokens) and not any(
        each.has(*NAMING) for each in tokens
    ):
        return None  # "What did we invoice in 2025?"
    # "Orders 2025" and "only store 2" are about figures.
    follows = isinstance(previous, MetricQuery) and any(each.has(*FOLLOWING) for each in tokens)
    if (noun.plural or follows or token.start > key[0].start) and not any(each.has(*NAMING) for each in tokens):
        return None
    return _by_key(catalog.table(noun.table), question, key)


def _by_key(table: Table, question: str, key: list[Token]) -> RowQuery | None:
    column = table.columns.get(table.primary_key[0]) if len(table.primary_key) == 1 else None
    if column is None or column.spec.mask:
        return None
    typed = normalize("NFKC", question[key[0].start : key[-1].end])
    if column.kind == "integer":
        return RowQuery(table=table.name, key=int(typed)) if typed.isascii() and typed.isdecimal() else None
    if len(key) == 1 and isinstance(value := key[0].phrase, ValuePhrase):
        return RowQuery(table=table.name, key=str(value.values[0])) if value.column is column else None
    return RowQuery(table=table.name, key=typed) if _CODE.fullmatch(typed) else None
