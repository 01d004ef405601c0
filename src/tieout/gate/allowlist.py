"""The functions, types and kinds of syntax that SQL may use."""

import re
from collections.abc import Iterable
from contextlib import suppress

from sqlglot import ErrorLevel, exp

from tieout.catalog import Catalog
from tieout.engines.syntax import Syntax
from tieout.engines.syntax.translations import translations
from tieout.errors import Refusal, suggest

_NODES = """
    Alias All Any CTE Cube Distinct Except Exists Fetch Filter From Group GroupingSets Having Intersect Join Lateral
    Limit LimitOptions Offset Order Ordered Qualify Rollup Select Star Subquery Table TableAlias TableSample Union
    Values Where Window WindowSpec With WithinGroup IgnoreNulls RespectNulls ColumnDef IndexTableHint
    RecursiveWithSearch JSONTable JSONSchema JSONColumnDef JSONValue OnCondition Chr
    Column Identifier Var Literal Boolean Null BitString ByteString HexString National RawString Introducer
    UnicodeString Columns ToMap
    Interval IntervalSpan Array Struct Tuple Bracket Slice Dot Kwarg PropertyEQ Lambda Comprehension
    And Or Xor Not Paren Case If EQ NEQ GT GTE LT LTE NullSafeEQ NullSafeNEQ Is In Between Overlaps
    Like ILike Glob SimilarTo Escape RegexpLike RegexpILike RegexpFullMatch StartsWith Soundex MatchAgainst Collate
    Add Sub Mul Div IntDiv Mod Pow Neg Pos Abs Sqrt Cbrt Factorial DPipe Concat Distance Adjacent ExtendsLeft
    ExtendsRight BitwiseAnd BitwiseOr BitwiseXor BitwiseNot BitwiseLeftShift BitwiseRightShift
    ArrayContainedBy ArrayContainsAll ArrayOverlaps JSONArrayContains JSONExtract JSONExtractScalar JSONBExtract
    JSONBExtractScalar JSONBContains JSONBContainsTopKey JSONBContainsAnyTopKeys JSONBContainsAllTopKeys
    JSONBDeleteAtPath JSONBPathExists ParseJSON
    Cast TryCast DataType DataTypeParam Extract Overlay StrPosition Substring Trim GroupConcat AtTimeZone
    CurrentDate CurrentTime CurrentTimestamp Localtime Localtimestamp
"""
_ALLOWED = frozenset(getattr(exp, name) for name in _NODES.split())

_MODIFIERS = {"with_", "order", "limit", "offset"}
_SET_OPERATION = _MODIFIERS | {"this", "expression", "distinct"}
_PARTS: dict[type[exp.Expr], set[str]] = {
    exp.Select: _MODIFIERS
    | {"expressions", "distinct", "from_", "joins", "where", "group", "having", "qualify", "windows", "sample"}
    | {"operation_modifiers"},
    exp.Subquery: _MODIFIERS | {"this", "alias", "joins", "sample"},
    exp.Union: _SET_OPERATION | {"by_name"},
    exp.Except: _SET_OPERATION,
    exp.Intersect: _SET_OPERATION,
    exp.Values: _MODIFIERS | {"expressions", "alias"},
    exp.With: {"expressions", "recursive", "search", "cycle"},
    exp.RecursiveWithSearch: {"kind", "this", "expression", "using"},
    exp.CTE: {"this", "alias", "materialized"},
    exp.Table: {"this", "db", "catalog", "alias", "joins", "only", "sample", "ordinality", "hints", "indexed"},
    exp.Lateral: {"this", "alias", "ordinality"},
    exp.Join: {"this", "on", "using", "side", "kind", "method"},
    exp.Star: {"except_", "replace", "rename"},
    exp.In: {"this", "expressions", "query"},  # SQLite reads `x IN name` as a table
}
"""The parts that the resolver understands, of the nodes that could hold others."""

_QUOTED_TEXT = (exp.Literal, exp.National, exp.RawString, exp.ByteString, exp.UnicodeString)
_WORD = re.compile(r"[\w$\x80-\U0010ffff]+")
_KEYWORDS = re.compile(r"[A-Za-z0-9_ ]*")

_INSTEAD = {
    "pivots": "Write one aggregate with CASE or FILTER for each column, or UNION ALL to unpivot.",
    "field": "Write IN (SELECT …), or a list in parentheses.",
    "placeholder": "Write the value itself.",
    "parameter": "Write the value itself, or use a window function instead of a variable.",
    "now": "Write CURRENT_TIMESTAMP.",
}


