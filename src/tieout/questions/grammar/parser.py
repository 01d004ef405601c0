"""Applies the grammar to one reading of a question. Rules replace tokens and fill slots; no token is ever changed."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import reduce
from operator import or_
from typing import Any, NamedTuple

from tieout.language.scripts import script_of
from tieout.questions.context import ReadingContext
from tieout.questions.grammar.loader import FUNCTIONS, Capture, GrammarRule, Setting, Term, load_grammar
from tieout.questions.grammar.patterns import TYPES, Features, PatternElement, Span, TokenPattern
from tieout.questions.phrases import Phrase, Token, Unreadable
from tieout.questions.slots import Slots

EDGE = Token({"edge": True})
"""Stands before the first token and after the last."""
MAX_REWRITES = 1000
"""In one block. More means that its rules undo each other."""
_TYPE_NAMES = {kind: name for name, kind in TYPES.items()}


class RuleMatch(NamedTuple):
    target: tuple[int, ...]
    """The tokens in square brackets. With no brackets, all that were matched, except by `!`."""
    absorbed: tuple[tuple[int, Features], ...]
    """The tokens in braces, each with the classes that the pattern asked for."""
    captures: tuple[Any, ...]

    @property
    def span(self) -> Span:
        return (self.target[0], self.target[-1] + 1) if self.target else (0, 0)

    def value(self, term: Term) -> Any:
        return self.captures[term.number - 1] if isinstance(term, Capture) else term


class QuestionParser:
    def __init__(self, question: str, tokens: Sequence[Token], context: ReadingContext) -> None:
        self._question, self._grammar = question, load_grammar()
        self._tokens: list[Token] = []
        self._known: dict[Token, Features] = {}
        self._filled: dict[str, dict[int, Any]] = {}
        self._accepted: set[Token] = set()
        self._chosen: dict[tuple[int, int], bool] = {}
        self.set_context(context)
        self._set_tokens([EDGE, *tokens, EDGE])

    @property
    def tokens(self) -> list[Token]:
        return self._tokens[1:-1]

    def set_context(self, context: ReadingContext) -> None:
        """Patterns find the context's features on the edges."""
        self._context = context
        self._known[EDGE] = frozenset(["edge", *self._attributes(context)])
        self._set_tokens(self._tokens)

    def insert(self, tokens: Iterable[Token]) -> None:
        self._set_tokens([EDGE, *sorted([*self.tokens, *tokens], key=lambda token: token.start), EDGE])

    def run(self, *stages: str) -> None:
        for block in (block for stage in stages for block in self._grammar.stages[stage]):
            for _ in range(MAX_REWRITES):
                if not any(map(self._apply, [rule for rule in block if not rule.needs & self._lacking])):
                    break
            else:
                raise Unreadable("too_many_readings")

    def slots(self) -> Slots:
        slots = Slots()
        for path, found in self._filled.items():
            section, name = path.split(".")
            values = tuple(value for _, value in sorted(found.items()))
            value = values if _collects(path) else values[0]
            slots = replace(slots, **{section: replace(getattr(slots, section), **{name: value})})
        return slots

    def unaccounted(self) -> list[Token]:
        """The tokens that mean something, and that no rule has said the query reflects."""
        return [token for token in self.tokens if token not in self._accepted and not token.has("stopword", "used")]

    def locate(self, failure: Unreadable) -> Unreadable:
        """The same failure, with the tokens in place of the phrases that it blames."""
        held = [token for token in self.tokens if any(token.phrase is part for part in failure.parts)]
        return Unreadable(failure.reason, *held, *(part for part in failure.parts if isinstance(part, Token)))

    def _apply(self, rule: GrammarRule) -> bool:
        """Whether it changed the tokens."""
        subject = str(rule.settings[0].name) if rule.settings else ""
        if rule.action == "fill" and subject in self._filled and not _collects(subject):
            return False
        for match in self._matches(rule):
            chosen = [self._tokens[at] for at in match.target]
            if rule.action == "decline":
                raise Unreadable(subject, *chosen)
            if rule.action == "accept":
                self._accepted.update(chosen)
            elif rule.action == "fill":
                value = match.captures[0] if match.captures and not rule.predicates else rule.settings[0].value
                self._filled.setdefault(subject, {})[match.span[0]] = value
                if not _collects(subject):
                    break
            elif (made := self._rewrite(rule, match)) is not None:
                self._replace(match, made)
                return True
        return False

    def _matches(self, rule: GrammarRule) -> Iterator[RuleMatch]:
        if any(not pattern.is_anchored and self._occurs(pattern, (0, 0)) for pattern in rule.forbidden):
            return
        for bounds in rule.pattern.search(self._features):
            found = self._read(rule.pattern, bounds)
            if any(pattern.is_anchored and self._occurs(pattern, found.span) for pattern in rule.forbidden):
                continue
            for match in self._satisfying(found, rule.required):
                calls = ((call, map(match.value, call.arguments)) for call in rule.predicates)
                holds = all(bool(call.function(self._context, *values)) == call.expected for call, values in calls)
                if holds and (not rule.optional or self._choose(rule, match)):
                    yield match

    def _occurs(self, pattern: TokenPattern, target: Span) -> bool:
        return not pattern.needs & self._lacking and any(pattern.search(self._features, target))

    def _satisfying(self, match: RuleMatch, required: Sequence[TokenPattern]) -> Iterator[RuleMatch]:
        """The match, extended by each way in which the `if` patterns match."""
        if not required:
            yield match
            return
        for bounds in required[0].search(self._features, match.span):
            more = self._read(required[0], bounds)
            extended = match._replace(absorbed=match.absorbed + more.absorbed, captures=match.captures + more.captures)
            yield from self._satisfying(extended, required[1:])
            if not (more.absorbed or more.captures):
                return

    def _choose(self, rule: GrammarRule, match: RuleMatch) -> bool:
        """The rules under one heading share their `settings`, and so one choice for each place."""
        place = id(rule.settings), self._tokens[match.span[0]].start
        if place not in self._chosen:
            self._chosen[place] = self._context.choose(True, False)
        return self._chosen[place]

    def _read(self, pattern: TokenPattern, bounds: Sequence[int]) -> RuleMatch:
        parts = list(zip(pattern.elements, map(range, bounds, bounds[1:]), strict=True))
        bracketed = tuple(at for element, places in parts if element.bracket == "[" for at in places)
        absorbed = tuple((at, element.names) for element, places in parts if element.bracket == "{" for at in places)
        captures = []
        for element, places in parts:
            if any(option.captured for option in element.options):
                values = tuple(self._capture(element, at) for at in places)
                captures.append(values if element.repeats else next(iter(values), None))
        target = bracketed or tuple(at for element, places in parts if not element.negated for at in places)
        return RuleMatch(target, absorbed, tuple(captures))

    def _capture(self, element: PatternElement, at: int) -> object:
        token = self._tokens[at]
        option = next(option for option in element.options if option.passes(self._features[at]))
        if not option.captured:
            return None
        if option.name == "text":
            return self._question[token.start : token.end]
        return token.phrase if option.name in (*TYPES, "phrase") else token.classes[option.name.partition(":")[0]]

    def _rewrite(self, rule: GrammarRule, match: RuleMatch) -> list[Token] | None:
        """The tokens that take the place of the match; None if the rule does not apply after all."""
        old, settings = self._tokens[slice(*match.span)], rule.settings
        if rule.action == "mark":
            new = [reduce(lambda token, each: _amended(token, each, match), settings, token) for token in old]
            is_changed = any((a.classes, a.phrase) != (b.classes, b.phrase) for a, b in zip(old, new, strict=True))
            return new if is_changed else None
        blank, made = Token({}, None, old[0].start, old[-1].end), []
        if rule.action == "build":
            name, *arguments = (match.value(each.name) for each in settings if not each.prefix)
            built: Phrase | list[Phrase] | None = FUNCTIONS[name](self._context, *arguments or match.captures)
            if built is None:
                return None
            made = [replace(blank, phrase=phrase) for phrase in (built if isinstance(built, list) else [built])]
        for setting in settings:
            if setting.prefix:
                made[-1] = _amended(made[-1], setting, match)
            elif rule.action == "as" and isinstance(setting.name, Capture):
                made.append(replace(blank, phrase=match.value(setting.name)))
            elif rule.action == "as":
                made.append(_amended(blank, setting, match))
        return made

    def _replace(self, match: RuleMatch, made: list[Token]) -> None:
        """A phrase in braces is removed. A word in braces is marked as used, and loses its other meanings."""
        places = [[token] for token in self._tokens]
        for at, names in match.absorbed:
            token = self._tokens[at]
            kept = {name: grade for name, grade in token.classes.items() if name in names or name == "stopword"}
            places[at] = [] if token.phrase else [replace(token, classes=kept | {"used": True})]
        places[slice(*match.span)] = [made]
        self._set_tokens([token for place in places for token in place])

    def _set_tokens(self, tokens: list[Token]) -> None:
        self._tokens = tokens
        self._known.update((token, frozenset(self._describe(token))) for token in tokens if token not in self._known)
        self._features = [self._known[token] for token in tokens]
        present = frozenset[str]().union(*self._features)
        self._lacking = ~reduce(or_, (self._grammar.needs_met_by.get(feature, 0) for feature in present), 0)

    def _describe(self, token: Token) -> Iterator[str]:
        yield from ("text", "phrase", *token.classes)
        yield from (f"{name}:{grade}" for name, grade in token.classes.items() if grade is not True)
        if script_of(self._question[token.start : token.end]) == "zh":
            yield "zh"
        if self._question[token.start - 1 : token.start].isspace():
            yield "spaced"
        if token.phrase:
            yield from self._attributes(token.phrase)

    def _attributes(self, holder: Phrase | ReadingContext) -> Iterator[str]:
        name = _TYPE_NAMES[type(holder)]
        yield name
        for path in self._grammar.attributes[name]:
            value: object = holder
            for step in path.split("."):
                value = value and getattr(value, step)
            if value:
                yield f"{name}.{path}"
            if value and isinstance(value, str | int):
                yield f"{name}.{path}={value}"


def _amended(token: Token, setting: Setting, match: RuleMatch) -> Token:
    """A class that a token already has keeps its grade."""
    name, value = str(setting.name), match.value(setting.value)
    if setting.prefix == ".":
        phrase: Any = token.phrase
        return replace(token, phrase=replace(phrase, **{name: value}))
    return replace(token, classes={name: value, **token.classes})


def _collects(path: str) -> bool:
    section, name = path.split(".")
    return isinstance(getattr(getattr(Slots, section), name), tuple)
