"""Following joins, or the sources of views, as far as they lead."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")


def reach(start: T, neighbours: Callable[[T], Iterable[T]]) -> Iterator[T]:
    """The start and all that can be reached from it, nearest first."""
    queue, seen = [start], {start}
    for item in queue:
        yield item
        fresh = [other for other in dict.fromkeys(neighbours(item)) if other not in seen]
        queue += fresh
        seen.update(fresh)
