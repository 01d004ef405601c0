"""Names for the columns, aliases and steps of a statement."""

from collections.abc import Iterable


class UniqueNames:
    """Hands out names that differ in more than case, since most engines ignore it."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = {name.casefold() for name in taken}

    def take(self, *choices: str) -> str:
        """The first choice that is free, or else the last with a number."""
        numbered = (f"{choices[-1]}_{n}" for n in range(2, len(self._taken) + 3))
        name = next(name for names in (choices, numbered) for name in names if name.casefold() not in self._taken)
        self._taken.add(name.casefold())
        return name
