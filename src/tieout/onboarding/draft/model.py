"""What the stages of a draft have found so far."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple

from tieout.app.definitions.hypotheses import DataTests
from tieout.app.definitions.probes import Probes
from tieout.app.definitions.word_list import LEVELS
from tieout.app.workspace import Workspace
from tieout.catalog import Column, Table
from tieout.catalog.sensitive.names import ends_in, split_name
from tieout.engines.files.facts import FigureFacts, TableFacts
from tieout.language.identifiers import headline
from tieout.language.nouns import plural
from tieout.language.scripts import script_of
from tieout.onboarding.draft.codes import read_codes, read_initials
from tieout.onboarding.draft.doubts import Doubt, Option
from tieout.onboarding.draft.messages import Wording, wording
from tieout.onboarding.draft.names import (
    Words,
    id_subject,
    in_words,
    is_code,
    join_words,
    prefix_of,
    singular_noun,
    without_unit,
)
from tieout.onboarding.draft.sample import Sample
from tieout.onboarding.draft.words import word_list
from tieout.onboarding.numbering import numbered
from tieout.project import Project, Source
from tieout.project.kinds import NUMERIC
from tieout.project.open_questions import Withheld
from tieout.questions.glossary import meanings, section_of
from tieout.retrieval.spelling import Spelling

JUDGED_CELLS = 50

Kind = Literal["amount", "balance", "cents", "time", "mark"]
"""A mark says whether a row counts, or keeps rows apart."""
Progress = Callable[[str], None]
Entries = dict[str, Any]
"""Keys and values, as the project file has them."""


@dataclass(frozen=True)
class Commented:
    """A value with a comment beside it."""

    value: Any
    note: str


@dataclass(eq=False)
class TableDraft(Sample):
    source: Table
    """The table in the catalog."""
    noun: Words
    """What one row is, in the singular: ("order", "item") for tbl_order_items."""
    key: tuple[str, ...] = ()
    label: str | None = None
    time: str | None = None
    dates: list[Column] = field(default_factory=list)
    """The columns that hold dates, in any form."""
    grain: Literal["year", "quarter", "month"] | None = None
    """What its rows are dated by, where that is no day."""
    period_parts: list[str] = field(default_factory=list)
    """Its columns for the year and for the month, quarter or week, where it has no date."""
    computed: dict[str, Entries] = field(default_factory=dict)
    extends: "TableDraft | None" = None
    """The table for each of whose rows it holds the amounts."""
    repeated_key: str | None = None
    """The column that its rows share with the other lines of one order."""
    on_first_lines: list[str] = field(default_factory=list)
    on_all_lines: list[str] = field(default_factory=list)
    """Where an order's total stands on its first line only: its columns that do too, and those that are repeated."""
    possible_times: list[Column] = field(default_factory=list)
    """Those that a person must choose its `time` from."""
    facts: TableFacts = field(default_factory=TableFacts)
    """What its file says of it."""
    reading: str = ""
    readings: dict[str, str] = field(default_factory=dict)
    """Plain words for the table, and for its columns, that are read as a comment is."""
    proposed: defaultdict[Kind, set[str]] = field(default_factory=lambda: defaultdict(set))
    """The columns that are said to be of each kind, whatever their names. They get the same tests."""
    proposed_titles: dict[str | None, Wording] = field(default_factory=dict)
    """A model's, for each column, and under None for a row."""
    called: str = ""
    """What the comments on its number, or on the keys that point at it, call it."""
    other_nouns: list[str] = field(default_factory=list)
    """Its noun without the name of its module, where no other table could be meant."""
    flags: set[str] = field(default_factory=set)
    """The columns that mark the rows which a rule, or the answer to a question, leaves out."""
    overlapping: list[str] = field(default_factory=list)
    """The columns in which one value's rows include those of other values, as `table.column`."""
    doubts: list[Doubt] = field(default_factory=list)
    """What all of its metrics wait for."""
    status_doubts: list[Doubt] = field(default_factory=list)
    """Which of its rows count. Its sums and the counts of its rows wait for these."""
    entries: Entries = field(default_factory=dict)
    column_entries: defaultdict[str, Entries] = field(default_factory=lambda: defaultdict(dict))
    protected: set[str] = field(default_factory=set)
    people: list[str] = field(default_factory=list)
    """The open columns that name people at work."""
    unread: list[str] = field(default_factory=list)
    """The columns that are masked because their values could not be read."""
    foreign: set[str] = field(default_factory=set)
    """The columns that point at another table."""

    @property
    def name(self) -> str:
        return self.source.name

    @property
    def size(self) -> int:
        return self.sampled if self.has_all_rows else max(self.sampled, self.source.info.rows or 0)

    @property
    def commented_noun(self) -> str:
        commented = headline(self.source.description or self.reading or self.called).removesuffix(" table")
        is_part = word_list("tables.parts").ends(*self.noun) and script_of(commented) == "zh"
        return commented.removesuffix("表") if is_part else singular_noun(commented)

    @property
    def nouns(self) -> list[str]:
        """What its name and its comment call one row."""
        return list(filter(None, (join_words(self.noun), self.commented_noun)))

    @property
    def rows_title(self) -> Wording:
        titles = _by_language(self.nouns) | self.proposed_titles.get(None, {})
        return {language: plural(word) for language, word in titles.items()}

    @property
    def are_people(self) -> bool:
        return any(ends_in(split_name(noun), "private_people", "staff") for noun in self.nouns)

    @property
    def is_named(self) -> bool:
        """Its rows are things with names, such as products and people, and not events."""
        are_things = self.are_people or word_list("tables.goods").has(*self.nouns)
        is_list = self.has_own_values(self.label) if self.label else are_things and len(self.key) == 1
        are_parts = self.is_of("parts") and (self.noun != ("item",) or not self.key or bool(self.identifiers()))
        return is_list and not self.is_of("events") and not are_parts

    @property
    def has_event_time(self) -> bool:
        """Its `time` is more than when the row was written."""
        return self.time is not None and not self.is_stamp(self.source.columns[self.time])

    @property
    def sections(self) -> set[str | None]:
        """Where the glossary has its noun. A log may be of anything."""
        terms = {terms[-1] for noun in self.nouns for terms in meanings(noun) if terms}
        return set(map(section_of, terms - {"log", "operation"}))

    @property
    def holds_levels(self) -> bool:
        return LEVELS.within(*self.nouns) and not self.is_of("events")

    @property
    def is_of_purchases(self) -> bool:
        """A vendor that is named only with each item made that item, and was not sent the order."""
        own = (each for name, each in self.source.columns.items() if name in (self.on_first_lines or [name]))
        names = (*self.nouns, *(name for each in own for name in self.names(each)))
        return "purchase" in self.noun or word_list("tables.purchases").within(*names)

    @property
    def end_date(self) -> Column | None:
        """The date on which a person left, or an agreement ended."""
        filler, ended = word_list("flags.filler"), word_list("statuses.ended")
        found = (each for each in self.dates if ended.has(*map(filler.without, self.names(each))))
        return next(found, None) if self.are_people or self.is_of("lasting") else None

    def is_of(self, kind: str) -> bool:
        """Whether its name ends with a word in that list of tables.toml."""
        return word_list(f"tables.{kind}").ends(*self.nouns, in_words(self.source.info.name))

    def is_named_after(self, other: "TableDraft") -> bool:
        return any(own != noun and own.startswith(noun) for own in self.nouns for noun in other.nouns)

    def doubt(self, kind: str, about: list[str], options: list[Option], **values: Wording | str) -> Doubt:
        """The question of that kind, named for the table and for what it is `about`."""
        name = "_".join(re.findall(r"\w+", "_".join((self.name, *about))))
        return Doubt(name, kind, wording(f"question.{kind}", **{"rows": self.rows_title, **values}), options)

    def open_columns(self) -> Iterator[Column]:
        """The columns that definitions may use. A name with a dot in it cannot be written as `table.column`."""
        return (
            column for name, column in self.source.columns.items() if name not in self.protected and "." not in name
        )

    @cached_property
    def prefix(self) -> str:
        return prefix_of(self.source.columns)

    def short_name(self, column: str) -> str:
        """The column's name in words, without what all of the table's columns begin with."""
        return in_words(column).removeprefix(self.prefix)

    def is_pay_of_many(self, column: str) -> bool:
        """A statement's line for salaries has the name of a column of people's pay, and is not one."""
        return self.facts.is_accounts and column in self.facts.figures and self.source.columns[column].kind in NUMERIC

    def figure(self, column: Column) -> FigureFacts:
        return self.facts.figures.get(column.name) or FigureFacts()

    def comment(self, column: Column) -> str:
        return " ".join(filter(None, (column.description, self.readings.get(column.name))))

    def names(self, column: Column) -> list[str]:
        """Its name in words, and what its comment calls it."""
        commented = "" if self._lists_values(column) else headline(column.description)
        names = (self.short_name(column.name), commented, headline(self.readings.get(column.name)))
        return list(dict.fromkeys(filter(None, names)))

    def _lists_values(self, column: Column) -> bool:
        """A comment such as "Withdrawal, Deposit, Transfer" gives no name."""
        if column.kind != "text" or not column.description or not (first := headline(column.description)):
            return False
        return any(str(cell).lower() == first for cell in self.cells.get(column.name, ())[:JUDGED_CELLS]) or bool(
            read_initials(column.description, set(map(str, self.values(column.name)[:JUDGED_CELLS])))
        )

    def title(self, column: Column) -> Wording:
        return self._own_title(column) | self.proposed_titles.get(column.name, {})

    def word(self, column: Column) -> str:
        """What a metric's name calls it. That is in Chinese only if the schema says it in Chinese."""
        return self._own_title(column)["zh"]

    def _own_title(self, column: Column) -> Wording:
        return _by_language(self.names(column)[::-1] or [column.name])

    def codes(self, column: Column) -> dict[str, str]:
        """What its comment says that each code means."""
        comment = self.comment(column) if column.kind in ("text", "integer") else ""
        stored = set(map(str, self.values(column.name))) if comment else set()
        return read_codes(comment, stored) or read_initials(comment, stored) if comment else {}

    def identifiers(self) -> list[Column]:
        """The columns that say what a row belongs to, such as an order's number. Its own key is not among them."""

        def identifies(column: Column) -> bool:
            name, values = self.short_name(column.name), self.values(column.name)
            is_thing = (name in self.nouns and not LEVELS.has(name)) or word_list("tables.counted").has(name)
            is_id = any(map(id_subject, (column.name, *self.names(column)))) and not self.counts_units(column)
            is_id |= column.name in self.foreign
            return bool(values) and (is_id or (is_thing and column.kind in ("text", "integer")) or is_code(values[0]))

        others = (each for each in self.open_columns() if self.key != (each.name,) and each not in self.dates)
        return list(filter(identifies, others))

    def dimensions(self) -> list[str]:
        """The columns that say what and when a row's figures are about."""
        ids = self.identifiers()
        names = (*(c.name for c in self.open_columns() if c.kind == "text" or c in ids), *self.period_parts, self.time)
        return [name for name in dict.fromkeys(names) if name and name in self.cells]

    def is_quantity(self, column: Column) -> bool:
        names, quantity = [name.removeprefix("total ") for name in self.names(column)], word_list("amounts.quantity")
        is_named = quantity.ends(*names) or quantity.has(*(name.split()[0] for name in names))
        return is_named or word_list("amounts.happenings").has(*names)

    def counts_units(self, column: Column) -> bool:
        """A `number` identifies something, unless its comment calls it a quantity."""
        name, *commented = self.names(column) or [""]
        is_number = column.kind in NUMERIC and word_list("amounts.counter").ends(name)
        return is_number and word_list("amounts.bought").ends(*commented)

    def is_stamp(self, column: Column) -> bool:
        """Whether it says when the row was written."""
        return word_list("times.created").within(*self.names(column))

    def has_time_of_day(self, column: Column) -> bool:
        return any(re.search(r"\d:(?!00:00)|[1-9]\d?:00:|^\d{10}", str(value)) for value in self.values(column.name))


