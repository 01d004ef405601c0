"""An amount that belongs to a key which several rows share, as an order's freight does on its lines."""

from collections import defaultdict
from math import isclose

from tieout.app.definitions.hypotheses import ConstantWithin
from tieout.catalog import Column
from tieout.onboarding.draft.model import Amount, Entries, ProjectDraft, TableDraft
from tieout.onboarding.draft.names import id_subject
from tieout.onboarding.draft.words import word_list
from tieout.project.kinds import NUMERIC

SURE_KEYS = 10
"""So many keys, each with one amount on several rows, are no coincidence."""
MAX_TRIES = 4


def repeats_within(draft: ProjectDraft, amount: Amount) -> Column | None:
    table, name = amount.table, amount.column.name
    if len(set(table.values(name))) == 1:
        return None
    ids = table.identifiers()
    for key in (*ids, *(each for each in table.open_columns() if each.kind == "text" and each not in ids)):
        subject = id_subject(key.name) or word_list("labels.name").without(table.short_name(key.name)) or key.name
        is_named_for_key = any(own.startswith(subject) for own in table.names(amount.column))
        if key not in ids and (not is_named_for_key or _is_quantity_bought(amount)):
            continue
        is_charge = word_list("amounts.charge").ends(*table.names(amount.column))  # freight is an order's, as a rule
        guess = ConstantWithin(name, key.name, repeated_keys=1 if is_named_for_key or is_charge else 2)
        if not table.is_constant_within(name, key.name) or draft.tests.holds(table.source, guess) is False:
            continue
        if is_named_for_key or not _is_a_price_paid(draft, table, key):
            return key
    return next((key for key in table.open_columns() if _totals_the_rows_of(draft, amount, key)), None)


def _is_quantity_bought(amount: Amount) -> bool:
    """Two people may each buy one of an item."""
    return word_list("amounts.bought").ends(*amount.table.names(amount.column)) and amount.table.is_of("events")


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
            return draft.tests.holds(table.source, ConstantWithin(name, key.name, repeated_keys=1)) is not False
    return False


def is_of_one_event(draft: ProjectDraft, amount: Amount, key: Column) -> bool:
    """The rows of an order share its date. Those of a product, with its tax on each, do not."""
    table = amount.table
    sums = {(owner, value) for owner, (value,) in table.numbers([amount.column.name], key.name) if value}
    rows = sum(bool(value) for _, (value,) in table.numbers([amount.column.name]))
    guesses = (ConstantWithin(name or "", key.name, SURE_KEYS) for name in (amount.column.name, table.time))
    is_seen = bool(table.time) and rows - len(sums) >= SURE_KEYS  # zeros agree by chance
    return is_seen and all(draft.tests.holds(table.source, guess) for guess in guesses)


def once_for_each(draft: ProjectDraft, amount: Amount, key: Column) -> Entries | None:
    """The keys of a metric that reads it from one row of each key, and is split only by what those rows share."""
    table, spell = amount.table, draft.spelling
    if "require_time_range" in table.entries or not (line := _tells_apart(draft, table, key)):
        return None
    owner = spell.column(table.source, key.name)
    firsts = one_row_of_each(draft, table, [key.name], line, "MIN", filled=amount.column.name)
    return {"where": f"{owner} IS NULL OR {firsts}", "dimensions": shared_within(draft, table, key.name)}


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


def _tells_apart(draft: ProjectDraft, table: TableDraft, key: Column) -> str | None:
    """A column that differs among the rows of one key: the table's own key, a line number or the item."""

    def differs(name: str) -> bool:
        pairs = list(zip(table.cells[key.name], table.cells[name], strict=True))
        return len(set(map(str, pairs))) == len(pairs) == len(table.values(name))

    if len(table.key) == 1 and table.key[0] not in table.protected:
        return table.key[0]
    plain = (each.name for each in table.open_columns() if each.kind in ("integer", "text", "date") and each != key)
    names = sorted((name for name in plain if name in table.cells), key=lambda name: name not in table.key)
    for name in list(filter(differs, names))[:MAX_TRIES]:
        extent = draft.tests.extents(table.source, [name]).get(name)
        if extent and extent.filled == 1 and draft.probes.repeats(table.source, [key.name, name]) is False:
            return name
    return None


def _is_a_price_paid(draft: ProjectDraft, table: TableDraft, key: Column) -> bool:
    """Payments for one plan have one amount too, but they are separate events."""
    if table.is_named:
        return False
    if table.time:
        return draft.tests.holds(table.source, ConstantWithin(table.time, key.name)) is False
    return any(join.one.is_named for join in draft.joins_from(table) if join.many_columns == (key.name,))
