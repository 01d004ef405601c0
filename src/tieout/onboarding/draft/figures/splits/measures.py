"""Columns that say what an amount is measured in: a currency, a unit, or the interval that it is charged for."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from statistics import median
from typing import Any

from tieout.onboarding.draft.doubts import option
from tieout.onboarding.draft.figures.columns.categories import Category, categories_of
from tieout.onboarding.draft.figures.splits.sides import count_sides
from tieout.onboarding.draft.figures.thresholds import FEW_ROWS, MAX_KINDS, MOST, OTHER_UNIT
from tieout.onboarding.draft.figures.units import names_money
from tieout.onboarding.draft.model import Amount, ProjectDraft
from tieout.onboarding.draft.names import currency_codes
from tieout.onboarding.draft.words import word_list, word_lists
from tieout.project.kinds import NUMERIC
from tieout.questions.glossary import mentions


def currencies(draft: ProjectDraft, amount: Amount, nearby: list[list[Category]]) -> list[Category]:
    """The nearest table that has a currency gives it. Where that has one value, it is the amount's unit."""
    if not amount.is_money or amount.entries.get("unit") in currency_codes():
        return []
    converted = word_list("amounts.converted")
    is_converted = converted.within(*amount.names)
    for categories in nearby:
        every = list(filter(_is_currency, categories))
        found = [each for each in every if converted.within(*each.names) == is_converted]
        codes = {code.upper() for each in found for code in (values_beside(amount, each) or {None: ""}).values()}
        if len(codes) == 1 and codes <= currency_codes():
            amount.entries.setdefault("unit", min(codes))
        if found := found or ([] if is_converted else every):
            for currency in found if amount.parts == 100 else ():
                _ask_about_whole_currencies(amount, currency)
            return found
    return [] if is_converted or _ask_about_rate(draft, amount) else _with_local_money(draft, amount)


def units(amount: Amount, categories: list[Category]) -> Iterator[Category]:
    """A bare `unit` is that of the quantities, a weight_unit that of the weight, and a discount_type may be one."""
    table, unit, names = amount.table, word_list("splits.unit"), amount.names
    is_value = any(name.endswith("value") for name in names)
    for each in categories:
        values = each.sampled.values()
        if word_list("splits.percent").has(*values) and any(name.startswith(tuple(each.names)) for name in names):
            yield each
        elif unit.ends(*each.names) and (each.lookup or each.column.kind == "text"):
            subject = min(map(unit.without, each.names), key=len)
            is_bare = subject in ("", "计量", "product") and (table.is_quantity(amount.column) or is_value)
            are_rooms = word_list("statuses.kind").ends(*each.names) and all(" " in value for value in values)
            if (is_bare and not are_rooms) or (subject and any(subject in name.split() for name in names)):
                yield each
        elif word_list("splits.measured").has(*each.names) and amount.column.name.lower().startswith("value"):
            yield from [] if table.has_own_values(each.column.name, 0.1) else [each]  # rows of a name and a value


def intervals(amount: Amount, nearby: list[list[Category]]) -> list[Category]:
    """10 a month and 120 a year do not make 130. What was paid for them does, and so does a figure for one interval."""
    table, names = amount.table, amount.names
    has_moved = table.is_of("events") or table.is_of("parts") or word_list("amounts.flow").ends(*names)
    if has_moved or not amount.is_money or any(each.within(*names) for each in word_lists("splits.intervals").values()):
        return []
    suggested = (each for own in nearby for each in own if count_sides(each.sampled.values(), ["intervals"]))
    return [e for e in suggested if len(e.known) <= MAX_KINDS and count_sides(e.known.values(), ["intervals"]) > 1]


def values_beside(amount: Amount, category: Category) -> dict[Any, str] | None:
    """Its stored values, without the blank of an order's later lines if those never have the amount."""
    draft, table, stored = category.draft, amount.table, category.stored
    if not stored or category.table is not table or category.column.name not in table.on_first_lines:
        return stored
    own, other = map(draft.spelling.name, (amount.column.name, category.column.name))
    if draft.share(table, f"{other} IS NULL AND {own} <> 0") != 0:
        return stored
    return {value: meaning for value, meaning in stored.items() if value is not None}


def differ_in_size(amount: Amount, category: Category) -> bool:
    """Whether the first rows' amounts under one of its values dwarf those under another, as yen do dollars."""
    table, by, labels = amount.table, category.column.name, {}
    if category.table is not table:
        join = next(each for each in category.draft.joins_from(table) if each.one is category.table)
        by, labels = join.many_columns[0], {str(key): label for key, label in join.one.rows(join.one_columns[0], by)}
    sizes: dict[object, list[float]] = defaultdict(list)
    for value, figures in table.grouped(amount.column.name, by).items():
        sizes[labels.get(value) if labels else value] += (abs(each) for each in figures if each)
    groups = sorted((each for each in sizes.values() if each[1:]), key=median)
    ends = [(median(each),) * 2 if each[FEW_ROWS:] else (min(each), max(each)) for each in groups]
    return any(OTHER_UNIT * low <= high for (_, low), (high, _) in pairwise(ends))


def _is_currency(category: Category) -> bool:
    """Most values suffice, since a few codes, such as MAD and TRY, are also words."""
    values = category.sampled.values()
    if word_list("splits.currency").ends(*category.names) and category.column.kind != "boolean":
        return bool(values or category.stored)
    named = sum(map(names_money, values))
    return named == len(values) > 0 or (named > 1 and named >= MOST * len(values) - 1 and _are_tickers(category))


def _are_tickers(category: Category) -> bool:
    return all(value.isalpha() and value.isupper() and 2 < len(value) < 6 for value in category.sampled.values())


def _ask_about_rate(draft: ProjectDraft, amount: Amount) -> bool:
    """No currency is recorded, but a rate of exchange is, and it varies."""
    table, spell = amount.table, draft.spelling
    rates = (each for each in table.open_columns() if word_list("amounts.conversion").ends(*table.names(each)))
    if rate := next((each for each in rates if each.kind in NUMERIC and len(set(table.values(each.name))) > 1), None):
        term, factor = (spell.column(table.source, each.name) for each in (amount.column, rate))
        times, by = (replace(amount, term=f"{amount.term or term} {sign} {factor}").sql(draft) for sign in "*/")
        options = [option("times_rate", {"sql": times}), option("by_rate", {"sql": by})]
        amount.ask("rate", [option("yes"), *options], rate=table.title(rate))
    return rate is not None


def _with_local_money(draft: ProjectDraft, amount: Amount) -> list[Category]:
    """No currency is recorded, but one country's or coin's amounts dwarf another's."""
    table = amount.table
    if not (table.is_of("events") or amount.is_plain) or not table.key or amount.quantity:
        return []
    nearby = (each for own in (table, *draft.ancestors(table, depth=1)) for each in categories_of(draft, own))
    countries = (each for each in nearby if mentions(each.names) & {"country", "market"} or _are_tickers(each))
    return [each for each in countries if differ_in_size(amount, each)][:1]


def _ask_about_whole_currencies(amount: Amount, currency: Category) -> None:
    """Yen have no cents. Some systems store 500 yen as 500 in a column of cents, and others as 50000."""
    stored = currency.known
    if whole := [value for value, code in stored.items() if word_list("amounts.no_fraction").has(code)]:
        undivided = option("no", {"sql": amount.sql(currency.draft, 1)})
        options = [option("yes"), undivided if len(whole) == len(stored) else currency.all_but(whole)]
        amount.ask("whole_currency", options, name="currency", codes=", ".join(stored[each].upper() for each in whole))
