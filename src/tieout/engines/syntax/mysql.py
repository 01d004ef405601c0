"""The SQL of MySQL and MariaDB, without the modes ANSI_QUOTES, NO_BACKSLASH_ESCAPES and PIPES_AS_CONCAT."""

import re
from collections.abc import Callable
from typing import Any, ClassVar

from sqlglot import exp
from sqlglot.dialects.dialect import Dialect
from sqlglot.dialects.mysql import MySQL
from sqlglot.generator import Generator
from sqlglot.generators.mysql import MySQLGenerator
from sqlglot.parser import Parser
from sqlglot.parsers import mysql
from sqlglot.tokenizer_core import Token, TokenType

from tieout.engines.syntax import standard
from tieout.engines.syntax.base import Syntax, words
from tieout.engines.syntax.faithful import (
    KEYWORD_CALLS,
    FaithfulParser,
    FaithfulPrinter,
    call_with_unit,
    infix,
    only,
    without,
)

_MAX_ALIAS_LENGTH, _MAX_COLUMN_LENGTH = 255, 64
_NOT_IN_A_NAME = re.compile("[\U00010000-\U0010ffff]")


def _call_without_parentheses(name: str) -> Callable[[Parser], exp.Expr]:
    def parse(parser: Parser) -> exp.Expr:
        has_parentheses = parser._match(TokenType.L_PAREN, advance=False)
        precision = parser._parse_wrapped_csv(parser._parse_number) if has_parentheses else []
        return exp.Anonymous(this=name, expressions=precision)

    return parse


class MySQLAsWritten(MySQL):
    class Tokenizer(MySQL.Tokenizer):
        COMMANDS: ClassVar = MySQL.Tokenizer.COMMANDS - {TokenType.REPLACE}  # a rule may start with the function

    def to_json_path(self, path: exp.Expr | None) -> exp.Expr | None:
        return path


class MySQLParser(FaithfulParser, mysql.MySQLParser):
    FUNCTION_PARSERS: ClassVar = {
        **only(mysql.MySQLParser.FUNCTION_PARSERS, *KEYWORD_CALLS, "CHAR", "CONVERT", "GROUP_CONCAT", "MATCH"),
        **only(mysql.MySQLParser.FUNCTION_PARSERS, "SUBSTR", "JSON_TABLE", "JSON_VALUE"),
        **{name: call_with_unit(name) for name in ("GET_FORMAT", "TIMESTAMPADD", "TIMESTAMPDIFF")},
    }
    NO_PAREN_FUNCTION_PARSERS: ClassVar = FaithfulParser.NO_PAREN_FUNCTION_PARSERS | {
        name: _call_without_parentheses(name) for name in ("UTC_DATE", "UTC_TIME", "UTC_TIMESTAMP")
    }
    FUNC_TOKENS: ClassVar = mysql.MySQLParser.FUNC_TOKENS - {TokenType.VALUES}  # a function only in an INSERT
    ADD_JOIN_ON_TRUE = True  # or a JOIN with no ON is printed as a comma, which binds more loosely

    def parse(self, raw_tokens: list[Token], sql: str) -> list[exp.Expr | None]:
        for token in raw_tokens:
            if any(comment.startswith(("!", "M!")) for comment in token.comments):
                self.raise_error("A comment that the server would execute is not allowed", token)
        return super().parse(raw_tokens, sql)

    def _parse_value(self, values: bool = True) -> Any:
        return self._parse_function() if self._match(TokenType.ROW, advance=False) else super()._parse_value(values)

    def _parse_from(self, *args: Any, **kwargs: Any) -> exp.From | None:
        return None if self._match_text_seq("FROM", "DUAL") else super()._parse_from(*args, **kwargs)


class MySQLPrinter(FaithfulPrinter, MySQLGenerator):
    TRANSFORMS: ClassVar = without(MySQLGenerator.TRANSFORMS, exp.Select) | {
        # MariaDB has no REGEXP_LIKE, and no arrows for JSON.
        exp.RegexpLike: infix("REGEXP"),
        exp.JSONExtractScalar: lambda self, node: self.func(
            "JSON_UNQUOTE", self.func("JSON_EXTRACT", node.this, node.expression)
        ),
    }

    def filter_sql(self, expression: exp.Filter) -> str:
        self.unsupported("MySQL has no FILTER: put a CASE inside the aggregate")
        return super().filter_sql(expression)

    def join_sql(self, expression: exp.Join, join_op: str | None = None) -> str:
        if expression.side == "FULL":  # the server would read FULL as an alias, and make an inner join
            self.unsupported("MySQL has no FULL JOIN: take the UNION of a LEFT JOIN and a RIGHT JOIN")
        return super().join_sql(expression, join_op)