class Allowlist:
    def __init__(self, catalog: Catalog, syntax: Syntax) -> None:
        self._syntax = syntax
        self._added = frozenset(name.lower() for name in catalog.project.functions)
        self._functions = syntax.scalars | syntax.aggregates | self._added
        stored = (column.type for table in catalog.tables.values() for column in table.columns.values())
        self._types = syntax.types | self._added | {name.lower().strip('"') for name in stored}

    def check(self, nodes: Iterable[exp.Expr]) -> None:
        for node in nodes:
            kind = type(node)
            if isinstance(node, exp.Anonymous):
                self._check_call(node)
            elif isinstance(node, exp.Identifier):
                self._check_identifier(node)
            elif kind not in _ALLOWED:
                raise self._refusal(node, node.key)
            elif kind not in _QUOTED_TEXT:
                self._check_parts(node)
                if not self._is_harmless(node):
                    raise self._refusal(node, node.key)

    def _check_call(self, call: exp.Anonymous) -> None:
        name = self._syntax.call_name(call) or ""
        if isinstance(call.parent, exp.Dot) and call.arg_key == "expression":
            name = f"{call.parent.this.sql().lower()}.{name}"
        elif isinstance(call.parent, exp.Table) and call.parent.db:
            name = ".".join([*(part.name.lower() for part in call.parent.parts[:-1]), name])
        name = name.removeprefix(self._syntax.builtin_prefix)
        in_from = isinstance(call.parent, exp.Table | exp.Lateral)
        allowed = self._added.union(self._syntax.table_functions) if in_from else self._functions
        # A quoted name can reach a stored function that has the name of a built-in one.
        if name not in allowed or (isinstance(call.this, exp.Identifier) and name not in self._added):
            advice = _INSTEAD.get(name) or self._instead_of(call, allowed)
            hint = f"{advice} The project can allow more under `functions` in tieout.yaml."
            raise Refusal("function_not_allowed", f"The function {name[:80]} is not allowed here.", hint)

    def _instead_of(self, call: exp.Anonymous, allowed: frozenset[str]) -> str:
        if call.name.lower() in allowed:
            return f"Write {call.name.lower()} with no quotes or schema."
        for sql in translations(call, self._syntax):
            with suppress(Refusal):
                calls = self._syntax.parse(sql).find_all(exp.Anonymous)
                if all(self._syntax.call_name(each) in allowed for each in calls) and call.expressions:
                    return f"In this database, try `{sql}`."
        nearest = suggest(call.name.lower(), sorted(allowed))
        return f"{self._syntax.advice} {nearest}" if nearest.startswith("Did") else self._syntax.advice

    def _check_identifier(self, name: exp.Identifier) -> None:
        if name.quoted:
            return
        # It is printed as it is, so it must be one word to the database too.
        if not name.name.isprintable() or not _WORD.fullmatch(name.name):
            raise Refusal("syntax_error", f"{name.name[:60]!r} is not a name.", "Correct it, or put it in quotes.")
        is_bare = isinstance(name.parent, exp.Column) and not name.parent.table
        if is_bare and name.name.lower() in self._syntax.bare_functions:
            hint = "If it is a column, put its name in quotes."
            raise Refusal("function_not_allowed", f"The function {name.name} is not allowed.", hint)

    def _check_parts(self, node: exp.Expr) -> None:
        known = _PARTS.get(type(node))
        for key, value in node.args.items():
            is_unknown = known is not None and key not in known
            # Such text is printed as it is, and the parser may have taken it from inside quotes.
            is_raw_text = isinstance(value, str) and not _KEYWORDS.fullmatch(value)
            if value and (is_unknown or is_raw_text):
                raise self._refusal(node, key)

    def _is_harmless(self, node: exp.Expr) -> bool:
        if isinstance(node, exp.DataType) and node.this == exp.DType.USERDEFINED:
            # A table is a type too, and a cast to it would tell its columns.
            kind = node.args["kind"]
            return (kind if isinstance(kind, str) else kind.sql()).lower().replace('"', "") in self._types
        if isinstance(node, exp.Dot):
            # In PostgreSQL, `(x).f` calls f(x).
            is_type = isinstance(node.parent, exp.DataType)
            is_field = self._syntax.has_struct_fields or node.expression.name.lower() in self._added
            return is_type or isinstance(node.expression, exp.Anonymous) or (is_field and not node.is_star)
        if isinstance(node, exp.Star):
            holder = node.parent if isinstance(node.parent, exp.Column) else node
            is_plain = not any(node.args.values())
            is_count = holder.parent is not None and self._syntax.call_name(holder.parent) == "count"
            is_listed = isinstance(holder.parent, exp.Select | exp.Columns)
            return is_listed or (is_plain and (is_count or holder is not node))
        if isinstance(node, exp.PropertyEQ):
            return isinstance(node.this, exp.Identifier | exp.Literal) or node.find_ancestor(exp.ToMap) is not None
        return True

    def _refusal(self, node: exp.Expr, part: str) -> Refusal:
        is_call = isinstance(
            node, exp.Func | exp.DataType | exp.Dot | exp.Operator | exp.Parameter | exp.SessionParameter
        )
        code = "function_not_allowed" if is_call else "syntax_error"
        what = part.strip("_").replace("_", " ").upper()
        if part == node.key:
            what = f"`{node.sql(self._syntax.dialect, unsupported_level=ErrorLevel.IGNORE, comments=False)[:80]}`"
        return Refusal(
            code, f"{what} is not allowed here.", _INSTEAD.get(part, "Write the query in plain SQL without it.")
        )
