"""The things that reading a question can come to."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from tieout.semantic.query import Query


class Synonym(NamedTuple):
    word: str
    kind: Literal["metric", "table", "column"]
    name: str


@dataclass(frozen=True)
class Understood:
    query: Query
    carried: frozenset[str] = frozenset()
    """The fields of the query that were taken over from the previous one, and entries such as `filters.0`."""
    waive: tuple[str, ...] = ()
    """The rules that the person asked to set aside. The gate decides whether they may."""
    explain: bool = False
    """The question asks why: the query is the comparison to explain."""
    note: str | None = field(default=None, compare=False)
    """How the words were taken that are not the project's own."""
    synonym: Synonym | None = field(default=None, compare=False)
    """What an unknown word stands for, if the asker chooses this reading."""


Subject = tuple[Literal["metric", "segment", "rule", "table", "column"], str]


@dataclass(frozen=True)
class AboutMeaning:
    """A question that the definitions answer, with no query. With no subject, it asks what can be asked."""

    subjects: tuple[Subject, ...] = ()
    suggestions: tuple[str, ...] = ()


@dataclass(frozen=True)
class Option:
    label: str
    reading: Understood


@dataclass(frozen=True)
class Ambiguous:
    prompt: str
    options: tuple[Option, ...]
    is_among_drafts: bool = False
    """Its metrics have only the words that `init` guessed, so none of the options need be what is meant."""


@dataclass(frozen=True)
class NotUnderstood:
    words: tuple[str, ...] = ()
    """As they were typed."""
    reason: str | None = None
    suggestions: tuple[str, ...] = ()
    """Nearby questions that are understood."""
    guess: Ambiguous | None = None
    """What the one unknown word may stand for. It is asked only where no model could do better."""


Outcome = Understood | AboutMeaning | Ambiguous | NotUnderstood
