"""Columns that may be a direction, a scenario or a unit, though no word says so. Each raises a question."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from math import isclose

from tieout.onboarding.draft.figures.columns.categories import Category, categories_of
from tieout.onboarding.draft.figures.columns.meanings import (
    are_harmless,
    has_codes,
    is_cryptic,
    is_flag,
    is_status,
    is_vague,
    unexplained,
    varies,
)
from tieout.onboarding.draft.figures.dates import whole_of
from tieout.onboarding.draft.figures.splits.measures import differ_in_size
from tieout.onboarding.draft.figures.splits.sides import nets_sales
from tieout.onboarding.draft.figures.thresholds import MAX_UNEXPLAINED, MAX_UNLABELLED, MOST
from tieout.onboarding.draft.model import Amount, ProjectDraft, TableDraft
from tieout.onboarding.draft.names import id_subject
from tieout.onboarding.draft.words import word_list, word_lists
from tieout.questions.glossary import mentions


def find_unlabelled_splits(draft: ProjectDraft) -> None:
    """A column adds nothing if it follows from one that the amount is split by already."""
    for amount in (each for each in draft.amounts if not each.entries.keys() & {"undated", "snapshot"}):
        limit = len(amount.doubts) + MAX_UNEXPLAINED
        for category in _suspects(draft, amount):
            table, told = category.table, {*amount.split_by, *(doubt.column for doubt in amount.doubts)}
            is_told = not told.isdisjoint((category.column.ref, category.shown(amount.table).ref))
            others = (each.name for each in table.open_columns() if each.ref in told)
            is_told |= any(table.follows_from(category.column.name, other) for other in others)
            if len(amount.doubts) < limit and not (is_told or is_status(category)) and varies(category):
                amount.doubts.append(category.any_may_count(amount.table))


def scenarios(draft: ProjectDraft, amount: Amount) -> Iterator[Category]:
    """Columns under each of whose values the same lines come again, such as a target and what was achieved.

    Two shops look so too, whatever their sizes. So the name, a value, the dates or the totals must suggest more.
    Beside actuals, any other value is a scenario.
    """
    table, today = amount.table, str(draft.workspace.today())
    dates = [str(value) for value in table.values(table.time or "")]
    are_plans = sum(each[:4].isdecimal() and each > today for each in dates) * 2 > len(dates)
    unknown = {each.column for each in unexplained(draft, table)}
    for each in categories_of(draft, table, MAX_UNLABELLED):
        values, column = each.sampled.values(), each.column
        if column.name == table.facts.period or column.ref in amount.split_by or are_harmless(values):
            continue
        is_named = word_list("splits.version").has(*each.names) or word_list("splits.basis").ends(*each.names)
        is_named |= any(own.has(*values) for own in word_lists("splits.scenarios").values())
        is_named |= column.kind == "text" and all(map(word_list("splits.figures").ends, values))
        is_open = column in unknown and column.kind == "text" and not _is_key(each)
        is_suggested = is_named or (is_open and (are_plans or is_vague(table, column)))
        is_suggested = is_suggested or (column in unknown and _share_a_total(each, amount))
        has_actuals = column.kind == "text" and not each.lookup and word_list("splits.actuals").within(*values)
        if (has_actuals and len(values) > 1) or (is_suggested and _repeats_lines(each)):
            yield each


def _suspects(draft: ProjectDraft, amount: Amount) -> Iterator[Category]:
    table, whole = amount.table, whole_of(draft, amount.table)
    own = [each for each in unexplained(draft, table) if not is_flag(each) and not _is_key(each)]
    found = [each for each in own if _is_code(each) or (not amount.repeats and _sets_apart(each, amount))]
    found += () if amount.repeats else scenarios(draft, amount)
    yield from (each for each in found if not is_netted(each, amount))
    for other in draft.ancestors(table):
        if other is whole:
            kinds = (each for each in unexplained(draft, other) if not is_flag(each) and not _is_key(each))
            yield from (e for e in kinds if _is_code(e) or (other.is_of("events") and _may_be_direction(e, amount)))
        elif other.is_named and not other.are_people and table.is_of("ledgers") and _lacks_direction(amount):
            yield from (each for each in unexplained(draft, other) if len(each.sampled) == 2 and not each.lookup)


def is_netted(category: Category, amount: Amount) -> bool:
    """The amounts have signs, or only one of the column's values has any above 0."""
    table, name = amount.table, amount.column.name
    has_one = sum(max(own) > 0 for own in table.grouped(name, category.column.name).values()) == 1
    is_ledger = table.is_of("ledgers") or any("snapshot" in each.entries for each in category.draft.amounts_of(table))
    is_signed = is_ledger and table.has_negatives(name) and not is_flag(category)
    return table.distinct([category.column.name]) > 1 and (has_one or is_signed or nets_sales(category, amount))


