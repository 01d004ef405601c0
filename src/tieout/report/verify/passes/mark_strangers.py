"""Finds the names that neither the results nor the project know, so that the total cannot pass as Shanghai's sales."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, takewhile

from tieout.report.verify.results.ledger import Ledger
from tieout.report.verify.scope import UNKNOWN, Label, is_time
from tieout.report.verify.words import words
from tieout.report.verify.words.lexicon import Sense
from tieout.report.verify.words.tokens import EDGE, Token, any_has

NEARBY = 12  # tokens
LOOK_BACK = 40
HAN_LENGTHS = range(2, 6)


def mark_strangers(tokens: Sequence[Token], ledger: Ledger) -> list[Token]:
    """Each becomes a label that no row has."""
    kept = list(tokens)
    for start, end in reversed(list(_unknown_runs(tokens))):
        name = ledger.text[tokens[start].start : tokens[end - 1].end]
        if name.lower() not in words().ordinary and _is_name(tokens, start, end, ledger) and not ledger.may_hold(name):
            label = Label(frozenset({name}), UNKNOWN)
            kept[start:end] = [replace(tokens[start], end=tokens[end - 1].end, sense=Sense(), name=label)]
    return kept


def _unknown_runs(tokens: Sequence[Token]) -> Iterator[tuple[int, int]]:
    for unknown, run in groupby(range(len(tokens)), key=lambda at: _could_be_in_name(tokens[at])):
        if unknown:
            first, *rest = run
            yield first, first + 1 + len(rest)


def _could_be_in_name(token: Token) -> bool:
    unknown = token.sense == Sense() or token.has("place")
    return unknown and not (token.name or token.is_figure) and (token.capital or not token.text.isascii())


def _is_name(tokens: Sequence[Token], start: int, end: int, ledger: Ledger) -> bool:
    before = tokens[start - 1] if start else EDGE
    clause = list(takewhile(lambda token: not token.has("stop", "comma"), tokens[end : end + NEARBY]))
    after, second = [*clause, EDGE, EDGE][:2]
    if any(isinstance(token.name, Label) for token in (before, after)):  # it is more of a name that is known
        return False
    if any_has(tokens[start:end], "place"):
        return True
    leads_to_figure = second.is_figure and (after.has("share") or after.text.endswith("ed"))
    acts = after.text in words().verbs or after.is_verb or leads_to_figure
    last = tokens[end - 1].text
    if tokens[start].capital:
        # A capital says little at the start of a sentence, where "Shops sold" has one too.
        common = before.has("stop", "colon") and last.endswith(tuple(words().common_endings))
        if before.has("in") or after.has("owns") or (acts and not common):
            return True
        likely = not common and (after.is_term or (after.has("colon") and second.is_figure))
    else:
        owns = after.is_term or after.has("is", "owns", "colon")
        likely = end - start in HAN_LENGTHS and (acts or (owns and last in words().name_endings))
    return likely and _stands_for_a_row(tokens[max(start - LOOK_BACK, 0) : start], clause, ledger)


def _stands_for_a_row(earlier: Sequence[Token], clause: Sequence[Token], ledger: Ledger) -> bool:
    """It opens a sentence that says of nothing else whose figure this is."""
    before = earlier[-1] if earlier else EDGE
    opens = before.has("stop", "comma", "colon") or bool(before.name and is_time(before.name))
    named = any(isinstance(token.name, Label) for token in (*earlier, *clause)) or any_has(clause, "total", "whole")
    return opens and not named and any(len(table.rows) > 1 for table in ledger.tables)
