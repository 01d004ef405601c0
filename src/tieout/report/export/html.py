"""The report as one HTML file that needs no network and runs no script."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO, Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from tieout.language.scripts import Language
from tieout.report.export.collection import ReportCollection
from tieout.report.export.tables import ExportTable
from tieout.report.messages import say
from tieout.report.model import Cell, Figure, Report
from tieout.report.pictures import Chart, svgs_of
from tieout.report.sql import format_sql

_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def write(report: Report, tables: Sequence[ExportTable], file: IO[bytes]) -> None:
    _write("report.html", file, report.question, report.language, **_context(report, tables, _charts([report])))


def write_collection(collection: ReportCollection, file: IO[bytes]) -> None:
    sections = _TEMPLATES.get_template("sections.html")
    charts = _charts([part.report for part in collection.parts if part.report])  # one process draws them all
    say_in = partial(_say, collection.language)
    parts = (
        (
            part,
            sections.generate(_context(part.report, part.tables, charts, f"p{number}"), say=say_in)
            if part.report
            else (),
        )
        for number, part in enumerate(collection.parts)
    )
    _write("collection.html", file, collection.title, collection.language, notes=collection.notes, parts=parts)


def _write(template: str, file: IO[bytes], title: str, language: Language, **context: Any) -> None:
    pieces = _TEMPLATES.get_template(template).generate(
        context, title=title, language=language, say=partial(_say, language)
    )
    file.writelines(piece.encode(errors="replace") for piece in pieces)


def _say(language: Language, key: str, **values: object) -> str:
    return say(key, language, **values)


def _charts(reports: Sequence[Report]) -> Iterator[str | None]:
    """One for each section of each report."""
    return iter(svgs_of([each.picture and _untitled(each.picture) for report in reports for each in report.sections]))


def _context(
    report: Report, tables: Sequence[ExportTable], charts: Iterator[str | None], prefix: str = ""
) -> dict[str, Any]:
    """`prefix` keeps its anchors apart from those of other reports in the file."""
    columns = {
        (table.section.query_id, column.name): (table, f"{prefix}s{step}c{position}", column.title)
        for step, table in enumerate(tables)
        for position, column in enumerate(table.section.columns)
    }

    def anchor(cell: Cell) -> str:
        table, column_id, _ = columns[cell.query_id, cell.column]
        return f"{column_id}r{table.position(cell.row)}"

    def cell_name(cell: Cell) -> str:
        table, _, title = columns[cell.query_id, cell.column]
        return say("cell", report.language, column=title, row=table.position(cell.row) + 1)

    return {
        "prefix": prefix,
        "report": report,
        "tables": tables,
        "pieces": _pieces(report),
        "charts": list(islice(charts, len(report.sections))),
        "cited": {anchor(figure.cell) for figure in report.figures if figure.cell},
        "linked": {anchor(cell) for figure in report.figures for cell in figure.sources},
        "anchor": anchor,
        "anchor_of": lambda section, cell: anchor(Cell(query_id=section.query_id, row=cell.row, column=cell.column)),
        "cell_name": cell_name,
        "format_sql": format_sql,
    }


def _untitled(chart: Chart) -> Chart:
    """The page gives the title itself."""
    return chart | {"title": {"text": chart["title"]["subtitle"], "fontSize": 12, "fontWeight": "normal"}}


def _pieces(report: Report) -> Iterator[tuple[str, Figure | None]]:
    """The answer, as each figure with the text before it."""
    done = 0
    for figure in report.figures:
        yield report.answer[done : figure.span[0]], figure
        done = figure.span[1]
    yield report.answer[done:], None
