"""Telling people's names from the names of firms and things, by the values alone."""

import re
from collections.abc import Callable, Collection
from functools import cache
from importlib import import_module

from tieout.catalog.sensitive.names import word_list

GIVEN_NAME_LOCALES = ("en", "en_IN", "de_DE", "es_ES", "fr_FR")
MIN_VALUES = 3
"""Fewer can look like names by chance, so each of them must."""
MIN_MIXED_SHARE = 1 / 4
"""Fewer among firms may be firms that are named after their founders."""

_CHINESE_NAME = re.compile(r"[\u4e00-\u9fff]{2,4}(?<![省市县区州色类部店])")
_HAN_ONLY = re.compile(r"[\u4e00-\u9fff]+")
_WORD = r"[^\W\d_a-z](?:[^\W\d_]|['.-])*"
_FULL_NAME = re.compile(rf"(?:{_WORD}, ?({_WORD})|({_WORD}) {_WORD})(?: {_WORD})?")
"""Its groups hold the given name of "Lee, Ann" or of "Ann Lee"."""


def are_people(values: Collection[str]) -> bool:
    if len(values) < MIN_VALUES:
        if all(map(is_chinese_name, values)):  # 周末 and 周中 begin with a surname too
            return len(values) > 1 and (len({value[0] for value in values}) > 1 or max(map(len, values)) > 2)
        are_full = all(_FULL_NAME.fullmatch(value) and may_be_person(value) for value in values)
        return len({value.split()[0] for value in values if are_full}) > 1 and any(map(_has_given_name, values))

    def share(test: Callable[[str], object]) -> float:
        return sum(bool(test(value)) for value in values) / len(values)

    if (common := share(is_chinese_name)) >= 0.5:
        return common >= 0.75 or share(_has_chinese_surname) >= 0.9
    return share(_FULL_NAME.fullmatch) >= 0.75 and share(_has_given_name) >= 0.6


def include_people(values: Collection[str]) -> bool:
    found = sum(is_chinese_name(value) or _has_given_name(value) for value in values)
    return found >= max(MIN_VALUES, MIN_MIXED_SHARE * len(values))


def may_be_person(value: str) -> bool:
    """Of a payee. Only a sign of something else rules it out: a firm's mark, an everyday word, a single word."""
    if is_firm(value):
        return False
    if not value.isascii():
        return not _HAN_ONLY.fullmatch(value) or value.startswith((*_names("zh_CN", "last_names"), *"老小阿"))
    words = re.findall("[a-z]+", value.casefold())
    is_surname = any(word.title() in _names("en", "last_names") for word in words[-1:])
    if is_surname or any(len(word) == 1 or word in _first_words() for word in words):
        return True
    return len(words) > 1 and not any({word, word.removesuffix("s")} & _everyday_words() for word in words)


def is_firm(value: str) -> bool:
    words = re.findall(r"\w+", value.casefold())
    marks = (mark for word in words for mark in ([word] if word.isascii() else [word[-1:], word[-2:]]))
    return any((mark,) in word_list("firm_marks") for mark in marks)


def is_chinese_name(value: str) -> bool:
    return len(value) < 4 and bool(_CHINESE_NAME.fullmatch(value)) and (value[0],) in word_list("surnames")


def _has_chinese_surname(value: str) -> bool:
    return bool(_CHINESE_NAME.fullmatch(value)) and value.startswith(_names("zh_CN", "last_names"))


def _has_given_name(value: str) -> bool:
    match = _FULL_NAME.fullmatch(value)
    return bool(match and (match[1] or match[2]).casefold().rstrip(".") in _first_words() and not is_firm(value))


@cache
def _first_words() -> frozenset[str]:
    """Given names, titles, and Chinese surnames in pinyin."""
    given = (name for locale in GIVEN_NAME_LOCALES for name in _names(locale, "first_names"))
    return frozenset(map(str.casefold, (*given, *_names("zh_CN", "last_romanized_names"), "Mr", "Mrs", "Ms", "Dr")))


@cache
def _everyday_words() -> frozenset[str]:
    provider = import_module("faker.providers.lorem.en_US").Provider
    return frozenset((*provider.word_list, *provider.parts_of_speech["noun"]))


@cache
def _names(locale: str, which: str) -> tuple[str, ...]:
    return tuple(getattr(import_module(f"faker.providers.person.{locale}").Provider, which))
