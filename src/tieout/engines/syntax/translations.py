"""Translating a call from another database's dialect. It is used only in hints, since a translation can be inexact."""

from collections.abc import Iterator
from contextlib import suppress

import sqlglot
from sqlglot import ErrorLevel, exp
from sqlglot.errors import SqlglotError

from tieout.engines.syntax.base import Syntax

MAX_LENGTH, MAX_BRACKETS = 500, 8
_DIALECTS = ("mysql", "postgres", "sqlite", "duckdb", "tsql", "oracle")


def translations(call: exp.Expr, syntax: Syntax) -> Iterator[str]:
    sql = syntax.render(call)
    if len(sql) > MAX_LENGTH or sql.count("(") > MAX_BRACKETS:  # sqlglot's own parser backtracks without a bound
        return
    for dialect in _DIALECTS:
        with suppress(SqlglotError, ValueError, TypeError, AttributeError, IndexError, KeyError):
            understood = sqlglot.parse_one(sql, read=dialect)
            if not isinstance(understood, exp.Anonymous):
                yield understood.sql(syntax.dialect, unsupported_level=ErrorLevel.RAISE, comments=False)
