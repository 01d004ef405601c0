"""The questions about which rows count. The lines of a cancelled order wait for the order's answer."""

from collections import Counter, defaultdict
from dataclasses import replace
from functools import cache
from itertools import permutations

from tieout.catalog import Column
from tieout.onboarding.draft.doubts import Doubt
from tieout.onboarding.draft.figures.dates import whole_of
from tieout.onboarding.draft.figures.filters.marks import flags_on_people, mark_doubts
from tieout.onboarding.draft.figures.filters.statuses import status_doubts
from tieout.onboarding.draft.figures.thresholds import NEARLY_ALL
from tieout.onboarding.draft.model import Amount, ProjectDraft, TableDraft
from tieout.onboarding.draft.words import word_list


def find_filters(draft: ProjectDraft) -> None:
    summed: dict[TableDraft | None, list[Amount]] = defaultdict(list)
    for amount in draft.amounts:
        for table in {amount.table, whole_of(draft, amount.table)}:
            summed[table].append(amount)

    @cache
    def doubts(base: TableDraft, *, is_trade: bool) -> list[Doubt]:
        found: list[Doubt] = []
        for table in (base, *filter(None, [whole_of(draft, base)])):
            amounts = summed.get(table, []) if base in summed else []
            told = status_doubts(draft, table, base, amounts, is_trade=is_trade)
            found += [*told.values(), *mark_doubts(draft, table, base, amounts, told)]
        return found

    for table in draft.measurable:
        table.status_doubts = doubts(table, is_trade=_is_trade(draft, table))
    for amount in draft.amounts:
        own = doubts(amount.table, is_trade=amount.is_money or _is_trade(draft, amount.table))
        amount.doubts += (_for_amount(amount, doubt) for doubt in own if not _is_offset(draft, amount, doubt))
        amount.doubts += flags_on_people(draft, amount)


def _is_trade(draft: ProjectDraft, table: TableDraft) -> bool:
    """A failed payment is no payment, and a closed order may be no order. A closed ticket is still a ticket."""
    whole = whole_of(draft, table) or table
    nouns = (word_list("tables.parts").without(noun) for noun in whole.nouns)
    has_lines = any(each.quantity or (each.is_plain and whole is not table) for each in draft.amounts_of(table))
    return word_list("tables.events").ends(*nouns) or whole.is_of("events") or has_lines


def _for_amount(amount: Amount, doubt: Doubt) -> Doubt:
    """An amount that rows of the usual status lack has its own question: refunds are on orders that do not count."""
    table, status = amount.table, _own_status(amount.table, doubt)
    rows = list(table.rows(status.name, amount.column.name)) if status else []
    if not (status and rows):
        return doubt
    [(usual, count)] = Counter(value for value, _ in rows).most_common(1)
    filled = Counter(value == usual for value, figure in rows if figure)
    if filled[True] > (1 - NEARLY_ALL) * count or filled[True] >= filled[False]:
        return doubt
    titles = {"column": table.title(status), "amount": table.title(amount.column)}
    own = table.doubt("status_of_amount", [status.name, amount.column.name], [], **titles)
    return replace(doubt, name=own.name, text=own.text)


def _own_status(table: TableDraft, doubt: Doubt) -> Column | None:
    return next((each for each in table.open_columns() if each.ref == doubt.column), None)


def _is_offset(draft: ProjectDraft, amount: Amount, doubt: Doubt) -> bool:
    """Where the rows of one of two statuses are undone by negative rows of the other, only all rows add up."""
    table, status = amount.table, _own_status(amount.table, doubt)
    if not status or table.name not in draft.project.data_files or not table.has_all_rows:
        return False
    groups = table.grouped(amount.column.name, status.name).values()
    pairs = permutations(groups) if len(groups) == 2 else ()
    return any(sorted(undone) == sorted(-each for each in others if each < 0) for undone, others in pairs)
