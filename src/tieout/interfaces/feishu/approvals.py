"""Sending approval requests to the approvers, and passing on their decisions."""

import logging
from dataclasses import dataclass

from tieout.app import Service
from tieout.errors import Refusal, TieoutError
from tieout.interfaces.feishu.cards.approval import SIZES, ApprovalCard
from tieout.interfaces.feishu.directory import FeishuDirectory
from tieout.interfaces.feishu.events import ApproveAction, Decision, RejectAction, RenewAction
from tieout.interfaces.feishu.messages import say
from tieout.interfaces.feishu.sender import CardSender
from tieout.language.scripts import Language, script_of
from tieout.project import Caller
from tieout.store.tables.approvals import UNDECIDED
from tieout.store.tables.feishu import Card

LISTED = 10

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class ApprovalHandler:
    service: Service
    directory: FeishuDirectory
    sender: CardSender

    def announce(self, approval_id: str) -> None:
        for open_id, caller in self.directory.approvers(self.sender.cards.owners()).items():
            try:
                self._notify(approval_id, open_id, caller)
            except Refusal as refusal:
                log.info("%s is not notified of %s. %s", caller.user, approval_id, refusal.message)

    def send_all(self, card: Card, caller: Caller) -> None:
        waiting = self.service.approvals.find(caller, UNDECIDED, LISTED)
        for approval in waiting:
            self._send(f"{card.key}:{approval.id}", card.owner, card.language, approval.id)
        self.sender.show_text(
            card, say("request.sent" if waiting else "request.none", card.language, count=len(waiting))
        )

    def decide(self, decision: Decision, card: Card, caller: Caller) -> None:
        """If it succeeds, an `ApprovalChanged` event updates the cards."""
        approvals = self.service.approvals
        try:
            match decision:
                case ApproveAction():
                    approvals.approve(decision.approval_id, caller, decision.revision)
                case RejectAction():
                    approvals.reject(decision.approval_id, caller, decision.reason)
                case RenewAction() if approvals.get(decision.approval_id, caller, rows=1).status == "stale":
                    approvals.edit(decision.approval_id, caller)
        except TieoutError as error:
            self.show(decision.approval_id, card, caller, error)

    def show(self, approval_id: str, card: Card, caller: Caller, error: TieoutError | None = None) -> None:
        approval = self.service.approvals.get(approval_id, caller, max(SIZES))
        url = self.service.page_url(f"approvals/{approval.id}")
        self.sender.show(card, ApprovalCard(approval, card.language, url, self.directory.with_names, error).versions())

    def _notify(self, approval_id: str, open_id: str, caller: Caller) -> None:
        approval = self.service.approvals.get(approval_id, caller, rows=1)
        if "approve" in approval.may:
            latest = self.sender.cards.latest_direct(open_id)
            language = latest.language if latest else script_of(approval.words)
            self._send(f"{approval_id}:{open_id}", open_id, language, approval_id)

    def _send(self, key: str, open_id: str, language: Language, approval_id: str) -> None:
        self.sender.create(Card(key, open_id, language, approval_id=approval_id), words=say("request.coming", language))
