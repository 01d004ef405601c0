"""Metrics that questions reach without naming them: averages, a margin, and other counts than that of the rows."""

import re
from collections.abc import Iterator
from itertools import islice

from tieout.catalog import Column
from tieout.language.nouns import plural
from tieout.language.scripts import Language, script_of
from tieout.onboarding.draft.figures.event_metrics import counts_by_date, times_between
from tieout.onboarding.draft.figures.main_amounts import main_amounts
from tieout.onboarding.draft.figures.units import whether_scaled
from tieout.onboarding.draft.model import Aggregate, Amount, ProjectDraft, StarterMetric, TableDraft
from tieout.onboarding.draft.names import id_subject, join_words, without_unit
from tieout.onboarding.draft.words import word_list
from tieout.project.kinds import NUMERIC
from tieout.questions.glossary import meanings, mentions, section_of, without_ending

MAX_TABLES = 40
MAX_CODES = 12
MAX_EACH = 5
"""Of each kind, for one table."""
MAX_PARENTS, MIN_PARENTS = 2, 5
"""How many tables an average is drafted per, and how many rows make one more than a list of kinds."""
MAX_OF_ATTRIBUTES = 30
_NO_READING = re.compile(r"-9{2,}(\.[09]+)?")
"""What surveys and instruments write for a missing value."""
EXTREMES = (("MAX", "maximum", "最大值"), ("MIN", "minimum", "最小值"))
KINDS = {"type", "method", "level", "result", "reason", "source"}
"""Nobody asks how many payment types there are."""
UNITLESS = {"score", "rating", "satisfaction", "age", "duration", "tenure"}
RANGED = {"price", "score", "age", "salary", "rating"}
"""What people ask the highest and the lowest of, for each group."""


def further_metrics(
    draft: ProjectDraft, tables: list[TableDraft], first: list[StarterMetric]
) -> Iterator[StarterMetric]:
    for table in tables[:MAX_TABLES]:
        own = [starter for starter in first if starter.table is table]
        amounts = [amount for amount in draft.amounts if amount.table is table and not amount.quantity]
        counts = [starter.sql for starter in own if starter.sql.startswith("COUNT(")]
        if table.extends or (
            counts and "DISTINCT" not in counts[0]
        ):  # a row is one of the things that the table is named for
            yield from islice(_averages_of_amounts(draft, amounts), MAX_EACH)
            yield from counts_by_date(draft, table)
            yield from islice(times_between(draft, table), MAX_EACH)
        yield from islice(_counts_of_doers(draft, table), MAX_EACH)
        yield from _averages_per_parent(draft, table, amounts, own)
        yield from _margin(draft, amounts)
        yield from _order_value(draft, amounts, own)
        yield from _order_value_of_lines(draft, table)
        yield from islice(_averages_of_attributes(draft, table, amounts), MAX_OF_ATTRIBUTES)
        if table.name in draft.project.data_files or table.are_people:
            yield from islice(_counts_of_values(draft, table, own), MAX_EACH)


def _averages_of_amounts(draft: ProjectDraft, amounts: list[Amount]) -> Iterator[StarterMetric]:
    """Its name says per what, so that it does not take the words of "average sales per month"."""
    for amount in amounts:
        table = amount.table
        is_of_a_line = bool(table.on_first_lines) and amount.column.name not in table.on_first_lines
        if _is_settled(amount) and not amount.repeats and not is_of_a_line:
            own = {"en": without_unit(table.title(amount.column)["en"]), "zh": without_unit(table.word(amount.column))}
            noun = table.commented_noun or join_words(table.noun)
            is_flat = table.name in draft.project.data_files and not table.is_of("events")
            names = [f"单条记录平均{own['zh']}"] if script_of(own["zh"]) == "zh" else []
            names += [f"{noun}单条记录平均{own['zh']}"] if names else []
            names += [f"average {own['en']} per {'record' if is_flat else join_words((table.extends or table).noun)}"]
            names += [f"{noun}平均金额"] if own["zh"] in ("金额", f"{noun}金额") and not is_flat else []
            sql = amount.sql(draft).replace("SUM(", "AVG(", 1)
            average = Aggregate("average", table, amount.column.name)
            yield StarterMetric(table, names, sql, [], dict(amount.entries), list(amount.doubts), average)


