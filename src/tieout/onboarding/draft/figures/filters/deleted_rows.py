"""Rules that leave out deleted rows and test rows."""

from collections import Counter

from tieout.catalog import Column
from tieout.onboarding.draft.doubts import Doubt, Option
from tieout.onboarding.draft.messages import wording
from tieout.onboarding.draft.model import Entries, ProjectDraft, TableDraft
from tieout.onboarding.draft.sample import NO_DATES
from tieout.onboarding.draft.words import word_list
from tieout.project.kinds import NUMERIC, TEMPORAL

MAX_FLAG_VALUES = 3


def find_deleted_rows(draft: ProjectDraft) -> None:
    for table in draft.new:
        for kind in ("deleted", "test"):
            flags = [column for column in table.open_columns() if _is_named_as(kind, column, table)]
            # Beside is_deleted, a deleted_at may be left over from a deletion that was undone.
            for column in sorted(flags, key=lambda column: column in table.dates)[:1]:
                _add_rule(draft, table, column, kind)


def _is_named_as(kind: str, column: Column, table: TableDraft) -> bool:
    names = table.names(column)
    if kind == "test" and word_list("flags.live").has(*names):
        return True
    meanings = table.codes(column).values()
    if len(meanings) == 2 and word_list(f"flags.{kind}").has(*meanings) and word_list("flags.unmarked").has(*meanings):
        return True  # its comment says so, whatever it is called
    is_test_date = kind == "test" and (column in table.dates or column.name in table.foreign)
    return not is_test_date and word_list(f"flags.{kind}").has(*map(word_list("flags.filler").without, names))


def _add_rule(draft: ProjectDraft, table: TableDraft, column: Column, kind: str) -> None:
    if not (kept := _unmarked_condition(draft, table, column, kind)):
        return
    name = draft.rule_name(kind, table)
    cascade = bool(draft.children(table)) and (kind == "test" or _owns_its_children(draft, table))
    title = wording(f"rule.{kind}{'_cascade' * cascade}", rows=table.rows_title)
    rule: Entries = {"table": table.name, "where": kept, "cascade": cascade, "waivable": True, "title": title}
    table.flags.add(column.name)
    if _may_be_reversed(draft, table, column, kept):
        table.doubts.append(_which_value(table, column, name, rule))
        return
    draft.rules[name] = rule | {"source": "data_evidence"}
    others = " Rows that point at them still count." if draft.children(table) and not cascade else ""
    draft.assume(table, f"In {table.name}, {title['en']}: {kept}.{others}")


def _owns_its_children(draft: ProjectDraft, table: TableDraft) -> bool:
    """A deleted order's lines go with it, as do rows with no other owner. Sales and what people did stay."""
    may_own = not (table.are_people or word_list("tables.goods").ends(*table.nouns))

    def is_part(child: TableDraft) -> bool:
        others = [each for each in draft.parents(child) if each is not table]
        if child.time and any(each.are_people for each in others):
            return False
        stands_alone = child.is_named and child.sections & {"things", "people"}  # as a category's products do
        return child.is_named_after(table) or (may_own and not (others or stands_alone))

    is_list = table.is_named or (table.label and not table.dates and not table.is_of("events"))
    return not is_list or all(map(is_part, draft.children(table)))


def _unmarked_condition(draft: ProjectDraft, table: TableDraft, column: Column, kind: str) -> str | None:
    name, counts = draft.spelling.name(column.name), Counter(map(str, table.values(column.name)))
    if word_list("flags.live").has(*table.names(column)):
        return {"boolean": f"{name} IS NOT FALSE", "integer": f"{name} <> 0"}.get(column.kind)
    if column.kind == "boolean":
        return f"{name} IS NOT TRUE"
    if kind == "test" and len(counts) > MAX_FLAG_VALUES:
        return None
    meanings, unmarked = table.codes(column), word_list("flags.unmarked")
    kept = [code for code, meaning in meanings.items() if unmarked.has(meaning)]
    if column.kind in TEMPORAL or (column in table.dates and column.kind == "text"):
        kept = [value.replace("T", " ") for value in counts if value.startswith(NO_DATES)]
    elif not kept:
        kept = ["0"] if column.kind in NUMERIC else [each for each in counts if each == "0" or unmarked.has(each)]
    if counts and not kept and column not in table.dates:
        return None
    values = [value if column.kind in NUMERIC else draft.spelling.value(column, value) for value in kept]
    values += ["''"] if "" in table.cells.get(column.name, ()) else []
    tests = [f"{name} IS NULL"] * (column.nullable or not values) + [f"{name} = {value}" for value in values]
    return " OR ".join(tests)


def _may_be_reversed(draft: ProjectDraft, table: TableDraft, column: Column, kept: str) -> bool:
    """Some applications give a live row a del_flag of 1. Then the rule would leave out most rows."""
    if table.codes(column) or not word_list("flags.unsigned").within(*table.names(column)):
        return False
    share = draft.share(table, kept)
    return share is not None and share < 0.5


def _which_value(table: TableDraft, column: Column, name: str, rule: Entries) -> Doubt:
    reversed_rule = rule | {"where": f"NOT ({rule['where']})"}
    choices = (("zero", reversed_rule), ("nonzero", rule))
    options = [Option(wording(f"option.{key}", value="0"), define={"rules": {name: own}}) for key, own in choices]
    return table.doubt("flag", [column.name], options, column=table.title(column))
