"""Columns that say yes or no, such as is_active or 是否回款, whose name stands for the rows that say yes."""

from collections.abc import Iterator, Sequence

from tieout.catalog import Column
from tieout.questions.glossary import Terms, meanings, mentions, section_of
from tieout.questions.lexicon import words_for
from tieout.questions.phrases import ValuePhrase

YES_AND_NO = {"yes": "no", "y": "n", "true": "false", "t": "f", "1": "0", "是": "否", "有": "无"}
OPENINGS = (("是", "否"), ("有", "无"), ("is",), ("has",), ("ha",), ("有",), ("已",))


def flag_entries(column: Column, stored: Sequence[str]) -> Iterator[tuple[Terms, ValuePhrase]]:
    """Its values show that it is one. Of a whole number whose values are not known, the name must."""
    values = {value.casefold() for value in (*stored, *column.spec.values)}
    is_sure = column.kind == "boolean" or any(values == {*pair} for pair in YES_AND_NO.items())
    if any(column.spec.values.values()) and values & {"0", "1"}:
        yes = [code for code, words in column.spec.values.items() if not YES_AND_NO.keys().isdisjoint(words)]
        is_sure = len(yes) == 1  # a comment says what the codes mean, and 0 may be the yes
    else:
        yes = [value for value in dict.fromkeys((*stored, *column.spec.values)) if value.casefold() in YES_AND_NO]
    if not (is_sure or (column.kind == "integer" and not values)):
        return
    is_set = ValuePhrase(column, (True,) if column.kind == "boolean" else tuple(yes))
    names = [*words_for(column.name, column.spec)]
    if column.name[:2].casefold() == "is" and "states" in map(section_of, mentions([column.name[2:]])):
        names.append(f"is {column.name[2:]}")  # run together, as in isoverdue
    for whole in dict.fromkeys(terms for word in names for terms in meanings(word)):
        terms = without_opening(whole[:-1] if whole[-1:] == ("flag",) else whole)
        if not terms:
            continue
        if is_sure and (terms != whole or section_of(terms[-1]) != "things"):  # nothing is "gender" or "type"
            yield terms, is_set
            if terms[:-1] == ("payment",) and section_of(terms[-1]) == "states":  # an invoice is overdue with it
                yield terms[-1:], is_set
        elif not is_sure and (terms != whole or (len(terms) == 1 and section_of(terms[0]) == "states")):
            yield terms, ValuePhrase(column, (0,), ">")


def without_opening(terms: Terms) -> Terms:
    opening = next((each for each in OPENINGS if terms[: len(each)] == each), None)
    return without_opening(terms[len(opening) :]) if opening else terms
