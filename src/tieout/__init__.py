"""Business questions answered from your own database: the model proposes, the program decides.

    with tieout.open("shop") as project:
        print(project.ask("sales by region last month"))

Importing this package loads nothing else until a project is opened.
"""

import os
from typing import TYPE_CHECKING

from tieout.errors import Refusal, SetupError, TieoutError, Unavailable

if TYPE_CHECKING:
    from tieout.interfaces.python import OpenProject, ProjectAnswer, ProjectReport, QueryResult

__all__ = [
    "OpenProject",
    "ProjectAnswer",
    "ProjectReport",
    "QueryResult",
    "Refusal",
    "SetupError",
    "TieoutError",
    "Unavailable",
    "open",
]


def open(folder: str | os.PathLike[str] | None = None, *, role: str | None = None) -> "OpenProject":
    """Opens the project in that folder, or else the one that contains the working directory.

    You act as at the project's terminal: with every permission, and with masks. With `role`, you see what it sees.
    """
    from tieout.interfaces.python.project import open_project

    return open_project(folder, role)


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'tieout' has no attribute {name!r}")
    from tieout.interfaces import python

    return getattr(python, name)
