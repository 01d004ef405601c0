"""Cards whose buttons continue the conversation: clarifying options, and suggested questions."""

from collections.abc import Iterable, Iterator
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
    has_options = all(asked.options for asked in answer.questions)
    asking = next_question(answer, picks) if has_options else [blocks.text(answer.text)]
    return blocks.card(None, [*asking, blocks.note(say("reply", answer.language))])


def next_question(answer: Answer, picks: tuple[int, ...] = ()) -> Iterator[Json]:
    for asked in answer.questions[len(picks) :][:1]:
        yield blocks.text(asked.question)
        yield from (blocks.button(option, _choice(answer, (*picks, at))) for at, option in enumerate(asked.options))


def _choice(answer: Answer, picks: tuple[int, ...]) -> AskAction | PickAction:
    if len(picks) < len(answer.questions):
        return PickAction(after=answer.trace_id, picks=picks)
    lettered = " ".join(f"{number}{ascii_lowercase[pick]}" for number, pick in enumerate(picks, 1))
    return AskAction(text=lettered if picks[1:] else answer.questions[0].options[picks[0]], after=answer.trace_id)
