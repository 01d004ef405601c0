"""What the data could not settle, as it is written under `open_questions`."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from tieout.onboarding.draft.messages import Wording, wording
from tieout.project.open_questions import Withheld


@dataclass(frozen=True)
class Option:
    text: Wording
    metric: dict[str, Any] = field(default_factory=dict)
    """The keys that it sets on each metric that waits."""
    define: dict[str, Any] = field(default_factory=dict)
    """What else it writes into the project."""
    withhold: bool = False
    combines: bool = False

    def entries(self) -> dict[str, Any]:
        return _filled(vars(self))


def option(key: str, metric: dict[str, Any] | None = None, /, **values: Wording | str) -> Option:
    return Option(wording(f"option.{key}", **values), metric or {})


def withholding(key: str) -> Option:
    return Option(wording(f"option.{key}"), withhold=True)


def yes_or_withhold() -> list[Option]:
    return [option("yes"), withholding("no")]


@dataclass(frozen=True)
class Doubt:
    name: str
    """Metrics whose doubts have one name wait for one answer."""
    kind: str
    """Its key among the messages."""
    text: Wording
    options: Sequence[Option]
    withholds: Withheld = "figures"
    column: str | None = None
    is_of_today: bool = False
    """Its column holds today's state, so the metrics that wait for it have no period."""

    @property
    def picks_rows(self) -> bool:
        """It asks only which rows count, so its answer suits an average as well as a sum."""
        return self.kind in ("status", "marked")

    def entries(self, metrics: Sequence[str]) -> dict[str, Any]:
        options = [option.entries() for option in self.options]
        keys = {"withholds": self.withholds, "column": self.column, "options": options}
        return _filled({"text": self.text, "metrics": list(metrics), **keys})


def _filled(entries: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in entries.items() if value}
