"""Patterns over tokens: regular expressions whose letters are word classes and phrase types."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from tieout.questions.context import ReadingContext
from tieout.questions.measures import Measure
from tieout.questions.phrases import (
    BoundsPhrase,
    MetricStem,
    NounPhrase,
    NumberPhrase,
    Removal,
    SegmentPhrase,
    TimePhrase,
    ValuePhrase,
)

TYPES: dict[str, type] = {
    "metric": Measure,
    "stem": MetricStem,
    "noun": NounPhrase,
    "value": ValuePhrase,
    "segment": SegmentPhrase,
    "time": TimePhrase,
    "quantity": NumberPhrase,
    "bounds": BoundsPhrase,
    "removal": Removal,
    "context": ReadingContext,
}

Features = frozenset[str]
"""All that is true of a token: `unit`, `unit:month`, `noun`, `noun.plural`, `noun.mark=by`."""
Span = tuple[int, int]

_ELEMENT = re.compile(r"[\[{]?(?P<negated>!?)(?P<body>[^\[\]{}?*+]+)[\]}]?(?P<count>[?*+]?)[\]}]?")
_OPTION = re.compile(r"(?P<name>[\w:]+)(?:\((?P<tests>.+)\))?")


class TokenTest(NamedTuple):
    name: str
    required: Features
    forbidden: Features
    captured: bool

    def passes(self, features: Features) -> bool:
        return self.required <= features and self.forbidden.isdisjoint(features)


class PatternElement(NamedTuple):
    options: tuple[TokenTest, ...]
    """Empty for `@`."""
    names: Features
    negated: bool
    optional: bool
    repeats: bool
    lazy: bool
    bracket: str
    """The `[` or `{` that it is inside, if any."""

    def accepts(self, features: Features) -> bool:
        passed = not self.names.isdisjoint(features) and any(option.passes(features) for option in self.options)
        return passed != self.negated


class TokenPattern(NamedTuple):
    elements: tuple[PatternElement, ...]
    is_anchored: bool
    """It has an `@`."""
    needs: int
    """A bit for each element that must match. Most rules are skipped because the sentence has no token for one."""

    def search(self, tokens: Sequence[Features], target: Span = (0, 0)) -> Iterator[tuple[int, ...]]:
        """For each match, where each element starts, and where the last one ends. `@` stands for the target."""
        first = self.elements[0]
        for at, features in enumerate(tokens):
            if first.optional or not first.options or first.accepts(features):
                yield from self._match(tokens, target, at, 0)

    def _match(self, tokens: Sequence[Features], target: Span, at: int, step: int) -> Iterator[tuple[int, ...]]:
        if step == len(self.elements):
            yield (at,)
            return
        element, end = self.elements[step], at
        if element.options:
            while end < len(tokens) and (element.repeats or end == at) and element.accepts(tokens[end]):
                end += 1
            ends = range(at + (not element.optional), end + 1)
        else:
            ends = range(target[1], target[1] + (at == target[0]))
        for end in ends if element.lazy else reversed(ends):
            for rest in self._match(tokens, target, end, step + 1):
                yield at, *rest


class PatternReader:
    """Reads patterns. It keeps the grammar's definitions, and notes which attributes of each type they test."""

    def __init__(self) -> None:
        self.definitions: dict[str, str] = {}
        self.attributes: dict[str, set[str]] = {name: set() for name in TYPES}
        self.needs_met_by: dict[str, int] = defaultdict(int)
        self._needs: dict[tuple[TokenTest, ...], int] = {}
        self._element = cache(self._read_element)

    def read(self, text: str) -> TokenPattern:
        elements, needs, bracket = [], 0, ""
        for written in text.split():
            bracket = written[0] if written[0] in "[{" else bracket
            element, need = self._element(written, bracket)
            elements.append(element)
            needs |= need
            bracket = "" if "]" in written or "}" in written else bracket
        return TokenPattern(tuple(elements), "@" in text, needs)

    def _read_element(self, written: str, bracket: str) -> tuple[PatternElement, int]:
        if not (match := _ELEMENT.fullmatch("text*" if written == "..." else written)):
            raise ValueError(f"{written} is not an element of a pattern")
        bodies = match["body"].split("|") if written != "@" else ()
        options = tuple(test for body in bodies for test in self._expand(body, (), captured=False))
        element = PatternElement(
            options,
            frozenset(option.name for option in options),
            negated=bool(match["negated"]),
            optional=match["count"] in ("?", "*"),
            repeats=match["count"] in ("*", "+"),
            lazy=written == "...",
            bracket=bracket,
        )
        return element, self._need(options) if options and not (element.optional or element.negated) else 0

    def _need(self, options: tuple[TokenTest, ...]) -> int:
        if options not in self._needs:
            self._needs[options] = 1 << len(self._needs)
            for option in options:
                self.needs_met_by[min(option.required - {option.name}, default=option.name)] |= self._needs[options]
        return self._needs[options]

    def _expand(self, written: str, tests: Sequence[str], captured: bool) -> Iterator[TokenTest]:
        if not (match := _OPTION.fullmatch(written)):
            raise ValueError(f"{written} is not a word class or a phrase type")
        name, captured = match["name"].lower(), captured or match["name"].isupper()
        tests = (*tests, *(match["tests"].split(",") if match["tests"] else ()))
        if name in self.definitions:
            for option in self.definitions[name].split("|"):
                yield from self._expand(option, tests, captured)
            return
        required = (self._feature(name, test) for test in tests if test[0] != "!")
        forbidden = (self._feature(name, test[1:]) for test in tests if test[0] == "!")
        yield TokenTest(name, frozenset([name, *required]), frozenset(forbidden), captured)

    def _feature(self, name: str, test: str) -> str:
        """A test is about an attribute if the type has one of that name, and otherwise about a word class."""
        path = test.partition("=")[0]
        kind, attribute = TYPES.get(name), path.partition(".")[0]
        if kind is None or not (hasattr(kind, attribute) or attribute in kind.__annotations__):
            return test
        self.attributes[name].add(path)
        return f"{name}.{test}"
