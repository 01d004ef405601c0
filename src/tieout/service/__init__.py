"""The use cases, and the one place where the parts are put together."""

from tieout.service.answer import Answer
from tieout.service.job import Job
from tieout.service.questions import Question
from tieout.service.service import Service

__all__ = ["Answer", "Job", "Question", "Service"]
