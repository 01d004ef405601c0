"""Deciding what a grid's columns and rows are: periods, measures, lines of a statement, or members of a dimension."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from tieout.engines.files.cells import FileRow
from tieout.engines.files.facts import FigureKind
from tieout.engines.files.reports import words
from tieout.engines.files.reports.figures import bare_figure, is_figure
from tieout.engines.files.reports.grid import Grid
from tieout.engines.files.reports.groups import fill_down
from tieout.engines.files.reports.periods import GRAINS, Heading, read_heading
from tieout.engines.files.reports.sums import Totals, find_totals, numbers_of, terms_of
from tieout.engines.files.reports.titles import grouped_by, head_word, kind_of, period_in, plain_label, subjects
from tieout.language.scripts import script_of
from tieout.project.specs import FileSpec, Layout

MAX_LINES = 300

_SECTION = re.compile(r"[一二三四五六七八九十]+、|[IVX]+\. ")


@dataclass(frozen=True)
class Crosstab:
    grid: Grid
    spec: FileSpec
    names: Sequence[str]
    """Those of its sheet and its file."""
    sheet_titles: Sequence[str] = ()
    """Those over the sheet's first table, if this is a later one. They may give its year and its unit."""

    @property
    def layout(self) -> Layout | None:
        if (self.periods or len(self.rows) <= MAX_LINES) and self._is_statement:
            return "statement"
        others = [at for at in self.grid.figures if not self._is_derived(at) and at not in self.columns]
        is_named = bool(self.subjects and kind_of(self.subjects[0]))
        if not self.periods:
            *parts, last = [at for at in self.grid.figures if not words.RATE.search(self.grid.header[at])] or [0]
            has_subject = is_named or bool(self.subjects and grouped_by(self.grid.titles))
            is_summed = has_subject and len(self.labels) == 1 and len(parts) > 1 and self._is_derived(last)
            is_titled = is_named and bool(self.titled.year) and self._is_figure_and_growth
            return "crosstab" if is_titled or (is_summed and self.adds_up(last, parts)) else None
        may_be_survey = self.periods[0].grain == "quarter" and not (
            self.periods[0].year or self.titled.year or is_named
        )
        return "crosstab" if len(self.periods) > 1 and len(others) <= len(self.columns) and not may_be_survey else None

    @property
    def _is_figure_and_growth(self) -> bool:
        """Only its title says what is measured: its headings are such as "value" and "growth"."""
        headings = [self.grid.header[at] for at in self.grid.figures]
        own = [plain_label(heading) for heading in headings if not words.RATE.search(heading)]
        is_list = len(self.labels) == 1 and self._values(self.labels[0]) == sum(map(self.grid.has_figures, self.rows))
        return is_list and len(own) == 1 < len(headings) and bool(words.ACTUAL.fullmatch(own[0]))

    @cached_property
    def _has_lines(self) -> bool:
        """Whether its rows are different figures: one is deducted, or they were columns that add up to no whole."""
        if any(words.DEDUCTED.match(row.cells[at]) for row in self.rows for at in self.labels):
            return True
        labels = [row.cells[0] for row in self.rows if not words.TOTAL.fullmatch(plain_label(row.cells[0]))]
        is_one_figure = bool(self.subjects and kind_of(self.subjects[0])) and not any(map(kind_of, labels))
        return self.grid.is_transposed and not (is_one_figure and (self.totals.is_proven or grouped_by(self.texts)))

    @cached_property
    def texts(self) -> list[str]:
        return [*self.grid.titles, *self.names]

    @cached_property
    def titled(self) -> Heading:
        """The period of the whole table."""
        if year := self.spec.year:
            turns = any(one.first_month > other.first_month for one, other in pairwise(self.periods))
            return Heading("", year=year, until=year + 1 if turns else None)
        own = period_in([*self.grid.titles, *self.corner])
        return (own if own.year or own.fiscal else period_in([*self.sheet_titles, *self.names])).as_quarter()

    @cached_property
    def columns(self) -> dict[int, Heading]:
        """The columns of the shortest periods that make a series. Longer ones repeat their figures."""
        headings = {at: read_heading(self.grid.header[at]) for at in self.grid.figures}
        earlier = [at for at, one in headings.items() if words.YEAR_BEFORE.fullmatch(one.rest)]
        titled, own = period_in(self.grid.titles), [x for x in headings.values() if words.ACTUAL.fullmatch(x.rest)]
        is_comparison = len(headings) == 2 and len(earlier) == len(own) == 1
        if is_comparison and titled.year and titled == Heading("", year=titled.year):
            return {at: Heading("", year=titled.year - (at in earlier)) for at in headings}
        by_grain = [{at: one for at, one in headings.items() if one.grain == grain} for grain in GRAINS]
        spans = {at: one for at, one in headings.items() if one.span}
        if all(one.as_quarter().grain for one in spans.values()):
            by_grain.append({at: one.as_quarter() for at, one in spans.items()})
        if spans:
            by_grain.append({at: one for at, one in headings.items() if one.span or one.grain})
        series = (columns for columns in by_grain if len({one.period for one in columns.values()}) > 1)
        return next(series, None) or next(filter(None, by_grain[: len(GRAINS)]), {})

    @cached_property
    def headings(self) -> dict[int, Heading]:
        """The columns that are loaded. With no period in their headings, they are of the title's."""
        return (
            self.columns
            or dict.fromkeys(self.members, Heading(""))
            or {at: read_heading(self.grid.header[at]) for at in self.grid.figures}
        )

    @cached_property
    def members(self) -> list[int]:
        """In a statement by store or by class, the columns that are those. They are one dimension."""
        if self.columns or self.statement_column is None or len(self.labels) > 1:
            return []
        *parts, last = self.grid.figures
        if len(parts) > 1 and words.TOTAL.fullmatch(self.grid.header[last]) and self.adds_up(last, parts):
            return parts if self._are_names(parts) else []
        return self.grid.figures if parts and self.members_name and self._are_names(self.grid.figures) else []

    @cached_property
    def members_name(self) -> str | None:
        return next(filter(words.GROUPING.fullmatch, self.corner), None) or grouped_by(self.texts)

    def _are_names(self, columns: Sequence[int]) -> bool:
        """Whether their headings say nothing of what is measured."""
        signs = (words.SIDE, words.ACTUAL, words.TOTAL, words.WHEN, words.TIME, *words.FAMILIES.values())
        headings = [self.grid.header[at] for at in columns]
        return all(text and not kind_of(text) and not any(sign.search(text) for sign in signs) for text in headings)

    @cached_property
    def corner(self) -> list[str]:
        return [self.grid.header[at] for at in self.labels]

    @cached_property
    def is_chinese(self) -> bool:
        return script_of("".join((*self.grid.header, *self.rows[0].cells, *self.grid.titles))) == "zh"

    def word(self, key: str) -> str:
        """The name of a column that the sheet does not have."""
        return words.ADDED[key][self.is_chinese]

    @property
    def statement_column(self) -> int | None:
        return self.line_column if self.spec.layout == "statement" else None

    @cached_property
    def periods(self) -> list[Heading]:
        return list(dict.fromkeys(heading.period for heading in self.columns.values()))

    @cached_property
    def labels(self) -> list[int]:
        """The label columns that are text."""
        rows = list(filter(self.grid.has_figures, self.grid.rows))
        text = [at for at in self.grid.labels if not all(is_figure(row.cells[at] or "0") for row in rows)]
        return text or self.grid.labels[:1]

    @cached_property
    def rows(self) -> list[FileRow]:
        return fill_down(self.grid.rows, self.labels, self.grid.figures)

    @cached_property
    def totals(self) -> Totals:
        """Of the rows that are no comparisons: the year before, or percentages among other figures."""
        figures = list(self.columns or self.grid.figures)

        def has_amounts(row: FileRow) -> bool:
            return any(is_figure(x := row.cells[at]) and "%" not in x and at not in row.percents for at in figures)

        rows = [row for row in self.rows if not any(words.YEAR_BEFORE.fullmatch(row.cells[at]) for at in self.labels)]
        return self.totals_of(list(filter(has_amounts, rows)) or rows, self.labels, figures)

    def totals_of(self, rows: Sequence[FileRow], labels: Sequence[int], figures: Sequence[int]) -> Totals:
        """With all other columns left out."""
        narrowed = [row._replace(cells=[row.cells[at] for at in (*labels, *figures)]) for row in rows]
        return find_totals(narrowed, range(len(labels), len(labels) + len(figures)), self.spec.totals)

    @cached_property
    def subjects(self) -> list[str]:
        corner = [heading for heading in self.corner[:1] if head_word(plain_label(heading))]
        first = subjects(self.sheet_titles[-1:], ())  # where that is North, the title above it is South's too
        shared = self.sheet_titles[:-1] if first and not kind_of(first[0]) else ()
        return subjects([*self.grid.titles, *corner, *shared, *self.names], self.corner)

    @cached_property
    def statement_kind(self) -> FigureKind | None:
        labels = [row.cells[at] for row in self.rows for at in self.labels[:1]]
        for texts in (self.grid.titles, self.names[:1], labels):
            if any(map(words.BALANCE_STATEMENT.search, texts)):
                return "balance"
            if texts is not labels and any(map(words.FLOW_STATEMENT.search, texts)):
                return "flow"
        return None

    @cached_property
    def line_column(self) -> int | None:
        """The column whose labels name different figures."""
        mixed = sorted((at for at in self.labels if self._families(at) > 1), key=self._values, reverse=True)
        headed = [at for at in self.labels if words.LINES.fullmatch(plain_label(self.grid.header[at]))]
        has_lines = self.statement_kind or self.spec.layout or self._has_lines
        return next(iter(mixed or headed or (self.labels[-1:] if has_lines else ())), None)

    @cached_property
    def _is_statement(self) -> bool:
        if (at := self.line_column) is None:
            return False
        if not self.columns:  # a ledger has such labels too, but repeats them, or gives more of each row
            is_list = self._values(at) * 5 >= sum(map(self.grid.has_figures, self.rows)) * 4 and at in self.labels[:2]
            is_headed = not self.grid.header[at] or bool(words.LINES.fullmatch(plain_label(self.grid.header[at])))
            is_outline = is_headed and sum(bool(_SECTION.match(row.cells[at])) for row in self.rows) > 1
            is_headed = is_headed or bool(self.members_name and self._are_names(self.grid.figures))
            return is_list and (is_outline or self._families(at) > (1 if is_headed or self.statement_kind else 2))
        if self.statement_kind or self._families(at) > 1 or self._has_lines:
            return True
        is_one_figure = bool(self.subjects and kind_of(self.subjects[0])) and len(self._kinds(at) - {None}) < 2
        is_grouped = self.totals.is_proven or bool(grouped_by(self.texts))
        return len(self.periods) > 1 and not is_grouped and (len(self.labels) > 1 or not is_one_figure)

    def _kinds(self, at: int) -> set[FigureKind | None]:
        return {kind_of(row.cells[at]) for row in self.rows}

    def _values(self, at: int) -> int:
        return len({row.cells[at] for row in self.rows if self.grid.has_figures(row)})

    def _families(self, at: int) -> int:
        """How many families of lines the column's labels are of, unless few of them are lines at all."""
        labels = {plain_label(row.cells[at]) for row in self.rows if self.grid.has_figures(row)}
        families = {"rate": words.RATE, "running": words.RUNNING} | words.FAMILIES
        found = [next((name for name, pattern in families.items() if pattern.search(label)), "") for label in labels]
        return len(set(found) - {""}) if found.count("") * 5 <= len(found) * 4 else 0

    def _is_derived(self, at: int) -> bool:
        heading = read_heading(self.grid.header[at])
        return bool(heading.grain) or heading.is_span or any(x.search(heading.rest) for x in (words.TOTAL, words.RATE))

    @cached_property
    def is_accounts(self) -> bool:
        """Whether its title or its lines show a financial statement."""
        return self.line_column is not None and bool(self.statement_kind or self._families(self.line_column) > 1)

    @cached_property
    def summed_kinds(self) -> dict[int, FigureKind]:
        """By row: a line that goes into a flow, as rent does into a profit, is a flow. So it is with balances."""
        lines = self.totals.lines[:MAX_LINES]
        kinds: dict[int, FigureKind] = {}
        for at, line in enumerate(lines):
            if (kind := kind_of(line.label)) in ("flow", "balance"):
                parts = terms_of(line, lines[:at]) or terms_of(line, lines[:at:-1])
                kinds = dict.fromkeys(numbers_of(parts), kind) | kinds
        return kinds

    def kind_over_time(self, line: str | None, heading: str) -> FigureKind | None:
        """What a column for a longer period shows: it is the sum of its parts, or it repeats the last of them."""
        rows = [row for row in self.rows if self.grid.has_figures(row) and (line is None or line in row.cells)]
        kinds: set[FigureKind | None] = set()
        for at, whole, parts in self._longer_periods(heading):
            if len(parts) > 1 and self.adds_up(at, parts, line):
                return "flow"
            if len(parts) > 1 and whole.grain and whole.rest == heading:
                is_last = all(row.cells[at] == row.cells[parts[-1]] != row.cells[parts[0]] for row in rows)
                kinds.add("balance" if is_last else None)
        return "balance" if kinds == {"balance"} else None

    def lacks_periods(self, line: str | None, heading: str) -> bool:
        """Whether the columns for a year, or for the year so far, hold more than the periods that are shown."""
        agree = [
            self.adds_up(at, parts, line)
            for at, whole, parts in self._longer_periods(heading)
            if whole.span or (parts and (whole.grain == "year" or words.RUNNING.search(whole.rest)))
        ]
        return bool(agree) and not any(agree)

    def _longer_periods(self, heading: str) -> Iterator[tuple[int, Heading, list[int]]]:
        """Each column that is not loaded, with those under the heading that its period holds."""
        for at in (at for at in self.grid.figures if at not in self.columns):
            whole = read_heading(self.grid.header[at])
            yield at, whole, [part for part, own in self.columns.items() if own.rest == heading and whole.holds(own)]

    def adds_up(self, total: int, parts: Sequence[int], line: str | None = None) -> bool:
        """Whether a column is the sum of the others."""
        own = (row for row in self.rows if line is None or line in row.cells)
        rows = [row for row in own if bare_figure(row.cells[total]) and not row.cells[total].endswith("%")][:50]
        transposed = [
            FileRow(n, [str(at), *(row.cells[at] for row in rows)]) for n, at in enumerate((*parts, total), 1)
        ]
        totals = find_totals(transposed, range(1, len(rows) + 1), {str(total): True})
        return any(totals.sums_all(line) for line in totals.lines if line.row is transposed[-1])
