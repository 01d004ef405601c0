"""Tokens, and the typed phrases that they hold."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from typing import Literal, TypeGuard

from tieout.catalog import Column, Table
from tieout.language.holidays import holiday_period
from tieout.language.periods import STANDARD, Calendar, Grain, Period, Unit, position
from tieout.project.kinds import NUMERIC
from tieout.questions.measures import Measure
from tieout.semantic.query import Comparison, Filter

Marker = Literal["each", "by", "per", "which", "all", "periodic"]
Link = Literal["and", "or", "versus"]
Movement = Literal["up", "down", "either", "change", "amount", "growth", "fall_rate"]
FigureWord = Movement | Literal["share", "attainment"]
"""What a threshold or a ranking is said to be about, if not the metric's value."""


@dataclass(frozen=True)
class NounPhrase:
    """Something that rows could be grouped by."""

    subject: Table | Column | Grain
    plural: bool = False
    mark: Marker | None = None
    owner: "NounPhrase | None" = None
    """The table that the question reaches it through: the suppliers of "supplier country"."""
    key: str | None = None
    """The foreign key that its word names, where several point at the table."""

    @property
    def ref(self) -> str:
        subject = self.subject
        return subject if isinstance(subject, str) else subject.ref if isinstance(subject, Column) else subject.name

    @property
    def table(self) -> str:
        """Empty for a grain."""
        subject = self.subject
        return "" if isinstance(subject, str) else subject.table if isinstance(subject, Column) else subject.name

    @property
    def grain(self) -> Grain | None:
        return self.subject if isinstance(self.subject, str) else None

    @property
    def is_table(self) -> bool:
        return isinstance(self.subject, Table)

    @property
    def is_dated(self) -> bool:
        return isinstance(self.subject, Table) and self.subject.time is not None

    @property
    def has_label(self) -> bool:
        return isinstance(self.subject, Table) and self.subject.label is not None

    @property
    def is_number(self) -> bool:
        return isinstance(self.subject, Column) and self.subject.kind in NUMERIC

    @property
    def is_dimension(self) -> bool:
        """A number is one only where the question says so, as in "by floor"."""
        kinds = ("text", "integer", "boolean") if self.mark else ("text",)
        return not isinstance(self.subject, Column) or self.subject.kind in kinds or self.subject.is_weekday

    def names(self, column: Column) -> bool:
        """Whether it is a word for the column's values, as "region" is for "East China"."""
        if isinstance(self.subject, Table):
            return self.subject.label is column or (self.subject.name == column.table == column.name)
        return self.subject is column


@dataclass(frozen=True)
class ValuePhrase:
    """Values of a column, which select rows."""

    column: Column
    values: tuple[str | int | float, ...]
    op: Literal["in", "<", "<=", ">=", ">", "is_null", "not_null"] = "in"
    excluded: bool = False
    link: Link | None = None
    """What joined the values, if they were listed one by one."""
    doubtful: bool = False
    """It may be an ordinary word, and counts only beside its column's name."""
    as_listed: tuple[str | int | float, ...] = ()
    """If some values were named as a group, the list with the group's name in their place."""
    owner: NounPhrase | None = None

    @property
    def table(self) -> str:
        return self.column.table

    @property
    def is_list(self) -> bool:
        return len(self.values) > 1

    @property
    def words(self) -> list[str]:
        """Its values, and their synonyms."""
        return [word for each in map(str, self.values) for word in (each, *self.column.spec.values.get(each, ()))]

    def joined(self, other: "ValuePhrase", link: Link) -> "ValuePhrase":
        has_group = self.as_listed or other.as_listed
        listed = (self.as_listed or self.values) + (other.as_listed or other.values) if has_group else ()
        values = tuple(dict.fromkeys(self.values + other.values))
        return replace(self, values=values, as_listed=listed, link=link, doubtful=self.doubtful and other.doubtful)

    def filter(self) -> Filter:
        return Filter(column=self.column.ref, op="not_in" if self.excluded else self.op, values=self.values)


@dataclass(frozen=True)
class SegmentPhrase:
    name: str
    table: str
    excluded: bool = False
    owner: NounPhrase | None = None


