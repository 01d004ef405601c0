"""Columns of a few values whose shape could change a figure, and that nothing explains.

A flag may mark void rows, a code a direction, and a column across which the rows repeat a second set of books.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations, pairwise
from math import inf, isclose
from statistics import median

from tieout.onboarding.draft.figures.categories import Category, bare_meaning, categories_of
from tieout.onboarding.draft.figures.clearing import are_described, is_cryptic, is_described, is_outcome, is_vague
from tieout.onboarding.draft.model import Amount, ProjectDraft, TableDraft
from tieout.onboarding.draft.names import id_subject
from tieout.onboarding.draft.words import word_list, word_lists
from tieout.questions.glossary import meanings, mentions, section_of

MAX_KINDS = 8
MAX_EDITIONS = 60
MAX_FLAGS = 2
"""A table with more unexplained flags than this describes its rows by flags."""
EXCEPTIONS, CRYPTIC_EXCEPTIONS = 0.1, 0.35
"""The greatest share of the rows that a mark for an exception is on: under a plain name, and under a cryptic one."""
FEW_ROWS = 20
"""In fewer rows than this, a share says nothing."""
MOST = 0.75
NEAR, TWICE, FAR = 1.35, 2, 20
"""How many times as large as another an amount is: as a version of it, at most as that, and in another unit."""

_DATE = re.compile(r"\d{4}(-|$)")
_CODE = re.compile(r"-?\d{1,3}|[a-z]{1,2}|[A-Z]|[A-Z][A-Z\d]{1,3}|[-+]")
_CONSTANT = re.compile(r"[a-z]+([_-][a-z]+)*|[A-Z]+(_[A-Z]+)*")


def unexplained_flags(
    draft: ProjectDraft, table: TableDraft, amounts: list[Amount], *, is_trade: bool
) -> list[Category]:
    """Those that may keep rows out of its count, and out of these amounts, which are its own or its lines'."""
    has_money = any(each.is_money for each in amounts)
    is_costly = has_money or (table.sampled < FEW_ROWS and (is_trade or bool(amounts)))
    flags = _marks(_candidates(draft, table, amounts), is_summed=bool(amounts), is_costly=is_costly)
    sums = [each for each in amounts if each.table is table]
    return [each for each in flags if not (sums and all(_is_netted(each, own) for own in sums))]


def unexplained_kinds(draft: ProjectDraft, amount: Amount) -> Iterator[Category]:
    """Those across which the rows can be counted, though this amount may not add up."""
    table, whole = amount.table, draft.whole_of(amount.table)
    own = (each for each in _candidates(draft, table, [amount]) if not _is_flag(each))
    found = [each for each in own if _is_code(each) or (not amount.repeats and _sets_apart(each, amount))]
    found += () if amount.repeats else mirrored_kinds(draft, amount)
    yield from (each for each in (*found, *_editions(draft, amount)) if _varies(each) and not _is_netted(each, amount))
    for other in draft.ancestors(table):
        above = _candidates(draft, other, [amount])
        if other is whole:
            kinds = (each for each in above if not _is_flag(each) and not _is_key(each))
            found = [
                each for each in kinds if _is_code(each) or (other.is_of("events") and _is_kind_of_entry(each, amount))
            ]
        elif other.are_people and other.is_named:  # they may be the company's own
            found = _marks(above, is_summed=True, is_costly=True)
        elif other.is_named and _lacks_direction(amount) and table.is_of("ledgers"):  # a category may give it
            found = [each for each in above if len(each.sampled) == 2 and not each.lookup]
        else:
            continue
        yield from filter(_varies, found)


def mirrored_kinds(draft: ProjectDraft, amount: Amount) -> Iterator[Category]:
    """Those for each of whose values the same lines come again, such as a target and what was achieved.

    The amounts may be further apart where one value is called a scenario, or the rows are plans for dates to come.
    """
    table, today = amount.table, str(draft.workspace.today())
    dates = [str(value) for value in table.values(table.time or "")]
    are_plans = sum(bool(_DATE.match(each)) and each > today for each in dates) * 2 > len(dates)
    unexplained = {each.column for each in _candidates(draft, table, [amount]) if not _is_key(each)}
    for each in categories_of(draft, table, MAX_KINDS):
        is_label = each.column.kind == "text" and each.column.name != table.facts.period
        if not is_label or each.column.ref in amount.split_by or are_described(each.sampled.values()):
            continue
        is_open = each.column in unexplained
        is_pair = len(each.sampled) == 2 and "category" in mentions(each.names) and table.facts.is_reshaped
        has_scenario = any(own.has(*each.sampled.values()) for own in word_lists("splits.scenarios").values())
        is_likely = has_scenario or (is_open and (are_plans or is_vague(table, each.column)))
        if (is_likely or is_open or is_pair) and _mirrors(each, amount, TWICE if is_likely else NEAR):
            yield each


