"""What one turn of a thread leaves for the next."""

import json
import re
import unicodedata
from contextlib import suppress
from datetime import date, timedelta
from string import ascii_uppercase

from pydantic import AliasChoices, BaseModel, Field

from tieout.agent.task import Clarification, Exchange, Task
from tieout.app.asking.instructions import Instructions
from tieout.app.watches.model import Watch
from tieout.language.scripts import Language
from tieout.project import Permission
from tieout.questions import Synonym, choose
from tieout.semantic import ListQuery, MetricQuery, Query, RowQuery
from tieout.store import Turn, utc_now

MAX_HISTORY = 4
MAX_PLAN_CHARACTERS = 3000
NUMBERED_CHOICE = re.compile(r"(\d)\s*[、.:)\-]?\s*([a-z])(?![a-z])")
COURTESY = re.compile(
    r"^(?:i (?:meant?|want)\s+|我?(?:是说|是指|指的是|说的是|想要|要|选|是))|(?:吧|\s+please)?[.。!！]*$", re.IGNORECASE
)
CLAUSE_BREAK = re.compile(r"，|, ")
LETTER_BREAK = re.compile(r"(?:[\s,，、+和]|\bAND\b)+")
FIRST_COMMA = re.compile(r"[，,](?!\d)\s*")


class DirectQuery(BaseModel, frozen=True):
    """A reading that can be run as it is."""

    query: Query
    carried: frozenset[str] = frozenset()
    waive: tuple[str, ...] = ()
    synonym: Synonym | None = None
    """What choosing this reading says that a word stands for."""
    explain: bool = False
    """Its change is to be explained."""

    def as_plan(self) -> str:
        kind = {MetricQuery: "query", ListQuery: "records", RowQuery: "record"}[type(self.query)]
        plan = {"steps": [{kind: self.query.model_dump(mode="json", exclude_defaults=True)}]}
        return json.dumps(plan, ensure_ascii=False, separators=(",", ":"))


class OpenQuestion(BaseModel, frozen=True):
    """A question that waits for its asker to clarify it."""

    question: str
    language: Language
    questions: tuple[Clarification, ...]
    readings: tuple[DirectQuery, ...] | None = None
    """One for each option if the reader asked, and None if the model did."""
    watch: Watch | None = None
    """The schedule or alert that the asker is to confirm."""
    settles: str | None = None
    """The project's open question that the reply answers, for everyone."""

    def choices(self, reply: str) -> dict[int, int]:
        """The option picked for each question, by index: from "B", "1、a 2、c", or an option's own words."""
        text = unicodedata.normalize("NFKC", reply).casefold().strip()
        if not NUMBERED_CHOICE.sub("", text).strip(" ,;.、。\n"):
            picks = {int(number) - 1: letter for number, letter in NUMBERED_CHOICE.findall(text)}
        elif len(self.questions) == 1:
            picks = {0: reply}
        else:
            picks = dict(enumerate(re.split(r"[\s,;、]+", text)))
        chosen = {number: self._option(number, pick) for number, pick in picks.items()}
        return {} if None in chosen.values() else {number: option or 0 for number, option in chosen.items()}

    def names_several(self, reply: str) -> bool:
        letters = LETTER_BREAK.split(reply.strip().upper())
        return bool(self.settles and letters[1:]) and set(letters) <= set(ascii_uppercase)

    def chosen_letter(self, reply: str) -> str | None:
        """The option that the reply is, or begins with. Several are joined by commas."""
        if self.names_several(reply):
            return ",".join(LETTER_BREAK.split(reply.strip().upper()))
        chosen = (self.choices(reply) or self.choices(FIRST_COMMA.split(reply, maxsplit=1)[0])).get(0)
        return None if chosen is None else ascii_uppercase[chosen]

    def in_words(self, reply: str) -> str:
        picked = [self.questions[number].options[option] for number, option in self.choices(reply).items()]
        return "; ".join(picked) or reply

    def picked_with_more(self, reply: str) -> tuple[DirectQuery, str, str] | None:
        """For "B, by region": that reading, its option's words, and the rest."""
        pick, *rest = FIRST_COMMA.split(reply, maxsplit=1)
        if rest and self.readings and (chosen := self.choices(pick).get(0)) is not None:
            return self.readings[chosen], self.in_words(pick), rest[0]
        return None

    def narrowed_by(self, said: Query) -> int | None:
        """The only reading that contains all that a reply said, as when it names a metric by a synonym."""
        held = [index for index, each in enumerate(self.readings or ()) if _contains(each.query, said)]
        return held[0] if len(held) == 1 else None

    def _option(self, number: int, pick: str) -> int | None:
        if not 0 <= number < len(self.questions):
            return None
        options = [option.casefold() for option in self.questions[number].options]
        if (said := pick.strip().casefold()) in options:
            return options.index(said)
        named = [index for index, option in enumerate(options) if without_courtesy(said) in CLAUSE_BREAK.split(option)]
        return named[0] if len(named) == 1 else choose(pick, len(options))


