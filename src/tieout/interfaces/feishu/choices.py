"""Cards whose buttons carry the conversation on: clarifying options, and questions to try."""

from collections.abc import Iterable
from string import ascii_lowercase

from tieout.app import Answer
from tieout.app.feishu_api import Json
from tieout.interfaces.feishu import blocks
from tieout.interfaces.feishu.events import Ask, Pick
from tieout.interfaces.feishu.messages import say


def offer(words: str, suggestions: Iterable[str], after: str | None = None) -> Json:
    buttons = (blocks.button(question, Ask(text=question, after=after)) for question in suggestions)
    return blocks.card(None, [blocks.text(words), *buttons])


def clarification(answer: Answer, picks: tuple[int, ...] = ()) -> Json:
    """Several questions are put one at a time. The picks so far travel in the buttons."""
    questions, hint = answer.questions, blocks.note(say("reply", answer.language))
    if not all(asked.options for asked in questions):
        return blocks.card(None, [blocks.text(answer.text), hint])
    asked = questions[len(picks)]
    buttons = (blocks.button(option, _choice(answer, (*picks, at))) for at, option in enumerate(asked.options))
    return blocks.card(None, [blocks.text(asked.question), *buttons, hint])


def _choice(answer: Answer, picks: tuple[int, ...]) -> Ask | Pick:
    if len(picks) < len(answer.questions):
        return Pick(after=answer.trace_id, picks=picks)
    lettered = " ".join(f"{number}{ascii_lowercase[pick]}" for number, pick in enumerate(picks, 1))
    return Ask(text=lettered if picks[1:] else answer.questions[0].options[picks[0]], after=answer.trace_id)
