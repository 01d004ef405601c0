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
"""Fewer among suppliers may be firms that are named after their founders."""
MIN_FIRM_SHARE, MAX_FOUNDER_SHARE = 1 / 3, 1 / 20
"""Where so many of the names are plainly firms, and no more are like people's, the rest are taken for firms too."""

_CHINESE_NAME = re.compile(r"[\u4e00-\u9fff]{2,4}(?<![省市县区州色类部店])")
_HAN_ONLY = re.compile(r"[\u4e00-\u9fff]+")
_WORD = r"[^\W\d_a-z](?:[^\W\d_]|['.-])*"
_FULL_NAME = re.compile(rf"(?:{_WORD}, ?({_WORD})|({_WORD}) {_WORD})(?: {_WORD})?")
"""Its groups hold the given name of "Lee, Ann" or of "Ann Lee"."""


def are_people(values: Collection[str]) -> bool:
    if len(values) < MIN_VALUES:
        # 周末 and 周中 begin with a surname too, and Victoria Park and Victoria Falls with a given name.
        differ = len({value[:1] if is_chinese_name(value) else value.partition(" ")[0] for value in values}) > 1
        are_full = all(is_chinese_name(x) or (_FULL_NAME.fullmatch(x) and may_be_person(x)) for x in values)
        are_likely = differ and are_full and any(is_chinese_name(x) or _has_given_name(x) for x in values)
        return are_likely or (bool(values) and all(map(_is_person, values)))
    if _share(_is_person, values) > 0.5:
        return True
    if (common := _share(is_chinese_name, values)) >= 0.5:
        return common >= 0.75 or _share(_has_chinese_surname, values) >= 0.9
    titled = [value.title() if value.islower() else value for value in values]
    return _share(_FULL_NAME.fullmatch, titled) >= 0.75 and _share(_has_given_name, titled) >= 0.6


def are_firms(values: Collection[str], *, needs_marks: bool) -> bool:
    """Unless it `needs_marks` such as Ltd, a name of several words that no person has is a firm's too."""

    def is_plain(value: str) -> bool:
        is_long = " " in value if value.isascii() else len(value) > 4
        return is_firm(value) or (is_long and not needs_marks and not may_be_person(value))

    has_people = any(map(is_chinese_name, values)) or _share(_is_person, values) > MAX_FOUNDER_SHARE
    return not has_people and _share(is_plain, values) >= MIN_FIRM_SHARE


def include_people(values: Collection[str]) -> bool:
    found = sum(is_chinese_name(value) or _has_given_name(value) for value in values)
    return found >= MIN_MIXED_SHARE * len(values) and (found >= MIN_VALUES or sum(map(_is_person, values)) > 1)


def may_be_person(value: str) -> bool:
    """Of a payee. Only a sign of something else rules it out: a firm's mark, an everyday word, a single word."""
    if is_firm(value):
        return False
    if not value.isascii():
        begins_like_one = value[0] in "老小阿" or (value[0],) in word_list("surnames")
        return not _HAN_ONLY.fullmatch(value) or begins_like_one or _has_chinese_surname(value)
    words = re.findall("[a-z]+", value.casefold())
    is_surname = any(word in _surnames() for word in words[-1:])
    if is_surname or any(len(word) == 1 or (word in _first_words() and not _is_everyday(word)) for word in words):
        return True
    return len(words) > 1 and not any(map(_is_everyday, words))


def is_firm(value: str) -> bool:
    words = re.findall(r"\w+", value.casefold())
    marks = (mark for word in words for mark in ([word] if word.isascii() else [word[-1:], word[-2:]]))
    return any((mark,) in word_list("firm_marks") for mark in marks)


def is_chinese_name(value: str) -> bool:
    return len(value) < 4 and bool(_CHINESE_NAME.fullmatch(value)) and (value[0],) in word_list("surnames")


def _share(test: Callable[[str], object], values: Collection[str]) -> float:
    return sum(bool(test(value)) for value in values) / max(len(values), 1)


def _is_person(value: str) -> bool:
    """Whether its given name and its surname both show it. 华东 has a rare surname, and 黄瓜 no given name."""
    if _has_chinese_surname(value):
        given = value[2:] if value[:2] in _names("zh_CN", "last_names") else value[1:]
        is_full = is_chinese_name(value) or len(value) == 3
        return is_full and all(character in _given_characters() for character in given)
    last = value.rpartition(" ")[2].casefold()
    return _has_given_name(value) and (last in _surnames() or not _is_everyday(last))


def _is_everyday(word: str) -> bool:
    return not _everyday_words().isdisjoint((word, word.removesuffix("s")))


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
def _surnames() -> frozenset[str]:
    return frozenset(map(str.casefold, (*_names("en", "last_names"), *_names("en_US", "last_names"))))


@cache
def _given_characters() -> frozenset[str]:
    return frozenset("".join(word for entry in word_list("given_characters") for word in entry))


@cache
def _everyday_words() -> frozenset[str]:
    provider = import_module("faker.providers.lorem.en_US").Provider
    return frozenset((*provider.word_list, *provider.parts_of_speech["noun"], *provider.parts_of_speech["adjective"]))


@cache
def _names(locale: str, which: str) -> tuple[str, ...]:
    return tuple(getattr(import_module(f"faker.providers.person.{locale}").Provider, which))
