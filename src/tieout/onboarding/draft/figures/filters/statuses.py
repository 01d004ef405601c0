"""Statuses under which a row may not count. Figures are shown for each, until someone says which count."""

from typing import Any

from tieout.catalog import Column
from tieout.language.nouns import singular
from tieout.onboarding.draft.doubts import Doubt
from tieout.onboarding.draft.figures.columns.categories import Category, categories_of
from tieout.onboarding.draft.figures.columns.meanings import is_harmless, is_participle, is_status, varies
from tieout.onboarding.draft.figures.thresholds import MAX_STATUSES, MAX_TRIES
from tieout.onboarding.draft.model import Amount, ProjectDraft, TableDraft
from tieout.onboarding.draft.names import in_words
from tieout.onboarding.draft.words import word_list


def status_doubts(
    draft: ProjectDraft, table: TableDraft, base: TableDraft, amounts: list[Amount], *, is_trade: bool
) -> dict[Column, Doubt]:
    """For the figures of `base`, which is the table or its lines. Only beside amounts is an unknown status doubted."""
    categories, found = list(categories_of(draft, table, MAX_STATUSES)), {}
    for each in categories:
        if doubt := _with_void_values(each, base, is_trade=is_trade) or _with_other_kinds(each, base):
            found[each.column] = doubt
    splits = {ref for amount in amounts for ref in amount.split_by}
    for each in categories:
        if each.column in found or any(table.follows_from(each.column.name, other.name) for other in found):
            continue
        if amounts and is_status(each) and (unknown := _unknown_values(each)):
            found[each.column] = each.any_may_count(base, unknown)
        elif each.column.name in table.proposed["mark"] and each.shown(table).ref not in splits and varies(each):
            found[each.column] = each.any_may_count(base)
    return found


def _with_void_values(category: Category, base: TableDraft, *, is_trade: bool) -> Doubt | None:
    if not (void := _void_values(category, is_trade=is_trade)):
        return None
    pending = [value for value in _meaning("pending", category.known) if value not in void]
    singles = [[each] for each in void[: MAX_TRIES - 1] if void[1:]]
    return category.which_count(base, [*map(category.all_but, [void, *[[*void, *pending]] * bool(pending), *singles])])


def _void_values(category: Category, *, is_trade: bool) -> list[Any]:
    """Those set in a flag such as is_cancelled, those not set in one such as `valid`, or those that are called so."""
    bare, values = [word_list("flags.filler").without(name) for name in category.names], category.sampled.values()
    is_flag = category.column.kind == "boolean" or any(name.startswith(("is ", "是否")) for name in category.names)
    if word_list("statuses.void_marks").has(*bare) or (is_flag and word_list("statuses.other_kinds").has(*bare)):
        marked = (value for value in category.known if value not in (None, 0, "0"))
        return [value for value in marked if not word_list("flags.unmarked").has(category.known[value])]
    if word_list("statuses.valid_marks").has(*bare):
        return [each for each, word in category.known.items() if each in (0, "0") or word_list("statuses.no").has(word)]
    tests = [word_list("flags.test"), word_list("statuses.other_kinds")]
    signs = [word_list("statuses.void_marks"), *(tests if len(values) < MAX_TRIES else ())]
    if not is_status(category) and (category.lookup or not any(sign.has(*values) for sign in signs)):
        return []
    stored = category.known
    void = _meaning("void", stored) or [value for value in stored if any(each.has(stored[value]) for each in tests)]
    void += [value for value in _meaning("fruitless", stored) if value not in void] if is_trade or void else []
    if not void and category.table.is_of("payments") and _meaning("paid", stored):  # no money has moved yet
        return _meaning("pending", stored)
    return void


def _with_other_kinds(category: Category, base: TableDraft) -> Doubt | None:
    """Where only some posts are of the type `post`, the others may be pages and revisions."""
    if not word_list("statuses.kind").ends(*category.names) or len(category.sampled) < 2:
        return None
    nouns = {*category.table.nouns, *category.table.noun[-1:]}
    own = [value for value, meaning in category.sampled.items() if singular(in_words(meaning)) in nouns]
    return category.which_count(base, [category.only(own[0])]) if own else None


def _unknown_values(category: Category) -> list[Any]:
    """Nothing says whether a status of 4 is a cancellation, or one of NOTPAY. Only known words are taken on trust."""
    if category.table.is_named or is_harmless(category.table, category.column):
        return []
    stored = {value: meaning for value, meaning in category.known.items() if value is not None}
    if len(stored) > MAX_STATUSES or sum(map(bool, stored.values())) < 2:
        return []
    known = {value for kind in ("paid", "going_ahead", "pending", "fruitless") for value in _meaning(kind, stored)}
    are_names = all(each[1:] and not (each.lstrip("-").isdecimal() or is_participle(each)) for each in stored.values())
    is_place = word_list("statuses.place").ends(*category.names) and are_names and not known
    return [] if is_place else sorted(stored.keys() - known, key=str)


def _meaning(kind: str, stored: dict[Any, str]) -> list[Any]:
    listed, negation = word_list(f"statuses.{kind}"), word_list("statuses.negation")
    found = (value for value, meaning in stored.items() if listed.within(meaning))
    return sorted((value for value in found if not negation.within(listed.without(stored[value]))), key=str)
