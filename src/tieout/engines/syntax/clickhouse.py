"""ClickHouse's SQL, read into the standard's forms wherever it has one, so that the gate and metrics understand it."""

from typing import Any, ClassVar

from sqlglot import exp
from sqlglot.dialects.clickhouse import ClickHouse
from sqlglot.generator import Generator
from sqlglot.generators.clickhouse import ClickHouseGenerator
from sqlglot.parser import Parser
from sqlglot.parsers.clickhouse import ClickHouseParser
from sqlglot.tokenizer_core import Token, TokenType

from tieout.engines.syntax import clickhouse_functions as functions
from tieout.engines.syntax.base import Syntax, words
from tieout.engines.syntax.faithful import PLAIN_NAME, FaithfulParser, FaithfulPrinter, only, without
from tieout.errors import Refusal

_DISTINCT_COUNTS = words("countdistinct uniq uniqcombined uniqcombined64 uniqexact uniqhll12 uniqtheta")
_ARRAY_JOIN = "arrayJoin"


class _StandardSets(ClickHouse):
    SET_OP_DISTINCT_BY_DEFAULT: ClassVar = dict.fromkeys((exp.Union, exp.Except, exp.Intersect), True)  # type: ignore[misc]


class _ClickHouseParser(FaithfulParser, ClickHouseParser):
    FUNCTION_PARSERS: ClassVar = only(
        ClickHouseParser.FUNCTION_PARSERS, "CAST", "TRY_CAST", "EXTRACT", "POSITION", "SUBSTRING", "TRIM"
    )
    NO_PAREN_FUNCTION_PARSERS: ClassVar = only(Parser.NO_PAREN_FUNCTION_PARSERS, "CASE")
    NO_PAREN_FUNCTIONS: ClassVar = Parser.NO_PAREN_FUNCTIONS
    LAMBDAS: ClassVar = Parser.LAMBDAS
    SET_OP_MODIFIERS: ClassVar = Parser.SET_OP_MODIFIERS | ClickHouseParser.SET_OP_MODIFIERS

    def parse(self, raw_tokens: list[Token], sql: str) -> list[exp.Expr | None]:
        trees = super().parse(raw_tokens, sql)
        for node in (node for tree in trees if tree for node in tree.walk()):
            if fault := _unsupported(node):
                raise Refusal("syntax_error", *fault)
        return trees

    def _parse_function(self, *arguments: Any, **options: Any) -> exp.Expr | None:
        node = Parser._parse_function(self, *arguments, **options)
        if isinstance(node, exp.Anonymous) and self._curr and self._curr.token_type == TokenType.L_PAREN:
            node = self._parse_parametric(node)
        call = node
        while isinstance(call, exp.Window | exp.Filter | exp.IgnoreNulls | exp.RespectNulls):
            call = call.this
        if not isinstance(call, exp.Anonymous) or not isinstance(call.this, str):
            return node
        standard = _standard_aggregate(call)
        return standard if call is node else (call.replace(standard) and node)

    def _parse_parametric(self, call: exp.Anonymous) -> exp.Expr | None:
        """`quantile(0.9)(x)` is held as a call of 0.9 and x, so that every check sees both."""
        if call.name.lower() in SYNTAX.table_functions:
            return call
        call.meta["parameters"] = len(call.expressions)
        call.set("expressions", [*call.expressions, *self._parse_wrapped_csv(self._parse_lambda)])
        return self._parse_window(call)

    def _parse_table(self, *arguments: Any, **options: Any) -> exp.Expr | None:
        table = super()._parse_table(*arguments, **options)
        return table.this if isinstance(table, exp.Final) else table  # every table is read with FINAL

    def _parse_join(self, *arguments: Any, **options: Any) -> exp.Join | None:
        start = self._index
        is_left = self._match(TokenType.LEFT)
        if self._match_pair(TokenType.ARRAY, TokenType.JOIN):
            return self._parse_array_join(is_left=bool(is_left))
        self._retreat(start)
        join = super()._parse_join(*arguments, **options)
        if join and join.kind in ("ALL", "ASOF"):
            join.set("method", "ASOF" if join.kind == "ASOF" else None)
            join.set("kind", None)
        if join:
            join.set("global_", None)  # the session makes every join global
        return join

    def _parse_array_join(self, *, is_left: bool) -> exp.Join:
        """It is held as a join with a table function, which is what it does to the rows."""
        array, alias = self._parse_disjunction(), self._parse_table_alias()
        if not array or not alias or alias.columns or self._match(TokenType.COMMA):
            hint = "Write ARRAY JOIN tags AS tag. For several arrays, join arrayZip(a, b)."
            raise Refusal("syntax_error", "ARRAY JOIN takes one array, with a new name for its items.", hint)
        items = exp.Table(this=exp.Anonymous(this=_ARRAY_JOIN, expressions=[array]), alias=alias)
        return exp.Join(this=items, side="LEFT", on=exp.true()) if is_left else exp.Join(this=items, kind="CROSS")

    def _parse_global_in(self, this: exp.Expr | None) -> exp.Not | exp.In | None:
        if (test := super()._parse_global_in(this)) and (member := test.find(exp.In)):
            member.set("is_global", None)
        return test


