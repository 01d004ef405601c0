"""Looks amounts up across all the results that a text is checked against."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal
from functools import cache, cached_property
from statistics import median

from sqlglot import exp

from tieout.report.table import ReportTable
from tieout.report.verify.results.amounts import Amount, Operator, Source
from tieout.report.verify.results.columns import Dimension, Measure
from tieout.report.verify.results.selection import Selection, select, select_rows
from tieout.report.verify.results.statement import Condition
from tieout.report.verify.results.table import Table, Wording
from tieout.report.verify.results.vocabulary import Vocabulary
from tieout.report.verify.scope import (
    MEAN,
    MEDIAN,
    SHOWN,
    Label,
    Moment,
    Name,
    Places,
    Relative,
    Scope,
    Statistic,
    inherit,
    members,
)
from tieout.report.verify.words import words
from tieout.report.verify.words.glossary import Glossary
from tieout.report.verify.words.lexicon import GAINS, Lexicon
from tieout.report.verify.words.tokens import tokens_of

PARTIAL = (
    "The result holds only some of the rows, so it cannot show a total, count, share, average or rank of them all."
)
FANOUT = "The query's fan-out was accepted, so its rows may be counted more than once."
LOOKALIKE = (
    "The column {column} is named like the metric {metric}, but is computed another way. "
    "For the metric itself, select MEASURE({metric})."
)
NOT_ADDITIVE = "The values of {column} do not add up across rows."
OTHER_STATISTIC = "The results hold another statistic here than the average or median that the words name."
LEVELS = ("value", "previous")
SIGNS: dict[type[exp.Expr], Operator] = {exp.Add: "+", exp.Sub: "-", exp.Mul: "*", exp.Div: "/"}


class Ledger:
    def __init__(
        self, sheets: Sequence[ReportTable], glossary: Glossary, text: str, question: str, today: date
    ) -> None:
        self._glossary, self.text, self._question, self.today = glossary, text, question, today
        distinct = {sheet.result.query_id: sheet for sheet in sheets}
        self.tables = [Table(sheet, glossary, today) for sheet in distinct.values()]
        self.lexicon = Lexicon((phrase for table in self.tables for phrase in table.phrases()), glossary.lexicon)
        self.vocabulary = Vocabulary(self.tables, glossary, text, question)
        self.amounts = cache(self._amounts)

    @cached_property
    def ids(self) -> dict[str, Label]:
        """The labels that are only digits."""
        dimensions = [dimension for table in self.tables for dimension in table.dimensions if not dimension.moments]
        return {v: Label(frozenset({v}), each.key) for each in dimensions for v in each.rows if v.isdigit()}

    @cached_property
    def levels(self) -> dict[Decimal, tuple[Dimension, Name]]:
        """The quantities that rows are grouped by."""
        dimensions = (dimension for table in self.tables for dimension in table.dimensions)
        return {
            n: (each, each.name_of(row)) for each in dimensions for row, n in enumerate(each.numbers) if n is not None
        }

    @cached_property
    def sizes(self) -> set[int]:
        return {len(table.rows) for table in self.tables if not table.result.truncated}

    @cached_property
    def years(self) -> set[int]:
        spans = [
            span for table in self.tables for span in (*table.dating.dates, table.compared, *(table.moments or ()))
        ]
        spans += [measure.moment for table in self.tables for measure in table.measures]
        return {day[0] for span in spans if span for day in (span.first, span.last)}

    @cached_property
    def conditions(self) -> dict[Decimal, list[tuple[Table, Condition]]]:
        found = defaultdict(list)
        for table in self.tables:
            for condition in table.statement.conditions:
                found[condition.value].append((table, condition))
        return dict(found)

    @cached_property
    def asked(self) -> set[Decimal]:
        """The numbers in the question."""
        return {token.number.value for token in tokens_of(self._question, self.lexicon) if token.number}

    @cached_property
    def moments(self) -> list[tuple[int, Moment]]:
        """The dates that the question, and then the text, name, each with its place in the text."""
        tokens = tokens_of(f"{self._question}\n{self.text}", self.lexicon)
        named = ((token.start - len(self._question) - 1, token.name) for token in tokens)
        return [(at, name) for at, name in named if isinstance(name, Moment)]

    @cached_property
    def measures_time(self) -> bool:
        """Whether "3 days" may be a figure."""
        names = " ".join(measure.name for table in self.tables for measure in table.measures)
        return any(word in names.lower() for word in words().durations)

    @cached_property
    def nouns(self) -> frozenset[str]:
        """The things that rows are."""
        return frozenset(thing for table in self.tables for each in table.dimensions for thing in each.things)

    @cached_property
    def keys(self) -> frozenset[str]:
        """Of those, the ones that are columns. "Orders: 76" is a count, where "order id: 76" is a name."""
        return frozenset(thing for thing in self.nouns if not thing.startswith("table:"))

    @cached_property
    def leads_with_gain(self) -> bool:
        return any(each.sense.concepts & GAINS for table in self.tables for each in table.leading(table.measures))

    def holds_only(self, label: Label) -> bool:
        """Whether every result is filtered to this label, which then picks no rows."""
        return bool(self.tables) and all(
            len(label.values) == 1
            and table.statement.keeps_only(label.values)
            and not (table.find(label) or any(measure.labels for measure in table.measures))
            for table in self.tables
        )

    def each(self, scope: Scope) -> list[Scope]:
        """A scope for each name in its list, or else for each value of the first dimension that it leaves open."""
        if len(listed := members(scope)) > 1:
            return listed
        bounded = any(name == SHOWN or isinstance(name, Places) for name in scope)
        for table in self.tables:
            rows = select_rows(table, scope) or ()
            for dimension in table.dimensions if not table.cut or bounded else ():
                if len(groups := table.groups(rows, dimension)) > 1:
                    return [inherit((dimension.name_of(group[0]),), scope) for group in groups]
        return []

    def leading(self, scope: Scope, wording: Wording) -> list[Amount]:
        """As `amounts`, but words that name no measure mean the leading one, and not any."""
        return self.amounts(scope, wording, one=True)

    def _amounts(
        self, scope: Scope, wording: Wording, roles: tuple[str, ...] = LEVELS, *, one: bool = False
    ) -> list[Amount]:
        """What the scope comes to, in each column that the wording may mean."""
        amounts: list[Amount] = []
        for table in self._tables_for(scope):
            for measure in table.choose(wording, one=one):
                for selection in select(table, measure, scope) if measure.role in roles else ():
                    amounts += _read(table, measure, selection, scope, wording)
        if roles == LEVELS and wording.named and not any(amount.is_cell and not amount.flaw for amount in amounts):
            formulas = filter(None, map(self._glossary.formula, wording.named.metrics))
            rows = tuple(name for name in scope if name != MEAN)
            amounts = [amount for formula in formulas for amount in self._evaluate(formula, rows)] + amounts
        return amounts

    def _tables_for(self, scope: Scope) -> Sequence[Table]:
        """Of results that each hold one period, the latest is not the previous one."""
        starts = {table: table.period.first for table in self.tables if table.period and not table.moments}
        if len(set(starts.values())) < 2 or not any(isinstance(name, Relative) and name.looks_back for name in scope):
            return self.tables
        return [table for table in self.tables if table.compared or starts.get(table) != max(starts.values())]

    def _evaluate(self, formula: exp.Expr, scope: Scope) -> list[Amount]:
        """A metric that is made of others, where the results hold those."""
        if isinstance(formula, exp.Paren):
            return self._evaluate(formula.this, scope)
        if isinstance(formula, exp.Literal) and formula.is_number:
            return [Amount(Decimal(formula.name), formula.name)]
        if isinstance(formula, exp.Column) and (metric := self._glossary.metrics.get(formula.name)):
            found = self.amounts(scope, Wording(metric))  # but not from a column that nothing is known of
            return [a for a in found if not a.measure or a.measure.sense.metrics or a.measure.sense.concepts]
        if not (sign := SIGNS.get(type(formula))):
            return []
        lefts, rights = self._evaluate(formula.this, scope), self._evaluate(formula.expression, scope)
        combined = (left.combine(sign, right) for left in lefts for right in rights if right.value or sign != "/")
        return [replace(amount, measure=None) for amount in combined if amount.sources]


def table_flaw(table: Table, *, complete: bool) -> str | None:
    return FANOUT if "fanout" in table.result.accepted else None if complete else PARTIAL


def _other_statistic(table: Table, measure: Measure, scope: Scope) -> str | None:
    """An average is no median, and a total is neither. In "the average of 90 films", the word is another column's."""
    named = {name.which for name in scope if isinstance(name, Statistic) and name != SHOWN}
    held = {each.statistic for each in (table.measures if measure.statistic == "sum" else [measure])}
    return OTHER_STATISTIC if measure.statistic and named and named.isdisjoint(held) else None


