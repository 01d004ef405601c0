"""Which date puts a figure in a period: the row's own, that of the order which it is a line of, or none."""

from collections import defaultdict
from dataclasses import replace

from tieout.onboarding.draft.doubts import Doubt, Option, option
from tieout.onboarding.draft.figures.columns.numbers import Guess
from tieout.onboarding.draft.figures.thresholds import MAX_UNLABELLED, NEARLY_ALL
from tieout.onboarding.draft.model import Amount, ProjectDraft, StarterMetric, TableDraft
from tieout.onboarding.draft.schema.date_formats import day_of
from tieout.onboarding.draft.words import word_list


def whole_of(draft: ProjectDraft, table: TableDraft) -> TableDraft | None:
    """The table that its rows are parts of, as lines are of an order. They take its date and its status."""
    if table.extends:
        return whole_of(draft, table.extends) or table.extends
    parents = draft.ancestors(table, depth=1)
    dated = [parent for parent in parents if not parent.is_named and parent.dates]
    if table.is_of("parts"):
        events = [parent for parent in parents if parent.is_of("events")]
        wholes = list(filter(table.is_named_after, dated)) or dated or list(filter(table.is_named_after, events))
    else:
        wholes = [each for each in dated if _is_written_with(draft, table, each)] if table.dates else []
        if not (table.is_named or table.dates):
            wholes = [each for each in dated if each.is_of("events")] or list(filter(_happened, dated))
        if not (wholes or table.is_named or table.has_event_time):  # its own dates say only when it was loaded
            wholes = [each for each in dated if each.is_of("calendars")]
    return wholes[0] if len(wholes) == 1 else None


def _happened(table: TableDraft) -> bool:
    """A visit or a shipment takes place on its date. An account or a loan only begins on it."""
    is_lasting = table.sections & {"things", "people"} or table.is_of("lasting") or table.is_of("agreements")
    return table.is_of("events") or not is_lasting


def _is_written_with(draft: ProjectDraft, table: TableDraft, parent: TableDraft) -> bool:
    """The products of one order are entered together, where its payments and its comments come one by one."""
    key = next(join.many_columns[0] for join in draft.joins_from(table) if join.one is parent)
    if table.is_named_after(parent) and parent.is_of("events") and table.is_constant_within(table.time or "", key):
        return True
    has_own_dates = table.has_event_time or not all(map(table.is_stamp, table.possible_times))
    if has_own_dates or table.is_named or table.is_of("events") or table.is_of("payments"):
        return False
    days = defaultdict(list)
    for owner, time in table.rows(key, table.time or ""):
        days[owner].append(day_of(time))
    together = [len(set(own)) == 1 for owner, own in days.items() if owner is not None and own[1:]]
    is_seen = together or (table.is_named_after(parent) and not table.sections & {"records", "money"})
    is_dated = parent.has_event_time and (_happened(parent) or table.is_named_after(parent))
    return is_dated and bool(is_seen) and sum(together) >= NEARLY_ALL * len(together)


def set_time(draft: ProjectDraft, starter: StarterMetric) -> None:
    """Where the date is in doubt, one stands in until that is answered."""
    table, whole = starter.table, whole_of(draft, starter.table)
    if "time" not in starter.entries and any(doubt.is_of_today for doubt in starter.doubts):
        starter.entries["undated"] = True
    if table.grain and "undated" not in starter.entries:
        starter.entries["finest_grain"] = table.grain
    if starter.entries.keys() & {"time", "undated"}:
        return
    dated = whole if whole and (whole.time or whole.possible_times) and not table.has_event_time else table
    if dated.possible_times:
        starter.entries["time"] = dated.possible_times[0].ref
        starter.doubts.append(_which_date(draft, dated))
    elif dated is not table:
        starter.entries["time"] = f"{dated.name}.{dated.time}"


def _which_date(draft: ProjectDraft, table: TableDraft) -> Doubt:
    options = [
        Option(table.title(column), {"time": column.ref}, {"tables": {table.name: {"time": column.name}}})
        for column in table.possible_times[:MAX_UNLABELLED]
    ]
    for parent in (each for each in draft.ancestors(table, depth=1) if each.has_event_time and not each.is_named):
        time = parent.source.columns[parent.time or ""]
        options.append(option("parent_date", {"time": time.ref}, column=parent.title(time), rows=parent.rows_title))
    doubt = table.doubt("time", ["time"], [*options, option("no_date", {"undated": True})])
    return replace(doubt, withholds="periods")


def settle_total_to_date(draft: ProjectDraft, amount: Amount, guess: Guess) -> bool:
    """A product's sales did not all happen on the day that it was added, and may not have on its other date.

    A row with a name can still be an event, such as a deal: it has a plain date, or a plain amount.
    """
    table = amount.table
    time = table.source.columns[table.time] if table.time else None
    is_plain = guess == "figure" and amount.is_money and not table.are_people
    has_plain_date = time and any(word_list(f"times.{kind}").has(*table.names(time)) for kind in ("plain", "period"))
    if not table.is_named or is_plain or has_plain_date:
        return False
    if time and table.has_event_time:
        options = [option("to_date", {"undated": True}), option("on_date")]
        amount.ask("to_date", options, "periods", time=table.title(time))
    else:
        amount.entries["undated"] = True
        draft.assume(table, f"{amount.column.ref} is a total to date, so no period applies to it.")
    return True
