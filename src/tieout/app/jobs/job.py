"""A job and its steps, in the shape that every door shows."""

from datetime import datetime

from pydantic import BaseModel

from tieout.app.asking.answer import Answer
from tieout.store.tables.jobs import UNFINISHED, JobStatus


class Job(BaseModel, frozen=True):
    job_id: str
    thread_id: str
    message: str
    status: JobStatus
    answer: Answer | None = None

    @property
    def settled(self) -> bool:
        """Nothing more will happen until a person acts."""
        return self.status not in UNFINISHED


class JobStep(BaseModel, frozen=True):
    """A state that a job entered. Only the state that it has settled in holds an answer, and so any figure."""

    id: int
    job_id: str
    at: datetime
    status: JobStatus
    answer: Answer | None = None