def _by_language(words: list[str]) -> Wording:
    """The first of the words in each language, or else the first of all."""
    return {each: next((word for word in words if script_of(word) == each), words[0]) for each in ("en", "zh")}


@dataclass(eq=False)
class Amount:
    """A column that is added up, with what its tests found."""

    table: TableDraft
    column: Column
    parts: int = 1
    """How many of the stored unit make the main one."""
    repeats: bool = False
    """It belongs to a key that several rows share, as an order's total does on its lines."""
    entries: Entries = field(default_factory=dict)
    """Further keys of its metric."""
    split_by: list[str] = field(default_factory=list)
    ranked_across: list[str] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    quantity: Column | None = None
    """With this, `column` is a price, and their product is added up."""
    term: str = ""
    """The SQL for one row, if it is more than the column."""

    @property
    def names(self) -> list[str]:
        return self.table.names(self.column)

    @property
    def figures(self) -> list[float]:
        return self.table.figures(self.column.name)

    @property
    def is_simple_sum(self) -> bool:
        """Every row is added, on its own date."""
        return self.entries.keys() <= {"unit"}

    @property
    def is_settled(self) -> bool:
        """It adds up over dates, and no answer can rewrite its sum, which a metric made from it would not follow."""
        return "over_time" not in self.entries and all(doubt.picks_rows for doubt in self.doubts)

    @property
    def is_money(self) -> bool:
        return bool(self.quantity) or not self.table.is_quantity(self.column)

    @property
    def is_plain(self) -> bool:
        """It is what its row came to: `total` or `order_amount`, and not `tax_amount`."""
        table = self.table.extends or self.table
        own = {*table.nouns, *table.noun, *filter(None, map(id_subject, table.key[:1]))}
        called = map(without_unit, self.names)
        names = (name.removeprefix(noun).strip() for name in called for noun in ("", *own))
        return bool(self.quantity) or word_list("amounts.plain").has(*names)

    def ask(
        self, kind: str, options: list[Option], withholds: Withheld = "figures", name: str = "", **values: Wording | str
    ) -> None:
        title = self.table.title(self.column)
        doubt = self.table.doubt(kind, [self.column.name, name or kind], options, column=title, **values)
        self.doubts.append(replace(doubt, withholds=withholds))

    def starter(self, names: list[str], sql: str, **entries: str) -> "StarterMetric":
        """A metric that is made from it has its keys, and waits for its questions."""
        return StarterMetric(self.table, names, sql, entries=self.entries | entries, doubts=list(self.doubts))

    def sql(self, draft: "ProjectDraft", parts: int | None = None, function: str = "SUM") -> str:
        term = self.term or draft.spelling.column(self.table.source, self.column.name)
        total, parts = f"{function}({term})", parts or self.parts
        return total if parts == 1 else f"{total} / {parts}"