def _standard_aggregate(call: exp.Anonymous) -> exp.Expr:
    """`sumIf(x, c)` as SUM with FILTER, `count()` as COUNT(*), and each of the `uniq` family as an exact count."""
    name, arguments, condition = call.name, list(call.expressions), None
    is_aggregate = name[:-2].lower() in functions.AGGREGATES | _DISTINCT_COUNTS
    if name.lower().endswith("if") and is_aggregate and arguments and not isinstance(arguments[-1], exp.Distinct):
        name, condition = name[:-2], arguments.pop()
    if name.lower() in _DISTINCT_COUNTS and arguments and "parameters" not in call.meta:
        name, arguments = "COUNT", [exp.Distinct(expressions=arguments)]
    elif name.lower() == "count" and not arguments:
        arguments = [exp.Star()]
    elif condition is None:
        return call
    standard = exp.Anonymous(this=name, expressions=arguments)
    standard.meta.update(call.meta)
    return exp.Filter(this=standard, expression=exp.Where(this=condition)) if condition else standard


def _is_array_join(node: exp.Expr) -> bool:
    return isinstance(node, exp.Anonymous) and node.name.lower() == _ARRAY_JOIN.lower()


def _unsupported(node: exp.Expr) -> tuple[str, str] | None:
    """What is wrong with SQL whose result ClickHouse leaves to chance, or the gate would misjudge, and the fix."""
    match node:
        case exp.Join() if node.kind in ("ANY", "PASTE", "ARRAY") or (
            node.kind in ("SEMI", "ANTI") and node.side == "RIGHT"
        ):
            return f"This {node.kind} JOIN is not allowed.", "Use JOIN or LEFT JOIN on a key, or IN (SELECT …)."
        case exp.Join(parent=exp.Select(is_star=True)) if node.kind in ("SEMI", "ANTI") or _is_array_join(
            node.this.this
        ):
            return "* cannot be used with an ARRAY, SEMI or ANTI JOIN.", "Name the columns."
        case exp.Limit() | exp.Offset() if node.expressions:
            return "LIMIT BY is not allowed.", "Use DISTINCT ON, or QUALIFY ROW_NUMBER() OVER (PARTITION BY …) <= n."
        case exp.Group() if node.args.get("totals"):
            return "WITH TOTALS is not allowed.", "Use ROLLUP."
        case exp.PreWhere():
            return "PREWHERE would filter rows before their versions are merged.", "Use WHERE."
        case exp.TableSample():
            return "SAMPLE would make the figures approximate.", "Remove it, and narrow the query with a filter."
        case exp.CTE() if node.args.get("scalar"):
            return "WITH can name only a query.", "Write WITH name AS (SELECT …), or repeat the expression."
        case exp.Except() | exp.Intersect() if not node.args.get("distinct"):
            return f"ClickHouse does not count repeats in {node.key.upper()} ALL.", "Remove ALL."
        case exp.Any() | exp.All() if not isinstance(node.parent, exp.EQ if isinstance(node, exp.Any) else exp.NEQ):
            return f"ClickHouse misjudges {node.key.upper()} over no rows.", "Compare with a MIN or MAX, or use EXISTS."
        case exp.Anonymous() if _is_array_join(node) and not _only_adds_rows(node):
            return (
                "arrayJoin here would repeat the rows that are added up.",
                "Write ARRAY JOIN tags AS tag, after FROM.",
            )
    return None


def _only_adds_rows(call: exp.Anonymous) -> bool:
    """Whether it is a join, or an output of a SELECT that adds nothing up."""
    if isinstance(call.parent, exp.Table):
        return True
    if not (select := call.parent_select):
        return False
    own = (node for node in select.find_all(exp.Anonymous, exp.Group) if node.parent_select is select)
    is_output = any(node is call for output in select.expressions for node in output.walk())
    return is_output and not any(isinstance(node, exp.Group) or SYNTAX.is_aggregate(node) for node in own)


