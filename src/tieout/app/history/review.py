"""What everyone has asked, for an admin to review."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta

from tieout.app.asking.answer import Answer
from tieout.app.asking.instructions import read_instructions
from tieout.app.project_files import ProjectFiles
from tieout.project import Caller
from tieout.store import Store, Usage, local_time
from tieout.store.tables.threads import CLIENT_THREAD

MAX_EARLIER = 10


@dataclass(frozen=True)
class LoggedQuestion:
    question: str
    before: tuple[str, ...]
    """The earlier messages that it may build on."""
    role: str | None
    at: datetime
    marked_wrong: bool
    comment: str | None


class DailyUsage(Usage, frozen=True, defer_build=True):
    day: date
    user: str
    questions: int


@dataclass(frozen=True)
class Review:
    files: ProjectFiles
    store: Store

    def usage(self, caller: Caller, days: int) -> dict[str, dict[str, Usage]]:
        caller.require("admin")
        since = self._start_of(days)
        return {"user": self.store.ledger.by("user", since), "thread": self.store.ledger.by("thread_id", since)}

    def usage_by_day(self, caller: Caller, days: int) -> list[DailyUsage]:
        """Days are the project's, as they are for the daily budget."""
        caller.require("admin")
        since, spent = self._start_of(days), defaultdict[tuple[date, str], Usage](Usage)
        asked = Counter((self._local(at).date(), user) for user, at in self.store.question_log.askers(since))
        for user, at, usage in self.store.ledger.since(since):
            spent[self._local(at).date(), user] += usage
        return [
            DailyUsage(day=day, user=user, questions=asked[day, user], **spent[day, user].model_dump())
            for day, user in sorted({*asked, *spent}, key=lambda key: (-key[0].toordinal(), key[1]))
        ]

    def _start_of(self, days: int) -> datetime:
        zone = self.files.current().zone
        first = datetime.now(zone).date() - timedelta(days - 1)
        return datetime.combine(first, time(), zone).astimezone(UTC).replace(tzinfo=None)

    def _local(self, stored: datetime) -> datetime:
        return local_time(stored, self.files.current().zone)


def asked_questions(store: Store, caller: Caller) -> Iterator[LoggedQuestion]:
    """Messages that only set a preference are left out."""
    caller.require("admin")
    earlier: tuple[str, ...] = ()
    thread, waiting = None, False
    for asker, turn in store.question_log.all_turns():
        answer = Answer.model_validate_json(turn.answer)
        if turn.number == 1 or turn.thread_id != thread:
            earlier, thread, waiting = (), turn.thread_id, False
        is_about_data = answer.status != "done" or answer.queried or turn.thread_id.startswith(CLIENT_THREAD)
        if not (is_about_data and read_instructions(turn.question).rest):
            continue
        if _stands_alone(answer) and not waiting:
            earlier = ()
        at = turn.at.replace(tzinfo=UTC)
        yield LoggedQuestion(turn.question, earlier, asker.role, at, turn.rating == "wrong", turn.comment)
        if answer.succeeded:  # the others leave nothing to build on
            earlier, waiting = (*earlier, turn.question)[-MAX_EARLIER:], answer.status == "needs_clarification"


def _stands_alone(answer: Answer) -> bool:
    """A direct answer marks what it carried over from earlier questions. A model may have used any of the history."""
    if not answer.queried or answer.usage.model_calls:
        return False
    return not any(part.carried for section in answer.queried.sections for part in section.reading)
