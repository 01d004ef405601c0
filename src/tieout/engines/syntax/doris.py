"""The SQL of Doris and StarRocks: MySQL's, with their own types and functions.

Left out are the functions that approximate, such as NDV and HLL_UNION_AGG, and those that read files or other servers.
"""

from typing import ClassVar

from sqlglot import exp
from sqlglot.dialects.dialect import Dialect
from sqlglot.dialects.doris import Doris
from sqlglot.dialects.starrocks import StarRocks
from sqlglot.generator import Generator
from sqlglot.generators.doris import DorisGenerator
from sqlglot.generators.starrocks import StarRocksGenerator
from sqlglot.parser import Parser
from sqlglot.parsers.doris import DorisParser
from sqlglot.parsers.starrocks import StarRocksParser
from sqlglot.tokenizer_core import TokenType

from tieout.engines.syntax.base import words
from tieout.engines.syntax.faithful import FaithfulPrinter, without
from tieout.engines.syntax.mysql import MySQLAsWritten, MySQLParser, MySQLSyntax

_CALL_PARSERS = without(MySQLParser.FUNCTION_PARSERS, "JSON_TABLE", "JSON_VALUE", "MATCH")


class _Doris(MySQLAsWritten, Doris):
    class Tokenizer(Doris.Tokenizer):
        COMMANDS: ClassVar = Doris.Tokenizer.COMMANDS - {TokenType.REPLACE}


class _StarRocks(MySQLAsWritten, StarRocks):
    class Tokenizer(StarRocks.Tokenizer):
        COMMANDS: ClassVar = StarRocks.Tokenizer.COMMANDS - {TokenType.REPLACE}


class _DorisParser(MySQLParser, DorisParser):
    FUNCTION_PARSERS: ClassVar = without(_CALL_PARSERS, "GROUP_CONCAT")  # its separator is a second argument


class _StarRocksParser(MySQLParser, StarRocksParser):
    FUNCTION_PARSERS: ClassVar = _CALL_PARSERS


class _DorisPrinter(FaithfulPrinter, DorisGenerator):
    TRANSFORMS: ClassVar = without(DorisGenerator.TRANSFORMS, exp.Select)


class _StarRocksPrinter(FaithfulPrinter, StarRocksGenerator):
    TRANSFORMS: ClassVar = without(StarRocksGenerator.TRANSFORMS, exp.Select)


class DorisSyntax(MySQLSyntax):
    dialect: ClassVar[Dialect] = _Doris()
    parser: ClassVar[type[Parser]] = _DorisParser
    printer: ClassVar[type[Generator]] = _DorisPrinter

    scalars = MySQLSyntax.scalars | words("""
        date_trunc days_add days_diff days_sub hours_add hours_diff hours_sub minutes_add minutes_diff minutes_sub
        months_add months_diff months_sub seconds_add seconds_diff seconds_sub to_date weeks_add weeks_diff weeks_sub
        years_add years_diff years_sub
        ends_with initcap regexp regexp_extract split_part starts_with strleft strright
        get_json_double get_json_int get_json_string
        array_contains array_join array_max array_min array_sum cardinality element_at
        bitmap_and bitmap_contains bitmap_count bitmap_or to_bitmap grouping_id
    """)
    aggregates = MySQLSyntax.aggregates | words("""
        array_agg bitmap_intersect bitmap_union bitmap_union_count corr covar_pop covar_samp max_by min_by percentile
    """)

    alias_clauses = words("group having order")
    loops_over_exists = False
    wrapping_sums = words("int bigint")  # their sum is a BIGINT
    number_casts: ClassVar = {"float": "CAST(CAST(cell AS STRING) AS DOUBLE)"}

    def needs_alias(self, value: exp.Expr, name: str) -> bool:
        """The server names an output by its own printing of it."""
        return True


class StarRocksSyntax(DorisSyntax):
    dialect = _StarRocks()
    parser = _StarRocksParser
    printer = _StarRocksPrinter

    having_prefers_alias = False


DORIS, STARROCKS = DorisSyntax(), StarRocksSyntax()
