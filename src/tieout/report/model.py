"""A report, in the shape that every interface shows. Its text is final: an interface only lays it out."""

from typing import Any, Literal

from pydantic import BaseModel, Field

from tieout.language.scripts import Language
from tieout.project import Source
from tieout.project.kinds import Kind
from tieout.semantic import MetricQuery

InterpretationPart = Literal["metric", "period", "comparison", "filter", "grouping", "ranking", "record"]


class Display(BaseModel, frozen=True, extra="forbid"):
    """How a reader likes numbers printed. The stored rows and the figures' values are not touched."""

    money_scale: Literal["plain", "thousand", "wan", "million", "yi"] | None = None
    """With None, amounts are printed in full, and millions in a list are shortened."""
    decimals: int | None = Field(default=None, ge=0, le=10)
    """For all but counts. A column gets more where its small values need them."""


DEFAULT_DISPLAY = Display()


class Cell(BaseModel, frozen=True):
    query_id: str
    row: int
    """From zero."""
    column: str


class Figure(BaseModel, frozen=True):
    """A number in the answer, and where it comes from: one `cell`, or a `formula` over `cells`."""

    text: str
    value: Any
    query_id: str
    span: tuple[int, int]
    """Where `text` stands in the answer, in characters."""
    origin: str
    """Its cell or formula, in the reader's words."""
    cell: Cell | None = None
    formula: str | None = None
    cells: tuple[Cell, ...] = ()

    @property
    def sources(self) -> tuple[Cell, ...]:
        return (self.cell,) if self.cell else self.cells


class InterpretationLine(BaseModel, frozen=True):
    """One part of how the question was interpreted."""

    part: InterpretationPart
    label: str
    text: str
    carried: bool = False


class Confidence(BaseModel, frozen=True):
    score: float
    source: Source
    item: str
    """The definition with the weakest evidence among those that were used."""
    owner: str | None
    text: str


class SectionColumn(BaseModel, frozen=True):
    name: str
    title: str
    numeric: bool
    """It holds quantities. Ids and years do not."""
    kind: Kind = "other"
    fraction: bool = False
    """Its values are fractions, printed as percentages or percentage points."""
    scale: int = 0
    """The power of ten that its title names and its printed cells are counted in: 4 for 万元."""
    metric: str | None = None
    """The defined metric that it measures. None for a column that is only named like one."""


class PivotColumn(BaseModel, frozen=True):
    title: str
    numeric: bool = True


class PivotCell(BaseModel, frozen=True):
    text: str
    row: int | None = None
    column: str | None = None
    """With `row`, the cell of the section that it shows. A heading or a gap has none."""
    heat: float | None = None
    """In a heat map, how deep its colour is, from 0 to 1."""


class Pivot(BaseModel, frozen=True):
    """A section's cells, rearranged. It adds no figure of its own."""

    caption: str = ""
    """What the figures are, if no heading says so."""
    columns: tuple[PivotColumn, ...]
    rows: tuple[tuple[PivotCell, ...], ...]

    @property
    def is_heat_map(self) -> bool:
        return any(cell.heat is not None for row in self.rows for cell in row)


class Section(BaseModel, frozen=True):
    query_id: str
    title: str
    reading: tuple[InterpretationLine, ...]
    columns: tuple[SectionColumn, ...]
    rows: list[dict[str, Any]]
    """Unrounded, with stored values as labels."""
    printed: list[list[str]]
    """The same cells as people read them."""
    chart: dict[str, Any] | None
    """Vega-Lite."""
    pivot: Pivot | None = None
    """How to show the rows, where that is not as a list."""
    sql: str
    truncated: bool = False
    """The query has more rows than these."""
    rules_applied: tuple[str, ...] | None = None
    """Of this query alone. None, like `confidence`, in a report that was stored before sections had their own."""
    confidence: Confidence | None = None

    @property
    def grid(self) -> Pivot:
        """The table to show: its pivot, or else its rows as they are."""
        return self.pivot or Pivot(
            columns=tuple(PivotColumn(title=column.title, numeric=column.numeric) for column in self.columns),
            rows=tuple(tuple(PivotCell(text=text) for text in row) for row in self.printed),
        )

    @property
    def picture(self) -> dict[str, Any] | None:
        """The chart, for a place that can shade a table: a heat map is not shown twice."""
        return None if self.pivot and self.pivot.is_heat_map else self.chart


class ReportDriver(BaseModel, frozen=True):
    """A slice whose change stands out from that of the rest."""

    slice: dict[str, str | int | float | bool | None]
    label: str
    contribution: int | str
    query: MetricQuery
    """The same comparison within the slice. Explaining that goes one level down."""


class Passage(BaseModel, frozen=True):
    """A part of the answer's text. Its heading, if it has one, is its first line."""

    heading: str
    span: tuple[int, int]
    query_ids: tuple[str, ...]
    """The sections that it is the first to cite."""


class Report(BaseModel, frozen=True):
    question: str
    language: Language
    answer: str
    figures: tuple[Figure, ...]
    rows: list[dict[str, Any]]
    chart: dict[str, Any] | None
    sections: tuple[Section, ...]
    sql_used: tuple[str, ...]
    rules_applied: tuple[str, ...]
    caveats: tuple[str, ...]
    confidence: Confidence
    display: Display = DEFAULT_DISPLAY
    passages: tuple[Passage, ...] = Field((), exclude_if=lambda passages: not passages)
    """Only if the answer has headings."""
    drivers: tuple[ReportDriver, ...] | None = Field(None, exclude_if=lambda drivers: drivers is None)
    """Only in a report on why a metric changed."""
    open_questions: tuple[str, ...] = Field((), exclude_if=lambda names: not names)
    """The project's questions, answered or not, because of which its figures are split and have no total."""