def _read(table: Table, measure: Measure, selection: Selection, scope: Scope, wording: Wording) -> Iterator[Amount]:
    rows = tuple(row for row in selection.rows if measure.values[row] is not None)
    if not rows:
        return
    flaw = table_flaw(table, complete=selection.complete)
    if measure.lookalike and wording.named and wording.named.metrics:
        flaw = flaw or LOOKALIKE.format(column=measure.name, metric=wording.named.metrics[0])

    def amount(value: Decimal, function: str, rows: tuple[int, ...] = rows, flaw: str | None = flaw) -> Amount:
        source = Source(table, measure.name, rows)
        return Amount(value, f"{function}({source})" if function else str(source), (source,), measure, flaw)

    values = [value for row in rows if (value := measure.values[row]) is not None]
    if len(rows) == 1:
        if not (MEAN in scope and measure.additive and len(table.rows) > 1):
            yield amount(values[0], "", flaw=flaw or _other_statistic(table, measure, scope))
    elif measure.role == "running_total":
        yield amount(values[-1], "", rows[-1:])
    elif MEDIAN in scope:
        yield amount(median(values), "median")
    elif MEAN in scope:
        groupings = [table.groups(rows, dimension) for dimension in table.dimensions if measure.additive]
        whole = amount(sum(values, Decimal()), "sum")
        for size in {len(rows), *(len(groups) for groups in groupings if len(groups) > 1)}:
            yield replace(whole, value=whole.value / size, formula=f"{whole.formula} / {size}")
    else:
        unsummed = None if measure.additive else NOT_ADDITIVE.format(column=measure.name)
        yield amount(sum(values, Decimal()), "sum", flaw=flaw or unsummed)
