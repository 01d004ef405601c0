"""Tables of statistics, with a row for each place or kind in each period. Any cell may be given, and few added."""

import re

from tieout.catalog import Column
from tieout.engines.files.reports import words
from tieout.engines.files.reports.titles import kind_of
from tieout.onboarding.draft.figures.thresholds import MAX_MEMBERS, MAX_SHEET_FIGURES, MIN_PARTS
from tieout.onboarding.draft.figures.units import set_unit
from tieout.onboarding.draft.model import Amount, ProjectDraft, TableDraft
from tieout.onboarding.draft.names import id_subject
from tieout.onboarding.draft.words import word_list
from tieout.project.kinds import NUMERIC

NEARLY = 0.9
"""The listed countries of a continent make up at least this share of it."""

_MONTH = re.compile(r"\d{4}-\d\d(-01( 00:00:00)?)?")


def find_panels(draft: ProjectDraft) -> None:
    """It settles the figures that `find_amounts` left out or in doubt, and keeps any from being added to its whole."""
    for table in (each for each in draft.measurable if each.name in draft.project.data_files and _grain(each)):
        if table.facts.label or (keys := _keys(draft, table)) is None:
            continue
        unlike = [name for name in keys if not _are_parts(draft, table, name)]
        peers = [name for name in keys if has_peers(table, name, _members(draft, table, name))]
        found = {amount.column: amount for amount in draft.amounts_of(table)}
        # Beside each month's sales, a price is a row's attribute, and is averaged.
        has_sums = table.grain != "year" and any(not each.doubts for each in found.values())
        for column in list(found) if has_sums else _figures(table)[:MAX_SHEET_FIGURES]:
            amount, apart = found.get(column), unlike
            if not amount or _is_of_unknown_kind(amount):
                draft.amounts = [each for each in draft.amounts if each is not amount]
                draft.amounts.append(amount := _by_name(draft, table, column))
                apart = keys if amount.entries.get("over_time") == "none" else unlike
            amount.split_by = [f"{table.name}.{name}" for name in apart]
            amount.ranked_across = [f"{table.name}.{name}" for name in apart if name in peers]


def _is_of_unknown_kind(amount: Amount) -> bool:
    """Any other doubt, such as one about its unit, still needs its answer."""
    is_vague = word_list("amounts.observed").has(*amount.names) or (amount.doubts and not amount.is_plain)
    return bool(is_vague) and not amount.repeats and all(doubt.kind in ("adds_up", "level") for doubt in amount.doubts)


def _grain(table: TableDraft) -> str | None:
    is_monthly = table.time and all(_MONTH.fullmatch(str(value)) for value in table.values(table.time))
    return "year" if table.grain == "year" else "month" if is_monthly else None


def _by_name(draft: ProjectDraft, table: TableDraft, column: Column) -> Amount:
    amount = Amount(table, column, entries={"time": f"{table.name}.{table.time}", "finest_grain": _grain(table)})
    set_unit(draft, amount)
    is_rate = word_list("amounts.no_sum").within(*table.names(column))
    kind = None if is_rate else kind_of(column.name.replace("_", " "))
    if kind != "flow":
        amount.entries["over_time"] = "last" if kind == "balance" else "none"
    return amount


def has_peers(table: TableDraft, column: str, members: list[str] | None = None) -> bool:
    """Whether its values are of one rank, with no whole such as World among them, and are no units or indicators."""
    members = list(map(str, table.values(column))) if members is None else members
    name = table.short_name(column)
    is_measure = words.SCENARIO.fullmatch(name) or words.LINES.fullmatch(name)
    return bool(members) and not is_measure and not any(words.TOTAL.search(each.replace("_", " ")) for each in members)


def _members(draft: ProjectDraft, table: TableDraft, column: str) -> list[str]:
    """Empty if they could not all be read."""
    stored = draft.tests.values(table.source, column, MAX_MEMBERS) or []
    return list(map(str, stored)) if len(stored) < MAX_MEMBERS else []


def _figures(table: TableDraft) -> list[Column]:
    numbers = (each for each in table.open_columns() if each.kind in NUMERIC and each not in table.dates)
    return [each for each in numbers if id_subject(each.name) is None and each.name not in table.foreign]


def _keys(draft: ProjectDraft, table: TableDraft) -> list[str] | None:
    """The columns that tell apart the rows of one year, if any do, and most of their values come back each year."""
    texts = (each.name for each in table.open_columns() if each.kind == "text" and each.name in table.cells)
    keys = [table.time or ""]
    for name in sorted(texts, key=lambda name: (-table.distinct([name]), id_subject(name) is not None)):
        is_apart = not table.has_own_values(name) and table.distinct([*keys, name]) > table.distinct(keys)
        varies_later = table.distinct([name]) == 1 and len(_members(draft, table, name)) != 1
        if is_apart or varies_later:
            keys.append(name)
    is_panel = table.distinct(keys) == table.sampled and table.distinct(keys[1:]) * 3 <= table.sampled * 2
    return keys[1:] if is_panel and draft.probes.repeats(table.source, keys) is False else None


def _are_parts(draft: ProjectDraft, table: TableDraft, column: str) -> bool:
    """No member is called a whole, or is the sum of the others, or nearly that of several."""
    for figure in _figures(table)[:3]:
        sums = [sum(own) for own in table.grouped(figure.name, column).values()]
        largest = max(sums, default=0)
        others = sum(sums) - largest
        is_sum = len(sums) > 2 and abs(largest - others) <= 0.001 * largest
        if is_sum or (len(sums) > MIN_PARTS and NEARLY * largest < others < largest):
            return False
    return has_peers(table, column, _members(draft, table, column))
