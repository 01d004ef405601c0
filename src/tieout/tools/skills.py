"""The tool that loads a skill's body."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from pydantic import Field

from tieout.errors import Refusal, suggest
from tieout.project import Project
from tieout.retrieval.skills import read_skills
from tieout.tools.reading import Words
from tieout.tools.registry import Arguments, Output, Tool, ToolCall

if TYPE_CHECKING:
    from tieout.retrieval.knowledge import Knowledge

PAGE_BYTES = 20_000


class LoadSkill(Arguments):
    name: Words
    offset: int = Field(0, ge=0)


def load_skill(project: Project, knowledge: Callable[[], "Knowledge"], call: ToolCall, given: LoadSkill) -> Output:
    """`NAME` gives the body, and `NAME/FILE` another of the skill's files."""
    skills, (name, _, file) = read_skills(project), given.name.partition("/")
    if name not in skills:
        raise Refusal("not_found", f"There is no skill {name}.", suggest(name, skills))
    text = skills[name].read(file) if file else skills[name].body
    if project.withholds(text):
        raise Refusal("not_found", f"The skill {name} has no file {file}.")
    if not file and len(skills[name].files()) > 1:
        text += f"\n\nTo read a file that this refers to, load {name}/ followed by its path."
    rest = knowledge().redactor(call.caller).document(text)[given.offset :]
    page = rest if call.by_planner else rest.encode()[:PAGE_BYTES].decode(errors="ignore")
    return {"text": page} if page == rest else {"next_offset": given.offset + len(page), "text": page}


def skill_tools(project: Project, knowledge: Callable[[], "Knowledge"]) -> list[Tool[Any]]:
    tool = Tool("load_skill", "Read a skill.", LoadSkill, partial(load_skill, project, knowledge), explores=True)
    return [tool] if read_skills(project) else []
