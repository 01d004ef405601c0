"""Starter metrics: counts of things, and the amounts that were found, with the questions that they wait for."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from tieout.app.definitions.hypotheses import ConstantWithin
from tieout.app.definitions.word_list import LEVELS
from tieout.engines.files.reports.figures import is_figure
from tieout.language.identifiers import words
from tieout.language.nouns import plural, singular
from tieout.language.scripts import script_of
from tieout.onboarding.draft.doubts import Doubt, Option
from tieout.onboarding.draft.figures.doubt_untested import doubt_untested
from tieout.onboarding.draft.figures.first_lines import count_of_first_lines
from tieout.onboarding.draft.figures.further_metrics import further_metrics
from tieout.onboarding.draft.figures.main_amounts import SPENDING, main_amounts, words_for_sales
from tieout.onboarding.draft.figures.restated import is_restated
from tieout.onboarding.draft.figures.side_metrics import side_metrics
from tieout.onboarding.draft.messages import wording
from tieout.onboarding.draft.model import Aggregate, Amount, Commented, ProjectDraft, StarterMetric, TableDraft
from tieout.onboarding.draft.names import bracketed, id_subject, in_words, join_words, without_unit
from tieout.onboarding.draft.words import word_list
from tieout.questions.lexicon import words_for
from tieout.questions.text import key
from tieout.questions.tokenizer import WEAK
from tieout.questions.words import common_words

MAX_TABLES = 100
OWED = ("outstanding balance", "outstanding amount", "amount outstanding")
HOURS = ("hours", "工时")

_RECORDS = {"sale": "sales record", "销售": "销售记录"}  # "total sales" and 销售数量 ask for no count of rows


def add_metrics(draft: ProjectDraft) -> None:
    sums, sales = defaultdict(list), words_for_sales(draft)
    for amount in draft.amounts:
        starter = _line_amount(draft, amount) if amount.quantity else _sum(draft, amount)
        starter.synonyms += sales.get(amount, ())
        sums[amount.table].append(starter)
        if amount.split_by:
            amount.table.column_entries[amount.column.name]["split_by"] = Commented(amount.split_by, "data_evidence")
        if amount.ranked_across:
            amount.table.column_entries[amount.column.name]["ranked_across"] = amount.ranked_across
    ranked = sorted(
        draft.measurable, key=lambda t: (not sums[t], not t.time, not t.key, -len(draft.children(t)), -t.size)
    )
    starters = [starter for table in ranked[:MAX_TABLES] for starter in (*sums[table], *counts_of(draft, table))]
    starters += [*side_metrics(draft, starters), *further_metrics(draft, ranked, starters)]
    doubt_untested(draft)  # only now, since the counts have tests of their own
    taken = {key(word) for name, spec in draft.project.metrics.items() for word in words_for(name, spec)}
    wanted = Counter(word for starter in starters for word in {*map(key, (*starter.names, *starter.synonyms))})

    def free(words: list[str]) -> list[str]:
        return [word for word in dict.fromkeys(words) if word and wanted[key(word)] == 1 and key(word) not in taken]

    waiting: dict[str, tuple[Doubt, list[str]]] = {}
    for starter in starters:
        if names := free(starter.names):
            name = names[0].replace(" ", "_")
            # A word that two metrics share is kept by both, so that the asker is asked which.
            others = dict.fromkeys(word for word in (*names[1:], *starter.synonyms) if key(word) not in taken)
            synonyms = [word for word in others if key(word) != key(names[0])]
            # A report calls a metric by its first synonym.
            first = [names[0]] if any(script_of(word) == script_of(name) for word in synonyms) else []
            _set_time(draft, starter)
            entries = {
                "sql": starter.sql,
                **starter.entries,
                "synonyms": [*first, *synonyms],
                "source": "data_evidence",
            }
            draft.metrics[name] = {each: value for each, value in entries.items() if value}
            draft.base_tables[name] = starter.table
            if starter.aggregate and "where" not in starter.entries:
                draft.metric_for.setdefault(starter.aggregate, name)
            for doubt in (*starter.doubts, *starter.table.doubts):
                waiting.setdefault(doubt.name, (doubt, []))[1].append(name)
    draft.questions = {name: doubt.entries(metrics) for name, (doubt, metrics) in waiting.items()}


def _set_time(draft: ProjectDraft, starter: StarterMetric) -> None:
    """Order lines take their time from the order. Where the date is in doubt, one stands in until that is answered."""
    table, whole = starter.table, draft.whole_of(starter.table)
    if "time" not in starter.entries and any(doubt.is_of_today for doubt in starter.doubts):
        starter.entries["undated"] = True
    if table.grain and "undated" not in starter.entries:
        starter.entries["finest_grain"] = table.grain
    if starter.entries.keys() & {"time", "undated"}:
        return
    dated = whole if whole and (whole.time or whole.possible_times) and not table.has_event_time else table
    if dated.possible_times:
        starter.entries["time"] = dated.possible_times[0].ref
        starter.doubts.append(_which_time(draft, dated))
    elif dated is not table:
        starter.entries["time"] = f"{dated.name}.{dated.time}"


def _which_time(draft: ProjectDraft, table: TableDraft) -> Doubt:
    options = [
        Option(table.title(column), {"time": column.ref}, {"tables": {table.name: {"time": column.name}}})
        for column in table.possible_times[:8]
    ]
    for parent in (each for each in draft.ancestors(table, depth=1) if each.has_event_time and not each.is_named):
        time = parent.source.columns[parent.time or ""]
        text = wording("option.parent_date", column=parent.title(time), rows=parent.rows_title)
        options.append(Option(text, {"time": time.ref}))
    options.append(Option(wording("option.no_date"), {"undated": True}))
    return Doubt(table.question_name("time"), wording("question.time", rows=table.rows_title), options, "periods")


def _line_amount(draft: ProjectDraft, amount: Amount) -> StarterMetric:
    table, whole = amount.table, draft.whole_of(amount.table)
    has_total = whole and main_amounts(draft, whole)
    nouns = [*table.nouns[::-1], *(whole.nouns if whole and not has_total else ())]
    names = [f"{noun}金额" if script_of(noun) == "zh" else f"{noun} amount" for noun in nouns]
    return StarterMetric(table, names, amount.sql(draft), [], dict(amount.entries), list(amount.doubts))


def _sum(draft: ProjectDraft, amount: Amount) -> StarterMetric:
    table, column = amount.table, amount.column
    noun = ("sales",) if table.noun == ("sale",) else (table.extends or table).noun
    own, commented = without_unit(table.short_name(column.name)), table.names(column)[1:]
    if any(each != column and without_unit(table.short_name(each.name)) == own for each in table.open_columns()):
        # As amount_usd beside amount, and Revenue (Budget) beside Revenue (Actual).
        own = join_words([*words(bracketed(column.name)), table.short_name(column.name)])
    in_brackets = [word for word in [bracketed(column.name)] if word_list("amounts.flow").has(word)]
    noun = noun[:-1] if singular(own) == noun[-1] and noun[1:] else noun  # not "page view views"
    noun = noun[:-1] if noun[1:] and own.split()[:1] == [noun[-1]] else noun
    in_full = own if own.startswith(join_words(table.noun)) else join_words((*noun, own))
    if own == "数量" and word_list("tables.counted").has(*noun):  # 订单数量 asks how many orders there are
        in_full = join_words((*noun, "中的", own))
    called = [*in_brackets, *commented, own, own.replace("qty", "quantity"), _without_owner(table, own)]
    if table.name in draft.project.data_files:  # a commission amount is a commission
        called += filter(word_list("amounts.charge").has, [own.removesuffix(" amount")])
    called += table.figure(column).synonyms
    called += HOURS if amount.entries.get("unit") == "hours" else ()
    if "undated" in amount.entries:  # the current stock is the stock
        called += [word_list("amounts.now").without(name) for name in table.names(column) if LEVELS.within(name)]
        is_owed = own == "balance" and word_list("tables.owed").ends(*(table.extends or table).nouns)
        called += OWED if is_owed else ()
    unclaimed = [] if is_restated(draft, amount) else [word for word in called if _is_free_word(draft, word)]
    is_vague = not _gives_way(own) or bool(table.prefix)
    short = [own] if own in unclaimed and (not is_vague or _is_unnamed(draft, table)) else []
    chinese = [word for word in unclaimed if script_of(word) == "zh"]
    owned = [
        table.commented_noun + word for word in commented if script_of(table.commented_noun) == script_of(word) == "zh"
    ]
    names = [
        *chinese,
        *(word for word in unclaimed if word == table.readings.get(column.name)),
        *in_brackets,
        *short,
        *(word for word in owned if word.count(table.commented_noun) == 1 and word[-2:] not in table.commented_noun),
        in_full,
    ]
    money = [each for each in draft.amounts if each.table is table and not table.is_quantity(each.column)]
    money = [each for each in money if not each.repeats]
    if [each for each in draft.amounts if each.table is table] == [amount]:  # 库存 names the one level in its table
        unclaimed += filter(LEVELS.has, table.nouns)
    if amount.is_plain and (table.extends or own.partition(" ")[0] == id_subject(next(iter(table.key), ""))):
        unclaimed.append(f"{join_words((table.extends or table).noun)} amount")
    if [amount] in (money, main_amounts(draft, table)):  # 费用多少 asks for the one amount in a table of expenses
        for word in filter(word_list("amounts.rows_of_money").has, table.nouns):
            unclaimed += [plural(word), word] if word == in_words(table.source.info.name) else [plural(word)]
        unclaimed += SPENDING if _holds_expenses(table) else ()
    total = Aggregate("sum", table, column.name)
    return StarterMetric(table, names, amount.sql(draft), unclaimed, dict(amount.entries), list(amount.doubts), total)


def _holds_expenses(table: TableDraft) -> bool:
    """By its noun, or by a column such as expense_type beside a supplier."""
    expenses, firsts = (
        word_list("tables.expenses"),
        (table.short_name(name).split()[:1] for name in table.source.columns),
    )
    return expenses.has(*table.nouns) or (table.is_of_purchases and any(expenses.has(*first) for first in firsts))


def _without_owner(table: TableDraft, name: str) -> str:
    """The "net revenue" of product_net_revenue, beside a product_id. "Deferred revenue" stays whole."""
    owner, _, rest = name.replace("qty", "quantity").partition(" ")
    owners = {id_subject(column.name) for column in table.identifiers()}
    bare = " ".join(word for word in rest.split() if not word_list("splits.unit").has(word))
    is_figure = word_list("amounts.flow").ends(bare) or bare == "quantity"
    return bare if owner in owners and is_figure else name


def _is_free_word(draft: ProjectDraft, word: str) -> bool:
    """Whether a metric may take a word that the grammar uses too. A file's header may take a word for an amount."""
    is_amount = not _gives_way(word) and common_words()[key(word)].classes.keys() <= {"amount", "money", "count_suffix"}
    return _gives_way(word) or (is_amount and bool(draft.project.data_files))


