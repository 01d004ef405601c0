"""What people mean by "sales", "spending" or a table's noun, where no column has that name."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from tieout.language.scripts import script_of
from tieout.onboarding.draft.doubts import option
from tieout.onboarding.draft.figures.columns.categories import Category, categories_of
from tieout.onboarding.draft.figures.dates import whole_of
from tieout.onboarding.draft.figures.line_amounts import adds_up_to
from tieout.onboarding.draft.figures.thresholds import FEW_NEGATIVES
from tieout.onboarding.draft.model import Amount, ProjectDraft, StarterMetric, TableDraft
from tieout.onboarding.draft.names import Words
from tieout.onboarding.draft.words import word_list, word_lists
from tieout.questions.glossary import meanings

SALES = ("sales", "revenue", "sales amount", "销售额", "销售金额", "营业额")
SPENDING = ("spending", "spend", "支出")
INCOME = ("income", "money in", "收入")
OF_PRODUCTS = ("product sales", "product revenue", "商品销售额")
UNITS_SOLD = ("units sold", "销量", "销售数量")
PURCHASES = ("purchase amount", "采购金额", "采购额")


def main_amounts(draft: ProjectDraft, table: TableDraft) -> list[Amount]:
    """Where there are several, such as a total and a subtotal, the asker is asked which."""
    money = [each for each in draft.amounts if table in (each.table, each.table.extends)]
    money = [each for each in money if each.is_money and not each.repeats]
    plain = [each for each in money if each.is_plain]
    rivals = (each for each in money if word_list("amounts.rival").within(*each.names))
    return list(dict.fromkeys((*plain, *rivals))) if plain else []


def words_for_sales(draft: ProjectDraft) -> dict[Amount, tuple[str, ...]]:
    """An order's lines stand for it where they add up to its total, since they can be split by product too."""
    names = (name for each in draft.amounts if not each.table.is_named for name in each.names)
    if word_list("amounts.sales").ends(*names):
        return {}
    by_whole: dict[TableDraft, dict[TableDraft, list[Amount]]] = defaultdict(dict)
    for table in dict.fromkeys(each.table.extends or each.table for each in draft.amounts):
        whole = whole_of(draft, table) or table
        is_line = table.is_of("parts") or any(table.is_quantity(each.column) for each in draft.amounts_of(table))
        if (whole is table or is_line) and _holds_sales(table, whole) and (own := main_amounts(draft, table)):
            by_whole[whole][table] = own
    found: dict[Amount, tuple[str, ...]] = {}
    for whole, amounts in by_whole.items():
        totals = amounts.pop(whole, [])
        lines = [each for own in amounts.values() for each in own]
        found |= dict.fromkeys(lines, OF_PRODUCTS)
        is_same = len(lines) == 1 and not any(each.table.extends for each in (*lines, *totals))
        is_same = is_same and all(adds_up_to(draft, lines[0], whole, each.column.name) for each in totals)
        found |= {each: (*SALES, *found.get(each, ())) for each in (lines if is_same or not totals else totals)}
    return found


def side_metrics(draft: ProjectDraft, first: list[StarterMetric]) -> Iterator[StarterMetric]:
    """Where one table holds sales and purchases, each is a metric. A word that another metric has is left to it."""
    taken = {word for starter in first for word in (*starter.names, *starter.synonyms)}
    for amount in (each for each in draft.amounts if each.split_by and _is_main(draft, each)):
        tables = filter(None, (amount.table, whole_of(draft, amount.table)))
        splits = (
            each for table in tables for each in categories_of(draft, table) if each.column.ref in amount.split_by
        )
        for category in splits:
            for value, words in _sides(amount, category):
                if taken.isdisjoint(words) and (metric := _metric(draft, amount, category, value, words)):
                    yield metric
    for amount in (each for each in draft.amounts if each.is_money and not each.split_by and _is_main(draft, each)):
        yield from _sides_by_sign(draft, amount) if taken.isdisjoint((*SALES, *SPENDING, *INCOME)) else ()


