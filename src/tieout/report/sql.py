"""SQL laid out for reading. Only the white space between tokens changes, so what is shown is what ran."""

import re
from collections.abc import Iterator

_WRAP_AFTER = 60
_QUOTED_OR_CHARACTER = re.compile(r"""'[^']*'|"[^"]*"|`[^`]*`|(?:--|#).*|\S""")


def format_sql(sql: str) -> str:
    """Unchanged if it is too large for sqlparse, or if sqlparse, which knows no dialects, misreads a quoted text."""
    import sqlparse
    from sqlparse.exceptions import SQLParseError

    try:
        formatted: str = sqlparse.format(sql, reindent=True, wrap_after=_WRAP_AFTER)
    except SQLParseError:
        return sql
    return formatted if _QUOTED_OR_CHARACTER.findall(formatted) == _QUOTED_OR_CHARACTER.findall(sql) else sql


def sql_tokens(sql: str) -> Iterator[tuple[str, str]]:
    """All of the text, in pieces, each after its kind: Keyword, Literal, Name and so on."""
    from sqlparse.lexer import tokenize

    return ((kind[0], word) for kind, word in tokenize(sql))  # type: ignore[no-untyped-call]
