"""What the gate must know of an engine's SQL. The defaults are the standard's; each engine declares its differences."""

import string
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import ClassVar

from sqlglot import exp
from sqlglot.dialects.dialect import Dialect
from sqlglot.errors import ErrorLevel, ParseError, TokenError, UnsupportedError
from sqlglot.generator import Generator
from sqlglot.parser import Parser
from sqlglot.tokenizer_core import Token, TokenType

from tieout.engines.syntax.faithful import TooMuchBacktracking
from tieout.errors import Refusal
from tieout.project.kinds import Kind

MAX_LENGTH = 100_000
MAX_NESTING = 32

_OPENERS = {TokenType.L_PAREN, TokenType.L_BRACKET, TokenType.L_BRACE}
_CLOSERS = {TokenType.R_PAREN, TokenType.R_BRACKET, TokenType.R_BRACE}
_ASCII_LOWER = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_OTHER_STATEMENTS = words("""
    abort alter analyze attach begin call checkpoint close cluster comment commit copy create deallocate declare delete
    desc describe detach discard do drop end execute explain export flush force grant handler import insert install kill
    listen load lock merge notify optimize pragma prepare purge reassign refresh reindex release rename repair replace
    reset revoke rollback savepoint set show shutdown start summarize truncate uninstall unlock update use vacuum xa
""")


