"""SQLite's SQL."""

from typing import ClassVar

from sqlglot import exp
from sqlglot.dialects.sqlite import SQLite
from sqlglot.generators.sqlite import SQLiteGenerator
from sqlglot.parsers.sqlite import SQLiteParser
from sqlglot.tokenizer_core import Token, TokenType

from tieout.engines.syntax import standard
from tieout.engines.syntax.base import Syntax, words
from tieout.engines.syntax.faithful import FaithfulParser, FaithfulPrinter, infix, without

# https://www.sqlite.org/datatype3.html#determination_of_column_affinity
_AFFINITIES = {
    "INTEGER": ("INT",),
    "TEXT": ("CHAR", "CLOB", "TEXT"),
    "BLOB": ("BLOB",),
    "REAL": ("REAL", "FLOA", "DOUB"),
}
_JSON_COLUMNS = ("key", "value", "type", "atom", "id", "parent", "fullkey", "path")


class _SQLiteAsWritten(SQLite):
    class Tokenizer(SQLite.Tokenizer):
        COMMANDS: ClassVar = SQLite.Tokenizer.COMMANDS - {TokenType.REPLACE}  # a rule may start with the function


class _SQLiteParser(FaithfulParser, SQLiteParser):
    FUNCTION_PARSERS: ClassVar = {"CAST": lambda self: self._parse_affinity_cast()}
    # SQLite has neither `::` nor typed literals, and a cast of '2026-01-01' to a date would give the number 2026.
    COLUMN_OPERATORS: ClassVar = without(SQLiteParser.COLUMN_OPERATORS, TokenType.DCOLON)
    TYPE_LITERAL_PARSERS: ClassVar = dict.fromkeys(exp.DataType.TEMPORAL_TYPES, lambda self, text, _: text)
    CONCAT_OPERATORS: ClassVar = SQLiteParser.CONCAT_OPERATORS | {
        TokenType.ARROW: lambda self, this, path: exp.JSONExtract(this=this, expression=path),
        TokenType.DARROW: lambda self, this, path: exp.JSONExtractScalar(this=this, expression=path),
    }

    def parse(self, raw_tokens: list[Token], sql: str) -> list[exp.Expr | None]:
        trees = super().parse(raw_tokens, sql)
        for tree in filter(None, trees if '"' in sql else ()):
            for name in tree.find_all(exp.Identifier):
                name.meta["double_quoted"] = name.quoted and sql.startswith('"', name.meta.get("start", len(sql)))
        return trees

    def _parse_affinity_cast(self) -> exp.Cast:
        value = self._parse_assignment()
        if not self._match(TokenType.ALIAS):
            self.raise_error("Expected AS after CAST")
        written = ""
        while self._curr and self._curr.token_type not in (TokenType.L_PAREN, TokenType.R_PAREN):
            written += f" {self._curr.text.upper()}"
            self._advance()
        if self._match(TokenType.L_PAREN, advance=False):
            self._parse_wrapped_csv(self._parse_number)
        matches = (affinity for affinity, parts in _AFFINITIES.items() if any(part in written for part in parts))
        to = exp.DataType(this=exp.DType.USERDEFINED, kind=next(matches, "NUMERIC"))
        return self.expression(exp.Cast(this=value, to=to))


class _SQLitePrinter(FaithfulPrinter, SQLiteGenerator):
    TRANSFORMS: ClassVar = without(SQLiteGenerator.TRANSFORMS, exp.Select) | {
        exp.JSONExtract: infix("->"),
        exp.JSONExtractScalar: infix("->>"),
    }


class SQLiteSyntax(Syntax):
    dialect = _SQLiteAsWritten()
    parser = _SQLiteParser
    printer = _SQLitePrinter

    advice = "SQLite has no EXTRACT, INTERVAL or `::`: write strftime('%Y', t), date(t, '-7 days') and CAST."

    scalars = standard.SCALARS - words("greatest least left now right") | words("""
        char glob hex if ifnull iif instr like likelihood likely printf quote random typeof unhex unicode unistr
        unlikely
        datetime julianday strftime time timediff unixepoch
        json json_array_length json_extract json_insert json_patch json_quote json_remove json_replace json_set
        json_type json_valid json_error_position json_pretty jsonb jsonb_array jsonb_extract jsonb_object
    """)
    aggregates = standard.AGGREGATES | words("""
        group_concat json_group_array json_group_object median percentile string_agg total
    """)
    table_functions: ClassVar = {"json_each": _JSON_COLUMNS, "json_tree": _JSON_COLUMNS}
    types = frozenset(name.lower() for name in (*_AFFINITIES, "NUMERIC"))

    implicit_columns = ("rowid", "oid", "_rowid_")
    alias_clauses = words("joins where group having order")
    shadowed_keywords = words("true false")
    using_columns_lead = False
    comma_is_a_join = True
    recursion_is_implicit = True
    ctes_see_ahead = True
    loops_over_exists = True
    folded_text = "TRIM(cell) COLLATE NOCASE"  # much faster than LOWER
    unix_time = "DATETIME(seconds, 'unixepoch')"
    seconds_between = "(JULIANDAY(later) - JULIANDAY(earlier)) * 86400"
    iso_times: ClassVar = {"date": "cell", "datetime": "cell"}

    def is_aggregate(self, node: exp.Expr) -> bool:
        is_scalar = self.call_name(node) in ("min", "max") and len(node.expressions) > 1
        return super().is_aggregate(node) and not is_scalar

    def may_be_text(self, identifier: exp.Expr) -> bool:
        # https://www.sqlite.org/quirks.html#double_quoted_string_literals_are_accepted
        return bool(identifier.meta.get("double_quoted"))


SYNTAX = SQLiteSyntax()
