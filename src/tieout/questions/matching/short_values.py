"""Stored values that are named in part: Deloitte for Deloitte LLP, 浙江 for 浙江省, 红包 for 微信红包."""

from tieout.catalog import Column
from tieout.language.scripts import script_of
from tieout.questions.glossary import meanings, section_of
from tieout.questions.lexicon import Lexicon
from tieout.questions.measures import names_kind
from tieout.questions.phrases import ValuePhrase
from tieout.questions.words import forms


def values_called(word: str, lexicon: Lexicon, *, is_capitalized: bool) -> list[ValuePhrase]:
    """At most one for each column. A word that is in two of a column's values may mean either, or both."""
    if not word[1:] or lexicon.knows(word) or _is_ordinary(word):
        return []
    return [
        value
        for column, (name, *others) in lexicon.values_holding(word)
        if not others and _is_short_for(word, name, column, is_capitalized=is_capitalized)
        for value in lexicon.stored_values(name)
        if value.column is column
    ]


def _is_ordinary(word: str) -> bool:
    """ "Shipping" is not the firm Shipping Ltd."""
    return any(all(section_of(term) not in (None, "places") for term in terms) for terms in meanings(word))


def _is_short_for(word: str, name: str, column: Column, *, is_capitalized: bool) -> bool:
    if name.startswith(word):
        rest = name.removeprefix(word)
        if script_of(word) == "zh":
            return rest in forms("name_ending")
        is_name = is_capitalized and not any(map(section_of, meanings(word)[0]))
        return not rest[0].isalnum() and (is_name or rest.strip(" ,.") in forms("name_ending"))
    # 华为手机 is one phone among others, so only a kind of record may go by its last word.
    first = name.removesuffix(word)
    is_last_word = script_of(word) == "zh" and first != name and len(first) > 1 and len(word) > 1
    return is_last_word and names_kind(column) and not first.startswith((*forms("negative"), *forms("other")))