class Syntax:
    dialect: ClassVar[Dialect]
    parser: ClassVar[type[Parser]]
    printer: ClassVar[type[Generator]]
    advice: ClassVar[str] = "Write it in this database's own dialect."
    """The hint for SQL that may have been meant for another engine."""

    scalars: ClassVar[frozenset[str]]
    """Functions that compute a value from their arguments or the clock, and touch nothing else."""
    aggregates: ClassVar[frozenset[str]]
    table_functions: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    """Each with its columns. An empty tuple means one column, named after the alias or else the function."""
    clocks: ClassVar[Mapping[str, str]] = {}
    """For each function that reads the clock, SQL for its value at a given time. `with_clock_at` fills it in."""
    time_roundings: ClassVar[frozenset[str]] = frozenset()
    """Its own functions that convert or round a time, and keep times in order."""
    time_shifts: ClassVar[frozenset[str]] = frozenset()
    """Its own functions that move a time by an amount."""
    builtin_prefix: ClassVar[str] = ""
    """The schema, with its dot, that may be written before a built-in function."""
    bare_functions: ClassVar[frozenset[str]] = frozenset()
    """Words that look like a column but call a function, and are not allowed."""
    types: ClassVar[frozenset[str]] = frozenset()
    """Types to allow in a cast, besides those that sqlglot knows."""

    implicit_columns: ClassVar[tuple[str, ...]] = ()
    """Columns that every table has and `*` leaves out."""
    alias_clauses: ClassVar[frozenset[str]] = words("group order distinct")
    """The clauses, by sqlglot's keys, that can name one of their SELECT's own outputs."""
    shadowed_keywords: ClassVar[frozenset[str]] = frozenset()
    """Keywords that an alias of the same name would hide, even inside a rule."""
    having_prefers_alias: ClassVar[bool] = False
    aliases_hide_columns: ClassVar[bool] = False
    """In `alias_clauses`, a name is an output's before it is a column's."""
    renames_outputs: ClassVar[bool] = False
    """An output with no alias is not named as it was written, but f0_, _col0, plus(a, b) or the like."""
    respells_names: ClassVar[bool] = False
    """The database tells apart spellings that `fold` does not, so a name is printed as what it refers to is spelt."""
    using_columns_lead: ClassVar[bool] = True
    """`*` puts the columns of a USING or NATURAL join first."""
    comma_is_a_join: ClassVar[bool] = False
    """A comma in FROM binds as tightly as JOIN does."""
    recursion_is_implicit: ClassVar[bool] = False
    """A CTE can read itself without the word RECURSIVE."""
    unrolls_recursion: ClassVar[bool] = False
    """A recursive query is refused, or is planned level by level, which is too slow and shallow for a cascade."""
    has_windows: ClassVar[bool] = True
    has_outer_aggregates: ClassVar[bool] = True
    """In a subquery, an aggregate of only the outer query's columns is computed over the outer query's rows."""
    ctes_see_ahead: ClassVar[bool] = False
    """In a recursive WITH, a CTE can read those that follow it."""
    has_row_values: ClassVar[bool] = False
    """A table's alias is a value: its whole row."""
    has_struct_fields: ClassVar[bool] = False
    """`a.b` can be a field of the column a, and is never a call of the function b."""
    group_needs_table_key: ClassVar[bool] = False
    """Grouping by a primary key allows selecting a table's other columns, but not those of a subquery."""
    loops_over_exists: ClassVar[bool] = False
    """A correlated subquery is run again for each row, even where no index serves it."""
    looks_up_with_in: ClassVar[bool] = False
    """A rule cascades by IN (SELECT …) even where there is an index, since correlated subqueries are new or slow."""

    number_casts: ClassVar[Mapping[str, str]] = {}
    """For each column type that does not add up or compare as the number that it shows, SQL for that over `cell`."""
    finite_numbers: ClassVar[Mapping[Kind, str]] = {}
    """For each kind of column that can hold NaN or infinity, SQL over `cell` that is NULL for those."""
    wrapping_sums: ClassVar[frozenset[str]] = frozenset()
    """The column types whose SUM wraps round with no error."""
    in_session_zone: ClassVar[str | None] = None
    """Where each time keeps a zone of its own, by which it is cut to a day, SQL for `cell` in the session's zone."""
    is_dated: ClassVar[str | None] = None
    """Where a column of dates can hold 0000-00-00, SQL over `cell` that is NULL for that, and otherwise true."""
    folded_text: ClassVar[str] = "LOWER(TRIM(cell))"
    """Text without regard to case and to the spaces around it."""
    unix_time: ClassVar[str] = "(CAST('1970-01-01' AS TIMESTAMP) + seconds * INTERVAL '1' SECOND)"
    """The time in UTC, with no zone, so many `seconds` after 1970 began."""
    seconds_between: ClassVar[str | None] = None
    """From the date or time `earlier` to `later`. Without it, `init` drafts no metric for the time between two."""
    iso_times: ClassVar[Mapping[Kind, str]] = {"date": "CAST(cell AS DATE)", "datetime": "CAST(cell AS TIMESTAMP)"}
    """The ISO 8601 text `cell`, as a value of each kind."""

    def number(self, value: exp.Expr, column_type: str) -> exp.Expr:
        """A column's value as the number that it shows: 19.99 in single precision is otherwise 19.9899997."""
        return self.fill(self.number_casts.get(_type_name(column_type), "cell"), cell=value)

    def finite(self, value: exp.Expr, kind: Kind) -> exp.Expr:
        """NULL in place of NaN and infinity, one of which would otherwise spoil a whole sum."""
        return self.fill(self.finite_numbers.get(kind, "cell"), cell=value)

    def widen_sum(self, call: exp.Expr, column_types: Iterable[str]) -> None:
        """Makes a SUM over columns of these types add integers as decimals, if it must."""
        if self.wrapping_sums.isdisjoint(map(_type_name, column_types)):
            return
        holder = next((part for part in call.iter_expressions() if isinstance(part, exp.Distinct)), call)
        value = holder.expressions[0] if holder.expressions else holder.this
        value.replace(self.fill("cell * CAST(1 AS DECIMAL(1, 0))", cell=value))

    def adapt_compiled(self, query: exp.Query) -> None:
        """Changes a query from the metric compiler in place, where it uses what the engine lacks."""

    def with_row_ids(self, rows: exp.Select, name: str) -> exp.Select:
        """The same rows, with one more column that has another value in each."""
        return rows.select(exp.alias_(exp.Window(this=exp.RowNumber()), name))

    def next_value(self, rows: exp.Select, value: exp.Expr, key: Sequence[exp.Expr]) -> exp.Expr:
        """An output for `rows`: the value that follows a row's own, among the rows with its key. It may equal it."""
        return exp.Window(
            this=exp.Anonymous(this="LEAD", expressions=[value.copy()]),
            partition_by=[part.copy() for part in key],
            order=exp.Order(expressions=[value.copy()]),
        )

    def recursion(self, start: exp.Select, step: exp.Select) -> exp.Query:
        """The body of a recursive CTE of one column, which ends even where the data has a loop."""
        return start.union(step)

    def name_fits(self, name: str) -> bool:
        """Whether the engine takes a name of this length as it is."""
        return True

    def fill(self, template: str, **parts: exp.Expr) -> exp.Expr:
        """The template's tree, with each part in place of the column of its name."""
        holder = exp.Paren(this=_parsed(self, template).copy())
        for column in list(holder.find_all(exp.Column)):
            if part := parts.get(column.name):
                compound = isinstance(part, exp.Binary | exp.Predicate | exp.Not | exp.Neg | exp.AtTimeZone)
                column.replace(exp.paren(part) if compound else part.copy())
        filled: exp.Expr = holder.this
        return filled.pop()

    def parse(self, sql: str, max_length: int = MAX_LENGTH) -> exp.Expr:
        """One statement or expression. Calls come back as `exp.Anonymous`: ask `call_name` and `is_aggregate`."""
        tokens = self._tokenize(sql, max_length)
        try:
            [tree] = self.parser(dialect=self.dialect).parse(tokens, sql)
        except (RecursionError, TooMuchBacktracking):
            raise too_deep() from None
        except (ParseError, TokenError, ValueError, TypeError, AttributeError, IndexError, KeyError) as error:
            # sqlglot lets Python's own errors out on some malformed input.
            raise _unparsable(error, tokens, self.advice) from None
        assert tree is not None
        return tree

    def render(self, tree: exp.Expr, *, copy: bool = True) -> str:
        """The SQL, without comments. Printing may alter the tree, unless it is copied."""
        printer = self.printer(
            dialect=self.dialect, comments=False, normalize_functions=False, unsupported_level=ErrorLevel.RAISE
        )
        try:
            return printer.generate(tree, copy=copy)
        except RecursionError:
            raise too_deep() from None
        except UnsupportedError as error:
            raise Refusal("syntax_error", f"{str(error).partition('. ')[0]}.", self.advice) from None

    def quote(self, *names: str) -> str:
        """SQL for a name, or for the parts of a qualified one."""
        return ".".join(exp.to_identifier(name, quoted=True).sql(self.dialect) for name in names)

    def text(self, text: str) -> str:
        """SQL for a string."""
        return self.render(exp.Literal.string(text), copy=False)

    def call_name(self, node: exp.Expr) -> str | None:
        """The lower-case name of the function that a node calls, whether it was parsed or built."""
        if isinstance(node, exp.Anonymous):
            return ascii_lower(node.name)
        return node.sql_name().lower() if isinstance(node, exp.Func) and not isinstance(node, exp.Binary) else None

    def is_aggregate(self, node: exp.Expr) -> bool:
        """Whether a node calls an aggregate function, with or without OVER."""
        if not isinstance(node, exp.Anonymous):
            return isinstance(node, exp.AggFunc)
        return ascii_lower(node.name) in self.aggregates

    def spelling(self, identifier: exp.Expr) -> str:
        """The name that an identifier stands for."""
        return identifier.name

    def fold(self, name: str) -> str:
        """The normalised form, in which two spellings of one name are equal."""
        return ascii_lower(name)

    def key(self, identifier: exp.Expr) -> str:
        return self.fold(self.spelling(identifier))

    def output_name(self, value: exp.Expr) -> str:
        """The name of an output that is not a column and has no alias."""
        return str(value.meta.get("written") or self.render(value))

    def needs_alias(self, value: exp.Expr, name: str) -> bool:
        """Whether an unaliased output would get another name once it is printed, or once rules are added inside it."""
        if self.renames_outputs:
            return not isinstance(value.parent_select and value.parent_select.parent, exp.Exists)
        return value.find(exp.Query) is not None or name != self.render(value)

    def value_in_group(self, column: exp.Column, stored_type: str) -> exp.Expr | None:
        """For a type that cannot be grouped by: the column's value, in a group whose rows all share it."""
        return None

    def values_column(self, position: int) -> str:
        return f"column{position + 1}"

    def may_be_text(self, identifier: exp.Expr) -> bool:
        """Whether the identifier is a string if no column has its name."""
        return False

    def _tokenize(self, sql: str, max_length: int = MAX_LENGTH) -> list[Token]:
        if len(sql) > max_length:
            hint = "Shorten it: put a range or a subquery in place of a long list."
            raise Refusal("too_costly", f"The SQL is longer than {max_length:,} characters.", hint)
        if any(character == "\0" or "\ud800" <= character <= "\udfff" for character in set(sql)):
            raise Refusal("syntax_error", "The SQL holds a NUL or a broken character.", "Remove it.")
        try:
            tokens = self.dialect.tokenize(sql)
        except TokenError:
            message = "The SQL has a quote, a comment or a literal that is not complete."
            raise Refusal("syntax_error", message, "Close it. Inside a string, write a quote twice.") from None
        while tokens and tokens[-1].token_type == TokenType.SEMICOLON:
            tokens.pop()
        if not tokens:
            raise Refusal("syntax_error", "The SQL is empty.", "Write one SELECT.")
        depth = 0
        for token in tokens:
            if token.token_type == TokenType.SEMICOLON:
                raise not_read_only("The SQL holds more than one statement.")
            depth += (token.token_type in _OPENERS) - (token.token_type in _CLOSERS)
            if depth > MAX_NESTING:
                raise too_deep()
        return tokens


