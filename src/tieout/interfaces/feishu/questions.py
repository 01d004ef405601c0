"""Answering a question on a card, in the group if all its members may see the answer, or else privately."""

from collections.abc import Iterable
from dataclasses import dataclass

from tieout.app import Answer, Question, Service, messages
from tieout.app.feishu_api import Json
from tieout.interfaces.feishu.cards import blocks, choices
from tieout.interfaces.feishu.cards.report import ReportCard
from tieout.interfaces.feishu.directory import FeishuDirectory
from tieout.interfaces.feishu.events import JobSubmitted
from tieout.interfaces.feishu.inbox import Inbox
from tieout.interfaces.feishu.messages import say
from tieout.interfaces.feishu.sender import CardSender
from tieout.project import Caller
from tieout.store.tables.feishu import Card


@dataclass(frozen=True)
class QuestionHandler:
    service: Service
    directory: FeishuDirectory
    sender: CardSender
    inbox: Inbox

    def submit(self, text: str, key: str, card: Card, caller: Caller) -> None:
        """Waiting for the answer is an event of its own, so that the sender's next event need not wait too."""
        job = self.service.jobs.submit(Question(message=text, thread_id=card.thread_id), caller, key)
        about = {"sender": card.owner, "card_id": card.message_id, "job_id": job.job_id, "thread_id": job.thread_id}
        self.inbox.put(JobSubmitted(id=f"{key}:job", **about))

    def follow(self, job_id: str, card: Card, caller: Caller) -> None:
        answer = self.service.jobs.wait(
            job_id, caller, lambda stage: self.sender.show_text(card, messages.say(stage, card.language))
        )
        if card.group_id and not self._group_may_see(answer, caller, card.owner, card.group_id):
            private = self.sender.create(Card(answer.trace_id, card.owner, card.language, card.thread_id))
            self.show(answer, private, caller)
            self.sender.show_text(card, say("sent_alone", card.language))
        else:
            self.show(answer, card, caller)

    def show(self, answer: Answer, card: Card, caller: Caller) -> None:
        if answer.status == "pending_approval" and answer.approval:
            self.sender.cards.watch(card.key, answer.approval.id, answer.trace_id)
        else:
            self.sender.show(card, self._versions(answer, card, caller))

    def _group_may_see(self, answer: Answer, asker: Caller, owner: str, group_id: str) -> bool:
        """A follow-up repeats parts of earlier questions, so a thread that has gone private stays so."""
        if self.sender.cards.went_private(owner, answer.thread_id):
            return False
        members = self.directory.of_group(group_id)
        return members is not None and self.service.reports.may_all_see(answer, asker, members)

    def _versions(self, answer: Answer, card: Card, caller: Caller) -> Iterable[Json]:
        if answer.queried:
            if card.group_id:
                path = f"shared/{self.service.reports.share(answer.trace_id, caller)}"
            else:
                path = f"t/{answer.thread_id}/{answer.trace_id}"
            url, asking = self.service.page_url(path), tuple(choices.next_question(answer))
            return ReportCard(answer.queried, answer.trace_id, url, self.directory.api, asking).versions()
        if answer.questions:
            return [choices.clarification(answer)]
        if answer.approval:
            return [blocks.notice(self.directory.with_names(answer.text))]
        return [choices.suggestions(answer.text, answer.suggestions, answer.trace_id)]
