"""A list of records as people keep it: with totals, headings over its groups, and a title that says when it is of."""

from collections.abc import Collection, Iterator, Sequence
from itertools import dropwhile, filterfalse, islice, pairwise

from tieout.engines.files.cells import STORED_NUMBER, FileRow, ambiguous_sheet
from tieout.engines.files.columns import JUDGED_CELLS
from tieout.engines.files.facts import FigureFacts, TableFacts
from tieout.engines.files.layout import TableLayout, column_names, repeated_width
from tieout.engines.files.reports import words
from tieout.engines.files.reports.figures import figure_columns, is_date, is_figure, strip_units, without_marks
from tieout.engines.files.reports.groups import (
    ends_a_group,
    fill_down,
    first_line_labels,
    is_dated_once_a_day,
    nested_labels,
    under_headings,
    without_dittos,
)
from tieout.engines.files.reports.headings import short_names
from tieout.engines.files.reports.ledgers import carrying_rows, find_ledgers, without_carried
from tieout.engines.files.reports.periods import Heading, is_period
from tieout.engines.files.reports.reshape import Records, left_out_notes
from tieout.engines.files.reports.row_dates import RowDates, has_periods, titled_dates, written_dates
from tieout.engines.files.reports.sums import find_totals, numbers_of, summed_across
from tieout.engines.files.reports.titles import (
    figure_unit,
    grouped_by,
    kind_of,
    measured_in,
    period_in,
    plain_label,
    unit_in,
)
from tieout.engines.files.totals import names_a_total
from tieout.language.scripts import script_of
from tieout.project.specs import FileSpec