def ascii_lower(name: str) -> str:
    return name.lower() if name.isascii() else name.translate(_ASCII_LOWER)


def _type_name(column_type: str) -> str:
    return column_type.lower().partition("(")[0]


def not_read_only(message: str) -> Refusal:
    return Refusal("not_read_only", message, "Send one SELECT, which may start with WITH, and which only reads.")


@lru_cache(maxsize=128)
def _parsed(syntax: Syntax, template: str) -> exp.Expr:
    return syntax.parse(template)


def too_deep() -> Refusal:
    message = f"The SQL is nested too deeply: the limit is {MAX_NESTING} levels."
    return Refusal("too_costly", message, "Flatten it: name its steps in WITH, and give each JOIN its ON.")


def _unparsable(error: Exception, tokens: list[Token], advice: str) -> Refusal:
    if (verb := tokens[0].text.partition(" ")[0]).lower() in _OTHER_STATEMENTS:
        return not_read_only(f"{verb.upper()} is not a query.")
    if any(token.token_type == TokenType.INTO for token in tokens):
        return not_read_only("INTO writes the rows somewhere.")
    hint = f"{advice} Quote a name that is also a keyword."
    if not isinstance(error, ParseError) or not error.errors:
        return Refusal("syntax_error", "The SQL cannot be parsed.", hint)
    fault = error.errors[0]
    cause = fault["description"].partition(" but got <")[0]
    if cause.startswith("Maximum recursion depth"):
        return too_deep()
    if "<class" in cause:
        cause = "Something is missing"
    near = f"{fault['start_context'][-40:]}{fault['highlight'][:40]}"
    return Refusal("syntax_error", f"{cause} at line {fault['line']}, column {fault['col']}, near `{near}`.", hint)
