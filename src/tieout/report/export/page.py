"""The report as one HTML file that needs no network and runs no script."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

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


def write(report: Report) -> bytes:
    columns = {
        (section.query_id, column.name): (f"s{step}c{position}", column.title)
        for step, section in enumerate(report.sections)
        for position, column in enumerate(section.columns)
    }

    def anchor(cell: Cell) -> str:
        return f"{columns[cell.query_id, cell.column][0]}r{cell.row}"

    def place(cell: Cell) -> str:
        return say("cell", report.language, column=columns[cell.query_id, cell.column][1], row=cell.row + 1)

    charts = svgs_of([section.chart and _untitled(section.chart) for section in report.sections])
    page = _TEMPLATES.get_template("page.html").render(
        report=report,
        pieces=_pieces(report),
        charts=charts,
        cited={anchor(figure.cell) for figure in report.figures if figure.cell},
        anchor=anchor,
        place=place,
        format_sql=format_sql,
        say=partial(_say, report),
    )
    return page.encode()


def _untitled(chart: Chart) -> Chart:
    """The page gives the title itself."""
    return chart | {"title": {"text": chart["title"]["subtitle"], "fontSize": 12, "fontWeight": "normal"}}


def _say(report: Report, key: str, **values: object) -> str:
    return say(key, report.language, **values)


def _pieces(report: Report) -> Iterator[tuple[str, Figure | None]]:
    """The answer, as each figure with the text before it."""
    done = 0
    for figure in report.figures:
        yield report.answer[done : figure.span[0]], figure
        done = figure.span[1]
    yield report.answer[done:], None