def _gives_way(word: str) -> bool:
    """Whether the grammar can do without it, as it can without "grand total" and not without "total"."""
    known = common_words().get(key(word))
    return known is None or known.classes.keys() <= WEAK or known.classes == {"scale": "hour"} or " " in word


def counts_of(draft: ProjectDraft, table: TableDraft) -> Iterator[StarterMetric]:
    """A table that is named for orders, and has a row for each of their lines, is counted by the order's number."""
    if len(table.foreign) > 1 and table.foreign >= set(table.key or table.source.columns):  # it links other tables
        return
    if table.extends or _holds_tallies(table) or LEVELS.has(*table.nouns):
        return
    if LEVELS.ends(*table.nouns) and any(LEVELS.within(*table.names(each.column)) for each in draft.amounts_of(table)):
        return
    ids = {id_subject(each.name) or table.short_name(each.name): each.name for each in table.identifiers()}
    ids = {subject: name for subject, name in ids.items() if name not in table.foreign}
    noun, doubts, count = join_words(table.noun), [], Aggregate("count", table)
    own_key = table.key[0] if len(table.key) == 1 and table.key[0] not in table.protected else None
    sql = f"COUNT({draft.spelling.table(table.source)}.{draft.spelling.name(own_key) if own_key else '*'})"
    if (number := ids.get(noun) or (table.is_of("events") and (table.repeated_key or _own_number(table)))) and (
        not table.key or draft.probes.repeats(table.source, [number])
    ):
        rows, sql = sql, f"COUNT(DISTINCT {draft.spelling.column(table.source, number)})"
        doubts, count = _whether_distinct(draft, table, number, rows), Aggregate("distinct", table, number)
    own = _RECORDS.get(noun, noun)
    if _is_unnamed(draft, table) and noun not in ids and noun != table.short_name(table.label or ""):
        own = "记录" if any(script_of(name) == "zh" for name in table.source.columns) else "record"
    names = [_count_of(word) for word in (table.commented_noun, own) if word == own or script_of(word) == "zh"]
    # Last month's orders are those of that month, but last month's customers may be the new or the active ones.
    others = () if table.is_named or own != noun else (table.source.info.name, *table.other_nouns)
    synonyms = [_count_of(word) for word in others if script_of(word) == script_of(noun)]
    if not table.on_first_lines:
        yield StarterMetric(table, names, sql, synonyms, doubts=[*doubts, *table.status_doubts], aggregate=count)
    elif counted := count_of_first_lines(draft, table):
        entries = {"dimensions": [*table.on_first_lines, *table.on_all_lines]}
        yield StarterMetric(table, names, counted, synonyms, entries, list(table.status_doubts))
    for subject, name in ids.items():
        is_counted = word_list("tables.counted").has(subject) and 0 not in table.values(name)  # 0 stands for none
        if is_counted and subject not in draft.by_noun and subject != noun:
            sql = f"COUNT(DISTINCT {draft.spelling.column(table.source, name)})"
            synonyms = [plural(subject)] if id_subject(name) else []
            # The customer of a cancelled order is still a customer.
            doubts = list(table.status_doubts) if word_list("tables.events").has(subject) else []
            yield StarterMetric(table, [_count_of(subject)], sql, synonyms, doubts=doubts)


