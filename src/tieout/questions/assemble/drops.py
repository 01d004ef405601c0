"""The parts of the previous query that a follow-up takes away: 不分渠道, "remove the filter"."""

from typing import Any

from tieout.questions.assemble.clause import Clause
from tieout.questions.assemble.draft import Draft
from tieout.questions.phrases import EDGE, Noun, Token, Unreadable

DROPPING = ("except", "undivided", "unlimited", "instead_of")
CLEARED: dict[str, dict[str, Any]] = {
    "against": {"compare": None},
    "compare": {"compare": None},
    "share": {"share": False},
    "filter_word": {"filters": (), "segments": (), "without_segments": ()},
    "limit_word": {"limit": None},
}
"""For each word that names a part, the fields that dropping it empties."""
PARTS = ("noun", "metric", "pick", "days", *CLEARED)


def read_drops(clause: Clause, draft: Draft) -> None:
    if not draft.follows:
        return
    for word in clause.find(*DROPPING, "excepted"):
        target = clause.after(word, "split", "stop") if word.has(*DROPPING) else EDGE
        if not target.has(*PARTS) and word.has("excepted"):
            target = clause.before(word, "split", "filter_word", "de")
        if target is EDGE and word.has("except") and clause.after(word).has("split"):  # "without the breakdown"
            _drop_groups(clause, draft)
            clause.use(word, *clause.find("split"))
        elif _drop(clause, draft, word, target):
            clause.use(word, target, *clause.find("filter_word", "split"))
    for token in clause.find("noun"):
        if token.noun.mark == "all" and (_drop_filters(clause, draft, token.noun) | _drop_cutoffs(draft, token.noun)):
            clause.use(token)
    if clause.find("everywhere") and (draft.query.filters or draft.query.segments):
        _drop_only_filter(draft)
    elif _asks_for_one_figure(clause):
        _drop_groups(clause, draft)


def _asks_for_one_figure(clause: Clause) -> bool:
    """After sales by district, "total refunds" may still be by district. 全公司的退款金额 is not."""
    if not (clause.find("total") and all(token.has("total", "metric") for token in clause.unused())):
        return False
    return not clause.every("metric") or bool(clause.find("everywhere")) or clause.choose(True, False)


def _drop(clause: Clause, draft: Draft, word: Token, target: Token) -> bool:
    query = draft.query
    of_filter = word.has("unlimited") or bool(clause.find("filter_word"))
    if target.has("noun"):
        return (not of_filter and _drop_group(clause, draft, word, target.noun)) or _drop_filters(
            clause, draft, target.noun
        )
    if target.has("metric"):
        draft.amend(metrics=tuple(name for name in query.metrics if name != target.metric))
    elif target.has("pick") and (of_filter or word.has("instead_of")):  # a value alone is to be excluded
        draft.amend(filters=tuple(kept for kept in query.filters if kept != target.pick.filter()))
    elif target.has("days"):
        return word.has("instead_of")
    elif target.has(*CLEARED):
        draft.amend(**next(fields for tag, fields in CLEARED.items() if target.has(tag)))
    return draft.query != query


def _drop_group(clause: Clause, draft: Draft, word: Token, noun: Noun) -> bool:
    query = draft.query
    if noun.grain and noun.grain == query.grain:
        draft.amend(grain=None, running_total=False)
    else:
        draft.amend(group_by=tuple(ref for ref in query.group_by if ref != noun.ref))
    if draft.query == query:
        return False
    if not draft.dimensions and not word.has("instead_of"):
        _drop_groups(clause, draft)
    return True


def _drop_filters(clause: Clause, draft: Draft, noun: Noun) -> bool:
    filters = draft.query.filters
    draft.amend(filters=tuple(kept for kept in filters if not noun.names(clause.known.catalog.column(kept.column))))
    return draft.query.filters != filters


def _drop_cutoffs(draft: Draft, noun: Noun) -> bool:
    """After the top three shops, "all shops" asks for the rest as well."""
    query = draft.query
    if cut := bool(query.limit or query.having) and noun.ref in (*query.group_by, query.grain):
        draft.set(limit=None, having=())
    return cut


def _drop_groups(clause: Clause, draft: Draft) -> None:
    if draft.base.limit or draft.base.having:
        raise Unreadable("sum_of_rows", *clause.every("total", "split", "undivided"))
    draft.set(group_by=(), grain=None, order=None, share=False, running_total=False)


def _drop_only_filter(draft: Draft) -> None:
    """全国呢 lifts a filter, but does not say which of several."""
    if len(draft.query.filters) != 1 or draft.query.segments:
        raise Unreadable("unclear")
    draft.set(filters=())
