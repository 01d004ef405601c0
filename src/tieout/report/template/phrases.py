"""The phrases that the template's sentences are made of. Every string here is draft text, with references."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import cached_property

from tieout.language.messages import capitalized
from tieout.report.numbers import PERCENT
from tieout.report.references import escape
from tieout.report.references.formula import path
from tieout.report.table import ReportColumn, ReportTable
from tieout.semantic.query import COMPARED, Figure

_SHORT_FROM = 1_000_000


class TablePhrases:
    """Phrases about any result."""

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
        return reference(at(column, row), "short" if brief and column in self._shortened else "")

    @cached_property
    def _shortened(self) -> list[ReportColumn]:
        """In a list, millions are easier to compare in 万 or M, if all of a column's values have that scale."""
        return [
            column
            for column in self.table.measures
            if is_large(column, column.largest)
            and len({column.format.short_scale(value) for value in filter(None, column.numbers)}) == 1
        ]

    def label(self, row: int, columns: Iterable[ReportColumn]) -> str:
        return " / ".join(self.cell(column, row) for column in columns)

    def titled(self, key: str, column: ReportColumn, row: int) -> str:
        return self.phrase(
            key, title=escape(column.alias if column.lookalike else column.title), value=self.cell(column, row)
        )


class MetricPhrases:
    """Phrases about one metric: its value in a row, with the comparison or the share that was asked for."""

    def __init__(self, phrases: TablePhrases, metric: str) -> None:
        self.phrases, self.metric, self.name = phrases, metric, escape(phrases.names.metric(metric))
        self.columns = {
            column.metadata.role: column for column in phrases.table.measures if column.metadata.metric == metric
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
        phrases = self.phrases
        if "whole" in self.columns and self.has("share", row):
            return self.clauses(phrases.phrase("part_detail", **self.part(row)), row)
        return self.clauses(phrases.cell(self.value, row, brief=True), row)

    def clauses(self, opening: str, row: int, compared_period: str = "") -> str:
        """`opening`, and what the row adds to it. `then` names the period that is compared with."""
        clauses = [opening]
        if "previous" in self.columns:
            clauses.append(self._comparison(row, compared_period))
        if self.has("year_ago", row):
            text = self._comparison(row, self.phrases.phrase("a_year_earlier"), "year_ago")
            clauses.append(self.phrases.phrase("and_also", text=text))
        if "target" in self.columns:
            clauses += self._against_target(row, brief=self.phrases.table.size > 1)
        if "whole" not in self.columns and self.has("share", row):
            key = "share" if self.value.metadata.additive else "share_overlapping"
            share = self.phrases.cell(self.columns["share"], row)
            names, query = self.phrases.names, self.phrases.table.query
            within = escape(names.listed(names.split_grouping(query)[0])) if query and query.partition() else ""
            key = "share_within" if within and self.value.metadata.additive else key
            clauses.append(self.phrases.phrase(key, share=share, metric=self.name, groups=within))
        return self.phrases.clauses(clauses)

    def since(self, row: int, earlier: int) -> str:
        """Its value in one row, and how that differs from another's."""
        phrases, (now, before) = self.phrases, (self.value.numbers[each] for each in (row, earlier))
        if now is None:
            return phrases.phrase("no_value_again", metric=self.name)
        opening = phrases.phrase("value_again", metric=self.name, value=phrases.cell(self.value, row))
        if before is None:
            return opening
        new, old = at(self.value, row), at(self.value, earlier)
        amount = f"{new} - {old}" if self.value.format.unit == PERCENT or not before else f"growth({new}, {old})"
        return phrases.clauses([opening, self._change(now, before, amount, phrases.cell(self.value, earlier))])

    def _against_target(self, row: int, *, brief: bool) -> list[str]:
        phrases = self.phrases
        if not self.has("target", row):
            return [phrases.phrase("no_target")]
        cells = {
            role: phrases.cell(self.columns[role], row)
            for role in ("target", "attainment", "pace")
            if self.has(role, row)
        }
        form = "_brief" * brief
        key = f"attained{form}" if brief else self._attained
        clauses = [phrases.phrase(key if "attainment" in cells else "target", **cells)]
        pace = self.columns["pace"].numbers[row] if "pace" in cells else None
        # Under a grain, a period that has ended has a pace too, which is its attainment.
        if pace is not None and not (self.has("attainment", row) and pace == self.columns["attainment"].numbers[row]):
            clauses.append(phrases.phrase(f"{'on' if pace >= 1 else 'behind'}_pace{form}", **cells))
        target, actual = self.columns["target"], self.value.numbers[row]
        if not brief and actual is not None and actual < (target.numbers[row] or 0):
            clauses.append(phrases.phrase("below_target", gap=reference(f"{at(target, row)} - {at(self.value, row)}")))
        return clauses

    @property
    def _attained(self) -> str:
        """While a period runs, its target covers more days than its figure."""
        return "attained_so_far" if "pace" in self.columns else "attained"

    def attainment_of_total(self) -> list[str]:
        target = self.columns.get("target")
        if target is None or not target.adds_up or _sum(target) <= 0:
            return []
        actual, goal = (f"sum({path(column)})" for column in (self.value, target))
        return [
            self.phrases.phrase(
                self._attained, attainment=reference(f"{actual} / {goal}", "percent"), target=reference(goal)
            )
        ]

    def part(self, row: int) -> dict[str, str]:
        return {role: self.phrases.cell(self.columns[role], row) for role in ("share", "value", "whole")}

    def in_full(self, row: int) -> str:
        """The figure that answers the question, in full."""
        return self._with_short(at(self.value, row), is_large(self.value, self.value.largest))

    def total(self) -> str | None:
        """The sum of the rows, where that is the metric's value over all of them."""
        table = self.phrases.table
        if not table.complete or not self.value.adds_up or "whole" in self.columns:
            return None
        return self._with_short(f"sum({path(self.value)})", is_large(self.value, _sum(self.value)))

    def change_of_total(self, compared_period: str) -> list[str]:
        previous, query = self.columns.get("previous"), self.phrases.table.query
        if previous is None or (query and query.grain) or (before := _sum(previous)) <= 0:
            return []
        now, earlier = (f"sum({path(column)})" for column in (self.value, previous))
        amount = f"{now} - {earlier}" if self.value.format.unit == PERCENT else f"growth({now}, {earlier})"
        dated = (
            self.phrases.phrase("then", previous=reference(earlier), period=compared_period)
            if compared_period
            else reference(earlier)
        )
        return [self._change(_sum(self.value), before, amount, dated)]

    def _with_short(self, formula: str, large: bool) -> str:
        if not large:
            return reference(formula)
        return self.phrases.phrase("about", value=reference(formula), short=reference(formula, "short"))

    def _comparison(self, row: int, compared_period: str, base: Figure = "previous") -> str:
        phrases, previous, (change, growth) = self.phrases, self.columns[base], COMPARED[base]
        now, before = self.value.numbers[row], previous.numbers[row]
        if before is None:
            return phrases.phrase("against_nothing")
        earlier = phrases.cell(previous, row, brief=not compared_period)
        earlier = phrases.phrase("then", previous=earlier, period=compared_period) if compared_period else earlier
        if now is None:
            return phrases.phrase("against", previous=earlier)
        order = phrases.table.query.order if phrases.table.query else None
        asked = order.of if order and order.metric == self.metric and order.of in (change, growth) else None
        role = asked or (change if self.value.format.unit == PERCENT else growth)
        if self.has(role, row):
            return self._change(now, before, at(self.columns[role], row), earlier)
        return self._change(now, before, f"{at(self.value, row)} - {at(previous, row)}", earlier)

    def _change(self, now: Decimal, before: Decimal, amount: str, earlier: str) -> str:
        if now == before:
            return self.phrases.phrase("level", previous=earlier)
        if now > before:
            return self.phrases.phrase("up", amount=reference(amount), previous=earlier)
        return self.phrases.phrase("down", amount=reference(f"abs({amount})"), previous=earlier)


def _sum(column: ReportColumn) -> Decimal:
    return sum(filter(None, column.numbers), Decimal(0))


def at(column: ReportColumn, row: int) -> str:
    return f"{path(column)}[{row + 1}]"


def reference(formula: str, form: str = "") -> str:
    return f"{{{formula}:{form}}}" if form else f"{{{formula}}}"


def is_large(column: ReportColumn, value: Decimal) -> bool:
    return bool(column.format.scales) and abs(value) >= _SHORT_FROM
