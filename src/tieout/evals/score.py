"""Scoring an answer by program. Every expectation that its case states must hold."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace

from tieout.app import Answer
from tieout.app.history.cases import Case, Value
from tieout.evals.cells import Cell, cell
from tieout.evals.match import Gold, Match, ResultRows, match
from tieout.report import Report

_LAYOUT = re.compile(r"""[\s"`]+""")
_LITERAL = re.compile(r"true|false|-?(0|[1-9][0-9]{0,99}|[1-9][0-9]{0,2}(,[0-9]{3}){1,30})(\.[0-9]+)?")


def score(case: Case, golds: Sequence[Gold], answer: Answer) -> Match:
    wanted = case.status or "done"
    if answer.status != wanted:
        return Match("status", f"It ended as {answer.status}, not {wanted}: {answer.text[:300]}")
    report = answer.report
    sql = _bare(" ; ".join(report.sql_used if report else ()))
    if missing := [fragment for fragment in case.sql_contains if _bare(fragment) not in sql]:
        return Match("sql", f"The SQL lacks `{missing[0]}`.")
    checks = [accepted for accepted in (golds, expected_rows(case)) if accepted]
    if checks and not (report and report.sections):
        return Match("status", f"It gave no rows: {answer.text[:300]}")
    found = [_best(accepted, report, case.tolerance) for accepted in checks if report]
    return next((one for one in found if one.miss), Match(leniencies=frozenset().union(*(f.leniencies for f in found))))


def tables_in(report: Report) -> list[ResultRows]:
    return [
        ResultRows.of(
            [[row[column.name] for column in section.columns] for row in section.rows],
            [column.kind for column in section.columns],
            section.sql,
        )
        for section in report.sections
    ]


def _best(golds: Sequence[Gold], report: Report, tolerance: float | None) -> Match:
    """The hit that needs the least leniency, or else the first section's miss against the first gold."""
    tried = [
        replace(found, leniencies=found.leniencies | {"later_section"}) if number and not found.miss else found
        for number, table in enumerate(tables_in(report))
        for found in (match(gold, table, tolerance) for gold in golds)
    ]
    return min((found for found in tried if not found.miss), key=lambda found: len(found.leniencies), default=tried[0])


def expected_rows(case: Case) -> list[Gold]:
    if case.expected is None:
        return []
    rows = case.expected if isinstance(case.expected, list) else [[case.expected]]
    cells = [tuple(map(_written, row)) for row in rows]
    return [Gold.of(ResultRows(cells), ordered=bool(case.ordered))]


def _written(value: Value) -> Cell:
    """A label's YAML is read as text, which keeps `007` and dates as they are written."""
    if isinstance(value, str) and _LITERAL.fullmatch(value):
        return cell(json.loads(value.replace(",", ""), parse_float=str), "decimal")
    return cell(value)


def _bare(sql: str) -> str:
    return _LAYOUT.sub("", sql).casefold()
