"""Names for something new, where the first choice may be taken."""

from collections.abc import Iterator
from itertools import count


def numbered(stem: str, mark: str = "_") -> Iterator[str]:
    """orders, orders_2, orders_3 and so on."""
    yield stem
    yield from (f"{stem}{mark}{number}" for number in count(2))
