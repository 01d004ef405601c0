"""Rows that hold the total of other rows in their table: a region called ALL, a quarter among months, a parent account.

A label suggests which rows those are, and their sums must bear it out.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from tieout.app.definitions.hypotheses import Group, RollsUp
from tieout.engines.files.reports.periods import GRAINS, Heading, read_heading
from tieout.engines.files.reports.words import TOTAL
from tieout.onboarding.draft.doubts import option
from tieout.onboarding.draft.figures.columns.categories import Category, categories_of
from tieout.onboarding.draft.figures.thresholds import FEW_ROWS, MAX_AMOUNTS, MAX_MEMBERS, MAX_SUMMARY_ROWS, MIN_PARTS
from tieout.onboarding.draft.messages import wording
from tieout.onboarding.draft.model import Amount, ProjectDraft
from tieout.onboarding.draft.names import without_unit
from tieout.onboarding.draft.words import word_list
from tieout.project.kinds import NUMERIC

MAX_FOOT = 4
"""The last rows of a sheet, among which a total may stand beside an average or a count."""

Sign = Literal["word", "period", "code", "blank"]


@dataclass(frozen=True)
class _Total:
    value: Any
    parts: Sequence[Any]
    sign: Sign


def find_total_rows(draft: ProjectDraft) -> None:
    """A rule leaves out the totals that only repeat other rows. Any others keep the table's figures split."""
    for table in draft.measurable:
        taken = {*table.key, *table.foreign, *(column.name for column in table.dates)}
        numbers = [each.name for each in table.open_columns() if each.kind in NUMERIC and each.name not in taken]
        for category in categories_of(draft, table, MAX_MEMBERS):
            if _holds_amounts(category):
                continue
            figures = [name for name in numbers if name != category.column.name][:MAX_AMOUNTS]
            if any(_has_unnamed_total(category, name) for name in figures):
                table.overlapping.append(category.shown(table).ref)
            elif figures and _is_worth_reading(category):
                groups = draft.tests.groups(table.source, category.column.name, figures, MAX_MEMBERS)
                if _test(category, groups) == [None]:  # the grand total is blank in the other columns too
                    break


def settle_subtotals(draft: ProjectDraft, amount: Amount) -> bool:
    """In a tree of rows, those that others point at may hold their totals."""
    table, spell = amount.table.source, draft.spelling
    for join in (each for each in draft.joins_from(amount.table) if each.one is each.many):
        key, parent = join.one_columns[0], join.many_columns[0]
        if draft.tests.holds(table, RollsUp(amount.column.name, key, parent)):
            below = f"SELECT 1 FROM {spell.table(table)} AS below WHERE below.{spell.name(parent)}"
            leaves = option("leaves", {"where": f"NOT EXISTS ({below} = {spell.column(table, key)})"})
            amount.ask("subtotals", [leaves, option("own")])
            return True
    return False


def _holds_amounts(category: Category) -> bool:
    """An amount of 660 cents is not the parent of one of 6602."""
    table, column = category.table, category.column
    names = list(map(without_unit, table.names(column)))
    is_named = word_list("amounts.plain").ends(*names) or word_list("amounts.flow").ends(*names)
    return is_named and column.kind in NUMERIC and not category.lookup and not table.codes(column)


def _has_unnamed_total(category: Category, figure: str) -> bool:
    """Row for row, one value's figures are the sums of the others', as those of Persons are of Male and Female."""
    table = category.table
    if category.column.kind != "text" or len(category.sampled) < 3:
        return False
    series = table.grouped(figure, category.column.name)
    *parts, whole = sorted(series.values(), key=sum) or [[]]
    rows = [(own, others) for own, *others in zip(whole, *parts, strict=False) if sum(map(bool, others)) > 1]
    is_varied = len({own for own, _ in rows}) > 1
    is_summed = is_varied and all(math.isclose(own, sum(others), rel_tol=1e-3) for own, others in rows)
    is_summed |= all(len(own) == 1 for own in series.values()) and _ends_in_sum([own for (own,) in series.values()])
    return is_summed and not any(_suggested(category, list(category.sampled)))


def _ends_in_sum(values: list[float]) -> bool:
    """A total above other summaries, such as an average. One in a sheet's last row was settled on loading."""
    foot = range(max(len(values) - MAX_FOOT, MIN_PARTS), len(values) - 1)
    return any(sum(map(bool, values[:at])) >= MIN_PARTS and math.isclose(values[at], sum(values[:at])) for at in foot)


def _is_worth_reading(category: Category) -> bool:
    table, first = category.table, category.table.cells[category.column.name]
    is_summary = category.column.kind == "text" and not table.is_of("events") and table.size <= MAX_SUMMARY_ROWS
    return (is_summary and not table.has_all_rows) or any(_suggested(category, list(dict.fromkeys(first))))


