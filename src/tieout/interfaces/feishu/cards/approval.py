"""A request for approval as a card, in ever smaller versions. It shows what its one reader may see and do."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from tieout.app.approvals import Approval
from tieout.app.feishu_api import Json
from tieout.errors import TieoutError
from tieout.fixes import Preview
from tieout.interfaces.feishu.cards import blocks
from tieout.interfaces.feishu.events import ApproveAction, RenewAction
from tieout.interfaces.feishu.messages import say
from tieout.language.scripts import Language
from tieout.report import say as common

SIZES = (100, 30, 10, 3)
"""How many rows each version shows. A card with no room for rows has no Approve button."""
COLOURS = {"pending": "orange", "stale": "orange", "approved": "green", "applying": "green", "applied": "green"}


@dataclass(frozen=True)
class ApprovalCard:
    approval: Approval
    language: Language
    url: str | None
    with_names: Callable[[str], str]
    error: TieoutError | None = None
    """Why the viewer's last click failed."""

    def versions(self) -> Iterator[Json]:
        approval, link = self.approval, blocks.link(say("open", self.language), self.url)
        title, colour = self._say(f"kind.{approval.kind}"), COLOURS.get(approval.status, "grey")
        state = [self._state(), *(blocks.failure(self.error, self.language) if self.error else ())]
        facts = list(self._facts())
        for rows in SIZES:
            yield blocks.card(title, [*state, *facts, *self._rows(rows), *self._decisions(link)], colour)
        yield blocks.card(title, [*state, blocks.note(self._say("left_out")), blocks.row(link)], colour)

    def _state(self) -> Json:
        approval = self.approval
        own_words = approval.kind == "definition" and approval.status in ("applied", "stale", "undone")
        state = self._say(
            f"{'defined' if own_words else 'state'}.{approval.status}",
            votes=len(approval.approved_by),
            **dict(approval),
        )
        return blocks.text(self.with_names(state))

    def _facts(self) -> Iterator[Json]:
        """Each on one line, so that a user's text cannot pose as the next fact."""
        approval, is_definition = self.approval, self.approval.kind == "definition"
        facts = {
            "asked_by": self.with_names(approval.asked_by) + (f", {approval.role}" if approval.role else ""),
            "words": approval.words,
            "definition" if is_definition else "takes_back" if approval.undoes else "sql": approval.sql,
            "editors": self.with_names(", ".join(approval.editors)),
            "tables": not is_definition and ", ".join(approval.tables),
            "affected_rows": approval.affected_rows and f"{approval.affected_rows:,}",
            "scan_rows": approval.scan_rows and f"{approval.scan_rows:,}",
            "approved_by": self.with_names(", ".join(approval.approved_by)),
        }
        for name, fact in facts.items():
            if fact:
                line = "↵".join(str(fact).splitlines())
                yield blocks.text(common("colon", self.language, label=self._say(f"fact.{name}"), text=line))

    def _rows(self, rows: int) -> Iterator[Json | None]:
        if isinstance(preview := self.approval.preview, Preview):
            names = (*preview.key, *preview.changed) if preview.changed else preview.columns
            cells = list(self._changes(preview, names))[:rows]
            yield from blocks.table(
                [(name, False) for name in names], cells, self.approval.affected_rows, self.language
            )
            yield from map(blocks.text, preview.notes)

    def _changes(self, preview: Preview, names: tuple[str, ...]) -> Iterator[list[str]]:
        def shown(row: dict[str, Any] | None, name: str) -> str:
            """Text is in quotes, so that NULL, an empty value and trailing spaces can be told apart."""
            return json.dumps(row[name], ensure_ascii=False) if row else self._say("no_row")

        for change in preview.rows:
            pairs = ((shown(change.before, name), shown(change.after, name)) for name in names)
            yield [before if before == after else f"{before} → {after}" for before, after in pairs]

    def _decisions(self, link: Json | None) -> Iterator[Json | None]:
        approval, buttons = self.approval, []
        if "approve" in approval.may and approval.kind != "definition":  # its preview is on the page
            approve = ApproveAction(approval_id=approval.id, revision=approval.revision)
            buttons.append(blocks.button(self._say("approve"), approve, confirm=self._say("confirm")))
        if "edit" in approval.may and approval.status == "stale":
            buttons.append(blocks.button(self._say("renew"), RenewAction(approval_id=approval.id)))
        yield blocks.row(*buttons, link)
        if "reject" in approval.may and approval.status != "approved":
            yield blocks.form(approval.id, self._say("why"), self._say("reject"))

    def _say(self, key: str, /, **values: object) -> str:
        return say(f"request.{key}", self.language, **values)
