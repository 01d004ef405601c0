"""Fixes and reads that wait for people: requesting, deciding, applying and announcing them."""

from tieout.app.approvals.approval import Approval, ApprovalReply
from tieout.app.approvals.approvals import Approvals

__all__ = ["Approval", "ApprovalReply", "Approvals"]
