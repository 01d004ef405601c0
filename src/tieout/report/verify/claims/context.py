"""What a text has said so far, which fills in what a clause leaves out."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from tieout.report.verify.claims.clauses import Clause
from tieout.report.verify.claims.parties import Party, names_of
from tieout.report.verify.scope import (
    MEAN,
    SHOWN,
    Label,
    Name,
    Places,
    Scope,
    Statistic,
    Without,
    inherit,
    labels_of,
    members,
    picks_rows,
    rival_of,
    times_of,
    without_places,
)
from tieout.report.verify.words.lexicon import Sense
from tieout.report.verify.words.tokens import Token, any_has

REMEMBERED = 60  # names


@dataclass
class Context:
    subject: Scope = ()
    nested: Scope = ()
    """The subject within those before it, as in "East sold 90, of which online 60"."""
    in_sentence: bool = False
    """The subject was named in this sentence."""
    topic: Scope = ()
    """Named by a clause that says nothing else, as in "In May, …". It holds for the whole sentence."""
    reference: Scope = ()
    ahead: Scope = ()
    """The subject of a later clause, for a sentence that starts with its figure."""
    named: list[Name] = field(default_factory=list)
    terms: tuple[Sense, ...] = ()
    terms_are_old: bool = False
    last: Sequence[Token] = ()
    """The clause before, in this sentence."""
    preamble: tuple[Token, ...] = ()
    """The words for a measure that still wait for their figure, as in "East has the most orders, at 90"."""

    def start_sentence(self) -> None:
        self.in_sentence, self.terms_are_old = False, True
        self.topic = self.reference = self.last = self.preamble = ()

    def subjects(self, own: Scope, clause: Clause) -> list[Scope]:
        """Whom a figure with these names around it may be about, the likeliest first."""
        own = inherit(own, clause.about or self.antecedent(clause.tokens))
        scopes = self._around(own, clause.tokens) if picks_rows(own) else self._in_place_of(own, clause.tokens)
        return list(dict.fromkeys(scopes))

    def antecedent(self, tokens: Sequence[Token]) -> Scope:
        if any_has(tokens, "former", "latter"):
            return self.pair()[1:] if any_has(tokens, "latter") else self.pair()[:1]
        last = self.last[-1].name if self.last and any_has(tokens[:1], "which") else None
        return (last,) if last else ()

    def _around(self, own: Scope, tokens: Sequence[Token]) -> list[Scope]:
        """Rows that the clause names itself, with or without what was said before."""
        named = inherit(own, self.topic)
        examples = [times_of(own)] if any_has(tokens, "etc") else []
        return [named, inherit(own, self.subject), inherit(own, self.nested), *without_places(named), *examples]

    def _in_place_of(self, own: Scope, tokens: Sequence[Token]) -> list[Scope]:
        """For a clause that names no rows: those that were spoken of, or all of them."""
        dated = inherit(own, times_of(self.topic))
        everything = [dated, inherit(dated, times_of(self.subject))]
        carried = [inherit(own, self.subject), inherit(own, self.nested)]
        carried += without_places(carried[0])
        carried += [(*own, *self.subject)] if MEAN in own and self.in_sentence else []  # a column of averages
        if any_has(tokens, "rest"):
            return [(*scope, Without(names)) for names in self._left_out() for scope in everything]
        if any_has(tokens, "pair") and (pair := self.pair()):
            return [inherit(pair, scope) for scope in everything]
        if any_has(tokens, "these"):
            return [*carried, (*dated, SHOWN)]
        if any_has(tokens, "whole") and not any_has(tokens, "share", "of"):
            return everything
        if self.subject and (self.in_sentence or any_has(tokens, "pronoun")):
            sums_up = any_has(tokens, "total", "mean", "median") and not any_has(tokens, "share", "pronoun")
            return carried + everything if sums_up and not self._is_confined() else carried
        if self.ahead and not any_has(tokens, "total"):
            return [inherit(own, self.ahead), *([] if any_has(tokens[:1], "at") else everything)]
        return everything + carried

    def _is_confined(self) -> bool:
        """After "In the East, …" a total is the East's."""
        return any_has(self.last[:1], "in") and all(token.name or token.has("in", "comma") for token in self.last)

    def pair(self) -> Scope:
        """The two rivals that were named last."""
        rival = rival_of(tuple(self.named[-1:]), self.named)
        return (rival, self.named[-1]) if rival else ()

    def _left_out(self) -> list[Scope]:
        """What "the rest" may be the rest of: what was excepted, all that was named, or the last subject."""
        excepted = [name.names for name in self.subject if isinstance(name, Without)]
        named = (
            tuple(name for name in names if isinstance(name, Label | Places)) for names in (self.named, self.subject)
        )
        return excepted or [names for names in named if names]

    def note(self, clause: Clause, parties: Sequence[Party], subject: Scope) -> None:
        tokens = clause.tokens
        self.named += [name for party in parties for name in party.names if not isinstance(name, Without | Statistic)]
        del self.named[:-REMEMBERED]
        if terms := tuple(token.sense for token in tokens if token.is_term):
            self.terms = tuple(dict.fromkeys(terms if self.terms_are_old else self.terms + terms))[-REMEMBERED:]
            self.terms_are_old = False
        waiting = tuple(token for token in tokens if token.is_term or token.has("per"))
        self.preamble = () if any(token.is_figure for token in tokens) else waiting or self.preamble
        if clause.about is None:
            self.last, self.reference = tokens, names_of(parties, "reference") or self.reference
            self._note_subject(subject, tokens)

    def _note_subject(self, subject: Scope, tokens: Sequence[Token]) -> None:
        has_figure = any(token.is_figure for token in tokens)
        if has_figure and labels_of(subject):  # "East averages 90" goes on about East
            subject = tuple(name for name in subject if not isinstance(name, Statistic))
        if picks_rows(subject) or (subject and has_figure and not self.in_sentence):
            self.nested = inherit(subject, self.nested if self.in_sentence else self.subject)
            self.subject, self.in_sentence = inherit(inherit(subject, self.topic), times_of(self.subject)), True
        elif subject:
            self.subject, self.nested = inherit(subject, self.subject), inherit(subject, self.nested)
        elif has_figure and any_has(tokens, "whole"):
            self.subject = self.nested = times_of(self.subject)
        if not has_figure and len(members(subject)) == 1 and not any_has(tokens, "highest", "lowest"):
            self.topic = inherit(subject, self.topic)
