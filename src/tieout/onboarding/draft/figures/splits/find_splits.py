"""The columns that an amount is known not to add up across, in its own table or up a join."""

from functools import cache

from tieout.onboarding.draft.figures.columns.categories import categories_of
from tieout.onboarding.draft.figures.splits.measures import currencies, intervals, units, values_beside
from tieout.onboarding.draft.figures.splits.sides import accounts, add_short_values, sides
from tieout.onboarding.draft.model import ProjectDraft, TableDraft
from tieout.questions.glossary import mentions


def find_splits(draft: ProjectDraft) -> None:
    categories = cache(lambda table: list(categories_of(draft, table)))
    for amount in draft.amounts:
        table = amount.table
        above = [other for other in draft.ancestors(table) if not _is_where_people_live(draft, table, other)]
        nearby = [categories(other) for other in (table, *above)]
        found = [*currencies(draft, amount, nearby), *units(amount, nearby[0])]
        found += [*sides(amount, nearby), *intervals(amount, nearby)]
        varying = (each for each in found if (own := values_beside(amount, each)) is None or len(own) > 1)
        refs = (*amount.split_by, *(each.shown(table).ref for each in varying), *table.overlapping)
        if split_by := list(dict.fromkeys((*refs, *accounts(draft, amount)))):
            amount.split_by = split_by
            amount.ranked_across = [ref for ref in amount.ranked_across if all(ref != e.column.ref for e in found)]
            for category in found:
                add_short_values(category)
            draft.assume(table, f"{amount.column.ref} is never added up across {' or '.join(split_by)}.")


def _is_where_people_live(draft: ProjectDraft, table: TableDraft, place: TableDraft) -> bool:
    """A customer's country says nothing of the currency that they paid in. A shop's does."""
    shops = (each for each in draft.parents(table) if mentions(each.nouns) & {"store", "company", "entity"})
    return place.is_of("places") and not any(place in draft.parents(each) for each in shops)
