"""The column that says when a row's event happened, told from load times, expiries and later steps."""

import re
from collections.abc import Iterator

from sqlglot import exp

from tieout.app.definitions.hypotheses import Extent
from tieout.catalog import Column
from tieout.gate.redaction import MAX_VALUES
from tieout.onboarding.draft.model import Commented, ProjectDraft, TableDraft
from tieout.onboarding.draft.names import id_subject, join_words
from tieout.onboarding.draft.schema.date_formats import day_of, formats_of, is_settled
from tieout.onboarding.draft.words import word_list, word_lists
from tieout.project.kinds import NUMERIC, TEMPORAL
from tieout.project.time_formats import TimeFormat
from tieout.semantic.text_times import is_readable_time

LARGE_ROWS = 10_000_000
JUDGED_VALUES = 200
MIN_FILLED = 0.5
MAX_COMPARED = 4
MAX_OTHER_DAYS = 0.002
"""The share of rows on which two dates may differ and still be taken for one, as around midnight."""
BULK_ROWS = 50
"""So many rows that were all written on one day were loaded on it."""

_ISO = re.compile(r"\d{4}-\d\d-\d\d($|[ T]\d\d:\d\d)")
_OTHER_FORMS = re.compile(
    r"\d{1,4}[-/.年]\d\d?[-/.月]\d|\d\d?[- ][A-Za-z]{3}|[A-Za-z]{3,9}\.? \d\d?,? \d{4}"
    r"|(1\d{9}(\d{3})?|(19|20)\d{6}(\d{6})?|[34]\d{4})(\.\d+)?$"  # since 1970, as 20250103, or as a spreadsheet counts
)
_UNKNOWN_FORM = re.compile(r"(?=.*(19|20)\d\d)(?=.*\D).{6,30}")


def find_times(draft: ProjectDraft) -> None:
    """Times that cannot be read compete too, or a shipping date would be used instead of an unreadable order date."""
    for number, table in enumerate(draft.tables.values(), 1):
        draft.progress(f"Checking the dates of table {number:,} of {len(draft.tables):,}")
        table.dates = [column for column in table.open_columns() if _holds_times(column, table)]
        if table.source.time:
            table.time = table.source.time.name
        elif events := _borne_out(draft, table, list(_event_times(table))):
            _choose(draft, table, events)


def is_readable(draft: ProjectDraft, column: Column, table: TableDraft) -> bool:
    """As it is, or with the `format` that this gives it. Some engines keep anything in a column of any type."""
    values = table.values(column.name)
    if column.format or "format" in table.column_entries.get(column.name, ()):
        return True
    if all(isinstance(value, str) and is_readable_time(value) for value in values):
        if column.kind == "text":
            return table.has_all_rows or not draft.probes.has_other_than_iso(column)
        return column.kind in TEMPORAL
    formats = formats_of(_all_values(draft, column, table))
    if found := is_settled(formats) and (column.kind not in NUMERIC or TimeFormat.parse(formats[0]).is_digits):
        table.column_entries[column.name]["format"] = Commented(formats[0], "data_evidence")
    return found


def _all_values(draft: ProjectDraft, column: Column, table: TableDraft) -> list[object]:
    """Numbers lie between their extremes, and text has to be read."""
    values = table.values(column.name)
    if table.has_all_rows:
        return values
    if column.kind in NUMERIC:
        extent = draft.tests.extents(table.source, [column.name]).get(column.name)
        return [*values, *(extent[1:] if extent else ())]
    return [*values, *filter(None, draft.tests.values(table.source, column.name, MAX_VALUES) or ())]


def _holds_times(column: Column, table: TableDraft) -> bool:
    """In any format, whether or not tieout can read it."""
    names = table.names(column)
    if column.kind in TEMPORAL or not names:
        return bool(names)
    values = [str(value) for value in table.values(column.name)[:JUDGED_VALUES] if value not in (0, -1)]
    is_named = word_list("times.column").ends(*names) or names[0].startswith("date")
    forms = (_ISO, _OTHER_FORMS) if is_named else (_ISO,)
    written = sum(any(form.match(value) for form in forms) for value in values)
    written += sum(bool(_UNKNOWN_FORM.fullmatch(value)) for value in values) if is_named and not written else 0
    return written * 2 > len(values) or (is_named and bool(formats_of(values)))


