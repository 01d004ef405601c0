"""The stored text values that a role may see, looked up by key."""

from collections.abc import Iterator, Mapping, Sequence

from tieout.questions.text import keys

Values = tuple[str, ...]


class StoredValues:
    """There may be 100,000 of them on every cold start, so the work for each is left to `dict` and `set`."""

    def __init__(self, values: Mapping[str, Sequence[str]]) -> None:
        self.by_column = values
        self._spellings = {ref: _by_key(seen) for ref, seen in values.items()}
        self._keys = set[str]().union(*self._spellings.values())

    def __contains__(self, spelt: str) -> bool:
        return spelt in self._keys

    def spelt(self, spelt: str) -> Iterator[tuple[str, Values]]:
        """Each column that has values with this key, and those values."""
        columns = self._spellings.items() if spelt in self else ()
        return ((ref, spellings[spelt]) for ref, spellings in columns if spelt in spellings)

    def add(self, ref: str, spelt: str, values: Values) -> None:
        spellings = self._spellings.setdefault(ref, {})
        spellings[spelt] = tuple(dict.fromkeys(spellings.get(spelt, ()) + values))
        self._keys.add(spelt)


def _by_key(values: Sequence[str]) -> dict[str, Values]:
    folded = keys(values)
    found: dict[str, Values] = dict(zip(folded, zip(values, strict=True), strict=True))
    if len(found) < len(values):  # Smith and SMITH
        for spelt, value in zip(folded, values, strict=True):
            if value not in found[spelt]:
                found[spelt] += (value,)
    return found
