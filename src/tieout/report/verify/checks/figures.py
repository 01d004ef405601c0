"""Checks each figure of a clause.

A typed figure must be what its words claim. One that the program printed is exact by construction, so words that cannot
be followed are no fault there. Words that point elsewhere are.
"""

import re
from collections.abc import Iterator

from tieout.report.model import Figure
from tieout.report.verify.checks.judge import WRONG_DIRECTION, judge
from tieout.report.verify.claims.claim import Claim, read_claims
from tieout.report.verify.claims.forms import Form
from tieout.report.verify.claims.reading import Reading
from tieout.report.verify.results.ledger import NOT_ADDITIVE, OTHER_STATISTIC, PARTIAL
from tieout.report.verify.results.selection import select, select_rows
from tieout.report.verify.results.statement import Output
from tieout.report.verify.results.table import Table, Wording
from tieout.report.verify.scope import dates_of, outright
from tieout.report.verify.verdict import CheckedFigure

WRONG_ROW = "The words around this figure name another row than the one it comes from."
WRONG_COLUMN = "The words around this figure name another measure than the one it comes from."
WRONG_PERIOD = "The words around this figure name another period than the one it comes from."
PLAIN_FORMULAS: dict[Form, str] = {"level": r"sum\([^()]*\)", "share": r"share\([^()]*\)"}


def check_figures(reading: Reading) -> Iterator[CheckedFigure]:
    for claim in read_claims(reading):
        checked = judge(claim)
        if printed := claim.setting.token.printed:
            yield as_checked(printed, _contradiction(claim, printed, checked))
        elif not (checked.supported and claim.quotes_question):
            yield checked


def as_checked(figure: Figure, reason: str | None = None) -> CheckedFigure:
    return CheckedFigure(**dict(figure), supported=reason is None, reason=reason)


def _contradiction(claim: Claim, figure: Figure, checked: CheckedFigure) -> str | None:
    miscounts = claim.setting.counts_rows and claim.reading.threshold is not None and checked.expected is not None
    misnames = checked.reason == OTHER_STATISTIC and figure.cell
    if checked.supported or checked.reason == WRONG_DIRECTION or claim.stranger or miscounts or misnames:
        return checked.reason
    cells = (figure.cell,) if figure.cell else figure.cells
    for table in claim.ledger.tables:
        if cells and all(cell.query_id == table.result.query_id for cell in cells):
            if _names_other_rows(claim, table, {cell.row for cell in cells}, whole=figure.cell is None):
                return WRONG_ROW
            if _names_other_columns(claim, table, {cell.column for cell in cells}):
                return WRONG_COLUMN
            if _names_other_period(claim, table, {cell.column for cell in cells}):
                return WRONG_PERIOD
            if column := _wrongly_added(table, figure):
                return NOT_ADDITIVE.format(column=column)
    if not _is_outright(claim, figure):
        return None
    return PARTIAL if checked.reason == PARTIAL else WRONG_ROW if checked.expected is not None else None


def _is_outright(claim: Claim, figure: Figure) -> bool:
    """The clause itself says whose value or share this is, and the figure is no more than a value or a share."""
    reading, form = claim.reading, claim.forms[0]
    if figure.cell:
        nameable = not any(table.has_namesakes for table in claim.ledger.tables)
        plain = nameable and form == "level" and claim.number.unit == "plain"
    else:
        plain = form in PLAIN_FORMULAS and bool(re.fullmatch(PLAIN_FORMULAS[form], figure.formula or ""))
    named = bool(outright(reading.subject)) or reading.has("total")
    return plain and named and len(reading.figures) == 1


def _names_other_rows(claim: Claim, table: Table, rows: set[int], *, whole: bool) -> bool:
    """A formula may read more rows than the words name, as a share reads them all, but not only others."""
    scopes = [*claim.subjects, *(second for _, second in claim.pairs if whole and claim.setting.compares)]
    named = [each for scope in scopes if (each := select_rows(table, outright(scope)))]
    return bool(named) and all(rows.isdisjoint(each) for each in named)


def _names_other_columns(claim: Claim, table: Table, columns: set[str]) -> bool:
    if not claim.wording.named or not columns <= {measure.name for measure in table.measures}:
        return False
    senses = filter(None, (claim.wording.named, claim.second))
    meant = {measure.name for sense in senses for measure in table.choose(Wording(sense))}
    return columns.isdisjoint(meant) and (bool(meant) or len(columns) == 1)


def _names_other_period(claim: Claim, table: Table, columns: set[str]) -> bool:
    measures = [measure for measure in table.measures if measure.name in columns]
    if claim.setting.compares or not (measures and claim.subjects) or any(each.role != "value" for each in measures):
        return False
    periods = list(map(dates_of, claim.subjects))
    return all(periods) and not any(select(table, measure, period) for measure in measures for period in periods)


def _wrongly_added(table: Table, figure: Figure) -> str | None:
    """A column of free SQL that the formula adds up, although it holds averages, rates or distinct counts."""
    columns = {cell.column for cell in figure.cells}
    if len(columns) != 1 or not re.fullmatch(r"(sum|share)\([^()]*\)|[^()/*-]*\+[^()/*-]*", figure.formula or ""):
        return None
    (column,) = columns
    return None if table.statement.outputs.get(column, Output()).additive else column