def proposed_categories(draft: ProjectDraft, table: TableDraft, amounts: list[Amount]) -> Iterator[Category]:
    """Those that a model takes for marks, if they vary and the amounts are not kept apart by them already."""
    taken = {ref for amount in amounts for ref in amount.split_by}
    marks = (each for each in categories_of(draft, table) if each.column.name in table.proposed["mark"])
    return (each for each in marks if each.shown(table).ref not in taken and _varies(each))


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
    # An order and its invoice are one sale twice.
    if not (reversals and are_sales) or (others[1:] and "order" in mentions(others)):
        return False
    kind, figure = map(draft.spelling.name, (category.column.name, amount.column.name))
    is_added = f"{kind} IN ({', '.join(map(category.literal, reversals))}) AND {figure} > 0"
    return draft.tests.share(table.source, draft.workspace.engine.syntax.parse(is_added)) == 0


def differ_in_size(amount: Amount, category: Category) -> bool:
    """Whether the first rows' amounts under one of its values dwarf those under another, as yen do dollars."""
    groups = sorted(_sizes(amount, category).values(), key=median)
    ends = [(median(each),) * 2 if each[FEW_ROWS:] else (min(each), max(each)) for each in groups if each[1:]]
    return any(FAR * low <= high for (_, low), (high, _) in pairwise(ends))


def _candidates(draft: ProjectDraft, table: TableDraft, amounts: list[Amount]) -> list[Category]:
    """Without those that are described, that the amounts are split by already, or that follow from such a one."""
    if table.facts.is_ledger:  # its balance moves with every row
        return []
    refs = {ref for amount in amounts for ref in amount.split_by}
    splits = [each.name for each in table.open_columns() if each.ref in refs]
    taken = {*table.period_parts, *table.key[:1], *(each.column.name for each in draft.amounts_of(table))}
    taken |= {table.label} if table.label and table.is_named else set()
    return [
        each
        for each in categories_of(draft, table, MAX_KINDS)
        if each.column.name not in taken and refs.isdisjoint((each.column.ref, each.shown(table).ref))
        if not is_described(table, each.column) and not are_described(each.sampled.values())
        if not any(table.follows_from(each.column.name, other) for other in splits)
        if not (table.proposed_titles and _is_legible(each))  # a model has read it, and marks what matters
    ]


def _is_legible(category: Category) -> bool:
    """Its name or its values say what it is about."""
    table, column = category.table, category.column
    are_codes = all(map(_CODE.fullmatch, category.sampled.values()))
    return not (are_codes and (is_cryptic(table, column) or is_vague(table, column) or is_outcome(table, column)))


def _is_flag(category: Category) -> bool:
    values = set(map(str, category.sampled))
    if category.lookup or id_subject(category.column.name) is not None:
        return False
    if word_list("splits.version").has(*category.names):
        return False
    is_state = is_cryptic(category.table, category.column) or "states" in map(section_of, mentions(category.names))
    is_pair = any(values <= {*pair} for pair in (("0", "1"), ("0", "-1"), ("1", "-1"), ("0", "2")))
    return is_pair or (is_state and values <= {"1", "2"}) or all(map(word_list("flags.answers").has, values))


def _marks(categories: list[Category], *, is_summed: bool, is_costly: bool) -> list[Category]:
    """The flags that may mark an exception or a direction. One in plain words is doubted only if `is_costly`."""
    flags = [each for each in categories if _is_flag(each) and not _is_of_the_day(each)]
    found = [each for each in flags if is_outcome(each.table, each.column) and (is_summed or not each.table.is_named)]
    cryptic = (each for each in flags if each not in found and is_cryptic(each.table, each.column))
    found += (each for each in cryptic if is_summed or _is_rare(each, CRYPTIC_EXCEPTIONS))
    plain = [each for each in flags if each not in found and is_costly]
    varying = _varying([*found, *plain])
    found, plain = ([each for each in own if each in varying] for own in (found, plain))
    if any(each.table.is_of("ledgers") for each in plain):
        return [*found, *plain][: 2 * MAX_FLAGS]
    rare = [each for each in plain if _is_rare(each, EXCEPTIONS) and len(plain) <= MAX_FLAGS]
    return [*found[:MAX_FLAGS], *(each for each in rare if each.table.sampled < FEW_ROWS or _repeats_in_database(each))]


def _is_rare(flag: Category, share: float) -> bool:
    rows = flag.table.sampled
    commonest = max(Counter(map(str, flag.table.cells[flag.column.name])).values())
    return rows < FEW_ROWS or rows - commonest <= share * rows


