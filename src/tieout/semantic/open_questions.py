"""Figures that are withheld until a person answers a question about their definition."""

from collections.abc import Iterable
from typing import get_args

from tieout.language.scripts import Language
from tieout.project import Evidence, Project
from tieout.project.open_questions import OpenQuestionSpec, Withheld, in_language
from tieout.project.specs import Named
from tieout.semantic.refusals import MetricRefusal, Titled, titled


class Unanswered(MetricRefusal):
    def __init__(self, name: str, metric: str, project: Project) -> None:
        self.name, self.question = name, project.open_questions[name]
        chosen = self.question.lettered.get(self.question.answer or "")
        text = (chosen or self.question).text
        words = Named(title={language: in_language(text, language) for language in get_args(Language)})
        super().__init__(
            "open_question.answered" if chosen else "open_question.waiting",
            f"Someone with `confirm` can settle it: tieout answer {name}",
            metric=titled(metric, project),
            text=Titled(in_language(text, "en"), words),
        )


def questions_on(evidence: Iterable[Evidence], project: Project, withholds: Withheld) -> dict[str, OpenQuestionSpec]:
    """Those in force on the metrics that something rests on."""
    metrics = {item.name for item in evidence if item.kind == "metric"}
    return {
        name: question
        for name, question in project.open_questions.items()
        if question.withholds == withholds and question.is_in_force and not metrics.isdisjoint(question.metrics)
    }


def require_answers(evidence: Iterable[Evidence], project: Project, withholds: Withheld) -> None:
    items = list(evidence)
    for name, question in questions_on(items, project, withholds).items():
        raise Unanswered(name, next(item.name for item in items if item.name in question.metrics), project)
