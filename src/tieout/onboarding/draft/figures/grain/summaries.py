"""Amounts that one sheet has and another has again: in a summary, or for each of an invoice's lines."""

from math import isclose

from tieout.onboarding.draft.figures.thresholds import MAX_GROUPS, ROUNDING
from tieout.onboarding.draft.model import Amount, ProjectDraft


def is_in_another_sheet(draft: ProjectDraft, amount: Amount) -> bool:
    if amount.table.name not in draft.project.data_files:
        return False
    return any(_summarises(draft, amount, other) or _itemises(draft, amount, other) for other in draft.amounts)


def _summarises(draft: ProjectDraft, summary: Amount, detail: Amount) -> bool:
    short, long = summary.table, detail.table
    is_summary = short.has_all_rows and short.size < long.size and (short.facts.period or not short.dates)
    if not (is_summary and long.time and summary.column.name.endswith(detail.column.name)):
        return False
    total = sum(summary.figures)
    return bool(total) and isclose(total, sum(_sums(draft, detail, long.time).values()), abs_tol=ROUNDING)


def _itemises(draft: ProjectDraft, line: Amount, total: Amount) -> bool:
    """The other sheet has a row for each id, with what this one's rows add up to."""
    lines, whole = line.table, total.table
    is_alike = line.column.name == total.column.name and line.entries == total.entries and whole.time == lines.time
    if not is_alike or not set(whole.source.columns) < set(lines.source.columns):
        return False
    ids = [*whole.key, *(each.name for each in whole.identifiers() if whole.has_own_values(each.name, 1))]
    for key in (each for each in ids if each in lines.cells and each in whole.cells):
        parts, totals = _sums(draft, line, key), _sums(draft, total, key)
        if totals and parts.keys() == totals.keys() and all(abs(parts[k] - totals[k]) <= ROUNDING for k in totals):
            return True
    return False


def _sums(draft: ProjectDraft, amount: Amount, by: str) -> dict[object, float]:
    groups = draft.tests.groups(amount.table.source, by, [amount.column.name], MAX_GROUPS)
    return {value: group.sums[0] for value, group in groups.items()}