@dataclass(frozen=True)
class TimePhrase:
    period: Period
    unit: Unit | None = None
    """Set if the words name one calendar unit. "January to March" is a quarter, but does not name one."""
    yearless: bool = False
    """The words gave no year, so a neighboring phrase may."""
    steps_back: Literal["perhaps", "surely"] | None = None
    """In a comparison, "last month" perhaps and "the previous month" surely count back from the other period."""
    points_back: bool = False
    """当月 is the month that was last mentioned, if one was."""
    ends: tuple[Period, Period] | None = None
    """The two periods of "from … to …"."""
    rolling: tuple[int, Grain] | None = None
    """The count and unit of "the last three months"."""
    year_start: date | None = None
    """In "through March this year", the year may bound the period as well as date the month."""
    calendar: Calendar = STANDARD
    """The one whose years it is a part of."""
    calendar_year: int | None = None
    """Where years are fiscal, the year that the same words mean beside a month: the 2026 of "March 2026"."""
    to_date: bool = False
    """The words end it today, which matters only where rows are dated ahead."""
    country: str | None = None
    """Whose holiday it is."""

    def in_year_of(self, day: date, later: int = 0) -> "TimePhrase":
        """In the year that holds the day, or so many years later."""
        if holiday := self.period.holiday:
            if not (period := holiday_period(holiday, day.year + later, self.country)):
                raise Unreadable("unclear", self)
            return replace(self, period=period)
        years = position(day, "year", self.calendar) - position(self.period.first, "year", self.calendar) + later
        ends = self.ends and (self.ends[0].shifted("year", years), self.ends[1].shifted("year", years))
        return replace(self, period=self.period.shifted("year", years), ends=ends)

    def latest(self, day: date) -> "TimePhrase":
        """In the last year in which it had begun by that day."""
        return self.in_year_of(day, -(self.in_year_of(day).period.first > day))

    def earliest(self, day: date) -> "TimePhrase":
        """In the first year in which it had not ended by that day."""
        return self.in_year_of(day, self.in_year_of(day).period.last < day)


@dataclass(frozen=True)
class MetricStem:
    """The first part of a metric's name, such as the 下单 of 下单人数."""

    measure: Measure
    rest: str
    is_plain: bool = False
    """The rest does not say what is counted."""
    bare: bool = False
    """It is a single character, which stands for the metric only in a question about money."""
    is_counted: bool = False
    """It names things that are counted, as the 订单 of 订单金额 does."""

    @property
    def table(self) -> str:
        return self.measure.table


@dataclass(frozen=True)
class NumberPhrase:
    value: Decimal
    unit: str | None = None
    """`percent`, `pieces`, a currency's code, or a scale such as `hour`."""


@dataclass(frozen=True)
class BoundsPhrase:
    limits: tuple[tuple[Comparison, NumberPhrase], ...]
    metric: Measure | None = None
    subject: FigureWord | None = None

    @property
    def in_pieces(self) -> bool:
        return all(size.unit == "pieces" for _, size in self.limits)

    def values_of(self, column: Column, divisor: Decimal = Decimal(1)) -> Iterator[ValuePhrase]:
        """As conditions on a column, which may hold cents. A report prints their numbers as they are."""
        for op, size in self.limits:
            value = size.value * divisor
            plain = int(value) if value == value.to_integral_value() else float(value)
            yield ValuePhrase(column, (plain,), "in" if op == "=" else op)


@dataclass(frozen=True)
class Removal:
    """What a follow-up takes out of the previous query."""

    metrics: tuple[str, ...] = ()
    groups: tuple[str, ...] = ()
    """Tables, columns and grains."""
    filters: tuple[Filter, ...] = ()
    fields: tuple[str, ...] = ()
    """Fields of the query that go back to their defaults."""
    replaced: bool = False
    """Something else takes its place."""


Condition = ValuePhrase | SegmentPhrase
Phrase = Measure | MetricStem | NounPhrase | Condition | TimePhrase | NumberPhrase | BoundsPhrase | Removal
Grade = str | int | tuple[int, ...]
"""What a word class says of its word: `month` for the class `unit`, 3 for `ordinal`, and True for most."""


@dataclass(frozen=True, eq=False, slots=True)
class Token:
    """A stretch of the question. A word may be in many classes, and the grammar settles which of them counts."""

    classes: Mapping[str, Grade]
    phrase: Phrase | None = None
    start: int = 0
    end: int = 0

    @property
    def is_unknown(self) -> bool:
        """It is no word of the language or the project, or one whose meaning no query can hold."""
        return self.has("unsupported") or not (self.classes or self.phrase)

    def has(self, *classes: str) -> bool:
        return not self.classes.keys().isdisjoint(classes)


class Unreadable(Exception):
    """This reading of the question fails. The reason is the key of a message, and `parts` are the words to blame."""

    def __init__(self, reason: str, *parts: Token | Phrase) -> None:
        super().__init__(reason)
        self.reason, self.parts = reason, parts


def is_table(phrase: Phrase | None) -> TypeGuard[NounPhrase]:
    return isinstance(phrase, NounPhrase) and phrase.is_table
