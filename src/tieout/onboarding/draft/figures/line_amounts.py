"""Quantity times price, for lines that store no amount. A discount is asked about, since its form cannot be told."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from tieout.catalog import Column
from tieout.onboarding.draft.doubts import Doubt, option, withholding, yes_or_withhold
from tieout.onboarding.draft.figures.dates import whole_of
from tieout.onboarding.draft.figures.thresholds import MAX_TRIES, NEARLY_ALL, RESTATED, ROUNDING
from tieout.onboarding.draft.figures.units import set_unit
from tieout.onboarding.draft.model import Amount, ProjectDraft, TableDraft
from tieout.onboarding.draft.words import word_list
from tieout.project.kinds import NUMERIC


def find_line_amounts(draft: ProjectDraft) -> None:
    for table in dict.fromkeys(amount.table for amount in draft.amounts):
        quantity, price = _quantity(draft, table), _price(table)
        if not (quantity and price) or not _holds_lines(draft, table) or _has_amount(draft, table, quantity, price):
            continue
        amount = Amount(table, price, quantity=quantity)
        amount.term = " * ".join(draft.spelling.column(table.source, each.name) for each in (quantity, price))
        set_unit(draft, amount)
        discounts, is_of_one = _discounts(draft, table), _is_price_of_one(draft, amount)
        if (discounts or not is_of_one) and (amount.doubts or amount.parts != 1):  # two answers would each set `sql`
            continue
        if discounts or not is_of_one:
            amount.doubts.append(_which_formula(draft, amount, discounts, is_of_one=is_of_one))
        else:
            draft.assume(table, f"The amount of a row of {table.name} is {quantity.name} × {price.name}.")
        amount.doubts += _before_discounts_of_whole(draft, amount)
        draft.amounts.append(amount)


def adds_up_to(draft: ProjectDraft, line: Amount, whole: TableDraft, total: str) -> bool:
    """Whether, in the first rows, the lines of nearly every order make that column of the order."""
    join = next(each for each in draft.joins_from(line.table) if each.one is whole)
    sums: dict[object, float] = defaultdict(float)
    factors = [each.name for each in (line.column, line.quantity) if each]
    for key, (first, *others) in line.table.numbers(factors, by=join.many_columns[0]):
        sums[key] += first * (others[0] if others else 1)
    totals = whole.numbers([total], join.one_columns[0])
    fits = [abs(sums[key] - own) <= 2 * ROUNDING for key, (own,) in totals if key in sums]
    return sum(fits) > NEARLY_ALL * len(fits)


def _holds_lines(draft: ProjectDraft, table: TableDraft) -> bool:
    """A product has a quantity and a price too, and their product is no sale."""
    is_event = table.is_of("events") or table.is_of("parts") or (table.has_event_time and not draft.children(table))
    return not table.is_named and (is_event or whole_of(draft, table) is not None)


def _numbers(table: TableDraft, named: str) -> list[Column]:
    numbers = (each for each in table.open_columns() if each.kind in NUMERIC and each not in table.identifiers())
    return [each for each in numbers if word_list(f"amounts.{named}").within(*table.names(each))]


def _quantity(draft: ProjectDraft, table: TableDraft) -> Column | None:
    """A level, or a quantity that is in doubt, makes no amount."""
    flows = (each for each in draft.amounts_of(table) if each.is_simple_sum and not each.doubts)
    found = [each.column for each in flows if word_list("amounts.bought").ends(*each.names)]
    return found[0] if len(found) == 1 else None


def _price(table: TableDraft) -> Column | None:
    prices = [each for each in _numbers(table, "any_price") if table.values(each.name)]
    charged = [each for each in prices if not word_list("amounts.other_price").within(*table.names(each))]
    found = charged or (prices if table.is_of_purchases else [])
    return found[0] if len(found) == 1 else None


def _has_amount(draft: ProjectDraft, table: TableDraft, quantity: Column, price: Column) -> bool:
    """One is named so, or is mostly within a discount or a tax of the product."""
    if any(each.table.extends is table and each.is_plain for each in draft.amounts):
        return True
    for amount in (each for each in draft.amounts if each.table is table and each.is_money and not each.repeats):
        rows = [row for _, row in table.numbers([amount.column.name, quantity.name, price.name])]
        near = sum(abs(own) / RESTATED <= abs(count * each) <= abs(own) * RESTATED for own, count, each in rows)
        is_cost = word_list("amounts.charge").ends(*amount.names)
        if amount.is_plain or (near * 2 > len(rows) and not is_cost):
            return True
    return False


def _is_price_of_one(draft: ProjectDraft, amount: Amount) -> bool:
    """Some applications keep a line's total under `price`. Then it would change with the quantity."""
    table, whole = amount.table, whole_of(draft, amount.table)
    assert amount.quantity
    if word_list("amounts.unit_price").within(*amount.names):
        return True
    rows = [row for _, row in table.numbers([amount.column.name, amount.quantity.name])]
    uneven = sum(count.is_integer() and count > 1 and round(price * 100) % count > 0 for price, count in rows)
    if uneven * 5 > len(rows):
        return True  # as a total, it would not come to a whole cent for each
    for item in (name for name in table.dimensions() if name != table.time):
        quantities = defaultdict(set, {each: {1.0} for each in _list_prices(draft, table, item)})
        lines = list(table.numbers([amount.column.name, amount.quantity.name], item))
        for key, (price, count) in lines:
            quantities[key, price].add(count)
        agree = [len(quantities[key, price]) > 1 for key, (price, count) in lines if count > 1]
        if sum(agree) * 2 >= len(agree) > 0:  # an item has one price, whatever the quantity
            return True
    return any(adds_up_to(draft, amount, each.table, each.column.name) for each in draft.amounts if each.table is whole)