def _test(category: Category, groups: dict[Any, Group]) -> list[Any]:
    """Gives the values that are left out."""
    totals = list(_suggested(category, list(groups)))
    proven = [each for each in totals if _adds_up(each, groups)]
    if totals and proven == totals and all(_only_repeats(each, groups) for each in totals):
        _leave_out(category, values := [each.value for each in totals])
        return values
    if len(proven) * 2 > len(totals) or any(_may_overlap(each, groups) for each in totals):
        category.table.overlapping.append(category.shown(category.table).ref)
    return []


def _only_repeats(total: _Total, groups: dict[Any, Group]) -> bool:
    """One row with no label that equals the sum of many is a grand total. Several may be subtotals."""
    is_grand = groups[total.value].rows == 1 and sum(groups[part].rows for part in total.parts) >= FEW_ROWS
    return total.sign in ("word", "period") or (total.sign == "blank" and is_grand)


def _suggested(category: Category, values: list[Any]) -> Iterator[_Total]:
    labels = {value: label for value, label in category.with_meanings(values).items() if label}
    wholes = [value for value, label in labels.items() if TOTAL.fullmatch(label)]
    if len(rest := [value for value in labels if value not in wholes]) < 2:
        return
    if wholes:
        yield from (_Total(value, rest, "word") for value in wholes)
    elif quarters_and_years := list(_periods({value: labels[value] for value in rest if isinstance(value, str)})):
        yield from quarters_and_years
    elif parents := list(_parent_codes({value: str(value) for value in rest})):
        yield from parents
    elif category.column.kind == "text":
        yield from (_Total(value, rest, "blank") for value in values if value not in labels)


def _periods(labels: dict[Any, str]) -> Iterator[_Total]:
    periods = {}
    for value, label in labels.items():
        if not (heading := read_heading(label)).grain or heading.rest:
            return
        periods[value] = heading
    finest = min((each.grain for each in periods.values() if each.grain), key=GRAINS.index, default=None)
    for value, whole in (each for each in periods.items() if each[1].grain != finest):
        if parts := [other for other, part in periods.items() if part.grain == finest and _contains(whole, part)]:
            yield _Total(value, parts, "period")


def _contains(whole: Heading, part: Heading) -> bool:
    months = {"year": 12, "quarter": 3}.get(whole.grain or "", 1)
    return whole.year == part.year and 0 <= part.first_month - whole.first_month < months


def _parent_codes(codes: dict[Any, str]) -> Iterator[_Total]:
    """6602 is the parent of 660201, and `Expenses` of `Expenses:Rent`."""
    by_code, children = {code: value for value, code in codes.items()}, dict[Any, list[Any]]()
    for value, code in codes.items():
        ends = (end for end in range(len(code) - 1, 0, -1) if code[end].isdecimal() or code[end] in ".:-/>")
        if parent := next((code[:end] for end in ends if code[:end] in by_code), None):
            children.setdefault(by_code[parent], []).append(value)
    if any(len(parts) > 1 for parts in children.values()):
        yield from (_Total(value, parts, "code") for value, parts in children.items())


def _adds_up(total: _Total, groups: dict[Any, Group], times: float = 1) -> bool:
    """In any of its figures, since the others may be averages."""
    parts = map(sum, zip(*(groups[part].sums for part in total.parts), strict=True))
    pairs = zip(groups[total.value].sums, parts, strict=True)
    return any(own and math.isclose(own, whole * times, rel_tol=1e-5) for own, whole in pairs)


def _may_overlap(total: _Total, groups: dict[Any, Group]) -> bool:
    """Without adding up, as World does not in a list of some countries and continents."""
    own, parts = groups[total.value], [groups[part] for part in total.parts]
    if total.sign == "word":
        is_largest = any(all(part.sums[at] < figure for part in parts) for at, figure in enumerate(own.sums))
        return is_largest and sum(part.rows == own.rows for part in parts) > 1
    if total.sign == "blank":  # a ROLLUP of two columns has subtotals on one side or the other
        return _adds_up(total, groups, 2) or _adds_up(total, groups, 0.5)
    return total.sign == "period"


def _leave_out(category: Category, values: list[Any]) -> None:
    draft, table, name = category.draft, category.table, category.draft.spelling.name(category.column.name)
    if values == [None]:
        kept = f"{name} IS NOT NULL"
    else:
        kept = f"{name} NOT IN ({', '.join(map(category.literal, values))})"
        kept += f" OR {name} IS NULL" * category.column.nullable
    title = wording("rule.totals", column=table.title(category.column))
    rule = {"table": table.name, "where": kept, "waivable": True, "title": title, "source": "data_evidence"}
    draft.rules[draft.rule_name("total", table)] = rule
    table.flags.add(category.column.name)
    draft.assume(table, f"In {table.name}, {title['en']}: {kept}.")
