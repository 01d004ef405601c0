"""Text with a size budget. Lines are offered in order of importance, and printed in order of position."""

from dataclasses import dataclass, field
from typing import NamedTuple

from tieout.retrieval.tokens import BYTES_PER_TOKEN

COMMENT_LENGTH = 200


class ContextLine(NamedTuple):
    brief: str
    full: str


@dataclass
class TextBlock:
    heading: str
    size: int
    """The number of lines that it has when nothing is left out."""
    cut_mark: str = "  …"
    lines: dict[int, str] = field(default_factory=dict)
    shown: bool = False

    def text(self) -> list[str]:
        cut = [self.cut_mark] if len(self.lines) < self.size else []
        return [self.heading, *(self.lines[at] for at in sorted(self.lines)), *cut] if self.shown else []


class BudgetedText:
    def __init__(self, budget_tokens: int) -> None:
        self._bytes_left = budget_tokens * BYTES_PER_TOKEN
        self._blocks: list[TextBlock] = []

    def add(self, block: TextBlock) -> TextBlock:
        """Reserves the block's position. It costs nothing until it is shown."""
        self._blocks.append(block)
        return block

    def show(self, block: TextBlock, heading: str | None = None) -> None:
        """Shows the block's heading, or replaces it with a longer one, if that fits."""
        heading = heading or block.heading
        cost = _size(heading) + (-_size(block.heading) if block.shown else _size(block.cut_mark) if block.size else 0)
        if self._spend(cost):
            block.heading, block.shown = heading, True

    def offer(self, block: TextBlock, at: int, line: str) -> None:
        """Adds a line, or replaces it with a longer one, if that fits."""
        if len(line) <= len(block.lines.get(at, "")):
            return
        cost = _size(line) + (0 if block.shown else _size(block.heading) + _size(block.cut_mark))
        if at in block.lines:
            cost -= _size(block.lines[at])
        elif len(block.lines) + 1 == block.size:
            cost -= _size(block.cut_mark)
        if self._spend(cost):
            block.lines[at], block.shown = line, True

    def text(self) -> str:
        return "\n".join(line for block in self._blocks for line in block.text())

    def _spend(self, cost: int) -> bool:
        fits = cost <= self._bytes_left
        if fits:
            self._bytes_left -= cost
        return fits


def sentence(*parts: str | None) -> str:
    return "; ".join(part.rstrip(".。") for part in parts if part)


def in_brackets(*parts: str) -> str:
    return f" ({', '.join(filter(None, parts))})" if any(parts) else ""


def clipped(text: str, length: int = COMMENT_LENGTH) -> str:
    return text if len(text) <= length else f"{text[:length]}…"


def _size(line: str) -> int:
    return len(line.encode()) + 1
