"""Writes a report from the results of its queries."""

import re
from collections.abc import Sequence
from datetime import date, datetime
from typing import TYPE_CHECKING

from tieout.analysis import Explanation
from tieout.catalog.model import Catalog
from tieout.engines.clock import Clock
from tieout.errors import Refusal
from tieout.language.scripts import Language, script_of
from tieout.report.caveats import caveats_of, lookup_caveat, rule_caveats
from tieout.report.chart import chart_of
from tieout.report.confidence import confidence_in
from tieout.report.explanation import print_explanation, with_drivers
from tieout.report.interpretation import interpretation_of
from tieout.report.model import DEFAULT_DISPLAY, Display, Report, Section
from tieout.report.names import DisplayNames, one_line
from tieout.report.passages import AnswerWriter, StepResult, StepTables
from tieout.report.pivot import pivot_of
from tieout.report.prompt import results_for_prompt
from tieout.report.references import PrintedDraft, has_references, print_draft
from tieout.report.table import ReportTable
from tieout.report.template import draft_answer
from tieout.semantic.result import AnnotatedResult

if TYPE_CHECKING:
    from tieout.report.verify import Verdict


class Reporter:
    def __init__(self, catalog: Catalog, clock: Clock = datetime.now) -> None:
        self._catalog, self._clock = catalog, clock

    def write(
        self,
        question: str,
        language: Language,
        results: Sequence[AnnotatedResult],
        *,
        draft: str | None = None,
        explanation: Explanation | None = None,
        titles: Sequence[str] = (),
        carried: frozenset[str] = frozenset(),
        governed: AnnotatedResult | None = None,
        notes: Sequence[str] = (),
        display: Display = DEFAULT_DISPLAY,
    ) -> Report:
        """The template writes the answer, unless a model's `draft` is given; one that does not tie out is refused.

        `carried` names the fields of the query that come from the previous question. `governed` is the first result
        again, with the rules that a person waived. `notes` are further caveats. With an `explanation`, whose
        results these are, the report is about that.
        """
        tables = _tables(results, DisplayNames(self._catalog, language, display))
        if explanation:
            printed = print_explanation(explanation, tables)
        elif draft is None:
            printed = print_draft("\n\n".join(map(draft_answer, tables)), tables)
        else:
            printed = self._check_draft(draft.strip(), question, tables)
        has_steps = len(tables) > 1 and not explanation
        report = _report(question, printed, tables, titles, notes, has_steps, carried, governed)
        return with_drivers(report, explanation, tables) if explanation else report

    def compose(
        self,
        question: str,
        language: Language,
        steps: Sequence[StepResult],
        drafts: Sequence[str],
        *,
        is_complete: bool,
        notes: Sequence[str] = (),
        display: Display = DEFAULT_DISPLAY,
    ) -> Report:
        """A report on a plan's steps, from a model's drafts. One that does not tie out is refused.

        Unless the drafts are the complete answer, the template writes about each step that they do not cite.
        """
        numbered = _numbered(steps, DisplayNames(self._catalog, language, display))
        citable = [table for each in numbered for table in each.tables]
        answer = AnswerWriter(numbered, lambda draft: self._check_draft(draft, question, citable))
        answer.add_drafts(drafts)
        wanted = [each for each in numbered if each.step.always_shown]
        for each in () if is_complete else wanted:
            if each not in answer.cited:
                answer.add_summary(each, each.step.title if drafts or len(wanted) > 1 else "")
        answer.printed.refuse_faults()
        shown = list(dict.fromkeys([*wanted, *answer.cited]))
        if not (shown and answer.printed.text):
            raise Refusal("not_tied_out", "The answer cites no result.", "Refer to the cells that it rests on.")
        tables = [table for each in shown for table in each.tables]
        titles = [each.step.title if table is each.tables[0] else "" for each in shown for table in each.tables]
        report = _report(question, answer.printed, tables, titles, notes, len(shown) > 1)
        for each in shown:
            if each.step.explanation:
                report = with_drivers(report, each.step.explanation, each.tables)
        has_headings = any(passage.heading for passage in answer.passages)
        return report.model_copy(update={"passages": tuple(answer.passages) if has_headings else ()})

    def for_prompt(self, steps: Sequence[StepResult], language: Language, skip: int = 0) -> str:
        """What a model is shown, but for the first steps, which it has seen."""
        return results_for_prompt(_numbered(steps, DisplayNames(self._catalog, language))[skip:])

    def verify(self, text: str, results: Sequence[AnnotatedResult]) -> "Verdict":
        """Checks free text. A draft with references is checked and printed as the writing model's is."""
        from tieout.report.verify import Verdict, verify_text

        if not (results and has_references(text)):
            return verify_text(text, _tables(results, DisplayNames(self._catalog, "en")), self._today())
        tables = _tables(results, DisplayNames(self._catalog, script_of(re.sub(r"\{[^{}]*\}", "", text))))
        printed = self._check_draft(text, "", tables)
        _add_disclaimers(printed, tables)
        return Verdict.of_draft(text, printed)

    def _check_draft(self, draft: str, question: str, tables: Sequence[ReportTable]) -> PrintedDraft:
        from tieout.report.guard import check_draft  # a direct answer does not need it

        return check_draft(draft, question, tables, self._today())

    def _today(self) -> date:
        return self._clock(self._catalog.project.zone).date()


