"""DuckDB's SQL."""

from typing import ClassVar

from sqlglot import exp
from sqlglot.dialects.duckdb import DuckDB
from sqlglot.generators.duckdb import DuckDBGenerator
from sqlglot.parsers.duckdb import DuckDBParser
from sqlglot.tokenizer_core import Token, TokenType

from tieout.engines.syntax import standard
from tieout.engines.syntax.base import Syntax, words
from tieout.engines.syntax.faithful import KEYWORD_CALLS, FaithfulParser, FaithfulPrinter, only, without
from tieout.engines.syntax.pivots import expand_pivots


class _DuckDBAsWritten(DuckDB):
    def to_json_path(self, path: exp.Expr | None) -> exp.Expr | None:
        return path


class _DuckDBParser(FaithfulParser, DuckDBParser):
    FUNCTIONS: ClassVar = {"COLUMNS": exp.Columns.from_arg_list}  # not a function call: the gate expands it
    FUNCTION_PARSERS: ClassVar = only(DuckDBParser.FUNCTION_PARSERS, *KEYWORD_CALLS, "TRY_CAST")
    NO_PAREN_FUNCTION_PARSERS: ClassVar = only(DuckDBParser.NO_PAREN_FUNCTION_PARSERS, "ANY", "CASE", "@")
    LAMBDAS: ClassVar = DuckDBParser.LAMBDAS

    def parse(self, raw_tokens: list[Token], sql: str) -> list[exp.Expr | None]:
        trees = super().parse(raw_tokens, sql)
        return [tree and expand_pivots(tree) for tree in trees] if "pivot" in sql.lower() else trees

    def _parse_column_ops(self, this: exp.Expr | None) -> exp.Expr | None:
        return _unchained(node) if (node := super()._parse_column_ops(this)) else None

    def _parse_type(self, parse_interval: bool = True, fallback_to_identifier: bool = False) -> exp.Expr | None:
        if self._match_pair(TokenType.MAP, TokenType.L_BRACE, advance=False):  # or it would be read as a struct
            self._advance()
            return self._parse_column_ops(exp.ToMap(this=self._parse_bracket()))
        return super()._parse_type(parse_interval, fallback_to_identifier)

    def _parse_interval_span(self, this: exp.Expr, parse_function_unit: bool = True) -> exp.Interval:
        if this.is_string and this.name[-1:].isalpha():  # outside the quotes, `mon` is not a unit
            return exp.Interval(this=this)
        return super()._parse_interval_span(this, parse_function_unit)

    def _parse_lambda(self, alias: bool = False) -> exp.Expr | None:
        ahead = [token.token_type for token in self._tokens[self._index + 1 : self._index + 3]]
        reads_json = ahead == [TokenType.ARROW, TokenType.STRING]
        return self._parse_disjunction() if reads_json else super()._parse_lambda(alias)


def _unchained(node: exp.Expr) -> exp.Expr:
    """`a.f(b)` as `f(a, b)`, where f is built in."""
    call = node.expression if isinstance(node, exp.Dot) else None
    if not isinstance(call, exp.Anonymous) or call.name.lower() not in SYNTAX.scalars | SYNTAX.aggregates:
        return node
    first = _unchained(node.this)
    names = list(first.flatten()) if isinstance(first, exp.Dot) else [first]
    if len(names) <= 2 and all(isinstance(name, exp.Identifier) for name in names):
        first = exp.Column(this=names[-1], table=names[0] if len(names) == 2 else None)
    return exp.Anonymous(this=call.this, expressions=[first, *call.expressions])


class _DuckDBPrinter(FaithfulPrinter, DuckDBGenerator):
    TRANSFORMS: ClassVar = without(DuckDBGenerator.TRANSFORMS, exp.Select, exp.Lateral)