def _sides_by_sign(draft: ProjectDraft, amount: Amount) -> Iterator[StarterMetric]:
    """As in a bank statement, whose plain sum is the net. A card's statement gives spending the other sign."""
    table, name, total = amount.table, amount.column.name, amount.sql(draft)
    share = draft.share(table, f"{draft.spelling.name(name)} < 0") if table.has_negatives(name) else None
    if not share or not FEW_NEGATIVES <= share < 1:
        return
    column = draft.spelling.column(table.source, name)
    negative, positive = {"sql": f"-{total}", "where": f"{column} < 0"}, {"sql": total, "where": f"{column} > 0"}

    def starter(words: Words, **keys: str) -> StarterMetric:
        called = next(word for word in words if script_of(word) == script_of(name))
        return replace(amount.starter([called], **keys), synonyms=list(words))

    if share >= 0.5:
        draft.assume(table, f"Spending is where {amount.column.ref} is negative, and income where it is positive.")
        yield from (starter(SPENDING, **negative), starter(INCOME, **positive))
    else:
        spending = starter(SPENDING, sql=total)
        options = [option("negative_rows", negative), option("positive_rows", positive), option("net")]
        spending.doubts.append(table.doubt("sign", [name, "sign"], options, column=table.title(amount.column)))
        yield spending


def _holds_sales(table: TableDraft, whole: TableDraft) -> bool:
    nouns = [word_list("tables.parts").without(noun) for noun in (*whole.nouns, *whole.other_nouns)]
    return word_list("tables.sales").has(*nouns) and not (table.is_of_purchases or whole.is_of_purchases)


def _is_main(draft: ProjectDraft, amount: Amount) -> bool:
    table = amount.table
    if amount.repeats or amount.quantity or not (amount.is_simple_sum and amount.is_settled):
        return False
    if amount.is_money:
        return main_amounts(draft, table) == [amount] and not whole_of(draft, table)
    return table.is_of("parts") and word_list("amounts.bought").has(*amount.names)


def _sides(amount: Amount, category: Category) -> Iterator[tuple[Any, Words]]:
    """Each needs a single value. Beside 销售, a 零售 would be sales too, and a 销售订单 would not."""
    stored = {value: meaning for value, meaning in (category.stored or {}).items() if meaning}
    done = {value: meaning for value, meaning in stored.items() if not word_list("splits.not_done").within(meaning)}
    for term, words in (("sale", SALES if amount.is_money else UNITS_SOLD), ("purchase", PURCHASES * amount.is_money)):
        values = [value for value, meaning in done.items() if word_lists("splits.trades")[term].within(meaning)]
        if words and len(values) == 1 and (term,) in meanings(stored[values[0]]):
            yield values[0], words
    sides = word_lists("splits.directions")
    outward = [value for value, meaning in stored.items() if sides["outward"].has(meaning)]
    are_known = all(any(side.has(meaning) for side in sides.values()) for meaning in stored.values())
    is_cashbook = amount.table.is_of("ledgers") and amount.is_money and are_known
    if is_cashbook and len(outward) == 1 and word_list("splits.spent").has(stored[outward[0]]):
        yield outward[0], (*SPENDING, "expenses")


def _metric(draft: ProjectDraft, amount: Amount, category: Category, value: Any, words: Words) -> StarterMetric | None:
    """Some applications store purchases with a minus sign. With both signs, what the side came to is not known."""
    spell, literal = draft.spelling, category.literal(value)
    own = f" AND {spell.name(category.column.name)} = {literal}" if category.table is amount.table else ""

    def never(comparison: str) -> bool:
        return draft.share(amount.table, f"{spell.name(amount.column.name)} {comparison}{own}") == 0

    is_positive = never("< 0")
    if not (is_positive or (words == PURCHASES and never("> 0"))):
        return None
    sql = amount.sql(draft) if is_positive else f"-{amount.sql(draft)}"
    where = f"{spell.column(category.table.source, category.column.name)} = {literal}"
    name = next(word for word in words if script_of(word) == script_of(category.with_meanings([value])[value]))
    draft.assume(amount.table, f"“{name}” is {sql} where {where}.")
    return replace(amount.starter([name], sql, where=where), synonyms=list(words))
