"""A question is read every way that it can be. It is understood if just one query comes of that."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from itertools import islice, product

from tieout.catalog import Catalog
from tieout.errors import Refusal
from tieout.language.scripts import Language, script_of
from tieout.project import Caller
from tieout.questions import offers, reasons
from tieout.questions.assemble import assemble
from tieout.questions.assemble.clause import Clause, Domain
from tieout.questions.choices import Chooser, every_way
from tieout.questions.completion import Completions
from tieout.questions.days import Days
from tieout.questions.grammar import parse
from tieout.questions.grammar.rules import Setting
from tieout.questions.labels import labels
from tieout.questions.lexicon import Lexicon, grammar
from tieout.questions.measures import Measures
from tieout.questions.namesakes import NameCheck
from tieout.questions.outcome import Ambiguous, NotUnderstood, Option, Understood
from tieout.questions.phrases import Tags, Token, Unreadable
from tieout.questions.record import read_record
from tieout.questions.segment import Word, segment
from tieout.questions.senses import senses
from tieout.questions.words import LANGUAGES, say
from tieout.semantic import SemanticLayer
from tieout.semantic.model.join_graph import JoinGraph
from tieout.semantic.query import MetricQuery, RowQuery

MAX_LENGTH = 300
"""Characters in a question."""
MAX_WAYS = 128
MAX_OPTIONS = 6
MAX_SUGGESTIONS = 3
RIVALS = ("those_rows", "per_group", "own_date", "ratio", "recurring", "sum_of_rows", "two_comparisons", "no_change")
"""The failures of a reading that makes sense, although it comes to no query."""
UNDATED = ("period_required", "time_range_required")

Previous = MetricQuery | RowQuery | None


@dataclass
class _Attempts:
    readings: list[Understood] = field(default_factory=list)
    undated: list[Understood] = field(default_factory=list)
    """Readings that lack only a period."""
    refused: list[tuple[Understood, Refusal]] = field(default_factory=list)
    failures: list[Unreadable] = field(default_factory=list)
    has_rival: bool = False
    """A reading that cannot be run may still be the one that was meant."""

    @property
    def is_settled(self) -> bool:
        return len(self.readings) == 1 and not self.has_rival


class Reader:
    """Reads one role's questions. `values` holds the stored text values that it may see, by `table.column`."""

    def __init__(
        self, catalog: Catalog, metrics: SemanticLayer, caller: Caller, values: Mapping[str, Sequence[str]]
    ) -> None:
        self._metrics, self._caller = metrics, caller
        lexicon = Lexicon(catalog, caller, values)
        self._known = Domain(catalog, metrics, lexicon, Measures(catalog, metrics), JoinGraph(catalog))

    def read(self, question: str, today: date, previous: Previous = None) -> Understood | Ambiguous | NotUnderstood:
        if len(question) > MAX_LENGTH:
            return NotUnderstood(reason=say(self.language_of(question), "too_long", limit=MAX_LENGTH))
        attempts = self._attempt(question, today, previous)
        language = self.language_of(question)
        names = NameCheck(self._known.catalog, self._metrics, self._caller, previous, language)
        if attempts.is_settled:
            return names.settle(attempts.readings[0])
        if 0 < len(attempts.readings) <= MAX_OPTIONS:
            named = labels([reading.query for reading in attempts.readings], self._known.catalog, language)
            prompt = say(language, "which_reading" if len(named) > 1 else "this_reading")
            return Ambiguous(prompt, names.note(map(Option, named, attempts.readings)))
        if not attempts.readings and (options := self._dated(attempts.undated, language, today)):
            return Ambiguous(say(language, "which_period"), names.note(options))
        nearby = offers.neighbours(self._known, language, question, self._phrases(question, today))
        suggestions = tuple(islice(self._working(nearby, today), MAX_SUGGESTIONS))
        return replace(self._explain(question, attempts, language), suggestions=suggestions)

    def examples(self, language: Language, today: date) -> tuple[str, ...]:
        """Questions of several kinds that are understood in this project."""
        kinds = offers.examples(self._known, language)
        return tuple(question for wordings in kinds for question in islice(self._working(wordings, today), 1))

    def complete(self, text: str, limit: int = 8) -> tuple[str, ...]:
        """The text with its last, partly typed word finished by each word that this role could mean."""
        if len(text) > MAX_LENGTH or limit < 1:
            return ()
        return self._completions.of(text, segment(text, self._known.lexicon), limit)

    def language_of(self, question: str) -> Language:
        """By the grammar's words, since a metric or a value keeps its name in any language."""
        lexicon = self._known.lexicon
        words = [word for word in segment(question[:MAX_LENGTH], lexicon) if word.key not in lexicon.business]
        spoken = [grammar()[word.key].language for word in words if word.key in grammar()]
        spoken += ["zh" for word in words if not word.known and script_of(word.key) == "zh"]
        chinese, english = spoken.count("zh"), spoken.count("en")
        return script_of(question[:MAX_LENGTH]) if chinese == english else "zh" if chinese > english else "en"

    @cached_property
    def _completions(self) -> Completions:
        lexicon = self._known.lexicon
        periods = (words for language in LANGUAGES for words in offers.periods(language))
        return Completions(lexicon.words_to_offer(self._metrics.reachable_tables()), periods, lexicon.values_to_offer())

    def _attempt(self, question: str, today: date, previous: Previous) -> _Attempts:
        words = segment(question, self._known.lexicon)
        meanings = senses(question, words, self._known.lexicon)
        attempts = _Attempts()
        found: dict[object, Understood] = {}
        for count, choose in enumerate(every_way()):
            if count == MAX_WAYS:
                return _Attempts(failures=[Unreadable("too_many_readings")])
            try:
                reading = self._read_one_way(question, _tokens(words, meanings, choose), today, previous, choose)
            except Unreadable as failure:
                attempts.failures.append(failure)
                attempts.has_rival |= failure.reason in RIVALS
            else:
                found.setdefault((reading.query, reading.waive), reading)
        for reading in found.values():
            if (refusal := self._refusal(reading, today)) is None:
                attempts.readings.append(reading)
                continue
            attempts.has_rival |= refusal.code != "cannot_cut" or self._is_conceivable(reading.query)
            if refusal.code in UNDATED and isinstance(reading.query, MetricQuery) and not reading.query.period:
                attempts.undated.append(reading)
            else:
                attempts.refused.append((reading, refusal))
        return attempts

    def _read_one_way(
        self, question: str, tokens: list[Token], today: date, previous: Previous, choose: Chooser
    ) -> Understood:
        if record := read_record(question, tokens, self._known.catalog, previous):
            return Understood(record)
        if unknown := reasons.unknown_words(question, tokens):
            raise Unreadable("unused", *unknown)
        asked = Days.of(previous.period) if isinstance(previous, MetricQuery) and previous.period else None
        phrases = parse(tokens, Setting(today, choose, _is_chinese(question, tokens), asked))
        filler = [token for token in tokens if token.has("filler")]
        return assemble(Clause(question, phrases, filler, self._known, today, choose), previous)

    def _is_conceivable(self, query: MetricQuery | RowQuery) -> bool:
        """Sales cannot be cut by drink, but people ask for it. Nobody asks for sales by a support ticket's status."""
        if isinstance(query, RowQuery):
            return True
        catalog, routes = self._known.catalog, self._known.routes
        refs = (*query.group_by, *(item.column for item in (*query.filters, *query.share_of)))
        tables = {ref if ref in catalog.tables else catalog.column(ref).table for ref in refs}
        homes = {home for name in query.metrics for home in self._metrics.definition(name).tables}
        apart = (pair for pair in product(homes, tables) if pair[1] not in routes.reachable(pair[0]))
        return all(routes.bridge(home, table) not in (None, table) for home, table in apart)

    def _refusal(self, reading: Understood, today: date) -> Refusal | None:
        try:
            self._metrics.check(reading.query, self._caller, today)
        except Refusal as refusal:
            return refusal
        return None

    def _dated(self, undated: list[Understood], language: Language, today: date) -> tuple[Option, ...]:
        if len(undated) != 1:
            return ()
        options = []
        for words in offers.periods(language):
            period = self._phrases(words, today)[0].days.period()
            reading = replace(undated[0], query=undated[0].query.model_copy(update={"period": period}))
            if self._refusal(reading, today) is None:
                options.append(Option(words, reading))
        return tuple(options)

    def _phrases(self, text: str, today: date) -> list[Token]:
        """The phrases of the text, when each word is taken in its first sense."""
        words, choose = segment(text, self._known.lexicon), next(every_way())
        return parse(_tokens(words, senses(text, words, self._known.lexicon), choose), Setting(today, choose))

    def _working(self, questions: Iterable[str], today: date) -> Iterator[str]:
        return (text for text in dict.fromkeys(questions) if self._attempt(text, today, None).is_settled)

    def _explain(self, question: str, attempts: _Attempts, language: Language) -> NotUnderstood:
        if attempts.readings or attempts.undated:
            return NotUnderstood(reason=say(language, "too_many_readings"))
        if attempts.refused:
            return reasons.refused(*attempts.refused[0], self._known.catalog, language)
        return reasons.unreadable(question, attempts.failures[0], language)


def _tokens(words: list[Word], meanings: list[list[Tags]], choose: Chooser) -> list[Token]:
    pairs = zip(words, meanings, strict=True)
    return [Token(choose(*options) if options else {}, word.start, word.end) for word, options in pairs]


def _is_chinese(question: str, tokens: list[Token]) -> bool:
    """A Chinese name does not make an English question Chinese."""
    return any(script_of(question[token.start]) == "zh" for token in tokens if not token.has("pick"))
