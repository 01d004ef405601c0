"""Words whose meaning depends on those around them."""

from collections.abc import Sequence
from dataclasses import replace

from tieout.report.verify.results.ledger import Ledger
from tieout.report.verify.scope import (
    CURRENT,
    HIGHEST,
    LOWEST,
    MEAN,
    MEDIAN,
    PREVIOUS,
    RECENT,
    YEAR_AGO,
    Label,
    Name,
    Places,
)
from tieout.report.verify.words import Cue
from tieout.report.verify.words.lexicon import GAINS, Sense
from tieout.report.verify.words.tokens import Token, any_has, with_neighbours

NAMING_CUES: dict[Cue, Name] = {
    "year_ago": YEAR_AGO,
    "previous": PREVIOUS,
    "recent": RECENT,
    "current": CURRENT,
    "mean": MEAN,
    "median": MEDIAN,
}
NEARBY = 12  # tokens


def drop_articles(tokens: Sequence[Token], _: Ledger) -> list[Token]:
    kept, definite = [], False
    for before, token, after in with_neighbours(tokens):
        if token.has("article") and before.is_figure and after.has("duration"):  # 90 a month
            kept.append(token.meaning("per"))
        elif token.has("sole") and isinstance(after.name, Label):  # only East
            kept.append(token.meaning("sole"))
        elif (
            token.name or token.is_figure or not token.has("article") or (before.is_figure and token.has("classifier"))
        ):
            kept.append(replace(token, definite=True) if definite else token)
        definite = token.has("the")
    return kept


def weigh_judgements(tokens: Sequence[Token], ledger: Ledger) -> list[Token]:
    """ "Best" and "improved" mean more of sales, and may mean less of anything else."""
    kept = list(tokens)
    for at, token in enumerate(tokens):
        if not token.has("judgement"):
            continue
        before, after = tokens[max(at - NEARBY, 0) : at], tokens[at + 1 : at + NEARBY]
        terms = [each.sense for each in (*after[:2], *reversed(before), *after) if each.is_term]
        of_growth = any_has((*before, *after), "rise", "fall", "growth") and not token.has("rise", "fall")
        if not (of_growth or (terms[0].concepts & GAINS if terms else ledger.leads_with_gain)):
            kept[at] = token.meaning("gap" if token.has("more", "less", "rise", "fall") else "vague")
    return kept


def read_examples(tokens: Sequence[Token], _: Ledger) -> list[Token]:
    """Where it opens a claim, "East and the other regions" is all of them."""
    kept = list(tokens)
    for at, token in enumerate(tokens[2:], 2):
        follows_label = token.has("rest") and tokens[at - 1].has("and") and isinstance(tokens[at - 2].name, Label)
        if follows_label and not any(each.is_figure for each in tokens[max(at - NEARBY, 0) : at]):
            kept[at] = token.meaning("etc")
    return kept


def read_words(tokens: Sequence[Token], ledger: Ledger) -> list[Token]:
    return [_read(before, token, after, ledger) for before, token, after in with_neighbours(tokens)]


def _read(before: Token, token: Token, after: Token, ledger: Ledger) -> Token:
    if token.name:
        return replace(token, name=None, sense=Sense()) if _picks_nothing(before, token.name, after, ledger) else token
    return token if token.is_figure else _as_word(before, token, after)


def _picks_nothing(before: Token, name: Name, after: Token, ledger: Ledger) -> bool:
    """As "the first 3 months", "paid orders" where all are paid, and "non-cancelled orders"."""
    if isinstance(name, Label):
        return ledger.holds_only(name) or (before.has("not") and not any(each.find(name) for each in ledger.tables))
    return isinstance(name, Places) and after.has("duration") and not after.sense.things & ledger.nouns


def _as_word(before: Token, token: Token, after: Token) -> Token:
    if token.text == "/" and before.name and after.name:  # May / online
        return token.meaning("owns")
    if token.text in ("-", "less") and isinstance(before.name, Label) and isinstance(after.name, Label):
        return token.meaning("gap")
    if token.has("over") and before.is_figure and isinstance(after.name, Label):  # 5% over South
        return token.meaning("more", *token.sense.cues)
    if token.text == "most" and before.has("stop", "comma") and not token.definite:  # most customers
        return token.meaning("vague")
    if token.text == "led by" and after.is_figure:
        return token.meaning("more", "by")
    if token.has("then") and after.has("rise", "fall"):  # before dropping 5%
        return token.meaning("but")
    ranks = token.has("highest", "lowest") and not token.has("more")
    if ranks and before.has("versus", "more", "less") and not after.is_term:  # behind the leader
        return replace(token.meaning(), name=HIGHEST if token.has("highest") else LOWEST)
    names = (name for cue, name in NAMING_CUES.items() if token.has(cue) and not token.has("periodic"))
    return replace(token, name=name) if (name := next(names, None)) else token