class RecordList:
    def __init__(self, title: str, layout: TableLayout, spec: FileSpec, names: Sequence[str]) -> None:
        """`names` are those of its sheet and its file."""
        self._title, self._layout, self._spec = title, layout, spec
        self._texts = [*layout.titles, *names]
        self._header = list(layout.header)
        self._rows: list[FileRow] = []
        self._figures: list[int] = []
        self._summed: set[int] = set()
        self._shared: list[int] = []
        self._units: dict[int, str] = {}
        self._is_report = self._is_ledger = False
        self._added: dict[str, str] = {}
        """The columns that the sheet does not have, by what they are for."""
        self._notes: list[str] = []

    def streamed(self) -> Records:
        """The facts are those of the first rows, and any totals are still among the rows."""
        body = self._layout.body()
        self._rows = list(islice(body, JUDGED_CELLS))
        self._figures = figure_columns(self._rows)
        self._drop_carried()

        def rows() -> Iterator[FileRow]:
            yield from self._rows
            yield from body
            self._notes += left_out_notes((), (), self._layout.remarks)

        return Records(self._header, rows(), self._facts(None), self._notes)

    def records(self) -> Records:
        rows = list(without_dittos(self._folded(list(self._layout.body()))))
        self._units = strip_units(self._header, rows)
        self._figures = [at for at in figure_columns(rows) if not words.CODE.fullmatch(plain_label(self._header[at]))]
        self._rows = [without_marks(row, self._figures) for row in rows]
        self._fill_labels()
        self._fill_later_lines()
        titled = period_in(self._texts, self._spec.year).as_quarter()
        dates = self._add_dates(written_dates(self._header, self._rows, titled))
        unnamed_totals = self._drop_totals()
        self._drop_unused_rows()
        self._drop_carried()
        self._fill_dates()
        self._number_entries()
        dates = dates or self._add_dates(written_dates(self._header, self._rows, titled))
        dates = dates or self._add_titled_dates(titled)
        for run in summed_across(self._rows, self._figures):
            if all(kind_of(self._header[at]) in (None, "flow") for at in run):
                self._summed.update(run)
        return Records(self._header, self._rows, self._facts(dates), self._notes, unnamed_totals)

    def _folded(self, rows: list[FileRow]) -> list[FileRow]:
        """A long list may go on beside itself, under the same headings. Two sides with a total each are not one."""
        width = repeated_width(self._header)
        parts = [
            row._replace(number=row.number + rows[-1].number * side, cells=(row.cells[start:] + [""] * width)[:width])
            for side, start in enumerate(range(0, len(self._header), width) if width else ())
            for row in rows
            if any(row.cells[start : start + width])
        ]
        if not parts or figure_columns(parts) in ([], list(range(width))):
            return rows
        if sum(names_a_total(row, is_last=True) for row in parts) > 1:
            message = f"{self._title} holds tables side by side that their headings do not tell apart."
            raise ambiguous_sheet(message, "Put an empty column between them, and a title over each.")
        del self._header[width:]
        return parts

    def _fill_dates(self) -> None:
        if is_dated_once_a_day(self._rows):
            self._notes.append("a row with no date takes that of the row above.")
            for above, row in pairwise(self._rows):
                row.cells[0] = row.cells[0] or above.cells[0]

    def _drop_unused_rows(self) -> None:
        """A form is numbered ahead, and its formulas give 0 in the rows that are not yet filled in."""
        used = list(dropwhile(_is_unused, self._rows[::-1]))
        if used and not all(is_figure(cell or "0") for cell in used[0].cells):
            self._rows = used[::-1]

    def _fill_labels(self) -> None:
        if nested := nested_labels(self._rows, self._figures):
            filled = zip(self._rows, fill_down(self._rows, nested, self._figures), strict=True)
            self._rows = [own if ends_a_group(own) else row for own, row in filled]

    def _fill_later_lines(self) -> None:
        ids = (at for at, name in enumerate(self._header) if words.CODE.fullmatch(name))  # they still count the orders
        self._shared = first_line_labels(self._rows, [*self._figures, *ids])
        for above, row in pairwise(self._rows):
            for at in self._shared if row.cells[0] == above.cells[0] else ():
                row.cells[at] = above.cells[at]

    def _add_dates(self, dates: RowDates | None) -> RowDates | None:
        if dates and dates.grain == "day" and len(dates.columns) == 1:
            for row, day in zip(self._rows, dates.days, strict=True):
                row.cells[dates.columns[0]] = day or row.cells[dates.columns[0]]
        elif dates:
            self._figures = [at for at in self._figures if at not in dates.columns]
            for at in dates.columns:  # the year that stood over it is in the dates now
                self._header[at] = self._header[at].rpartition("年 ")[2]
            self._add_column("date", dates.days)
        return dates

    def _add_titled_dates(self, titled: Heading) -> RowDates | None:
        if not self._figures or has_periods(self._header, self._rows):
            return None
        return self._add_dates(titled_dates(self._rows, self._texts, titled, self._spec.sheet))

    def _drop_totals(self) -> list[str]:
        """Gives the labels of those that only their figures gave away."""
        rows = self._rows
        totals = find_totals(rows, self._figures, self._spec.totals)
        if totals.doubts:
            line, reason = next(iter(totals.doubts.items()))
            raise ambiguous_sheet(
                f"{self._title}, row {line.row.number}: {line.label or 'it'} {reason}.",
                "Delete the rows that repeat others, or say which it is with --total LABEL or --no-total LABEL"
                " (`totals:` in tieout.yaml).",
            )
        judged = set(numbers_of(totals.lines))
        bare = (row for row in rows if row.number not in judged and names_a_total(row, is_last=row is rows[-1]))
        summed, details = [*(row.number for row in bare), *numbers_of(totals.parts)], numbers_of(totals.details)
        self._notes += left_out_notes(summed, details, self._layout.remarks)
        self._summed.update(self._figures[at] for at in totals.summed_columns())
        self._is_report = bool(summed)
        left_out = {*summed, *details}
        self._rows = [row for row in rows if row.number not in left_out]
        self._name_groups(totals.groups(), has_subtotals=len(summed) > 1)
        return totals.unnamed()

    def _name_groups(self, by_totals: dict[int, str], *, has_subtotals: bool) -> None:
        self._rows, headed = under_headings(self._rows, self._figures, has_subtotals=has_subtotals)
        self._is_report |= bool(headed)
        if groups := headed or by_totals:
            labels = [groups.get(row.number, "").replace("：", ":").rstrip(":").rpartition(":") for row in self._rows]
            name, *others = {name for name, _, _ in labels}  # "Region: North" names its column too
            self._add_column("group", [label.strip() for _, _, label in labels], "" if others else name)

    def _drop_carried(self) -> None:
        ledgers = list(find_ledgers(self._rows, self._figures))
        self._is_ledger = bool(ledgers)
        moved = {at for ledger in ledgers for at in ledger.movements}
        self._summed = (self._summed | moved) - {ledger.balance for ledger in ledgers}
        if carrying := carrying_rows(self._rows, self._figures):
            balances = {at for at in self._figures if words.BALANCE.search(self._header[at])}
            balances |= {ledger.balance for ledger in ledgers}
            cleared = set(self._figures) - balances if balances else ()
            self._rows = list(without_carried(self._rows, carrying, cleared))
            self._notes += left_out_notes((), (), carried=carrying)

    def _number_entries(self) -> None:
        """Only the order of a day's entries says which holds its last balance."""
        days = [next(filter(is_date, row.cells), "") for row in self._rows]
        if len(set(days)) < len(days) and (ledger := next(find_ledgers(self._rows, self._figures), None)):
            numbers = [str(number) for number in range(1, len(days) + 1)]
            self._add_column("order", numbers[:: -1 if ledger.is_newest_first else 1])

    def _add_column(self, purpose: str, cells: Sequence[str], name: str = "") -> None:
        self._header.append(name or words.ADDED[purpose][script_of("".join(self._header)) == "zh"])
        self._added[purpose] = column_names(self._header)[-1]
        self._rows = [row._replace(cells=[*row.cells, cell]) for row, cell in zip(self._rows, cells, strict=True)]

    def _facts(self, dates: RowDates | None) -> TableFacts:
        names, titles = column_names(self._header), self._layout.titles
        unit = next(filter(None, map(unit_in, titles)), None)
        called = short_names([names[at] for at in self._figures], measured_in(titles))
        plain = (at for kind in (words.TOTAL, words.ACTUAL) for at in self._figures if kind.fullmatch(names[at]))
        for at in islice(plain, 1):
            called[names[at]] += filterfalse(words.FAMILIES["plan"].search, measured_in(titles))
        for name in (each for each in called if not words.FLOW.search(each)):  # money paid in need not be revenue
            same = words.SAME_LINE.get(name.lower(), ())
            called[name] += (each for each in same if each not in map(str.lower, names))
        group = grouped_by(titles)
        figures = {names[at]: self._figure(at, names[at], unit, called[names[at]]) for at in self._figures}
        period = self._added.get("date") if dates and not (dates.columns and dates.grain == "day") else None
        label = next(self._own_labels(names), None) if self._is_report or dates or titles else None
        return TableFacts(
            figures=figures,
            period=period,
            grain=dates.grain if dates else None,
            filled_down=tuple(names[at] for at in self._shared),
            label=label,
            is_accounts=bool(words.GROUPING.fullmatch(label or "")) and set(names) <= {*figures, period, label},
            is_ledger=self._is_ledger,
            order=self._added.get("order"),
            label_names={name: group for name in self._unnamed_labels(names)[:1] if group},
        )

    def _own_labels(self, names: Sequence[str]) -> Iterator[str]:
        for at in (at for at in range(min(self._figures, default=0)) if not words.CODE.fullmatch(names[at])):
            cells = {row.cells[at] for row in self._rows} - {""}
            if len(cells) == len(self._rows) and not any(is_date(cell) or is_period(cell) for cell in cells):
                yield names[at]

    def _unnamed_labels(self, names: Sequence[str]) -> list[str]:
        bare = (at for at, cell in enumerate(self._header) if not cell and any(row.cells[at] for row in self._rows))
        return [*filter(None, [self._added.get("group")]), *(names[at] for at in bare if at not in self._figures)]

    def _figure(self, at: int, name: str, unit: str | None, synonyms: Collection[str]) -> FigureFacts:
        """The title's unit is not that of a price, a rate or a count."""
        cells = [r.cells[at].rstrip(STORED_NUMBER) + "%" * (at in r.percents) for r in self._rows if r.cells[at]]
        is_balance = bool(words.OPENING.search(name) or words.BALANCE.search(name)) and not words.RATE.search(name)
        is_amount = (is_balance or kind_of(name) != "rate") and not words.FAMILIES["volume"].search(name)
        unit = self._units.get(at) or figure_unit(name, cells, unit if is_amount else None)
        is_summed = at in self._summed and unit != "percent" and not words.RATE.search(name)
        return FigureFacts(
            unit=unit,
            kind="balance" if is_balance and kind_of(name) != "flow" else None,
            has_year_to_date=any(map(words.RUNNING.search, self._header)) and not words.RUNNING.search(name),
            is_summed=is_summed if self._summed else None,
            synonyms=tuple(filter(None, synonyms)),
        )


def _is_unused(row: FileRow) -> bool:
    return is_figure(row.cells[0] or "0") and not any(cell.strip(f"0.-{STORED_NUMBER}") for cell in row.cells[1:])
