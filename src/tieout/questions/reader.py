"""Reads a question in every way that its words allow. It is understood if exactly one query comes of that."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property, lru_cache, partial
from itertools import islice, product

from tieout.catalog import Catalog
from tieout.errors import Refusal
from tieout.language.messages import capitalized
from tieout.language.scripts import Language, script_of
from tieout.project import Caller
from tieout.questions.context import NO_QUERY, Chooser, ProjectView, ReadingContext, all_choices
from tieout.questions.lexicon import Lexicon
from tieout.questions.matching.other_words import OtherWords, how_read
from tieout.questions.matching.stand_ins import MAX_STAND_INS, synonym_for
from tieout.questions.messages import say
from tieout.questions.outcome import AboutMeaning, Ambiguous, NotUnderstood, Option, Outcome, Understood
from tieout.questions.phrases import TimePhrase, Token, Unreadable, ValuePhrase
from tieout.questions.reading import find_phrases, read_list, read_meaning, read_tokens
from tieout.questions.record import read_record
from tieout.questions.replies.alternatives import alternatives_to, without_needless_roles
from tieout.questions.replies.clarification import Clarifier
from tieout.questions.replies.declines import explain_failure, explain_refusal
from tieout.questions.replies.same_rows import give_same_rows
from tieout.questions.replies.suggestions import Completions, common_periods, example_wordings, simpler_questions
from tieout.questions.text import key
from tieout.questions.tokenizer import split_words, tokenize
from tieout.questions.words import LANGUAGES, common_words
from tieout.semantic import MetricRefusal, SemanticLayer
from tieout.semantic.query import ListQuery, MetricQuery, Query, RowQuery

MAX_LENGTH = 300
"""Characters in a question."""
MAX_READINGS = 128
MAX_TOKENS_READ = 2500
"""Over all of a question's readings, so that a long and ambiguous one is declined quickly."""
MAX_OPTIONS = 6
MAX_GUESSES = 4
MAX_SUGGESTIONS = 3
PLAUSIBLE = (
    "those_rows",
    "per_group",
    "own_date",
    "ratio",
    "recurring",
    "sum_of_rows",
    "two_comparisons",
    "two_paths",
    "no_change",
    "people_or_rows",
    "which_figure",
)
"""The failures of a reading that makes sense, although no query can express it."""
NOT_ITS_KIND = ("no_metric", "single_rows", "unknown_words")
NEEDS_PERIOD = ("period_required", "time_range_required")

Previous = Query | None
Meanings = list[list[Token]]
"""For each word of a question, the tokens that it may be."""
ReadTokens = Callable[[str, Sequence[Token], ReadingContext], Understood]


@dataclass
class _Readings:
    valid: list[Understood] = field(default_factory=list)
    undated: list[Understood] = field(default_factory=list)
    """Those that lack only a period."""
    refused: list[tuple[Understood, Refusal]] = field(default_factory=list)
    failures: list[Unreadable] = field(default_factory=list)
    has_rival: bool = False
    """A reading that cannot be run may still be the one that was meant."""

    @property
    def progress(self) -> int:
        """How close it came to a query. Of two ways to read a question, the closer one says why it is declined."""
        return 2 if self.refused else int(any(failure.reason not in NOT_ITS_KIND for failure in self.failures))

    @property
    def found(self) -> bool:
        return bool(self.valid or self.undated)

    @property
    def is_settled(self) -> bool:
        return len(self.valid) == 1 and not self.has_rival


