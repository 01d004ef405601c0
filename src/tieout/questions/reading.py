"""One reading of a question: tokens become phrases, phrases fill slots, and slots become a query."""

from collections.abc import Sequence
from dataclasses import replace

from tieout.questions.context import NO_QUERY, ReadingContext
from tieout.questions.grammar.parser import QuestionParser
from tieout.questions.measures import Measure
from tieout.questions.outcome import Subject, Understood
from tieout.questions.phrases import NounPhrase, SegmentPhrase, Token, Unreadable
from tieout.questions.query import begin_query, complete_query
from tieout.questions.query.follow_ups import carried_parts
from tieout.questions.query.lists import build_list
from tieout.semantic.query import MetricQuery

PHRASE_STAGES = ("filler", "asides", "doers", "ages", "dates", "ranges", "amounts", "averages", "dimensions")
MAX_PHRASES = 40
"""Rules that look at a whole sentence take polynomial time in its length."""


def find_phrases(question: str, tokens: Sequence[Token], context: ReadingContext) -> list[Token]:
    """As far as they can be found."""
    parser = QuestionParser(question, tokens, context)
    try:
        parser.run(*PHRASE_STAGES)
    except Unreadable:
        return list(tokens)
    return parser.tokens


def read_tokens(question: str, tokens: Sequence[Token], context: ReadingContext) -> Understood:
    """Raises `Unreadable` unless the query accounts for every word."""
    context = _for_words(tokens, context)
    parser = QuestionParser(question, tokens, context)
    try:
        parser.run(*PHRASE_STAGES)
        if len(parser.tokens) > MAX_PHRASES:
            raise Unreadable("too_many_readings")
        parser.run("why", "derived", "names", "unnamed", "sentence")
        if context.previous is not NO_QUERY:
            parser.run("continuation")
            continues = parser.slots().follow_up.continues
            if continues is True or (continues and context.choose(True, False)):
                context = replace(context, base=context.previous)
                parser.set_context(context)

        parser.run("removals", "metrics")
        context = replace(context, query=begin_query(parser.slots(), context))
        parser.set_context(context)

        parser.run("conditions", "roles", "slots")
        slots = parser.slots()
        query = complete_query(slots, context)
        parser.set_context(replace(context, query=query))

        parser.run("checks")
        unaccounted = parser.unaccounted()
        parser.insert(token for token in tokens if token.has("jointly"))
        parser.run("overlaps")
    except Unreadable as failure:
        raise parser.locate(failure) from None
    if unaccounted:
        raise Unreadable("unknown_words", *unaccounted)
    if query == context.base and not (slots.metrics.why or slots.filters.waived or slots.follow_up.restates):
        raise Unreadable("no_change")
    carried = carried_parts(query, slots, context.base)
    return Understood(MetricQuery.model_validate(dict(query)), carried, slots.filters.waived, slots.metrics.why)


def _for_words(tokens: Sequence[Token], context: ReadingContext) -> ReadingContext:
    """The context to read these words in. Raises if any is unknown."""
    if unknown := [token for token in tokens if token.is_unknown]:
        raise Unreadable("unknown_words", *unknown)
    return replace(context, fiscal=_is_fiscal(tokens, context))


def _is_fiscal(tokens: Sequence[Token], context: ReadingContext) -> bool | None:
    """One fiscal year makes the question's other quarters and years fiscal, and those of a follow-up too."""
    said = {token.has("fiscal") for token in tokens if token.has("fiscal", "civil")}
    if len(said) > 1:
        raise Unreadable("unclear")
    is_follow_up = not any(isinstance(token.phrase, Measure) for token in tokens)
    return said.pop() if said else context.previous.fiscal if is_follow_up else None


def read_list(question: str, tokens: Sequence[Token], context: ReadingContext) -> Understood:
    """As a request for records. Raises `Unreadable` unless the list accounts for every word."""
    context = _for_words(tokens, context)
    parser = QuestionParser(question, tokens, context)
    parser.run("list_verbs", *PHRASE_STAGES)
    if len(parser.tokens) > MAX_PHRASES:
        raise Unreadable("too_many_readings")
    parser.run("sentence", "conditions", "lists")
    if unaccounted := parser.unaccounted():
        raise Unreadable("unknown_words", *unaccounted)
    slots = parser.slots()
    query = build_list(slots, context)
    if query == context.previous_list and not slots.records.noun:
        raise Unreadable("no_change")
    return Understood(query, waive=slots.filters.waived)


def read_meaning(question: str, tokens: Sequence[Token], context: ReadingContext) -> tuple[Subject, ...] | None:
    """What the question asks the meaning of: nothing, if it asks what there is, and None if it asks something else."""
    parser = QuestionParser(question, tokens, context)
    parser.run("meaning")
    slots = parser.slots().meaning
    subjects = slots.subjects or (() if slots.is_survey else context.previous_measures)
    return tuple(map(_subject, subjects)) if slots.asked and (subjects or slots.is_survey) else None


def _subject(phrase: Measure | SegmentPhrase | NounPhrase | str) -> Subject:
    match phrase:
        case Measure():
            return "metric", phrase.name
        case SegmentPhrase():
            return "segment", phrase.name
        case NounPhrase():
            return "table" if phrase.is_table else "column", phrase.ref
        case str():
            return "rule", phrase
