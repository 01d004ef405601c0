"""One metric of a result, in words: its value in a row, with the comparison or the share that was asked for."""

from decimal import Decimal

from tieout.report.numbers import PERCENT
from tieout.report.references import escape
from tieout.report.references.formula import path
from tieout.report.table import ReportColumn
from tieout.report.template.pen import Pen, at, is_large, reference


class Measure:
    def __init__(self, pen: Pen, metric: str) -> None:
        self.pen, self.metric, self.name = pen, metric, escape(pen.names.metric(metric))
        self.columns = {
            column.metadata.role: column for column in pen.table.measures if column.metadata.metric == metric
        }
        self.value = self.columns["value"]

    @property
    def headline(self) -> ReportColumn:
        """The column that rows are compared by, when the question does not say."""
        return self.columns["share"] if "whole" in self.columns else self.value

    def has(self, role: str, row: int) -> bool:
        return role in self.columns and self.columns[role].numbers[row] is not None

    def detail(self, row: int) -> str:
        """For a row among others."""
        pen = self.pen
        if "whole" in self.columns and self.has("share", row):
            return self.clauses(pen.phrase("part_detail", **self.part(row)), row)
        return self.clauses(pen.cell(self.value, row, brief=True), row)

    def clauses(self, opening: str, row: int, then: str = "") -> str:
        """`opening`, and what the row adds to it. `then` names the period that is compared with."""
        clauses = [opening]
        if "previous" in self.columns:
            clauses.append(self._comparison(row, then))
        if "whole" not in self.columns and self.has("share", row):
            clauses.append(self.pen.phrase("share", share=self.pen.cell(self.columns["share"], row)))
        return self.pen.clauses(clauses)

    def part(self, row: int) -> dict[str, str]:
        return {role: self.pen.cell(self.columns[role], row) for role in ("share", "value", "whole")}

    def exact(self, row: int) -> str:
        """The figure that answers the question, in full."""
        return self._with_short(at(self.value, row), is_large(self.value, self.value.largest))

    def total(self) -> str | None:
        """The sum of the rows, where that is the metric's value over all of them."""
        table = self.pen.table
        if not table.complete or not self.value.adds_up or "whole" in self.columns:
            return None
        return self._with_short(f"sum({path(self.value)})", is_large(self.value, _sum(self.value)))

    def movement_of_total(self, then: str) -> list[str]:
        previous, query = self.columns.get("previous"), self.pen.table.query
        if previous is None or (query and query.grain) or (before := _sum(previous)) <= 0:
            return []
        now, earlier = (f"sum({path(column)})" for column in (self.value, previous))
        amount = f"{now} - {earlier}" if self.value.format.unit == PERCENT else f"growth({now}, {earlier})"
        dated = self.pen.phrase("then", previous=reference(earlier), period=then) if then else reference(earlier)
        return [self._movement(_sum(self.value), before, amount, dated)]

    def _with_short(self, formula: str, large: bool) -> str:
        if not large:
            return reference(formula)
        return self.pen.phrase("about", value=reference(formula), short=reference(formula, "short"))

    def _comparison(self, row: int, then: str) -> str:
        pen, previous = self.pen, self.columns["previous"]
        now, before = self.value.numbers[row], previous.numbers[row]
        if before is None:
            return pen.phrase("against_nothing")
        earlier = pen.cell(previous, row, brief=not then)
        earlier = pen.phrase("then", previous=earlier, period=then) if then else earlier
        if now is None:
            return pen.phrase("against", previous=earlier)
        order = pen.table.query.order if pen.table.query else None
        asked = order.of if order and order.metric == self.metric and order.of in ("change", "growth") else None
        role = asked or ("change" if self.value.format.unit == PERCENT else "growth")
        if self.has(role, row):
            return self._movement(now, before, at(self.columns[role], row), earlier)
        return self._movement(now, before, f"{at(self.value, row)} - {at(previous, row)}", earlier)

    def _movement(self, now: Decimal, before: Decimal, amount: str, earlier: str) -> str:
        if now == before:
            return self.pen.phrase("level", previous=earlier)
        if now > before:
            return self.pen.phrase("up", amount=reference(amount), previous=earlier)
        return self.pen.phrase("down", amount=reference(f"abs({amount})"), previous=earlier)


def _sum(column: ReportColumn) -> Decimal:
    return sum(filter(None, column.numbers), Decimal(0))
