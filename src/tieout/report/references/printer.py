"""Prints a draft: each `{reference}` becomes a label, a figure, a direction or a rank."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from tieout.errors import Refusal
from tieout.language.messages import gap
from tieout.report.model import Figure
from tieout.report.names import clipped
from tieout.report.numbers import PERCENT, POINTS, NumberFormat, stored
from tieout.report.references.formula import Direction, Evaluated, Rank, evaluate, in_words
from tieout.report.references.quantity import BadReference, CellAddress, Quantity
from tieout.report.table import ReportColumn, ReportTable

_TOKEN = re.compile(r"\{\{|\}\}|\{([^{}]*)\}|[{}]")
_REFERENCE = re.compile(r"\{\s*[^\W\d][\w.]*\s*(?:[\[(][^{}]*|:\s*(?:short|percent|points)\s*)?\}")
_FORMAT = re.compile(r"(.*?)\s*[:：]\s*([^\]\"':：]*)", re.DOTALL)
_QUOTES = str.maketrans("“”‘’", "\"\"''")
# Written against a figure, these would make it another number.
_RESCALES = re.compile(r"\s*(?:[万亿千百]|(?:thousand|million|billion)\b)|[KMBk]\b|[.,]?\d")
_REPORTED = 5

Span = tuple[int, int]


@dataclass
class PrintedDraft:
    text: str = ""
    figures: list[Figure] = field(default_factory=list)
    columns: set[ReportColumn] = field(default_factory=set)
    """The columns that the figures come from."""
    untraced: set[ReportColumn] = field(default_factory=set)
    """Columns whose numbers were printed as plain text, since they are typed into the query."""
    cited: dict[Span, Evaluated] = field(default_factory=dict)
    """What each reference stands for, by its place in the draft."""
    faults: dict[Span, str] = field(default_factory=dict)
    """What the writer must change, by its place in the draft."""

    def add(self, text: str) -> Span:
        self.text += gap(self.text, text) + text
        return len(self.text) - len(text), len(self.text)

    def extend(self, other: "PrintedDraft") -> None:
        offset = len(self.text)
        self.text += other.text
        for figure in other.figures:
            self.figures.append(figure.model_copy(update={"span": (figure.span[0] + offset, figure.span[1] + offset)}))
        self.columns |= other.columns
        self.untraced |= other.untraced
        self.faults |= {(start + offset, end + offset): fault for (start, end), fault in other.faults.items()}

    def refuse_faults(self) -> None:
        """Gives several at once, so that one repair is enough."""
        if self.faults:
            hint = " ".join(list(dict.fromkeys(self.faults.values()))[:_REPORTED])
            raise Refusal("not_tied_out", "The draft does not tie out to the results.", hint)


def escape(text: str) -> str:
    """Text that is to stand in a draft as it is."""
    return text.replace("{", "{{").replace("}", "}}")


def has_references(text: str) -> bool:
    return _REFERENCE.search(text) is not None


def print_draft(draft: str, tables: Sequence[ReportTable], onto: PrintedDraft | None = None) -> PrintedDraft:
    """A reference that cannot be printed is left out, and listed among the faults."""
    printed, done = onto or PrintedDraft(), 0
    for token in _TOKEN.finditer(draft):
        printed.add(draft[done : token.start()])
        done = token.end()
        if token[0] in ("{{", "}}"):
            printed.add(token[0][0])
            continue
        try:
            if token[1] is None:
                raise BadReference("this brace has no partner; a reference looks like {column[1]}")
            reference = token[1].strip().translate(_QUOTES)
            formula, form = match.groups() if (match := _FORMAT.fullmatch(reference)) else (reference, "")
            found = printed.cited[token.span()] = evaluate(formula, tables)
            if isinstance(found, Quantity):
                done += _print_figure(found, formula, form, draft[done : done + 40], tables, printed)
            else:
                printed.add(_words_for(found, form, tables[0]))
        except BadReference as fault:
            printed.faults[token.span()] = f"{clipped(token[0], 80)}: {fault}."
    printed.add(draft[done:])
    return printed


def _words_for(found: CellAddress | Direction | Rank, form: str, table: ReportTable) -> str:
    say = table.names.say
    if isinstance(found, CellAddress):
        missing = found.column.is_measure and found.column.values[found.row] is None
        return say("no_value") if missing else found.column.label(found.row)
    if isinstance(found, Direction):
        if form not in ("", "than"):
            raise BadReference("the only format of a direction is :than")
        return say(f"direction.{form or 'trend'}.{('down', 'level', 'up')[found.sign + 1]}")
    if form not in ("", "place"):
        raise BadReference("the only format of a rank is :place")
    key = "place" if form else "highest" if found.place == 1 else "lowest" if found.is_last else "nth"
    text = say(f"rank.{key}", ordinal=table.names.ordinal(found.place))
    return say("rank.tied", rank=text) if found.is_tied else text


def _print_figure(
    quantity: Quantity, formula: str, form: str, following: str, tables: Sequence[ReportTable], printed: PrintedDraft
) -> int:
    """Returns how many of the following characters only repeat the unit that was printed."""
    number_format = _format(quantity, form, tables[0])
    text = number_format.short(quantity.value) if form == "short" else number_format.full(quantity.value)
    if _RESCALES.match(following) or (printed.text[-1:].isdigit() or printed.text.endswith((" -", "−"))):
        raise BadReference(
            "a sign, a digit or a scale is written against it; remove that, and use `:short` for 万 or K"
        )
    if printed.text[-1:] == text[0] and not text[0].isdigit():
        printed.text = printed.text[:-1]
    span = printed.add(text)
    printed.columns |= quantity.columns
    if quantity.typed_columns:
        printed.untraced |= quantity.typed_columns
    else:
        cells = tuple(dict.fromkeys(quantity.cells)) if len(quantity.columns) < 2 else quantity.cells
        source = (
            {"value": quantity.picked[0].column.values[quantity.picked[0].row], "cell": cells[0]}
            if quantity.is_cell
            else {"value": stored(quantity.value), "formula": formula, "cells": cells}
        )
        origin = in_words(formula, tables)
        printed.figures.append(Figure(text=text, query_id=cells[0].query_id, span=span, origin=origin, **source))
    return _repeated_unit(text, following, number_format)


def _format(quantity: Quantity, form: str, table: ReportTable) -> NumberFormat:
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


def _repeated_unit(text: str, following: str, number_format: NumberFormat) -> int:
    units = {
        text.lstrip("+-0123456789., "),
        number_format.unit_name,
        number_format.unit if number_format.currency else "",
    }
    rest = following.lstrip(" ")
    for unit in sorted(filter(None, units), key=len, reverse=True):
        if rest.startswith(unit) and not (unit.isascii() and rest[len(unit) : len(unit) + 1].isalpha()):
            return len(following) - len(rest) + len(unit)
    return 0
