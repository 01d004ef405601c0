"""From what a person asked for to a watch that is known to run."""

from dataclasses import dataclass

from pydantic import BaseModel, Field

from tieout.app.asking.examples import DirectSql, confirmed_query
from tieout.app.asking.memory import ThreadMemory
from tieout.app.asking.question import MAX_CHARACTERS, Question
from tieout.app.asking.reuse import has_frozen_dates, read_alone
from tieout.app.boards.boards import Boards
from tieout.app.boards.model import Board
from tieout.app.boards.periods import read_period
from tieout.app.watches import alerts
from tieout.app.watches.messages import say
from tieout.app.watches.model import BehindPace, Condition, Threshold, Unusual, Watch, Wording
from tieout.app.watches.requests import WatchRequest, read_condition, read_schedule
from tieout.app.workspace import Workspace
from tieout.errors import Refusal
from tieout.language.periods import Grain
from tieout.language.scripts import Language, script_of
from tieout.project import Caller
from tieout.questions import Ambiguous, NotUnderstood, Understood
from tieout.questions.outcome import Outcome
from tieout.report.names import DisplayNames
from tieout.semantic.query import FRACTIONS, MetricQuery, Query, query_on

ALERT_PERIODS = {None: "day", "day": "day", "week": "week", "month": "month"}
"""What an alert that names no period is checked on, by its question's grain."""


class NewWatch(BaseModel, frozen=True, extra="forbid"):
    question: str = Field("", max_length=MAX_CHARACTERS, description="With a `query` or a `board`, only the title.")
    board: str | None = Field(None, max_length=200, description="A board's id or name, to send in place of a question.")
    query: MetricQuery | None = Field(None, description="An answer's `query`.")
    explain: bool = Field(False, description="Explain the change in the query's metric, and do not just run it.")
    every: str = Field(max_length=200, description="Five cron fields, or words: `every Monday at 9`.")
    to: tuple[str, ...] = Field((), max_length=20, description="Destinations, besides its owner's inbox.")
    when: str | None = Field(
        None, max_length=200, description="Makes it an alert: `sales < 1000`, `falls 20%`, `unusual`, `behind target`."
    )


