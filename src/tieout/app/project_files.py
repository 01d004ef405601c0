"""The project as its files are now, so that an edit takes effect in a running process."""

import logging
import threading
import time
from contextlib import suppress
from pathlib import Path

from tieout.errors import SetupError, Unavailable
from tieout.project import FILE_NAME, Project, load_project

CHECK_S = 0.1
"""How often the files are checked, and how long they must stay unchanged before they are loaded."""
SETTLE_S = 3.0
"""The same, if they are broken or have lost something: half a file can be a valid project."""
OPEN_IF_LEFT_OUT = ("rules", "tables")

log = logging.getLogger(__name__)


class ProjectFiles:
    def __init__(self, project: Project) -> None:
        self._project, self._versions = project, _versions(project)
        self._previous = project
        """To go back to it is an undo, and not a sign of a truncated file."""
        self._error: str | None = None
        self._checked = self._changed = time.monotonic()
        self._lock = threading.Lock()

    def current(self) -> Project:
        """For decisions on access. It raises after a broken edit, since the earlier rules may be too loose."""
        project = self.last_valid()
        if self._error:
            raise unusable_project()
        return project

    def last_valid(self) -> Project:
        """For what must continue after a broken edit, such as recording a trace."""
        with self._lock:
            if time.monotonic() - self._checked > CHECK_S:
                self._check()
            return self._project

    def check_now(self) -> None:
        with self._lock:
            self._check()

    def _check(self) -> None:
        """A project that an evaluation has reduced differs from its files on purpose, and is never reloaded."""
        if self._project.withholds_nothing and (self._has_changed() or self._error):
            try:
                edited = self._load_edit()
            except (SetupError, OSError) as error:
                if self._error != str(error):
                    log.error("Requests are refused until the project's files are fixed. %s", error)
                self._error = str(error)
            else:
                if self._error or edited != self._project:
                    log.info("The project's files have been edited, and the edit is in effect.")
                    self._previous, self._project, self._error = self._project, edited, None
        self._checked = time.monotonic()

    def _load_edit(self) -> Project:
        with suppress(SetupError, OSError):
            edited = self._load_when_stable(CHECK_S)
            if not _lacks(edited.model_dump(exclude_unset=True), self._project.model_dump(exclude_unset=True)):
                return edited
        edited = self._load_when_stable(SETTLE_S)
        for section in OPEN_IF_LEFT_OUT:
            if getattr(self._project, section) and section not in edited.model_fields_set and edited != self._previous:
                message = f"{FILE_NAME} has lost `{section}`, as if it were cut short."
                raise SetupError("bad_project", message, "Put it back, or restart tieout if that is meant.")
        return edited

    def _load_when_stable(self, seconds: float) -> Project:
        while True:
            while self._has_changed() or time.monotonic() - self._changed < seconds:
                time.sleep(CHECK_S)
            edited = load_project(self._project.files[0])
            if not self._has_changed():
                return edited

    def _has_changed(self) -> bool:
        """Since the last time that this was asked."""
        if (versions := _versions(self._project)) == self._versions:
            return False
        self._versions, self._changed = versions, time.monotonic()
        return True


def unusable_project() -> Unavailable:
    """Anyone may be told this, so it leaves out the mistake, which can quote the file."""
    hint = "Whoever runs tieout must fix it: the log names the mistake."
    return Unavailable("project_unusable", f"{FILE_NAME} has a mistake, so nothing is answered.", hint)


def _lacks(edited: object, earlier: object) -> bool:
    """Whether a key is gone, or a list is shorter, at any depth."""
    if isinstance(earlier, dict):
        return not isinstance(edited, dict) or any(k not in edited or _lacks(edited[k], earlier[k]) for k in earlier)
    if isinstance(earlier, tuple | frozenset):
        return not isinstance(edited, tuple | frozenset) or len(edited) < len(earlier)
    return False


def _versions(project: Project) -> dict[Path, tuple[int, ...]]:
    included = (file for pattern in project.include for file in project.folder.glob(pattern))
    versions: dict[Path, tuple[int, ...]] = {}
    for file in project.files[0], project.folder / ".env", *included:
        with suppress(OSError):
            status = file.stat()
            versions[file] = status.st_ino, status.st_size, status.st_ctime_ns, status.st_mtime_ns
    return versions
