"""Averages, extremes and ratios."""

import re
from collections.abc import Iterator

from tieout.catalog import Column
from tieout.language.scripts import script_of
from tieout.onboarding.draft.figures.columns.numbers import UNITLESS, is_serial
from tieout.onboarding.draft.figures.dates import whole_of
from tieout.onboarding.draft.figures.metrics.sales import main_amounts
from tieout.onboarding.draft.figures.thresholds import MAX_ATTRIBUTES, MAX_KINDS
from tieout.onboarding.draft.figures.units import whether_scaled
from tieout.onboarding.draft.model import Aggregate, Amount, ProjectDraft, StarterMetric, TableDraft
from tieout.onboarding.draft.names import id_subject, join_words, without_unit
from tieout.onboarding.draft.words import word_list
from tieout.project.kinds import NUMERIC
from tieout.questions.glossary import meanings, mentions, section_of, without_ending

MAX_PARENTS, MIN_PARENTS = 2, 5
"""How many tables an average is drafted per, and how many rows make one more than a list of kinds."""
EXTREMES = (("MAX", "maximum", "最大值"), ("MIN", "minimum", "最小值"))
RANGED = {"price", "score", "age", "salary", "rating"}
"""What people ask the highest and the lowest of, for each group."""
_NO_READING = re.compile(r"-9{2,}(\.[09]+)?")
"""What surveys and instruments write for a missing value."""


def of_amounts(draft: ProjectDraft, table: TableDraft) -> Iterator[StarterMetric]:
    """Its name says per what, so that it does not take the words of "average sales per month"."""
    noun = table.commented_noun or join_words(table.noun)
    is_flat = table.name in draft.project.data_files and not table.is_of("events")
    for amount in _settled(draft, table):
        if not table.on_first_lines or amount.column.name in table.on_first_lines:
            en, zh = without_unit(table.title(amount.column)["en"]), without_unit(table.word(amount.column))
            names = [f"单条记录平均{zh}", f"{noun}单条记录平均{zh}"] if script_of(zh) == "zh" else []
            names += [f"average {en} per {'record' if is_flat else join_words((table.extends or table).noun)}"]
            names += [f"{noun}平均金额"] if zh in ("金额", f"{noun}金额") and not is_flat else []
            starter = amount.starter(names, amount.sql(draft, function="AVG"))
            starter.aggregate = Aggregate("average", table, amount.column.name)
            yield starter


def of_attributes(draft: ProjectDraft, table: TableDraft) -> Iterator[StarterMetric]:
    """Of prices, ages and scores."""
    is_sheet, rows, noun = table.name in draft.project.data_files, table.rows_title["zh"], join_words(table.noun)
    undated = {"undated": True} if table.is_named and draft.children(table) else {}
    for column in _attributes(draft, table)[:MAX_ATTRIBUTES]:
        own, ref = table.word(column), draft.spelling.column(table.source, column.name)
        is_chinese, scaled = script_of(own) == "zh", whether_scaled(table, column, f"AVG({ref})")
        names = [f"平均{own}", f"{rows}平均{own}"] if is_chinese else [f"average {own}", f"average {noun} {own}"]
        average = Aggregate("average", table, column.name)
        yield StarterMetric(table, names, f"AVG({ref})", [], dict(undated), [*table.status_doubts, *scaled], average)
        for function, en, zh in EXTREMES if (is_sheet or mentions([column.name]) & RANGED) and not scaled else ():
            name = f"各组{own}{zh}" if is_chinese else f"{en} of {own}"
            yield StarterMetric(table, [name], f"{function}({ref})", [], dict(undated), list(table.status_doubts))


def margin(draft: ProjectDraft, table: TableDraft) -> Iterator[StarterMetric]:
    def called(*terms: str) -> list[Amount]:
        return [each for each in _settled(draft, table) if {(term,) for term in terms} & {*meanings(each.column.name)}]

    match called("profit"), called("sale", "revenue"):
        case [profit], [sales] if (profit.entries, profit.parts) == (sales.entries, sales.parts):
            name = "利润率" if script_of(profit.column.name) == "zh" else "profit margin"
            yield sales.starter([name], f"{profit.sql(draft, 1)} / {sales.sql(draft, 1)}", unit="percent")


