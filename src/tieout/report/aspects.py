"""How each aspect of a metric is shown. A new aspect needs a row here, and its words in `messages/`.

Its column's title is the message `aspect.NAME`. If it is an option, the chip that tells of it is `reading.NAME`.
"""

from dataclasses import dataclass
from typing import Literal

from tieout.semantic.query import Aspect, MetricQuery

Requirement = Literal["comparison", "groups", "grain"]


@dataclass(frozen=True)
class AspectTraits:
    needs: Requirement | None = None
    """What the query must have for the aspect to mean anything."""
    option: bool = False
    """The query has a flag of this name that asks for it. The page offers it as a checkbox."""
    fraction: bool = False
    """It is a percentage, whatever the metric's unit."""
    difference: bool = False
    """It is printed with its sign. A difference of percentages is in percentage points."""
    adds_up: bool = True
    cumulative: bool = False
    """The chart draws it instead of the value, and the answer gives it as of the last period."""


ASPECTS: dict[Aspect, AspectTraits] = {
    "value": AspectTraits(),
    "previous": AspectTraits("comparison"),
    "change": AspectTraits("comparison", difference=True),
    "growth": AspectTraits("comparison", fraction=True, difference=True, adds_up=False),
    "share": AspectTraits("groups", option=True, fraction=True),
    "running_total": AspectTraits("grain", option=True, adds_up=False, cumulative=True),
}


def traits_of(role: str) -> AspectTraits:
    """A column that is no aspect, such as one of free SQL, is shown like a value."""
    return next((traits for aspect, traits in ASPECTS.items() if aspect == role), ASPECTS["value"])


def options_of(query: MetricQuery) -> list[Aspect]:
    """The optional aspects that the query asks for."""
    return [aspect for aspect, traits in ASPECTS.items() if traits.option and getattr(query, aspect)]


def headline_of(query: MetricQuery) -> Aspect:
    """The aspect that answers the question."""
    cumulative = (aspect for aspect in options_of(query) if ASPECTS[aspect].cumulative)
    return next(cumulative, "share" if query.share_of else "value")