class Reader:
    """Reads one role's questions. `values` holds the stored text values that it may see, by `table.column`."""

    def __init__(
        self, catalog: Catalog, layer: SemanticLayer, caller: Caller, values: Mapping[str, Sequence[str]]
    ) -> None:
        self._project = ProjectView(catalog, layer, caller, values)
        self._lexicon = self._project.lexicon
        self._words = lru_cache(maxsize=16)(partial(split_words, lexicon=self._lexicon))

    def read(self, question: str, today: date, previous: Previous = None) -> Outcome:
        language = self.language_of(question)
        if len(question) > MAX_LENGTH:
            return NotUnderstood(reason=say("decline.too_long", language, limit=MAX_LENGTH))
        if isinstance(previous, MetricQuery) and not set(previous.metrics) <= self._project.measures.keys():
            previous = None  # its metric has been removed since
        found = self._best_readings(question, today, previous, language)
        if isinstance(found, AboutMeaning):
            return found
        meanings, readings = found
        clarifier = Clarifier(self._project, previous, language)
        if readings.is_settled or (not readings.has_rival and give_same_rows(readings.valid, self._project, today)):
            return clarifier.which_record(readings.valid[0]) or readings.valid[0]
        if 0 < len(readings.valid) <= MAX_OPTIONS:
            return clarifier.which_reading(readings.valid)
        if not readings.valid and len(readings.undated) == 1:
            options = list(self._with_periods(readings.undated[0], language, today))
            if options:
                return clarifier.ask("which_period", options)
        if not readings.valid and (offer := self._offer_alternatives(readings, clarifier, today)):
            return offer
        declined = self._decline(question, meanings, readings, language, today)
        return replace(declined, guess=self._guess(question, today, clarifier)) if not readings.refused else declined

    def examples(self, language: Language, today: date) -> tuple[str, ...]:
        """Questions of several kinds that are understood in this project."""
        kinds = example_wordings(self._project, language)
        return tuple(question for wordings in kinds for question in islice(self._understood(wordings, today), 1))

    def complete(self, text: str, limit: int = 8) -> tuple[str, ...]:
        """The text with its last, partly typed word finished by each word that this role could mean."""
        if len(text) > MAX_LENGTH or limit < 1:
            return ()
        return self._completions.of(text, self._words(text), limit)

    def language_of(self, question: str) -> Language:
        """By the common words, since a metric or a value keeps its name in any language."""
        common, question = common_words(), question[:MAX_LENGTH]
        words = [word for word in self._words(question) if word.key not in self._lexicon.senses]
        spoken = [common[word.key].language for word in words if word.key in common]
        spoken += ["zh" for word in words if not word.known and script_of(word.key) == "zh"]
        chinese, english = spoken.count("zh"), spoken.count("en")
        return script_of(question) if chinese == english else "zh" if chinese > english else "en"

    @cached_property
    def _completions(self) -> Completions:
        names = self._lexicon.words_to_offer(set(self._project.layer.reachable_tables()))
        periods = (words for language in LANGUAGES for words in common_periods(language))
        return Completions(names, periods, self._lexicon.values_to_offer())

    @cached_property
    def _other_words(self) -> OtherWords:
        return OtherWords(self._project)

    def _tokenize(self, text: str) -> Meanings:
        return tokenize(text, self._words(text), self._lexicon)

    def _vocabularies(self, question: str) -> Iterator[Meanings]:
        """The project's own words come first. Only a question that they do not explain is read with the glossary."""
        yield self._tokenize(question)
        other, known = self._other_words, self._lexicon
        for find in (other.senses_in, other.parts_in, other.scattered_in, other.owned_in):
            if senses := find(question, known):
                known = known.with_senses(senses)
                yield from _tokenized(question, known)

    def _guess(self, question: str, today: date, clarifier: Clarifier) -> Ambiguous | None:
        """The readings that come of taking one word for each thing that it may stand for. Longer words come first."""
        known = self._lexicon.with_senses(self._other_words.senses_in(question, self._lexicon))
        known = known.with_senses(self._other_words.parts_in(question, known))
        guesses = self._other_words.guesses_in(question, known)
        for word in sorted(guesses, key=len, reverse=True)[:MAX_GUESSES]:
            found = [
                replace(reading, synonym=synonym_for(word, sense.phrase))
                for sense in guesses[word][:MAX_STAND_INS]
                for meanings in islice(_tokenized(question, known.with_senses({word: [sense]})), 1)
                for reading in self._readings(question, meanings, today, clarifier.previous).valid
            ]
            if 0 < len(found := list(dict.fromkeys(found))) <= MAX_GUESSES:
                return clarifier.among(found, "which_meaning", word=word)
        return None

    def _best_readings(
        self, question: str, today: date, previous: Previous, language: Language
    ) -> AboutMeaning | tuple[Meanings, _Readings]:
        """A refusal in the project's own words stands, unless other words give exactly one query."""
        refused, failed = None, None
        for meanings in self._vocabularies(question):
            readings = self._readings(question, meanings, today, previous)
            if not readings.found:
                if about := self._about_meaning(question, meanings, today, previous, language):
                    return about
                lists = self._readings(question, meanings, today, previous, read_list)
                readings = lists if lists.found or lists.progress > readings.progress else readings
            if readings.found:
                return refused if refused and not readings.is_settled else (meanings, readings)
            refused = refused or ((meanings, readings) if readings.refused else None)
            # A word that could only have restated a name is still unknown.
            is_restating = any(token.has("echo", "side_word") for word in meanings for token in word)
            failed = failed if is_restating else (meanings, readings)
        return refused or failed or (meanings, readings)

    def _each_way(
        self, question: str, meanings: Meanings, today: date, previous: Previous
    ) -> Iterator[tuple[list[Token], ReadingContext]]:
        """The choices that are made while one way is read decide which others follow."""
        for choose in all_choices():
            tokens = [choose(*options) for options in meanings]
            yield tokens, self._context(question, tokens, today, previous, choose)

    def _about_meaning(
        self, question: str, meanings: Meanings, today: date, previous: Previous, language: Language
    ) -> AboutMeaning | None:
        """A word with several meanings has each of them explained."""
        ways = islice(self._each_way(question, meanings, today, previous), MAX_READINGS)
        found = [subjects for way in ways if (subjects := read_meaning(question, *way)) is not None]
        if not found:
            return None
        subjects = tuple(dict.fromkeys(subject for each in found for subject in each))
        return AboutMeaning(subjects, () if subjects else self.examples(language, today))

    def _offer_alternatives(self, readings: _Readings, clarifier: Clarifier, today: date) -> Ambiguous | None:
        for reading, refusal in readings.refused:
            if isinstance(refusal, MetricRefusal):
                others = alternatives_to(reading, refusal, self._project)
                offered = list(islice((each for each in others if not self._refusal(each, today)), MAX_SUGGESTIONS))
                if offered:
                    return clarifier.among(offered, "instead", reason=capitalized(refusal.explain(clarifier.language)))
        return None

    def _readings(
        self, question: str, meanings: Meanings, today: date, previous: Previous, read: ReadTokens = read_tokens
    ) -> _Readings:
        readings = _Readings()
        found: dict[object, Understood] = {}
        for count, (tokens, context) in enumerate(self._each_way(question, meanings, today, previous)):
            if count == MAX_READINGS or count * len(tokens) > MAX_TOKENS_READ:
                return _Readings(failures=[Unreadable("too_many_readings")])
            record = read_record(question, tokens, self._project.catalog, previous)
            try:
                reading = Understood(record) if record else read(question, tokens, context)
            except Unreadable as failure:
                readings.failures.append(failure)
                readings.has_rival |= failure.reason in PLAUSIBLE
            else:
                if (effect := (self._effect_of(reading.query), reading.waive)) not in found:
                    found[effect] = replace(reading, note=self._note(question, tokens))
        checked = {reading: self._refusal(reading, today) for reading in found.values()}
        for reading, refusal in without_needless_roles(checked, self._project).items():
            if refusal is None:
                readings.valid.append(reading)
                continue
            readings.has_rival |= refusal.code != "cannot_cut" or self._is_plausible(reading.query)
            if refusal.code in NEEDS_PERIOD and not isinstance(reading.query, RowQuery) and not reading.query.period:
                readings.undated.append(reading)
            else:
                readings.refused.append((reading, refusal))
        return readings

    def _note(self, question: str, tokens: Sequence[Token]) -> str | None:
        words = {question[token.start : token.end]: token.phrase for token in tokens if token.phrase}
        others = {
            typed: phrase for typed, phrase in words.items() if not self._lexicon.has_word_for(key(typed), phrase)
        }
        return how_read(others, self.language_of(question)) if others else None

    def _effect_of(self, query: Query) -> Query:
        """Without what changes only its title, so that two readings of the same rows count as one."""
        if isinstance(query, ListQuery) and (each := self._project.measures.get(query.metric or "")):
            is_dated_otherwise = query.period and each.definition.time != (each.rows.time and each.rows.time.ref)
            return query if each.spec.where or is_dated_otherwise else query.model_copy(update={"metric": None})
        return query.model_copy(update={"row_counts": ()}) if isinstance(query, MetricQuery) else query

    def _context(
        self, question: str, tokens: list[Token], today: date, previous: Previous, choose: Chooser
    ) -> ReadingContext:
        words = (token for token in tokens if not isinstance(token.phrase, ValuePhrase))  # a name has no language
        column = self._project.catalog.column
        return ReadingContext(
            self._project,
            today,
            choose,
            is_chinese=any(script_of(question[token.start]) == "zh" for token in words),
            has_filler=any(token.has("filler") for token in tokens),
            events=frozenset(column(str(token.classes["event"])) for token in tokens if token.has("event")),
            deeds=frozenset(str(token.classes["deed"]) for token in tokens if token.has("deed")),
            follows_record=isinstance(previous, RowQuery),
            previous=previous if isinstance(previous, MetricQuery) else NO_QUERY,
            previous_list=previous if isinstance(previous, ListQuery) else None,
        )

    def _first_reading(self, text: str, meanings: Meanings, today: date) -> tuple[list[Token], list[Token]]:
        """The tokens and the phrases of the text, when each word is taken in its first sense."""
        tokens = [options[0] for options in meanings]
        return tokens, find_phrases(text, tokens, self._context(text, tokens, today, None, next(all_choices())))

    def _is_plausible(self, query: Query) -> bool:
        """People ask for sales by drink, though sales cannot be split so. Nobody asks for them by a ticket's status."""
        if not isinstance(query, MetricQuery):
            return isinstance(query, RowQuery)
        project, joins = self._project, self._project.joins
        targets = (project.measures[name].spec.target for name in query.metrics if query.against_target)
        names = (*query.metrics, *filter(None, targets))
        bases = {base for name in names for base in project.measures[name].definition.tables}
        apart = (pair for pair in product(bases, project.tables_of(query)) if pair[1] not in joins.reachable(pair[0]))
        return all(joins.bridge(base, table) not in (None, table) for base, table in apart)

    def _refusal(self, reading: Understood, today: date) -> Refusal | None:
        try:
            self._project.layer.check(reading.query, self._project.caller, today)
        except Refusal as refusal:
            if isinstance(refusal, MetricRefusal) and isinstance(reading.query, MetricQuery):
                return refusal.as_asked(reading.query, self._project.catalog)
            return refusal
        return None

    def _with_periods(self, undated: Understood, language: Language, today: date) -> Iterator[Option]:
        for words in common_periods(language):
            [time] = (
                token.phrase
                for token in self._first_reading(words, self._tokenize(words), today)[1]
                if isinstance(token.phrase, TimePhrase)
            )
            reading = replace(undated, query=undated.query.model_copy(update={"period": time.period}))
            if self._refusal(reading, today) is None:
                yield Option(words, reading)

    def _understood(self, questions: Iterable[str], today: date) -> Iterator[str]:
        return (
            text
            for text in dict.fromkeys(questions)
            if self._readings(text, self._tokenize(text), today, None).is_settled
        )

    def _decline(
        self, question: str, meanings: Meanings, readings: _Readings, language: Language, today: date
    ) -> NotUnderstood:
        tokens, phrases = self._first_reading(question, meanings, today)
        if readings.found:
            outcome = NotUnderstood(reason=say("decline.too_many_readings", language))
        elif readings.refused:
            outcome = explain_refusal(readings.refused[0][1], language)
        else:
            times = [token for token in phrases if isinstance(token.phrase, TimePhrase)]
            others = [token for token in tokens if not any(time.start <= token.start < time.end for time in times)]
            outcome = explain_failure(question, readings.failures[0], others, language)
        simpler = self._understood(simpler_questions(self._project, language, question, phrases), today)
        return replace(outcome, suggestions=tuple(islice(simpler, MAX_SUGGESTIONS)))


def _tokenized(question: str, lexicon: Lexicon) -> Iterator[Meanings]:
    yield tokenize(question, words := split_words(question, lexicon), lexicon)
    if script_of(question) == "zh" and (others := split_words(question, lexicon, names_first=True)) != words:
        yield tokenize(question, others, lexicon)
