"""A metric query while it is being put together."""

from dataclasses import dataclass, field
from typing import Any

from tieout.questions.days import Days
from tieout.questions.outcome import Understood
from tieout.questions.phrases import Token
from tieout.semantic.query import MetricQuery

BLANK = MetricQuery.model_construct(metrics=())


@dataclass
class Draft:
    base: MetricQuery
    """The query that this question follows on from, or BLANK."""
    query: MetricQuery
    restated: set[str] = field(default_factory=set)
    waive: tuple[str, ...] = ()
    picks: list[Token] = field(default_factory=list)
    """The phrases that became filters."""
    groups: list[Token] = field(default_factory=list)
    """The nouns that became groups."""

    @property
    def follows(self) -> bool:
        return self.base is not BLANK

    @property
    def days(self) -> Days | None:
        return Days.of(self.query.period) if self.query.period else None

    @property
    def dimensions(self) -> int:
        return len(self.query.group_by) + bool(self.query.grain)

    def set(self, **fields: Any) -> None:
        """Give fields values that owe nothing to the previous question."""
        self.restated.update(fields)
        self.amend(**fields)

    def amend(self, **fields: Any) -> None:
        self.query = self.query.model_copy(update=fields)

    def finish(self) -> Understood:
        """A list with something new in it is named whole only if nothing else shows that anything was carried over."""
        inherited = {name: self._inherited(name, value) for name, value in self.query if name not in self.restated}
        partly = {name for name, parts in inherited.items() if any(parts)}
        wholly = {name for name in partly if all(inherited[name])}
        entries = {f"{name}.{n}" for name in partly - wholly for n, old in enumerate(inherited[name]) if old}
        carried = frozenset(wholly or partly) | entries
        return Understood(MetricQuery.model_validate(dict(self.query)), carried, self.waive)

    def _inherited(self, name: str, value: object) -> list[bool]:
        """For each part of a field's value, whether the previous question had it."""
        old = getattr(self.base, name)
        return [part in old for part in value] if isinstance(value, tuple) else [bool(old) and value == old]
