"""Trino's SQL."""

from typing import Any, ClassVar

from sqlglot import exp
from sqlglot.dialects.trino import Trino
from sqlglot.generators.trino import TrinoGenerator
from sqlglot.parser import Parser
from sqlglot.parsers.trino import TrinoParser

from tieout.engines.syntax import standard
from tieout.engines.syntax.base import Syntax, words
from tieout.engines.syntax.faithful import KEYWORD_CALLS, PLAIN_NAME, FaithfulParser, FaithfulPrinter, only, without

_MAX_SORTED_ROWS = 2**31 - 1

# These literals take their precision and their zone from their text, which a cast does not: DECIMAL '1.5' is not 2.
_LITERAL_WORDS = {
    exp.DType.CHAR: "CHAR",
    exp.DType.DECIMAL: "DECIMAL",
    exp.DType.DATE: "DATE",
    exp.DType.TIME: "TIME",
    exp.DType.TIMETZ: "TIME",
    exp.DType.TIMESTAMP: "TIMESTAMP",
    exp.DType.TIMESTAMPTZ: "TIMESTAMP",
}


def typed_literal(text: exp.Expr, type_: exp.DataType) -> exp.Cast:
    cast = exp.Cast(this=text, to=type_)
    cast.meta["is_literal"] = True
    return cast


class _TrinoParser(FaithfulParser, TrinoParser):
    FUNCTION_PARSERS: ClassVar = only(TrinoParser.FUNCTION_PARSERS, *KEYWORD_CALLS, "TRY_CAST")
    LAMBDAS: ClassVar = Parser.LAMBDAS
    TYPE_LITERAL_PARSERS: ClassVar[dict[exp.DType, Any]] = TrinoParser.TYPE_LITERAL_PARSERS | dict.fromkeys(
        _LITERAL_WORDS, lambda _, text, type_: typed_literal(text, type_)
    )


class _TrinoPrinter(FaithfulPrinter, TrinoGenerator):
    TRANSFORMS: ClassVar = without(
        TrinoGenerator.TRANSFORMS, exp.Select, exp.Table, exp.Lateral, exp.Cast, exp.TryCast, exp.AtTimeZone
    )

    def cast_sql(self, expression: exp.Cast, safe_prefix: str | None = None) -> str:
        if expression.meta.get("is_literal") and expression.this.is_string:
            return f"{_LITERAL_WORDS[expression.to.this]} {self.sql(expression, 'this')}"
        return super().cast_sql(expression, safe_prefix)

    def identifier_sql(self, expression: exp.Identifier) -> str:
        # A name such as 销售额 needs quotes, which change nothing else: names are never case-sensitive.
        if not PLAIN_NAME.fullmatch(expression.name):
            expression = exp.Identifier(this=expression.name, quoted=True)
        return super().identifier_sql(expression)

    def limit_sql(self, expression: exp.Limit, top: bool = False) -> str:
        # Trino takes no larger LIMIT after a sort, and could not hold so many sorted rows.
        count, is_sorted = expression.expression, expression.parent and expression.parent.args.get("order")
        if is_sorted and count.is_int and count.to_py() > _MAX_SORTED_ROWS:
            expression = exp.Limit(expression=exp.convert(_MAX_SORTED_ROWS))
        return super().limit_sql(expression, top)

    def ordered_sql(self, expression: exp.Ordered) -> str:
        # In ORDER BY, an output named `orders` hides that table, so a key that names the table becomes a position.
        select = expression.parent and expression.parent.parent
        outputs = select.selects if isinstance(select, exp.Select) and not select.is_star else []
        values, names = [output.unalias() for output in outputs], {output.alias_or_name.lower() for output in outputs}
        if expression.this in values and any(name.lower() in names for name in exp.column_table_names(expression)):
            expression = exp.Ordered(**expression.args | {"this": exp.convert(values.index(expression.this) + 1)})
        return super().ordered_sql(expression)


