"""The columns across which an amount means nothing: a currency, a unit, a direction, a scenario or an interval."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cache
from itertools import islice
from typing import Any

from tieout.app.definitions.hypotheses import CancelsOut, ConstantWithin
from tieout.onboarding.draft.doubts import Doubt, Option
from tieout.onboarding.draft.figures.categories import Category, bare_meaning, categories_of
from tieout.onboarding.draft.figures.find_statuses import all_but
from tieout.onboarding.draft.figures.unexplained import differ_in_size, nets_sales
from tieout.onboarding.draft.figures.units import names_money
from tieout.onboarding.draft.messages import wording
from tieout.onboarding.draft.model import Amount, ProjectDraft, TableDraft
from tieout.onboarding.draft.names import currency_codes
from tieout.onboarding.draft.words import word_list, word_lists
from tieout.project.kinds import NUMERIC
from tieout.questions.glossary import mentions

SIDES = ("directions", "documents", "accounts", "scenarios")
MAX_KINDS = 12
MAX_ACCOUNTS = 2000


def find_splits(draft: ProjectDraft) -> None:
    categories = cache(lambda table: list(categories_of(draft, table)))
    for amount in draft.amounts:
        table = amount.table
        above = [other for other in draft.ancestors(table) if not _is_where_people_live(draft, table, other)]
        nearby = [categories(other) for other in (table, *above)]
        currencies = _currencies(amount, nearby)
        for currency in currencies if amount.parts == 100 else ():
            _ask_about_whole_currencies(amount, currency)
        if amount.is_money and not currencies and amount.entries.get("unit") not in currency_codes():
            currencies = _with_local_money(draft, amount)
        found = [*currencies, *_units(amount, nearby[0])]
        sides = [each for own in nearby for each in own if _has_sides(each, table)]
        is_one_side = len(table.values(amount.column.name)) < table.sampled  # as a column of debits is
        sides = [] if table.facts.is_ledger and (is_one_side or "snapshot" in amount.entries) else sides
        sides += filter(_has_reversals, nearby[0] if amount.is_money else ())
        found += _finest([each for each in sides if not nets_sales(each, amount)])
        found += (each for each in nearby[0] if not found and _has_earnings(each, amount))
        found += filter(_tells_editions_apart, nearby[0])
        found += (each for each in nearby[0] if _names_the_measure(each, amount))
        found += _intervals(amount, nearby)
        varying = (each.shown(table).ref for each in found if (own := _beside(amount, each)) is None or len(own) > 1)
        if split_by := list(dict.fromkeys((*amount.split_by, *varying, *table.overlapping, *_accounts(draft, amount)))):
            amount.split_by = split_by
            for category in found:
                _add_short_values(category)
            amount.ranked_across = [
                ref for ref in amount.ranked_across if ref not in {each.column.ref for each in found}
            ]
            draft.assume(table, f"{amount.column.ref} is never added up across {' or '.join(split_by)}.")


def labels_with_sides(draft: ProjectDraft, table: TableDraft) -> list[str]:
    """In a sheet that was reshaped, the columns whose values are such as Budget and Actual."""
    labels = (each for each in categories_of(draft, table) if each.column.kind == "text")
    return [each.column.name for each in labels if _most_sides(each.sampled.values()) > 1]


def _is_where_people_live(draft: ProjectDraft, table: TableDraft, place: TableDraft) -> bool:
    """A customer's country says nothing of the currency that they paid in. A shop's does."""
    shops = (each for each in draft.parents(table) if mentions(each.nouns) & {"store", "company", "entity"})
    return place.is_of("places") and not any(place in draft.parents(each) for each in shops)


def _beside(amount: Amount, category: Category) -> dict[Any, str] | None:
    """Its stored values, without the blank of an order's later lines if those never have the amount."""
    draft, table, stored = category.draft, amount.table, category.stored
    if not stored or category.table is not table or category.column.name not in table.on_first_lines:
        return stored
    own, other = map(draft.spelling.name, (amount.column.name, category.column.name))
    if draft.tests.share(table.source, draft.workspace.engine.syntax.parse(f"{other} IS NULL AND {own} <> 0")) != 0:
        return stored
    return {value: meaning for value, meaning in stored.items() if value is not None}


def _finest(sides: list[Category]) -> list[Category]:
    """Where each subtype has one type, a split by the subtype is a split by the type too."""

    def follows_from(coarse: Category, fine: Category) -> bool:
        if coarse.table is not fine.table or len(coarse.sampled) >= len(fine.sampled):
            return False
        guess = ConstantWithin(coarse.column.name, fine.column.name, counts_nulls=True)
        return bool(coarse.draft.tests.holds(coarse.table.source, guess))

    return [each for each in sides if not any(follows_from(each, other) for other in sides)]


def _names_the_measure(category: Category, amount: Amount) -> bool:
    """In rows of a name and a value, a few names recur, and each is another measure."""
    is_pair = word_list("splits.measured").has(*category.names) and amount.column.name.lower().startswith("value")
    return is_pair and not category.table.has_own_values(category.column.name, 0.1)


