"""Fixes and reads that wait for people: asking, deciding, carrying out, and telling those who wait."""

from tieout.app.approvals.approval import Approval, ApprovalReply
from tieout.app.approvals.approvals import Approvals

__all__ = ["Approval", "ApprovalReply", "Approvals"]
