"""Who is who in a clause: which names are its subject, and which are what the subject is compared with."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from tieout.report.verify.scope import Scope, Without, is_time
from tieout.report.verify.words import Cue
from tieout.report.verify.words.tokens import EDGE, Token, any_has

Role = Literal["subject", "reference", "aside"]

UP: tuple[Cue, ...] = ("more", "rise")
DOWN: tuple[Cue, ...] = ("less", "fall")
DIRECTIONS = UP + DOWN


@dataclass(frozen=True)
class Party:
    """Names that stand together, as in "East and South in May", with the indexes of their tokens."""

    names: Scope
    start: int
    end: int
    role: Role = "subject"
    passive: bool = False

    def is_attached(self, tokens: Sequence[Token], figure: int) -> bool:
        """Whether it follows that figure as its own: "90 in East", "90 last month"."""
        between = tokens[figure + 1 : self.start]
        if not between:  # in Chinese, a date after a figure starts the next phrase
            return all(map(is_time, self.names)) and tokens[self.start].text.isascii()
        return between[-1].has("in") and all(token.is_term or token.has("in", "of") for token in between)


def find_parties(tokens: Sequence[Token]) -> list[Party]:
    marked = any_has(tokens, "versus", "compared")
    parties: list[Party] = []
    for party in _runs(tokens):
        before = tokens[parties[-1].end if parties else 0 : party.start]
        after = tokens[party.end : party.end + 2]
        joined = any_has((*before[-1:], *tokens[party.start : party.end]), "and")
        if any_has(after[:1], "compared") and (joined or party.end + 1 == len(tokens)):
            parties += _split_at_and(tokens, party)
        elif any_has(before[-2:], "except"):
            parties.append(replace(party, names=(Without(party.names),)))
        elif any_has(before[-1:], "aside") or (
            any_has(after[:1], "etc") and any(t.is_figure or t.name for t in after[1:])
        ):
            parties.append(replace(party, role="aside"))
        elif len(before) > 1 and before[-1].has("by") and before[-2].has("more"):
            parties.append(replace(party, role="reference", passive=True))
        elif _is_reference(tokens, party, before, marked=marked):
            parties.append(replace(party, role="reference"))
        else:
            parties.append(party)
    return parties


def _runs(tokens: Sequence[Token]) -> list[Party]:
    runs: list[Party] = []
    for at, token in enumerate(tokens):
        if token.name and runs and all(map(_is_glue, tokens[runs[-1].end : at])):
            runs[-1] = replace(runs[-1], names=(*runs[-1].names, token.name), end=at + 1)
        elif token.name:
            runs.append(Party((token.name,), at, at + 1))
    return runs


def _is_glue(token: Token) -> bool:
    if token.has("from", "by", "versus"):
        return False
    return token.has("and", "comma", "owns", "of", "in") or (bool(token.sense.things) and not token.is_term)


def _split_at_and(tokens: Sequence[Token], party: Party) -> list[Party]:
    """华东与华南相比: what follows the last 与 is the reference. A clause of its own, 与华南相比, has lost its 与."""
    joint = max((at for at in range(party.start, party.end) if tokens[at].has("and")), default=party.start)
    halves: list[tuple[int, int, Role]] = [(party.start, joint, "subject"), (joint, party.end, "reference")]
    named = [(tuple(t.name for t in tokens[start:end] if t.name), start, end, role) for start, end, role in halves]
    return [Party(*half) for half in named if half[0]]


def _is_reference(tokens: Sequence[Token], party: Party, before: Sequence[Token], *, marked: bool) -> bool:
    """With `marked`, the clause has a "than" or a 比, so the object of a verb is not the reference."""
    moves, dated = any_has(tokens, *DIRECTIONS, "growth", "gap"), all(map(is_time, party.names))
    figure = max((at for at in range(party.start - len(before), party.start) if tokens[at].is_figure), default=0)
    if figure and party.is_attached(tokens, figure):  # up from 90 in May
        lead = tokens[figure - 1]
        if lead.has("versus") or (lead.has("from") and moves):
            return True
    *_, second_last, last = EDGE, EDGE, *(token for token in before if token.sense.cues or token.is_figure)
    if last.has("versus"):
        return not (last.has("compared") and second_last.has("and"))
    if last.has("is") and any(token.number and token.number.unit == "fold" for token in tokens[party.end :]):
        return True  # 是华南的 2 倍
    if last.number and last.number.unit == "times" and not last.has("rise"):  # five times May's
        return True
    if last.has("from"):
        return moves and dated
    if last.has("in", "of") and second_last.has("versus"):  # than in South
        return True
    if last.has("beside"):
        return moves and (dated or last.has("over") or any_has(tokens, "more"))
    return not marked and any_has(before[-1:], "more", "less")


def names_of(parties: Sequence[Party], role: Role = "subject") -> Scope:
    """Of two parties that name one dimension, the first wins."""
    names: Scope = ()
    for party in parties:
        taken = {name.dimension for name in names}
        names += tuple(name for name in party.names if party.role == role and name.dimension not in taken)
    return tuple(dict.fromkeys(names))


def direction_of(tokens: Sequence[Token]) -> int:
    """Of the last word that has one. In "growth was lower", that is the comparison."""
    last = next((token for token in reversed(tokens) if token.has(*DIRECTIONS)), None)
    return 0 if last is None else 1 if last.has(*UP) else -1
