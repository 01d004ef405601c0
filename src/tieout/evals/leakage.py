"""Telling whether a text would give away a case's answer: by its question, its gold SQL or its result."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal
from typing import Self

from tieout.app.history.cases import Case
from tieout.evals.cells import Cell
from tieout.evals.match import ResultRows
from tieout.language.spelling import normalize_question
from tieout.retrieval.search.terms import atoms, subject, terms

MIN_QUESTION_LENGTH = 12
"""A shorter question may be no more than a metric's name, which any code can hold."""
DIGITS_IN_CONTEXT, DIGITS_ANYWHERE = 3, 5
"""Significant digits: enough in a line about the question, and enough anywhere."""

_SQL_LAYOUT = re.compile(r"""\bas\s+[\w"`]+|(?<![\w"`])[\w"`]+\.(?=\D)|\\[nrt]|[\s"'`;()\\]""")
_NUMBER = re.compile(r"[0-9]{1,3}(?:,[0-9]{3})+(?:\.[0-9]+)?|[0-9]+(?:\.[0-9]+)?")


class LeakageCheck:
    def __init__(self, cases: Sequence[Case], results: Iterable[tuple[Case, ResultRows]] = ()) -> None:
        self._questions = {
            normalize_question(text) for case in cases for text in (case.question, case.question_zh) if text
        }
        self._golds = {_normalize_sql(sql) for case in cases for sql in case.golds}
        self._results = [_Result.of(case, table) for case, table in results]

    def is_case(self, question: str, sql: str) -> bool:
        return normalize_question(question) in self._questions or _normalize_sql(sql) in self._golds

    def stated_in(self, text: str) -> bool:
        """Whether it has a gold query, or a line that states a result."""
        sql, lines = _normalize_sql(text), map(_Line.of, text.splitlines() if self._results else ())
        return any(gold in sql for gold in self._golds) or any(
            result.stated_in(line) for line in lines for result in self._results
        )

    def found_in(self, text: str) -> bool:
        """A file with a case's question may have the answer on another line. A single line must state it itself."""
        words = normalize_question(text) if "\n" in text.strip() else ""
        asks = any(question in words for question in self._questions if len(question) >= MIN_QUESTION_LENGTH)
        return asks or self.stated_in(text)


@dataclass(frozen=True)
class _Line:
    terms: frozenset[str]
    numbers: frozenset[Decimal]
    digits: frozenset[str]
    spaced: str

    @classmethod
    def of(cls, text: str) -> Self:
        written = _NUMBER.findall(unicodedata.normalize("NFKC", text))
        numbers = frozenset(Decimal(number.replace(",", "")) for number in written)
        return cls(frozenset(terms(text)), numbers, frozenset(map(_digits, numbers)), _spaced(text))

    def holds(self, value: Cell) -> bool:
        return abs(value) in self.numbers if isinstance(value, Decimal) else _spaced(str(value)) in self.spaced


@dataclass(frozen=True)
class _Result:
    """A right answer, less the values that its question or its SQL names: a definition has to name those too."""

    questions: tuple[frozenset[str], ...]
    values: frozenset[Cell]
    is_one_row: bool
    digits: frozenset[str]
    """Each number's digits at every rounding. They are the same in any unit: 万, thousands or percent."""

    @classmethod
    def of(cls, case: Case, table: ResultRows) -> Self:
        asked = list(filter(None, (case.question, case.question_zh)))
        given = _Line.of(" ".join([*case.before, *asked, *case.golds]))
        cells = (value for row in table.rows for value in row if value is not None)
        values = frozenset(value for value in cells if atoms(str(value)) and not given.holds(value))
        rounded = {
            _digits(Context(places, ROUND_HALF_UP).abs(value))
            for value in values
            if isinstance(value, Decimal)
            for places in range(1, len(_digits(value)) + 1)
        }
        digits = frozenset(each for each in rounded if len(each) >= DIGITS_IN_CONTEXT) - given.digits
        return cls(tuple(frozenset(terms(subject(text))) for text in asked), values, len(table.rows) == 1, digits)

    def stated_in(self, line: _Line) -> bool:
        shared = self.digits & line.digits
        if any(len(digits) >= DIGITS_ANYWHERE for digits in shared):
            return True
        if not self.values or not any(_is_about(line, question) for question in self.questions):
            return False
        return bool(shared) or (any if self.is_one_row else all)(map(line.holds, self.values))


def _is_about(line: _Line, question: frozenset[str]) -> bool:
    """It has half of the question's terms, and two at least if the question has."""
    return len(question & line.terms) >= max(len(question) / 2, min(len(question), 2))


def _digits(number: Decimal) -> str:
    return "".join(map(str, number.as_tuple().digits)).strip("0")


def _spaced(text: str) -> str:
    return f" {' '.join(atoms(text))} "


def _normalize_sql(sql: str) -> str:
    """What stays the same when SQL is laid out, quoted, qualified or aliased differently."""
    return _SQL_LAYOUT.sub("", sql.casefold())
