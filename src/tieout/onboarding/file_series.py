"""Files or sheets that are parts of one table: a sheet for each month or store, or an export for each year."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile, zip_longest
from pathlib import Path

from tieout.engines.files.facts import TableFacts
from tieout.engines.files.layout import column_names
from tieout.engines.files.load import explained_failures
from tieout.engines.files.reports import words
from tieout.engines.files.reports.figures import is_date, read_figure
from tieout.engines.files.reports.periods import read_heading
from tieout.engines.files.reports.reshape import Records
from tieout.engines.files.reports.titles import kind_of
from tieout.engines.files.tables import SourceTable
from tieout.language.nouns import singular
from tieout.language.scripts import script_of
from tieout.onboarding.draft.words import word_list, word_lists
from tieout.project.specs import PARQUET, FilePart, FileSpec
from tieout.questions.glossary import mentions, section_of

MIN_UNNAMED_PARTS = 3
"""Two sheets of one layout are often opposites, such as what was bought and what was sold."""

_COUNTER = re.compile(r"\W*\d{0,3}\W*")
"""Ends the name of each file of an export that was too long for one."""


@dataclass(eq=False)
class FoundTable:
    title: str
    spec: FileSpec
    records: Records | None = None
    """None if it is too long to hold."""
    parts: Sequence["FoundTable"] = ()


@dataclass
class _Content:
    header: list[str]
    facts: TableFacts
    days: dict[int, set[str]] = field(default_factory=lambda: defaultdict(set))
    """Those in each column that has any."""
    rows: set[int] = field(default_factory=set)
    """The hash of each row's labels and dates."""
    sums: dict[str, float] = field(default_factory=lambda: defaultdict(float))


_Alike = dict[FoundTable, _Content]


def joined_series(tables: Sequence[FoundTable], folder: Path) -> list[FoundTable]:
    """Their names suggest it, and their headers and rows must bear it out."""
    joined = list(tables)
    for group, join in ((_period_group, _by_period), (_member_group, _by_member)):
        groups = defaultdict(list)
        for table in (each for each in joined if not each.parts):
            if Path(table.spec.path).suffix.lower() not in PARQUET and (key := group(table)):
                groups[key, table.spec.encoding, table.spec.layout].append(table)
        for parts in (each for each in groups.values() if each[1:]):
            for alike in _alike(parts, folder):
                if whole := join(alike):
                    first, *others = (part for part in alike if part in whole.parts or part is _summary(alike))
                    joined = [whole if table is first else table for table in joined if table not in others]
    return joined


def _period_group(table: FoundTable) -> object:
    grain = read_heading(table.title.replace("_", "-")).grain
    return grain and (_without_period(table), grain)


def _without_period(table: FoundTable) -> str:
    book = Path(table.spec.path).stem * bool(table.spec.sheet)
    return read_heading(table.title.replace("_", "-")).rest or read_heading(book.replace("_", "-")).rest or book


def _member_group(table: FoundTable) -> object:
    """The sheets of a workbook, or the files whose names begin alike."""
    if _period_group(table):
        return None
    if table.spec.block:
        return table.spec.path, table.spec.sheet
    is_sheet = table.spec.sheet and not table.title.startswith(Path(table.spec.path).stem)
    return table.spec.path if is_sheet else re.split(r"[\W_]", table.title)[0]


def _by_period(alike: _Alike) -> FoundTable | None:
    """They share no date, as exports that each hold all the rows so far would."""
    parts, contents = list(alike), list(alike.values())
    columns = ([own.days.get(at, set()) for own in contents] for at in contents[0].days)
    if not any(all(column) and len(set().union(*column)) == sum(map(len, column)) for column in columns):
        return None
    return _joined(_without_period(parts[0]), parts)


def _by_member(alike: _Alike) -> FoundTable | None:
    """Sheets with the same rows may be versions of one plan, unless they are named as stores or regions are."""
    summary = _summary(alike)
    parts = [part for part in alike if part is not summary and not words.TOTAL.search(part.title)]
    if len(contents := [alike[part] for part in parts]) < 2:
        return None
    titles, first = [part.title for part in parts], contents[0]
    shared = _shared_ends(titles)
    labels = [title.removeprefix(shared[0]).removesuffix(shared[1]).strip(" _-") for title in titles]
    kind = _kind_of_member(labels)
    rows = [own.rows for own in contents]
    are_apart = len(set().union(*rows)) >= 0.9 * sum(map(len, rows)) and not first.facts.is_reshaped
    start = _shared_start(titles).rstrip("0123456789")
    if are_apart and not parts[0].spec.sheet and all(_COUNTER.fullmatch(title.removeprefix(start)) for title in titles):
        return _joined(start.rstrip(" _-("), parts)
    are_parts = kind or summary or (are_apart and len(parts) >= MIN_UNNAMED_PARTS)
    if not are_parts or not first.facts.figures or not all(labels) or any(map(_names_a_figure, labels)):
        return None
    default = words.ADDED["part"][script_of("".join(first.header)) == "zh"]
    column = kind if kind and kind not in map(str.lower, first.header) else default
    book = (parts[0].spec.block and parts[0].spec.sheet) or Path(parts[0].spec.path).stem
    return _joined("".join(shared).strip(" _-") or read_heading(book).rest or book, parts, column, labels)


