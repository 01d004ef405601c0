"""What each column of a reshaped table is called, what it is counted in, and how it adds up."""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property

from tieout.engines.files.cells import STORED_NUMBER, FileRow
from tieout.engines.files.facts import FigureFacts, FigureKind
from tieout.engines.files.reports import words
from tieout.engines.files.reports.crosstab import Crosstab
from tieout.engines.files.reports.headings import short_names
from tieout.engines.files.reports.titles import (
    figure_unit,
    head_word,
    kind_of,
    measured_in,
    plain_label,
    shorter_names,
    unit_in,
)

_AROUND_A_LINE = re.compile(
    r"^(total (for )?)?(\d{3,}[\d.-]*( [-·] | |(?=[^ -~])))?(本[期月]|[年期]末(?=...))?|(, total|[合小]计|_?当期值)$"
)
"""Among them an account's code, as in "6100 Rent"."""


@dataclass
class Measure:
    """A column of the records."""

    row: FileRow
    line: str
    heading: str
    names: list[str]
    cells: list[str] = field(default_factory=list)
    unit: str | None = None


class Measures:
    def __init__(self, crosstab: Crosstab) -> None:
        self._crosstab, self._grid, self._line = crosstab, crosstab.grid, crosstab.statement_column

    @cached_property
    def _main_heading(self) -> str | None:
        """Of the measures in each period, the one that a line's bare name refers to."""
        first = {heading.rest: at for at, heading in reversed(self._crosstab.headings.items())}
        actual = [rest for rest in first if not rest or words.ACTUAL.fullmatch(plain_label(rest))]
        sums = {rest: at for rest, at in first.items() if not words.RATE.search(rest)}
        others = {rest: [at for other, at in sums.items() if other != rest] for rest in sums}
        wholes = [rest for rest, at in sums.items() if len(sums) > 2 and self._crosstab.adds_up(at, others[rest])]
        named = filter(words.TOTAL.search, wholes)  # beside it, "current" is one of its parts
        return next(iter((*named, *actual[-1:], *(first if len(first) == 1 else wholes))), None)

    def measure(self, row: FileRow, line: str, heading: str, section: str) -> Measure:
        """Its column is named for its line, or else for what the title says is measured."""
        plain, is_main = plain_label(heading), heading == self._main_heading
        scenarios = [name for name in ("actual", "plan") if not plain and words.FAMILIES[name].fullmatch(line)]
        if scenarios and self._titled_names:
            line, plain, is_main = "", line, scenarios == ["actual"]
        is_measure = kind_of(plain) and not (words.ACTUAL.fullmatch(plain) or words.FAMILIES["plan"].search(plain))
        names = self._names_of(line, section) if line else [] if is_measure and not is_main else self._titled_names
        glue = "" if self._crosstab.is_chinese else " "
        said = [plain, *self._short_names(row).get(heading, ())] if plain else []
        headed = [glue.join(x).strip() for each in said for name in names[:3] for x in ((name, each), (each, name))]
        headed += names if words.SIDE.search(plain) and any(map(words.ACTUAL.fullmatch, said)) else ()
        alone = [each for each in said if each and (not line or words.TOTAL.fullmatch(line))]
        own = [*names, *headed] if is_main else headed
        names = ([*alone, *own] if is_measure or not is_main else [*own, *alone]) or [self._crosstab.word("value")]
        names += [name.removesuffix(" estimate") for name in alone]
        if running := next(filter(None, map(words.RUNNING.search, self._grid.titles)), None):
            names = [name if words.RUNNING.search(name) else f"{running[0]}{glue}{name}" for name in names]
        units = (row.cells[at] for at in self._grid.labels if line and words.UNIT.fullmatch(self._grid.header[at]))
        return Measure(row, line, heading, list(dict.fromkeys(names)), unit=next(units, None) or None)

    def _short_names(self, row: FileRow) -> dict[str, list[str]]:
        """A line that has a figure on one side only need not say which."""
        own = self._crosstab.headings.items()
        empty = {at for at, each in own if words.SIDE.search(each.rest) and not re.search("[1-9]", row.cells[at])}
        return short_names({each.rest for at, each in own if self._line is None or at not in empty})

    @cached_property
    def _titled_names(self) -> list[str]:
        crosstab = self._crosstab
        labels = (*self._grid.header, *(row.cells[at] for row in crosstab.rows for at in crosstab.labels))
        has_actuals = any(map(words.FAMILIES["actual"].search, labels))  # which "Budget 2026" does not name
        subjects = [name for name in crosstab.subjects if not (has_actuals and words.FAMILIES["plan"].search(name))]
        known = [name for name in subjects if kind_of(name)] or subjects[:1]
        same = [*words.SAME_LINE.get(known[0], ()), *measured_in(known[:1])] if known else []
        in_money = [f"{name}{end}" for name in known[:1] if kind_of(name) for end in ("额", "金额")]
        is_money = self._crosstab.is_chinese and re.search("元|CNY", self._unit or "")
        ends = [end for name in known[:1] for end in shorter_names(name)]
        return [*known, *filter(None, map(head_word, known[:1])), *ends, *same, *(in_money if is_money else ())]

    def _names_of(self, line: str, section: str) -> list[str]:
        bare = _AROUND_A_LINE.sub("", line.lower())
        titled = self._titled_names if words.TOTAL.fullmatch(line) else []
        heads = [] if titled or kind_of(line) else list(map(head_word, self._titled_names[:1]))
        under = [] if kind_of(line) else [head_word(section.lower()) or section.lower() * bool(kind_of(section))]
        headed = [f"{bare}{'' if self._crosstab.is_chinese else ' '}{head}" for head in (*heads, *under) if head]
        headed += [f"spend on {bare}"] * any(words.FAMILIES["cost"].search(head or "") for head in (*heads, *under))
        return [*titled, line, bare or line, *headed, *words.SAME_LINE.get(line.lower(), words.SAME_LINE.get(bare, ()))]

    @cached_property
    def _unit(self) -> str | None:
        """A statement may give its scale in the title, and its currency on the first line only."""
        notes = filter(words.UNIT_NOTE.match, ("".join(row.cells) for row in self._grid.rows[-5:]))
        texts = (*self._grid.titles, *self._crosstab.corner, *self._crosstab.sheet_titles, *notes)
        titled = next(filter(None, map(unit_in, texts)), None)
        return titled and figure_unit(
            "", [row.cells[at] for row in self._grid.rows for at in self._crosstab.headings], titled
        )

    @cached_property
    def _are_years_compared(self) -> bool:
        """A statement has the years before beside it for comparison, and nobody adds them up."""
        periods = self._crosstab.periods
        is_yearly = len({replace(each, year=None, until=None, fiscal=None) for each in periods}) == 1
        return self._line is not None and not self._grid.is_transposed and len(periods) > 1 and is_yearly

    def facts(self, measure: Measure) -> FigureFacts:
        written = measure.row.cells[self._line] if self._line is not None else ""
        label = f"{measure.names[0]} {written} {measure.heading}"
        is_count = measure.line and words.FAMILIES["volume"].search(measure.line)
        has_own_unit = is_count or words.RATE.search(f"{measure.line} {measure.heading}")
        stated = measure.unit and (unit_in(f"单位:{measure.unit}") or measure.unit)
        cells = [cell.replace(STORED_NUMBER, "") for cell in measure.cells]
        unit = figure_unit(label, cells, stated or (None if has_own_unit else self._unit))
        kind = "rate" if unit in ("percent", "%") else self.kind(measure.row, measure.names[0], measure.heading)
        running = {each.rest for each in self._crosstab.headings.values() if words.RUNNING.search(each.rest)}
        is_part = bool(running) and measure.heading not in running and len(self._crosstab.periods) < 2
        is_part = is_part or (kind == "flow" and self._crosstab.lacks_periods(written or None, measure.heading))
        if kind == "flow" and self._are_years_compared and not self._crosstab.kind_over_time(written, measure.heading):
            kind = None
        return FigureFacts(unit=unit, kind=kind, has_year_to_date=is_part, synonyms=tuple(measure.names[1:]))

    def kind(self, row: FileRow, name: str, heading: str) -> FigureKind | None:
        """By its words where they rule out adding, and otherwise by the sums that the sheet itself takes."""
        crosstab, line = self._crosstab, None if self._line is None else row.cells[self._line]
        kinds = {kind_of(name, crosstab.statement_kind if line else None), kind_of(heading)}
        is_other = heading and heading != self._main_heading and not words.FAMILIES["plan"].search(heading)
        if line and is_other and "balance" in kinds:  # a column beside a balance may hold its movements
            return kind_of(heading)
        if line and kinds == {None}:
            kinds = {crosstab.summed_kinds.get(row.number)}
        kinds.add(crosstab.kind_over_time(line, heading))
        named: tuple[FigureKind, ...] = ("rate", "balance", "flow")
        return next((kind for kind in named if kind in kinds), None)
