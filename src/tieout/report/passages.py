"""An answer in several passages, each under a heading, that draws on the results of several queries."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from tieout.analysis import Explanation
from tieout.report.explanation import print_explanation
from tieout.report.model import Passage
from tieout.report.names import one_line
from tieout.report.references import PrintedDraft, print_draft
from tieout.report.references.quantity import CellAddress, Quantity
from tieout.report.table import ReportTable
from tieout.report.template import draft_answer
from tieout.semantic import AnnotatedResult

_HEADING = re.compile(r"^#{1,4}[ \t]+(\S.*)$", re.MULTILINE)
_SUMMARY = re.compile(r"^[ \t]*\{(q\d+)\}[ \t]*$", re.MULTILINE)


@dataclass(frozen=True)
class StepResult:
    """What one step of a plan gave: one result, or an explanation and the results that it rests on."""

    results: tuple[AnnotatedResult, ...]
    title: str = ""
    explanation: Explanation | None = None
    always_shown: bool = True
    """If false, it is in the report only if the answer cites it."""


@dataclass(frozen=True, eq=False)
class StepTables:
    step: StepResult
    tables: Sequence[ReportTable]

    def summary(self) -> PrintedDraft:
        """The program's own words for it."""
        if self.step.explanation:
            return print_explanation(self.step.explanation, self.tables)
        return print_draft(draft_answer(self.tables[0]), self.tables)


class AnswerWriter:
    """Prints passages one after another, and keeps track of the steps that they cite."""

    def __init__(self, steps: Sequence[StepTables], check: Callable[[str], PrintedDraft]) -> None:
        self.printed = PrintedDraft()
        self.passages: list[Passage] = []
        self.cited: dict[StepTables, None] = {}
        """In the order in which they were first cited."""
        self._by_alias = {table.alias: step for step in steps for table in step.tables}
        self._check = check

    def add_drafts(self, drafts: Sequence[str]) -> None:
        """Text with no heading is the answer itself, so it comes first, though it may have been written last."""
        passages = [passage for draft in drafts for passage in _split_at_headings(draft)]
        for heading, body in sorted(passages, key=lambda passage: bool(passage[0])):
            self._add(self._pieces(f"{heading}\n{body}".strip()), has_heading=bool(heading))

    def add_summary(self, step: StepTables, heading: str) -> None:
        texts = [PrintedDraft(one_line(heading)), step.summary()] if heading else [step.summary()]
        self._add(((text, [step]) for text in texts), has_heading=bool(heading))

    def _pieces(self, draft: str) -> Iterator[tuple[PrintedDraft, list[StepTables]]]:
        """A line that holds only a result's name, such as `{q2}`, stands for its summary."""
        for position, text in enumerate(_SUMMARY.split(draft)):
            if position % 2 and (step := self._by_alias.get(text)):
                yield step.summary(), [step]
            elif position % 2 or text.strip():
                printed = self._check(f"{{{text}}}" if position % 2 else text.strip())
                yield printed, [self._by_alias[alias] for alias in _cited_aliases(printed)]

    def _add(self, pieces: Iterator[tuple[PrintedDraft, list[StepTables]]], *, has_heading: bool) -> None:
        if self.printed.text:
            self.printed.text += "\n\n"
        start, new = len(self.printed.text), []
        for position, (piece, steps) in enumerate(pieces):
            self.printed.text += "\n" if position else ""
            self.printed.extend(piece)
            new += [step for step in dict.fromkeys(steps) if step not in self.cited]
            self.cited |= dict.fromkeys(steps)
        heading = self.printed.text[start:].partition("\n")[0] if has_heading else ""
        query_ids = tuple(table.result.query_id for step in new for table in step.tables)
        self.passages.append(Passage(heading=heading, span=(start, len(self.printed.text)), query_ids=query_ids))


def _split_at_headings(draft: str) -> Iterator[tuple[str, str]]:
    opening, *rest = _HEADING.split(draft)
    if opening.strip() or not rest:
        yield "", opening.strip()
    yield from ((heading.strip(), body.strip()) for heading, body in zip(rest[::2], rest[1::2], strict=True))


def _cited_aliases(printed: PrintedDraft) -> Iterator[str]:
    for found in printed.cited.values():
        if isinstance(found, CellAddress):
            yield found.column.table.alias
        else:
            quantity = found if isinstance(found, Quantity) else found.quantity
            yield from sorted(column.table.alias for column in quantity.columns)