def _summary(alike: _Alike) -> FoundTable | None:
    """The part that is called a whole, and is the sum of the others. It shows that they add up, and is not loaded."""
    for part, own in alike.items() if len(alike) > 2 else ():
        others = {name: sum(each.sums.get(name, 0) for each in alike.values() if each is not own) for name in own.sums}
        agreeing = sum(total != 0 and math.isclose(total, others[name]) for name, total in own.sums.items())
        if agreeing * 2 > len(others) and words.TOTAL.search(part.title):
            return part
    return None


def _kind_of_member(labels: Sequence[str]) -> str | None:
    if named := next((name for name, sign in words.MEMBERS.items() if all(map(sign.search, labels))), None):
        return named
    are_places = all("places" in map(section_of, mentions([label.lower()])) for label in labels)
    return words.ADDED["place"][script_of(labels[0]) == "zh"] if are_places else None


def _shared_ends(titles: Sequence[str]) -> tuple[str, str]:
    """The words that all begin and end with, where those say what the table is: sales_ in sales_north."""
    start = re.sub(r"[^\W_]+$", "", _shared_start(titles))
    end = _shared_start([title[::-1] for title in titles])[::-1]
    end = re.sub(r"^[a-zA-Z\d]+|^.*[店部区仓司]", "", end)
    return start * bool(_names_a_figure(start)), end * bool(_names_a_figure(end))


def _shared_start(texts: Sequence[str]) -> str:
    return "".join(chars[0] for chars in takewhile(lambda chars: len(set(chars)) == 1, zip(*texts, strict=False)))


def _names_a_figure(name: str) -> bool:
    """As Returns, Budget or 收入 do. Such a sheet holds another thing than those beside it."""
    if any(sign.search(name) for sign in words.MEMBERS.values()):
        return False
    name = singular(name.strip(" _-").lower())
    sides = (
        each for kind in ("directions", "documents", "scenarios") for each in word_lists(f"splits.{kind}").values()
    )
    return bool(kind_of(name)) or any(each.within(name) for each in (*sides, word_list("tables.events")))


def _joined(
    title: str, parts: Sequence[FoundTable], column: str | None = None, labels: Sequence[str] = ()
) -> FoundTable:
    specs = [part.spec for part in parts]
    first, *more = (
        FilePart(path=x.path, sheet=x.sheet, block=x.block, label=None if label == (x.block or x.sheet) else label)
        for x, label in zip_longest(specs, labels)
    )
    totals = {label: is_total for spec in specs for label, is_total in spec.totals.items()}
    update = {"more": tuple(more), "totals": totals, "label": first.label, "label_column": column}
    return FoundTable(title, specs[0].model_copy(update=update), parts=parts)


def _alike(parts: Sequence[FoundTable], folder: Path) -> Iterator[_Alike]:
    """Each set of several that have one header and the same units."""
    left = {part: _content(part, folder) for part in parts}
    while left:
        first = next(iter(left.values()))
        alike = {part: own for part, own in left.items() if own.facts.can_append(own.header, first.facts, first.header)}
        left = {part: own for part, own in left.items() if part not in alike}
        if len(alike) > 1:
            yield alike


def _content(table: FoundTable, folder: Path) -> _Content:
    file = folder / table.spec.path
    with explained_failures(file, table.spec):
        records = table.records or SourceTable(file, table.spec).records()
        content = _Content(records.header, records.facts)
        figures = {at: name for at, name in enumerate(column_names(records.header)) if name in records.facts.figures}
        for row in records.rows:
            content.rows.add(hash(tuple(cell for at, cell in enumerate(row.cells) if at not in figures)))
            for at, name in figures.items() if table.records else ():
                content.sums[name] += figure.value if (figure := read_figure(row.cells[at])) else 0
            for at in (at for at, cell in enumerate(row.cells) if is_date(cell)):
                content.days[at].add(row.cells[at].split()[0])
    return content
