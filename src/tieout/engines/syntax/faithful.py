"""A parser and a printer that keep SQL as it was written.

sqlglot translates between engines, so it turns calls into its own nodes and may print other calls in their place.
Here a call stays an `exp.Anonymous`: the name that is checked is the name that runs.
"""

import re
from collections.abc import Callable, Mapping
from typing import Any, ClassVar

from sqlglot import exp
from sqlglot.generator import Generator
from sqlglot.parser import Parser
from sqlglot.tokenizer_core import Token, TokenType

KEYWORD_CALLS = ("CAST", "EXTRACT", "OVERLAY", "POSITION", "SUBSTRING", "TRIM")
"""Calls with keywords among their arguments, which need a parser of their own."""

PLAIN_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")
MAX_REREAD_TOKENS = 20_000

Handlers = Mapping[Any, Any]


def only(handlers: Handlers, *keys: object) -> dict[Any, Any]:
    return {key: handlers[key] for key in keys}


def without(handlers: Handlers, *keys: object) -> dict[Any, Any]:
    return {key: handler for key, handler in handlers.items() if key not in keys}


def infix(operator: str) -> Callable[[Generator, exp.Binary], str]:
    return lambda printer, node: printer.binary(node, operator)


def call_of(name: str, *arguments: exp.Expr | None) -> exp.Anonymous:
    return exp.Anonymous(this=name, expressions=[argument for argument in arguments if argument is not None])


def call_with_unit(name: str) -> Callable[..., exp.Expr]:
    """A call whose first argument is a keyword rather than a column."""

    def parse(parser: Parser) -> exp.Expr:
        unit = parser._parse_var(any_token=True)
        parser._match(TokenType.COMMA)
        return exp.Anonymous(this=name, expressions=[unit, *parser._parse_csv(parser._parse_assignment)])

    return parse


class TooMuchBacktracking(Exception):
    """The parser backtracks exponentially on some nestings, and was stopped."""


class FaithfulParser(Parser):
    FUNCTIONS: ClassVar = {}
    NO_PAREN_FUNCTION_PARSERS: ClassVar = only(Parser.NO_PAREN_FUNCTION_PARSERS, "ANY", "CASE")
    LAMBDAS: ClassVar = without(Parser.LAMBDAS, TokenType.ARROW)  # in `f(a -> 'b')` the arrow reads JSON
    JOINS_HAVE_EQUAL_PRECEDENCE = False  # or a comma is printed as CROSS JOIN, which fixes SQLite's join order

    def parse(self, raw_tokens: list[Token], sql: str) -> list[exp.Expr | None]:
        self._rereads_left = MAX_REREAD_TOKENS + 4 * len(raw_tokens)
        return super().parse(raw_tokens, sql)

    def _retreat(self, index: int) -> None:
        self._rereads_left -= max(self._index - index, 0)
        if self._rereads_left < 0:
            raise TooMuchBacktracking
        super()._retreat(index)

    def _parse_projections(self) -> tuple[list[exp.Expr], None]:
        def item() -> exp.Expr | None:
            first, node = self._curr, self._parse_expression()
            if node:
                node.meta["written"] = self._find_sql(first, self._prev)
            return node

        return self._parse_csv(item), None

    def _parse_unnest(self, with_alias: bool = True) -> None:
        """UNNEST is a call like any other."""

    def _warn_unsupported(self) -> None:
        """sqlglot would log the statement."""


class FaithfulPrinter(Generator):
    MULTI_ARG_DISTINCT = True
    LIMIT_FETCH = "ALL"  # or FETCH is printed as LIMIT, without its WITH TIES
    VALUES_AS_TABLE = True
    WRAP_DERIVED_VALUES = True

    def not_sql(self, expression: exp.Not) -> str:
        # `a NOT IN (b)` is held as `NOT a IN (b)`, which binds more loosely.
        parent, negated = expression.parent, expression.this
        if isinstance(negated, exp.Is) and isinstance(negated.expression, exp.Null) and not negated.args.get("negate"):
            text = f"{self.sql(negated, 'this')} IS NOT NULL"
        else:
            text = super().not_sql(expression)
        is_operand = isinstance(parent, exp.Binary | exp.Predicate) and not isinstance(parent, exp.Connector)
        return f"({text})" if is_operand else text

    def is_sql(self, expression: exp.Is) -> str:
        # Where there is no IS TRUE, sqlglot would print the condition alone, which can be NULL.
        if self.IS_BOOL_ALLOWED or not isinstance(expression.expression, exp.Boolean):
            return super().is_sql(expression)
        operator = "IS DISTINCT FROM" if expression.args.get("negate") else "IS NOT DISTINCT FROM"
        return f"(({self.sql(expression.this.unnest())}) {operator} {self.sql(expression, 'expression')})"

    def ignorenulls_sql(self, expression: exp.IgnoreNulls) -> str:
        return f"{self.sql(expression, 'this')} IGNORE NULLS"

    def respectnulls_sql(self, expression: exp.RespectNulls) -> str:
        return f"{self.sql(expression, 'this')} RESPECT NULLS"

    def withingroup_sql(self, expression: exp.WithinGroup) -> str:
        return Generator.withingroup_sql(self, expression)

    def lateral_sql(self, expression: exp.Lateral) -> str:
        return Generator.lateral_sql(self, expression)
