"""The use cases, and the one place where the parts are put together."""

from tieout.app.answer import Answer
from tieout.app.job import Job
from tieout.app.questions import Question
from tieout.app.service import Service

__all__ = ["Answer", "Job", "Question", "Service"]
