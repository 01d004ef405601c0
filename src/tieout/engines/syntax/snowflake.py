"""Snowflake's SQL."""

import re
from typing import ClassVar

from sqlglot import exp
from sqlglot.dialects.snowflake import Snowflake
from sqlglot.generator import Generator
from sqlglot.generators.snowflake import SnowflakeGenerator
from sqlglot.parsers.snowflake import SnowflakeParser

from tieout.engines.syntax import standard
from tieout.engines.syntax.base import Syntax, words
from tieout.engines.syntax.date_parts import DatePartParser
from tieout.engines.syntax.faithful import FaithfulPrinter, only, without

_PLAIN_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_$]*")
_MAX_NAME = 255


class _SnowflakeParser(DatePartParser, SnowflakeParser):
    FUNCTION_PARSERS: ClassVar = only(SnowflakeParser.FUNCTION_PARSERS, "CAST", "TRY_CAST", "EXTRACT", "POSITION")
    DATE_PARTS = words("""
        year y yy yyyy yr years yrs quarter q qtr quarters month mm mon mons months week w wk weeks weekofyear woy
        weekiso week_iso day d dd days dayofmonth dayofweek weekday dow dw dayofweekiso dayofweek_iso dow_iso dayofyear
        doy yearofweek yearofweekiso hour h hh hr hours hrs minute m mi min minutes mins second s sec seconds secs
        millisecond ms milliseconds microsecond us microseconds nanosecond ns nanoseconds epoch epoch_second
        epoch_millisecond epoch_microsecond epoch_nanosecond timezone_hour timezone_minute
    """)
    DATE_PART_ARGUMENTS: ClassVar = {"last_day": 1} | dict.fromkeys(
        words("date_part date_trunc dateadd datediff timeadd timediff timestampadd timestampdiff"), 0
    )

    def _parse_colon_as_variant_extract(self, this: exp.Expr | None) -> exp.Expr | None:
        """`v:a.b` becomes the call that it stands for, with its path as a string."""
        node = super()._parse_colon_as_variant_extract(this)
        for path in reversed(list(node.find_all(exp.JSONExtract))) if node and node is not this else ():
            if isinstance(path.expression, exp.JSONPath):
                text = self.dialect.parse(path.expression.sql(self.dialect))[0]
                call = exp.Anonymous(this="GET_PATH", expressions=[path.this, text])
                node = call if path is node else node
                path.replace(call)
        return node


class _SnowflakePrinter(FaithfulPrinter, SnowflakeGenerator):
    TRANSFORMS: ClassVar = without(SnowflakeGenerator.TRANSFORMS, exp.Select)

    def identifier_sql(self, expression: exp.Identifier) -> str:
        # A name such as 销售额 needs quotes.
        needs_quotes = not expression.quoted and not _PLAIN_NAME.fullmatch(expression.name)
        quoted = exp.Identifier(this=SYNTAX.spelling(expression), quoted=True) if needs_quotes else expression
        return super().identifier_sql(quoted)

    def select_sql(self, expression: exp.Select) -> str:
        return Generator.select_sql(self, expression)


class SnowflakeSyntax(Syntax):
    dialect = Snowflake()
    parser = _SnowflakeParser
    printer = _SnowflakePrinter
    advice = "Write it in Snowflake's dialect."

    scalars = standard.SCALARS - words("now format log2 log10 json_array json_object row") | words("""
        cbrt div0 div0null factorial haversine square truncate width_bucket bitand bitor bitxor bitnot bitshiftleft
        bitshiftright booland boolnot boolor boolxor random uniform uuid_string
        decode equal_null greatest_ignore_nulls least_ignore_nulls iff ifnull nullifzero nvl nvl2 zeroifnull grouping_id
        char charindex contains editdistance endswith initcap insert jarowinkler_similarity len parse_url regexp_count
        regexp_extract regexp_substr_all rlike space split split_part startswith strtok strtok_to_array translate
        unicode base64_encode base64_decode_string hex_encode hex_decode_string hash md5_hex sha1 sha2
        to_boolean to_char to_varchar to_date to_decimal to_number to_numeric to_double to_time to_timestamp
        to_timestamp_ltz to_timestamp_ntz to_timestamp_tz try_to_boolean try_to_date try_to_decimal try_to_number
        try_to_numeric try_to_double try_to_time try_to_timestamp try_to_timestamp_ltz try_to_timestamp_ntz
        try_to_timestamp_tz
        add_months convert_timezone date_from_parts date_part date_trunc dateadd datediff day dayname dayofmonth
        dayofweek dayofweekiso dayofyear getdate hour last_day minute month monthname months_between next_day
        previous_day quarter second sysdate systimestamp time time_from_parts time_slice timeadd timediff
        timestamp_from_parts timestampadd timestampdiff week weekiso weekofyear year yearofweek yearofweekiso
        array_append array_cat array_compact array_construct array_construct_compact array_contains array_distinct
        array_except array_flatten array_intersection array_max array_min array_position array_prepend array_size
        array_slice array_sort array_to_string arrays_overlap get get_ignore_case get_path is_array is_null_value
        is_object json_extract_path_text object_construct object_construct_keep_null object_delete object_insert
        object_keys object_pick parse_json try_parse_json strip_null_value to_array to_json to_object to_variant typeof
        conditional_change_event conditional_true_event ratio_to_report
    """)
    aggregates = standard.AGGREGATES - words("bit_and bit_or bit_xor") | words("""
        approx_count_distinct approx_percentile approx_top_k array_agg array_unique_agg bitand_agg bitor_agg bitxor_agg
        booland_agg boolor_agg boolxor_agg corr count_if covar_pop covar_samp hll kurtosis listagg max_by median min_by
        mode object_agg regr_avgx regr_avgy regr_count regr_intercept regr_r2 regr_slope regr_sxx regr_sxy regr_syy skew
        variance_pop variance_samp
    """)
    table_functions: ClassVar = {
        "flatten": ("SEQ", "KEY", "PATH", "INDEX", "VALUE", "THIS"),
        **dict.fromkeys(("split_to_table", "strtok_split_to_table"), ("SEQ", "INDEX", "VALUE")),
    }
    clocks: ClassVar = {
        **only(standard.CLOCKS, "current_date", "current_time", "localtime"),
        **dict.fromkeys(
            words("current_timestamp localtimestamp getdate systimestamp"), "CAST('{zoned}' AS TIMESTAMP_LTZ)"
        ),
        "sysdate": "CAST('{utc}' AS TIMESTAMP_NTZ)",
    }

    alias_clauses = words("expressions where group having qualify order")
    renames_outputs = True
    respells_names = True
    recursion_is_implicit = True

    # NaN equals itself here, and is greater than infinity.
    finite_numbers: ClassVar = {"float": "CASE WHEN ABS(cell) < CAST('inf' AS DOUBLE) THEN cell END"}
    unix_time = "DATEADD(SECOND, FLOOR(seconds), CAST('1970-01-01' AS TIMESTAMP_NTZ))"

    def name_fits(self, name: str) -> bool:
        return len(name) <= _MAX_NAME

    def spelling(self, identifier: exp.Expr) -> str:
        return identifier.name if identifier.args.get("quoted") else identifier.name.upper()

    def fold(self, name: str) -> str:
        return name.upper()

    def output_name(self, value: exp.Expr) -> str:
        return super().output_name(value)[:_MAX_NAME]

    def values_column(self, position: int) -> str:
        return f"COLUMN{position + 1}"


SYNTAX = SnowflakeSyntax()
