"""Running independent queries at the same time."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

PARALLEL_QUERIES = 4


def in_parallel(work: Callable[[T], R], items: Sequence[T]) -> list[R]:
    """The results in the items' order. Each piece of work keeps the caller's trace, and is cancelled with it."""
    if len(items) < 2:
        return list(map(work, items))
    with ThreadPoolExecutor(PARALLEL_QUERIES) as pool:
        started = [pool.submit(copy_context().run, work, item) for item in items]
        return [each.result() for each in started]
