"""Rewrite rules over tokens.

A pattern lists tags. `a|b` is either, `a?` is optional, and `!a` is a neighbour that lacks the tag. Only the part in
brackets is replaced, or all of it if there are none. The rule's function is given the value of each tag written in
capitals, and returns the tags of the new token, a list of them for several tokens, or None to let the tokens be.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, TypeVar

from tieout.questions.choices import Chooser
from tieout.questions.days import Days
from tieout.questions.phrases import EDGE, Tags, Token


@dataclass(frozen=True)
class Setting:
    today: date
    choose: Chooser
    chinese: bool = False
    """Then 3/5 is surely in March."""
    asked: Days | None = None
    """The period of the previous question."""


Action = Callable[..., Tags | list[Tags] | None]
A = TypeVar("A", bound=Action)


@dataclass(frozen=True)
class _Element:
    tags: tuple[str, ...]
    optional: bool
    negated: bool
    wanted: bool
    replaced: bool

    def value(self, token: Token | None) -> Any:
        return next((token.tags[tag] for tag in self.tags if tag in token.tags), None) if token else None


class _Rule:
    def __init__(self, pattern: str, action: Action) -> None:
        self.action = action
        self.elements = list(_elements(pattern))
        self.needs = [set(element.tags) for element in self.elements if not (element.optional or element.negated)]

    def rewrite(self, tokens: list[Token], setting: Setting) -> bool:
        """Apply it at the first place where it fits. The tokens begin and end with EDGE."""
        for at in range(len(tokens)):
            for matched in self._matches(tokens, at, 0):
                pairs = list(zip(self.elements, matched, strict=True))
                made = self.action(setting, *(element.value(token) for element, token in pairs if element.wanted))
                if made is not None:
                    gone = [token for element, token in pairs if element.replaced and token]
                    first = tokens.index(gone[0])
                    new = made if isinstance(made, list) else [made]
                    tokens[first : first + len(gone)] = [Token(tags, gone[0].start, gone[-1].end) for tags in new]
                    return True
        return False

    def _matches(self, tokens: Sequence[Token], at: int, step: int) -> Iterator[tuple[Token | None, ...]]:
        if step == len(self.elements):
            yield ()
            return
        element = self.elements[step]
        if at < len(tokens) and tokens[at].tags.keys().isdisjoint(element.tags) == element.negated:
            for rest in self._matches(tokens, at + 1, step + 1):
                yield tokens[at], *rest
        if element.optional:
            for rest in self._matches(tokens, at, step + 1):
                yield None, *rest


class Stage:
    """Rules that are applied until none fits. Where two fit, the one written first goes first."""

    def __init__(self) -> None:
        self._rules: list[_Rule] = []

    def rule(self, *patterns: str) -> Callable[[A], A]:
        def register(action: A) -> A:
            self._rules.extend(_Rule(pattern, action) for pattern in patterns)
            return action

        return register

    def apply(self, tokens: Sequence[Token], setting: Setting) -> list[Token]:
        padded = [EDGE, *tokens, EDGE]
        while True:
            present = {tag for token in padded for tag in token.tags}
            possible = (rule for rule in self._rules if not any(map(present.isdisjoint, rule.needs)))
            if not any(rule.rewrite(padded, setting) for rule in possible):
                return padded[1:-1]


def _elements(pattern: str) -> Iterator[_Element]:
    inside = "[" not in pattern
    for written in pattern.split():
        inside = inside or written.startswith("[")
        name = written.strip("[]")
        negated = name.startswith("!")
        tags = tuple(name.strip("!?").lower().split("|"))
        yield _Element(tags, name.endswith("?"), negated, name.isupper(), inside and not negated)
        inside = inside and not written.endswith("]")
