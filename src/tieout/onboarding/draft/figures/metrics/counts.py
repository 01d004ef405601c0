"""Counts of a table's things, and of the customers and products that its rows name."""

from collections.abc import Iterator

from tieout.app.definitions.hypotheses import ConstantWithin
from tieout.app.definitions.word_list import LEVELS
from tieout.engines.files.reports.figures import is_figure
from tieout.language.nouns import plural, singular
from tieout.language.scripts import Language, script_of
from tieout.onboarding.draft.doubts import Doubt, option
from tieout.onboarding.draft.figures.grain.first_lines import count_of_first_lines
from tieout.onboarding.draft.model import Aggregate, ProjectDraft, StarterMetric, TableDraft
from tieout.onboarding.draft.names import id_subject, in_words, join_words
from tieout.onboarding.draft.words import word_list
from tieout.questions.glossary import meanings, mentions, section_of

KINDS = {"type", "method", "level", "result", "reason", "source"}
"""Nobody asks how many payment types there are."""
_RECORDS = {"sale": "sales record", "销售": "销售记录"}  # "total sales" and 销售数量 ask for no count of rows


def counts_of(draft: ProjectDraft, table: TableDraft) -> Iterator[StarterMetric]:
    if not _holds_things(draft, table):
        return
    ids = {id_subject(each.name) or table.short_name(each.name): each.name for each in table.identifiers()}
    ids = {subject: name for subject, name in ids.items() if name not in table.foreign}
    yield from filter(None, [_count_of_things(draft, table, ids)])
    for subject, name in ids.items():
        is_counted = word_list("tables.counted").has(subject) and 0 not in table.values(name)  # 0 stands for none
        if is_counted and subject not in draft.by_noun and subject != join_words(table.noun):
            starter = _distinct(draft, table, name, _count_of(subject), [plural(subject)] if id_subject(name) else [])
            # The customer of a cancelled order is still a customer.
            starter.doubts += table.status_doubts if word_list("tables.events").has(subject) else ()
            yield starter


def counts_of_people(draft: ProjectDraft, table: TableDraft) -> Iterator[StarterMetric]:
    """For "how many customers ordered last month"."""
    for key, people in draft.keys_from(table) if table.time and not table.is_named else ():
        if people.are_people:
            language: Language = "zh" if "zh" in map(script_of, people.nouns) else "en"
            who, rows = people.rows_title[language], table.rows_title[language]
            name = f"有{rows}的{who}数" if language == "zh" else f"distinct {who} in {rows}"
            starter = _distinct(draft, table, key, name, [])
            starter.doubts += table.status_doubts
            yield starter


def counts_of_values(draft: ProjectDraft, table: TableDraft, firsts: list[StarterMetric]) -> Iterator[StarterMetric]:
    """A sheet has no table of products to count. Where a thing has an id too, names may repeat and are not counted."""
    subjects = mentions(filter(None, (id_subject(name) for name in table.source.columns)))
    taken = {*table.foreign, *(each.aggregate.column for each in firsts if each.aggregate)}
    columns = [each for each in table.open_columns() if each.name not in taken and each not in table.dates]
    for column in columns if table.name in draft.project.data_files else ():
        subject = id_subject(column.name) if column.name not in table.key else None
        if subject and subject not in draft.by_noun and section_of(subject) in ("people", "things"):
            yield _distinct(draft, table, column.name, f"{subject} count", [plural(subject)])
    for column in (each for each in columns if each.kind == "text" and each.name != table.label):
        name = word_list("labels.name").without(table.short_name(column.name))
        terms = {terms[-1] for terms in meanings(name) if terms and (len(terms) == 1 or terms[-1] not in KINDS)}
        is_thing = any(section_of(term) in ("people", "things") for term in terms)
        if is_thing and terms.isdisjoint({*subjects, "gender", "status"}) and name not in draft.by_noun:
            yield _distinct(draft, table, column.name, _count_of(name), [])


def is_unnamed_file(draft: ProjectDraft, table: TableDraft) -> bool:
    """A lone file, such as export_2025.csv, whose name does not say what its rows are."""
    is_lone_file = len(draft.tables) == 1 and table.name in draft.project.data_files
    says_what = len(table.noun) == 1 and (
        table.noun[0] != in_words(table.name) or word_list("tables.counted").has(*table.noun)
    )
    return is_lone_file and not says_what and not any(map(id_subject, table.key))


