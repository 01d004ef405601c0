"""tieout.yaml and the settings, as typed, frozen objects."""

from tieout.project.caller import Caller, Permission
from tieout.project.evidence import Evidence, Source
from tieout.project.load import find_project, load_project
from tieout.project.project import FILE_NAME, Project
from tieout.project.settings import Settings, load_settings

__all__ = [
    "FILE_NAME",
    "Caller",
    "Evidence",
    "Permission",
    "Project",
    "Settings",
    "Source",
    "find_project",
    "load_project",
    "load_settings",
]