class ThreadMemory(BaseModel, frozen=True):
    query: Query | None = None
    """What a follow-up builds on; None after free SQL, which only the model can build on."""
    history: tuple[Exchange, ...] = ()
    pending: OpenQuestion | None = None
    offered: OpenQuestion | None = None
    """It was asked under a report, so the next message need not be a reply to it."""
    reported: bool = False
    """The last exchange ended in a report, which can be shown again another way."""
    waive: tuple[str, ...] = ()
    """The rules that this report waived."""
    explained: bool = False
    """It was on why `query` changed."""
    from_tile: bool = False
    """It came from a board, so its question is only a title, and cannot be asked again."""
    display: dict[str, str] = Field({}, validation_alias=AliasChoices("display", "looks", "wishes"))
    """How reports should look in this thread. Older turns store it under the other names."""
    expired: bool = Field(False, exclude=True)

    def after(self, question: str, plan: str, query: Query | None) -> "ThreadMemory":
        exchange = Exchange(question=question, plan=plan[:MAX_PLAN_CHARACTERS])
        return ThreadMemory(query=query, history=(*self.history, exchange)[-MAX_HISTORY:], display=self.display)

    def before(self, message: str) -> "ThreadMemory":
        """A message that is nothing but options of the offered question is a reply to it. Any other is a follow-up."""
        options = [option.upper() for option in self.offered.questions[0].options] if self.offered else []
        said = message.strip().upper()
        is_reply = said in options or set(LETTER_BREAK.split(said)) <= set(ascii_uppercase[: len(options)])
        return self.model_copy(update={"pending": self.offered if is_reply else self.pending, "offered": None})

    def planned_sql(self) -> str | None:
        """That of the last plan, if it was one step of SQL. It has MEASURE(name), which follows a changed metric."""
        with suppress(json.JSONDecodeError, IndexError):  # a long plan is kept only in part
            match json.loads(self.history[-1].plan):
                case {"steps": [{"sql": str(sql)}]}:
                    return sql
        return None

    def following(self, instructions: Instructions) -> "ThreadMemory":
        """A standing instruction is saved as a preference, and replaces the thread's own setting."""
        earlier = {name: value for name, value in self.display.items() if name not in instructions.settings}
        return self.model_copy(
            update={"display": earlier if instructions.standing else earlier | instructions.settings}
        )


class PausedQuestion(BaseModel, frozen=True):
    """A question that waits for an approver, with all that it takes to continue days later, in another process."""

    task: Task
    can: frozenset[Permission]
    today: date
    """On a later day, "last week" would be another query than the one that was approved."""
    memory: ThreadMemory
    direct: DirectQuery | None


def without_courtesy(reply: str) -> str:
    """Without "I mean" and the like."""
    return COURTESY.sub("", reply.strip())


def _contains(query: BaseModel, said: BaseModel) -> bool:
    whole, parts = (each.model_dump(exclude_defaults=True) for each in (query, said))
    return all(
        all(each in whole.get(name, ()) for each in part) if isinstance(part, tuple) else part == whole.get(name)
        for name, part in parts.items()
    )


def recall(last: Turn | None, max_idle: timedelta) -> ThreadMemory:
    """A thread that has been idle for too long remembers nothing, unless it waits for a person."""
    if last is None:
        return ThreadMemory()
    memory = ThreadMemory.model_validate_json(last.memory)
    is_waiting = memory.pending or last.status == "pending_approval"
    return memory if is_waiting or utc_now() - last.at < max_idle else ThreadMemory(expired=True)
