"""The use cases, and the one place where the parts are put together.

Its names are imported when they are first used, so that a command loads only the use cases that it runs.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tieout.app.asking.answer import Answer
    from tieout.app.asking.question import Question
    from tieout.app.jobs.jobs import Job
    from tieout.app.service import Service

__all__ = ["Answer", "Job", "Question", "Service"]

_MODULES = {"Answer": "asking.answer", "Job": "jobs.jobs", "Question": "asking.question", "Service": "service"}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
