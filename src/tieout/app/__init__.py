"""The use cases, and the one place where the parts are put together."""

from tieout.app.asking.answer import Answer
from tieout.app.asking.question import Question
from tieout.app.jobs.jobs import Job
from tieout.app.service import Service

__all__ = ["Answer", "Job", "Question", "Service"]
