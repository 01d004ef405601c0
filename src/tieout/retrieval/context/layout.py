"""Laying out the text for a question, so that what a tight budget leaves out is what matters least."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from tieout.retrieval.context.definitions import DefinitionEntry, DefinitionKind
from tieout.retrieval.context.text import BudgetedText, ContextLine, TextBlock

LEADING_TABLES = 4
LEADING_ENTRIES: Mapping[DefinitionKind, int] = {
    "metrics": 3,
    "rules": 5,
    "undecided": 5,
    "notes": 3,
    "skills": 20,
    "examples": 1,
}
ENTRIES_BEFORE_COLUMNS = 15
"""Of each kind. `init` drafts dozens of metrics, which would leave no room for the other tables' columns."""
MAX_EXAMPLES = 3

HEADINGS: Mapping[DefinitionKind, str] = {
    "metrics": "Metrics:",
    "segments": "Segments:",
    "periods": "Named periods:",
    "rules": "Rules, which the program applies to every query:",
    "undecided": (
        "Nobody has said which values of these count. Filter one only if the question says which; otherwise group by "
        "it too. For a ranking or a threshold, do neither, and the program sees to it:"
    ),
    "notes": "Notes:",
    "skills": "Skills; if one fits the question, read it first with load_skill:",
    "examples": "Confirmed queries for similar questions:",
}


@dataclass(frozen=True)
class TableOutline:
    """A table's lines, by their position in it."""

    heading: ContextLine
    columns: Sequence[ContextLine]
    asked: Sequence[int] = ()
    """The columns that the question mentions, the likeliest first."""
    key_columns: Sequence[int] = ()
    """The columns that most queries need: keys, the label and the time."""


def lay_out(
    title: str,
    outlines: Sequence[TableOutline],
    values: Sequence[str],
    entries: Sequence[DefinitionEntry],
    named: Collection[DefinitionEntry],
    budget_tokens: int,
) -> str:
    """Tables and entries come best first. `named` are the entries that the question calls by name."""
    page = BudgetedText(budget_tokens)
    page.show(page.add(TextBlock(title, 0)))
    tables = [(page.add(TextBlock(o.heading.brief, len(o.columns), "  … more columns")), o) for o in outlines]
    mentioned = page.add(TextBlock("Stored values that the question may mean:", len(values)))
    sections: dict[DefinitionKind, tuple[TextBlock, list[DefinitionEntry]]] = {}
    for section, heading in HEADINGS.items():
        own = sorted((entry for entry in entries if entry.section == section), key=lambda entry: entry not in named)
        own = own[:MAX_EXAMPLES] if section == "examples" else own
        sections[section] = page.add(TextBlock(heading, len(own))), own

    def offer_columns(some: Iterable[tuple[TextBlock, TableOutline]], *, only_likely: bool, full: bool) -> None:
        for block, outline in some:
            if full:
                page.show(block, outline.heading.full)
            likely = [*outline.asked, *(() if full else outline.key_columns)]
            for at in likely if only_likely else [*likely, *range(len(outline.columns))]:
                page.offer(block, at, outline.columns[at].full if full else outline.columns[at].brief)

    def offer_entries(
        *, only_likely: bool, full: bool, leading: Mapping[DefinitionKind, int] = LEADING_ENTRIES
    ) -> None:
        for section, (block, own) in sections.items():
            for rank, entry in enumerate(own):
                if not only_likely or entry in named or rank < leading.get(section, 0):
                    at = rank if entry.position is None else entry.position
                    page.offer(block, at, entry.line.full if full else entry.line.brief)

    leading = tables[:LEADING_TABLES]
    offer_entries(only_likely=True, full=False, leading={})
    for at, line in enumerate(values):
        page.offer(mentioned, at, line)
    offer_columns(leading, only_likely=True, full=False)
    offer_entries(only_likely=True, full=True, leading={})
    for block, _ in tables:
        page.show(block)
    offer_entries(only_likely=True, full=False)
    offer_columns(leading, only_likely=True, full=True)
    offer_entries(only_likely=True, full=True)
    offer_columns(tables, only_likely=True, full=False)
    offer_columns(leading, only_likely=False, full=False)
    offer_entries(only_likely=True, full=False, leading=dict.fromkeys(HEADINGS, ENTRIES_BEFORE_COLUMNS))
    offer_columns(tables, only_likely=False, full=False)
    offer_entries(only_likely=False, full=False)
    offer_columns(leading, only_likely=False, full=True)
    offer_entries(only_likely=False, full=True)
    offer_columns(tables, only_likely=True, full=True)
    offer_columns(tables, only_likely=False, full=True)
    return page.text()
