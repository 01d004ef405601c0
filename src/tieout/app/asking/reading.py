"""Reading a message within its thread: a new question, a follow-up, or the reply to a clarifying question."""

import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date

from tieout.agent.task import Clarification, Task
from tieout.app.asking.drilling import Drilling
from tieout.app.asking.examples import DirectSql
from tieout.app.asking.instructions import Instructions
from tieout.app.asking.memory import DirectQuery, OpenQuestion, ThreadMemory, without_courtesy
from tieout.app.asking.question import Submission
from tieout.app.messages import say
from tieout.errors import Refusal
from tieout.language.scripts import Language
from tieout.questions import AboutMeaning, Ambiguous, NotUnderstood, Outcome, Reader, Understood
from tieout.semantic import MetricQuery

Interpretation = tuple[Task, DirectQuery | DirectSql | AboutMeaning | OpenQuestion | NotUnderstood]
"""The task, with the question as it is now meant, and what to do: query, explain, ask back, or leave it to a model."""
OTHER_THAN_PERIOD = ("filters", "segments", "without_segments", "group_by", "grain", "compare")
"""Words that set one of these say more than a period, and that part would be lost."""


@dataclass(frozen=True)
class MessageReader:
    reader: Reader
    memory: ThreadMemory
    today: date
    has_model: bool
    drilling: Drilling
    confirmed: Callable[[str], MetricQuery | DirectSql | None]
    """The query that is confirmed to answer a question."""

    def read(self, asked: Submission, task: Task, instructions: Instructions) -> Interpretation:
        if asked.paused:  # it was read before it waited for approval
            return task, asked.paused.direct or NotUnderstood()
        language = task.display.language or asked.question.language or self.reader.language_of(asked.question.message)
        task = replace(task, language=language, notes=(say("expired", language),) if self.memory.expired else ())
        if query := asked.question.query:
            query = in_period(query, asked.question.period, self.reader, self.today)
            return task, DirectQuery(query=query, explain=asked.question.explain, waive=asked.question.waive)
        if drill := asked.question.drill:
            return task, self.drilling.query(drill)
        if not instructions.rest:
            return self._repeat_last(task)
        if confirmed := self.confirmed(task.question):
            task = replace(task, notes=(*task.notes, say("taught.example", language)))
            return task, confirmed if isinstance(confirmed, DirectSql) else DirectQuery(query=confirmed)
        if self.memory.pending:
            return self._read_reply(task, self.memory.pending)
        outcome = self.reader.read(task.question, self.today, self.memory.query)
        if self.has_model and isinstance(outcome, Ambiguous) and outcome.is_among_drafts:
            return task, NotUnderstood()
        guess = outcome.guess if isinstance(outcome, NotUnderstood) and not self.has_model else None
        if guess and "confirm" in asked.caller.can and any(each.reading.synonym for each in guess.options):
            guess = replace(guess, prompt=say("settles", language, text=guess.prompt))
        return _interpreted(task, guess or outcome)

    def _repeat_last(self, task: Task) -> Interpretation:
        """For a message that only sets display preferences: the last answer is given again, in the new form."""
        memory = self.memory
        if memory.pending:
            return _reworded(task, memory.pending.question), memory.pending.model_copy(
                update={"language": task.language}
            )
        if memory.history:
            task = _reworded(task, memory.history[-1].question)
        if not memory.query:
            return task, NotUnderstood()
        return task, DirectQuery(query=memory.query, waive=memory.waive, explain=memory.explained)

    def _read_reply(self, task: Task, pending: OpenQuestion) -> Interpretation:
        """The message may settle the open question, or leave it for a new one."""
        reply, read = task.question, self.reader.read
        settled = _reworded(task, f"{pending.question} ({pending.in_words(reply)})", pending.language)
        choices = pending.choices(reply)
        if pending.names_several(reply):
            again = _reworded(task, pending.question, pending.language)
            return again, pending.readings[0] if pending.readings else NotUnderstood()
        if pending.readings is None and pending.settles:  # the model's plan waited for this
            if pending.chosen_letter(reply):
                return settled, NotUnderstood()
        elif pending.readings is None and self.has_model:  # the model asked, and has its question in the history
            return settled if choices else task, NotUnderstood()
        alone = read(without_courtesy(reply), self.today)
        if pending.readings:
            named = pending.narrowed_by(alone.query) if isinstance(alone, Understood) and not alone.waive else None
            if (chosen := choices.get(0, named)) is not None:
                return settled, pending.readings[chosen]
        if isinstance(alone, NotUnderstood):
            if picked := pending.picked_with_more(reply):
                direct, option, more = picked
                if not isinstance(changed := read(more, self.today, direct.query), NotUnderstood):
                    return _interpreted(
                        _reworded(task, f"{pending.question} ({option}; {more})", pending.language), changed
                    )
            together = read(f"{pending.question} {without_courtesy(reply)}", self.today, self.memory.query)
            if not isinstance(together, NotUnderstood):
                return _interpreted(settled, together)
        # A follow-up builds on the open question, if every option leads to the same query.
        followed = {read(reply, self.today, each.query) for each in pending.readings or ()}
        plan = json.dumps({"ask": [asked.model_dump() for asked in pending.questions]}, ensure_ascii=False)
        task = replace(task, history=self.memory.after(pending.question, plan, None).history)
        return _interpreted(task, followed.pop() if len(followed) == 1 else alone)


def in_period(query: MetricQuery, words: str | None, reader: Reader, today: date) -> MetricQuery:
    """With the period that the words would mean in a question."""
    if words is None:
        return query
    reading = reader.read(words, today, MetricQuery(metrics=query.metrics))
    read = reading.query if isinstance(reading, Understood) else None
    if not (isinstance(read, MetricQuery) and read.period) or read.has_any(OTHER_THAN_PERIOD):
        raise Refusal("invalid_query", "`period` names no period.", "Use words such as “last month”.")
    return query.model_copy(update={"period": read.period})


def _interpreted(task: Task, reading: Outcome) -> Interpretation:
    match reading:
        case Understood():
            return replace(task, notes=(*task.notes, *filter(None, [reading.note]))), _direct(reading)
        case Ambiguous(prompt=prompt, options=options):
            asked = Clarification(question=prompt, options=tuple(option.label for option in options))
            readings = tuple(_direct(option.reading) for option in options)
            return task, OpenQuestion(
                question=task.question, language=task.language, questions=(asked,), readings=readings
            )
        case AboutMeaning() | NotUnderstood():
            return task, reading


def _direct(reading: Understood) -> DirectQuery:
    return DirectQuery(
        query=reading.query,
        carried=reading.carried,
        waive=reading.waive,
        explain=reading.explain,
        synonym=reading.synonym,
    )


def _reworded(task: Task, question: str, language: Language | None = None) -> Task:
    return replace(task, question=question, language=task.display.language or language or task.language)
