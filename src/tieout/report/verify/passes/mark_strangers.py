"""Marks the subjects that the results do not have, so that the total cannot pass as Shanghai's or as "weekend sales".

A suspect word is cleared if the results account for it. Otherwise it becomes a label that no row has.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tieout.language.scripts import script_of
from tieout.report.verify.passes.suspects import suspects
from tieout.report.verify.results.ledger import Ledger
from tieout.report.verify.scope import UNKNOWN, Label
from tieout.report.verify.words import words
from tieout.report.verify.words.lexicon import Sense, fold, slices, stem
from tieout.report.verify.words.tokens import Token, any_has, split_after


def read_label_forms(tokens: Sequence[Token], ledger: Ledger) -> list[Token]:
    def read(token: Token) -> Token:
        could_be = token.is_unknown and token.text.isascii() and len(token.text) > 3
        labels = ledger.vocabulary.labels_with(token.text) if could_be else ()
        return next((replace(token, name=each) for each in labels if stem(min(each.values)) == stem(token.text)), token)

    return list(map(read, tokens))


def mark_strangers(tokens: Sequence[Token], ledger: Ledger) -> list[Token]:
    return [token for sentence in split_after(tokens, "stop") for token in _in_sentence(sentence, ledger)]


def _in_sentence(sentence: list[Token], ledger: Ledger) -> Iterator[Token]:
    """Only the phrases that bear on a figure are searched, and a heading or a table's cell, which may lead to one."""
    has_figure, is_heading = any(token.is_figure for token in sentence), not any_has(sentence, "stop", "comma")
    has_subject = any(isinstance(token.name, Label) and not ledger.holds_only(token.name) for token in sentence)
    for phrase in split_after(sentence, "comma", "but"):
        bears = phrase[0].is_preposition or any(token.is_figure or token.is_term for token in phrase)
        if (bears and has_figure) or is_heading:
            for start, end in reversed(suspects(phrase, opens=phrase[0] is sentence[0], has_subject=has_subject)):
                if label := _label(phrase[start:end], ledger):
                    phrase[start:end] = [replace(phrase[start], end=phrase[end - 1].end, sense=Sense(), name=label)]
        yield from phrase


def _label(run: Sequence[Token], ledger: Ledger) -> Label | None:
    """The one label that the words are a part of, or a stranger's. None if they are cleared."""
    vocabulary, name = ledger.vocabulary, ledger.text[run[0].start : run[-1].end]
    if run[0].has("full_year"):
        return Label(frozenset({name}), UNKNOWN) if all(each.dating.is_part_of_year for each in ledger.tables) else None
    word = fold(name)
    twins = next((group for group in slices() if word in group), [word])
    if any(map(vocabulary.explains, twins)):
        return None
    if labels := {label for twin in twins for label in vocabulary.labels_with(twin)}:
        return labels.pop() if len(labels) == 1 else None
    is_name = run[0].capital or run[0].has("slice") or word[-1] in words().name_endings
    if vocabulary.may_be_filter(word, is_name=is_name) or not (is_name or vocabulary.speaks(script_of(word))):
        return None
    return Label(frozenset({name}), UNKNOWN)
