"""Columns whose values are opposite sides: in and out, sales and refunds, budget and actual, debit and credit."""

from collections.abc import Collection

from tieout.app.definitions.hypotheses import CancelsOut, ConstantWithin
from tieout.onboarding.draft.figures.columns.categories import Category, bare_meaning, categories_of
from tieout.onboarding.draft.figures.thresholds import MAX_KINDS, MAX_MEMBERS
from tieout.onboarding.draft.model import Amount, ProjectDraft, TableDraft
from tieout.onboarding.draft.words import word_list, word_lists
from tieout.questions.glossary import mentions

OPPOSITIONS = ("directions", "documents", "accounts", "scenarios")


def sides(amount: Amount, nearby: list[list[Category]]) -> list[Category]:
    """`nearby` has the columns of the amount's table first, and then those up its joins."""
    table = amount.table
    is_one_side = len(table.values(amount.column.name)) < table.sampled or "snapshot" in amount.entries
    found = [] if table.facts.is_ledger and is_one_side else [e for own in nearby for e in own if _has_sides(e, table)]
    found += filter(_has_reversals, nearby[0] if amount.is_money else ())
    found = [each for each in found if not nets_sales(each, amount)]
    finest = [each for each in found if not any(_follows_from(each, other) for other in found)]
    return finest or [each for each in nearby[0] if _has_earnings(each, amount)]


def labels_with_sides(draft: ProjectDraft, table: TableDraft) -> list[str]:
    """In a sheet that was reshaped, the columns whose values are such as Budget and Actual."""
    labels = (each for each in categories_of(draft, table) if each.column.kind == "text")
    return [each.column.name for each in labels if count_sides(each.sampled.values()) > 1]


def count_sides(meanings: Collection[str], oppositions: Collection[str] = OPPOSITIONS) -> int:
    """On how many sides of one opposition the values are. Such words on under a third of them are a coincidence."""
    counts = [0]
    for opposition in oppositions:
        lists = word_lists(f"splits.{opposition}").items()
        taken = [side for meaning in meanings for side, listed in lists if listed.has(meaning, bare_meaning(meaning))]
        counts.append(len(set(taken)) if len(taken) * 3 >= len(meanings) else 0)
    return max(counts)


def nets_sales(category: Category, amount: Amount) -> bool:
    """Its values are sales and their reversals, and the reversals are negative already."""
    draft, table, documents = category.draft, amount.table, word_lists("splits.documents")
    is_suggested = documents["sale"].within(*category.sampled.values())
    if category.table is not table or amount.term or not is_suggested or not (stored := category.stored):
        return False
    reversals = [value for value, meaning in stored.items() if documents["reversal"].has(bare_meaning(meaning))]
    others = [meaning for value, meaning in stored.items() if value not in reversals]
    rivals = (documents["purchase"], documents["offer"], word_list("tables.payments"))
    are_sales = all(documents["sale"].within(each) and not any(own.within(each) for own in rivals) for each in others)
    if not (reversals and are_sales) or (others[1:] and "order" in mentions(others)):  # an order and its invoice
        return False
    kind, figure = map(draft.spelling.name, (category.column.name, amount.column.name))
    return draft.share(table, f"{kind} IN ({', '.join(map(category.literal, reversals))}) AND {figure} > 0") == 0


def accounts(draft: ProjectDraft, amount: Amount) -> list[str]:
    """In double entry every total is 0, unless it is of one account: the thing that differs between the two sides."""
    table, name = amount.table, amount.column.name
    keys = [column.name for column in table.identifiers()] if table.has_negatives(name) else []
    if not (entry := next((key for key in keys if draft.tests.holds(table.source, CancelsOut(name, key))), None)):
        return []
    others = (each for each in categories_of(draft, table, MAX_MEMBERS) if each.column.name != entry)
    likely = sorted(others, key=lambda each: (not word_list("splits.account").within(*each.names), not each.lookup))
    return [each.shown(table).ref for each in likely if not table.is_constant_within(each.column.name, entry)][:1]


def add_short_values(category: Category) -> None:
    """People say 实际 for 实际数, and "actual" for Actuals."""
    short = {value: bare_meaning(value) for value in category.sampled if isinstance(value, str) and not category.lookup}
    if values := {value: [word] for value, word in short.items() if word != value.lower() and count_sides([word])}:
        entries = category.table.column_entries[category.column.name]
        known = entries.get("values", {})
        entries["values"] = known | {value: known.get(value) or words for value, words in values.items()}


def _has_sides(category: Category, base: TableDraft) -> bool:
    """The first rows or the name suggest it, and the whole column must bear it out."""
    names, values, is_own = category.names, category.sampled.values(), category.table is base
    is_named = any(word_list(f"splits.{kind}").ends(*names) for kind in ("direction", "scenario"))
    flagged = [word_list("flags.filler").without(name) for name in names if name.startswith(("is ", "是否"))]
    is_named |= bool(count_sides(flagged, ["scenarios"])) and len(values) <= 2
    if is_named and (is_own or not category.table.is_named):
        return len(values) <= MAX_KINDS or category.column.kind == "text"
    if word_list("splits.means_of_payment").within(*names) or word_list("statuses.column").ends(*names):
        return False
    if is_own and word_list("splits.marks").has(" ".join(sorted(values))):
        return len(category.known.keys() - {None}) == 2
    is_suggested = len(values) <= MAX_KINDS and category.column.name != category.table.label and count_sides(values)
    return bool(is_suggested) and count_sides(category.known.values()) > 1


def _has_reversals(category: Category) -> bool:
    """A refund is on the other side, whatever the other kinds are called."""
    reversal, meanings = word_lists("splits.documents")["reversal"], category.sampled.values()
    is_kind = word_list("statuses.kind").ends(*category.names) and len(meanings) <= MAX_KINDS
    return is_kind and 0 < sum(reversal.has(bare_meaning(meaning)) for meaning in meanings) < len(meanings)


def _has_earnings(category: Category, amount: Amount) -> bool:
    """A cash book without signs, whose categories are Salary and Groceries."""
    is_book = amount.table.is_of("ledgers") and amount.is_plain and "category" in mentions(category.names)
    earned = {bool(mentions([each]) & {"salary", "revenue"}) for each in category.sampled.values() if is_book}
    return len(earned) == 2 and not amount.table.has_negatives(amount.column.name)


def _follows_from(coarse: Category, fine: Category) -> bool:
    """Where each subtype has one type, a split by the subtype is a split by the type too."""
    if coarse.table is not fine.table or len(coarse.sampled) >= len(fine.sampled):
        return False
    guess = ConstantWithin(coarse.column.name, fine.column.name, counts_nulls=True)
    return bool(coarse.draft.tests.holds(coarse.table.source, guess))
