"""Rewriting a crosstab as records: a row for each period, and a column for each thing that is measured."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from typing import NamedTuple

from tieout.engines.files.cells import FileRow, ambiguous_sheet
from tieout.engines.files.facts import Grain, TableFacts
from tieout.engines.files.layout import column_names
from tieout.engines.files.reports import words
from tieout.engines.files.reports.crosstab import Crosstab
from tieout.engines.files.reports.figures import bare_figure
from tieout.engines.files.reports.measures import Measure, Measures
from tieout.engines.files.reports.period_names import period_names, with_year
from tieout.engines.files.reports.periods import Heading, date_periods, read_heading
from tieout.engines.files.reports.sums import numbers_of
from tieout.engines.files.reports.titles import grouped_by, head_word, kind_of, plain_label, unit_in
from tieout.language.identifiers import BRACKETED
from tieout.language.periods import Period

_NOTE_MARK = re.compile(r"(?i)(?<=\D\D) ?(?:[*†¹²³①-⑨]+|[(（\[](?:(?:note ?|注)\d*|\d)[)）\]])$")
_UNDATED = {
    "no_year": "no title gives the year of its periods. Give it with --year, or `year:` in tieout.yaml",
    "fiscal": "its periods are fiscal, and it does not say when they begin. Head the columns with months or dates",
}


@dataclass
class Records:
    header: list[str]
    rows: Iterable[FileRow]
    facts: TableFacts
    notes: list[str] = field(default_factory=list)
    totals: list[str] = field(default_factory=list)
    """The labels of the totals that only their figures gave away."""


_Key = tuple[str, str]
"""A measure's line and heading."""


class _Record(NamedTuple):
    number: int
    labels: list[str]
    cells: dict[_Key, str]