def _is_key(category: Category) -> bool:
    """It names a thing, as store_id does and type_id does not."""
    table, subject = category.table, id_subject(category.column.name)
    if category.lookup:
        return bool(category.lookup.dates) or subject in (*table.nouns, *table.noun)
    return subject in ("", *table.nouns, *table.noun) or (bool(subject) and not is_vague(table, category.column))


def _is_code(category: Category) -> bool:
    """Neither its name nor its values say anything: a doc_type of RE or GS. Initials are spread over many rows."""
    table, column = category.table, category.column
    if category.lookup or not has_codes(category) or word_list("splits.version").has(*category.names):
        return False
    if is_vague(table, column):
        return word_list("statuses.kind").ends(*category.names) or not table.has_own_values(column.name, 1)
    return is_cryptic(table, column) and len(category.sampled) < table.sampled and category.unusual_share <= 0.5


def _sets_apart(category: Category, amount: Amount) -> bool:
    table, column = category.table, category.column
    if category.names[0].startswith(f"{table.short_name(amount.column.name)} "):  # amount_basis, amount_scale
        return column.kind == "text"
    if _may_be_direction(category, amount):
        return True
    if is_vague(table, column) and _share_a_total(category, amount, by_level=True):
        return True
    return not (is_vague(table, column) or category.lookup) and differ_in_size(amount, category)


def _may_be_direction(category: Category, amount: Amount) -> bool:
    """The kinds of an expense are all expenses. Those of a transaction or a log may go either way."""
    table, column = category.table, category.column
    is_number = column.kind == "integer" and not (category.lookup or table.codes(column))
    is_bare = word_list("amounts.bought").ends(*amount.names) or word_list("amounts.observed").has(*amount.names)
    if is_number or _goes_one_way(table) or not _lacks_direction(amount):
        return False
    if is_vague(table, column):
        has_accounts = any(not table.has_own_values(each.name, 1) for each in table.identifiers() if each != column)
        is_book = table.is_of("events") or table.is_of("ledgers") or has_accounts
        return (is_bare or amount.is_plain) and (is_book or len(category.sampled) == 2)
    is_pair = len(category.sampled) == 2 < table.sampled and not category.lookup
    return is_pair and amount.is_plain and (table.is_of("ledgers") or is_cryptic(table, column))


def _goes_one_way(table: TableDraft) -> bool:
    is_known = bool(table.sections & {"records", "money"}) and not table.is_of("ledgers")
    return is_known or not mentions(table.nouns).isdisjoint({"expense", "cost"})


def _lacks_direction(amount: Amount) -> bool:
    has_sides = not all(word_list("splits.currency").within(ref) for ref in amount.split_by)
    return not (has_sides or amount.table.has_negatives(amount.column.name))


def _share_a_total(category: Category, amount: Amount, *, by_level: bool = False) -> bool:
    """Two values hold the same money: a batch that was loaded twice, or `by_level` the stores and their regions."""
    groups = [own for own in amount.table.grouped(amount.column.name, category.column.name).values() if any(own)]
    pairs = (pair for pair in combinations(groups, 2) if isclose(*map(sum, pair)) and len({*pair[0], *pair[1]}) > 2)
    return any(len(one + other) > 3 and (len(one) != len(other) or not by_level) for one, other in pairs)


def _repeats_lines(category: Category) -> bool:
    """Most rows have a twin, which differs only in this column and in its figures."""
    table, own = category.table, category.column.name
    kinds = [name for name in table.dimensions() if name == table.time or not table.has_own_values(name, 1)]
    lines = defaultdict(set)
    for value, *line in table.rows(own, *(name for name in kinds if name != own)):
        lines[tuple(map(str, line))].add(str(value))
    twins = [len(each) for each in lines.values() if len(each) > 1]
    return len(twins) > 1 and sum(twins) >= MOST * table.sampled
