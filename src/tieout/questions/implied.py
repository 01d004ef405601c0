"""Finds metrics by what they measure: a table's amount or count, and what "sales" or "spending" stand for."""

from collections.abc import Collection
from functools import cached_property
from typing import Literal

from tieout.catalog import Catalog, Column, Table
from tieout.questions.glossary import COUNTED, Terms, meanings, mentions, section_of, without_ending
from tieout.questions.lexicon import words_for
from tieout.questions.measures import Measure, the_only
from tieout.questions.words import group

Side = Literal["spending", "income"]
RECEIPT_COUNTS = {(kind, "count") for kind in ("invoice", "receipt", "transaction")}


class ImpliedMetrics:
    def __init__(self, catalog: Catalog, measures: Collection[Measure]) -> None:
        self._catalog, self._measures = catalog, measures

    @cached_property
    def sales(self) -> list[Measure]:
        """What is called sales or revenue, or else the amount of what customers order, or are billed, or pay."""
        called = (each for each in self._measures if {"sales", "revenue", "销售额"} & set(each.spec.words()))
        if named := [*called] or self._summing({"sale"}, {"revenue"}):
            return named
        sold = [each for each in self._sums if self._records_sales(each.rows)]
        totals = [each for each in sold if any(set(terms) <= group("bases") for terms in each.column_terms)]
        return [each for each in totals if "payment" not in kinds_of(each.rows)] or totals

    @cached_property
    def units_sold(self) -> list[Measure]:
        tables = {each.rows for each in self.sales} | set(filter(self._records_sales, self._catalog.tables.values()))
        children = (
            self._catalog.tables[join.many] for join in self._catalog.joins if self._catalog.tables[join.one] in tables
        )
        lines = {
            table
            for table in children
            if kinds_of(table) & {"line", "product"} and not _nouns(table) & group("not_sold")
        }
        found = [each for each in self._sums if each.is_quantity and not each.is_balance]
        # Lines come first, since they can be split by product.
        return [each for each in found if each.rows in lines] or [each for each in found if each.rows in tables]

    @cached_property
    def orders(self) -> list[Measure]:
        """In a lone sheet of sales that names no orders, the count of its invoices or receipts."""
        table, *others = self._catalog.tables.values()
        if others or not self.sales or "order" in mentions(table.columns) | _nouns(table):
            return []
        counts = (each for each in self.distinct_counts(table) if not each.is_part)
        return [each for each in counts if any(terms in RECEIPT_COUNTS for terms in meanings(each.name))]

    @cached_property
    def spending(self) -> list[Measure]:
        """A cost beside sales is that of the goods sold."""
        costs = [] if self.sales else self._summing({"cost"}, {"purchase", "cost"})
        named = self._summing({"expense"}) or self.amounts_of("expense", "purchase")
        called = (each for each in self._measures if "spending" in each.spec.words())
        named = named or [each for each in called if each.summed or each.definition.additive] or costs
        if named or self.sales or not (lone := self.lone_amount):
            return named
        about = _nouns(lone.rows) | mentions(lone.rows.columns)
        return [lone] if about & {"expense", *group("payees")} and not about & {"revenue", *group("buyers")} else []

    @cached_property
    def lone_amount(self) -> Measure | None:
        """The project's only sum of money."""
        money = [each for each in self._sums if not each.is_whole]
        return money[0] if len(money) == 1 and money[0].is_amount else None

    @cached_property
    def amounts(self) -> list[Measure]:
        return [each for each in self._sums if each.is_amount]

    def totals(self, table: str | None = None) -> list[Measure]:
        """The sums over all the rows of this table, or of any."""
        return [each for each in self._sums if not each.is_part and table in (None, each.table)]

    def amount_in(self, table: str) -> Measure | None:
        return the_only(each for each in self.totals(table) if each.is_amount)

    def row_counts(self, table: str | None = None) -> list[Measure]:
        return [each for each in self._measures if each.counts_all_rows and table in (None, each.table)]

    def count_in(self, table: str) -> Measure | None:
        return the_only(self.row_counts(table))

    def distinct_counts(self, table: Table) -> list[Measure]:
        return [each for each in self._measures if each.is_distinct and each.rows is table]

    def meant_by(self, terms: Terms) -> list[Measure]:
        """The metrics that a word stands for, where none has it as a name."""
        match terms:
            case ("sale" | "revenue",) | ("sale", "amount" | "revenue"):
                return self.sales
            case ("units_sold" | "quantity",):
                return self.units_sold
            case ("aov",):
                whole = (each for each in self.sales if kinds_of(each.rows) & {"order", "invoice"})
                return [average for each in whole for average in self.averages_of(each)]
            case ("order",) | ("order", "count"):
                return self.orders
            case ("ad_spend",):
                return [each for each in self.spending if mentions(each.rows.columns) & {"click", "impression"}]
            case ("invoiced",) | ("invoiced", "amount"):
                return self.amounts_of("invoice")
            case ("expense" | "payment" as kind,) if kind == "expense" or self._pays_out():
                return self.spending
            case (kind, "size") if section_of(kind) in ("records", "money"):
                return [average for each in self.amounts_of(kind) for average in self.averages_of(each)]
            case ("net" | "gross" as basis, "sale" | "revenue"):
                return [each for each in self._summing({basis}) if any(each.rows is own.rows for own in self.sales)]
            case ("headcount",):
                return self.counts_of("employee")
            case (thing,) if section_of(thing) in COUNTED:  # the "tickets" of ticket_sales
                return [each for each in self.units_sold if (thing, "sale") in meanings(each.rows.info.name)]
        return []

    def amounts_of(self, *kinds: str) -> list[Measure]:
        return [each for each in self.amounts if not kinds_of(each.rows).isdisjoint(kinds)]

    def counts_of(self, kind: str) -> list[Measure]:
        named = (each for each in self._measures if each.is_count and (kind, "count") in meanings(each.name))
        return [each for each in self.row_counts() if kind in kinds_of(each.rows)] or [*named]

    def averages_of(self, subject: Measure | Column) -> list[Measure]:
        """The metrics that average the column, over the same rows as the metric that sums it."""
        column = subject if isinstance(subject, Column) else subject.summed and subject.summed.column
        averages = [
            each for each in self._measures if each.measured and each.measured.column is column and not each.summed
        ]
        return [each for each in averages if isinstance(subject, Column) or each.spec.where == subject.spec.where]

    def is_sold(self, measure: Measure) -> bool:
        return measure in self.sales or (bool(measure.summed) and measure in self.units_sold)

    def side_of(self, measure: Measure) -> Side | None:
        """By its name, or else by whom its rows have to do with."""
        if measure in self.spending or measure.is_named("spent"):
            return "spending"
        if self.is_sold(measure) or measure.is_named("earned"):
            return "income"
        tables = [self._catalog.tables[name] for name in measure.definition.cut_by]
        about = mentions(name for table in tables for name in (*words_for(table.name, table.spec), *table.columns))
        is_earned, is_spent = bool(about & group("buyers", "served")), bool(about & group("not_sold", "payees"))
        return None if is_earned == is_spent else "income" if is_earned else "spending"

    def terms_for(self, subject: Table | Column) -> set[str]:
        """What a table's rows are. A column is also about the rows of its table."""
        if isinstance(subject, Table):
            return kinds_of(subject)
        return mentions(words_for(subject.name, subject.spec)) | kinds_of(self._catalog.tables[subject.table])

    @cached_property
    def _sums(self) -> list[Measure]:
        return [each for each in self._measures if each.summed]

    def _summing(self, *names: set[str]) -> list[Measure]:
        money = (each for each in self._sums if not each.is_whole)
        return [each for each in money if any(set(terms) in names for terms in each.column_terms)]

    def _pays_out(self) -> bool:
        """The payments in a lone sheet of spending are that spending."""
        return len(self._catalog.tables) == 1 and not self.amounts_of("payment")

    def _records_sales(self, table: Table) -> bool:
        """An invoice may be a supplier's and a payment a wage, unless the rows name a customer or nobody supplies."""
        kinds, columns = kinds_of(table), mentions(table.columns)
        if kinds.isdisjoint(group("selling")) or _nouns(table) & group("not_sold"):
            return False
        if "sale" in _nouns(table) or "supplier" in columns:
            return "sale" in _nouns(table)
        has_suppliers = not mentions(self._catalog.tables).isdisjoint({"supplier", "purchase"})
        return bool(columns & group("buyers")) or not ("payment" in kinds or has_suppliers or "payee" in columns)


def side_called(word: str) -> Side | None:
    terms = meanings(word)[0]
    return "income" if terms == ("revenue",) else "spending" if terms == ("expense",) else None


def kinds_of(table: Table) -> set[str]:
    """The term for one of its rows: `customer` for wc_customer_lookup, and `sale` for 销售明细."""
    names = (terms for word in words_for(table.info.name, table.spec) for terms in meanings(word))
    return {terms[-1] for terms in map(without_ending, names) if terms}


def _nouns(table: Table) -> set[str]:
    return mentions(words_for(table.info.name, table.spec))
