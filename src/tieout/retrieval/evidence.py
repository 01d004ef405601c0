"""Checking that a quoted line of code is where its citation says."""

import re
from collections.abc import Iterator, Sequence

from tieout.errors import Refusal, SetupError, TieoutError
from tieout.project import Project
from tieout.retrieval.code import Codebase
from tieout.retrieval.code.codebase import lines_of

SHORTEST_QUOTE = 8
"""Unless it is the whole line."""


def check_citation(code: Codebase, place: str, quote: str) -> None:
    """Raises the refusal that says what is wrong with it. `place` is `path:line`."""
    path, line = _split_place(place)
    _check(code.lines(path), path, line, quote)


def stale_evidence(project: Project) -> Iterator[SetupError]:
    """Each quoted line that has changed or gone. One that has only moved has the code `evidence_moved`."""
    code = Codebase(project)
    for at, spec in project.attested():
        for place, quote in spec.evidence.items():
            path, line = _split_place(place)
            try:
                in_code = path.partition("/")[0] in project.code
                _check(code.lines(path) if in_code else _project_file_lines(project, path), path, line, quote)
            except TieoutError as error:
                moved = error.code == "evidence_moved"
                hint = "Check that the definition still holds, and then update its `evidence`."
                hint = hint if isinstance(error, Refusal) and not moved else error.hint
                message = project.mistake((*at, "evidence", place), error.message).message
                yield SetupError(error.code if moved else "stale_evidence", message, hint)


def quoted(line: str) -> str:
    """A line as `evidence` holds it. A `${` is split, or the project file would take it for a variable."""
    return " ".join(line.replace("${", "$ {").split())


def _split_place(place: str) -> tuple[str, int]:
    if match := re.fullmatch(r"(.+):([0-9]{1,9})", place):
        return match[1], int(match[2])
    raise Refusal("bad_citation", f"{place} names no single line.", "Write path:line.")


def _project_file_lines(project: Project, path: str) -> list[str]:
    try:
        return lines_of((project.folder / path).read_bytes().decode("utf-8-sig", "replace"))
    except OSError as error:
        raise Refusal("not_found", f"{path} cannot be read: {error.strerror}.") from None


def _check(lines: Sequence[str], path: str, line: int, quote: str) -> None:
    words = quoted(quote)
    whole_words = re.compile(rf"(?<![A-Za-z0-9_]){re.escape(words)}(?![A-Za-z0-9_]|\.\d)")

    def holds(written: str) -> bool:
        spaced = quoted(written)
        return bool(words) and (spaced == words or (len(words) >= SHORTEST_QUOTE and bool(whole_words.search(spaced))))

    if 0 < line <= len(lines) and holds(lines[line - 1]):
        return
    if found := [number for number, written in enumerate(lines, 1) if holds(written)]:
        nearest = min(found, key=lambda number: abs(number - line))
        raise Refusal("evidence_moved", f"The quoted line is not at {path}:{line}.", f"It is at {path}:{nearest}.")
    raise Refusal("bad_citation", f"{path} does not hold the quoted line.", "Quote one whole line, as it is written.")