def _is_of_the_day(flag: Category) -> bool:
    table, time = flag.table, flag.table.time or ""
    return table.sampled >= max(FEW_ROWS, 2 * table.distinct([time])) and table.follows_from(flag.column.name, time)


def _varying(flags: list[Category]) -> list[Category]:
    """Those that are constant in the first rows are tested in one scan, since most stay so."""
    constant = [each for each in flags if each.table.distinct([each.column.name]) == 1 and not each.table.has_all_rows]
    if constant[1:]:
        draft, table = constant[0].draft, constant[0].table
        same = ((draft.spelling.name(each.column.name), [*map(each.literal, each.sampled)]) for each in constant)
        condition = " AND ".join(f"{name} = {own[0]}" if own else f"{name} IS NULL" for name, own in same)
        if draft.tests.share(table.source, draft.workspace.engine.syntax.parse(condition)) == 1:
            flags = [each for each in flags if each not in constant]
    return list(filter(_varies, flags))


def _is_code(category: Category) -> bool:
    """Neither its name nor its values say anything: a doc_type of RE or GS."""
    table, column = category.table, category.column
    if category.lookup or _is_key(category) or not all(map(_CODE.fullmatch, category.sampled.values())):
        return False
    if is_vague(table, column):
        is_kind = word_list("statuses.kind").ends(*category.names)
        return is_kind or not (table.has_own_values(column.name, 1) or word_list("splits.version").has(*category.names))
    return is_cryptic(table, column) and (len(category.sampled) <= 2 < table.sampled or _has_usual_value(category))


def _is_key(category: Category) -> bool:
    """It names a thing, as store_id does and type_id does not."""
    table, subject = category.table, id_subject(category.column.name)
    if category.lookup:
        return bool(category.lookup.dates) or subject in (*table.nouns, *table.noun)
    return subject in ("", *table.nouns, *table.noun) or (bool(subject) and not is_vague(table, category.column))


def _sets_apart(category: Category, amount: Amount) -> bool:
    if len(category.sampled) < 2:
        return False
    if _is_key(category):  # a batch that was imported twice
        return not category.lookup and _mirrors(category, amount, 1)
    if category.names[0].startswith(f"{amount.table.short_name(amount.column.name)} "):  # amount_basis, amount_scale
        return category.column.kind == "text"
    is_vague_name = is_vague(category.table, category.column)
    if _is_kind_of_entry(category, amount) or _mirrors(category, amount, inf if is_vague_name else NEAR):
        return True
    if (is_vague_name or _are_constants(category)) and _restates(category, amount):
        return True
    return not (is_vague_name or category.lookup) and differ_in_size(amount, category)


def _is_kind_of_entry(category: Category, amount: Amount) -> bool:
    """The kinds of an expense are all expenses. Those of a transaction go either way, and an odd order may be none."""
    table = category.table
    is_number = category.column.kind == "integer" and not (category.lookup or table.codes(category.column))
    if is_number or word_list("tables.expenses").ends(*table.nouns) or mentions(table.nouns) & {"expense", "cost"}:
        return False
    terms = {terms[-1] for noun in table.nouns for terms in meanings(noun) if terms} - {"log", "operation"}
    says_way = not table.is_of("ledgers") and any(section_of(term) in ("records", "money") for term in terms)
    if not is_vague(table, category.column):
        is_pair = len(category.sampled) == 2 and not (says_way or category.lookup) and _repeats_in_database(category)
        is_suspect = is_pair and is_cryptic(table, category.column)
        is_suspect |= table.is_of("ledgers") and (is_pair or _are_constants(category))
        return is_suspect and amount.is_plain and _lacks_direction(amount)
    if says_way:
        goods = (each.name for each in table.open_columns() if word_list("tables.goods").within(*table.names(each)))
        is_of_goods = any(table.follows_from(category.column.name, name) for name in goods)
        return table.is_of("events") and _has_usual_value(category) and not (is_of_goods or _has_sides(amount))
    names = amount.table.names(amount.column)
    is_bare = amount.is_plain or word_list("amounts.bought").ends(*names) or word_list("amounts.observed").has(*names)
    return is_bare and _lacks_direction(amount)


def _repeats_in_database(category: Category) -> bool:
    table = category.table
    return table.name not in category.draft.project.data_files and table.sampled > len(category.sampled)


def _are_constants(category: Category) -> bool:
    """Written as a program writes its own values, where people write names."""
    is_stored = not category.lookup and _repeats_in_database(category)
    return is_stored and all(map(_CONSTANT.fullmatch, category.sampled.values()))


def _lacks_direction(amount: Amount) -> bool:
    return not (_is_signed(amount) or _has_sides(amount))


def _has_sides(amount: Amount) -> bool:
    return not all(word_list("splits.currency").within(ref) for ref in amount.split_by)


