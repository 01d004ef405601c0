"""A clause, with its parties and figures found and the text before it at hand."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any

from tieout.report.verify.claims.clauses import Clause, Sentence
from tieout.report.verify.claims.context import Context
from tieout.report.verify.claims.forms import Setting
from tieout.report.verify.claims.parties import DIRECTIONS, Party, find_parties, names_of
from tieout.report.verify.results.ledger import Ledger
from tieout.report.verify.scope import HIGHEST, LOWEST, Scope, without_places
from tieout.report.verify.verdict import CheckedFigure
from tieout.report.verify.words import Cue
from tieout.report.verify.words.tokens import Token, any_has


class Reading:
    def __init__(self, clause: Clause, context: Context, ledger: Ledger) -> None:
        self.clause, self.tokens, self.context, self.ledger = clause, clause.tokens, context, ledger
        self.parties = find_parties(self.tokens)
        self.figures = [at for at, token in enumerate(self.tokens) if token.number]

    def has(self, *cues: Cue) -> bool:
        return any_has(self.tokens, *cues)

    @cached_property
    def subject(self) -> Scope:
        return names_of(self.parties) or superlatives(self.tokens)[:1]

    @cached_property
    def reference(self) -> Scope:
        """In "ahead of South in second place", the place only describes."""
        names = names_of(self.parties, "reference")
        return next(iter(without_places(names)), names)

    @cached_property
    def preamble(self) -> tuple[Token, ...]:
        """The measure that was named just before, if this clause names none. "…, above South's 90" keeps to it too."""
        if any(token.is_term for token in self.tokens):
            return ()
        last = self.context.last
        goes_on = self.reference and not self.subject and sum(token.is_figure for token in last) == 1
        return tuple(token for token in last if token.sense.metrics) if goes_on else self.context.preamble

    @cached_property
    def counts(self) -> list[int]:
        """The figures that say how many rows there are: "5 regions"."""
        return [at for at in self.figures if self._counts_rows(at)]

    @cached_property
    def threshold(self) -> int | None:
        """The bound in "2 regions sold over 1M" or "only East sold over 1M": a condition, and no figure of its own."""
        opens = [at for at in self.counts if not self.tokens[at].definite]
        if not (opens or self.has("sole")) or self.has("total", "whole", "rest", "these", "share"):
            return None
        bounds = (at for at in self.figures if (number := self.tokens[at].number) and number.is_bound)
        return next((at for at in bounds if at not in self.counts), None)

    @cached_property
    def settings(self) -> list[Setting]:
        """Each figure that claims something, among its own words."""
        stated = [at for at in self.figures if at not in self.counts and at != self.threshold]
        counts = [self._setting(at, self.figures, in_list=False) for at in self.counts]
        return counts + [self._setting(at, stated, in_list=self._is_list(stated)) for at in stated]

    def refused(self, token: Token, reason: str, **found: Any) -> CheckedFigure:
        text = self.ledger.text[token.start : token.end]
        return CheckedFigure(text=text, span=(token.start, token.end), supported=False, reason=reason, **found)

    def attached(self, at: int) -> Party | None:
        """The names that follow a figure and are its own: "90 in East", "90 last month"."""
        party = next((party for party in self.parties if party.start > at), None)
        return party if party and party.is_attached(self.tokens, at) else None

    def _is_list(self, figures: list[int]) -> bool:
        """As in "East and South sold 90 and 80"."""
        between = self.tokens[figures[0] : figures[-1]]
        bare = all(token.is_figure or token.is_term or token.has("and", "comma", *DIRECTIONS) for token in between)
        return bare and any_has(between, "and", "comma")

    def _setting(self, at: int, figures: list[int], *, in_list: bool) -> Setting:
        tokens, place = self.tokens, figures.index(at)
        start = figures[place - 1] + 1 if place else 0
        end = figures[place + 1] if place + 1 < len(figures) else len(tokens)
        before, after = tokens[start:at], tokens[at + 1 : end]
        if in_list:  # its figures share the words at both ends
            own = tuple(token for token in before if place and not token.is_term)
            start, before = 0, tokens[: figures[0]] + own
            after = tuple(token for token in tokens[at + 1 :] if not (token.is_figure or token.has("and", "comma")))
        before = self.preamble + before
        earlier, listed = tokens[:start] or self.context.last, (place, len(figures)) if in_list else None
        return Setting(at, start, before, tokens[at], after, earlier, at in self.counts, listed)

    def _counts_rows(self, at: int) -> bool:
        number = self.tokens[at].number
        following = self.tokens[at + 1 : at + 3]
        noun = next((each for each in following if not (each.has("classifier") or each.is_unknown)), None)
        if not number or not number.bare or not noun or noun.is_term:
            return False
        return noun.has("rows") or bool(noun.sense.things & self.ledger.nouns)


def read_clauses(sentences: Iterable[Sentence], ledger: Ledger) -> Iterator[Reading]:
    """The readings share one context, so each holds only until the next is asked for."""
    context = Context()
    for sentence in sentences:
        context.start_sentence()
        for at, clause in enumerate(sentence):
            context.ahead = _subject_ahead(sentence[at + 1 : at + 3])
            yield (reading := Reading(clause, context, ledger))
            context.note(clause, reading.parties, reading.subject)


def _subject_ahead(following: Sequence[Clause]) -> Scope:
    for clause in following:
        if any_has(clause.tokens[:1], "but") and any(token.is_figure for token in clause.tokens):
            break  # "…, while South sold 80" is about someone else
        if clause.about is None and (names := names_of(find_parties(clause.tokens))):
            return names
    return ()


def superlatives(tokens: Sequence[Token]) -> Scope:
    """ "Leads" is left out: it as often means "is ahead of"."""
    ranking = (token for token in tokens if token.has("highest", "lowest") and not token.has("more"))
    return tuple(HIGHEST if token.has("highest") else LOWEST for token in ranking)
