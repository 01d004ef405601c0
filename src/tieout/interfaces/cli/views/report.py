"""An answer, laid out for the terminal: the words first, and then what they rest on."""

from collections.abc import Iterable, Iterator, Sequence

from rich.cells import cell_len
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from tieout.app import Answer, messages
from tieout.app.asking.answer import lettered
from tieout.interfaces.cli.terminal import COLUMN_GAP, WrappedText, err, out, pairs, printable, show, table, text
from tieout.interfaces.cli.views.approvals import show_request
from tieout.interfaces.cli.views.chart import draw_chart, shaded
from tieout.language.scripts import Language
from tieout.report import Report, format_sql, say
from tieout.report.interpretation import line_text
from tieout.report.model import Pivot, Section
from tieout.report.sql import sql_tokens

INDENT = 2
MAX_ROWS = 40
MAX_SQL_LINES = 24
SQL_STYLES = {"Keyword": "blue", "Literal": "yellow", "Comment": "dim"}


def show_answer(answer: Answer) -> None:
    if answer.queried is None:
        out.print(WrappedText(text(answer.message, "" if answer.succeeded else "yellow")))
        if answer.error and answer.error["message"] not in answer.text:  # for the operator, who may be able to fix it
            err.print(text(f"{answer.error['message']} {answer.error['hint']}".strip(), "dim"))
        if answer.approval and answer.status == "pending_approval":
            out.print()
            show_request(answer.approval)
        if answer.suggestions:
            show_list(messages.say("try_these", answer.language), answer.suggestions)
        return
    report, language = answer.queried, answer.language
    out.print(WrappedText(_highlighted(report)))
    for section in report.sections:
        for part in _section(section, report):
            out.print()
            show(part, INDENT)
    if readings := [_reading(section, language) for section in report.sections if section.reading]:
        _block(say("how_read", language), *readings)
    if report.figures:
        _block(say("figures", language), _origins(report))
    _block(say("sql", language), _sql(report))
    if report.caveats:
        show_list(say("caveats", language), report.caveats)
    _block(say("confidence", language), WrappedText(text(report.confidence.text)))
    if answer.questions:
        out.print("", WrappedText(text(lettered(answer.questions))), sep="\n")


def _sql(report: Report) -> Text:
    """A long query is left in one paragraph, or it would push the answer off the screen."""
    laid_out = ((sql, format_sql(sql)) for sql in report.sql_used)
    sql = ";\n\n".join(tall if tall.count("\n") < MAX_SQL_LINES else flat for flat, tall in laid_out)
    return Text.assemble(*((word, SQL_STYLES.get(kind, "")) for kind, word in sql_tokens(printable(sql).rstrip())))


def _highlighted(report: Report) -> Text:
    answer = text(report.answer.replace("\r", " "), "bold")
    for figure in report.figures:
        answer.stylize("cyan", *figure.span)
    return answer


def _section(section: Section, report: Report) -> Iterator[RenderableType]:
    if len(report.sections) > 1:
        yield text(section.title, "bold")
    grid = section.grid
    if grid.caption:
        yield text(grid.caption, "dim")
    for block in _blocks(grid) if section.pivot else [range(len(grid.columns))] * bool(grid.rows):
        columns = [grid.columns[at] for at in block]
        cells = [[shaded(row[at]) for at in block] for row in grid.rows[:MAX_ROWS]]
        yield table([column.title for column in columns], cells, [column.numeric for column in columns])
    if (more := len(grid.rows) - MAX_ROWS) > 0:
        yield text(say("more_rows", report.language, count=more), "dim")
    if section.picture and (chart := draw_chart(section.picture)):
        yield chart


def _blocks(pivot: Pivot) -> list[Sequence[int]]:
    """Its columns, in as many tables as the screen's width takes. Each starts with the labels."""
    texts = zip(
        (column.title for column in pivot.columns), *([cell.text for cell in row] for row in pivot.rows), strict=True
    )
    widths = [max(map(cell_len, column)) + COLUMN_GAP for column in texts]
    labels = [at for at, column in enumerate(pivot.columns) if not column.numeric]
    blocks = [[*labels]]
    for at in range(len(labels), len(widths)):
        if blocks[-1] != labels and sum(widths[each] for each in (*blocks[-1], at)) > out.width - INDENT:
            blocks.append([*labels])
        blocks[-1].append(at)
    return [*blocks]


def _reading(section: Section, language: Language) -> Table:
    return pairs((part.label, line_text(part, language)) for part in section.reading)


def _origins(report: Report) -> Table:
    """A figure that is given twice, in full and in short, is listed once."""
    firsts: dict[object, tuple[str, str]] = {}
    for figure in report.figures:
        firsts.setdefault((figure.cell, figure.formula), (figure.text, figure.origin))
    return pairs(firsts.values())


def _block(heading: str, *parts: RenderableType) -> None:
    out.print(text(f"\n{heading}", "bold dim"))
    for part in parts:
        show(part, INDENT)


def show_list(heading: str, lines: Iterable[str]) -> None:
    _block(heading, pairs((("•", line) for line in lines), gap=1))
