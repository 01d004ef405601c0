"""The pieces that the template's sentences are made of. Every string here is draft text."""

from collections.abc import Iterable, Sequence
from decimal import Decimal

from tieout.language.messages import capitalized
from tieout.report.references import escape
from tieout.report.references.formula import path
from tieout.report.table import ReportColumn, ReportTable

_SHORT_FROM = 1_000_000


class Pen:
    def __init__(self, table: ReportTable) -> None:
        self.table, self.names = table, table.names

    def phrase(self, key: str, /, **values: object) -> str:
        return self.names.say(f"say.{key}", **values)

    def sentence(self, key: str, /, **values: object) -> str:
        return capitalized(self.phrase(key, **values))

    def clauses(self, clauses: Iterable[str]) -> str:
        first, *rest = clauses
        for clause in rest:
            first = self.phrase("clause", first=first, second=clause)
        return first

    def items(self, items: Sequence[str]) -> str:
        return self.names.listed(list(items))

    def item(self, label: str, detail: str) -> str:
        return self.phrase("item", label=label, detail=detail) if detail else label

    def cell(self, column: ReportColumn, row: int, *, brief: bool = False) -> str:
        """In a list, millions are easier to compare in 万 or M."""
        short = brief and column.is_measure and is_large(column, column.largest)
        return reference(at(column, row), "short" if short else "")

    def label(self, row: int, columns: Iterable[ReportColumn]) -> str:
        return " / ".join(self.cell(column, row) for column in columns)

    def titled(self, key: str, column: ReportColumn, row: int) -> str:
        return self.phrase(
            key, title=escape(column.alias if column.lookalike else column.title), value=self.cell(column, row)
        )


def at(column: ReportColumn, row: int) -> str:
    return f"{path(column)}[{row + 1}]"


def reference(formula: str, form: str = "") -> str:
    return f"{{{formula}:{form}}}" if form else f"{{{formula}}}"


def is_large(column: ReportColumn, value: Decimal) -> bool:
    return bool(column.format.scales) and abs(value) >= _SHORT_FROM
