"""A person answers an open question, and the answer becomes the definition in the project's files."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from tieout.app.approvals import Approvals
from tieout.app.workspace import Workspaces
from tieout.errors import Refusal, suggest
from tieout.language.scripts import Language
from tieout.project import Caller, Project, Settings
from tieout.project.open_questions import OpenQuestionSpec, OptionSpec, in_language


@dataclass(frozen=True)
class AskedQuestion:
    name: str
    text: str
    options: dict[str, str]
    """By letter."""
    metrics: tuple[str, ...]

    @classmethod
    def of(cls, name: str, spec: OpenQuestionSpec, language: Language) -> "AskedQuestion":
        options = {letter: in_language(option.text, language) for letter, option in spec.lettered.items()}
        return cls(name=name, text=in_language(spec.text, language), options=options, metrics=spec.metrics)


class OpenQuestions:
    def __init__(self, settings: Settings, workspaces: Workspaces, approvals: Approvals) -> None:
        self._settings, self._workspaces, self._approvals = settings, workspaces, approvals

    def waiting(self, caller: Caller, language: Language = "en") -> list[AskedQuestion]:
        caller.require("confirm")
        questions = self._workspaces.checked().project.open_questions.items()
        return [AskedQuestion.of(name, spec, language) for name, spec in questions if spec.answer is None]

    def answer(self, name: str, letter: str, caller: Caller) -> str:
        """Gives the change to the project's files, as a diff."""
        workspace = self._workspaces.checked()
        project, letter = workspace.project, letter.upper()
        project.with_current_rights(caller).require("confirm")
        if not (question := project.open_questions.get(name)):
            raise Refusal("not_found", f"There is no open question {name[:80]}.", suggest(name, project.open_questions))
        if not question.is_in_force and question.answer == letter:  # as when a job is run again
            return ""
        if not question.is_in_force:
            message = f"{name} has been answered already, with {question.answer}."
            raise Refusal("conflict", message, "Undo that answer: `tieout approvals list --all` has it.")
        if not (option := question.option(letter)):
            raise Refusal("bad_arguments", f"{name} has no option {letter[:20]}.", suggest(letter, question.lettered))
        now = self._settings.clock(project.zone).isoformat(timespec="seconds")
        stamp = {"answer": letter, "answered_by": caller.user, "answered_at": now}
        patch = {**_definitions(option, question.metrics, project), "open_questions": {name: stamp}}
        return self._approvals.adopt(patch, caller)


def _definitions(option: OptionSpec, waiting: Iterable[str], project: Project) -> dict[str, Any]:
    """A metric can wait for two answers, such as which orders and which payments count. Both conditions hold."""
    metrics = {name: keys for name in (*waiting, *option.define.get("metrics", ())) if (keys := option.keys_for(name))}
    for name, keys in metrics.items():
        if "where" in keys and (earlier := name in project.metrics and project.metrics[name].where):
            keys["where"] = f"({earlier}) AND ({keys['where']})"
    return {section: entries for section, entries in (option.define | {"metrics": metrics}).items() if entries}
