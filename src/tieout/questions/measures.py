"""What kind of quantity a metric is, so that words such as "how many", "best" and "5%" can be checked against it."""

import re
from collections.abc import Iterable
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple, TypeVar

from tieout.catalog import Catalog, Column, Table
from tieout.language.identifiers import headline, words
from tieout.project.kinds import NUMERIC, TEMPORAL
from tieout.questions.glossary import Terms, meanings, mentions, section_of, without_ending
from tieout.questions.words import common_words, forms, group
from tieout.semantic import SemanticLayer
from tieout.semantic.model.definition import MetricDefinition

T = TypeVar("T")

_CURRENCY = re.compile(r"[A-Z]{3}")
_WORD_START = re.compile(r"^|[_.-]|(?<=[a-z])(?=[A-Z])")
_COUNT = re.compile(r"\s*count\s*\([^()]*\)\s*", re.IGNORECASE)
_NAME = r'(?:"[^"]+"|`[^`]+`|\w+)'
_DIVISOR = r"(?:\s*/\s*([\d.]+))?\s*"
_OF_COLUMN = re.compile(rf"\s*(?:sum|avg)\s*\(\s*(?:{_NAME}\.)*({_NAME}){_DIVISOR}\){_DIVISOR}")
_EXTREME = re.compile(rf"\s*(max|min)\s*\(\s*(?:{_NAME}\.)*({_NAME})\s*\)\s*")


class MeasuredColumn(NamedTuple):
    column: Column
    divisor: Decimal
    """100, for a column of cents."""


