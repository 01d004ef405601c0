"""PostgreSQL's SQL."""

from typing import ClassVar

from sqlglot import exp
from sqlglot.dialects.postgres import Postgres
from sqlglot.generator import Generator
from sqlglot.generators.postgres import PostgresGenerator
from sqlglot.parsers.postgres import PostgresParser
from sqlglot.tokenizer_core import TokenType

from tieout.engines.syntax import standard
from tieout.engines.syntax.base import Syntax, ascii_lower, words
from tieout.engines.syntax.faithful import KEYWORD_CALLS, FaithfulParser, FaithfulPrinter, infix, only, without

_WITHOUT_EQUALITY = words("box circle json jsonpath line lseg path point polygon record xml")
_JSON_TABLES = {
    "array_elements": ("value",),
    "array_elements_text": ("value",),
    "each": ("key", "value"),
    "each_text": ("key", "value"),
    "object_keys": (),
    "to_record": (),
    "to_recordset": (),
}


class PostgresAsWritten(FaithfulParser, PostgresParser):
    FUNCTION_PARSERS: ClassVar = only(PostgresParser.FUNCTION_PARSERS, *KEYWORD_CALLS)
    JSON_OPERATORS: ClassVar = PostgresParser.JSON_OPERATORS | {
        TokenType.ARROW: lambda self, this, key: exp.JSONExtract(this=this, expression=key),
        TokenType.DARROW: lambda self, this, key: exp.JSONExtractScalar(this=this, expression=key),
    }


class _PostgresPrinter(FaithfulPrinter, PostgresGenerator):
    TRANSFORMS: ClassVar = without(PostgresGenerator.TRANSFORMS, exp.Select) | {
        exp.JSONExtract: infix("->"),
        exp.JSONExtractScalar: infix("->>"),
        exp.Pow: infix("^"),
    }


class PostgresSyntax(Syntax):
    dialect = Postgres()
    parser = PostgresAsWritten
    printer: ClassVar[type[Generator]] = _PostgresPrinter

    table_functions: ClassVar = {
        **dict.fromkeys(("generate_series", "generate_subscripts", "unnest"), ()),
        **dict.fromkeys(("regexp_matches", "regexp_split_to_table", "string_to_table", "jsonb_path_query"), ()),
        **{f"{family}_{name}": columns for family in ("json", "jsonb") for name, columns in _JSON_TABLES.items()},
    }
    scalars = (
        standard.SCALARS
        | frozenset(table_functions)
        | words("""
            acosd asind atan2d atand cbrt cosd cotd div erf erfc factorial gcd lcm min_scale random scale sind tand
            trim_scale width_bucket num_nonnulls num_nulls bit_count get_bit get_byte gen_random_uuid pg_typeof
            btrim convert_from convert_to decode difference encode initcap levenshtein normalize quote_ident
            quote_literal quote_nullable regexp_count regexp_match regexp_split_to_array sha224 sha256 sha384 sha512
            similarity split_part starts_with string_to_array strpos to_ascii to_hex translate unaccent word_similarity
            hashtext unistr bool float4 float8 int2 int4 int8 text
            age clock_timestamp date_add date_bin date_part date_subtract date_trunc isfinite justify_days justify_hours
            justify_interval make_date make_interval make_time make_timestamp make_timestamptz statement_timestamp
            timezone to_char to_date to_number to_timestamp transaction_timestamp
            array array_append array_cat array_dims array_fill array_length array_lower array_ndims array_position
            array_positions array_prepend array_remove array_replace array_to_string array_upper cardinality trim_array
            daterange int4range int8range isempty lower_inc lower_inf numrange range_merge tsrange tstzrange upper_inc
            upper_inf datemultirange multirange tsmultirange tstzmultirange enum_first enum_last enum_range
            array_to_json json_array_length json_build_array json_build_object json_extract_path json_extract_path_text
            json_strip_nulls json_typeof jsonb_array_length jsonb_build_array jsonb_build_object jsonb_exists
            jsonb_extract_path jsonb_extract_path_text jsonb_insert jsonb_object jsonb_path_exists jsonb_path_match
            jsonb_path_query_array jsonb_path_query_first jsonb_pretty jsonb_set jsonb_strip_nulls jsonb_typeof
            row_to_json to_json to_jsonb
            phraseto_tsquery plainto_tsquery setweight to_tsquery to_tsvector ts_headline ts_rank ts_rank_cd
            tsvector_to_array websearch_to_tsquery xpath xpath_exists
            abbrev broadcast family host masklen netmask network set_masklen point
        """)
    )
    aggregates = (
        standard.AGGREGATES
        | standard.STATISTICS
        | words("every json_agg json_object_agg jsonb_agg jsonb_object_agg range_agg range_intersect_agg")
    )
    clocks = standard.CLOCKS
    builtin_prefix = "pg_catalog."
    bare_functions = words("user system_user")
    types = words("cidr citext jsonpath macaddr tsquery tsvector varbit")

    max_name_bytes = 63
    implicit_columns: ClassVar[tuple[str, ...]] = ("ctid",)
    ctes_see_ahead = True
    has_row_values = True
    group_needs_table_key = True

    seconds_between = "EXTRACT(EPOCH FROM CAST(later AS TIMESTAMP) - CAST(earlier AS TIMESTAMP))"
    number_casts: ClassVar = {"real": "CAST(CAST(cell AS TEXT) AS DOUBLE PRECISION)", "money": "CAST(cell AS NUMERIC)"}
    finite_numbers: ClassVar = {
        "decimal": "NULLIF(cell, 'NaN')",
        "float": "CASE WHEN ABS(cell) < 'Infinity' THEN cell END",  # NaN sorts above infinity
    }
    folded_text = "LOWER(TRIM(CAST(cell AS TEXT)))"  # the column may be an enum

    def name_fits(self, name: str) -> bool:
        return len(name.encode()) <= self.max_name_bytes

    def spelling(self, identifier: exp.Expr) -> str:
        name = identifier.name if identifier.args.get("quoted") else ascii_lower(identifier.name)
        return name.encode()[: self.max_name_bytes].decode(errors="ignore")

    def fold(self, name: str) -> str:
        return name

    def output_name(self, value: exp.Expr) -> str:
        # FigureColname, in PostgreSQL's parse_target.c
        while isinstance(value, exp.Cast | exp.Window | exp.Filter | exp.WithinGroup | exp.Paren | exp.Bracket):
            value = value.this
        if isinstance(value, exp.Subquery) and value.selects:
            return self.output_name(value.selects[0])
        if isinstance(value, exp.Column | exp.Alias) and not value.is_star:
            return self.spelling(value.args.get("alias") or value.this)
        return self.call_name(value) or "?column?"

    def needs_alias(self, value: exp.Expr, name: str) -> bool:
        return False

    def value_in_group(self, column: exp.Column, stored_type: str) -> exp.Expr | None:
        if stored_type not in _WITHOUT_EQUALITY:
            return None
        # The subquery keeps the column's name.
        return self.parse(f"(SELECT (ARRAY_AGG({self.render(column)}))[1] AS {self.render(column.this)})")


SYNTAX = PostgresSyntax()
