"""Reading a question every way that it can be read.

Wherever there is more than one possibility, the reader calls `choose` and carries on as if there were just one. The
whole reading is then replayed for each possibility that it passed over.
"""

from collections.abc import Iterator
from typing import TypeVar

T = TypeVar("T")


class Chooser:
    def __init__(self, script: tuple[int, ...], pending: list[tuple[int, ...]]) -> None:
        self._script, self._pending = script, pending
        self._taken: list[int] = []

    def __call__(self, *options: T) -> T:
        if len(self._taken) < len(self._script):
            index = self._script[len(self._taken)]
        else:
            index = 0
            self._pending.extend((*self._taken, other) for other in range(len(options) - 1, 0, -1))
        self._taken.append(index)
        return options[index]


def every_way() -> Iterator[Chooser]:
    """A chooser for each run, until all combinations of choices have been made."""
    pending: list[tuple[int, ...]] = [()]
    while pending:
        yield Chooser(pending.pop(), pending)
