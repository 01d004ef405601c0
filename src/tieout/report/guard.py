"""Checks a draft with references: it types no number, and no word beside a reference contradicts the cited cell.

Only the draft is read. What the references print is never parsed.
"""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal

from tieout.errors import Refusal
from tieout.language.numerals import find_numerals
from tieout.report.names import clipped
from tieout.report.numbers import PERCENT, POINTS
from tieout.report.references import PrintedDraft, print_draft
from tieout.report.references.formula import Direction, Evaluated, Rank, path
from tieout.report.references.quantity import CellAddress, Quantity
from tieout.report.table import ReportColumn, ReportTable
from tieout.report.verify.claims import Claim, read_claims
from tieout.report.verify.numbers import WrittenNumber
from tieout.report.verify.results import TIME, ResultIndex, label_of
from tieout.report.verify.tokenizer import TextTokenizer
from tieout.report.verify.tokens import TextToken
from tieout.report.verify.words import fold

MAX_DRAFT = 8_000
_INITIALS = re.compile(r"[a-zA-Z]{3,5}")


def check_draft(draft: str, question: str, tables: Sequence[ReportTable], today: date) -> PrintedDraft:
    """The printed draft, with its faults. It may repeat the bounds of the `question` that the results answer."""
    if not draft.strip():
        raise Refusal("not_tied_out", "The draft is empty.", "Answer the question in a few sentences.")
    if len(draft) > MAX_DRAFT:
        raise Refusal("not_tied_out", f"The draft is over {MAX_DRAFT:,} characters.", "Answer in a few sentences.")
    printed, results = print_draft(draft, tables), ResultIndex(tables, today)
    if printed.faults:
        return printed
    results.compared_numbers |= {numeral.value for numeral in find_numerals(fold(question))}
    ready = {span[0]: _token_for(span, found, results) for span, found in printed.cited.items()}
    ready |= {token.start: token for token in _spelled_out_metrics(draft, printed, results)}
    for claims in read_claims(TextTokenizer(draft, results, ready).sentences(), results):
        earlier: set[ReportColumn] = set()
        for claim in claims:
            token, fault = claim.token, None
            cited = printed.cited[token.reference] if token.reference else None
            if isinstance(cited, Quantity | Direction | Rank):
                quantity = cited if isinstance(cited, Quantity) else cited.quantity
                fault = next(
                    _contradictions(claim, quantity, results, is_repeat=bool(earlier & quantity.columns)), None
                )
                earlier |= quantity.columns if cited is quantity else set()
            elif token.number and not _may_be_typed(claim, token.number, results):
                fault = f"is a typed number: {_replacement(token.number, results)}"
            if fault:
                printed.faults[token.start, token.end] = f'"{clipped(draft[token.start : token.end], 60)}" {fault}.'
    return printed


def _spelled_out_metrics(draft: str, printed: PrintedDraft, results: ResultIndex) -> Iterator[TextToken]:
    """Words whose initials are a cited metric's name stand for it, though the project lists no such synonym."""
    cited = {column.metadata.metric for column in printed.columns}
    for series in results.series:
        name = series.column.metadata.metric
        if name and name in cited and series.column.metadata.role == "value" and _INITIALS.fullmatch(name):
            pattern = r"(?<![\w{.])" + "[ -]".join(f"{letter}[a-z]{{2,}}" for letter in name) + r"\b"
            yield from (
                TextToken(*words.span(), terms=series.terms) for words in re.finditer(pattern, draft, re.IGNORECASE)
            )


def _token_for(span: tuple[int, int], found: Evaluated, results: ResultIndex) -> TextToken:
    if isinstance(found, Quantity) and found.is_cell and found.picked[0].column.metadata.derivation.is_group_key:
        found = found.picked[0]
    if isinstance(found, CellAddress):
        grid = next(grid for grid in results.grids if grid.table is found.column.table)
        dimension = grid.dimensions.get(found.column) if found.row in grid.rows else None
        value = grid.axes[dimension][found.row] if dimension else None
        return TextToken(*span, label=label_of(dimension, value) if dimension and value is not None else None)
    if isinstance(found, Quantity):
        number = WrittenNumber(found.value, Decimal("0.01"), "percent" if found.unit in (PERCENT, POINTS) else "plain")
        return TextToken(*span, number.cues, number=number, reference=span)
    return TextToken(*span, frozenset({"against" if isinstance(found, Direction) else "cited"}), reference=span)


def _contradictions(claim: Claim, quantity: Quantity, results: ResultIndex, *, is_repeat: bool) -> Iterator[str]:
    """`is_repeat` says that the sentence has already cited this column, so that its labels may be used up."""
    for column in quantity.typed_columns:
        yield f"cites {column.alias}, which is typed into the query and does not come from the data: leave it out"
    cited = {series.column: series for series in results.series if series.column in quantity.columns}
    if not cited:
        return
    settled = claim.segment.mentions.keys() if is_repeat or claim.is_baseline else claim.named.keys()
    subjects = [scope.only(*settled) for scope in claim.subjects]
    scopes = claim.baselines if claim.is_baseline and claim.baselines else subjects
    if quantity.change and scopes is not subjects:  # in "fell 5% against May", the change is still the subject's
        scopes = [*scopes, *subjects]
    rows = {column: [set(each.grid.select(scope, each)) for scope in scopes] for column, each in cited.items()}
    named = [any(cell.row in each for each in rows[cell.column]) for cell in quantity.picked]
    is_whole = any({cell.row for cell in quantity.cells} <= each for lists in rows.values() for each in lists)
    is_other_whole = quantity.unit == PERCENT and not quantity.is_cell and len(cited) == 1 and claim.has("share")
    is_other_whole &= bool(claim.baseline_columns) and claim.baseline_columns.isdisjoint(cited.values())
    if not (any(named) if named else is_whole) or not any(map(claim.allows, cited.values())) or is_other_whole:
        yield f"cites {_source(quantity)}, but the words give it as {claim}"
    elif claim.token.number and claim.is_change and quantity.change:
        is_reversed = claim.direction.has("more", "less") and named[:1] == [False]
        if quantity.change * (-1 if is_reversed else 1) not in claim.direction.signs(next(iter(cited.values()))):
            yield "goes the other way: write {direction(new, old)} instead of the word"


def _source(quantity: Quantity) -> str:
    column = quantity.picked[0].column if quantity.picked else min(quantity.columns, key=path)
    rows = column.table.row_title(quantity.picked[0].row) if quantity.picked else "several rows"
    return f"{column.alias} of {rows or 'the period of its query'}"


def _may_be_typed(claim: Claim, number: WrittenNumber, results: ResultIndex) -> bool:
    """A condition, a span of time, a row's id, or the number of rows in words."""
    sizes = {len(values) for values in results.values.values()} | {len(token.members) for token in claim.clause}
    sizes |= {grid.table.size for grid in results.grids if grid.table.complete}
    is_label = str(number.value) in results.spellings and not claim.columns
    is_incidental = claim.after.noun == TIME or is_label or (number.spelled and number.value in sizes)
    return claim.is_condition or (number.is_bare and not claim.after.terms and is_incidental)


def _replacement(number: WrittenNumber, results: ResultIndex) -> str:
    for series in results.series:
        for _, row in series.between(*number.interval):
            return f"write {{{path(series.column)}[{row + 1}]}} instead"
    return "write a reference or a formula instead, such as {sum(column)}, or leave it out"