def _add_short_values(category: Category) -> None:
    """People say 实际 for 实际数, and "actual" for Actuals."""
    short = {value: bare_meaning(value) for value in category.sampled if isinstance(value, str) and not category.lookup}
    if values := {value: [word] for value, word in short.items() if word != value.lower() and _most_sides([word])}:
        entries = category.table.column_entries[category.column.name]
        known = entries.get("values", {})
        entries["values"] = known | {value: known.get(value) or words for value, words in values.items()}


def _has_reversals(category: Category) -> bool:
    """A refund is on the other side, whatever the other kinds are called."""
    reversal, meanings = word_lists("splits.documents")["reversal"], category.sampled.values()
    is_kind = word_list("statuses.kind").ends(*category.names) and len(meanings) <= MAX_KINDS
    return is_kind and 0 < sum(reversal.has(bare_meaning(meaning)) for meaning in meanings) < len(meanings)


def _has_earnings(category: Category, amount: Amount) -> bool:
    """A cash book without signs, whose categories are Salary and Groceries."""
    earned = [bool(mentions([meaning]) & {"salary", "revenue"}) for meaning in category.sampled.values()]
    is_unsigned = not any(str(value).startswith("-") for value in amount.table.values(amount.column.name))
    is_book = amount.table.is_of("ledgers") and amount.is_plain and is_unsigned
    return is_book and "category" in mentions(category.names) and any(earned) and not all(earned)


def _tells_editions_apart(category: Category) -> bool:
    """Each edition of a budget has the same lines again."""
    table, own = category.table, category.column.name
    if not word_list("splits.version").has(*category.names):
        return False
    ids = table.identifiers()
    kinds = (each.name for each in table.open_columns() if each.kind == "text" or each in ids)
    lines = [name for name in (*kinds, *table.period_parts, table.time) if name and name in table.cells]
    lines = [name for name in lines if name != own and (name,) != table.key]
    return table.distinct(lines) * 4 <= table.distinct([*lines, own]) * 3


def _accounts(draft: ProjectDraft, amount: Amount) -> list[str]:
    """In double entry every total is 0, unless it is of one account: the thing that differs between the two sides."""
    table, name = amount.table, amount.column.name
    if not any(str(value).startswith("-") for value in table.values(name)):
        return []
    keys = [column.name for column in table.identifiers()]
    entry = next((key for key in keys if draft.tests.holds(table.source, CancelsOut(name, key))), None)
    if entry is None:
        return []
    sides = (each for each in categories_of(draft, table, MAX_ACCOUNTS) if each.column.name != entry)
    likely = sorted(sides, key=lambda each: (not word_list("splits.account").within(*each.names), not each.lookup))
    differing = (each for each in likely if not table.is_constant_within(each.column.name, entry))
    return [each.shown(table).ref for each in islice(differing, 1)]


def _currencies(amount: Amount, nearby: list[list[Category]]) -> list[Category]:
    """The nearest table that has a currency gives it. Where that has one value, it is the amount's unit."""
    table, converted = amount.table, word_list("amounts.converted")
    if table.is_quantity(amount.column) or amount.entries.get("unit") in currency_codes():
        return []
    is_converted = converted.within(*table.names(amount.column))
    for categories in nearby:
        currencies = list(filter(_is_currency, categories))
        if found := [each for each in currencies if converted.within(*each.names) == is_converted]:
            meanings = {meaning.upper() for each in found for meaning in (_beside(amount, each) or {None: ""}).values()}
            if len(meanings) == 1 and meanings <= currency_codes():
                amount.entries.setdefault("unit", min(meanings))
            return found
        if currencies and not is_converted:
            return currencies
    return []


def _with_local_money(draft: ProjectDraft, amount: Amount) -> list[Category]:
    """No currency is recorded, but a rate of exchange is, or one country's or coin's amounts dwarf another's."""
    table, spell = amount.table, draft.spelling
    if word_list("amounts.converted").within(*table.names(amount.column)):
        return []
    rates = (each for each in table.open_columns() if word_list("amounts.conversion").ends(*table.names(each)))
    if rate := next((each for each in rates if each.kind in NUMERIC and len(set(table.values(each.name))) > 1), None):
        term, factor = (
            amount.term or spell.column(table.source, amount.column.name),
            spell.column(table.source, rate.name),
        )
        options = [
            Option(wording(f"option.{key}"), {"sql": replace(amount, term=f"{term} {sign} {factor}").sql(draft)})
            for key, sign in (("times_rate", "*"), ("by_rate", "/"))
        ]
        text = wording("question.rate", column=table.title(amount.column), rate=table.title(rate))
        name = table.question_name(amount.column.name, "rate")
        amount.doubts.append(Doubt(name, text, [Option(wording("option.yes")), *options]))
        return []
    nearby = (each for own in (table, *draft.ancestors(table, depth=1)) for each in categories_of(draft, own))
    countries = (each for each in nearby if mentions(each.names) & {"country", "market"} or _are_tickers(each))
    are_single = (table.is_of("events") or amount.is_plain) and bool(table.key) and not amount.quantity
    return [each for each in countries if are_single and differ_in_size(amount, each)][:1]


