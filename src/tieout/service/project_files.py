"""The project as its files now stand, so that an edit holds in a running process."""

import logging
import threading
import time
from contextlib import suppress
from pathlib import Path

from tieout.errors import SetupError, Unavailable
from tieout.project import FILE_NAME, Project, load_project

LOOK_S = 0.1
"""How often the files are looked at, and how long they must lie still: half a file can be a valid, looser project."""

log = logging.getLogger(__name__)


class ProjectFiles:
    def __init__(self, project: Project) -> None:
        self._project, self._versions = project, _versions(project)
        self._fault: str | None = None
        self._looked, self._lock = time.monotonic(), threading.Lock()

    def current(self) -> Project:
        """What decides who gets in, and what they read. After a broken edit, the earlier rules may be too loose."""
        project = self.last_sound()
        if self._fault:
            raise unusable_project()
        return project

    def last_sound(self) -> Project:
        """For what must go on after a broken edit, such as recording a trace."""
        with self._lock:
            if time.monotonic() - self._looked > LOOK_S:
                self._look()
            return self._project

    def look_now(self) -> None:
        with self._lock:
            self._look()

    def _look(self) -> None:
        """A project that an evaluation has cut down is not that of the files, and stays as it is."""
        if self._project.is_whole and (self._fault or self._versions != _versions(self._project)):
            try:
                edited = self._load_when_still()
            except (SetupError, OSError) as error:
                if self._fault != str(error):
                    log.error("Requests are refused until the project's files are mended. %s", error)
                self._fault = str(error)
            else:
                if self._fault or edited != self._project:
                    log.info("The project's files have been edited, and now hold.")
                    self._project, self._fault = edited, None
        self._looked = time.monotonic()

    def _load_when_still(self) -> Project:
        while True:
            self._versions = _versions(self._project)
            time.sleep(LOOK_S)
            edited = load_project(self._project.files[0])
            if self._versions == _versions(self._project):
                return edited


def unusable_project() -> Unavailable:
    """Anyone may be told this, so it leaves out the mistake, which can quote the file."""
    hint = "Whoever runs tieout must mend it: `tieout check` names the mistake."
    return Unavailable("project_unusable", f"{FILE_NAME} has a mistake, so nothing is answered.", hint)


def _versions(project: Project) -> dict[Path, tuple[int, ...]]:
    included = (file for pattern in project.include for file in project.folder.glob(pattern))
    versions: dict[Path, tuple[int, ...]] = {}
    for file in project.files[0], project.folder / ".env", *included:
        with suppress(OSError):
            status = file.stat()
            versions[file] = status.st_ino, status.st_size, status.st_ctime_ns, status.st_mtime_ns
    return versions
