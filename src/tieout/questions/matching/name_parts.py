"""Names that are said in part: "distance" for distance_km, 面积 for 建筑面积, "fuel cost" for fuel_logs.total_cost."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from tieout.catalog import Catalog, Table
from tieout.language.scripts import script_of
from tieout.questions.glossary import Terms, meanings, mentions, section_of
from tieout.questions.lexicon import Sense, words_for
from tieout.questions.measures import Measure
from tieout.questions.phrases import NounPhrase
from tieout.questions.words import classes_of, forms, group

FIGURE_ENDINGS = ("score", "time", "duration")
DIMENSIONS = {("distance",), ("weight",), ("duration",)}
"""What a unit alone says that it measures."""


class Match(NamedTuple):
    sense: Sense
    is_sure: bool
    """Otherwise the words that were left out may make it another thing, as with cost and shipping cost."""


class _Name(NamedTuple):
    core: Terms
    owner: frozenset[str]
    """The terms for its table, which may be added before it or left out."""
    terms: Terms
    sense: Sense


class NameParts:
    def __init__(self, names: Iterable[tuple[Terms, Sense]], catalog: Catalog) -> None:
        owners = {
            name: frozenset(mentions(words_for(each.info.name, each.spec))) for name, each in catalog.tables.items()
        }
        self._by_last_term: dict[str, list[_Name]] = defaultdict(list)
        for terms, sense in (each for each in names if each[0]):
            match sense.phrase:
                case Measure() as measure if measure.summed and not measure.is_part:
                    owner, cores = owners[measure.table], _cores(terms, *FIGURE_ENDINGS, *_implied_ending(terms))
                    if measure.is_duration and not any(not _is_unit(core[0]) for core in cores):  # downtime.minutes
                        cores = [core for each in meanings(measure.table) for core in _cores(each, "records", "event")]
                case NounPhrase(subject=Table() as table) if not table.base:
                    # royalty_payments are royalties, but product_reviews are no products.
                    is_of_things = section_of(terms[0]) in ("people", "things") and terms[-1] != "log"
                    owner, cores = frozenset(), _cores(terms, *("records", "money", "单") * (not is_of_things))
                case NounPhrase(is_table=False) as noun if not catalog.tables[noun.table].base:
                    owner, cores = (
                        owners[noun.table],
                        _cores(terms, *FIGURE_ENDINGS * noun.is_number, *_implied_ending(terms)),
                    )
                case _:
                    continue
            for core in cores:
                self._by_last_term[core[-1]].append(_Name(core, owner, terms, sense))

    def matches(self, word: str) -> list[Match]:
        """A name with nothing of its own left out comes before the others."""
        found = [
            (name, left_out)
            for terms in meanings(word)
            if _is_one_name(terms)
            for said in _cores(terms)
            for name in self._by_last_term.get(said[-1], ())
            if (left_out := _left_out(said, name)) is not None and _agrees(terms, name)
        ]
        found = [each for each in found if not each[1]] or found
        sums = (name.sense.phrase.summed for name, _ in found if isinstance(name.sense.phrase, Measure))
        summed = [NounPhrase(each.column) for each in sums if each]
        found = [each for each in found if each[0].sense.phrase not in summed]  # the metric stands for its column
        is_sure = all(_is_harmless(left_out, name) for name, left_out in found)
        return list(dict.fromkeys(Match(name.sense, is_sure) for name, _ in found))


def _is_one_name(terms: Terms) -> bool:
    """It takes in no word that the grammar needs, such as the "list" of "list tickets" or "number of"."""
    is_open = not terms or terms[0] in group("generic") or terms[-1] in ("的", "总")
    return not is_open and {"table", "plain"}.isdisjoint(terms) and terms[-1] != "of"


def _cores(terms: Terms, *endings: str) -> list[Terms]:
    """Without its generic terms; then also without its unit, or such an ending: the 报修 of 报修工单."""
    core = tuple(term for term in terms if term not in group("generic"))
    has_ending = endings and core[1:] and ({core[-1], section_of(core[-1])} & {*endings} or _is_unit(core[-1]))
    return [
        each
        for each in (core, core[:-1] if has_ending else ())
        if each and (each[1:] or each[0][1:] or terms[1:] == ("count",))
    ]


def _implied_ending(terms: Terms) -> Terms:
    """A freight charge is freight, a destination country a destination, and a recipient organisation a recipient."""
    first, last = terms[0], terms[-1]
    is_charge = last in ("fee", "cost") and first in group("extras")
    is_place = last in group("places") and first in ("origin", "destination")
    return (last,) if is_charge or is_place or (last == "company" and section_of(first) == "people") else ()


def _is_unit(term: str) -> bool:
    return term.isdigit() or (term.isascii() and bool(classes_of(term) & {"scale", "unit"}))


def _left_out(said: Terms, name: _Name) -> Terms | None:
    """What the name has before the words that were said. None if they are not its end, or it singles some rows out."""
    for start in range(len(said)):
        rest = said[start:]
        if name.core[-len(rest) :] == rest and name.owner.issuperset(said[:start]):
            left_out = tuple(term for term in name.core[: -len(rest)] if term not in name.owner)
            is_other = any(
                section_of(term) == "states" or term in forms("other") + forms("negative") for term in left_out
            )
            return None if is_other else left_out
    return None


def _agrees(terms: Terms, name: _Name) -> bool:
    """The stock value is not the stock, nor the refund count the refunds."""
    phrase = name.sense.phrase
    is_number = isinstance(phrase, Measure) or (isinstance(phrase, NounPhrase) and phrase.is_number)
    if not is_number and not {"的", "of"}.isdisjoint(terms):
        return False
    return all(form.isdisjoint(terms) or not form.isdisjoint(name.terms) for form in ({"count", "number"}, {"amount"}))


def _is_harmless(left_out: Terms, name: _Name) -> bool:
    """The country of a card's address is the country. The rows of student_courses are not the courses."""
    phrase, sections = name.sense.phrase, set(map(section_of, left_out))
    if isinstance(phrase, NounPhrase) and not phrase.is_table:
        return not (phrase.is_number and sections & {"money", "figures"})
    if isinstance(phrase, Measure):
        is_known = section_of(name.core[-1]) or "amount" in name.terms or name.core[-1] in forms("charge")
        is_plain = script_of(name.core[-1]) == "zh" and not (is_known or phrase.currency or sections - {None})
        return not left_out or is_plain or (_is_unit(name.core[-1]) and left_out in DIMENSIONS)
    return not left_out or not (sections & {"money", "figures"} or section_of(name.core[-1]) in ("people", "things"))
