"""How an explanation's slices are named, and how its amounts are printed and traced."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from tieout.analysis.amounts import Amount, Source
from tieout.analysis.explanation import Factor, Slice
from tieout.language.messages import Messages, capitalized
from tieout.report.model import Figure
from tieout.report.names import clipped
from tieout.report.numbers import PERCENT, NumberFormat, stored
from tieout.report.references import PrintedDraft
from tieout.report.table import ReportColumn, ReportTable
from tieout.report.template.phrases import at

MESSAGES = Messages(Path(__file__).parent)
_VALUE_LENGTH = 60


@dataclass(frozen=True)
class Traced:
    """An amount that is about to be printed."""

    amount: Amount
    format: NumberFormat
    origin: str


class Wording:
    def __init__(self, metric: str, tables: Sequence[ReportTable]) -> None:
        self.totals, self.names = tables[0], tables[0].names
        self.metric, self._tables = metric, {table.result.query_id: table for table in tables}
        self.percent = NumberFormat(self.names.language, self.names.display, PERCENT)
        self.change_format = replace(self.format("change"), whole=False, places=self.format("value").places)

    def say(self, key: str, /, **values: object) -> str:
        return MESSAGES.say(key, self.names.language, **values)

    def slice(self, chosen: Slice) -> str:
        names = self.names
        pairs = (
            self.say("pair", column=names.column(ref), value=clipped(names.value(names.find(ref), each), _VALUE_LENGTH))
            for ref, each in chosen.items()
        )
        return names.say("comma").join(pairs)

    def factor(self, factor: Factor) -> str:
        if factor.kind == "metric":
            return self.names.metric(factor.name)
        return self.say(f"factor.{factor.kind}", column=self.names.column(factor.name))

    def columns(self, refs: Iterable[str], last: str = "and") -> str:
        return self.names.listed(list(dict.fromkeys(map(self.names.column, refs))), last)

    def format(self, role: str, metric: str | None = None) -> NumberFormat:
        column = self.totals.column(role, metric or self.metric)
        assert column
        return column.format

    def traced(
        self, amount: Amount, number_format: NumberFormat, origin: str, of: str = "", metric: str = ""
    ) -> Traced:
        words = self.say(f"origin.{origin}", metric=self.names.metric(metric or self.metric), of=of)
        return Traced(amount, number_format, capitalized(words))

    def print(self, traced: Traced, onto: PrintedDraft) -> None:
        amount = traced.amount
        cells = tuple(self._column(each).cell(each.row) for each in amount.sources)
        formula = "".join(
            each if isinstance(each, str) else at(self._column(each), each.row) for each in amount.formula
        )
        source = {"cell": cells[0]} if len(amount.formula) == 1 else {"formula": formula, "cells": cells}
        text = traced.format.full(amount.value)
        known = {"value": stored(amount.value), "query_id": cells[0].query_id, "origin": traced.origin}
        onto.figures.append(Figure(text=text, span=onto.add(text), **known, **source))

    def _column(self, source: Source) -> ReportColumn:
        return self._tables[source.query_id].columns[source.column]
