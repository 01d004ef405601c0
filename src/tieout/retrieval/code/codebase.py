"""All the configured repositories as one tree, whose top folders are their names under `code`."""

import time
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from tieout.errors import Refusal, suggest
from tieout.project import Project
from tieout.retrieval.code.folder import LocalRepository
from tieout.retrieval.code.repository import MAX_HITS, TIMEOUT_S, Repository
from tieout.retrieval.code.secrets import is_withheld, redacted
from tieout.retrieval.context.text import clipped

MAX_CHARACTERS = 6000
MAX_FILES = 12
HITS_IN_FILE = 5
LINES_AROUND = 4
LINES_READ = 120
LINE_LENGTH = 240
LOW_PRIORITY = ("test", "spec", "vendor", "node_modules", "third_party", ".min.", "lock")
"""Files with these in their paths are shown last."""


class SourceFile(NamedTuple):
    lines: list[str]
    """With secrets redacted."""
    secret: frozenset[int]
    """The numbers of the redacted lines."""


class Codebase:
    """It caches the files that it reads, so each request needs a new one."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._repository = cache(self._connect)
        self._open = cache(self._fetch)

    def search(self, pattern: str, under: str = "") -> str:
        hits: dict[str, list[int]] = {}
        for root, within in [self._split(under)] if under else [(root, "") for root in self._project.code]:
            for path, line in self._repository(root).find(pattern, within):
                if self._may_open(root, path):
                    hits.setdefault(f"{root}/{path}", []).append(line)
        ranked = sorted(hits, key=lambda path: any(word in path.casefold() for word in LOW_PRIORITY))
        found: list[str] = []
        cut = len(ranked) > MAX_FILES or sum(map(len, hits.values())) >= MAX_HITS
        deadline = time.monotonic() + TIMEOUT_S
        for path in ranked[:MAX_FILES]:
            if time.monotonic() > deadline:
                cut = True
                break
            # A match on a redacted line would give its secret away, one character at a time.
            if (file := self._open(path)) and (numbers := sorted(set(hits[path]) - file.secret)):
                cut |= len(numbers) > HITS_IN_FILE
                around = range(-LINES_AROUND, LINES_AROUND + 1)
                found += _excerpt(path, file, {number + step for number in numbers[:HITS_IN_FILE] for step in around})
        shown = _within_budget(found)
        if cut or len(shown) < len(found):
            shown.append("… more matches: narrow the pattern, or give `path`.")
        return "\n".join(shown) or "Nothing matches."

    def read(self, path: str, line: int = 1) -> str:
        file = self._existing(path)
        first = max(1, min(line, len(file.lines)) - LINES_READ // 6)
        shown = _within_budget(list(_excerpt(path, file, set(range(first, first + LINES_READ)))))
        if (last := first + len(shown) - 2) < len(file.lines):
            shown.append(f"… {len(file.lines) - last} more lines: give `line`.")
        return "\n".join(shown)

    def lines(self, path: str) -> list[str]:
        return self._existing(path).lines

    def _existing(self, path: str) -> SourceFile:
        if file := self._open(path):
            return file
        raise Refusal("not_found", f"There is no file {path} to read.", "Search with `pattern`, and use a path found.")

    def _fetch(self, path: str) -> SourceFile | None:
        root, within = self._split(path)
        text = self._repository(root).read(within) if self._may_open(root, within) else None
        if text is None or "\0" in text or self._project.withholds(text):
            return None
        written, shown = lines_of(text), lines_of(redacted(text))
        return SourceFile(shown, frozenset(n for n, (a, b) in enumerate(zip(written, shown, strict=True), 1) if a != b))

    def _may_open(self, root: str, path: str) -> bool:
        """A repository may hold the project itself, whose files name what is hidden, and the expected answers."""
        project, spec = self._project, self._project.code[root]
        if not path or is_withheld(path, spec.exclude):
            return False
        folder, own = spec.folder(project.folder), (*project.files, project.folder / "evals")
        return not folder or not any((folder / path).is_relative_to(each.resolve()) for each in own)

    def _split(self, path: str) -> tuple[str, str]:
        root, *within = [part for part in path.split("/") if part not in ("", ".")] or [""]
        if root not in self._project.code or ".." in within:
            hint = f"A path starts with a repository's name. {suggest(root, self._project.code)}"
            raise Refusal("not_found", f"{path} is not in the configured code.", hint)
        return root, "/".join(within)

    def _connect(self, root: str) -> Repository:
        spec = self._project.code[root]
        if not (folder := spec.folder(self._project.folder)):
            from tieout.retrieval.code.sourcebot import Sourcebot

            return Sourcebot(spec)
        if not folder.is_dir():
            hint = "Give its path from the project's folder."
            raise self._project.mistake(("code", root), f"there is no folder {spec.path}.", hint)
        return LocalRepository(folder)


def lines_of(text: str) -> list[str]:
    """As editors and ripgrep count them. `splitlines` would also break at a form feed."""
    return [line.rstrip("\r") for line in text.removesuffix("\n").split("\n")]


def _excerpt(path: str, file: SourceFile, numbers: set[int]) -> Iterator[str]:
    yield path
    for number in sorted(number for number in numbers if 0 < number <= len(file.lines)):
        yield f"{number}: {clipped(file.lines[number - 1], LINE_LENGTH)}".rstrip()


def _within_budget(lines: list[str]) -> list[str]:
    room = MAX_CHARACTERS
    return [line for line in lines if (room := room - len(line) - 1) >= 0]
