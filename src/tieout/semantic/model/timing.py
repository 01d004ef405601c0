"""Which days an aggregate reads for a period, where those are not simply the period's own."""

from dataclasses import dataclass
from typing import Literal, Self

from tieout.language.lengths import Length, Window, read_window
from tieout.language.periods import Grain
from tieout.project.specs import MetricSpec, OverTime

Offset = Length | Grain | Literal["previous"]
"""How far `prior` looks back: by a length, to the start of the month (or week, or year), or by the period itself."""


@dataclass(frozen=True)
class PickedDates:
    """A balance's date is not the table's, but that of the rows which count, for each value of some columns."""

    per: tuple[str, ...]
    where: str | None
    """Metrics that count different rows cannot share a scan."""


@dataclass(frozen=True)
class Timing:
    over_time: OverTime | None = None
    window: Window | None = None
    finest_grain: Grain | None = None
    offsets: tuple[Offset, ...] = ()
    """One for each `prior` around it, the outermost first."""
    picked: PickedDates | None = None
    snapshot: Literal["day", "moment"] | None = None

    @classmethod
    def of(cls, spec: MetricSpec) -> Self:
        picked = None if spec.per is None else PickedDates(spec.per, spec.where)
        window = read_window(spec.window) if spec.window else None
        return cls(spec.over_time, window, spec.finest_grain, (), picked, spec.snapshot)

    @property
    def is_balance(self) -> bool:
        return self.over_time is not None and self.window is None

    @property
    def rolls_up_days(self) -> bool:
        """It is a window that is taken on every day of a period, before `over_time` makes one value of those."""
        return self.over_time is not None and self.window is not None

    @property
    def adds_over_time(self) -> bool:
        return not (self.over_time or self.window or self.offsets)
