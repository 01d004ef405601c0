"""Rules that leave out deleted rows and test rows."""

from collections import Counter

from tieout.catalog import Column
from tieout.onboarding.draft.doubts import Doubt, Option, option
from tieout.onboarding.draft.messages import Wording, wording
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
    is_asked = not cascade and _ask_about_children(draft, table, name, kept)
    others = " Rows that point at them still count." if draft.children(table) and not (cascade or is_asked) else ""
    draft.assume(table, f"In {table.name}, {title['en']}: {kept}.{others}")


def _ask_about_children(draft: ProjectDraft, table: TableDraft, rule: str, kept: str) -> bool:
    """What was sold, and what people did, stays real. A removed course may have been held, or entered by mistake."""
    if table.are_people or word_list("tables.goods").ends(*table.nouns):
        return False
    unsure = (each for each in draft.children(table) if _has_figures(each) or not _is_deed(draft, each, table))
    waiting = [child for child in unsure if _has_orphans(draft, child, table, kept)]
    if not waiting:
        return False
    cascade = {"cascade": True, "title": wording("rule.deleted_cascade", rows=table.rows_title)}
    options = [Option(wording("option.no"), define={"rules": {rule: cascade}}), option("yes")]
    commas: Wording = {"en": ", ", "zh": "、"}
    rows = {language: comma.join(each.rows_title[language] for each in waiting) for language, comma in commas.items()}
    doubt = table.doubt("orphans", ["deleted"], options, rows=rows, parents=table.rows_title)
    for child in draft.new:
        if child is not table and any(each in waiting for each in (child, *draft.ancestors(child))):
            child.doubts.append(doubt)
    return True


def _has_orphans(draft: ProjectDraft, child: TableDraft, table: TableDraft, kept: str) -> bool:
    """Whether rows of it point at deleted rows, or that could not be tested."""
    spell = draft.spelling
    for join in (each for each in draft.joins_from(child) if each.one is table):
        deleted = f"SELECT {spell.name(join.one_columns[0])} FROM {spell.table(table.source)}"
        condition = f"{spell.name(join.many_columns[0])} IN ({deleted} WHERE CASE WHEN {kept} THEN 0 ELSE 1 END = 1)"
        if child.size and draft.share(child, condition) != 0:
            return True
    return False


def _owns_its_children(draft: ProjectDraft, table: TableDraft) -> bool:
    """A deleted order's lines go with it, but a deleted product's sales were real, as were a survey's answers."""

    def is_part(child: TableDraft) -> bool:
        return child.is_named_after(table) and not _is_deed(draft, child, table)

    is_list = table.is_named or (table.label and not table.dates and not table.is_of("events"))
    return not is_list or all(map(is_part, draft.children(table)))


def _is_deed(draft: ProjectDraft, child: TableDraft, table: TableDraft) -> bool:
    return bool(child.time) and any(each.are_people and each is not table for each in draft.parents(child))


def _has_figures(table: TableDraft) -> bool:
    taken = {*table.key, *(each.name for each in (*table.identifiers(), *table.dates))}
    return any(each.kind in NUMERIC and each.name not in taken for each in table.open_columns())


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