def _event_times(table: TableDraft) -> Iterator[Column]:
    other, start, end = (word_list(f"times.{kind}") for kind in ("other", "start", "end"))
    spans = {_subject(end.without(name)) for each in table.dates for name in table.names(each) if end.within(name)}
    for column in table.dates:
        names = table.names(column)
        # A sale_start_date beside a sale_end_date is an offer's, unless the rows are those sales.
        subjects = {_subject(start.without(name)) for name in names if start.within(name)} & spans - {""}
        if _is_named_for_table(column, table) or not subjects:
            own = join_words(table.noun[-1:])
            # In a table of 回款, a comment of 回款日期 outweighs the name return_time.
            is_own = not table.is_named and table.commented_noun in filter(None, map(_subject, names[1:]))
            if is_own or not other.within(*(name.removeprefix(own) for name in names)):
                yield column


def _subject(name: str) -> str:
    return word_list("times.column").without(name)


def _borne_out(draft: ProjectDraft, table: TableDraft, events: list[Column]) -> list[Column]:
    """An event's date is on most rows, and is not the same on all while another date differs."""
    needs_test = len(events) > 1 or any(len(table.values(each.name)) < table.sampled for each in events)
    extents = draft.tests.extents(table.source, [each.name for each in events]) if needs_test and table.size else {}
    if not extents:
        return events
    filled = [each for each in events if extents[each.name].filled >= MIN_FILLED or _is_named_for_table(each, table)]
    varied = [each for each in filled if not _is_one_day(extents[each.name])]
    return [each for each in filled if each in varied or not varied or not table.is_stamp(each)]


def _is_one_day(extent: Extent) -> bool:
    return day_of(extent.least) == day_of(extent.greatest)


def _choose(draft: ProjectDraft, table: TableDraft, events: list[Column]) -> None:
    column = _best_choice(events, table) or _settled_by_data(draft, table, events)
    has_deal = any(word_list("times.deal").within(*table.names(each)) for each in events if not table.is_stamp(each))
    if (
        column is None
        or _may_be_load_time(column, table)
        or _is_unlike_an_event(draft, column, table)
        or (has_deal and table.is_stamp(column))
    ):
        table.possible_times = [each for each in events if is_readable(draft, each, table)]
    elif is_readable(draft, column, table):
        _set_time(draft, column, table)
    else:
        draft.notes.append(
            f"{table.name} has no `time`: {column.name} is in no one format that can be told. Give it a `format`."
        )


def _best_choice(events: list[Column], table: TableDraft) -> Column | None:
    def named(kind: str, *, wholly: bool = False) -> list[Column]:
        listed = word_list(f"times.{kind}")
        return [each for each in events if (listed.has if wholly else listed.within)(*table.names(each))]

    first_steps = [each for each in events if each not in named("later")]
    own = [each for each in events if _is_named_for_table(each, table)]
    ranks = (
        events,
        own,
        [each for each in own if each in first_steps],
        named("plain", wholly=True),
        named("period", wholly=True),
        [each for each in named("event") if each in first_steps],
        [
            each
            for each in first_steps
            if each not in (*named("created"), *named("start")) and not table.has_time_of_day(each)
        ],
        first_steps,
        [each for each in events if each.name in table.proposed["time"]],
        named("created") if table.is_named else [],
    )
    return next((columns[0] for columns in ranks if len(columns) == 1), None)


