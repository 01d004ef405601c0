"""The words that could finish a question while it is being typed."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, takewhile

from tieout.questions.segment import Word
from tieout.questions.text import key, keys


class Completions:
    """Words from earlier shelves are offered first. Each shelf is sorted, so that its size hardly matters."""

    def __init__(self, *shelves: Iterable[str]) -> None:
        self._shelves = [sorted(dict(zip(keys(words), words, strict=True)).items()) for words in map(list, shelves)]

    def of(self, text: str, words: Sequence[Word], limit: int) -> tuple[str, ...]:
        """Whole texts. The more of the text a word takes in, the likelier it is: "South Ch" is no "channel"."""
        for word in words:
            if found := dict.fromkeys(islice(self._beginning_with(key(text[word.start :])), limit)):
                return tuple(text[: word.start] + spelling for spelling in found)
        return ()

    def _beginning_with(self, typed: str) -> Iterator[str]:
        for shelf in self._shelves:
            first = bisect_right(shelf, typed, key=lambda entry: entry[0])
            later = map(shelf.__getitem__, range(first, len(shelf)))
            yield from (spelling for _, spelling in takewhile(lambda entry: entry[0].startswith(typed), later))
