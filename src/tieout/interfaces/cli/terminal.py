"""Writing to the terminal, where text from data must stay text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from rich import box
from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderableType
from rich.measure import Measurement
from rich.segment import Segment, Segments
from rich.table import Table
from rich.text import Text

from tieout.errors import TieoutError

# Escape sequences and direction overrides could repaint the screen, or disguise a figure.
CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")

# What stays on one line: a Chinese character, or a word or a figure with its unit; each with its punctuation.
WIDE, OPENING, CLOSING = "\u2e80-\u9fff\uff00-\uffef", "（《“【", "，。、；：！？）》”】"
UNIT = "(?<=\\d) (?:[万亿千百]*[美欧港日]?元|[万亿年月日]|个百分点|percentage points)"
UNBROKEN = re.compile(rf"[{OPENING}]*(?:[^\s{WIDE}]+(?:{UNIT})?|[^\s])[{CLOSING}]*")

MAX_WORD, COLUMN_GAP = 20, 3

out = Console(markup=False, emoji=False, highlight=False)
err = Console(markup=False, emoji=False, highlight=False, stderr=True)


def printable(value: object) -> str:
    return CONTROLS.sub("\ufffd", str(value).replace("\r\n", "\n"))


def text(value: object, style: str = "") -> Text:
    return value if isinstance(value, Text) else Text(printable(value), style=style)


@dataclass(frozen=True)
class WrappedText:
    """rich breaks lines at spaces alone, and the only spaces in Chinese are those in and around its figures."""

    text: Text

    def __rich_measure__(self, console: Console, options: ConsoleOptions) -> Measurement:
        return Measurement(1, Measurement.get(console, options, self.text).maximum)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Text]:
        for paragraph in self.text.split(allow_blank=True):
            plain, starts = paragraph.plain, [0]
            for piece in UNBROKEN.finditer(plain):
                if piece.start() and cell_len(plain[starts[-1] : piece.end()]) > options.max_width:
                    starts.append(piece.start())
            for line in paragraph.divide(starts[1:]):
                line.rstrip()
                yield line


def show(part: RenderableType, indent: int = 0, console: Console = out) -> None:
    """rich pads each line of a table with spaces, which would be copied along with its SQL."""
    shown: list[Segment] = []
    for line in console.render_lines(part, console.options.update_width(console.width - indent), pad=False):
        line = [Segment(" " * indent), *line]
        written = cell_len("".join(segment.text for segment in line).rstrip())
        shown += [*Segment.adjust_line_length(line, written), Segment.line()]
    console.print(Segments(shown), crop=False)


def show_line(value: object, style: str = "", console: Console = out) -> None:
    """The terminal wraps it, so that it can be copied as one line."""
    console.print(text(value, style), soft_wrap=True)


def pairs(named: Iterable[tuple[str, object]], gap: int = 2) -> Table:
    grid = Table.grid(padding=(0, gap, 0, 0))
    grid.add_column(overflow="fold", max_width=out.width // 2)
    grid.add_column(overflow="fold")
    for name, value in named:
        grid.add_row(text(name, "dim"), WrappedText(text(value)))
    return grid


def table(titles: Sequence[str], rows: Iterable[Sequence[Any]], numeric: Sequence[bool] = ()) -> Table:
    """No cell is truncated, as that would change a figure. A table too wide to fit is shown one field to a line."""
    cells = [[text(cell) for cell in row] for row in rows]
    columns = zip(map(text, titles), *cells, strict=True)
    if cells and sum(_least_width(column) + COLUMN_GAP for column in columns) > out.width:
        records = [[("", ""), *zip(titles, row, strict=True)] for row in cells]
        return pairs([pair for record in records for pair in record][1:])
    drawn = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for index, title in enumerate(titles):
        drawn.add_column(text(title), justify="right" if numeric and numeric[index] else "left", overflow="fold")
    for row in cells:
        drawn.add_row(*row)
    return drawn


def _least_width(column: Iterable[Text]) -> int:
    return min(MAX_WORD, max((cell_len(word) for cell in column for word in cell.plain.split()), default=0))


def show_error(error: TieoutError) -> None:
    show_line(Text.assemble((f"error ({error.code}): ", "bold red"), text(error.message)), console=err)
    if error.hint:
        show_line(error.hint, console=err)


def show_diff(diff: str, console: Console = out) -> None:
    """Where it is redirected, it stays exactly as it is, so that it can be applied."""
    if not console.is_terminal:
        console.file.write(diff)
        return
    for line in diff.splitlines():
        show_line(line, {"+": "green", "-": "red", "@": "cyan"}.get(line[:1], ""), console=console)
