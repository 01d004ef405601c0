"""Columns whose shape could change a figure, and that nothing explains. A name can clear one, and raises no doubt."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations, pairwise
from statistics import median

from tieout.catalog import Column
from tieout.onboarding.draft.compounds import is_known
from tieout.onboarding.draft.figures.categories import Category, categories_of
from tieout.onboarding.draft.model import Amount, ProjectDraft, TableDraft
from tieout.onboarding.draft.names import id_subject, in_words
from tieout.onboarding.draft.words import word_list
from tieout.questions.glossary import meanings, section_of

MAX_KINDS = 8
MAX_FLAGS = 2
"""A table with more unexplained flags than this describes its rows by flags."""
EXCEPTIONS = 0.35
"""The greatest share of the rows that a mark for an exception is on."""
FEW_ROWS = 20
"""In fewer rows than this, a share says nothing."""
NEAR = 1.35
FAR = 20
"""How many times as large as another an amount is, as a version of it and as one in another unit."""

_DESCRIBING = ("people", "things", "figures", "kinds", "places")
_CODE = re.compile(r"-?\d{1,3}|[A-Za-z]|[A-Z][A-Z\d]{1,3}|[-+]")
_ABBREVIATION = re.compile(r"[a-z]{1,4}|[^aeiou]+")


def unexplained_categories(draft: ProjectDraft, table: TableDraft, amounts: list[Amount]) -> list[Category]:
    """Those that may keep rows out of these amounts, or out of the table's count."""
    if table.facts.is_ledger:
        return []
    taken = {ref for amount in amounts for ref in amount.split_by}
    taken |= {amount.column.ref for amount in draft.amounts_of(table)}
    own = [each for each in categories_of(draft, table, MAX_KINDS) if each.shown(table).ref not in taken]
    own = [each for each in own if each.column.name not in (*table.period_parts, *table.key[:1], table.label)]
    splits = [each.name for each in table.open_columns() if any(each.ref in amount.split_by for amount in amounts)]
    own = [each for each in own if not any(follows_from(table, each.column, other) for other in splits)]
    sums = [each for each in amounts if each.table is table]
    flags = [each for each in own if _is_flag(each)]
    found = _marks([each for each in flags if not is_described(table, each.column)], is_summed=bool(amounts))
    if amounts and not table.is_named:
        others = (each for each in own if each not in flags and not _are_described(each.sampled.values()))
        found += (each for each in others if _is_code(each) or any(_sets_apart(each, amount) for amount in sums))
    return [each for each in found if _varies(each) and not (sums and all(_is_netted(each, own) for own in sums))]


def proposed_categories(draft: ProjectDraft, table: TableDraft, amounts: list[Amount]) -> Iterator[Category]:
    """Those that a model takes for marks, if they vary and the amounts are not kept apart by them already."""
    taken = {ref for amount in amounts for ref in amount.split_by}
    marks = (each for each in categories_of(draft, table) if each.column.name in table.proposed["mark"])
    return (each for each in marks if each.shown(table).ref not in taken and _varies(each))


def unexplained_customers(draft: ProjectDraft, table: TableDraft) -> list[Category]:
    """Flags on the people whom a table's rows are for. They may be the company's own, or robots."""
    people = (each for each in draft.ancestors(table) if each.are_people and each.is_named)
    flags = ([each for each in categories_of(draft, own, 2) if _is_flag(each)] for own in people)
    unknown = ([each for each in own if not is_described(each.table, each.column)] for own in flags)
    return [each for own in unknown for each in _marks(own, is_summed=True) if _varies(each)]


def unexplained_marks(draft: ProjectDraft, table: TableDraft, *, is_summed: bool) -> Iterator[Column]:
    """Columns that only some rows fill: the time of something that befell them, or a key to another row."""
    for column in table.open_columns():
        name, names = column.name, table.names(column)
        if name in (*table.flags, *table.key, table.time) or name not in table.cells:
            continue
        if len(table.values(name)) == table.sampled or column in table.possible_times:
            continue
        if column in table.dates:
            is_step = any(word_list(each).within(*names) for each in ("times.later", "times.loaded", "harmless.steps"))
            is_rare = len(table.values(name)) * 2 <= table.sampled
            is_mark = is_summed and is_rare and not (is_step or table.is_named or table.is_stamp(column))
        else:
            is_mark = points_at_own_rows(draft, table, column) and not word_list("harmless.relations").within(*names)
            is_tree = any(name.startswith(("parent", "pid", "父")) for name in names)
            is_asked = any(d.name.endswith("_subtotals") for each in draft.amounts_of(table) for d in each.doubts)
            is_mark &= (is_summed and not is_asked and not table.is_named) or (table.are_people and not is_tree)
        if is_mark and not is_described(table, column):
            yield column