class TrinoSyntax(Syntax):
    dialect = Trino()
    parser = _TrinoParser
    printer = _TrinoPrinter
    advice = "Write it in Trino's dialect."

    scalars = standard.SCALARS - words("left right trunc char_length character_length") | words("""
        beta_cdf bit_count bitwise_and bitwise_left_shift bitwise_not bitwise_or bitwise_right_shift
        bitwise_right_shift_arithmetic bitwise_xor cbrt cosine_distance cosine_similarity dot_product e
        euclidean_distance from_base infinity inverse_beta_cdf inverse_normal_cdf is_finite is_infinite is_nan nan
        normal_cdf rand random t_cdf t_pdf to_base truncate uuid width_bucket wilson_interval_lower
        wilson_interval_upper
        codepoint crc32 format_number from_base32 from_base64 from_base64url from_hex from_utf8 hamming_distance
        levenshtein_distance luhn_check murmur3 parse_data_size regexp_count regexp_extract regexp_extract_all
        regexp_position regexp_split sha1 sha256 sha512 split split_part split_to_map split_to_multimap starts_with
        strpos to_base32 to_base64 to_base64url to_hex to_utf8 translate word_stem xxhash64
        url_decode url_encode url_extract_fragment url_extract_host url_extract_parameter url_extract_path
        url_extract_port url_extract_protocol url_extract_query
        if try typeof
        at_timezone current_timezone date_add date_diff date_format date_parse date_trunc day day_of_month day_of_week
        day_of_year dow doy format_datetime from_iso8601_date from_iso8601_timestamp from_iso8601_timestamp_nanos
        from_unixtime from_unixtime_nanos hour human_readable_seconds last_day_of_month millisecond minute month
        parse_datetime parse_duration quarter second timezone_hour timezone_minute to_iso8601 to_milliseconds
        to_unixtime week week_of_year with_timezone year year_of_week yow
        all_match any_match array_distinct array_except array_first array_histogram array_intersect array_join
        array_last array_max array_min array_position array_remove array_sort array_union arrays_overlap cardinality
        combinations contains contains_sequence element_at filter flatten ngrams none_match reduce sequence shuffle
        slice transform trim_array zip zip_with
        map map_concat map_entries map_filter map_from_entries map_keys map_values map_zip_with multimap_from_entries
        transform_keys transform_values
        is_json_scalar json_array_contains json_array_get json_array_length json_exists json_extract
        json_extract_scalar json_format json_parse json_query json_size json_value
        empty_approx_set hash_counts intersection_cardinality jaccard_index quantile_at_value value_at_quantile
        values_at_quantiles
    """)
    aggregates = words("""
        any_value approx_distinct approx_most_frequent approx_percentile approx_set arbitrary array_agg avg
        bitwise_and_agg bitwise_or_agg bitwise_xor_agg bool_and bool_or checksum corr count count_if covar_pop
        covar_samp every geometric_mean histogram kurtosis listagg make_set_digest map_agg map_union max max_by merge
        merge_set_digest min min_by multimap_agg numeric_histogram qdigest_agg reduce_agg regr_intercept regr_slope
        skewness stddev stddev_pop stddev_samp sum tdigest_agg var_pop var_samp variance
    """)
    table_functions: ClassVar = {"unnest": ()}
    clocks = standard.CLOCKS

    alias_clauses = words("order")
    renames_outputs = True
    unrolls_recursion = True
    has_struct_fields = True

    finite_numbers: ClassVar = {"float": "CASE WHEN IS_FINITE(cell) THEN cell END"}
    in_session_zone = "AT_TIMEZONE(cell, CURRENT_TIMEZONE())"
    unix_time = "DATE_ADD('second', CAST(FLOOR(seconds) AS BIGINT), CAST('1970-01-01' AS TIMESTAMP))"

    def fold(self, name: str) -> str:
        return name.lower()

    def output_name(self, value: exp.Expr) -> str:
        return value.name if isinstance(value, exp.Dot) else super().output_name(value)

    def values_column(self, position: int) -> str:
        return f"_col{position}"


SYNTAX = TrinoSyntax()
