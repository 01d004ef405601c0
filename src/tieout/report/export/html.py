"""The report as one HTML file that needs no network and runs no script."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from tieout.report.export.tables import ExportTable
from tieout.report.messages import say
from tieout.report.model import Cell, Figure, Report
from tieout.report.pictures import Chart, svgs_of
from tieout.report.sql import format_sql

_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def write(report: Report, tables: Sequence[ExportTable], file: IO[bytes]) -> None:
    columns = {
        (table.section.query_id, column.name): (table, f"s{step}c{position}", column.title)
        for step, table in enumerate(tables)
        for position, column in enumerate(table.section.columns)
    }

    def anchor(cell: Cell) -> str:
        table, column_id, _ = columns[cell.query_id, cell.column]
        return f"{column_id}r{table.position(cell.row)}"

    def cell_name(cell: Cell) -> str:
        table, _, title = columns[cell.query_id, cell.column]
        return say("cell", report.language, column=title, row=table.position(cell.row) + 1)

    pieces = _TEMPLATES.get_template("report.html").generate(
        report=report,
        tables=tables,
        pieces=_pieces(report),
        charts=svgs_of([section.picture and _untitled(section.picture) for section in report.sections]),
        cited={anchor(figure.cell) for figure in report.figures if figure.cell},
        linked={anchor(cell) for figure in report.figures for cell in figure.sources},
        anchor=anchor,
        anchor_of=lambda section, cell: anchor(Cell(query_id=section.query_id, row=cell.row, column=cell.column)),
        cell_name=cell_name,
        format_sql=format_sql,
        say=lambda key, **values: say(key, report.language, **values),
    )
    file.writelines(piece.encode(errors="replace") for piece in pieces)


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