class _ClickHousePrinter(FaithfulPrinter, ClickHouseGenerator):
    TRANSFORMS: ClassVar = without(ClickHouseGenerator.TRANSFORMS, exp.CurrentDate) | {
        exp.CurrentDate: lambda *_: "today()",
        exp.CurrentTimestamp: lambda *_: "now()",
    }
    # Date starts in 1970 and DateTime has no fractions. A value outside them is silently changed to fit.
    TYPE_MAPPING: ClassVar = ClickHouseGenerator.TYPE_MAPPING | {
        exp.DType.DATE: "Date32",
        **dict.fromkeys((exp.DType.TIMESTAMP, exp.DType.TIMESTAMPTZ, exp.DType.TIMESTAMPNTZ), "DateTime64"),
    }

    def identifier_sql(self, expression: exp.Identifier) -> str:
        name = expression.name
        return name if not expression.quoted and PLAIN_NAME.fullmatch(name) else SYNTAX.quote(name)

    def anonymous_sql(self, expression: exp.Anonymous) -> str:
        if not (count := expression.meta.get("parameters")):
            return super().anonymous_sql(expression)
        parts = expression.expressions
        return self.func(self.func(self.sql(expression, "this"), *parts[:count]), *parts[count:], normalize=False)

    def column_sql(self, expression: exp.Column) -> str:
        # The items of an ARRAY JOIN are a bare name, where the gate takes them for a table's one column.
        select = expression.parent_select if expression.table == expression.name else None
        joined = (join.this for join in (select and select.args.get("joins")) or ())
        is_item = any(_is_array_join(table.this) and table.alias == expression.name for table in joined)
        return self.sql(expression, "this") if is_item else super().column_sql(expression)

    def join_sql(self, expression: exp.Join, join_op: str | None = None) -> str:
        if not _is_array_join(call := expression.this.this):
            return super().join_sql(expression, join_op)
        if expression.args.get("on") not in (None, exp.true()) or expression.args.get("using"):
            self.unsupported("Write ARRAY JOIN, with no ON")
        keywords = self.seg(f"{expression.side} ARRAY JOIN".strip())
        return f"{keywords} {self.expressions(call, flat=True)} AS {self.sql(expression.this, 'alias')}"

    def set_operation(self, expression: exp.SetOperation) -> str:
        # A bare UNION is an error, and a bare EXCEPT or INTERSECT keeps repeats.
        return f"{expression.key.upper()} {'DISTINCT' if expression.args.get('distinct') else 'ALL'}"

    def datatype_sql(self, expression: exp.DataType) -> str:
        # A cast to Nullable turns a bad value into NULL. The session lets NULL through any cast.
        if expression.args.get("nullable") is None:
            expression.set("nullable", False)
        return super().datatype_sql(expression)

    def is_sql(self, expression: exp.Is) -> str:
        return Generator.is_sql(self, expression)

    def values_sql(self, expression: exp.Values, values_as_table: bool = True) -> str:
        return Generator.values_sql(self, expression, values_as_table)


class ClickHouseSyntax(Syntax):
    dialect = _StandardSets()
    parser = _ClickHouseParser
    printer = _ClickHousePrinter
    advice = "Write it in ClickHouse's dialect, in which names are case-sensitive."

    scalars = functions.SCALARS
    aggregates = functions.AGGREGATES
    time_roundings = functions.ROUNDINGS
    time_shifts = functions.SHIFTS
    table_functions: ClassVar = {"numbers": ("number",), "arrayjoin": ()}
    clocks: ClassVar = {
        **dict.fromkeys(("today", "curdate", "current_date"), "toDate('{day}')"),
        **dict.fromkeys(("now", "now64", "current_timestamp", "localtimestamp"), "toDateTime('{local}')"),
        "yesterday": "(toDate('{day}') - 1)",
    }

    alias_clauses = words("expressions where group having qualify windows order distinct")
    renames_outputs = True
    comma_is_a_join = True
    has_outer_aggregates = False
    looks_up_with_in = True
    has_struct_fields = True

    number_casts: ClassVar = {"float32": "toFloat64(toString(cell))"}
    finite_numbers: ClassVar = {"float": "CASE WHEN isFinite(cell) THEN cell END"}
    folded_text = "LOWER(TRIM(toString(cell)))"  # for an Enum
    unix_time = "toDateTime64(FLOOR(seconds), 0, 'UTC')"
    iso_times: ClassVar = {"date": "toDate32(cell)", "datetime": "toDateTime64(cell, 6, 'UTC')"}

    def quote(self, *names: str) -> str:
        return ".".join('"' + name.replace("\\", "\\\\").replace('"', '\\"') + '"' for name in names)

    def fold(self, name: str) -> str:
        return name

    def recursion(self, start: exp.Select, step: exp.Select) -> exp.Query:
        """It has no UNION DISTINCT here, so each row carries the values that led to it."""
        first = start.select(self.fill("[node]", node=start.selects[0]).as_("visited"))
        later = step.select(self.fill("arrayPushBack(visited, node)", node=step.selects[0]))
        return first.union(later.where(self.fill("NOT has(visited, node)", node=step.selects[0])), distinct=False)

    def values_column(self, position: int) -> str:
        return f"c{position + 1}"


SYNTAX = ClickHouseSyntax()
