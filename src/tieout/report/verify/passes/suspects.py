"""Finds the words that would narrow a figure: unknown, not ordinary, and in the place of a subject or a qualifier."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate, groupby

from tieout.language.scripts import script_of
from tieout.project.nouns import singular
from tieout.report.verify.scope import Label, is_time
from tieout.report.verify.words import any_of, words
from tieout.report.verify.words.lexicon import Strength, stem
from tieout.report.verify.words.tokens import EDGE, Token, with_neighbours

Span = tuple[int, int]
"""The index of a first token, and of the one after the last."""

HAN_NAME = range(2, 7)  # characters


def suspects(phrase: Sequence[Token], *, opens: bool, has_subject: bool) -> list[Span]:
    """The phrase `opens` its sentence, or not, and that sentence may name a row as its subject."""
    known = (
        at for at, each in enumerate(phrase) if each.has("slice", "full_year") and not (each.name or _is_noun(each))
    )
    english = _english(phrase, opens=opens, has_subject=has_subject)
    return sorted([*((at, at + 1) for at in (*known, *english)), *_chinese(phrase)])


def _is_noun(token: Token) -> bool:
    """Of what is measured or counted."""
    return token.is_term or bool(token.sense.things)


def _is_thing(token: Token) -> bool:
    return token.text.isascii() and bool(token.sense.things) and not (token.is_term or token.name)


def _english(phrase: Sequence[Token], *, opens: bool, has_subject: bool) -> Iterator[int]:
    padded, leads, follows_figure = [EDGE, EDGE, *phrase, EDGE, EDGE, EDGE], not has_subject, False
    for at, token in enumerate(phrase):
        second, before, _, after, _, third = padded[at : at + 6]
        # In "42 R comedies" and "42 active staff", one word stands between the figure and what it counts.
        modified = second.is_figure and (before.is_unknown or isinstance(before.name, Label))
        if token.is_unknown and _is_unusual(token.text):
            if (
                _is_proper_name(before, token, after, opens=opens and not at)
                or _is_modifier(before, token, third if after.has("dash") else after)
                or _is_object(second, before, token)
                or (follows_figure and _is_what_is_counted(second, before, token))
                or (modified and isinstance(before.name, Label) and _is_plural(token))
                or (leads and _is_subject(before, token))
            ):
                yield at
        elif (before.is_figure or modified) and _is_thing(token):
            yield at  # "60 stores", which the project knows and the query may not read
        leads &= token.is_unknown or token.has("dash") or (token.name is not None and is_time(token.name))
        follows_figure |= token.is_figure


def _is_unusual(word: str) -> bool:
    is_adverb = len(word) > 6 and word.endswith("ly")
    return "a" <= word[0] <= "z" and not (
        stem(re.sub("iest$", "y", word).removesuffix("est")) in _ordinary_stems() or is_adverb
    )


def _is_proper_name(before: Token, token: Token, after: Token, *, opens: bool) -> bool:
    """ "…, and Acme sold", but not more of a name that is known: "Hangzhou City"."""
    beside_label = isinstance(before.name, Label) or isinstance(after.name, Label)
    capital = token.capital and not (opens or before.has("colon", "dash", "open"))
    return not beside_label and (capital or after.has("owns"))


def _is_modifier(before: Token, token: Token, after: Token) -> bool:
    """ "Weekend sales" and "pregnant female patients", but not "Jon handled payments" or "Having beaten South"."""
    starts_noun = before is EDGE or token.definite or before.is_figure or before.has("owns", "of", "in", "colon")
    inflected = token.text.endswith(("ed", "ing", "s"))
    if isinstance(after.name, Label):
        return starts_noun and not inflected
    return _is_noun(after) and (starts_noun or after.is_verb or not inflected)


def _is_object(second: Token, before: Token, token: Token) -> bool:
    """ "Revenue from weekends", "90 in tips", "films with subtitles", "for August weekends", "On weekends, …"."""
    if before.text in ("with", "of", "over"):
        return (_is_noun(second) and not second.is_verb) or isinstance(second.name, Label)
    if before.name and is_time(before.name):
        return second.is_preposition and _is_plural(token)
    narrowed = second is EDGE or second.is_figure or second.name is not None or _is_noun(second)
    acts = before.has("by", "then") and token.text.endswith("ing")  # before dropping
    return narrowed and (before.is_preposition or before.has("last")) and not acts


def _is_what_is_counted(second: Token, before: Token, token: Token) -> bool:
    """ "42 comedies", "56 succeeded", "53 customers who churned" and "90 rentals were overdue"."""
    if before.is_figure or before.has("who"):
        return token.text.endswith("ed") or _is_plural(token)
    return before.has("is") and (_is_noun(second) or second.has("who"))


def _is_subject(before: Token, token: Token) -> bool:
    """ "Students spent", but not the verb of "We collected" or "Looking back"."""
    return not token.text.endswith(("ed", "ing")) and not (before.is_unknown and _is_plural(token))


def _is_plural(token: Token) -> bool:
    return singular(token.text) != token.text


def _chinese(phrase: Sequence[Token]) -> Iterator[Span]:
    """The unknown characters before a noun, or at the start, once the ordinary words are taken out of them."""
    unusual = _ordinary_han().sub(lambda word: " " * len(word[0]), "".join(token.text for token in phrase))
    offsets = list(accumulate((len(token.text) for token in phrase), initial=0))
    loose = [_is_loose(before, token) for before, token, _ in with_neighbours(phrase)]
    for start, *rest in (list(run) for is_loose, run in groupby(range(len(phrase)), loose.__getitem__) if is_loose):
        end = start + 1 + len(rest)
        after = next((token for token in phrase[end:] if not token.has("owns", "total", "whole")), EDGE)
        if _is_noun(after) or (not start and (after is EDGE or after.has("is", "colon", "share"))):
            pieces = re.finditer(r"\S+", unusual[offsets[start] : offsets[end]])
            # One character narrows only what is counted: 老客户.
            counted = not rest and any(each.sense.strength == Strength.COUNTER for each in phrase[end : end + 1])
            yield from ((start + p.start(), start + p.end()) for p in pieces if len(p[0]) in HAN_NAME or counted)


def _is_loose(before: Token, token: Token) -> bool:
    """A character that means nothing where it stands, as the 家 of 家电."""
    weak = token.has("classifier", "duration", "rows", "id") and not (before.is_figure or _is_noun(token) or token.name)
    return len(token.text) == 1 and (token.is_unknown or weak) and script_of(token.text) == "zh"


@cache
def _ordinary_stems() -> set[str]:
    return set(map(stem, words().ordinary))


@cache
def _ordinary_han() -> re.Pattern[str]:
    return re.compile(any_of(word for word in words().ordinary if not word.isascii()))
