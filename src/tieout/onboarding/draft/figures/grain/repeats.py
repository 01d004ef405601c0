"""An amount that belongs to a key which several rows share, as an order's freight does on its lines."""

from collections import defaultdict
from math import isclose

from tieout.app.definitions.hypotheses import ConstantWithin
from tieout.catalog import Column
from tieout.onboarding.draft.doubts import option, withholding
from tieout.onboarding.draft.figures.columns.numbers import Guess
from tieout.onboarding.draft.figures.thresholds import MAX_TRIES, MIN_REPEATS
from tieout.onboarding.draft.model import Amount, Entries, ProjectDraft, TableDraft
from tieout.onboarding.draft.names import id_subject
from tieout.onboarding.draft.words import word_list
from tieout.project.kinds import NUMERIC


def settle_repeated(draft: ProjectDraft, amount: Amount, guess: Guess) -> bool:
    """It is counted once for each key. With few keys to go by, that is a question."""
    if not (key := _owner(draft, amount)):
        return False
    table, title = amount.table, amount.table.title(key)
    amount.repeats = True
    is_plain_key = key.name not in table.foreign and not id_subject(key.name)
    if is_plain_key and table.is_constant_within(table.time or "", key.name):
        table.repeated_key = key.name
    once = None if guess == "level" else _once_for_each(draft, amount, key)
    if once and guess != "unknown" and amount.is_money and _is_of_one_event(draft, amount, key):
        amount.entries |= once
        draft.assume(table, f"{amount.column.ref} is repeated on the rows of one {key.name}, and is counted once.")
    else:
        shared = [option("once", once, key=title)] if once else []
        amount.ask("repeated", [option("own"), withholding("no_sum"), *shared], key=title)
    return True


def shared_within(draft: ProjectDraft, table: TableDraft, key: str) -> list[str]:
    """The columns in which all rows with one value of the key agree."""
    names = (each.name for each in table.open_columns() if table.is_constant_within(each.name, key))
    guesses = (ConstantWithin(name, key, counts_nulls=True) for name in names)
    return [each.column for each in guesses if each.column == key or draft.tests.holds(table.source, each)]


def one_row_of_each(
    draft: ProjectDraft, table: TableDraft, keys: list[str], order: str, end: str, *, filled: str
) -> str:
    """The condition for the row of each group that has the MIN or MAX of `order`, among those with a `filled`."""
    spell = draft.spelling
    matched = [] if table.key == (order,) else keys
    own = ", ".join(spell.column(table.source, name) for name in (*matched, order))
    picked = ", ".join([*(f"same.{spell.name(name)}" for name in matched), f"{end}(same.{spell.name(order)})"])
    rows = f"{spell.table(table.source)} AS same WHERE same.{spell.name(filled)} IS NOT NULL"
    groups = ", ".join(f"same.{spell.name(name)}" for name in keys)
    return f"{f'({own})' if matched else own} IN (SELECT {picked} FROM {rows} GROUP BY {groups})"


def _owner(draft: ProjectDraft, amount: Amount) -> Column | None:
    """An id, or a column that the amount is named after. Two people may each buy one of an item, though."""
    table, name = amount.table, amount.column.name
    if len(set(table.values(name))) == 1:
        return None
    ids = [each for each in table.identifiers() if each != amount.column]
    is_bought = word_list("amounts.bought").ends(*amount.names) and table.is_of("events")
    is_charge = word_list("amounts.charge").ends(*amount.names)  # freight is an order's, as a rule
    for key in (*ids, *(each for each in table.open_columns() if each.kind == "text" and each not in ids)):
        subject = id_subject(key.name) or word_list("labels.own_number").without(table.short_name(key.name))
        subject = word_list("labels.name").without(subject) or key.name
        is_item = word_list("tables.goods").has(subject) or word_list("tables.parts").has(subject)  # it has one price
        is_named_for_key = any(own.startswith(subject) for own in amount.names) and not is_item
        if key not in ids and (not is_named_for_key or is_bought):
            continue
        guess = ConstantWithin(name, key.name, repeated_keys=1 if is_named_for_key or is_charge else 2)
        if not table.is_constant_within(name, key.name) or draft.tests.holds(table.source, guess) is False:
            continue
        if is_named_for_key or not _is_a_price_paid(draft, table, key):
            return key
    return next((key for key in table.open_columns() if _totals_the_rows_of(draft, amount, key)), None)


def _is_a_price_paid(draft: ProjectDraft, table: TableDraft, key: Column) -> bool:
    """Payments for one plan have one amount too, but they are separate events."""
    if table.is_named:
        return False
    if table.time:
        return draft.tests.holds(table.source, ConstantWithin(table.time, key.name)) is False
    return any(join.one.is_named for join in draft.joins_from(table) if join.many_columns == (key.name,))


def _totals_the_rows_of(draft: ProjectDraft, amount: Amount, key: Column) -> bool:
    """Whatever their names: the rows that share the key share the amount, and another column adds up to it."""
    table, name = amount.table, amount.column.name
    if key.kind not in ("text", "integer") or key.name == name or not table.is_constant_within(name, key.name):
        return False
    for part in (each.name for each in table.open_columns() if each.kind in NUMERIC and each.name != name):
        lines: dict[tuple[str, float], list[float]] = defaultdict(list)
        for owner, (whole, own) in table.numbers([name, part], key.name):
            lines[owner, whole].append(own)
        agree = [isclose(sum(own), whole) for (_, whole), own in lines.items() if own[1:] and whole and all(own)]
        if sum(agree) * 2 > len(agree):
            return draft.tests.holds(table.source, ConstantWithin(name, key.name)) is not False
    return False


def _is_of_one_event(draft: ProjectDraft, amount: Amount, key: Column) -> bool:
    """The rows of an order share its date. Those of a product, with its tax on each, do not."""
    table, name = amount.table, amount.column.name
    repeats = sum(len(own) - 1 for own in table.grouped(name, key.name).values() if own[0])  # zeros agree by chance
    if not table.time or repeats < MIN_REPEATS:
        return False
    return all(draft.tests.holds(table.source, ConstantWithin(n, key.name, MIN_REPEATS)) for n in (name, table.time))


def _once_for_each(draft: ProjectDraft, amount: Amount, key: Column) -> Entries | None:
    """The keys of a metric that reads it from one row of each key, and is split only by what those rows share."""
    table = amount.table
    if "require_time_range" in table.entries or not (line := _line_number(draft, table, key)):
        return None
    owner = draft.spelling.column(table.source, key.name)
    firsts = one_row_of_each(draft, table, [key.name], line, "MIN", filled=amount.column.name)
    return {"where": f"{owner} IS NULL OR {firsts}", "dimensions": shared_within(draft, table, key.name)}


def _line_number(draft: ProjectDraft, table: TableDraft, key: Column) -> str | None:
    """A column that differs among the rows of one key: the table's own key, a line number or the item."""
    if len(table.key) == 1 and table.key[0] not in table.protected:
        return table.key[0]
    plain = (each.name for each in table.open_columns() if each.kind in ("integer", "text", "date") and each != key)
    differing = (name for name in plain if table.distinct([key.name, name]) == table.sampled == len(table.values(name)))
    for name in sorted(differing, key=lambda name: name not in table.key)[:MAX_TRIES]:
        extent = draft.tests.extents(table.source, [name]).get(name)
        if extent and extent.filled == 1 and draft.probes.repeats(table.source, [key.name, name]) is False:
            return name
    return None