class Measure:
    """A metric, as a question sees it. Only the metrics that questions use are compiled."""

    def __init__(self, name: str, catalog: Catalog, layer: SemanticLayer) -> None:
        self.name, self.spec = name, catalog.project.metrics[name]
        self._catalog, self._layer = catalog, layer

    @cached_property
    def definition(self) -> MetricDefinition:
        return self._layer.definition(self.name)

    @cached_property
    def currency(self) -> str | None:
        unit = self.definition.unit
        return unit if unit and _CURRENCY.fullmatch(unit) else None

    @cached_property
    def is_part(self) -> bool:
        """It covers only some rows. After an answer about which rows count, it is still the table's own metric."""
        is_answered = any(self.name in each.metrics for each in self._catalog.project.open_questions.values())
        return bool(self.definition.where) and not is_answered

    @property
    def is_percent(self) -> bool:
        return self.definition.unit == "percent"

    @cached_property
    def is_count(self) -> bool:
        return bool(_COUNT.fullmatch(self.spec.sql or ""))

    @property
    def is_distinct(self) -> bool:
        return self.is_count and "distinct" in self._names_in_sql

    @cached_property
    def is_average(self) -> bool:
        divides = "/" in (self.spec.formula or self.spec.sql or "") and not (self.definition.additive or self.summed)
        return self.spec.over_time == "average" or (not self.is_count and (divides or "avg" in self._names_in_sql))

    @property
    def summed(self) -> MeasuredColumn | None:
        return self.measured if "sum" in self._names_in_sql else None

    @cached_property
    def measured(self) -> MeasuredColumn | None:
        """If it is the plain sum or average of one column."""
        if not (match := _OF_COLUMN.fullmatch((self.spec.sql or "").casefold())):
            return None
        divisor = Decimal(match[2] or 1) * Decimal(match[3] or 1)
        return MeasuredColumn(column, divisor) if (column := self._column(match[1])) else None

    @cached_property
    def extreme(self) -> tuple[str, Column] | None:
        """If it is the plain maximum or minimum of one column."""
        if not (match := _EXTREME.fullmatch((self.spec.sql or "").casefold())) or self.is_part:
            return None
        return (match[1], column) if (column := self._column(match[2])) else None

    @cached_property
    def span(self) -> tuple[Column, Column] | None:
        """If it is the average time between two dates of a row, and goes by the later one."""
        if "avg" not in self._names_in_sql or not self.spec.time:
            return None
        match sorted(self._columns, key=lambda column: column.ref == self.spec.time):
            case [start, end] if start.kind in TEMPORAL and end.ref == self.spec.time:
                return start, end
        return None

    @cached_property
    def scale(self) -> str | None:
        """Its unit, if that is no currency: its own, or that of a column such as distance_km or 重量(斤)."""
        column = self.measured.column if self.measured and self.measured.divisor == 1 else None
        names = [self.definition.unit] if self.definition.unit or not column else [column.name, column.description]
        said = (common_words().get(word) for name in names for word in words(name or ""))
        return next((str(word.classes["scale"]) for word in said if word and "scale" in word.classes), None)

    @property
    def is_balance(self) -> bool:
        return "balance" in self.definition.kinds

    @property
    def is_closing(self) -> bool:
        """Its value for a period is the one on the period's last day."""
        return bool({"balance", "window"} & set(self.definition.kinds)) and self.spec.over_time in (None, "last")

    @property
    def is_stock(self) -> bool:
        return self.is_named("stock") and self.is_closing

    @property
    def is_cost(self) -> bool:
        return self.is_named("unwanted") and not self.more_is_better

    @property
    def is_daily(self) -> bool:
        """It counts those who were seen on a day, so its average is one over days."""
        return self.is_distinct and (self.spec.window == "1 day" or (not self.spec.window and self.is_named("daily")))

    @property
    def is_profit(self) -> bool:
        return self.is_named("profit")

    @property
    def is_cohort(self) -> bool:
        return "cohort" in self.definition.kinds

    @property
    def follows_rows(self) -> bool:
        """It is the share of a period's rows that later did something."""
        return self.is_cohort or "conversion" in self.definition.kinds

    @property
    def has_target(self) -> bool:
        return self.spec.target is not None

    @cached_property
    def is_target(self) -> bool:
        return any(spec.target == self.name for spec in self._catalog.project.metrics.values())

    @cached_property
    def is_whole(self) -> bool:
        """A count, or a sum of whole numbers that are not money."""
        kinds = {self.measured.column.kind} if self.measured else {column.kind for column in self._columns}
        adds = self.definition.additive or self.summed is not None
        return self.is_count or (adds and kinds == {"integer"} and not (self.currency or self.is_charge))

    @cached_property
    def is_charge(self) -> bool:
        """It sums a column such as cost or 油费, which is money even in whole numbers."""
        names = names_of(self.summed.column) if self.summed else ()
        is_cost = any(terms[-1:] in (("cost",), ("fee",)) for terms in self.column_terms)
        return is_cost or any(name.endswith(forms("charge")) for name in names)

    @cached_property
    def more_is_better(self) -> bool:
        is_default = self.name == self._catalog.project.default_metric
        return self.is_named("wanted") and (is_default or not self.is_named("unwanted"))

    @cached_property
    def is_sales(self) -> bool:
        return self.is_named("sold") and self.more_is_better

    @property
    def of_one_record(self) -> bool:
        """Its highest is that of one record, unlike the highest sales, which may be those of a day or a shop."""
        return self.measured is not None and not self.is_sales and not self.definition.kinds

    @cached_property
    def is_amount(self) -> bool:
        """It sums a column that is called just "amount", "grand total" or 订单金额."""
        return () in self.column_terms

    @property
    def is_quantity(self) -> bool:
        owns = (set(terms) - group("of_quantity") for terms in self.column_terms)
        return any(own and own <= {"quantity", "units_sold"} for own in owns)

    @cached_property
    def column_terms(self) -> list[Terms]:
        """What the names of its column say, besides that it is an amount and which table it is in."""
        column, table = self.measured and self.measured.column, self.rows
        names = [terms for word in names_of(column) for terms in meanings(word)] if column else []
        own = mentions((table.info.name, *table.spec.words()))
        return [
            tuple(term for term in terms if term not in ("amount", "scale") and not (term in own and "amount" in terms))
            for terms in names
            if terms
        ]

    @cached_property
    def is_duration(self) -> bool:
        return self.is_named("length")

    @property
    def is_named_new(self) -> bool:
        return self.is_count and self.is_named("newcomers")

    @property
    def counts_arrivals(self) -> bool:
        """It counts records by the day on which they were created."""
        if not (time := self.definition.time) or not self.counts_all_rows:
            return False
        return has_stem((time, headline(self._catalog.column(time).description)), "arrival")

    @cached_property
    def counted_tables(self) -> frozenset[str]:
        """The tables whose rows it counts: those that its key points at, or else its own."""
        joins = (join for join in self._catalog.joins if join.many == self.rows.name)
        targets = (join.one for join in joins if join.many_columns[0].casefold() in self._names_in_sql)
        return (frozenset(targets) or frozenset([self.rows.name])) if self.is_count else frozenset()

    @cached_property
    def counts_people(self) -> bool:
        tables = (self._catalog.tables[table] for table in self.counted_tables)
        return any(map(holds_people, tables))

    @cached_property
    def counts_all_rows(self) -> bool:
        if not self.is_count or self.definition.tables[1:] or self.is_part:
            return False
        return "*" in (self.spec.sql or "") or any(
            key.casefold() in self._names_in_sql for key in self.rows.primary_key
        )

    def counts_filled(self, ref: str) -> bool:
        """Whether it counts the rows that have a value in the column."""
        is_plain = self.is_count and not self.is_distinct and not self.spec.where
        return is_plain and self._catalog.column(ref) in self._columns

    def divides(self, total: "Measure", column: str) -> bool:
        """Whether it is that metric, divided by the number of the column's values."""
        above, _, below = (self.spec.sql or "").partition(" / COUNT(DISTINCT ")
        return above == total.spec.sql and below.rstrip(')"`').casefold().endswith(
            (f".{column}".casefold(), f'"{column}'.casefold(), f"`{column}".casefold())
        )

    def is_counted_in(self, count_unit: str | None) -> bool:
        """Whether a word such as 件 (`goods`), 人 (`people`) or 次 (`times`) can be its unit."""
        if count_unit == "people":
            return self.counts_people or self.is_named("people")
        return count_unit is None or (not self.counts_people and (count_unit == "goods" or self.is_count))

    def takes(self, unit: str | None) -> bool:
        """Whether a number in this unit can be one of its values."""
        if unit == "percent" or self.is_percent:
            return unit == "percent" and self.is_percent
        if unit == "pieces":
            return self.is_whole
        own = self.currency or self.scale
        return unit is None or (unit == own if own else unit.isupper() and not self.is_whole)

    @property
    def rows(self) -> Table:
        return self._catalog.tables[self.table]

    @property
    def table(self) -> str:
        return self.definition.tables[0]

    @cached_property
    def _names_in_sql(self) -> frozenset[str]:
        return frozenset(name.strip('"`') for name in re.findall(_NAME, (self.spec.sql or "").casefold()))

    @cached_property
    def _columns(self) -> list[Column]:
        return [each for each in self.rows.columns.values() if each.name.casefold() in self._names_in_sql]

    def _column(self, name: str) -> Column | None:
        return next((each for each in self._columns if each.name.casefold() == name.strip('"`')), None)

    def is_named(self, kind: str) -> bool:
        return has_stem((self.name, *self.spec.words()), kind)