@dataclass(frozen=True)
class Drafter:
    workspace: Workspace
    boards: Boards
    owner: Caller
    has_model: bool

    def from_form(self, new: NewWatch) -> Watch:
        if new.board is not None:
            return self._from_board_form(new.board, new)
        title = Question(message=new.question).checked().message
        language = self.workspace.reader(self.owner).language_of(title)
        query = self._reusable(title, new.query) or self._read(title, language, needs_query=bool(new.when))
        subject, when = "", None
        if new.when is not None:
            if (condition := read_condition(new.when)) is None:
                raise Refusal(
                    "bad_watch", say("refused.condition", language, words=new.when), say("hint.when", language)
                )
            subject, when = condition
        request = WatchRequest(title, read_schedule(new.every) or new.every, new.to, when)
        return self._watch(title, language, query, request, explain=new.explain, subject=subject)

    def up_to_date(self, watch: Watch) -> Watch:
        """With the query that its words mean now. If they are no longer clear, it keeps the one that its owner saw."""
        if not (wording := watch.wording):
            return watch
        question = wording.question
        meaning = self._meaning(question) if wording.was_understood else self._confirmed(question)
        if meaning is None:
            return watch
        query = meaning if isinstance(meaning, MetricQuery) else None
        _, query, when = self._fitted(question, watch.language, query, watch.when, wording.subject)
        return watch.model_copy(update={"query": query, "when": when, "explain": watch.explain and query is not None})

    def from_words(self, request: WatchRequest, language: Language, thread: ThreadMemory) -> Watch:
        if request.board:
            return self._of_board(self.boards.get(request.board, self.owner), None, language, request)
        if not request.question:
            return self._from_last_answer(request, language, thread)
        title = request.question
        if request.when and isinstance(self._reading(title), Ambiguous):  # a comparison is not read without a period
            dated = _dated(title, None, request.when, language)
            title = dated if isinstance(self._reading(dated), Understood) else title
        query = self._read(title, language, needs_query=request.when is not None or request.is_spliced)
        return self._watch(title, language, query, request)

    def _with_period(
        self, title: str, query: MetricQuery, when: Condition, language: Language
    ) -> tuple[str, MetricQuery]:
        """With none, an alert would watch all time, which hardly moves. A balance is watched at its latest value."""
        definition = self.workspace.metrics.definition(query.metrics[0])
        if query.period or definition.time is None or "balance" in definition.kinds:
            return title, query
        period = read_period(_dated("", query.grain, when, language), self.workspace, self.owner)
        return _dated(title, query.grain, when, language), query.model_copy(update={"period": period})

    def _from_board_form(self, name: str, new: NewWatch) -> Watch:
        """Its language is that of its title, or else of the name that the board was given by."""
        board, title = (
            self.boards.named(name, self.owner),
            new.question and Question(message=new.question).checked().message,
        )
        language = script_of(title or (board.title(script_of(name)) if name == board.id else name))
        if new.when is not None or new.query:
            raise Refusal("bad_watch", say("refused.board", language))
        return self._of_board(board, title, language, WatchRequest("", read_schedule(new.every) or new.every, new.to))

    def _from_last_answer(self, request: WatchRequest, language: Language, thread: ThreadMemory) -> Watch:
        if not thread.reported:
            raise Refusal("bad_watch", say("refused.nothing", language))
        if thread.waive:
            raise Refusal("bad_watch", say("refused.waiver", language))
        title = thread.history[-1].question
        query, alone = self._reusable(title, thread.query), read_alone(title, self.workspace, self.owner)
        is_follow_up = len(thread.history) > 1 and (alone is None or alone != thread.query)
        if query is None and thread.from_tile:
            raise Refusal("bad_watch", say("refused.tile", language))
        if query is None and is_follow_up:
            raise Refusal("bad_watch", say("refused.follow_up", language))
        if query and is_follow_up:
            names = DisplayNames(self.workspace.catalog, language)
            title = names.listed([names.metric(each) for each in query.metrics])
        return self._watch(title, language, query, request, explain=thread.explained)

    def _reusable(self, question: str, query: Query | None) -> MetricQuery | None:
        """None where the question must be asked again, as when a model has turned "last week" into fixed days."""
        if not isinstance(query, MetricQuery):
            return None
        return None if self.has_model and has_frozen_dates(query, question, self.workspace, self.owner) else query

    def _of_board(self, board: Board, title: str | None, language: Language, request: WatchRequest) -> Watch:
        to = tuple(dict.fromkeys(request.to))
        return Watch(title=title or board.title(language), language=language, board=board.id, cron=request.cron, to=to)

    def _watch(
        self,
        question: str,
        language: Language,
        query: Query | None,
        request: WatchRequest,
        *,
        explain: bool = False,
        subject: str = "",
    ) -> Watch:
        """The query is tried now, so that a mistake is found while its author is there."""
        today, meaning = self.workspace.today(), self._meaning(question)
        wording = Wording(question=question, subject=subject, was_understood=meaning is not None)
        title, kept, when = self._fitted(
            question, language, query if isinstance(query, MetricQuery) else None, request.when, subject
        )
        if when and kept:
            self._try_alert(when, query_on(kept, today), language)
        elif query:
            self.workspace.metrics.check(query, self.owner, today)
        return Watch(
            title=title,
            language=language,
            query=kept,
            wording=wording if kept and meaning in (None, query) else None,
            explain=bool(kept and not when) and (explain or self._asks_why(title)),
            cron=request.cron,
            to=tuple(dict.fromkeys(request.to)),
            when=when,
        )

    def _fitted(
        self, title: str, language: Language, query: MetricQuery | None, when: Condition | None, subject: str
    ) -> tuple[str, MetricQuery | None, Condition | None]:
        """An alert's title, query and condition, made to fit each other."""
        if when is None:
            return title, query, None
        if query is None:
            raise Refusal("bad_watch", say("refused.not_a_metric", language))
        title, query = self._with_period(title, self._with_metric_first(subject, query, language), when, language)
        return title, *self._align_with_condition(query, when, language)

    def _try_alert(self, when: Condition, query: MetricQuery, language: Language) -> None:
        """On its first day a month has no whole day yet, but it will have."""
        judged = alerts.over_whole_days(when, query, self.workspace, self.owner)
        if judged is None and (isinstance(when, Unusual) or (query.period and query.period.days == 1)):
            raise Refusal("bad_watch", say("refused.unfinished", language))
        alerts.firing_groups(when, judged or query, self.workspace, self.owner)

    def _reading(self, question: str) -> Outcome:
        return self.workspace.reader(self.owner).read(question, self.workspace.today())

    def _confirmed(self, question: str) -> MetricQuery | DirectSql | None:
        return confirmed_query(question, self.workspace, self.owner, self.workspace.today())

    def _meaning(self, question: str) -> Query | DirectSql | None:
        if confirmed := self._confirmed(question):
            return confirmed
        reading = self._reading(question)
        return reading.query if isinstance(reading, Understood) and not reading.waive else None

    def _asks_why(self, question: str) -> bool:
        return isinstance(reading := self._reading(question), Understood) and reading.explain

    def _read(self, question: str, language: Language, *, needs_query: bool) -> Query | None:
        """None for a question that must be asked at each run: by the model, or with its confirmed SQL."""
        if confirmed := self._confirmed(question):
            return confirmed if isinstance(confirmed, MetricQuery) else None
        match self._reading(question):
            case Understood(query=query, waive=()):
                return query
            case Understood():
                cause = say("refused.waiver", language)
            case Ambiguous(prompt=prompt, options=options):
                cause = f"{prompt} {' / '.join(option.label for option in options)}"
            case NotUnderstood() if self.has_model and not needs_query:
                return None
            case NotUnderstood(words=words, reason=reason):
                cause = reason or say(
                    "refused.words", language, words=say("separator", language).join(words) or question
                )
        raise Refusal("bad_watch", say("refused.question", language, question=question, cause=cause))

    def _with_metric_first(self, subject: str, query: MetricQuery, language: Language) -> MetricQuery:
        """With the metric that a condition names put first."""
        if not subject:
            return query
        if (metric := subject) not in self.workspace.project.metrics:
            named = self._read(subject, language, needs_query=True)
            if not isinstance(named, MetricQuery) or named != MetricQuery(metrics=named.metrics[:1]):
                raise Refusal(
                    "bad_watch", say("refused.condition", language, words=subject), say("hint.when", language)
                )
            metric = named.metrics[0]
        return query.model_copy(update={"metrics": tuple(dict.fromkeys((metric, *query.metrics)))})

    def _align_with_condition(
        self, query: MetricQuery, when: Condition, language: Language
    ) -> tuple[MetricQuery, Condition]:
        """The query gets the comparison or target that the condition reads, and a threshold gets its figure."""
        definition = self.workspace.metrics.definition(query.metrics[0])
        match when:
            case BehindPace() if not definition.target:
                raise Refusal("bad_watch", say("refused.no_target", language))
            case BehindPace():
                return query.model_copy(update={"against_target": True}), when
            case Threshold(of="change" | "growth"):
                return query.model_copy(update={"compare": query.compare or "previous"}), when
            case Threshold(is_percentage=True) if definition.unit != "percent":
                figures = (figure for each in query.calculations() for figure in each.figures if figure in FRACTIONS)
                if (figure := next(figures, None)) is None:
                    raise Refusal("bad_watch", say("refused.percentage", language), say("hint.when", language))
                return query, when.model_copy(update={"of": figure})
            case Threshold(is_percentage=False) if definition.unit == "percent" and abs(when.value) > 1:
                return self._align_with_condition(
                    query, when.model_copy(update={"value": when.value / 100, "is_percentage": True}), language
                )
            case Threshold():
                return query, when.model_copy(update={"of": query.main_figure()})
        return query, when


def _dated(question: str, grain: Grain | None, when: Condition, language: Language) -> str:
    period = "pace" if isinstance(when, BehindPace) else ALERT_PERIODS.get(grain, "day")
    return say(f"period.{period}", language, question=question).strip()
