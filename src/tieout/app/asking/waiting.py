"""A question that waits for an approver, and what its asker is told."""

from datetime import date

from pydantic import BaseModel

from tieout.agent.task import Task
from tieout.app.approvals import Approval
from tieout.app.asking.answer import Answer, Status
from tieout.app.asking.memory import Direct, ThreadMemory
from tieout.app.messages import say
from tieout.errors import Refusal
from tieout.project import Permission

ENDINGS: dict[str, Status] = {"applied": "done", "undone": "done", "rejected": "declined", "expired": "declined"}


class Waiting(BaseModel, frozen=True):
    """All that it takes to go on, days later and in another process."""

    task: Task
    can: frozenset[Permission]
    today: date
    """On a later day, "last week" would be another query than the one that was approved."""
    memory: ThreadMemory
    direct: Direct | None


def told_to_wait(task: Task, approval: Approval) -> Answer:
    phrase = "fix" if approval.kind == "fix" else "costly" if not approval.tables else "read"
    return Answer.to(task, "pending_approval", message=_worded(f"waits.{phrase}", task, approval), approval=approval)


def told_outcome(task: Task, approval: Approval) -> Answer:
    """For any ending but that of an approved read, which is answered instead."""
    message, status = _worded(approval.status, task, approval), ENDINGS.get(approval.status, "failed")
    error = Refusal("write_failed", approval.reason or "").detail() if status == "failed" else None
    if approval.editors and status == "done":
        message = say("sentence_separator", task.language).join((message, _worded("rewritten", task, approval)))
    return Answer.to(task, status, message=message, approval=approval, error=error)


def _worded(phrase: str, task: Task, approval: Approval) -> str:
    lists = {name: getattr(approval, name) for name in ("tables", "approved_by", "editors")}
    joined = {name: say("list_separator", task.language).join(names) for name, names in lists.items()}
    verb = say(f"approval.verb.{'DELETE' if approval.sql.startswith('DELETE') else 'UPDATE'}", task.language)
    return say(f"approval.{phrase}", task.language, verb=verb, count=approval.affected_rows, **dict(approval) | joined)
