"""Setting a schedule or an alert in a thread: the request is shown back, and is kept only when it is confirmed."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from tieout.agent.task import Clarification, Task
from tieout.app.asking import replies
from tieout.app.asking.memory import OpenQuestion, ThreadMemory
from tieout.app.asking.question import Submission
from tieout.app.asking.replies import Reply
from tieout.app.watches.messages import say
from tieout.app.watches.requests import WatchRequest, read_board_request, read_confirmation, read_request
from tieout.errors import Refusal
from tieout.language.scripts import Language
from tieout.project import Caller, Project

if TYPE_CHECKING:
    from tieout.app.watches.watches import Watches, WatchView


def reply_about_watch(
    watches: Callable[[], "Watches"],
    project: Project,
    asked: Submission,
    task: Task,
    memory: ThreadMemory,
    caller: Caller,
) -> Reply | None:
    """None for a message that neither asks for one nor settles the one that was shown."""
    if asked.question.query or asked.paused:
        return None
    message = asked.question.message
    try:
        if settled := _settle(watches, message, task, memory, caller):
            return settled
        request = read_request(message, project.destinations)
        return _propose(watches(), request, message, task, memory, caller) if request else None
    except Refusal as refusal:
        if refusal.code != "bad_watch":
            raise
        return replies.declined(task, memory, str(refusal))


def _propose(
    watches: "Watches", request: WatchRequest, message: str, task: Task, memory: ThreadMemory, caller: Caller
) -> Reply:
    if request.question:
        destinations = watches.workspaces.project.destinations
        request = read_board_request(message, destinations, watches.boards.names(caller)) or request
    language = task.language
    if "watch" not in caller.can:
        return replies.declined(task, memory, say("refused.permission", language))
    watch = watches.draft(lambda drafter: drafter.from_words(request, language, memory), caller)
    asked = Clarification(
        question=_described("confirm", watches.preview(watch, caller), language),
        options=(say("yes", language), say("no", language)),
    )
    pending = OpenQuestion(question=message, language=language, questions=(asked,), readings=(), watch=watch)
    return replies.clarification(task, memory, pending)


def _settle(
    watches: Callable[[], "Watches"], message: str, task: Task, memory: ThreadMemory, caller: Caller
) -> Reply | None:
    if not ((pending := memory.pending) and pending.watch):
        return None
    choice = pending.choices(message).get(0)
    if (is_confirmed := read_confirmation(message) if choice is None else choice == 0) is None:
        return None
    language, text = pending.language, say("cancelled", pending.language)
    if is_confirmed:
        text = _described("added", watches().add(pending.watch, caller, key=task.trace_id), language)
    return replies.preferences(task, memory.model_copy(update={"pending": None}), text)


def _described(phrase: str, view: "WatchView", language: Language) -> str:
    return say(phrase, language, title=view.title, description=view.description, next=f"{view.next_run:%Y-%m-%d %H:%M}")
