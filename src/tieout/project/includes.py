"""A project that is split over several files: joining them, and remembering where each entry was written."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from tieout.errors import suggest
from tieout.project.document import KeyPath, Mistake, mistake, read_document

SECTIONS: dict[str, type] = {
    **dict.fromkeys(("data_files", "tables", "metrics", "segments", "periods", "rules", "roles"), dict),
    **dict.fromkeys(("open_questions", "boards"), dict),
    **dict.fromkeys(("joins", "notes", "examples"), list),
}
"""What an included file may add to."""


@dataclass
class ProjectSources:
    main: Path
    included: list[Path] = field(default_factory=list)
    _origins: dict[KeyPath, tuple[Path, KeyPath]] = field(default_factory=dict)
    _removed: tuple[KeyPath, ...] = ()

    def place_of(self, at: KeyPath) -> tuple[Path, KeyPath]:
        """The file that holds a key path, and the path within that file, where a list's numbers start again."""
        for gone in reversed(self._removed):
            if len(at) > 1 and at[0] == gone[0] and int(at[1]) >= int(gone[1]):
                at = (at[0], int(at[1]) + 1, *at[2:])
        file, start = self._origins.get(at[:2], (self.main, at[:2]))
        return file, (*start, *at[2:])

    def mistake(self, at: KeyPath, message: str, hint: str = "") -> Mistake:
        found = mistake(*self.place_of(at), message, hint)
        found.at = at
        return found

    def without(self, at: KeyPath) -> "ProjectSources":
        """Records that an entry was removed from a list, which shifts the indexes of those after it."""
        return replace(self, _removed=(*self._removed, at)) if len(at) == 2 and isinstance(at[1], int) else self

    def read(self) -> Any:
        """The main file's content, with that of the files which it includes."""
        whole = read_document(self.main)
        if isinstance(whole, dict):
            self.included = list(dict.fromkeys(self._matches(whole.get("include"))))
            for file in self.included:
                self._add(whole, file)
        return whole

    def _matches(self, patterns: Any) -> Iterator[Path]:
        for number, pattern in enumerate(patterns if isinstance(patterns, list) else filter(None, [patterns])):
            at = ("include", number)
            if not isinstance(pattern, str) or not Path(pattern).name or Path(pattern).is_absolute():
                raise self.mistake(at, "this should be a path from the project folder.", "Such as `tables/*.yaml`.")
            # If a missing file were skipped, its rules and masks would be lost silently.
            if not (files := sorted(set(self.main.parent.glob(pattern)) - {self.main})):
                raise self.mistake(at, f"no file matches {pattern}.", "Correct the path, or remove it.")
            yield from files

    def _add(self, whole: dict[str, Any], file: Path) -> None:
        part = read_document(file) or {}
        if not isinstance(part, dict):
            raise mistake(file, (), "this should hold keys and values.", suggest("", SECTIONS))
        for section, entries in part.items():
            if not (shape := SECTIONS.get(section)):
                raise mistake(file, (section,), "an included file cannot hold this.", suggest(str(section), SECTIONS))
            merged = whole.setdefault(section, shape())
            for holder, held in ((self.main, merged), (file, entries)):
                if not isinstance(held, shape):
                    wanted = "be a list" if shape is list else "hold keys and values"
                    raise mistake(holder, (section,), f"this should {wanted}.", "Give it entries, or remove it.")
            if shape is list:
                self._origins |= {(section, len(merged) + n): (file, (section, n)) for n in range(len(entries))}
                merged.extend(entries)
                continue
            for name, entry in entries.items():
                at = (section, name)
                if name in merged:
                    raise mistake(file, at, f"{self.place_of(at)[0]} has this too.", "Keep one of the two.")
                merged[name], self._origins[at] = entry, (file, at)
