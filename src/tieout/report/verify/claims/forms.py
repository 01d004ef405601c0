"""Chooses, from the words around a figure, how it may have been derived. Nothing else is tried."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import Literal

from tieout.report.verify.claims.parties import DIRECTIONS, direction_of
from tieout.report.verify.words import Cue, words
from tieout.report.verify.words.lexicon import Strength
from tieout.report.verify.words.numbers import Number
from tieout.report.verify.words.tokens import EDGE, Token, any_has

Form = Literal["level", "count", "difference", "growth", "points", "share", "ratio", "quotient"]
Kind = Literal["level", "change", "either"]

CHANGE_FORMS: tuple[Form, ...] = ("difference", "growth", "points")
CHANGES: tuple[Cue, ...] = (*DIRECTIONS, "growth", "gap", "periodic")


@dataclass(frozen=True)
class Setting:
    """A figure among its words, up to the figures on either side."""

    at: int
    start: int
    """The indexes, in the clause, of the figure and of its first word."""
    before: tuple[Token, ...]
    token: Token
    after: tuple[Token, ...]
    earlier: Sequence[Token]
    """What led up to `before`, in this sentence."""
    counts_rows: bool
    listed: tuple[int, int] | None
    """Its place in a list of figures, and the length of that list."""

    @cached_property
    def around(self) -> tuple[Token, ...]:
        return (*self.before, self.token, *self.after)

    @cached_property
    def suffix(self) -> Token | None:
        """The word of change that the figure leads up to, as in "5 orders more" and 5% 的增长."""
        between = list(takewhile(_is_filler, self.after))
        word = self.after[len(between)] if len(between) < len(self.after) else None
        return word if word and word.has(*CHANGES) else None

    @cached_property
    def kind(self) -> Kind:
        """Whether the figure is a value or a change in one."""
        last = self.before[-1:]
        if any_has(last, "owns", "pronoun", "from") or (any_has(last, "versus") and not any_has(last, "more", "less")):
            return "level"
        if self.suffix and self._suffix_is_its_own():
            return "change"
        at = max((at for at, token in enumerate(self.before) if token.has(*CHANGES)), default=None)
        if at is None:
            if (
                self.token.has(*DIRECTIONS)
                or any_has(self.after, "gap")
                or (any_has(last, "by") and any_has(self.earlier, *CHANGES))
            ):
                return "change"
            return "either" if any_has(self.after, *CHANGES) or any_has(self.before, "versus") else "level"
        word, between = self.before[at], self.before[at + 1 :]
        if any_has(last, "to") and word.has("growth"):  # growth slowed to 2%
            return "either"
        if len(between) > 1 and between[-2].has("colon") and between[-1].is_term:  # the best growth: sales 90
            return "either"
        if any_has(last, "by") or word.has("gap", "growth"):
            return "change"
        if len(between) > 2 and between[-1].has("is") and between[-2].name and between[-3].has("to"):
            return "change"  # the drop from July to August was 90
        if any_has(between, "to") and word.has("rise", "fall"):
            return "level"
        owned = len(between) > 1 and between[-1].has("of", "is", "colon") and between[-2].is_term
        leads = word.has("highest") and not between
        return "either" if owned or leads or any_has(between, "to", "at", "colon", "dash") else "change"

    def _suffix_is_its_own(self) -> bool:
        """Not so in "sales of 90 beat South", or in 以 90 万领先, where it is the verb of the sentence."""
        if self.suffix and self.suffix.text.isascii():
            return not any_has(self.before[-1:], "of", "at") or self.suffix.has("versus")
        return any_has(self.after[:1], "owns") and self.suffix is self.after[1]

    @property
    def compares(self) -> bool:
        return self.kind != "level"

    @property
    def direction(self) -> int:
        own = (
            direction_of([self.token])
            or direction_of([self.suffix] if self.suffix else [])
            or direction_of(self.before)
        )
        is_multiple = self.token.number and self.token.number.unit == "times"
        carried = 0 if is_multiple or any_has(self.around, *CHANGES) else direction_of(self.earlier)
        return own or direction_of(self.after) or carried

    @property
    def is_whole(self) -> bool:
        return any_has((*self.before[-3:], *self.after[:2]), "total", "whole") or any_has(self.before[-1:], "of")

    @cached_property
    def unit_term(self) -> Token | None:
        """The measure that the figure is in, as in "12 orders", "5 more orders" and "35% of all sales"."""
        for at, token in enumerate(self.after[:4]):
            following = self.after[at + 1] if at + 1 < len(self.after) else EDGE
            if token.is_term and token.text.isascii() and following.sense.strength == Strength.COUNTER:
                continue  # sales transactions
            if token.name and not at and following.sense.strength == Strength.COUNTER:
                continue  # 12 online orders
            is_own_unit = token.is_term and (token.has("duration") or token.text in words().measured_in)
            if token.sense.strength > Strength.HINT or is_own_unit:
                # In Chinese, what directly follows a figure and is no counter starts the next phrase.
                is_unit = at or token.text.isascii() or token.sense.strength == Strength.COUNTER
                in_money = self.token.number and self.token.number.money and token.sense.money is False
                return token if is_unit and not in_money else None
            if not token.has("in", "of", "owns", "total", "whole", "classifier", "more", "less") or token.has(
                "from", "versus"
            ):
                return None
        return None

    @cached_property
    def divisor(self) -> Token | None:
        """The measure after "per", or the thing that an average is of."""
        for token, following in zip(self.around, (*self.around[1:], self.token), strict=True):
            if token.has("per", "mean") and token.is_term:
                return token
            if token.has("per", "mean") and following.sense.strength == Strength.COUNTER:
                return following
        return None


def _is_filler(token: Token) -> bool:
    return not token.has(*CHANGES) and (token.is_term or token.has("in", "of", "owns", "classifier", "dash", "clock"))


def forms_of(number: Number, setting: Setting) -> tuple[Form, ...]:
    if setting.counts_rows:  # 订单有 90 条 may count orders that a column has counted already
        counted = any(token.sense.strength == Strength.COUNTER for token in setting.before[-2:])
        return ("count", "level") if counted else ("count",)
    match number.unit:
        case "points":
            return ("points",) if setting.compares or any_has(setting.earlier, *CHANGES) else ("share",)
        case "times":  # "ordered 90 times" compares nothing
            return ("ratio",) if setting.after[1:] or number.step != 1 or number.spelled else ("ratio", "level")
        case "fold":  # 增长了 2 倍 is three times as much
            return ("growth",) if setting.kind == "change" else ("ratio",)
        case "percent":
            return _percent_forms(number, setting)
        case "plain":
            return _plain_forms(number, setting)


def _percent_forms(number: Number, setting: Setting) -> tuple[Form, ...]:
    around = setting.around
    of_share = any_has(around, "share") and not any_has(setting.before, "versus", "more", "less")
    if setting.kind == "change":
        return ("points", "growth") if any_has(around, "share") else ("growth",)
    if of_share or any_has(setting.after[:1], "of"):
        return "share", "level"
    if setting.kind == "either" or number.signed:
        return "growth", "level", *(() if number.signed or any_has(around, "versus") else ("share",))
    if any_has(setting.earlier, *CHANGES) and not any(token.is_term or token.has("in", "to") for token in around):
        only_growth = any(token.number for token in setting.earlier)
        return (
            ("growth", "level")
            if only_growth and not any_has(setting.earlier, "share")
            else ("growth", "share", "level")
        )
    return "share", "level"


def _plain_forms(number: Number, setting: Setting) -> tuple[Form, ...]:
    around = setting.around
    if setting.kind == "change":
        return ("difference", "growth") if any_has(around, "growth") and abs(number.value) < 1 else ("difference",)
    forms: list[Form] = ["quotient"] if setting.divisor else ["level"]
    restates = all(token.is_unknown for token in setting.before) and any_has(setting.earlier, *CHANGES)
    if setting.kind == "either" or number.signed or restates:
        forms.append("difference")
    if any_has(around, "ratio"):
        forms.append("ratio")
    if any_has(around, "share") and abs(number.value) <= 1:
        forms.insert(0, "share")
    if number.bare:
        forms.append("count")
    return tuple(forms)