def order_value(draft: ProjectDraft, table: TableDraft, firsts: list[StarterMetric]) -> Iterator[StarterMetric]:
    """Where the rows are the lines of orders, and no table has an order's total, their average is not an order's."""
    whole, amounts = whole_of(draft, table), draft.amounts_of(table)
    if whole and "order" in mentions(whole.nouns) and not main_amounts(draft, whole):
        keys = (key for key, one in draft.keys_from(table) if one is whole)
        counts = [f"COUNT(DISTINCT {draft.spelling.column(table.source, key)})" for key in keys]
        amounts = [each for each in amounts if each.quantity]
    else:
        orders = (each for each in firsts if each.function == "distinct" and "order" in mentions(each.names))
        counts = [each.sql for each in orders if all(doubt.picks_rows for doubt in each.doubts)]
        terms = {each: mentions([each.column.name]) - {"order", "line", "paid", "payment"} for each in amounts}
        amounts = [each for each in amounts if terms[each] and terms[each] <= {"sale", "revenue", "amount"}]
    match counts, amounts:
        case [count], [amount] if amount.is_settled and not amount.repeats:
            starter = amount.starter(["average order value"], f"{amount.sql(draft)} / {count}")
            starter.synonyms += ["客单价", "average order amount"]
            yield starter


def per_parent(draft: ProjectDraft, table: TableDraft, firsts: list[StarterMetric]) -> Iterator[StarterMetric]:
    """For "average orders per customer". Its name says that customers with no orders are left out."""
    if not table.dates or table.is_named:
        return
    sums = {Aggregate("sum", table, e.column.name) for e in _settled(draft, table) if e in main_amounts(draft, table)}
    totals = [each for each in firsts if each.names and (each.aggregate in sums or each.function == "count")]
    keys = [(key, one) for key, one in draft.keys_from(table) if one is not table and one.size > MIN_PARENTS]
    for key, one in sorted(keys, key=lambda each: -each[1].size)[:MAX_PARENTS]:
        for total in () if {None, 0} & {*table.cells.get(key, [None])} else totals:
            what, rows, parent = total.names[0], table.rows_title, one.rows_title["zh"]
            name = f"average {what} per {join_words(one.noun)} with {rows['en']}"
            name = f"有{rows['zh']}的{parent}的平均{what}" if script_of(what) == script_of(parent) == "zh" else name
            sql = f"{total.sql} / COUNT(DISTINCT {draft.spelling.column(table.source, key)})"
            yield StarterMetric(table, [name], sql, entries=dict(total.entries), doubts=list(total.doubts))


def _settled(draft: ProjectDraft, table: TableDraft) -> list[Amount]:
    return [each for each in draft.amounts_of(table) if each.is_settled and not (each.quantity or each.repeats)]


def _attributes(draft: ProjectDraft, table: TableDraft) -> list[Column]:
    """The figures that are not added up, or may not be, unless they may be in several currencies or units."""
    nearby = (name for each in (table, *draft.ancestors(table)) for c in each.open_columns() for name in each.names(c))
    has_units = any(word_list("splits.currency").ends(name) or word_list("splits.unit").ends(name) for name in nearby)
    sums = (each for each in draft.amounts_of(table) if not each.quantity and each.entries.get("over_time") != "none")
    taken = {each.column.name for each in sums if all(doubt.kind != "adds_up" for doubt in each.doubts)}
    taken |= {*table.key, *table.foreign, *table.flags, *(each.name for each in table.dates)}
    return [
        column
        for column in table.open_columns()
        if column.kind in NUMERIC and column.name not in taken and _is_figure(table, column)
        if not (has_units and mentions(table.names(column)).isdisjoint(UNITLESS))
    ]


def _is_figure(table: TableDraft, column: Column) -> bool:
    """The mean of averages or of rates is not the average or the rate of the whole."""
    names, values = table.names(column), table.values(column.name)
    if not values or id_subject(column.name) is not None or table.codes(column) or "average" in mentions(names):
        return False
    is_named = any(section_of(without_ending(terms)[-1]) == "figures" for n in names for terms in meanings(n) if terms)
    is_named |= word_list("amounts.measured_in").ends(*names)
    is_varied = len(set(values)) > MAX_KINDS and not word_list("amounts.no_figure").ends(*names)
    is_figure = is_named or (is_varied and not is_serial(table, column))
    return is_figure and not any(_NO_READING.fullmatch(str(value)) for value in values)