class Reshaper:
    def __init__(self, title: str, crosstab: Crosstab) -> None:
        self._title, self._crosstab, self._grid = title, crosstab, crosstab.grid
        self._line = crosstab.statement_column
        self._rows = [row for row in crosstab.rows if self._grid.has_figures(row)]
        self._measures = Measures(crosstab)
        self._notes: list[str] = []

    def records(self) -> Records:
        grain, periods = self._periods()
        rows, groups = self._kept_rows()
        measures, records = self._regrouped(rows, groups, periods)
        has_period, named = any(periods.values()), self._named_periods.values()
        keys = [*([self._crosstab.word("group")] if groups else ()), *map(self._dimension_name, self._dimensions)]
        keys += [self._crosstab.members_name or self._crosstab.word("label")] * bool(self._crosstab.members)
        keys += [self._crosstab.word("date" if grain else "period")] * has_period
        header = column_names([*keys, *(measure.names[0] for measure in measures.values())])
        body = [
            FileRow(record.number, [*record.labels[: len(keys)], *(record.cells.get(key, "") for key in measures)])
            for record in records
        ]
        facts = TableFacts(
            figures=dict(zip(header[len(keys) :], map(self._measures.facts, measures.values()), strict=True)),
            has_grand_total=self._line is None and self._crosstab.totals.is_proven,
            is_reshaped=True,
            is_accounts=all(words.GROUPING.fullmatch(self._dimension_name(at)) for at in self._dimensions)
            and (bool(self._dimensions) if self._line is None else self._crosstab.is_accounts),
            period=header[len(keys) - 1] if has_period else None,
            grain=grain,
            period_names=period_names(named, self._crosstab.titled) if has_period and not grain else {},
            periods_are_years=all(period.grain == "year" for period in named),
            periods_overlap=any(period.span for period in named),
            kept_apart=tuple(self._kept_apart(header[: len(keys) - has_period], body)),
        )
        if left_out := [self._grid.header[at] or "?" for at in self._grid.figures if at not in self._crosstab.headings]:
            self._notes.append(f"these columns are left out, as totals or of no one period: {', '.join(left_out)}.")
        return Records(header, body, facts, self._notes, self._crosstab.totals.unnamed() * self._adds_across_rows)

    def _regrouped(
        self, rows: Sequence[FileRow], groups: dict[int, str], periods: dict[Heading, str]
    ) -> tuple[dict[_Key, Measure], Iterable[_Record]]:
        """The lines of a statement share a record for each period. Any other row has records of its own."""
        measures: dict[_Key, Measure] = {}
        records: dict[tuple[object, ...], _Record] = {}
        for row, (at, heading) in product(rows, self._crosstab.headings.items()):
            if not (cell := bare_figure(row.cells[at])):
                continue
            group = [groups.get(row.number, "")] if groups else []
            member = [self._grid.header[at]] if self._crosstab.members else []
            labels = [
                *group,
                *(self._bare_labels[row.cells[each]] for each in self._dimensions),
                *member,
                periods[heading.period],
            ]
            record = records.setdefault((*labels, self._line is None and row.number), _Record(row.number, labels, {}))
            if (key := (self._line_names.get(row.number, ""), heading.rest)) in record.cells:
                message = f"{self._title} has two columns headed {self._grid.header[at]}."
                raise ambiguous_sheet(message, "Say in the header what each of them holds.")
            record.cells[key] = cell
            measures[key] = measures.get(key) or self._measures.measure(row, *key, self._sections[row.number])
            measures[key].cells.append(f"{cell}%" if at in row.percents else cell)
        return measures, records.values()

    @cached_property
    def _dimensions(self) -> list[int]:
        """In a statement, only those that tell apart the rows of one line."""
        labels = [at for at in self._crosstab.labels if at != self._line]
        if self._line is None:
            return labels
        lines = Counter(row.cells[self._line] for row in self._rows)
        repeats = sum(count for count in lines.values() if count > 1) * 2 > len(self._rows)
        pairs = {at: {(row.cells[self._line], row.cells[at]) for row in self._rows} for at in labels}
        return [at for at in labels if len(pairs[at]) > len(lines)] if repeats else []

    @cached_property
    def _bare_labels(self) -> dict[str, str]:
        """Without footnotes' marks, unless those tell two labels apart."""
        bare = {row.cells[at]: _NOTE_MARK.sub("", row.cells[at]) for row in self._rows for at in self._dimensions}
        uses = Counter(bare.values())
        return {label: own if uses[own] == 1 else label for label, own in bare.items()}

    def _dimension_name(self, at: int) -> str:
        heading = plain_label(read_heading(self._grid.header[at]).rest) and self._grid.header[at]
        is_named = heading and not words.PIVOT.match(heading) and not head_word(plain_label(heading))
        return heading if is_named else grouped_by(self._crosstab.texts) or self._crosstab.word("label")

    @cached_property
    def _named_periods(self) -> dict[Heading, Heading]:
        """For each column's period, the one whose label it gets if it has no date."""
        periods, titled = self._crosstab.periods, self._crosstab.titled
        if any(period.span for period in periods):
            return {period: with_year(period, titled) for period in periods}
        return {each.period: each.period if periods else titled for each in self._crosstab.headings.values()}

    def _periods(self) -> tuple[Grain | None, dict[Heading, str]]:
        periods, titled = self._crosstab.periods, self._crosstab.titled
        is_balance, named = self._crosstab.statement_kind == "balance", self._named_periods
        labels = {period: own.label for period, own in named.items()}
        if any(period.span for period in named.values()):
            self._notes.append("its periods are spans of months, so each is given as it stands, and none is added up.")
            return None, labels
        if not periods and not (titled.year and titled.grain and (is_balance or titled.grain != "day")):
            return None, dict.fromkeys(named, "")
        dated = date_periods(periods or [titled], titled, is_balance=is_balance)
        if dated == "two_years":
            message = f"{self._title}: its columns and its title leave the year of each period in doubt."
            raise ambiguous_sheet(message, "Put the year in each heading, or give the first column's with --year.")
        if isinstance(dated, str):
            self._notes.append(f"its periods can be asked for only by their names, since {_UNDATED[dated]}.")
            return None, labels
        grain, days = dated
        spans = {period: Period.containing(days[own], grain) for period, own in named.items()}
        if is_balance:  # which is that of its period's last day
            return "day", {period: span.last.isoformat() for period, span in spans.items()}
        return grain, {period: span.first.isoformat() for period, span in spans.items()}

    @cached_property
    def _sections(self) -> dict[int, str]:
        """For each row, the label of the row with no figures that it stands under."""
        sections, section = {}, ""
        for row in self._crosstab.rows:
            if self._grid.has_figures(row):
                sections[row.number] = section
            else:
                section = plain_label(next(filter(None, row.cells)))
        return sections

    @cached_property
    def _line_names(self) -> dict[int, str]:
        """By row. A label that is used twice is told apart by its section, or else by the line above it."""
        if self._line is None:
            return {}
        plain = {row.number: plain_label(row.cells[self._line]) for row in self._rows}
        places = Counter((plain[row.number], *(row.cells[at] for at in self._dimensions)) for row in self._rows)
        repeated = {place[0] for place, count in places.items() if count > 1}
        names, above, taken = {}, "", Counter[tuple[str, ...]]()
        for row in self._rows:
            name, section = plain[row.number], self._sections[row.number]
            if name in repeated or not name:
                aside = " ".join(BRACKETED.findall(row.cells[self._line]))
                outer = next((row.cells[at] for at in self._crosstab.labels if at < self._line), "")
                name = f"{name} {aside}" if aside else f"{outer or section or above} {name or 'total'}"
            else:
                above = name
            taken[place := (name, *(row.cells[at] for at in self._dimensions))] += 1
            names[row.number] = name if taken[place] == 1 else f"{name} {taken[place]}"
        return names

    @cached_property
    def _adds_across_rows(self) -> bool:
        """Whether the rows, less their totals, are the parts of one whole."""
        totals, subject = self._crosstab.totals, next(iter(self._crosstab.subjects), "")
        units = {unit_in(label) for line in totals.records for label in line.labels if BRACKETED.search(label)}
        if self._line is not None or totals.doubts or len(units - {None}) > 1:
            return False
        if totals.is_proven:
            return True
        if totals.may_overlap:
            return False
        is_named = all(self._dimension_name(at) != self._crosstab.word("label") for at in self._dimensions[:1])
        is_named |= any(totals.parts.values())  # subtotals show that the rows are parts, as a heading would
        is_list = bool(grouped_by(self._crosstab.texts)) or not any(map(words.LINES.fullmatch, self._crosstab.corner))
        has_whole = any(words.TOTAL.fullmatch(line.label) for line in totals.records)
        kinds = {kind_of(heading.rest) or kind_of(subject) for heading in self._crosstab.headings.values()}
        is_amount = bool(kinds & {"flow", "balance"}) or any(
            self._crosstab.kind_over_time(None, rest)
            for rest in {each.rest for each in self._crosstab.columns.values()}
        )
        return is_amount and is_named and is_list and not has_whole and len(set(self._sections.values())) == 1

    def _kept_rows(self) -> tuple[list[FileRow], dict[int, str]]:
        """The rows, and the group that each is in, if they have groups."""
        totals, has_sections = self._crosstab.totals, len(set(self._sections.values())) > 1
        groups = self._sections if has_sections and self._line is None else {}
        if self._line is not None and self._dimensions:
            wholes = [r for r in self._rows if any(words.TOTAL.fullmatch(r.cells[at]) for at in self._dimensions)]
            return [row for row in self._rows if row not in wholes or not self._dimensions_add_up], {}
        if not self._adds_across_rows:
            return self._rows, groups
        kept, summed = set(numbers_of(totals.records)), numbers_of(totals.parts)
        self._notes += left_out_notes(summed, {row.number for row in self._rows}.difference(kept, summed))
        return [row for row in self._rows if row.number in kept], groups or totals.groups()

    @cached_property
    def _dimensions_add_up(self) -> bool:
        """In a statement for each of several units, whether a unit that is called a whole is their sum."""
        assert self._line is not None
        lines = ((row, row.cells[self._line]) for row in self._rows)
        first = next((line for row, line in lines if self._measures.kind(row, line, "") in ("flow", "balance")), None)
        rows = [row for row in self._rows if row.cells[self._line] == first]
        totals = self._crosstab.totals_of(rows, self._dimensions, list(self._crosstab.headings))
        named = [line for line in totals.parts if any(map(words.TOTAL.fullmatch, line.labels))]
        is_plain = not any(line.is_named_total for line in totals.records) and not totals.doubts
        return bool(rows) and is_plain and len(named) == len(totals.parts) and (totals.is_proven or not named)

    def _kept_apart(self, dimensions: Sequence[str], body: Sequence[FileRow]) -> Iterator[str]:
        """Each column that tells apart rows which must not be added."""
        adds_up = (
            self._adds_across_rows
            or self._crosstab.members
            or (self._line is not None and dimensions and self._dimensions_add_up)
        )
        for at, name in enumerate(dimensions):
            earlier, these = ({tuple(row.cells[:end]) for row in body} for end in (at, at + 1))
            is_scenario = words.SCENARIO.fullmatch(name) and len({row.cells[at] for row in body}) > 1
            if is_scenario or (not adds_up and len(these) > len(earlier)):
                self._notes.append(f"nothing shows that its rows add up across {name}, so they are given one by one.")
                yield name


def left_out_notes(
    totals: Sequence[int], details: Collection[int], remarks: Sequence[int] = (), carried: Sequence[int] = ()
) -> list[str]:
    kinds = {"totals": totals, "parts or comparisons": details, "notes": remarks, "balances that are carried": carried}
    return [
        f"left out as {kind}: row {', '.join(map(str, sorted(numbers)[:10]))}{', …' * (len(numbers) > 10)}."
        for kind, numbers in kinds.items()
        if numbers
    ]
