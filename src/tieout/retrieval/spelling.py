"""Names and values, as they must be written in SQL."""

import re
from collections.abc import Sequence
from functools import lru_cache

from sqlglot import exp

from tieout.catalog.model import Column, Table
from tieout.engines.syntax.base import Syntax, words

RESERVED = words("""
    add analyse array asymmetric authorization binary both cast check collation concurrently current_role deferrable
    freeze initially leading nothing null parallel placing symmetric trailing transaction union verbose
""")
"""The words that some database reserves, and that sqlglot takes for names."""


class Spelling:
    def __init__(self, syntax: Syntax) -> None:
        self._syntax = syntax
        tokens = syntax.dialect.tokenizer_class.KEYWORDS
        grammar = (keyword for keyword, token in tokens.items() if token not in syntax.parser.TYPE_TOKENS)
        keywords = (*grammar, *syntax.printer.RESERVED_KEYWORDS, *syntax.bare_functions)
        self._keywords = RESERVED | {word.casefold() for keyword in keywords for word in keyword.split()}
        self.name = lru_cache(maxsize=50_000)(self._name)

    def table(self, table: Table) -> str:
        return self.name(table.name) if table.base else ".".join(self.name(part.name) for part in table.node().parts)

    def column(self, table: Table, name: str) -> str:
        return f"{self.table(table)}.{self.name(name)}"

    def join(self, many: Table, many_columns: Sequence[str], one: Table, one_columns: Sequence[str]) -> str:
        """The condition, as `joins` in the project file takes it."""
        pairs = zip(many_columns, one_columns, strict=True)
        return " AND ".join(f"{self.column(many, left)} = {self.column(one, right)}" for left, right in pairs)

    def value(self, column: Column, value: str) -> str:
        """On one line, so that stored text cannot pose as a line of the context."""
        if column.stored_kind == "integer" and value.lstrip("-").isdecimal():
            return value
        return "\\n".join(self._syntax.text(value).splitlines())

    def _name(self, name: str) -> str:
        plain = (
            re.fullmatch(r"[^\W\d]\w*", name)
            and name.casefold() not in self._keywords
            and self._syntax.spelling(exp.to_identifier(name, quoted=False)) == name
        )
        return self._syntax.render(exp.to_identifier(name, quoted=not plain))