def _averages_of_attributes(draft: ProjectDraft, table: TableDraft, amounts: list[Amount]) -> Iterator[StarterMetric]:
    """Of prices, ages and scores, unless they may be in several currencies or units."""
    nearby = (name for each in (table, *draft.ancestors(table)) for c in each.open_columns() for name in each.names(c))
    is_sheet = table.name in draft.project.data_files
    has_units = any(word_list("splits.currency").ends(name) or word_list("splits.unit").ends(name) for name in nearby)
    # A number that may not add up at all, such as a grade, has an average either way.
    sums = (each for each in amounts if not any(doubt.name.endswith("adds_up") for doubt in each.doubts))
    sums = (each for each in sums if each.entries.get("over_time") != "none")
    taken = {*table.key, *table.foreign, *table.flags, *(amount.column.name for amount in sums)}
    for column in table.open_columns():
        is_number = column.kind in NUMERIC and column.name not in taken and column not in table.dates
        if (
            is_number
            and id_subject(column.name) is None
            and not table.codes(column)
            and not (has_units and mentions(table.names(column)).isdisjoint(UNITLESS))
            and not any(_NO_READING.fullmatch(str(value)) for value in table.values(column.name))
            and _is_figure(table, column)
        ):
            own, rows = table.word(column), table.rows_title["zh"]
            noun = join_words(table.noun)
            names = (
                [f"平均{own}", f"{rows}平均{own}"]
                if script_of(own) == "zh"
                else [f"average {own}", f"average {noun} {own}"]
            )
            sql = f"AVG({draft.spelling.column(table.source, column.name)})"
            undated = (
                {"undated": True} if table.is_named and not table.is_of("events") and draft.children(table) else {}
            )
            scaled = whether_scaled(table, column, sql)  # its answer rewrites the average alone
            doubts = [*table.status_doubts, *scaled]
            yield StarterMetric(table, names, sql, [], dict(undated), doubts, Aggregate("average", table, column.name))
            for function, en, zh in EXTREMES if (is_sheet or mentions([column.name]) & RANGED) and not scaled else ():
                name = f"各组{own}{zh}" if script_of(own) == "zh" else f"{en} of {own}"
                extreme = function + sql.removeprefix("AVG")
                yield StarterMetric(table, [name], extreme, entries=dict(undated), doubts=doubts)


def _is_figure(table: TableDraft, column: Column) -> bool:
    """The mean of averages or of rates is not the average or the rate of the whole."""
    names, values = table.names(column), table.values(column.name)
    is_figure = any(
        section_of(without_ending(terms)[-1]) == "figures" for name in names for terms in meanings(name) if terms
    )
    is_figure |= word_list("amounts.measured_in").ends(*names)
    is_varied = len(set(values)) > MAX_CODES and not word_list("amounts.no_figure").ends(*names)
    return (is_figure or is_varied) and bool(values) and "average" not in mentions(names)


def _margin(draft: ProjectDraft, amounts: list[Amount]) -> Iterator[StarterMetric]:
    def called(*terms: str) -> list[Amount]:
        return [each for each in amounts if any((term,) in meanings(each.column.name) for term in terms)]

    match called("profit"), called("sale", "revenue"):
        case [profit], [sales] if (
            _is_settled(profit)
            and _is_settled(sales)
            and profit.entries == sales.entries
            and profit.parts == sales.parts
        ):
            name = "利润率" if script_of(profit.column.name) == "zh" else "profit margin"
            sql = f"{profit.sql(draft, 1)} / {sales.sql(draft, 1)}"
            yield StarterMetric(
                sales.table, [name], sql, entries=sales.entries | {"unit": "percent"}, doubts=list(sales.doubts)
            )


def _order_value(draft: ProjectDraft, amounts: list[Amount], first: list[StarterMetric]) -> Iterator[StarterMetric]:
    """Where the rows are the lines of orders, their average is not that of an order."""
    counts = [each for each in first if each.sql.startswith("COUNT(DISTINCT") and "order" in mentions(each.names)]
    sales = [each for each in amounts if mentions([each.column.name]) & {"sale", "revenue", "amount"}]
    sales = [
        each
        for each in sales
        if mentions([each.column.name]) <= {"sale", "revenue", "amount", "order", "line", "paid", "payment"}
    ]
    match counts, sales:
        case [count], [amount] if (
            _is_settled(amount) and all(each in amount.doubts for each in count.doubts) and not amount.repeats
        ):
            yield _per_order(draft, amount, count.sql)


def _order_value_of_lines(draft: ProjectDraft, table: TableDraft) -> Iterator[StarterMetric]:
    """Where an order has no total of its own."""
    whole = draft.whole_of(table)
    if whole and "order" in mentions(whole.nouns) and not main_amounts(draft, whole):
        keys = [join.many_columns for join in draft.joins_from(table) if join.one is whole]
        match keys, [each for each in draft.amounts if each.table is table and each.quantity]:
            case [[key]], [amount] if _is_settled(amount):
                yield _per_order(draft, amount, f"COUNT(DISTINCT {draft.spelling.column(table.source, key)})")


