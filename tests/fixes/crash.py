"""A process that approves a request, and is killed as it completes one of its steps."""

import os
import signal
import sys
from multiprocessing import get_context

from tieout.app import Service
from tieout.engines.writing import Transaction
from tieout.store.tables.approvals import ApprovalRecords

STEPS = {step.__code__ for step in (ApprovalRecords.save, Transaction.rows, Transaction.replace, Transaction.commit)}


def is_killed_approving(folder, approval_id, after_steps):
    """False if it was done in fewer steps."""
    context = get_context("forkserver")
    context.set_forkserver_preload([__name__])
    process = context.Process(target=_approve, args=(folder, approval_id, after_steps))
    process.start()
    process.join()
    assert process.exitcode in (0, -signal.SIGKILL)
    return process.exitcode != 0


def _approve(folder, approval_id, steps_left):
    def count(frame, event, _):
        nonlocal steps_left
        if event == "return" and frame.f_code in STEPS and not (steps_left := steps_left - 1):
            os.kill(os.getpid(), signal.SIGKILL)

    with Service.open(folder) as service:
        sys.setprofile(count)
        service.approvals.approve(approval_id, service.project.caller("bob", "boss"), 1)
