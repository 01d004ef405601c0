"""How requests and jobs stand, for a door that tells people of changes. It gives no content, and so takes no caller."""

from dataclasses import dataclass
from typing import NamedTuple

from tieout.app.jobs.jobs import Jobs
from tieout.store import Store
from tieout.store.tables.approvals import UNDECIDED, UNWRITTEN


class ApprovalProgress(NamedTuple):
    version: int
    """It rises with each change."""
    has_outcome: bool


@dataclass(frozen=True)
class Following:
    store: Store
    jobs: Jobs

    def pending(self) -> dict[str, int]:
        """The requests that wait for approval, each with its revision."""
        return {record.id: record.revision for record in self.store.approvals.find(["pending"])}

    def standing(self, approval_id: str) -> ApprovalProgress | None:
        if (record := self.store.approvals.get(approval_id)) is None:
            return None
        unfinished = UNDECIDED if record.kind == "read" else (*UNDECIDED, *UNWRITTEN)
        return ApprovalProgress(record.version, record.status not in unfinished)

    def waits_for(self, job_id: str, approval_id: str) -> bool:
        """Whether the job has yet to answer after that request. One that has moved on may be waiting for another."""
        if (record := self.store.jobs.get(job_id)) is None:
            return False
        job = self.jobs.get(job_id, record.caller)
        approval = job.answer and job.answer.approval
        return not job.settled or bool(job.status == "waiting" and approval and approval.id == approval_id)

    def has_moved_on(self, job_id: str) -> bool:
        """Whether its clarifying question has been answered, or left for another question."""
        job = self.store.jobs.get(job_id)
        turn = job and self.store.threads.get(job.id, job.caller)
        return bool(job and turn and turn.status == "needs_clarification" and job.status != "waiting")
