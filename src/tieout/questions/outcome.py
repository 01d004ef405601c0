"""The three things that reading a question can come to."""

from dataclasses import dataclass

from tieout.semantic.query import MetricQuery, RowQuery


@dataclass(frozen=True)
class Understood:
    query: MetricQuery | RowQuery
    carried: frozenset[str] = frozenset()
    """The fields of the query that were taken over from the previous one, and entries such as `filters.0`."""
    waive: tuple[str, ...] = ()
    """The rules that the person asked to set aside. The gate decides whether they may."""


@dataclass(frozen=True)
class Option:
    label: str
    reading: Understood


@dataclass(frozen=True)
class Ambiguous:
    prompt: str
    options: tuple[Option, ...]


@dataclass(frozen=True)
class NotUnderstood:
    words: tuple[str, ...] = ()
    """As they were typed."""
    reason: str | None = None
    suggestions: tuple[str, ...] = ()
    """Nearby questions that are understood."""