def _are_tickers(category: Category) -> bool:
    return all(value.isalpha() and value.isupper() and 2 < len(value) < 6 for value in category.sampled.values())


def _ask_about_whole_currencies(amount: Amount, currency: Category) -> None:
    """Yen have no cents. Some systems store 500 yen as 500 in a column of cents, and others as 50000."""
    stored = currency.stored or currency.sampled
    if not (whole := [value for value, code in stored.items() if word_list("amounts.no_fraction").has(code)]):
        return
    draft, table = currency.draft, amount.table
    if len(whole) == len(stored):
        otherwise = Option(wording("option.no"), {"sql": amount.sql(draft, 1)})
    else:
        otherwise = all_but(currency, whole, stored)
    codes = ", ".join(stored[value].upper() for value in whole)
    text = wording("question.whole_currency", column=table.title(amount.column), codes=codes)
    name = table.question_name(amount.column.name, "currency")
    amount.doubts.append(Doubt(name, text, [Option(wording("option.yes")), otherwise]))


def _is_currency(category: Category) -> bool:
    meanings = category.sampled.values()
    is_named = word_list("splits.currency").ends(*category.names) and category.column.kind != "boolean"
    return bool(meanings or category.stored) and (is_named or (bool(meanings) and all(map(names_money, meanings))))


def _units(amount: Amount, categories: list[Category]) -> Iterator[Category]:
    """A bare `unit` is that of the quantities, a weight_unit that of the weight, and a discount_type may be one."""
    unit, names = word_list("splits.unit"), amount.table.names(amount.column)
    for category in (each for each in categories if word_list("splits.percent").has(*each.sampled.values())):
        if any(name.startswith(subject) for name in names for subject in category.names):
            yield category
    for category in (
        each for each in categories if unit.ends(*each.names) and (each.lookup or each.column.kind == "text")
    ):
        subject = min(map(unit.without, category.names), key=len)
        is_bare = subject in ("", "计量", "product") and (
            amount.table.is_quantity(amount.column) or any(name.endswith("value") for name in names)
        )
        if is_bare or (subject and any(subject in name.split() for name in names)):
            yield category


def _intervals(amount: Amount, nearby: list[list[Category]]) -> list[Category]:
    """10 a month and 120 a year do not make 130. What was paid for them does, and so does a figure for one interval."""
    table, intervals = amount.table, word_lists("splits.intervals").values()
    names = table.names(amount.column)
    has_moved = table.is_of("events") or table.is_of("parts") or word_list("amounts.flow").ends(*names)
    if has_moved or table.is_quantity(amount.column) or any(each.within(*names) for each in intervals):
        return []

    def has_several(meanings: Collection[str]) -> bool:
        return len(meanings) <= MAX_KINDS and _most_sides(meanings, ["intervals"]) > 1

    suggested = (each for own in nearby for each in own if _most_sides(each.sampled.values(), ["intervals"]))
    return [each for each in suggested if has_several((each.stored or each.sampled).values())]


def _has_sides(category: Category, base: TableDraft) -> bool:
    """The first rows or the name suggest it, and the whole column must bear it out."""
    is_own = category.table is base
    is_named = any(word_list(f"splits.{kind}").ends(*category.names) for kind in ("direction", "scenario"))
    flagged = (word_list("flags.filler").without(name) for name in category.names if name.startswith(("is ", "是否")))
    is_named |= bool(_most_sides(list(flagged), ["scenarios"])) and len(category.sampled) <= 2
    if is_named and (is_own or not category.table.is_named):
        return len(category.sampled) <= MAX_KINDS or category.column.kind == "text"
    if word_list("splits.means_of_payment").within(*category.names) or word_list("statuses.column").ends(
        *category.names
    ):
        return False
    if is_own and word_list("splits.marks").has(" ".join(sorted(category.sampled.values()))):
        return len(category.stored or ()) - (None in (category.stored or ())) == 2
    if is_own and any(map(word_list("splits.totals").has, category.sampled.values())):
        return True
    if (
        len(category.sampled) > MAX_KINDS
        or category.column.name == category.table.label
        or not _most_sides(category.sampled.values())
    ):
        return False
    return _most_sides((category.stored or category.sampled).values()) > 1


def _most_sides(meanings: Collection[str], kinds: Collection[str] = SIDES) -> int:
    """On how many sides of one opposition the values are. A few such words among many others are a coincidence."""
    counts = [0]
    for kind in kinds:
        sides = word_lists(f"splits.{kind}")
        taken = [
            side for meaning in meanings for side, listed in sides.items() if listed.has(meaning, bare_meaning(meaning))
        ]
        counts.append(len(set(taken)) if len(taken) * 3 >= len(meanings) else 0)
    return max(counts)
