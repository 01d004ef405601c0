"""Reads the files in `rules/`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, reduce
from inspect import isfunction
from operator import or_
from pathlib import Path
from typing import Any, Literal, NamedTuple, cast, get_args

from tieout.questions.grammar import amounts, builders, counts, dates, events, kinds, lists, predicates, weekdays
from tieout.questions.grammar.patterns import PatternReader, TokenPattern

FILES = (
    *(f"phrases/{name}" for name in ("words", "dates", "weekdays", "amounts", "dimensions")),
    *(f"parts/{name}" for name in ("metrics", "events", "unnamed", "filters", "sentence", "follow_ups", "groups")),
    *(f"parts/{name}" for name in ("periods", "shares", "thresholds", "rankings", "totals")),
    *(f"kinds/{name}" for name in ("cohorts", "averages", "balances", "comparisons", "targets")),
    *("lists", "meaning", "why"),
)
"""Where several files add rules to one stage, they do so in this order."""
FUNCTIONS: Mapping[str, Callable[..., Any]] = {
    name: function
    for module in (amounts, builders, counts, dates, events, kinds, lists, predicates, weekdays)
    for name, function in vars(module).items()
    if isfunction(function) and function.__module__ == module.__name__ and not name.startswith("_")
}

Action = Literal["drop", "as", "build", "mark", "fill", "accept", "decline"]


class Capture(NamedTuple):
    """`$1` is the value of the first element in capitals."""

    number: int


Term = Capture | str | int


class Setting(NamedTuple):
    """`name=value`. After `+` it adds a class to the token before it, and after `.` it sets a field of its phrase."""

    prefix: str
    name: Term
    value: Term


class PredicateCall(NamedTuple):
    function: Callable[..., object]
    arguments: tuple[Term, ...]
    expected: bool


class GrammarRule(NamedTuple):
    action: Action
    settings: tuple[Setting, ...]
    pattern: TokenPattern
    required: tuple[TokenPattern, ...]
    forbidden: tuple[TokenPattern, ...]
    predicates: tuple[PredicateCall, ...]
    optional: bool
    """It applies in one reading, and not in another."""
    needs: int


class Grammar(NamedTuple):
    stages: Mapping[str, Sequence[Sequence[GrammarRule]]]
    """A stage is a list of blocks. A block's rules are applied until none fits, the earlier ones first."""
    attributes: Mapping[str, set[str]]
    """For each phrase type, the attributes that rules test."""
    needs_met_by: Mapping[str, int]


@cache
def load_grammar() -> Grammar:
    patterns = PatternReader()
    stages: dict[str, list[list[GrammarRule]]] = {}
    blocks: list[list[GrammarRule]] = []
    repeats = False
    for header, lines in _paragraphs():
        match header:
            case ["define", name, "=", options]:
                patterns.definitions[name] = options
            case ["stage", name, *flags]:
                blocks, repeats = stages.setdefault(name, []), flags == ["repeat"]
            case _:
                if not (repeats and blocks):
                    blocks.append([])
                blocks[-1].extend(_rules(header, lines, patterns))
    return Grammar(stages, patterns.attributes, patterns.needs_met_by)


def _paragraphs() -> list[tuple[list[str], list[str]]]:
    """The words of each unindented line, with the indented lines below it."""
    paragraphs: list[tuple[list[str], list[str]]] = []
    for name in FILES:
        for line in (Path(__file__).parent / "rules" / f"{name}.grammar").read_text(encoding="utf-8").splitlines():
            if text := line.partition("#")[0].strip():
                if line.startswith(" "):
                    paragraphs[-1][1].append(text)
                else:
                    paragraphs.append((text.split(), []))
    return paragraphs


def _rules(header: list[str], lines: list[str], patterns: PatternReader) -> Iterator[GrammarRule]:
    if header[0] not in get_args(Action):
        raise ValueError(f"{header[0]} is not an action")
    settings = tuple(map(_setting, header[1:]))
    shared = [line for line in lines if line.split()[0] in ("if", "unless", "when", "maybe")]
    for line in (line for line in lines if line not in shared):
        written, *own = (part.strip() for part in line.split(";"))
        clauses = [clause.partition(" ") for clause in (*own, *shared)]
        pattern = patterns.read(written)
        required = tuple(patterns.read(text) for kind, _, text in clauses if kind == "if")
        yield GrammarRule(
            cast(Action, header[0]),
            settings,
            pattern,
            required,
            forbidden=tuple(patterns.read(text) for kind, _, text in clauses if kind == "unless"),
            predicates=tuple(_predicate(text) for kind, _, text in clauses if kind == "when"),
            optional=any(kind == "maybe" for kind, _, _ in clauses),
            needs=reduce(or_, (each.needs for each in required), pattern.needs),
        )


def _predicate(text: str) -> PredicateCall:
    name, *arguments = text.removeprefix("not ").split()
    return PredicateCall(FUNCTIONS[name], tuple(map(_term, arguments)), expected=not text.startswith("not "))


def _setting(text: str) -> Setting:
    prefix = text[0] if text[0] in "+." else ""
    name, _, value = text.removeprefix(prefix).partition("=")
    return Setting(prefix, _term(name), _term(value or "yes"))


def _term(text: str) -> Term:
    if text.startswith("$"):
        return Capture(int(text[1:]))
    return int(text) if text.isdecimal() else {"yes": True, "no": False}.get(text, text)
