"""Rules for soft deletes and test rows. Only a person knows whether they hold, so they are written as comments."""

import re

from tieout.catalog import Column
from tieout.onboarding.draft.model import Commented, ProjectDraft, TableDraft
from tieout.onboarding.draft.names import join_words, name_matches, names_of
from tieout.project.kinds import TEMPORAL

_FLAGS = {
    "deleted": re.compile(
        r"^(is ?)?(deleted?|del|removed)( ?(flag|at|on|time|date))?$|^(是否|已|逻辑)?删除(标[记志识]|时间)?$"
    ),
    "test": re.compile(
        r"^(is ?)(test|demo|internal)( (user|account|order))?$|^test( flag)?$|^(是否测试|测试标[记志识])"
    ),
}
# A test account's orders are tests too, but a deleted product's sales were real.
_CASCADES = {
    "test": Commented(True, "the rows that point at these go too"),
    "deleted": Commented(False, "rows that point at these still count. With true, they go too"),
}
_NO = ("0", "n", "no", "false", "f", "否")


def suggest_rules(draft: ProjectDraft) -> None:
    parents = {link.one for link in draft.joins}
    for table in draft.new:
        for column in table.open_columns():
            for kind in (kind for kind, pattern in _FLAGS.items() if name_matches(pattern, column)):
                if where := _not_flagged_condition(draft, column, table):
                    name = f"no_{kind}_{join_words(table.noun)}".replace(" ", "_")
                    name = f"no_{kind}_{table.name}" if name in draft.rules else name
                    cascade = {"cascade": _CASCADES[kind]} if table in parents else {}
                    draft.rules[name] = {"table": table.name, "where": where, **cascade, "source": "naming_semantic"}


def _not_flagged_condition(draft: ProjectDraft, column: Column, table: TableDraft) -> str | None:
    name = draft.spelling.name(column.name)
    if column.kind in TEMPORAL or (column.kind == "text" and names_of(column)[0].endswith((" at", "time", "时间"))):
        return f"{name} IS NULL"
    if column.kind == "boolean":
        return f"{name} IS NOT TRUE"
    written = (f"'{value}'" for value in table.values(column.name) if str(value).lower() in _NO)
    no = "0" if column.kind == "integer" else next(written, None) if column.kind == "text" else None
    return no and (f"COALESCE({name}, {no}) = {no}" if column.nullable else f"{name} = {no}")
