"""The events that the bot handles. The sender always comes from Feishu's envelope, never from a button's value."""

import json
import re
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, Field

from tieout.store.tables.threads import Rating


class AskAction(BaseModel, frozen=True):
    """Asks as if the words had been typed."""

    do: Literal["ask"] = "ask"
    text: str
    after: str | None = None
    """The job whose answer offered them."""


class PickAction(BaseModel, frozen=True):
    """Chooses for one of several clarifying questions, and goes on to the next."""

    do: Literal["pick"] = "pick"
    after: str
    picks: tuple[int, ...]


class RateAction(BaseModel, frozen=True):
    do: Literal["rate"] = "rate"
    job_id: str
    rating: Rating


class ApproveAction(BaseModel, frozen=True):
    do: Literal["approve"] = "approve"
    approval_id: str
    revision: int
    """The revision whose preview the card shows."""


class RejectAction(BaseModel, frozen=True):
    do: Literal["reject"] = "reject"
    approval_id: str
    reason: str


class RenewAction(BaseModel, frozen=True):
    """Asks for a new preview, when the rows have changed."""

    do: Literal["renew"] = "renew"
    approval_id: str


Decision = ApproveAction | RejectAction | RenewAction
Action = Annotated[AskAction | PickAction | RateAction | Decision, Field(discriminator="do")]


class CardEvent(BaseModel, frozen=True):
    id: str
    sender: str
    card_id: str


class CardClick(CardEvent, frozen=True):
    action: Action

    @classmethod
    def read(cls, event: Any) -> Self:
        parts = event.event
        card_id, sender = parts.context.open_message_id, parts.operator.open_id
        form = parts.action.form_value
        action = RejectAction(approval_id=parts.action.name, reason=form["reason"]) if form else parts.action.value
        click = cls(id=event.header.event_id, sender=sender, card_id=card_id, action=action)
        if isinstance(click.action, AskAction):  # one id for the card, so that only the first choice counts
            return click.model_copy(update={"id": f"{card_id}:{click.action.after}"})
        return click


class FeishuMessage(BaseModel, frozen=True):
    id: str
    sender: str
    text: str
    group_id: str | None
    replies_to: tuple[str, ...]
    """Its parent, and then the root of its chain."""

    @classmethod
    def read(cls, event: dict[str, Any], bot: str) -> Self | None:
        """None if it is not a person speaking to the bot."""
        sender, message = event["sender"], event["message"]
        mentions = message.get("mentions") or ()
        names = {each["key"]: "" if each["id"]["open_id"] == bot else each["name"] for each in mentions}
        is_direct = message["chat_type"] == "p2p"
        if sender["sender_type"] != "user" or not (is_direct or any(each["id"]["open_id"] == bot for each in mentions)):
            return None
        text = re.sub(r"@_user_\d+", lambda key: names.get(key[0], key[0]), _text(message))
        return cls(
            id=message["message_id"],
            sender=sender["sender_id"]["open_id"],
            text=text.encode(errors="replace").decode().strip(),
            group_id=None if is_direct else message["chat_id"],
            replies_to=tuple(filter(None, (message.get("parent_id"), message.get("root_id")))),
        )


class ApprovalRequested(BaseModel, frozen=True, extra="forbid"):
    """A request waits for approval."""

    id: str
    sender: str
    """The request's id."""


class ApprovalChanged(CardEvent, frozen=True):
    """The request on a card has changed. The sender is the card's owner."""

    approval_id: str


class AnswerReady(CardEvent, frozen=True):
    """The question that waited on a card has its answer."""

    job_id: str


class JobSubmitted(CardEvent, frozen=True):
    """The question on a card has become a job, whose progress and answer the card is to show."""

    job_id: str
    thread_id: str


Event = FeishuMessage | CardClick | ApprovalRequested | ApprovalChanged | JobSubmitted | AnswerReady


def _text(message: dict[str, Any]) -> str:
    """Empty for an image, a file and the like. A topic group sends all text as posts."""
    content = json.loads(message["content"])
    match message["message_type"], content:
        case "text", {"text": str(text)}:
            return text
        case "post", {"content": list(lines)}:
            texts = ("".join(part.get("text") or part.get("user_id", "") for part in line) for line in lines)
            return "\n".join((content.get("title") or "", *texts))
    return ""