class DuckDBSyntax(Syntax):
    dialect = _DuckDBAsWritten()
    parser = _DuckDBParser
    printer = _DuckDBPrinter

    scalars = standard.SCALARS | words("""
        add bit_count cbrt divide even factorial fdiv fmod gamma gcd isfinite isinf isnan lcm lgamma multiply random
        round_even roundbankers signbit subtract xor equi_width_bins binom nextafter gen_random_uuid uuid
        bar base64 bin contains damerau_levenshtein decode editdist3 encode ends_with format_bytes from_base64 from_hex
        hamming hash hex instr jaccard jaro_similarity jaro_winkler_similarity lcase left_grapheme len length_grapheme
        levenshtein nfc_normalize ord prefix printf regexp_escape regexp_extract regexp_extract_all regexp_full_match
        regexp_matches regexp_split_to_array regexp_split_to_table right_grapheme sha1 sha256 split split_part
        starts_with str_split str_split_regex string_split string_split_regex string_to_array strip_accents strlen
        strpos substring_grapheme suffix to_base to_base64 to_hex translate ucase unhex unicode url_decode url_encode
        md5_number mismatches parse_dirname parse_filename parse_path enum_code enum_first enum_last enum_range
        if ifnull switch try typeof grouping_id fill rank_dense
        age century date_add date_diff date_part date_sub date_trunc datediff datepart datesub datetrunc day dayname
        dayofmonth dayofweek dayofyear days_in_month decade epoch epoch_ms epoch_ns epoch_us era get_current_timestamp
        current_localtime current_localtimestamp hour isodow isoyear julian last_day make_date make_time make_timestamp
        make_timestamp_ms make_timestamptz microsecond millennium millisecond minute month monthname quarter second
        strftime strptime time_bucket timezone timezone_hour timezone_minute to_days to_hours to_microseconds
        to_milliseconds to_minutes to_months to_quarters to_seconds to_timestamp to_weeks to_years today try_strptime
        week weekday weekofyear year yearweek ago nanosecond to_centuries to_decades transaction_timestamp
        array array_append array_cat array_concat array_contains array_distinct array_extract array_filter array_has
        array_has_all array_has_any array_indexof array_intersect array_length array_position array_prepend
        array_reverse array_slice array_sort array_to_string array_transform array_unique array_value cardinality
        element_at flatten generate_series generate_subscripts list_any_value list_append list_avg list_bool_and
        list_bool_or list_cat list_concat list_contains list_cosine_similarity list_count list_distance list_distinct
        list_dot_product list_element list_extract list_filter list_first list_grade_up list_has list_has_all
        list_has_any list_indexof list_intersect list_last list_max list_median list_min list_mode list_pack
        list_position list_prepend list_product list_reduce list_resize list_reverse list_reverse_sort list_select
        list_slice list_sort list_stddev_pop list_stddev_samp list_string_agg list_sum list_transform list_unique
        list_value list_where list_zip range unnest
        aggregate apply filter reduce array_aggregate array_apply
        array_cosine_distance array_cosine_similarity array_distance array_dot_product array_pop_back array_pop_front
        array_push_back array_push_front array_reduce array_reverse_sort array_zip list_aggr list_aggregate list_apply
        list_cosine_distance list_entropy list_histogram list_inner_product list_mad list_var_pop list_var_samp
        map map_concat map_contains map_entries map_extract map_extract_value map_from_entries map_keys map_values
        struct_extract struct_insert struct_pack struct_concat struct_keys struct_update struct_values
        map_contains_value union_extract union_tag variant_extract variant_typeof
        array_to_json from_json json json_array_length json_contains json_exists json_extract json_extract_path
        json_extract_path_text json_extract_string json_keys json_merge_patch json_quote json_structure json_transform
        json_type json_valid json_value row_to_json to_json json_insert json_pretty json_remove json_replace json_set
    """)
    aggregates = (
        standard.AGGREGATES
        | standard.STATISTICS
        | words("""
            approx_count_distinct approx_quantile approx_top_k arbitrary arg_max arg_max_null arg_min arg_min_null
            argmax argmin count_if count_star countif entropy favg first fsum geomean geometric_mean group_concat
            histogram histogram_exact json_group_array json_group_object kahan_sum kurtosis kurtosis_pop last list
            listagg mad max_by mean median min_by product quantile quantile_cont quantile_disc reservoir_quantile sem
            skewness sumkahan wavg weighted_avg
        """)
    )
    table_functions: ClassVar = {
        "generate_series": ("generate_series",),
        "range": ("range",),
        "unnest": ("unnest",),
        **dict.fromkeys(
            ("json_each", "json_tree"), ("key", "value", "type", "atom", "id", "parent", "fullkey", "path")
        ),
    }
    clocks = standard.CLOCKS

    implicit_columns = ("rowid",)
    alias_clauses = words("expressions where group having qualify windows order distinct")
    having_prefers_alias = True
    using_columns_lead = False
    has_row_values = True
    has_struct_fields = True

    number_casts: ClassVar = {"float": "CAST(CAST(cell AS VARCHAR) AS DOUBLE)"}
    finite_numbers: ClassVar = {"float": "CASE WHEN ISFINITE(cell) THEN cell END"}
    unix_time = "MAKE_TIMESTAMP(CAST(FLOOR(seconds) AS BIGINT) * 1000000)"
    seconds_between = "DATE_DIFF('second', earlier, later)"

    def output_name(self, value: exp.Expr) -> str:
        if value.find(exp.Query):
            return super().output_name(value)
        return self.render(value).lower().replace("count(*)", "count_star()")

    def needs_alias(self, value: exp.Expr, name: str) -> bool:
        return value.find(exp.Query) is not None

    def values_column(self, position: int) -> str:
        return f"col{position}"


SYNTAX = DuckDBSyntax()
