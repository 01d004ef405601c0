"""The tool that searches and reads the application's code."""

from functools import partial
from typing import Annotated, Any

from pydantic import Field

from tieout.errors import Refusal
from tieout.project import Project
from tieout.retrieval.code import Codebase
from tieout.tools.registry import Arguments, Output, Tool, ToolCall

OneLine = Annotated[str, Field(max_length=500, pattern=r"^[^\x00\r\n]*$")]


class SearchCode(Arguments):
    pattern: OneLine = Field("", description="a regular expression, in any case")
    path: OneLine = Field("", description="a file or folder to search; with no pattern, a file to read")
    line: int = Field(1, ge=1, description="where to read")


def search_code(project: Project, _: ToolCall, given: SearchCode) -> Output:
    code = Codebase(project)
    if given.pattern:
        return {"text": code.search(given.pattern, given.path)}
    if given.path:
        return {"text": code.read(given.path, given.line)}
    raise Refusal("bad_arguments", "There is nothing to look for.", "Give `pattern` to search, or `path` to read.")


def code_tools(project: Project) -> list[Tool[Any]]:
    about = "Search or read the application's code, to learn what a stored value means. Cite file and line."
    tool = Tool("search_code", about, SearchCode, partial(search_code, project), "read_code", explores=True)
    return [tool] if project.code else []
