"""The column that says when a row's event happened, where there is a clear choice."""

import re

from tieout.catalog import Column
from tieout.onboarding.draft.model import Commented, ProjectDraft, TableDraft
from tieout.onboarding.draft.names import join_words, name_matches, names_of
from tieout.project.kinds import TEMPORAL
from tieout.semantic.text_times import is_readable_time

LARGE_ROWS = 10_000_000
JUDGED_VALUES = 200

_ISO = re.compile(r"\d{4}-\d\d-\d\d($|[ T]\d\d:\d\d)")
_OTHER_FORMS = re.compile(
    r"\d{1,4}[-/.年]\d\d?[-/.月]\d|\d\d?[- ][A-Za-z]{3}|[A-Za-z]{3,9}\.? \d\d?,? \d{4}"
    r"|(1\d{9}(\d{3})?|(19|20)\d{6}(\d{6})?|[34]\d{4})(\.\d+)?$"  # since 1970, as 20250103, or as a spreadsheet counts
)
_TIME_NAME = re.compile(r"(date|time|stamp|\b(at|on|day|ts|dt|created))$|^date|日期|时间")
_NOT_THE_EVENT = re.compile(
    r"updat|modif|delet|expir|birth|cancel|\b(return(ed)?|end(ed)?|last|due|to|until|left|etl|load(ed)?|sync(ed)?)\b"
    r"|更新|修改|删除|过期|到期|截止|结束|最后|最近|取消|出生"
)
_PREFERRED = (
    re.compile(r"^(date|day|time|date ?time|timestamp|dt|日期|时间)$"),
    re.compile(r"^(month|period|月份|月度|年月|期间)$"),
    re.compile(r"\b(order(ed)?|placed|sale|sold|transaction|occurred|event|issued?|posted)\b|下单|订单|交易|销售"),
    re.compile(r"creat|regist|join|sign ?up|\bstart|创建|注册|开始"),
)


def find_times(draft: ProjectDraft) -> None:
    """Times that cannot be read compete too, or a shipping date would be used instead of an unreadable order date."""
    for table in draft.tables.values():
        events = _event_times(table)
        if not (column := table.source.time or _best_choice(events, table)):
            table.why_undated = "it has no clear choice among its dates. Name one" if events else None
        elif not table.source.time and not _is_readable(draft, column, table):
            table.why_undated = f"{column.name} is no date, nor ISO 8601 text. Convert it in a view or its file"
        else:
            _set_time(column, table)


def _set_time(column: Column, table: TableDraft) -> None:
    table.time, table.entries["time"] = column.name, Commented(column.name, "naming_semantic")
    if table.size >= LARGE_ROWS:
        table.entries["require_time_range"] = Commented(True, f"about {table.size:,} rows")
    values = table.values(column.name) if column.kind != "zoned_datetime" else []
    if values and all(str(value).endswith(("Z", "+00:00")) for value in values):
        table.column_entries[column.name]["stored_timezone"] = Commented("UTC", "data_evidence")


def _event_times(table: TableDraft) -> list[Column]:
    times = (column for column in table.open_columns() if _holds_times(column, table))
    return [
        column for column in times if not name_matches(_NOT_THE_EVENT, column) or _is_named_for_table(column, table)
    ]


def _best_choice(events: list[Column], table: TableDraft) -> Column | None:
    own = [column for column in events if any(name.startswith(join_words(table.noun)) for name in names_of(column))]
    preferred = ([column for column in events if name_matches(pattern, column)] for pattern in _PREFERRED)
    return next((columns[0] for columns in (events, own, *preferred) if len(columns) == 1), None)


def _is_named_for_table(column: Column, table: TableDraft) -> bool:
    """A return date is not a rental's time, but it is a return's."""
    return bool(_NOT_THE_EVENT.search(table.noun[-1])) and names_of(column)[0].startswith(table.noun[-1])


def _holds_times(column: Column, table: TableDraft) -> bool:
    """In any format, whether or not tieout can read it."""
    values = [str(value) for value in table.values(column.name)[:JUDGED_VALUES]]
    forms = (_ISO, _OTHER_FORMS) if name_matches(_TIME_NAME, column) else (_ISO,)
    written = sum(any(form.match(value) for form in forms) for value in values)
    return bool(names_of(column)) and (column.kind in TEMPORAL or written * 2 > len(values))


def _is_readable(draft: ProjectDraft, column: Column, table: TableDraft) -> bool:
    """Some engines keep anything in a column of any type, so the values are looked at too."""
    if not all(isinstance(value, str) and is_readable_time(value) for value in table.values(column.name)):
        return False
    if column.kind == "text":
        return table.has_all_rows or not draft.probes.has_other_than_iso(column)
    return column.kind in TEMPORAL