def _holds_things(draft: ProjectDraft, table: TableDraft) -> bool:
    """A row that links two tables is no thing, and nor is one of stock levels."""
    is_link = len(table.foreign) > 1 and table.foreign >= set(table.key or table.source.columns)
    has_level = LEVELS.ends(*table.nouns) and any(LEVELS.within(*each.names) for each in draft.amounts_of(table))
    return not (is_link or has_level or table.extends or _holds_tallies(table) or LEVELS.has(*table.nouns))


def _count_of_things(draft: ProjectDraft, table: TableDraft, ids: dict[str, str]) -> StarterMetric | None:
    """A table that is named for orders, and has a row for each of their lines, is counted by the order's number."""
    noun, spell = join_words(table.noun), draft.spelling
    own = _RECORDS.get(noun, noun)
    if is_unnamed_file(draft, table) and noun not in ids and noun != table.short_name(table.label or ""):
        own = "记录" if any(script_of(name) == "zh" for name in table.source.columns) else "record"
    names = [_count_of(word) for word in (table.commented_noun, own) if word == own or script_of(word) == "zh"]
    # Last month's orders are those of that month, but last month's customers may be the new or the active ones.
    others = () if table.is_named or own != noun else (table.source.info.name, *table.other_nouns)
    synonyms = [_count_of(word) for word in others if script_of(word) == script_of(noun)]
    key = spell.name(table.key[0]) if len(table.key) == 1 and table.key[0] not in table.protected else "*"
    rows = f"COUNT({spell.table(table.source)}.{key})"
    starter = StarterMetric(table, names, rows, synonyms, {}, list(table.status_doubts), Aggregate("count", table))
    number = ids.get(noun) or (table.is_of("events") and (table.repeated_key or _own_number(table)))
    if table.on_first_lines:
        starter.sql = count_of_first_lines(draft, table) or ""
        starter.entries["dimensions"] = [*table.on_first_lines, *table.on_all_lines]
    elif number and (not table.key or draft.probes.repeats(table.source, [number])):
        starter.sql = f"COUNT(DISTINCT {spell.column(table.source, number)})"
        starter.aggregate = Aggregate("distinct", table, number)
        starter.doubts[:0] = _whether_distinct(draft, table, number, rows)
    return starter if starter.sql else None


def _distinct(draft: ProjectDraft, table: TableDraft, column: str, name: str, synonyms: list[str]) -> StarterMetric:
    sql = f"COUNT(DISTINCT {draft.spelling.column(table.source, column)})"
    return StarterMetric(table, [name], sql, synonyms, aggregate=Aggregate("distinct", table, column))


def _own_number(table: TableDraft) -> str | None:
    """A first column such as Name or Ref, whose codes repeat only on rows of one moment."""
    first = next(iter(table.source.columns.values()))
    is_own = first in table.identifiers() and word_list("labels.own_number").has(*table.names(first))
    return first.name if is_own and table.is_constant_within(table.time or "", first.name) else None


def _holds_tallies(table: TableDraft) -> bool:
    """A row of page_views that has a column of views is not one view."""
    counter, own = word_list("amounts.tally"), {"", table.noun[-1], *table.nouns}
    names = (table.short_name(each.name) for each in table.open_columns() if each.kind == "integer")
    counts = [name for name in names if counter.ends(name) or singular(name) != name]
    texts = (each.name for each in table.open_columns() if each.kind == "text" and each not in table.dates)
    for name in (each for each in texts if singular(table.short_name(each)) in table.nouns):  # with words among them
        values = table.values(name)
        counts += [table.short_name(name)] * (len(values) > 2 * sum(not is_figure(str(v)) for v in values) > 0)
    return not table.is_named and any(counter.without(name) in own for name in counts)


def _whether_distinct(draft: ProjectDraft, table: TableDraft, number: str, rows: str) -> list[Doubt]:
    """The lines of an order share its date. A match's number starts again in each tournament, and its rows do not."""
    is_id = in_words(number).endswith("id")
    if is_id or not table.time or draft.tests.holds(table.source, ConstantWithin(table.time, number, 0)) is not False:
        draft.assume(table, f"{table.rows_title['en'].capitalize()} are counted by {table.name}.{number}.")
        return []
    options = [option("yes"), option("each_row", {"sql": rows})]
    return [table.doubt("count", ["count"], options, column=table.title(table.source.columns[number]))]


def _count_of(noun: str) -> str:
    return f"{noun}数" if script_of(noun) == "zh" else f"{in_words(noun)} count"
