"""Findings in, a report out."""

from collections.abc import Sequence
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING

from tieout.catalog.model import Catalog
from tieout.engines.clock import Clock
from tieout.language.scripts import Language
from tieout.report.caveats import caveats_of, rule_caveats
from tieout.report.chart import chart_of
from tieout.report.confidence import confidence_in
from tieout.report.digest import digest
from tieout.report.guard import tie_out
from tieout.report.model import DEFAULT_DISPLAY, Display, Report, Section, TableColumn
from tieout.report.names import Names, one_line
from tieout.report.reading import read_back
from tieout.report.references import Printed, print_draft
from tieout.report.sheet import Sheet
from tieout.report.template import draft_answer
from tieout.semantic.result import AnnotatedResult

if TYPE_CHECKING:
    from tieout.report.verify import Verdict, Verifier


class Reporter:
    def __init__(self, catalog: Catalog, clock: Clock = datetime.now) -> None:
        self._catalog, self._clock = catalog, clock

    @cached_property
    def _verifier(self) -> "Verifier":
        """A direct answer has no use for it, and is spared the import."""
        from tieout.report.verify import Verifier

        return Verifier(self._catalog, self._clock)

    def write(
        self,
        question: str,
        language: Language,
        findings: Sequence[AnnotatedResult],
        *,
        draft: str | None = None,
        titles: Sequence[str] = (),
        carried: frozenset[str] = frozenset(),
        governed: AnnotatedResult | None = None,
        notes: Sequence[str] = (),
        display: Display = DEFAULT_DISPLAY,
    ) -> Report:
        """The template writes the answer, unless a model's `draft` is given; one that does not tie out is refused.

        `carried` names the fields of the query that come from the previous question. `governed` is the first finding
        again, with the rules that a person waived. `notes` are further caveats.
        """
        names = Names(self._catalog, language, display)
        sheets = _sheets(findings, names)
        if draft is None:
            printed = print_draft("\n\n".join(map(draft_answer, sheets)), sheets)
        else:
            printed = tie_out(draft, question, sheets, self._verifier)
        _disown_lookalikes(printed, sheets)
        given = dict(enumerate(titles))
        sections = [
            _section(sheet, one_line(given.get(step, "")) or sheet.title, carried) for step, sheet in enumerate(sheets)
        ]
        caveats = [
            names.say("caveat.step", title=section.title, text=caveat) if len(sheets) > 1 else caveat
            for sheet, section in zip(sheets, sections, strict=True)
            for caveat in caveats_of(sheet)
        ]
        if governed:
            sheet = Sheet(governed, names, len(sheets) + 1)
            _add_governed(printed, [*sheets, sheet], findings[0].result.waived)
            sections.append(_section(sheet, names.say("title.governed", title=sections[0].title), carried))
        rules = tuple(dict.fromkeys(name for finding in findings for name in finding.result.rules_applied))
        return Report(
            question=question,
            language=language,
            answer=printed.text,
            figures=tuple(printed.figures),
            rows=sections[0].rows,
            chart=sections[0].chart,
            sections=tuple(sections),
            sql_used=tuple(section.sql for section in sections),
            rules_applied=rules,
            caveats=tuple(dict.fromkeys([*caveats, *notes, *rule_caveats(names, rules)])),
            confidence=confidence_in(findings, names),
        )

    def digest(self, findings: Sequence[AnnotatedResult], language: Language) -> str:
        """What the writing model is shown."""
        return digest(_sheets(findings, Names(self._catalog, language)))

    def verify(self, text: str, findings: Sequence[AnnotatedResult]) -> "Verdict":
        return self._verifier.verify(text, _sheets(findings, Names(self._catalog, "en")))


def _sheets(findings: Sequence[AnnotatedResult], names: Names) -> list[Sheet]:
    return [Sheet(finding, names, step) for step, finding in enumerate(findings, 1)]


def _section(sheet: Sheet, title: str, carried: frozenset[str]) -> Section:
    keys = [field.name for field in sheet.fields]
    return Section(
        query_id=sheet.result.query_id,
        title=title,
        reading=read_back(sheet, carried),
        columns=tuple(
            TableColumn(
                name=field.name,
                title=field.header,
                numeric=field.is_measure,
                kind=field.kind,
                fraction=field.is_measure and field.style.fractional,
                scale=field.style.scale,
                metric=field.metric,
            )
            for field in sheet.fields
        ),
        rows=[dict(zip(keys, row, strict=True)) for row in sheet.result.rows],
        printed=[list(row) for row in zip(*(field.printed for field in sheet.fields), strict=True)],
        chart=chart_of(sheet, title),
        sql=sheet.result.sql,
    )


def _disown_lookalikes(printed: Printed, sheets: Sequence[Sheet]) -> None:
    """Whatever the writer called such a column, the answer itself says that it is not the metric."""
    for sheet in sheets:
        for field in sheet.fields:
            if field.lookalike and field in printed.fields:
                printed.add(sheet.names.say("space") + sheet.names.say("say.lookalike", column=field.handle))


def _add_governed(printed: Printed, sheets: Sequence[Sheet], waived: Sequence[str]) -> None:
    names = sheets[-1].names
    opening = names.say("say.governed", rules=names.listed([names.rule(name) for name in waived]))
    printed.add("\n\n" + opening + names.say("space"))
    print_draft(draft_answer(sheets[-1]), sheets, printed)
