"""Prints a draft: each `{reference}` becomes a label or a figure, and what it prints is never read again."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from tieout.errors import Refusal
from tieout.language.messages import gap
from tieout.report.model import Figure
from tieout.report.names import clipped
from tieout.report.numbers import PERCENT, POINTS, NumberFormat, stored
from tieout.report.references.formula import Place, evaluate, spoken
from tieout.report.references.quantity import BadReference, Quantity
from tieout.report.table import ReportColumn, ReportTable

_TOKEN = re.compile(r"\{\{|\}\}|\{([^{}]*)\}|[{}]")
_FORMAT = re.compile(r"(.*?)\s*[:：]\s*([^\]\"':：]*)", re.DOTALL)
_QUOTES = str.maketrans("“”‘’", "\"\"''")
# Written against a figure, these would make it another number.
_RESCALES = re.compile(r"\s*(?:[万亿千百]|(?:thousand|million|billion)\b)|[KMBk]\b|[.,]?\d")
_REPORTED = 5


@dataclass
class Printed:
    text: str = ""
    figures: list[Figure] = field(default_factory=list)
    labels: list[tuple[int, int]] = field(default_factory=list)
    """Where text from the data stands."""
    columns: set[ReportColumn] = field(default_factory=set)
    """The columns that the figures come from."""
    untraced: set[ReportColumn] = field(default_factory=set)
    """Columns whose numbers were printed as plain text, since they are typed into the query."""

    def add(self, text: str) -> tuple[int, int]:
        self.text += gap(self.text, text) + text
        return len(self.text) - len(text), len(self.text)


def escape(text: str) -> str:
    """Text that is to stand in a draft as it is."""
    return text.replace("{", "{{").replace("}", "}}")


def print_draft(draft: str, tables: Sequence[ReportTable], onto: Printed | None = None) -> Printed:
    """Refuses with every bad reference at once, so that one repair is enough."""
    printed, faults, done = onto or Printed(), [], 0
    for token in _TOKEN.finditer(draft):
        printed.add(draft[done : token.start()])
        done = token.end()
        if token[0] in ("{{", "}}"):
            printed.add(token[0][0])
            continue
        try:
            done += _print_reference(token[1], draft[done : done + 40], tables, printed)
        except BadReference as fault:
            faults.append(f"{clipped(token[0], 80)}: {fault}.")
    if faults:
        hint = " ".join(list(dict.fromkeys(faults))[:_REPORTED])
        raise Refusal("not_tied_out", "The draft has references that cannot be printed.", hint)
    printed.add(draft[done:])
    return printed


def _print_reference(reference: str | None, following: str, tables: Sequence[ReportTable], printed: Printed) -> int:
    """Returns how many of the following characters only repeat the unit that was printed."""
    if reference is None:
        raise BadReference("this brace has no partner; a reference looks like {column[1]}")
    reference = reference.strip().translate(_QUOTES)
    formula, form = match.groups() if (match := _FORMAT.fullmatch(reference)) else (reference, "")
    found = evaluate(formula, tables)
    if isinstance(found, Place) and not (found.column.is_measure and found.column.numbers[found.row] is not None):
        missing = found.column.is_measure and found.column.values[found.row] is None
        printed.labels.append(
            printed.add(tables[0].names.say("no_value") if missing else found.column.label(found.row))
        )
        return 0
    quantity = Quantity.at(found.column, found.row) if isinstance(found, Place) else found
    style = _style(quantity, form, tables[0])
    text = style.short(quantity.value) if form == "short" else style.full(quantity.value)
    if _RESCALES.match(following) or (printed.text[-1:].isdigit() or printed.text.endswith((" -", "−"))):
        raise BadReference(
            "a sign, a digit or a scale is written against it; remove that, and use `:short` for 万 or K"
        )
    if printed.text[-1:] == text[0] and not text[0].isdigit():
        printed.text = printed.text[:-1]
    if typed := {
        each for each in quantity.columns if not {*map(each.cell, each.typed_rows)}.isdisjoint(quantity.cells)
    }:
        printed.untraced |= typed
        printed.add(text)
        return _repeated_unit(text, following, style)
    cells = tuple(dict.fromkeys(quantity.cells)) if len(quantity.columns) < 2 else quantity.cells
    source = (
        {"value": found.column.values[found.row], "cell": cells[0]}
        if isinstance(found, Place)
        else {"value": stored(quantity.value), "formula": formula, "cells": cells}
    )
    origin = spoken(formula, tables)
    printed.figures.append(
        Figure(text=text, query_id=cells[0].query_id, span=printed.add(text), origin=origin, **source)
    )
    printed.columns |= quantity.columns
    return _repeated_unit(text, following, style)


def _style(quantity: Quantity, form: str, table: ReportTable) -> NumberFormat:
    unit = quantity.unit
    if form in (PERCENT, POINTS, "%"):
        if unit not in (None, PERCENT, POINTS):
            raise BadReference(f"it is in {unit}, and cannot be shown as a percentage")
        if unit is None or form == POINTS:
            unit = POINTS if form == POINTS else PERCENT
    elif form not in ("", "short"):
        raise BadReference("the formats are :percent, :points and :short; rounding is done for you")
    places = [column.format.places or 0 for column in quantity.columns if unit == quantity.unit == column.format.unit]
    shared = max(places) if places and (quantity.whole or any(places)) else None
    return NumberFormat(table.names.language, table.names.display, unit, quantity.whole, places=shared)


def _repeated_unit(text: str, following: str, style: NumberFormat) -> int:
    units = {text.lstrip("+-0123456789., "), style.unit_name, style.unit if style.currency else ""}
    rest = following.lstrip(" ")
    for unit in sorted(filter(None, units), key=len, reverse=True):
        if rest.startswith(unit) and not (unit.isascii() and rest[len(unit) : len(unit) + 1].isalpha()):
            return len(following) - len(rest) + len(unit)
    return 0
