"""Finding a project's folder and turning its file into a `Project`."""

import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, get_args

from dotenv import dotenv_values
from pydantic import ValidationError
from pydantic_core import ErrorDetails

from tieout.errors import SetupError, suggest
from tieout.project.document import KeyPath, Mistake
from tieout.project.includes import ProjectSources
from tieout.project.project import FILE_NAME, Project
from tieout.project.specs import Spec

VARIABLE = re.compile(r"\$(\$?)\{(\w+)\}")
MAX_ENTRIES = 1_000_000  # with anchors expanded
MAX_DEPTH = 20
MAX_MISTAKES = 200


def find_project(given: Path | None = None) -> Path:
    """The project's file: in the folder that was given, or in or above the working directory."""
    start = (given or Path()).resolve()
    if start.is_file():
        return start
    for folder in (start,) if given else (start, *start.parents):
        if (folder / FILE_NAME).is_file():
            return folder / FILE_NAME
    raise SetupError(
        "no_project",
        f"There is no {FILE_NAME} in {start}.",
        "Name its folder (--project FOLDER for a command), or make a project with `tieout init URL` or `tieout demo`.",
    )


def load_project(given: Path | None = None) -> Project:
    sources = ProjectSources(find_project(given))
    return read_project(sources, sources.read())


def read_project(sources: ProjectSources, document: Any) -> Project:
    """From what the files hold, or from a change to that which is not saved yet."""
    written = _Interpolator(sources, read_environment(sources.main.parent)).interpolate(document, ())
    try:
        project = Project.model_validate(written).read_from(sources)
    except ValidationError as error:
        raise _as_one_error([_explain(sources, fault) for fault in _causes(error)]) from None
    if mistakes := [*_unknown_metrics(project), *_unknown_roles(project)]:
        raise _as_one_error(mistakes)
    return project


def read_environment(folder: Path) -> dict[str, str]:
    """The folder's `.env`, with the process's own variables over it."""
    try:
        saved = dotenv_values(folder / ".env", encoding="utf-8-sig", interpolate=False)
    except UnicodeDecodeError:
        raise SetupError("bad_setting", f"{folder / '.env'} is not UTF-8 text.", "Save it as UTF-8.") from None
    return {name: value for name, value in saved.items() if value is not None} | dict(os.environ)


class _Interpolator:
    """Replaces each `${NAME}`, unless its $ is doubled. It works on parsed values, so no variable can add a key."""

    def __init__(self, sources: ProjectSources, variables: Mapping[str, str]) -> None:
        self.sources, self.variables, self.entries = sources, variables, 0

    def interpolate(self, value: Any, at: KeyPath) -> Any:
        self.entries += 1
        if self.entries > MAX_ENTRIES or len(at) > MAX_DEPTH:
            limits = f"{MAX_ENTRIES:,} entries, nested {MAX_DEPTH} deep"
            raise self.sources.mistake(at[:1], f"the file is past its limit of {limits}.", "Check its anchors.")
        if isinstance(value, dict):
            return {key: self.interpolate(item, (*at, key)) for key, item in value.items()}
        if isinstance(value, list):
            return [self.interpolate(item, (*at, index)) for index, item in enumerate(value)]
        if isinstance(value, str):
            return VARIABLE.sub(lambda match: match[0][1:] if match[1] else self._lookup(match[2], at), value)
        return value

    def _lookup(self, name: str, at: KeyPath) -> str:
        if name not in self.variables:
            raise self.sources.mistake(at, f"${{{name}}} is not set.", f"Set {name} in the environment or in .env.")
        return self.variables[name]


def _as_one_error(mistakes: list[Mistake]) -> Mistake:
    mistakes[0].others = tuple(mistakes[1:])
    return mistakes[0]


def _causes(error: ValidationError) -> list[ErrorDetails]:
    """A misspelt key also makes the right one missing; the misspelling is the more useful of the two."""
    unknown = [fault for fault in error.errors() if fault["type"] == "extra_forbidden"]
    beside = {fault["loc"][:-1] for fault in unknown}
    others = (fault for fault in error.errors() if fault["type"] != "extra_forbidden")
    causes = [*unknown, *(fault for fault in others if fault["type"] != "missing" or fault["loc"][:-1] not in beside)]
    return causes[:MAX_MISTAKES]


def _explain(sources: ProjectSources, fault: ErrorDetails) -> Mistake:
    at = tuple(step for step in fault["loc"] if step != "[key]")
    match fault["type"]:
        case "extra_forbidden":
            return sources.mistake(at, "this key is not known.", suggest(str(at[-1]), _valid_keys_at(at)))
        case "missing":
            return sources.mistake(at, "this key is required.", f"Add `{at[-1]}:`.")
        case "literal_error":
            choices = re.findall(r"'(\w+)'", fault["ctx"]["expected"])
            return sources.mistake(at, "this value is not known.", suggest(str(fault["input"]), choices))
        case "model_type" | "dict_type":
            return sources.mistake(at, "this should hold keys and values.", "Write `key: value` lines, indented alike.")
        case "tuple_type" | "frozen_set_type":
            return sources.mistake(at, "this should be a list.", "Write `[a, b]`, or lines that start with `- `.")
        case "value_error":
            return sources.mistake(at, str(fault["ctx"]["error"]))
    return sources.mistake(at, f"{fault['msg']}.")


def _valid_keys_at(at: KeyPath) -> list[str]:
    spec: type[Spec] = Project
    steps = iter(at[:-1])
    for step in steps:
        annotation = spec.model_fields[str(step)].annotation
        spec = next(specs_in(annotation))
        if annotation not in (spec, spec | None):
            next(steps)  # the entry's own name or number
    return list(spec.model_fields)


def specs_in(annotation: Any) -> Iterator[type[Spec]]:
    if isinstance(annotation, type) and issubclass(annotation, Spec):
        yield annotation
    for argument in get_args(annotation):
        yield from specs_in(argument)


def _unknown_metrics(project: Project) -> Iterator[Mistake]:
    uses: dict[KeyPath, str | None] = {("default_metric",): project.default_metric}
    for name, role in project.roles.items():
        uses |= {("roles", name, "words", word): metric for word, metric in role.words.items()}
    for at, metric in uses.items():
        if metric is not None and metric not in project.metrics:
            yield project.mistake(at, f"there is no metric {metric}.", suggest(metric, project.metrics))


def _unknown_roles(project: Project) -> Iterator[Mistake]:
    for name, provider in project.signin.items():
        for index, people in enumerate(provider.people):
            if people.role is not None and people.role not in project.roles:
                at = ("signin", name, "people", index, "role")
                yield project.mistake(at, f"there is no role {people.role}.", suggest(people.role, project.roles))
