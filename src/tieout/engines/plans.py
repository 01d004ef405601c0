"""A query plan as a tree of operators, and the rows in the largest, allowing for a LIMIT that stops some early."""

from dataclasses import dataclass


@dataclass(frozen=True)
class PlanOperator:
    output_rows: float
    handled_rows: float
    inputs: list["PlanOperator"]
    streamed: int
    """How many of its inputs, from the first, it passes on row by row. It reads the others whole."""
    is_limit: bool

    def largest(self, share: float = 1) -> float:
        """The most rows in this step or one below it, when only a share of its output is read."""
        if self.is_limit and self.inputs[0].output_rows:
            share *= self.output_rows / self.inputs[0].output_rows
        below = (child.largest(share if place < self.streamed else 1) for place, child in enumerate(self.inputs))
        return max([self.handled_rows * share, *below])
