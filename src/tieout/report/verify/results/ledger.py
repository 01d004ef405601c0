"""Looks amounts up across all the results that a text is checked against."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import cache, cached_property
from statistics import median

from sqlglot import exp

from tieout.report.sheet import Sheet
from tieout.report.verify.results.amounts import Amount, Operator, Source
from tieout.report.verify.results.columns import Measure
from tieout.report.verify.results.selection import Selection, select, select_rows
from tieout.report.verify.results.statement import Condition
from tieout.report.verify.results.table import Table, Wording, total
from tieout.report.verify.scope import (
    MEAN,
    MEDIAN,
    PREVIOUS,
    SHOWN,
    YEAR_AGO,
    Label,
    Moment,
    Places,
    Scope,
    inherit,
    members,
)
from tieout.report.verify.words import words
from tieout.report.verify.words.glossary import Glossary
from tieout.report.verify.words.lexicon import GAINS, Lexicon, fold, spoken

PARTIAL = (
    "The result holds only some of the rows, so it cannot show a total, count, share, average or rank of them all."
)
FANOUT = "The query's fan-out was accepted, so its rows may be counted more than once."
LOOKALIKE = "The column {column} is named like the metric {metric}, but is computed another way."
NOT_ADDITIVE = "The values of {column} do not add up across rows."
LEVELS = ("value", "previous")
SIGNS: dict[type[exp.Expr], Operator] = {exp.Add: "+", exp.Sub: "-", exp.Mul: "*", exp.Div: "/"}


class Ledger:
    def __init__(self, sheets: Sequence[Sheet], glossary: Glossary, text: str) -> None:
        self._glossary, self.text = glossary, text
        self.tables = [Table(sheet, glossary) for sheet in {each.result.query_id: each for each in sheets}.values()]
        self.lexicon = Lexicon((phrase for table in self.tables for phrase in table.phrases()), glossary.lexicon)
        self.amounts = cache(self._amounts)

    @cached_property
    def ids(self) -> dict[str, Label]:
        """The labels that are only digits."""
        dimensions = [dimension for table in self.tables for dimension in table.dimensions if not dimension.moments]
        return {v: Label(frozenset({v}), each.key) for each in dimensions for v in each.rows if v.isdigit()}

    @cached_property
    def years(self) -> set[int]:
        spans = [span for table in self.tables for span in (table.period, table.compared, *(table.moments or ()))]
        spans += [measure.moment for table in self.tables for measure in table.measures]
        return {day[0] for span in spans if span for day in (span.first, span.last)}

    @cached_property
    def conditions(self) -> dict[Decimal, list[tuple[Table, Condition]]]:
        found = defaultdict(list)
        for table in self.tables:
            for condition in table.statement.conditions:
                found[condition.value].append((table, condition))
        return dict(found)

    def may_hold(self, name: str) -> bool:
        """Whether a name is a part of a query or a label, or may be another word for what a query is filtered to."""
        return self._has_unspoken_filter or any(word in self._wording for word in fold(name).split())

    @cached_property
    def _wording(self) -> str:
        labels = (value for table in self.tables for dimension in table.dimensions for value in dimension.rows)
        return "\n".join([*(fold(spoken(table.result.sql)) for table in self.tables), *labels])

    @cached_property
    def _has_unspoken_filter(self) -> bool:
        """As with 'CA', which the text may call California or 加州."""
        names = (name for table in self.tables for name in table.statement.names)
        unknown = (name for name in names if not ((sense := self._glossary.lexicon.get(name)) and sense.label))
        return any(not re.search(rf"(?<![a-z]){re.escape(name)}(?![a-z])", fold(self.text)) for name in unknown)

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
        return self.amounts(scope, wording, LEVELS, True)

    def _amounts(
        self, scope: Scope, wording: Wording, roles: tuple[str, ...] = LEVELS, one: bool = False
    ) -> list[Amount]:
        """What the scope comes to, in each column that the wording may mean."""
        found: list[tuple[Amount, bool]] = []
        for table in self._tables_for(scope):
            for measure in table.choose(wording, one=one):
                for selection in select(table, measure, scope) if measure.role in roles else ():
                    found += [(amount, selection.loose) for amount in _read(table, measure, selection, scope, wording)]
        exact = [amount for amount, loose in found if not loose and (amount.table.period or amount.table.moments)]
        narrow = any(isinstance(name, Moment) and name.dimension == "time" for name in scope)
        amounts = [amount for amount, loose in found if not (loose and exact and narrow)]
        if roles == LEVELS and wording.named and not any(amount.is_cell and not amount.flaw for amount in amounts):
            formulas = filter(None, map(self._glossary.formula, wording.named.metrics))
            rows = tuple(name for name in scope if name != MEAN)
            amounts = [amount for formula in formulas for amount in self._evaluate(formula, rows)] + amounts
        return amounts

    def _tables_for(self, scope: Scope) -> Sequence[Table]:
        """Of results that each hold one period, the latest is not the previous one."""
        starts = {table: table.period.first for table in self.tables if table.period and not table.moments}
        if len(set(starts.values())) < 2 or not {PREVIOUS, YEAR_AGO} & set(scope):
            return self.tables
        return [table for table in self.tables if table.compared or starts.get(table) != max(starts.values())]

    def _evaluate(self, formula: exp.Expr, scope: Scope) -> list[Amount]:
        """A metric that is made of others, where the results hold those."""
        if isinstance(formula, exp.Paren):
            return self._evaluate(formula.this, scope)
        if isinstance(formula, exp.Literal) and formula.is_number:
            return [Amount(Decimal(formula.name), formula.name)]
        if isinstance(formula, exp.Column) and (metric := self._glossary.metrics.get(formula.name)):
            return [each for each in self.amounts(scope, Wording(metric)) if _is_known(each)]
        if not (sign := SIGNS.get(type(formula))):
            return []
        lefts, rights = self._evaluate(formula.this, scope), self._evaluate(formula.expression, scope)
        combined = (left.combine(sign, right) for left in lefts for right in rights if right.value or sign != "/")
        return [replace(amount, measure=None) for amount in combined if amount.sources]


def table_flaw(table: Table, *, complete: bool) -> str | None:
    return FANOUT if "fanout" in table.result.accepted else None if complete else PARTIAL


def _is_known(amount: Amount) -> bool:
    return amount.measure is None or amount.measure.sense.is_specific or bool(amount.measure.sense.concepts)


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
            yield amount(values[0], "")
    elif measure.role == "running_total":
        yield amount(values[-1], "", rows[-1:])
    elif MEDIAN in scope:
        yield amount(median(values), "median")
    elif MEAN in scope:
        groupings = [table.groups(rows, dimension) for dimension in table.dimensions if measure.additive]
        for size in {len(rows), *(len(groups) for groups in groupings if len(groups) > 1)}:
            whole = amount(sum(values, Decimal()), "sum")
            yield replace(whole, value=whole.value / size, formula=f"{whole.formula} / {size}")
    else:
        unsummed = None if measure.additive else NOT_ADDITIVE.format(column=measure.name)
        yield amount(total(measure, rows) or Decimal(), "sum", flaw=flaw or unsummed)