def the_only(candidates: Iterable[T]) -> T | None:
    found = list(candidates)
    return found[0] if len(found) == 1 else None


def numbers_in(table: Table) -> list[Column]:
    return [each for each in table.columns.values() if each.kind in NUMERIC]


def names_of(column: Column) -> tuple[str, ...]:
    return column.name, *column.spec.words()


def holds_people(table: Table) -> bool:
    names = (table.name, *table.spec.words())
    return has_stem(names, "people") or any(map(_ends_in_people, names))


def names_people(column: Column) -> bool:
    return any(map(_ends_in_people, names_of(column)))


def names_kind(column: Column) -> bool:
    """Whether it says what kind of record a row is."""
    names = (terms for word in names_of(column) for terms in meanings(word))
    return any(terms[-1:] == ("type",) for terms in names)


def _ends_in_people(name: str) -> bool:
    ends = (without_ending(terms)[-1] for terms in meanings(name) if terms)
    return any(section_of(term) == "people" or term in forms("people", "stems") for term in ends)


def is_date_of(column: Column, event: str) -> bool:
    """All of cancelled_at, CancelTime and date_canceled are the date of what is "cancelled" or 已取消."""
    if column.kind not in TEMPORAL:
        return False
    stem, shared = next(iter(words(column.name)), ""), mentions([event]) & mentions(names_of(column))
    return (len(stem) > 2 and event.casefold().startswith(stem)) or any(section_of(term) == "states" for term in shared)


def has_stem(words: Iterable[str], kind: str) -> bool:
    """An English stem must begin a word: "new" is not in "renewals"."""
    text = _WORD_START.sub(" ", " ".join(words)).casefold()
    return any((f" {stem}" if stem.isascii() else stem) in text for stem in forms(kind, "stems"))