class MySQLSyntax(Syntax):
    dialect: ClassVar[Dialect] = MySQLAsWritten()
    parser: ClassVar[type[Parser]] = MySQLParser
    printer: ClassVar[type[Generator]] = MySQLPrinter

    scalars = standard.SCALARS | words("""
        bin bit_count conv crc32 oct rand truncate interval
        bin_to_uuid char elt export_set field find_in_set from_base64 hex inet6_aton inet6_ntoa inet_aton inet_ntoa
        insert instr lcase locate make_set mid natural_sort_key ord quote sha sha1 sha2 space strcmp substring_index
        to_base64 to_char ucase unhex uuid uuid_to_bin is_ipv4 is_ipv6 is_uuid sformat
        if ifnull isnull nvl nvl2
        add_months adddate addtime convert_tz curdate curtime date_add date_format date_sub datediff day dayname
        dayofmonth dayofweek dayofyear from_days from_unixtime get_format hour last_day makedate maketime microsecond
        minute month monthname period_add period_diff quarter sec_to_time second str_to_date subdate subtime sysdate
        time time_format time_to_sec timediff timestamp timestampadd timestampdiff to_days to_seconds unix_timestamp
        utc_date utc_time utc_timestamp week weekday weekofyear year yearweek
        json_array_append json_contains json_contains_path json_depth json_exists json_extract json_insert json_keys
        json_length json_merge_patch json_merge_preserve json_overlaps json_pretty json_query json_quote json_remove
        json_replace json_search json_set json_type json_unquote json_valid json_array_insert json_compact
        point st_astext st_distance st_distance_sphere st_x st_y
    """)
    aggregates = standard.AGGREGATES | words("group_concat json_arrayagg json_objectagg median std")
    clocks: ClassVar = standard.CLOCKS | {
        **dict.fromkeys(words("now current_timestamp localtime localtimestamp sysdate"), "CAST('{local}' AS DATETIME)"),
        "utc_date": "CAST('{utc}' AS DATE)",
        "utc_time": "CAST('{utc}' AS TIME)",
        "utc_timestamp": "CAST('{utc}' AS DATETIME)",
        "unix_timestamp": "({unix} + 0)",  # in ORDER BY, a bare number is a position
    }

    alias_clauses = words("expressions group having windows order")
    having_prefers_alias = True
    loops_over_exists = True
    is_dated = "NULLIF(cell <> 0, FALSE)"
    unix_time = "DATE_ADD(CAST('1970-01-01' AS DATETIME), INTERVAL (FLOOR(seconds)) SECOND)"
    seconds_between = "TIMESTAMPDIFF(SECOND, earlier, later)"
    iso_times: ClassVar = {"date": "CAST(cell AS DATE)", "datetime": "CAST(cell AS DATETIME)"}

    # A FLOAT prints with six digits. They are used if they are the same single-precision number.
    number_casts: ClassVar = dict.fromkeys(
        ("float", "float unsigned"),
        "CASE WHEN ABS(CONCAT(cell) - cell) * 16777216 <= ABS(cell) THEN CONCAT(cell) + 0 ELSE cell + 0e0 END",
    )

    def name_fits(self, name: str) -> bool:
        return len(name) <= _MAX_COLUMN_LENGTH

    def fold(self, name: str) -> str:
        return name.lower()

    def output_name(self, value: exp.Expr) -> str:
        name = value.name if value.is_string else super().output_name(value)
        limit = _MAX_COLUMN_LENGTH if value.find_ancestor(exp.Subquery, exp.CTE) else _MAX_ALIAS_LENGTH
        return _NOT_IN_A_NAME.sub("?", name)[:limit].strip()

    def needs_alias(self, value: exp.Expr, name: str) -> bool:
        # A truncated name could clash with another, so the server is left to choose one.
        is_whole = name == value.meta.get("written")
        return value.find(exp.Query) is not None or (is_whole and super().needs_alias(value, name))

    def values_column(self, position: int) -> str:
        return f"column_{position}"


SYNTAX = MySQLSyntax()