def points_at_own_rows(draft: ProjectDraft, table: TableDraft, column: Column) -> bool:
    if column.name in table.foreign:
        return any(join.one is table and join.many_columns == (column.name,) for join in draft.joins_from(table))
    is_key = id_subject(column.name) or table.short_name(column.name).endswith((" of", " by", " into", " from"))
    keys = {str(value) for name in table.key for value in table.values(name)}
    pointers = set(map(str, table.values(column.name)))
    return bool(is_key and pointers) and pointers <= keys and id_subject(column.name) not in draft.by_noun


def follows_from(table: TableDraft, column: Column, other: str, *, by_presence: bool = False) -> bool:
    """In the first rows, each value of the other column goes with one value of this one, which does vary."""
    cells = [cell is None if by_presence else str(cell) for cell in table.cells[column.name]]
    pairs = set(zip(map(str, table.cells.get(other, ())), cells, strict=False))
    return len(set(cells)) > 1 and len(pairs) == table.distinct([other]) < table.sampled


def is_described(table: TableDraft, column: Column) -> bool:
    """Whether its name or its comment says that it is about something harmless, such as a channel or a gift."""
    names = table.names(column)
    if word_list("statuses.void").within(*names) or column.name in table.proposed["mark"]:
        return False
    if column.name in table.proposed_titles and "" not in _subjects(table, column):  # a model knew it, as no mark
        return True
    if word_list("harmless.traits").within(*names) or (
        table.is_named and word_list("harmless.standing").within(*names)
    ):
        return True
    return any(map(_describes, _subjects(table, column)))


def _subjects(table: TableDraft, column: Column) -> list[str]:
    """Its names without the words that any column of the table could have. Empty text for doc_type."""
    names = map(word_list("harmless.vague").without, table.names(column))
    own = {*table.noun, *table.nouns}
    return [
        " ".join(word for word in name.removeprefix(table.commented_noun).split() if word not in own) for name in names
    ]


def _describes(words: str) -> bool:
    return any(terms and all(section_of(term) in _DESCRIBING for term in terms) for terms in meanings(words))


def _are_described(values: Iterable[str]) -> bool:
    """Online and Wholesale are, and so are North and Midlands."""
    words = [value for value in map(in_words, values) if value[1:]]
    traits = word_list("harmless.traits")
    known = sum((traits.has if each.isascii() else traits.within)(each) or _describes(each) for each in words)
    return known * 2 >= len(words) > 0


def _is_vague(category: Category) -> bool:
    return "" in _subjects(category.table, category.column)


def _is_cryptic(category: Category) -> bool:
    words = [word for name in _subjects(category.table, category.column) for word in name.split()]
    return all(word.isascii() and _ABBREVIATION.fullmatch(word) and not is_known(word) for word in words)


def _is_flag(category: Category) -> bool:
    answers = word_list("flags.answers")
    is_key = category.lookup or id_subject(category.column.name)
    return not is_key and all(str(value) in ("0", "1") or answers.has(str(value)) for value in category.sampled)


def _marks(flags: list[Category], *, is_summed: bool) -> list[Category]:
    """An exception is rare. What is on half of the rows describes them, unless it may be a direction."""

    def is_rare(flag: Category) -> bool:
        rows = flag.table.sampled
        commonest = max(Counter(map(str, flag.table.cells[flag.column.name])).values())
        return rows < FEW_ROWS or rows - commonest <= EXCEPTIONS * rows

    def is_of_the_day(flag: Category) -> bool:
        table = flag.table
        return table.distinct([table.time or ""]) * 2 <= table.sampled >= FEW_ROWS and follows_from(
            table, flag.column, table.time or ""
        )

    flags = [each for each in flags if not is_of_the_day(each) and not _are_described(each.sampled.values())]
    cryptic = [each for each in flags if _is_cryptic(each) and (is_summed or is_rare(each))]
    plain = [each for each in flags if each not in cryptic and (is_rare(each) or each.table.is_of("ledgers"))]
    plain = [each for each in plain if is_summed or each.table.is_of("events")]
    return [*cryptic[:MAX_FLAGS], *(plain if len(flags) <= MAX_FLAGS else ())]


