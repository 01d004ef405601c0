"""One record, asked for by its key: 订单 1001 的详情, "show me order #1001"."""

import re
from unicodedata import normalize

from tieout.catalog import Catalog, Table
from tieout.questions.phrases import Token
from tieout.semantic.query import MetricQuery, RowQuery

NAMING = ("details", "key_mark")
FOLLOWING = ("only", "what_about", "instead", "then")
IDLE = ("filler", "glue", "closing", "pronoun", *NAMING, *FOLLOWING)
_CODE = re.compile(r"(?=.*\d)[A-Za-z0-9][A-Za-z0-9_-]*", re.ASCII)


def read_record(
    question: str, tokens: list[Token], catalog: Catalog, previous: MetricQuery | RowQuery | None
) -> RowQuery | None:
    words = [token for token in tokens if token.has("noun") or not token.has(*IDLE)]
    noun = next((token for token in words if token.has("noun") and isinstance(token.noun.subject, Table)), None)
    key = [token for token in words if token is not noun and not token.has(*IDLE)]
    if not key:
        return None
    if noun is None:
        return _by_key(catalog.table(previous.table), question, key) if isinstance(previous, RowQuery) else None
    # "Orders 2025" and "only store 2" are about figures.
    follows = isinstance(previous, MetricQuery) and any(token.has(*FOLLOWING) for token in tokens)
    bare = noun.noun.plural or follows or noun.start > key[0].start
    if bare and not any(token.has(*NAMING) for token in tokens):
        return None
    return _by_key(catalog.table(noun.noun.ref), question, key)


def _by_key(table: Table, question: str, key: list[Token]) -> RowQuery | None:
    column = table.columns.get(table.primary_key[0]) if len(table.primary_key) == 1 else None
    if column is None or column.spec.mask:
        return None
    typed = normalize("NFKC", question[key[0].start : key[-1].end])
    if column.kind == "integer":
        return RowQuery(table=table.name, key=int(typed)) if typed.isascii() and typed.isdecimal() else None
    if len(key) == 1 and key[0].has("pick"):
        pick = key[0].pick
        return RowQuery(table=table.name, key=str(pick.values[0])) if pick.column is column else None
    return RowQuery(table=table.name, key=typed) if _CODE.fullmatch(typed) else None
