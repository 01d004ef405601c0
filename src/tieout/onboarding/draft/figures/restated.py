"""Amounts that one sheet has and another has again: for each of an invoice's lines, or in a summary."""

from math import isclose

from tieout.onboarding.draft.model import Amount, ProjectDraft

MAX_WHOLES = 5000


def is_restated(draft: ProjectDraft, amount: Amount) -> bool:
    """Whether it sums up a longer sheet, or one with a row for each of its ids has the same figure for every one."""
    lines, name = amount.table, amount.column.name
    if lines.name not in draft.project.data_files:
        return False
    if any(_summarises(draft, amount, other) for other in draft.amounts):
        return True
    for other in (each for each in draft.amounts if each.column.name == name and each.entries == amount.entries):
        whole = other.table
        if set(whole.source.columns) < set(lines.source.columns) and whole.time == lines.time:
            ids = [*whole.key, *(each.name for each in whole.identifiers() if whole.has_own_values(each.name, 1))]
            if any(_agree(draft, amount, other, key) for key in ids if key in lines.cells and key in whole.cells):
                return True
    return False


def _summarises(draft: ProjectDraft, summary: Amount, detail: Amount) -> bool:
    short, long = summary.table, detail.table
    is_summary = short.has_all_rows and short.size < long.size and (short.facts.period or not short.dates)
    if not (is_summary and long.time and summary.column.name.endswith(detail.column.name)):
        return False
    days = draft.tests.groups(long.source, long.time, [detail.column.name], MAX_WHOLES)
    total = sum(value for _, (value,) in short.numbers([summary.column.name]))
    return bool(total) and isclose(total, sum(day.sums[0] for day in days.values()), abs_tol=0.011)


def _agree(draft: ProjectDraft, line: Amount, whole: Amount, key: str) -> bool:
    parts, totals = (
        draft.tests.groups(each.table.source, key, [each.column.name], MAX_WHOLES) for each in (line, whole)
    )
    if not totals or parts.keys() != totals.keys():
        return False
    return all(isclose(parts[value].sums[0], total.sums[0], abs_tol=0.011) for value, total in totals.items())
