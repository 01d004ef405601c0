"""Cards whose buttons continue the conversation: clarifying options, and suggested questions."""

from collections.abc import Iterable
from string import ascii_lowercase

from tieout.app import Answer
from tieout.app.feishu_api import Json
from tieout.interfaces.feishu.cards import blocks
from tieout.interfaces.feishu.events import AskAction, PickAction
from tieout.interfaces.feishu.messages import say


def suggestions(text: str, questions: Iterable[str], after: str | None = None) -> Json:
    buttons = (blocks.button(question, AskAction(text=question, after=after)) for question in questions)
    return blocks.card(None, [blocks.text(text), *buttons])


def clarification(answer: Answer, picks: tuple[int, ...] = ()) -> Json:
    """Several questions are asked one at a time. Each button carries the options picked so far."""
    questions, hint = answer.questions, blocks.note(say("reply", answer.language))
    if not all(asked.options for asked in questions):
        return blocks.card(None, [blocks.text(answer.text), hint])
    asked = questions[len(picks)]
    buttons = (blocks.button(option, _choice(answer, (*picks, at))) for at, option in enumerate(asked.options))
    return blocks.card(None, [blocks.text(asked.question), *buttons, hint])


def _choice(answer: Answer, picks: tuple[int, ...]) -> AskAction | PickAction:
    if len(picks) < len(answer.questions):
        return PickAction(after=answer.trace_id, picks=picks)
    lettered = " ".join(f"{number}{ascii_lowercase[pick]}" for number, pick in enumerate(picks, 1))
    return AskAction(text=lettered if picks[1:] else answer.questions[0].options[picks[0]], after=answer.trace_id)