class Aggregate(NamedTuple):
    """What a metric computes, where that is one function of one column. A count of rows has no column."""

    function: Literal["sum", "average", "count", "distinct"]
    table: TableDraft
    column: str | None = None


@dataclass
class StarterMetric:
    table: TableDraft
    names: list[str]
    """The first that is free is taken."""
    sql: str
    synonyms: list[str] = field(default_factory=list)
    entries: Entries = field(default_factory=dict)
    doubts: list[Doubt] = field(default_factory=list)
    aggregate: Aggregate | None = None

    @property
    def function(self) -> str | None:
        return self.aggregate.function if self.aggregate else None


@dataclass(frozen=True)
class JoinDraft:
    many: TableDraft
    many_columns: tuple[str, ...]
    one: TableDraft
    one_columns: tuple[str, ...]
    source: Source
    hit_rate: float | None = None


@dataclass
class ProjectDraft:
    workspace: Workspace
    listed: frozenset[str]
    progress: Progress
    only: frozenset[str] = frozenset()
    """If any, the tables to read."""
    over_budget: set[str] = field(default_factory=set)
    """The tables on which a test was refused for the bytes that it would be billed."""
    tables: dict[str, TableDraft] = field(default_factory=dict)
    views: list[str] = field(default_factory=list)
    withheld: list[str] = field(default_factory=list)
    joins: list[JoinDraft] = field(default_factory=list)
    metrics: dict[str, Entries] = field(default_factory=dict)
    base_tables: dict[str, TableDraft] = field(default_factory=dict)
    """The table that each metric measures."""
    metric_for: dict[Aggregate, str] = field(default_factory=dict)
    """The first metric that computes it over all rows."""
    rules: dict[str, Entries] = field(default_factory=dict)
    roles: dict[JoinDraft, Entries] = field(default_factory=dict)
    amounts: list[Amount] = field(default_factory=list)
    questions: dict[str, Entries] = field(default_factory=dict)
    assumptions: list[tuple[TableDraft, str]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    proposed_joins: list[tuple[TableDraft, str, TableDraft, str]] = field(default_factory=list)
    """They come from elsewhere than names, and get the same tests."""
    _joins_from: defaultdict[TableDraft, list[JoinDraft]] = field(default_factory=lambda: defaultdict(list))
    _children: defaultdict[TableDraft, list[TableDraft]] = field(default_factory=lambda: defaultdict(list))

    @property
    def project(self) -> Project:
        return self.workspace.project

    @cached_property
    def tests(self) -> DataTests:
        return DataTests(self.probes)

    @cached_property
    def by_noun(self) -> dict[str, TableDraft]:
        return {noun: table for table in self.tables.values() for noun in table.nouns}

    @property
    def measurable(self) -> list[TableDraft]:
        """The metrics of a sheet that was reshaped come from its layout."""
        return [t for t in self.new if t.size and t.name not in self.withheld and not t.facts.is_reshaped]

    def share(self, table: TableDraft, condition: str) -> float | None:
        """Of all its rows, those that meet a condition in SQL. None if that could not be tested."""
        return self.tests.share(table.source, self.workspace.engine.syntax.parse(condition))

    def assume(self, table: TableDraft, sentence: str) -> None:
        self.assumptions.append((table, sentence))

    def add_join(self, join: JoinDraft) -> None:
        self.joins.append(join)
        join.many.foreign.update(join.many_columns)
        self._joins_from[join.many].append(join)
        self._children[join.one] += [] if join.many is join.one else [join.many]

    def amounts_of(self, table: TableDraft) -> list[Amount]:
        return [amount for amount in self.amounts if amount.table is table]

    def rule_name(self, kind: str, table: TableDraft) -> str:
        names = numbered(f"no_{kind}_{join_words(table.noun)}".replace(" ", "_"))
        return next(name for name in names if name not in self.rules and name not in self.project.rules)

    def joins_from(self, table: TableDraft) -> list[JoinDraft]:
        return self._joins_from[table]

    def keys_from(self, table: TableDraft) -> list[tuple[str, TableDraft]]:
        """Each open column that is its only way to another table, with that table."""
        ones = Counter(join.one for join in self.joins_from(table))
        single = (each for each in self.joins_from(table) if ones[each.one] == len(each.many_columns) == 1)
        return [(each.many_columns[0], each.one) for each in single if each.many_columns[0] not in table.protected]

    def parents(self, table: TableDraft) -> list[TableDraft]:
        return [join.one for join in self.joins_from(table) if join.one is not table]

    def children(self, table: TableDraft) -> list[TableDraft]:
        return self._children[table]

    def ancestors(self, table: TableDraft, depth: int = 2) -> list[TableDraft]:
        """The tables that it leads to by a single shortest path, nearest first."""
        paths, level = {table: 1}, [table]
        for _ in range(depth):
            found = Counter(p for each in level for p in self.parents(each) * min(paths[each], 2) if p not in paths)
            paths, level = paths | found, list(found)
        return [other for other, count in paths.items() if count == 1 and other is not table]

    @cached_property
    def probes(self) -> Probes:
        return self.workspace.probes(self.workspace.project.operator())

    @property
    def new(self) -> list[TableDraft]:
        return [table for name, table in self.tables.items() if name not in self.listed]

    @cached_property
    def spelling(self) -> Spelling:
        return Spelling(self.workspace.engine.syntax)
