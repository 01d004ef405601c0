"""The rules are data, so these tests do for them what a type checker does for code."""

from dataclasses import fields
from importlib.resources import files as files_of
from inspect import signature

import pytest

from tieout.questions.grammar.loader import FUNCTIONS, Capture, load_grammar
from tieout.questions.grammar.patterns import TYPES, PatternReader
from tieout.questions.messages import MESSAGES
from tieout.questions.slots import Slots
from tieout.questions.words import common_words

RULES = [rule for blocks in load_grammar().stages.values() for block in blocks for rule in block]
FROM_CODE = {"number", "edge", "text", "phrase", "zh", "spaced", "used", "date", "integer", "digits", "dotted"}
FROM_PROJECT = {
    "as_verb",
    "by_verb",
    "making",
    "named_period",
    "rule",
    "event",
    "deed",
    "name_part",
    "short_name",
    "paying",
    "key_of",
    "also_table",
    "masked",
    "echo",
    "headcount",
    "side_word",
    "plain_verb",
}


def with_action(*actions):
    return [rule for rule in RULES if rule.action in actions]


def captures(rule):
    elements = (element for pattern in (rule.pattern, *rule.required) for element in pattern.elements)
    return sum(any(option.captured for option in element.options) for element in elements)


def test_every_class_that_a_pattern_names_can_occur():
    listed = {name for word in common_words().values() for name in word.classes}
    made = {each.name for rule in RULES for each in rule.settings if each.prefix == "+" or rule.action == "as"}
    patterns = (pattern for rule in RULES for pattern in (rule.pattern, *rule.required, *rule.forbidden))
    options = (option for pattern in patterns for element in pattern.elements for option in element.options)
    named = {feature.partition(":")[0] for option in options for feature in option.required | option.forbidden}
    assert {
        name for name in named if "." not in name
    } - listed - made - TYPES.keys() - FROM_CODE - FROM_PROJECT == set()


def test_no_mark_is_hidden_by_an_attribute_of_the_same_name():
    marks = {each.name for rule in with_action("mark") for each in rule.settings if each.prefix == "+"}
    assert marks & load_grammar().attributes["noun"] == set()


def test_every_slot_is_filled_by_a_rule_and_no_rule_fills_another():
    slots = {f"{section.name}.{slot.name}" for section in fields(Slots) for slot in fields(section.default)}
    assert {rule.settings[0].name for rule in with_action("fill")} == slots


def test_every_function_is_called_with_arguments_that_it_takes():
    calls = [(call.function, len(call.arguments)) for rule in RULES for call in rule.predicates]
    for rule in with_action("build"):
        name, *arguments = (each.name for each in rule.settings if not each.prefix)
        calls.append((FUNCTIONS[name], len(arguments) or captures(rule)))
    for function, count in calls:
        signature(function).bind("context", *range(count))
    assert {function for function, _ in calls} == set(FUNCTIONS.values())


def test_every_numbered_capture_exists():
    for rule in RULES:
        terms = [term for each in rule.settings for term in each] + [
            term for call in rule.predicates for term in call.arguments
        ]
        assert all(term.number <= captures(rule) for term in terms if isinstance(term, Capture)), rule.settings


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_reason_to_decline_has_a_message(language):
    reasons = {rule.settings[0].name for rule in with_action("decline")}
    assert reasons - MESSAGES.entry("decline", language).keys() == {"unknown_words"}


@pytest.mark.parametrize(
    ("pattern", "matches"),
    [
        ("a b", [(0, 1, 2)]),
        ("a b? c", [(0, 1, 2, 3), (3, 4, 4, 5)]),
        ("a !b", [(3, 4, 5)]),
        ("b|c+ a", [(1, 3, 4), (2, 3, 4)]),
        ("b ... c", [(1, 2, 2, 3), (1, 2, 4, 5)]),
        ("c(x)", [(4, 5)]),
        ("c(!x)", [(2, 3)]),
        ("c @ c", [(2, 3, 4, 5)]),
    ],
)
def test_patterns(pattern, matches):
    tokens = [frozenset(["text", *classes]) for classes in ("a", "b", "c", "a", "cx")]
    assert list(PatternReader().read(pattern).search(tokens, target=(3, 4))) == matches


def test_no_set_of_tokens_has_the_name_of_a_word_class():
    files = files_of("tieout.questions.grammar").joinpath("rules").rglob("*.grammar")
    defined = {
        line.split()[1] for file in files for line in file.read_text("utf-8").splitlines() if line[:7] == "define "
    }
    assert defined
    assert defined.isdisjoint(name for word in common_words().values() for name in word.classes)