def _list_prices(draft: ProjectDraft, table: TableDraft, key: str) -> Iterator[tuple[str, float]]:
    for join in (each for each in draft.joins_from(table) if each.many_columns == (key,)):
        for column in _numbers(join.one, "any_price"):
            yield from ((item, price) for item, (price,) in join.one.numbers([column.name], join.one_columns[0]))


def _discounts(draft: ProjectDraft, table: TableDraft) -> dict[Column, float]:
    """Those that are ever given, each with its greatest size."""
    columns = _numbers(table, "discount")
    extents = draft.tests.extents(table.source, [each.name for each in columns])

    def greatest(column: Column) -> float:
        try:
            return max(abs(float(end or 0)) for end in extents[column.name][1:])
        except (KeyError, ValueError):
            return float("inf")

    return {column: size for column in columns if (size := greatest(column))}


def _which_formula(draft: ProjectDraft, amount: Amount, discounts: dict[Column, float], *, is_of_one: bool) -> Doubt:
    table = amount.table
    assert amount.quantity
    titles = {"quantity": table.title(amount.quantity), "price": table.title(amount.column)}
    options = [
        option(key, {"sql": sql}, **titles, discount=table.title(column))
        for column, greatest in list(discounts.items())[:MAX_TRIES]
        for key, sql in _discounted(draft, amount, column, greatest)
    ]
    options.append(option("product", None, **titles))
    options += [] if is_of_one else [option("price_alone", {"sql": replace(amount, term="").sql(draft)}, **titles)]
    return table.doubt("line_amount", ["amount"], [*options, withholding("none")])


def _discounted(draft: ProjectDraft, amount: Amount, column: Column, greatest: float) -> Iterator[tuple[str, str]]:
    assert amount.quantity
    off, quantity = (draft.spelling.column(amount.table.source, each.name) for each in (column, amount.quantity))
    forms = {
        "less_share": greatest <= 1 and f"* (1 - COALESCE({off}, 0))",
        "times_share": greatest <= 1 and f"* COALESCE({off}, 1)",
        "less_percent": 1 < greatest <= 100 and f"* (1 - COALESCE({off}, 0) / 100.0)",
        "less_amount": f"- ABS(COALESCE({off}, 0))",
        "less_each": f"- {quantity} * ABS(COALESCE({off}, 0))",
    }
    return ((key, replace(amount, term=f"{amount.term} {form}").sql(draft)) for key, form in forms.items() if form)


def _before_discounts_of_whole(draft: ProjectDraft, amount: Amount) -> Iterator[Doubt]:
    """With no total on the order, its lines would be taken for what it came to."""
    whole = whole_of(draft, amount.table)
    if whole and not any(each.table is whole and each.is_plain for each in draft.amounts):
        for column in list(_discounts(draft, whole))[:1]:
            titles = {"rows": whole.rows_title, "column": whole.title(column)}
            yield amount.table.doubt("gross", ["gross"], yes_or_withhold(), **titles)