def _settled_by_data(draft: ProjectDraft, table: TableDraft, events: list[Column]) -> Column | None:
    """Dates on the same day give the same figures. A first_reply_created_at that follows created_at is a later step."""
    if len(events) > MAX_COMPARED or len({each.kind for each in events}) > 1 or events[0].kind not in TEMPORAL:
        return None

    def never(column: Column, kind: type[exp.Binary], tolerance: float = 0) -> bool:
        tests = (kind(this=_day(column), expression=_day(other)) for other in events if other is not column)
        share = draft.tests.share(table.source, exp.or_(*tests))
        return share is not None and share <= tolerance

    if all(map(table.is_stamp, events)):
        created = word_list("times.created")
        plain = [each for each in events if "" in (_subject(created.without(name)) for name in table.names(each))]
        return plain[0] if len(plain) == 1 and never(plain[0], exp.GT) else None
    column = next(each for each in events if not table.is_stamp(each))
    is_filled = len(table.values(column.name)) == table.sampled
    if is_filled and never(column, exp.NEQ, MAX_OTHER_DAYS):
        return column
    # With no amount that could belong to a later step, a row is dated by the step that every row has taken.
    has_amounts = any(
        each.kind in NUMERIC and not id_subject(each.name)
        for each in table.open_columns()
        if each.name not in (*table.key, *table.foreign) and not word_list("labels.row_number").has(each.name)
    )
    match [each for each in events if len(table.values(each.name)) == table.sampled]:
        case [first] if not has_amounts and never(first, exp.GT):
            return first
    return None


def _day(column: Column) -> exp.Expr:
    return exp.Date(this=exp.column(column.name, quoted=True))


def _is_named_for_table(column: Column, table: TableDraft) -> bool:
    """A return date is not a rental's time, but it is a return's."""
    names, nouns = table.names(column), (join_words(table.noun), table.noun[-1], table.commented_noun)
    verbs = (listed for noun, listed in word_lists("times.verbs").items() if noun in nouns)
    return any(name.startswith(noun) for name in names for noun in nouns if noun) or any(
        v.within(*names) for v in verbs
    )


def _may_be_load_time(column: Column, table: TableDraft) -> bool:
    values = table.values(column.name)
    is_bulk = table.has_all_rows and len(values) >= BULK_ROWS and len(set(map(day_of, values))) == 1
    if table.is_stamp(column) and is_bulk:
        return True
    return not _is_named_for_table(column, table) and any(_is_batch_of(column, each, table) for each in table.dates)


def _is_unlike_an_event(draft: ProjectDraft, column: Column, table: TableDraft) -> bool:
    """Its name does not say what it is, and all rows have one instant, or most lie ahead."""
    names, values = table.names(column), [str(value) for value in table.values(column.name)]
    is_known = any(word_list(f"times.{kind}").within(*names) for kind in ("event", "created", "period", "start"))
    if is_known or _is_named_for_table(column, table) or "" in map(_subject, names) or len(values) < 2:
        return False
    ahead = sum(bool(_ISO.match(value)) and value[:10] > str(draft.workspace.today()) for value in values)
    return ahead * 2 > len(values) or (len(set(values)) == 1 and table.has_time_of_day(column))


def _is_batch_of(column: Column, other: Column, table: TableDraft) -> bool:
    """Whatever its name: in the first rows it has half as many days as another date, and is never before that."""
    if other is column or (table.is_stamp(other) and not table.is_stamp(column)):
        return False
    cells = zip(table.cells.get(column.name, ()), table.cells.get(other.name, ()), strict=False)
    days = [(day_of(own), day_of(theirs)) for own, theirs in cells if _ISO.match(str(own)) and _ISO.match(str(theirs))]
    are_fewer = 0 < len({own for own, _ in days}) * 2 < len({theirs for _, theirs in days})
    is_event = other in _event_times(table) and len(days) == table.sampled
    return are_fewer and is_event and all(own >= theirs for own, theirs in days)


def _set_time(draft: ProjectDraft, column: Column, table: TableDraft) -> None:
    table.time, table.entries["time"] = column.name, Commented(column.name, "data_evidence")
    if len(table.dates) > 1:
        draft.assume(table, f"{table.name} is dated by {column.name}.")
    written = table.column_entries.get(column.name, {}).get("format")
    if table.size >= LARGE_ROWS and (not written or TimeFormat.parse(written.value).sorts_by_time):
        table.entries["require_time_range"] = Commented(True, f"about {table.size:,} rows")
    values = table.values(column.name) if column.kind != "zoned_datetime" else []
    says_utc = table.short_name(column.name).endswith((" utc", " gmt")) and table.has_time_of_day(column)
    if values and (says_utc or all(str(value).endswith(("Z", "+00:00")) for value in values)):
        table.column_entries[column.name]["stored_timezone"] = Commented("UTC", "data_evidence")