def _per_order(draft: ProjectDraft, amount: Amount, count: str) -> StarterMetric:
    names, sql = ["average order value", "客单价", "average order amount"], f"{amount.sql(draft)} / {count}"
    return StarterMetric(amount.table, names[:1], sql, names[1:], dict(amount.entries), list(amount.doubts))


def _averages_per_parent(
    draft: ProjectDraft, table: TableDraft, amounts: list[Amount], first: list[StarterMetric]
) -> Iterator[StarterMetric]:
    """For "average orders per customer". Its name says that customers with no orders are left out."""
    sums = {
        each.sql(draft)
        for each in main_amounts(draft, table)
        if each in amounts and _is_settled(each) and not each.repeats
    }
    totals = [
        each for each in first if each.sql in sums or (each.sql.startswith("COUNT(") and "DISTINCT" not in each.sql)
    ]
    joins = [each for each in draft.joins_from(table) if not each.many_columns[1:] and each.one is not table]
    joins = [
        each for each in joins if sum(other.one is each.one for other in joins) == 1 and each.one.size > MIN_PARENTS
    ]
    for join in (
        sorted(joins, key=lambda each: -each.one.size)[:MAX_PARENTS] if table.dates and not table.is_named else ()
    ):
        if (name := join.many_columns[0]) in table.protected or {None, 0} & {*table.cells.get(name, [None])}:
            continue
        rows, parent = table.rows_title, join.one.rows_title["zh"]
        for total in (each for each in totals if each.names):
            what = total.names[0]
            is_chinese = script_of(what) == script_of(parent) == "zh"
            called = (
                f"有{rows['zh']}的{parent}的平均{what}"
                if is_chinese
                else f"average {what} per {join_words(join.one.noun)} with {rows['en']}"
            )
            sql = f"{total.sql} / COUNT(DISTINCT {draft.spelling.column(table.source, name)})"
            yield StarterMetric(table, [called], sql, entries=dict(total.entries), doubts=list(table.status_doubts))


def _is_settled(amount: Amount) -> bool:
    """The answer to any other question may rewrite its sum, which a metric made from it would not follow."""
    return "over_time" not in amount.entries and all(doubt in amount.table.status_doubts for doubt in amount.doubts)


def _counts_of_doers(draft: ProjectDraft, table: TableDraft) -> Iterator[StarterMetric]:
    """For "how many customers ordered last month"."""
    joins = [join for join in draft.joins_from(table) if join.one.are_people and not join.many_columns[1:]]
    for join in joins if table.time and not table.is_named else ():
        if sum(other.one is join.one for other in joins) == 1 and join.many_columns[0] not in table.protected:
            language: Language = "zh" if "zh" in map(script_of, join.one.nouns) else "en"
            people, rows = join.one.rows_title[language], table.rows_title[language]
            name = f"有{rows}的{people}数" if language == "zh" else f"distinct {people} in {rows}"
            sql = f"COUNT(DISTINCT {draft.spelling.column(table.source, join.many_columns[0])})"
            yield StarterMetric(table, [name], sql, doubts=list(table.status_doubts))


def _counts_of_values(draft: ProjectDraft, table: TableDraft, first: list[StarterMetric]) -> Iterator[StarterMetric]:
    """A sheet has no table of products to count. Where a thing has an id too, names may repeat and are not counted."""
    subjects = mentions(filter(None, (id_subject(name) for name in table.source.columns)))
    for column in table.open_columns() if table.name in draft.project.data_files else ():
        subject, sql = id_subject(column.name), f"COUNT(DISTINCT {draft.spelling.column(table.source, column.name)})"
        is_free = column.name not in (*table.foreign, *table.key) and all(each.sql != sql for each in first)
        if subject and is_free and subject not in draft.by_noun and section_of(subject) in ("people", "things"):
            yield StarterMetric(table, [f"{subject} count"], sql, [plural(subject)])
    for column in table.open_columns():
        if column.kind != "text" or column in table.dates or column.name in (*table.foreign, table.label):
            continue
        name = word_list("labels.name").without(table.short_name(column.name))
        terms = {terms[-1] for terms in meanings(name) if terms and (len(terms) == 1 or terms[-1] not in KINDS)}
        is_thing = any(section_of(term) in ("people", "things") for term in terms) and terms.isdisjoint(
            {*subjects, "gender", "status"}
        )
        sql = f"COUNT(DISTINCT {draft.spelling.column(table.source, column.name)})"
        if is_thing and name not in draft.by_noun and all(starter.sql != sql for starter in first):
            yield StarterMetric(table, [f"{name}数" if script_of(name) == "zh" else f"{name} count"], sql)