def _has_usual_value(category: Category) -> bool:
    counts = Counter(category.table.values(category.column.name))
    return max(counts.values(), default=0) * 2 >= category.table.sampled > len(counts) and len(set(counts.values())) > 1


def _restates(category: Category, amount: Amount) -> bool:
    """Two of its values have the same total from more and fewer rows: the stores, and their regions."""
    pairs = combinations(_sizes(amount, category).values(), 2)
    return any(
        len(one + other) > 3 and len(one) != len(other) and isclose(sum(one), sum(other)) for one, other in pairs
    )


def _editions(draft: ProjectDraft, amount: Amount) -> Iterator[Category]:
    """Of two dates, the one on each of which the other's rows were written again, as a forecast's are."""
    table = amount.table
    for column in table.dates if len(table.dates) > 1 and "over_time" not in amount.entries else ():
        category = Category(draft, table, column)
        if len(category.sampled) <= MAX_EDITIONS and not table.has_own_values(column.name):
            others = [each.name for each in table.dates if each is not column]
            if any(table.distinct([name]) > 1 for name in others) and _mirrors(category, amount, NEAR, others):
                yield category
                return


def _mirrors(category: Category, amount: Amount, near: float, dates: Sequence[str] = ()) -> bool:
    """Each of its values has the same lines again, with amounts of about the same size: two books, or two models.

    Two shops of one size look so too. So a name that says something needs more lines alike.
    """
    table, own = category.table, category.column.name
    ids = table.identifiers()
    kinds = (each.name for each in table.open_columns() if each.kind == "text" or each in ids)
    names = [name for name in (*kinds, *table.period_parts, table.time, *dates) if name and name in table.cells]
    names = [
        name for name in names if name != own and (name in (table.time, *dates) or not table.has_own_values(name, 1))
    ]
    lines: dict[tuple[str, ...], dict[str, float]] = defaultdict(dict)
    for figure, value, *line in zip(*(table.cells[name] for name in (amount.column.name, own, *names)), strict=True):
        with suppress(TypeError, ValueError):
            lines[tuple(map(str, line))][str(value)] = abs(float(figure))
    twins = [each for each in lines.values() if len(each) > 1]
    figures = {tuple(sorted(each.values())) for each in twins}  # two rents that recur are one coincidence
    alike = sum(any(0 < high <= near * low for low, high in pairwise(each)) for each in figures)
    is_grid = sum(map(len, twins)) >= MOST * table.sampled and (len(category.sampled) <= 4 or bool(dates))
    is_enough = alike >= (2 if dates or near > NEAR or len(category.sampled) > 2 else 3)
    return is_grid and is_enough and alike >= MOST * len(figures)


def _sizes(amount: Amount, category: Category) -> dict[str, list[float]]:
    """The sizes of the first rows' amounts, under each value of a column of their table or of its parent."""
    table, by, labels = amount.table, category.column.name, None
    if category.table is not table:
        join = next(each for each in category.draft.joins_from(table) if each.one is category.table)
        keys = map(str, join.one.cells.get(join.one_columns[0], ()))
        by, labels = join.many_columns[0], dict(zip(keys, map(str, join.one.cells[by]), strict=False))
    sizes: dict[str, list[float]] = defaultdict(list)
    for value, (figure,) in table.numbers([amount.column.name], by):
        if figure:
            sizes[labels.get(value, "") if labels else value].append(abs(figure))
    return sizes


def _varies(category: Category) -> bool:
    """In the whole column, where a flag's NULL is its 0."""
    table = category.table
    stored = (
        category.sampled if table.has_all_rows or len(category.sampled) > 1 else category.stored or category.sampled
    )
    has_blank = None in stored or len(table.values(category.column.name)) < table.sampled
    values = {value for value in stored if value not in (None, "")}
    is_set = any(value not in (0, "0") and not word_list("statuses.no").has(str(value)) for value in values)
    return len(values) > 1 or (has_blank and is_set and _is_flag(category))


def _is_signed(amount: Amount) -> bool:
    return any(figure < 0 for _, (figure,) in amount.table.numbers([amount.column.name]))


def _is_netted(category: Category, amount: Amount) -> bool:
    """In the first rows, the amounts have signs, or only one of its values has any above 0."""
    rows = category.table.numbers([amount.column.name], category.column.name)
    has_one = len({value for value, (figure,) in rows if figure > 0}) == 1
    is_ledger = amount.table.is_of("ledgers") or any(
        "snapshot" in each.entries for each in category.draft.amounts_of(amount.table)
    )
    is_signed = is_ledger and _is_signed(amount) and not _is_flag(category)
    return category.table.distinct([category.column.name]) > 1 and (
        has_one or is_signed or nets_sales(category, amount)
    )
