"""Why a question was not answered, in the asker's own words and language."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from tieout.errors import Refusal
from tieout.language.messages import capitalized
from tieout.language.scripts import HAN, Language
from tieout.questions.messages import say
from tieout.questions.outcome import NotUnderstood
from tieout.questions.phrases import Token, Unreadable
from tieout.semantic import MetricRefusal

PARTICLES = ("de", "and", "or", "in", "is", "having", "marker", "yes_no", "what_about", "how_much", "only", "total")
"""Classes of words that stand between other words. Any other single character may be part of a longer word."""


def explain_refusal(refusal: Refusal, language: Language) -> NotUnderstood:
    if isinstance(refusal, MetricRefusal):
        return NotUnderstood(reason=capitalized(refusal.explain(language)))
    return NotUnderstood(reason=say("decline.refused", language, detail=refusal.message))


def explain_failure(question: str, failure: Unreadable, parts: Sequence[Token], language: Language) -> NotUnderstood:
    """`parts` are the words of the question, apart from those of its time phrases."""
    blamed = [part for part in failure.parts if isinstance(part, Token)]
    if failure.reason == "unknown_words":
        return NotUnderstood(_as_typed(question, [*blamed, *_rest_of_words(question, blamed, parts)]))
    words = say("label.list", language).join(_as_typed(question, blamed))
    return NotUnderstood(reason=say(f"decline.{failure.reason}", language, words=words))


def _rest_of_words(question: str, blamed: list[Token], parts: Sequence[Token]) -> Iterator[Token]:
    """Chinese has no spaces, so an unknown word arrives as single characters, of which some may be known.

    A blamed character takes in the single characters that touch it: 收 and 入 are 收入. If it is unknown and still
    alone, it takes in a longer word beside it: 销售 and 员 are 销售员.
    """
    starts = {token.start for token in blamed if token.end == token.start + 1 and HAN.match(question, token.start)}
    free = [
        token
        for token in parts
        if HAN.match(question, token.start) and (token.start in starts or not token.has(*PARTICLES))
    ]
    characters = {token.start for token in free if token.end == token.start + 1}
    unknown = {token.start for token in blamed if token.is_unknown}
    for start in starts:
        end = start + 1
        while start - 1 in characters:
            start -= 1
        while end in characters:
            end += 1
        yield Token({}, None, start, end)
        beside = (token for token in free if (token.end == start or token.start == end) and not token.has("filler"))
        yield from islice(beside, end == start + 1 and start in unknown)


def _as_typed(question: str, tokens: Iterable[Token]) -> tuple[str, ...]:
    """Tokens that touch are one word."""
    spans: list[tuple[int, int]] = []
    for token in sorted(tokens, key=lambda token: token.start):
        start, end = spans.pop() if spans and token.start <= spans[-1][1] else (token.start, token.end)
        spans.append((start, max(end, token.end)))
    return tuple(dict.fromkeys(question[start:end] for start, end in spans if end > start))
