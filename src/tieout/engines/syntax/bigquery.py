"""BigQuery's SQL."""

import re
import unicodedata
from collections.abc import Iterator
from typing import ClassVar

from sqlglot import exp
from sqlglot.dialects.bigquery import BigQuery
from sqlglot.generators.bigquery import BigQueryGenerator
from sqlglot.parsers.bigquery import BigQueryParser
from sqlglot.tokenizer_core import Token, TokenType

from tieout.engines.syntax import standard
from tieout.engines.syntax.base import Syntax, words
from tieout.engines.syntax.date_parts import DatePartParser
from tieout.engines.syntax.faithful import PLAIN_NAME, FaithfulPrinter, only, without

_ESCAPE = re.compile(r"_x([0-9A-F]{2,5})_", re.IGNORECASE)
_MAX_NAME = 300
_TIME_TYPES = ("date", "datetime", "time", "timestamp")


def _may_be_in_name(character: str) -> bool:
    return character in " &%=+:'<>#|" or unicodedata.category(character).startswith(("L", "N", "M", "Pc", "Pd"))


def escaped(name: str) -> str:
    """No column's name can hold a dot, a bracket or the like, even in quotes. Such a character becomes its code."""
    return "".join(each if _may_be_in_name(each) else f"_x{ord(each):02X}_" for each in name)


def unescaped(name: str) -> str:
    return _ESCAPE.sub(lambda code: code[0] if _may_be_in_name(meant := chr(int(code[1], 16))) else meant, name)


def _with_distinct(tokens: list[Token]) -> Iterator[Token]:
    """BigQuery wants UNION DISTINCT for what is UNION everywhere else. `* EXCEPT (column)` is no set operation."""
    kinds = [None, *(token.token_type for token in tokens), None]
    for before, token, after in zip(kinds, tokens, kinds[2:], strict=False):
        yield token
        is_set_operation = token.token_type in BigQueryParser.SET_OPERATIONS and before != TokenType.STAR
        if is_set_operation and after in (TokenType.SELECT, TokenType.L_PAREN):
            yield Token(TokenType.DISTINCT, "DISTINCT", token.line, token.col, token.start, token.end)


class _BigQueryParser(DatePartParser, BigQueryParser):
    FUNCTION_PARSERS: ClassVar = only(BigQueryParser.FUNCTION_PARSERS, "CAST", "SAFE_CAST", "EXTRACT")
    SUPPORTS_IMPLICIT_UNNEST = False
    DATE_PARTS = words("""
        year isoyear quarter month week isoweek day dayofweek dayofyear hour minute second millisecond microsecond
        sunday monday tuesday wednesday thursday friday saturday
    """)
    DATE_PART_ARGUMENTS: ClassVar = {
        **{f"{type_}_trunc": 1 for type_ in _TIME_TYPES},
        **{f"{type_}_diff": 2 for type_ in _TIME_TYPES},
        "last_day": 1,
        "week": 0,
    }

    def parse(self, raw_tokens: list[Token], sql: str) -> list[exp.Expr | None]:
        trees = super().parse(list(_with_distinct(raw_tokens)), sql)
        for name in [name for tree in trees if tree for name in tree.find_all(exp.Identifier)]:
            if not isinstance(name.parent, exp.Table) and (meant := unescaped(name.name)) != name.name:
                name.args.update(this=meant, quoted=True)
        return trees


class _BigQueryPrinter(FaithfulPrinter, BigQueryGenerator):
    TRANSFORMS: ClassVar = without(BigQueryGenerator.TRANSFORMS, exp.Select, exp.Table, exp.Subquery)
    LIMIT_FETCH = "LIMIT"

    def identifier_sql(self, expression: exp.Identifier) -> str:
        if PLAIN_NAME.fullmatch(name := expression.name):
            return super().identifier_sql(expression)
        is_stored = isinstance(expression.parent, exp.Table) and not name.startswith("cte_")
        return super().identifier_sql(exp.Identifier(this=name if is_stored else escaped(name), quoted=True))

    def select_sql(self, expression: exp.Select) -> str:
        return super().select_sql(_with_distinct_table_names(expression))

    def ordered_sql(self, expression: exp.Ordered) -> str:
        # Most windows and aggregates take NULLs only as the smallest values, so another key puts them at the other end.
        is_descending = bool(expression.args.get("desc"))
        is_of_query = isinstance(expression.parent and expression.parent.parent, exp.Query)
        if is_of_query or is_descending != bool(expression.args.get("nulls_first")):
            return super().ordered_sql(expression)
        key, direction = self.sql(expression, "this"), " DESC" * is_descending
        return f"({key}) IS NULL{direction}, {key}{direction}"

    def in_sql(self, expression: exp.In) -> str:
        # The subquery must give one column, so several are compared as one struct.
        query = expression.args.get("query")
        if isinstance(expression.this, exp.Tuple) and query and len(query.unnest().selects) > 1:
            expression = expression.copy()
            rows = expression.args["query"].unnest()
            rows.set("expressions", [exp.Tuple(expressions=[each.unalias() for each in rows.selects])])
        return super().in_sql(expression)

    def ignorenulls_sql(self, expression: exp.IgnoreNulls) -> str:
        return self._inside_call(expression, "IGNORE NULLS")

    def respectnulls_sql(self, expression: exp.RespectNulls) -> str:
        return self._inside_call(expression, "RESPECT NULLS")

    def _inside_call(self, expression: exp.Expr, keywords: str) -> str:
        """The words go after a call's last argument."""
        text = self.sql(expression, "this")
        is_around_call = isinstance(expression.this, exp.Func) and not expression.find_ancestor(exp.Anonymous)
        return f"{text[:-1]} {keywords})" if is_around_call else f"{text} {keywords}"