def _is_code(category: Category) -> bool:
    """Neither its name nor its values say anything: a doc_type of RE or GS."""
    table, column = category.table, category.column
    is_key = category.lookup or (table.short_name(column.name).endswith("id") and not _is_vague(category))
    are_codes = all(_CODE.fullmatch(value) for value in category.sampled.values())
    repeats = (len(category.sampled) <= 2 < table.sampled) or _has_usual_value(category)
    repeats |= _is_vague(category) and (word_list("statuses.kind").ends(*category.names) or not _is_unique(category))
    is_own_key = id_subject(column.name) in ("", *table.nouns, *table.noun)
    return are_codes and repeats and not (is_key or is_own_key or is_described(table, column)) and _is_cryptic(category)


def _sets_apart(category: Category, amount: Amount) -> bool:
    table, column = category.table, category.column
    if is_described(table, column) or len(category.sampled) < 2 or amount.repeats:
        return False
    if id_subject(column.name) in ("", *table.nouns, *table.noun) or (category.lookup and category.lookup.dates):
        return False
    if id_subject(column.name) and not (_is_vague(category) or category.lookup):
        return False
    sizes: dict[str, list[float]] = defaultdict(list)
    for value, (figure,) in table.numbers([amount.column.name], column.name):
        sizes[value] += [abs(figure)] if figure else []
    groups = sorted(filter(None, sizes.values()), key=median)
    is_far = any(low[1:] and high[1:] and max(low) * FAR <= min(high) for low, high in pairwise(groups))
    if _is_vague(category):
        return _is_kind_of_entry(category, amount) or _mirrors(category, amount, float("inf"))
    return (is_far and not category.lookup) or _mirrors(category, amount, NEAR)


def _is_kind_of_entry(category: Category, amount: Amount) -> bool:
    """The kinds of an expense are all expenses. Those of a transaction go either way, and an odd order may be none."""
    table = category.table
    if word_list("statuses.column").ends(*category.names) or word_list("tables.expenses").ends(*table.nouns):
        return False
    if category.column.kind == "integer" and not (category.lookup or table.codes(category.column)):
        return False
    terms = {terms[-1] for noun in table.nouns for terms in meanings(noun) if terms}
    says_way = any(section_of(term) in ("records", "money") for term in terms - {"log", "operation"})
    if table.is_of("ledgers") or not says_way:
        return amount.is_plain or table.is_quantity(amount.column)
    return _has_usual_value(category)


def _has_usual_value(category: Category) -> bool:
    return max(Counter(category.table.values(category.column.name)).values(), default=0) * 2 > category.table.sampled


def _is_unique(category: Category) -> bool:
    return category.table.has_own_values(category.column.name, 1)


def _mirrors(category: Category, amount: Amount, near: float) -> bool:
    """Each of its values has the same lines again, with amounts of about the same size: two books, or two models."""
    table, own = category.table, category.column.name
    ids = table.identifiers()
    kinds = (each.name for each in table.open_columns() if each.kind == "text" or each in ids)
    names = [name for name in (*kinds, *table.period_parts, table.time) if name and name in table.cells]
    names = [name for name in names if name != own and not table.has_own_values(name, 1)]
    lines: dict[tuple[str, ...], dict[str, float]] = defaultdict(dict)
    for figure, value, *line in zip(*(table.cells[name] for name in (amount.column.name, own, *names)), strict=True):
        if figure and re.fullmatch(r"-?\d+(\.\d+)?", str(figure)):
            lines[tuple(map(str, line))][str(value)] = abs(float(figure))
    twins = [each for each in lines.values() if len(each) > 1]
    alike = sum(any(max(pair) <= near * min(pair) for pair in combinations(each.values(), 2)) for each in twins)
    is_grid = sum(map(len, twins)) >= 0.75 * table.sampled and len(category.sampled) <= 4
    return is_grid and alike >= max(2, 0.75 * len(twins))


def _varies(category: Category) -> bool:
    """In the whole column, where a flag's NULL is its 0."""
    stored = category.sampled if category.table.has_all_rows else category.stored or category.sampled
    has_blank = None in stored or len(category.table.values(category.column.name)) < category.table.sampled
    values = {value for value in stored if value not in (None, "")}
    is_set = any(value not in (0, "0") and not word_list("statuses.no").has(str(value)) for value in values)
    return len(values) > 1 or (has_blank and is_set and _is_flag(category))


def _is_netted(category: Category, amount: Amount) -> bool:
    """In the first rows, only one of its values has positive amounts. The others add nothing, or take back."""
    rows = list(category.table.numbers([amount.column.name], category.column.name))
    has_several = category.table.distinct([category.column.name]) > 1
    is_signed = any(figure < 0 for _, (figure,) in rows) and not _is_flag(category)
    return has_several and (is_signed or len({value for value, (figure,) in rows if figure > 0}) == 1)
