"""Sending what a schedule or an alert found to its owner, in their direct chat with the bot."""

from dataclasses import dataclass
from urllib.parse import quote

from tieout.app import Service
from tieout.app.watches.model import Notice
from tieout.errors import Refusal
from tieout.interfaces.feishu.cards import blocks
from tieout.interfaces.feishu.cards.report import ReportCard
from tieout.interfaces.feishu.directory import FeishuDirectory
from tieout.interfaces.feishu.sender import CardSender
from tieout.store.tables.feishu import Card
from tieout.store.tables.watches import RunRecord


@dataclass(frozen=True)
class WatchHandler:
    service: Service
    directory: FeishuDirectory
    sender: CardSender

    def send(self, run: RunRecord, open_id: str) -> None:
        """A reply to one of its cards follows up in the run's thread."""
        notice, caller = Notice.model_validate_json(run.notice or ""), self.directory.caller(open_id)
        if caller.role != run.role:
            raise Refusal("not_permitted", "The owner's role has changed since the run.")

        def card(key: str) -> Card:
            return self.sender.create(Card(key, open_id, notice.language, run.id), words=notice.title)

        if notice.notes:
            colour = "green" if notice.kind == "recovery" else "red"
            self.sender.show(card(run.id), [blocks.card(notice.title, map(blocks.text, notice.notes), colour)])
        for trace_id in notice.reports:
            if report := self.service.reports.get(trace_id, caller).answer.report:
                url = self.service.page_url(
                    f"boards/{quote(notice.board)}" if notice.board else f"t/{run.id}/{trace_id}"
                )
                self.sender.show(card(trace_id), ReportCard(report, trace_id, url, self.directory.api).versions())
