"""The pieces that the template's sentences are made of. Every string here is draft text."""

from collections.abc import Iterable, Sequence
from decimal import Decimal

from tieout.language.messages import capitalized
from tieout.report.references import escape
from tieout.report.references.formula import path
from tieout.report.sheet import Field, Sheet

_SHORT_FROM = 1_000_000


class Pen:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.names = sheet, sheet.names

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

    def cell(self, field: Field, row: int, *, brief: bool = False) -> str:
        """In a list, millions are easier to compare in 万 or M."""
        short = brief and field.is_measure and is_large(field, field.largest)
        return reference(at(field, row), "short" if short else "")

    def label(self, row: int, fields: Iterable[Field]) -> str:
        return " / ".join(self.cell(field, row) for field in fields)

    def titled(self, key: str, field: Field, row: int) -> str:
        return self.phrase(
            key, title=escape(field.handle if field.lookalike else field.title), value=self.cell(field, row)
        )


def at(field: Field, row: int) -> str:
    return f"{path(field)}[{row + 1}]"


def reference(formula: str, form: str = "") -> str:
    return f"{{{formula}:{form}}}" if form else f"{{{formula}}}"


def is_large(field: Field, value: Decimal) -> bool:
    return bool(field.style.scales) and abs(value) >= _SHORT_FROM
