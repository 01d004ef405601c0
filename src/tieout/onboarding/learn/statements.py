"""The queries in a folder of SQL files, each with its file and line."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from sqlglot import exp

from tieout.errors import Refusal, SetupError
from tieout.onboarding.learn.templates import StatementText, split
from tieout.onboarding.trial import Trial
from tieout.retrieval.code.codebase import lines_of
from tieout.retrieval.code.secrets import is_private, public_part
from tieout.retrieval.evidence import SHORTEST_QUOTE, quoted

MAX_FILE_BYTES = 2_000_000
QUOTE_LENGTH = 160
PLACES_KEPT = 3


class SourceLine(NamedTuple):
    name: str
    """`file:line`, from the project's folder."""
    quote: str


@dataclass(frozen=True, eq=False)
class ReportStatement:
    file: str
    lines: Sequence[str]
    text: StatementText
    alone: bool
    """The file has no other statement."""
    query: exp.Query

    def place(self, node: exp.Expr | None = None) -> SourceLine:
        """The line of a part of it, or else of its start."""
        lines = (part.meta["line"] for part in node.walk() if "line" in part.meta) if node else ()
        line = self.text.line + min(lines, default=_first_line(self.text)) - 1
        return SourceLine(f"{self.file}:{line}", _quotable(quoted(self.lines[line - 1])))


def evidence(places: Iterable[SourceLine]) -> dict[str, object]:
    """The keys that say where a proposal comes from."""
    quotes = [place for place in dict.fromkeys(places) if place.quote][:PLACES_KEPT]
    return {"source": "bi_sql"} | ({"evidence": dict(quotes)} if quotes else {})


def are_public(texts: Iterable[str], what: str, trial: Trial) -> bool:
    """Whether they may be copied into the project's files. If not, the proposal is left out."""
    if private := any(map(is_private, texts)):
        trial.leave_out(what, "It holds what looks like a secret or a personal value.")
    return not private


def read_statements(paths: Sequence[Path], trial: Trial) -> list[ReportStatement]:
    files = dict.fromkeys(file for path in paths for file in _files(path))
    return [statement for file in files for statement in _statements(file, trial)]


def _files(path: Path) -> list[Path]:
    found = [path] if path.is_file() else sorted(path.rglob("*.[sS][qQ][lL]"))
    # dbt keeps compiled copies, and other people's models, beside a project's own.
    copies = {"target", "dbt_packages"} if (path / "dbt_project.yml").is_file() else set()
    if files := [file for file in found if file.is_file() and not copies & set(file.relative_to(path).parts[:1])]:
        return [file.resolve() for file in files]
    raise SetupError("bad_source", f"There is no .sql file at {path}.", "Name a file of SQL, or a folder of them.")


def _statements(file: Path, trial: Trial) -> Iterator[ReportStatement]:
    project = trial.catalog.project
    name = Path(os.path.relpath(file, project.folder)).as_posix()
    name = f"./{name}" if name.partition("/")[0] in project.code else name
    try:
        if file.stat().st_size > MAX_FILE_BYTES:
            return trial.leave_out(name, f"It is over {MAX_FILE_BYTES:,} bytes.")
        content = file.read_text(encoding="utf-8-sig")
    except (OSError, UnicodeDecodeError):
        return trial.leave_out(name, "It cannot be read as UTF-8 text.")
    lines, texts = lines_of(content), list(split(content, trial.syntax))
    for text in texts:
        with trial.attempt(f"{name}:{text.line + _first_line(text) - 1}"):
            tree = trial.syntax.parse(text.sql)
            query = tree.expression if isinstance(tree, exp.Create | exp.Insert) else tree
            if not isinstance(query, exp.Query):
                raise Refusal("not_read_only", "It is not a query.")
            yield ReportStatement(name, lines, text, len(texts) == 1, query)


def _first_line(text: StatementText) -> int:
    return text.sql.count("\n", 0, len(text.sql) - len(text.sql.lstrip())) + 1


def _quotable(line: str) -> str:
    """The line, or as many of its first words as are short and public. Empty, if those are too few to find it by."""
    kept = public_part(line)[:QUOTE_LENGTH]
    if kept == line:
        return line
    words = kept.rpartition(" ")[0]
    return words if len(words) >= SHORTEST_QUOTE else ""
