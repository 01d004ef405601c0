"""The words of a metric's name, where they stand apart: "what did repairs cost", 用了多少电 for 用电量."""

from collections.abc import Collection, Iterable

from tieout.questions.glossary import meanings, mentions
from tieout.questions.lexicon import Index, Sense, words_for
from tieout.questions.matching.verbs import stem_of
from tieout.questions.measures import Measure, the_only
from tieout.questions.words import group


def scattered_names(words: Collection[str], sums: Iterable[Measure]) -> Index:
    """If all of just one name is said, its last word stands for the metric. Each other word of a name is an `echo`."""
    said = {word: own for word in words if len(own := stems_in([word])) == 1}
    echoes = {each: [word for word, own in said.items() if own <= name_stems(each)] for each in sums}
    found: Index = {word: [Sense(None, "echo")] for own in echoes.values() for word in own}
    if named := the_only(each for each, own in echoes.items() if own[1:] and _is_spelled_out(each, stems_in(own))):
        found[echoes[named][-1]] = [Sense(named)]
    return found


def stems_in(names: Iterable[str]) -> set[str]:
    return _stems(mentions(names))


def name_stems(measure: Measure) -> set[str]:
    """Those of its own names, and of its table's."""
    return stems_in((*words_for(measure.name, measure.spec), *words_for(measure.rows.info.name, measure.rows.spec)))


def _is_spelled_out(measure: Measure, said: set[str]) -> bool:
    names = (terms for word in words_for(measure.name, measure.spec) for terms in meanings(word))
    return any(len(core) > 1 and core <= said for core in map(_stems, names))


def _stems(terms: Iterable[str]) -> set[str]:
    """What was spent on parts is the parts cost."""
    return {stem_of("cost" if term == "expense" else term) for term in terms if term not in group("generic")}