def _tables(results: Sequence[AnnotatedResult], names: DisplayNames) -> list[ReportTable]:
    return [ReportTable(annotated, names, step) for step, annotated in enumerate(results, 1)]


def _numbered(steps: Sequence[StepResult], names: DisplayNames) -> list[StepTables]:
    tables = iter(_tables([annotated for step in steps for annotated in step.results], names))
    return [StepTables(step, [next(tables) for _ in step.results]) for step in steps]


def _report(
    question: str,
    printed: PrintedDraft,
    tables: Sequence[ReportTable],
    titles: Sequence[str],
    notes: Sequence[str],
    has_steps: bool,
    carried: frozenset[str] = frozenset(),
    governed: AnnotatedResult | None = None,
) -> Report:
    names = tables[0].names
    printed.refuse_faults()
    _add_disclaimers(printed, tables)
    given = dict(enumerate(titles))
    sections = [
        _section(table, one_line(given.get(step, "")) or table.title, carried, printed)
        for step, table in enumerate(tables)
    ]
    caveats = [
        names.say("caveat.step", title=section.title, text=caveat) if has_steps else caveat
        for table, section in zip(tables, sections, strict=True)
        for caveat in caveats_of(table)
    ]
    if governed:
        table = ReportTable(governed, names, len(tables) + 1)
        _add_governed(printed, [*tables, table], tables[0].result.waived)
        sections.append(_section(table, names.say("title.governed", title=sections[0].title), carried, printed))
    rules = tuple(dict.fromkeys(name for table in tables for name in table.result.rules_applied))
    waiting = (split.question for table in tables for split in table.metadata.splits)
    return Report(
        question=question,
        language=names.language,
        answer=printed.text,
        figures=tuple(printed.figures),
        rows=sections[0].rows,
        chart=sections[0].chart,
        sections=tuple(sections),
        sql_used=tuple(section.sql for section in sections),
        rules_applied=rules,
        caveats=tuple(dict.fromkeys([*caveats, *notes, *rule_caveats(names, rules)])),
        confidence=confidence_in(tables, names),
        display=Display(money_scale=names.display.money_scale, decimals=names.display.decimals),
        open_questions=tuple(dict.fromkeys(filter(None, waiting))),
    )


def _section(table: ReportTable, title: str, carried: frozenset[str], answer: PrintedDraft) -> Section:
    cells = (figure.cell for figure in answer.figures if figure.cell)
    cited = {cell.row for cell in cells if cell.query_id == table.result.query_id}
    keys = [column.name for column in table.columns]
    return Section(
        query_id=table.result.query_id,
        title=title,
        reading=interpretation_of(table, carried),
        columns=table.section_columns(),
        rows=[dict(zip(keys, row, strict=True)) for row in table.result.rows],
        printed=[list(row) for row in zip(*(column.printed for column in table.columns), strict=True)],
        chart=chart_of(table, title, cited),
        pivot=pivot_of(table),
        sql=table.result.sql,
        truncated=table.result.truncated,
        rules_applied=table.result.rules_applied,
        confidence=confidence_in([table], table.names),
    )


def _add_disclaimers(printed: PrintedDraft, tables: Sequence[ReportTable]) -> None:
    """Whatever the writer said, the answer itself says that a figure is incomplete, not the metric, or not data."""
    for table in tables:
        for lookup in table.metadata.missing_lookups:
            if lookup.is_certain:
                printed.add(table.names.say("space") + lookup_caveat(table.names, lookup))
        for column in table.columns:
            if column.lookalike and column in printed.columns:
                printed.add(table.names.say("space") + table.names.say("say.lookalike", column=column.alias))
            if column in printed.untraced:
                printed.add(table.names.say("space") + table.names.say("say.typed", column=column.title))


def _add_governed(printed: PrintedDraft, tables: Sequence[ReportTable], waived: Sequence[str]) -> None:
    names = tables[-1].names
    opening = names.say("say.governed", rules=names.listed([names.rule(name) for name in waived]))
    printed.add("\n\n" + opening + names.say("space"))
    print_draft(draft_answer(tables[-1]), tables, printed)