def _own_number(table: TableDraft) -> str | None:
    """A first column such as Name or Ref, whose codes repeat only on rows of one moment."""
    first = next(iter(table.source.columns.values()))
    is_own = first in table.identifiers() and word_list("labels.own_number").has(*table.names(first))
    return first.name if is_own and table.is_constant_within(table.time or "", first.name) else None


def _holds_tallies(table: TableDraft) -> bool:
    """A row of page_views that has a column of views is not one view."""
    counter, own = word_list("amounts.tally"), {"", table.noun[-1], *table.nouns}
    names = (table.short_name(each.name) for each in table.open_columns() if each.kind == "integer")
    counts = [name for name in names if counter.ends(name) or singular(name) != name]
    texts = (each.name for each in table.open_columns() if each.kind == "text" and each not in table.dates)
    for name in (each for each in texts if singular(table.short_name(each)) in table.nouns):  # with words among them
        values = table.values(name)
        counts += [table.short_name(name)] * (len(values) > 2 * sum(not is_figure(str(v)) for v in values) > 0)
    return not table.is_named and any(counter.without(name) in own for name in counts)


def _whether_distinct(draft: ProjectDraft, table: TableDraft, number: str, rows: str) -> list[Doubt]:
    """The lines of an order share its date. A match's number starts again in each tournament, and its rows do not."""
    is_id = in_words(number).endswith("id")
    if is_id or not table.time or draft.tests.holds(table.source, ConstantWithin(table.time, number, 0)) is not False:
        draft.assume(table, f"{table.rows_title['en'].capitalize()} are counted by {table.name}.{number}.")
        return []
    title = table.title(table.source.columns[number])
    options = [Option(wording("option.yes")), Option(wording("option.each_row"), {"sql": rows})]
    return [Doubt(table.question_name("count"), wording("question.count", column=title), options)]


def _is_unnamed(draft: ProjectDraft, table: TableDraft) -> bool:
    """A lone file, such as export_2025.csv, whose name does not say what its rows are."""
    is_lone_file = len(draft.tables) == 1 and table.name in draft.project.data_files
    says_what = len(table.noun) == 1 and (
        table.noun[0] != in_words(table.name) or word_list("tables.counted").has(*table.noun)
    )
    return is_lone_file and not says_what and not any(map(id_subject, table.key))


def _count_of(noun: str) -> str:
    return f"{noun}数" if script_of(noun) == "zh" else f"{in_words(noun)} count"
