"""Tokens, and the values that their tags hold once the lexicon and the grammar have had their turn."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any, Literal, cast

from tieout.catalog import Column, Table
from tieout.language.periods import Grain
from tieout.questions.days import Days
from tieout.semantic.query import Comparison, Filter

Tags = Mapping[str, Any]


@dataclass(eq=False, slots=True)
class Token:
    """A stretch of the question, with each part that it could play."""

    tags: Tags
    start: int = 0
    end: int = 0

    def has(self, *tags: str) -> bool:
        return not self.tags.keys().isdisjoint(tags)

    @property
    def metric(self) -> str:
        return cast(str, self.tags["metric"])

    @property
    def noun(self) -> "Noun":
        return cast(Noun, self.tags["noun"])

    @property
    def pick(self) -> "Pick":
        return cast(Pick, self.tags["pick"])

    @property
    def days(self) -> Days:
        return cast(Days, self.tags["days"])


EDGE = Token({"edge": True})
"""What lies before the first token and after the last."""

Mark = Literal["each", "by", "per", "which", "all", "periodic"]


@dataclass(frozen=True)
class Noun:
    """Something that rows could be grouped by."""

    subject: Table | Column | Grain
    plural: bool = False
    mark: Mark | None = None

    @property
    def ref(self) -> str:
        subject = self.subject
        return subject if isinstance(subject, str) else subject.ref if isinstance(subject, Column) else subject.name

    @property
    def table(self) -> str | None:
        subject = self.subject
        return None if isinstance(subject, str) else subject.table if isinstance(subject, Column) else subject.name

    @property
    def grain(self) -> Grain | None:
        return self.subject if isinstance(self.subject, str) else None

    def names(self, column: Column) -> bool:
        """Whether it is a word for the column's values, as "region" is for "East China"."""
        if isinstance(self.subject, Table):
            return self.subject.label is column or (self.subject.name == column.table == column.name)
        return self.subject is column


@dataclass(frozen=True)
class Pick:
    """Rows picked by the values of a column."""

    column: Column
    values: tuple[str | int | float, ...]
    op: Literal["in", "not_in", "<", "<=", ">=", ">"] = "in"
    link: Literal["and", "or", "versus"] | None = None
    """What joined the values, if they were listed one by one."""
    doubtful: bool = False
    """It may be an ordinary word, and counts only beside its column's name."""
    pooled: tuple[str | int | float, ...] = ()
    """The values as they were listed, if some were named as one group: that name stands in their place."""

    def joined(self, other: "Pick") -> "Pick":
        listed = (self.pooled or self.values) + (other.pooled or other.values) if self.pooled or other.pooled else ()
        return replace(self, values=tuple(dict.fromkeys(self.values + other.values)), pooled=listed)

    def filter(self) -> Filter:
        return Filter(column=self.column.ref, op=self.op, values=self.values)


@dataclass(frozen=True)
class Stem:
    """The first part of a metric's name, such as the 下单 of 下单人数."""

    metric: str
    rest: str
    bare: bool = False
    """It is a single character, which is the verb for the metric only where money is asked about."""


@dataclass(frozen=True)
class Quantity:
    value: Decimal
    unit: str | None = None
    """`percent`, `pieces`, a currency's code, or a scale such as `hour`."""

    @property
    def is_money(self) -> bool:
        return self.unit is not None and self.unit.isupper()


Bounds = tuple[tuple[Comparison, Quantity], ...]


class Unreadable(Exception):
    """This way of reading the question fails, for a reason that is a key of words/messages.toml."""

    def __init__(self, reason: str, *tokens: Token) -> None:
        super().__init__(reason)
        self.reason, self.tokens = reason, tokens