def _with_distinct_table_names(select: exp.Select) -> exp.Select:
    """A table that shares its name with a column or an output gets another.

    BigQuery would read such a column as the table's whole row, and `orders.id` as a field of the output `orders`.
    """
    values = {output.alias.lower() for output in select.expressions}
    values |= {column.name.lower() for column in select.find_all(exp.Column) if not column.table}
    if values.isdisjoint(_name(table) for table in _tables(select)):
        return select
    taken = {name.name.lower() for name in select.find_all(exp.Identifier)}
    renamed = select.copy()  # the gate prints one tree several times
    renamed.parent = select.parent
    for table in [table for table in _tables(renamed) if _name(table) in values]:
        old = new = _name(table)
        while new in taken:
            new += "_"
        taken.add(new)
        for column in renamed.find_all(exp.Column):
            if column.table.lower() == old and _defining(column, old) is renamed:
                column.set("table", exp.to_identifier(new))
        table.set("alias", exp.TableAlias(this=exp.to_identifier(new)))
    return renamed


def _tables(select: exp.Select) -> Iterator[exp.Expr]:
    """The named tables and subqueries in its FROM. The alias of an UNNEST is meant as a value."""
    for node in select.find_all(exp.Table, exp.Subquery):
        if node.parent_select is select and _name(node) and not isinstance(node.this, exp.Anonymous):
            yield node


def _name(table: exp.Expr) -> str:
    return (table.alias_or_name if isinstance(table, exp.Table) else table.alias).lower()


def _defining(column: exp.Column, table: str) -> exp.Select | None:
    select = column.parent_select
    while select and table not in map(_name, _tables(select)):
        select = select.parent_select
    return select


class BigQuerySyntax(Syntax):
    dialect = BigQuery()
    parser = _BigQueryParser
    printer = _BigQueryPrinter
    advice = "Write it in BigQuery's dialect, GoogleSQL."

    scalars = standard.SCALARS - words("now localtime localtimestamp log2 pi degrees radians row") | words("""
        cbrt coth csc sec div ieee_divide is_inf is_nan rand range_bucket safe_add safe_divide safe_multiply safe_negate
        safe_subtract bit_count generate_uuid farm_fingerprint sha1 sha256 sha512 if ifnull nullifzero zeroifnull
        byte_length code_points_to_string contains_substr edit_distance ends_with from_base64 from_hex initcap instr
        normalize normalize_and_casefold regexp_contains regexp_extract regexp_extract_all split starts_with strpos
        to_base64 to_code_points to_hex translate unicode parse_numeric parse_bignumeric
        current_datetime date_add date_diff date_from_unix_date date_sub date_trunc datetime datetime_add datetime_diff
        datetime_sub datetime_trunc format_date format_datetime format_time format_timestamp generate_date_array
        generate_timestamp_array last_day parse_date parse_datetime parse_time parse_timestamp string time time_add
        time_diff time_sub time_trunc timestamp timestamp_add timestamp_diff timestamp_micros timestamp_millis
        timestamp_seconds timestamp_sub timestamp_trunc unix_date unix_micros unix_millis unix_seconds week
        array array_concat array_first array_last array_length array_reverse array_slice array_to_string generate_array
        offset ordinal safe_offset safe_ordinal struct
        bool float64 int64 lax_bool lax_float64 lax_int64 lax_string json_extract json_extract_array json_extract_scalar
        json_extract_string_array json_keys json_query json_query_array json_type json_value json_value_array parse_json
        to_json to_json_string
    """)
    aggregates = standard.AGGREGATES | words("""
        approx_count_distinct approx_quantiles approx_top_count approx_top_sum array_agg array_concat_agg corr countif
        covar_pop covar_samp logical_and logical_or max_by min_by string_agg
    """)
    table_functions: ClassVar = {"unnest": ()}
    clocks: ClassVar = {
        **only(standard.CLOCKS, "current_date", "current_time"),
        "current_datetime": "CAST('{local}' AS DATETIME)",
        "current_timestamp": "CAST('{zoned}' AS TIMESTAMP)",
    }
    builtin_prefix = "safe."

    implicit_columns = ("_partitiontime", "_partitiondate")
    alias_clauses = words("group having qualify order")
    renames_outputs = True
    aliases_hide_columns = True
    comma_is_a_join = True
    has_struct_fields = True

    finite_numbers: ClassVar = {"float": "CASE WHEN NOT IS_NAN(cell) AND NOT IS_INF(cell) THEN cell END"}
    unix_time = "DATETIME(TIMESTAMP_SECONDS(CAST(FLOOR(seconds) AS INT64)), 'UTC')"
    iso_times: ClassVar = {"date": "CAST(cell AS DATE)", "datetime": "CAST(cell AS DATETIME)"}

    def name_fits(self, name: str) -> bool:
        return len(escaped(name)) <= _MAX_NAME

    def fold(self, name: str) -> str:
        return name.lower()

    def output_name(self, value: exp.Expr) -> str:
        name = value.name if isinstance(value, exp.Dot) else super().output_name(value)
        return name if self.name_fits(name) else name[: _MAX_NAME // len("_x1F600_")]


SYNTAX = BigQuerySyntax()
