"""The metric for each amount, and what it is called."""

from collections.abc import Iterator

from tieout.app.definitions.word_list import LEVELS
from tieout.language.identifiers import words
from tieout.language.nouns import plural, singular
from tieout.language.scripts import script_of
from tieout.onboarding.draft.figures.dates import whole_of
from tieout.onboarding.draft.figures.grain.summaries import is_in_another_sheet
from tieout.onboarding.draft.figures.metrics.counts import is_unnamed_file
from tieout.onboarding.draft.figures.metrics.sales import SPENDING, main_amounts
from tieout.onboarding.draft.model import Aggregate, Amount, ProjectDraft, StarterMetric, TableDraft
from tieout.onboarding.draft.names import Words, bracketed, id_subject, in_words, join_words, without_unit
from tieout.onboarding.draft.words import word_list
from tieout.questions.text import key
from tieout.questions.tokenizer import WEAK
from tieout.questions.words import common_words

OWED = ("outstanding balance", "outstanding amount", "amount outstanding")
HOURS = ("hours", "工时")
_DURATIONS = ({"scale": "hour"}, {"scale": "minute"})


def sum_of(draft: ProjectDraft, amount: Amount, more_words: Words) -> StarterMetric:
    table, starter = amount.table, amount.starter([], amount.sql(draft))
    if amount.quantity:
        whole = whole_of(draft, table)
        nouns = [*table.nouns[::-1], *(whole.nouns if whole and not main_amounts(draft, whole) else ())]
        starter.names = [f"{noun}金额" if script_of(noun) == "zh" else f"{noun} amount" for noun in nouns]
    else:
        own = _own_name(amount)
        called = [] if is_in_another_sheet(draft, amount) else _words_from_column(draft, amount, own)
        starter.names = _names(draft, amount, own, called)
        starter.synonyms = [*called, *_words_from_table(draft, amount, own)]
        starter.aggregate = Aggregate("sum", table, amount.column.name)
    starter.synonyms += more_words
    return starter


def _own_name(amount: Amount) -> str:
    """Its unit is dropped, unless that tells it from another: amount_usd, Revenue (Budget)."""
    table, column = amount.table, amount.column
    own = without_unit(table.short_name(column.name))
    if any(each != column and without_unit(table.short_name(each.name)) == own for each in table.open_columns()):
        return join_words([*words(bracketed(column.name)), table.short_name(column.name)])
    return own


def _names(draft: ProjectDraft, amount: Amount, own: str, called: list[str]) -> list[str]:
    """From the shortest to the one that no other table can have."""
    table, rows = amount.table, amount.table.commented_noun
    is_vague = not _gives_way(own) or bool(table.prefix)
    owned = [rows + word for word in amount.names[1:] if script_of(rows) == script_of(word) == "zh"]
    return [
        *(word for word in called if script_of(word) == "zh"),
        *(word for word in called if word == table.readings.get(amount.column.name)),
        *_flow_in_brackets(amount),
        *([own] if own in called and (not is_vague or is_unnamed_file(draft, table)) else []),
        *(word for word in owned if word.count(rows) == 1 and word[-2:] not in rows),
        _full_name(table, own),
    ]


def _full_name(table: TableDraft, own: str) -> str:
    noun = ("sales",) if table.noun == ("sale",) else (table.extends or table).noun
    noun = noun[:-1] if singular(own) == noun[-1] and noun[1:] else noun  # not "page view views"
    noun = noun[:-1] if noun[1:] and own.split()[:1] == [noun[-1]] else noun
    if script_of(noun[-1]) == "zh" and noun[-1] in table.source.columns:  # 各门店金额 groups by the column 门店
        noun = (table.source.info.name,)
    if own == "数量" and word_list("tables.counted").has(*noun):  # 订单数量 asks how many orders there are
        return join_words((*noun, "中的", own))
    return own if own.startswith(join_words(table.noun)) else join_words((*noun, own))


def _words_from_column(draft: ProjectDraft, amount: Amount, own: str) -> list[str]:
    table = amount.table
    called = [*_flow_in_brackets(amount), *amount.names[1:], own, own.replace("qty", "quantity")]
    called += table.figure(amount.column).synonyms
    called += HOURS if amount.entries.get("unit") == "hours" else ()
    if "undated" in amount.entries:  # the current stock is the stock
        called += [word_list("amounts.now").without(name) for name in amount.names if LEVELS.within(name)]
        called += OWED if own == "balance" and word_list("tables.owed").ends(*(table.extends or table).nouns) else ()
    return [word for word in called if _is_free_word(draft, word)]


def _words_from_table(draft: ProjectDraft, amount: Amount, own: str) -> Iterator[str]:
    """库存 names the one level in its table, and 费用多少 asks for the one amount in a table of expenses."""
    table, amounts = amount.table, draft.amounts_of(amount.table)
    yield from filter(LEVELS.has, table.nouns if amounts == [amount] else ())
    if amount.is_plain and (table.extends or own.partition(" ")[0] == id_subject(next(iter(table.key), ""))):
        yield f"{join_words((table.extends or table).noun)} amount"
    if [amount] in ([each for each in amounts if each.is_money and not each.repeats], main_amounts(draft, table)):
        for word in filter(word_list("amounts.rows_of_money").has, table.nouns):
            yield from [plural(word), word] if word == in_words(table.source.info.name) else [plural(word)]
        yield from SPENDING if word_list("tables.expenses").has(*table.nouns) else ()


def _flow_in_brackets(amount: Amount) -> list[str]:
    """The 支出 of 记账金额(支出)."""
    return list(filter(word_list("amounts.flow").has, [bracketed(amount.column.name)]))


def _is_free_word(draft: ProjectDraft, word: str) -> bool:
    """Whether a metric may take a word that the grammar uses too. A file's header may take a word for an amount."""
    is_amount = not _gives_way(word) and common_words()[key(word)].classes.keys() <= {"amount", "money", "count_suffix"}
    return _gives_way(word) or (is_amount and bool(draft.project.data_files))


def _gives_way(word: str) -> bool:
    """Whether the grammar can do without it, as it can without "grand total" and not without "total"."""
    known = common_words().get(key(word))
    return known is None or known.classes.keys() <= WEAK or known.classes in _DURATIONS or " " in word
