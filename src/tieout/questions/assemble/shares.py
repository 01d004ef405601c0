"""Shares: which phrase is the part, and which ones make up the whole."""

from tieout.questions.assemble.clause import Clause
from tieout.questions.assemble.draft import Draft
from tieout.questions.assemble.groups import group_of
from tieout.questions.assemble.metrics import homes
from tieout.questions.assemble.roles import SHARE
from tieout.questions.phrases import Token, Unreadable
from tieout.semantic.query import Filter


def name_rates(clause: Clause) -> None:
    """退款比例 and "refund percentage" may be the refund rate, and not a share of all refunds."""
    for token in clause.every("short_name"):
        word = clause.after(token, "de")
        rates = clause.known.measures.rates_of(token.metric) if word.has("share") else ()
        if rates and (rate := clause.choose(None, *rates)):
            token.tags = {"metric": rate}
            clause.tokens.remove(word)


def read_share(clause: Clause, draft: Draft) -> None:
    if all(clause.known.measures[name].is_percent for name in draft.query.metrics):
        clause.take("percent")  # 退款率是百分之多少
    words = clause.take(*SHARE)
    if not words:
        _keep_carried_share(clause, draft)
        return
    counted = [token for token in clause.every("noun") if token not in draft.groups and not token.has("backward")]
    if counted and not (clause.every("metric", "money", "amount") or draft.follows):
        raise Unreadable("no_count", *counted)  # 金卡客户占比 may be a share of the customers
    for word in words:
        clause.use_if(clause.before(word), "marker:which")
        clause.use_if(clause.after(word), "marker:all")
    candidates = [token for token in clause.tokens if token in (*draft.picks, *draft.groups) or token.has("segment")]
    parts = _parts(clause, candidates, next((word for word in words if word.has("share_of")), words[0]))
    if parts and parts[0].has("segment"):
        _share_of_segment(clause, draft, parts[0].tags["segment"])
    elif parts and parts[0].has("pick"):
        _share_of_values(clause, draft, parts)
    elif draft.dimensions == 1 and not _keeps_some_rows(clause, draft):
        draft.set(share=True, share_of=())
    elif draft.query.filters and not (draft.dimensions or candidates):
        _set_part(draft, (clause.choose(*draft.query.filters),))
    else:
        raise Unreadable("unclear_share")
    _require_plain_whole(clause, draft, words[0])


def _require_plain_whole(clause: Clause, draft: Draft, word: Token) -> None:
    """The whole keeps the query's filters. In 华东各渠道占全国的比例, it is meant not to."""
    whole = clause.after(word, "days")
    if not whole.has("total", "marker:all"):
        return
    for token in (token for token in draft.picks if token.pick.filter() in draft.query.filters):
        of_part = clause.precedes(token, word) and not _is_setting(clause, token)
        if of_part or whole.has("everywhere") or token.pick.op == "not_in":
            raise Unreadable("unclear_share")


def _parts(clause: Clause, candidates: list[Token], word: Token) -> list[Token]:
    """The part is what "came from" names, or else what stands nearest before the word for a share."""
    candidates = [token for token in candidates if not _is_setting(clause, token)] or candidates
    if len(candidates) < 2:
        return candidates
    before = [token for token in candidates if clause.precedes(token, word)]
    after = [token for token in candidates if token not in before]
    if sourced := [token for token in after if token.has("pick") and clause.before(token).has("source")]:
        return sourced
    values = [token for token in before if token.has("pick")]
    if len(values) > 1 and not after and word.has("share_of"):
        whole = clause.after(word, "days")
        if whole.has("total", "marker:all"):  # 华东线上占总销售额
            return values
        if whole.has("metric"):
            return clause.choose(values[-1:], values)
    # "Which region has the largest share of online sales" can be read both ways, as can "share of online by region".
    if before and not (after and before[-1].has("noun") and word.has("share_of") and not clause.is_chinese(word)):
        return before[-1:]
    return [clause.choose(*before[-1:], *after)]


def _is_setting(clause: Clause, token: Token) -> bool:
    """Such as "in East China", 在华东 and "by month": they say where the share is taken."""
    if token.has("noun"):
        return bool(token.noun.grain)
    return clause.before(token).has("in") or clause.after(token, "metric", "de").has("inside")


def _share_of_values(clause: Clause, draft: Draft, parts: list[Token]) -> None:
    """There is one part. 华东和华南的占比 may want two."""
    groups = {group_of(clause, token.pick.column) for token in parts}
    apart = {"versus"} if clause.find("total") else {"versus", "and"}
    if any(token.pick.link in apart for token in parts) or any(token.noun.ref in groups for token in draft.groups):
        raise Unreadable("unclear_share")
    _set_part(draft, tuple(token.pick.filter() for token in parts))
    if groups & set(draft.query.group_by):
        others = tuple(ref for ref in draft.query.group_by if ref not in groups)
        draft.amend(group_by=others, order=None, limit=None, having=())


def _share_of_segment(clause: Clause, draft: Draft, name: str) -> None:
    part = clause.known.metrics.segment_filters(name)
    own = homes(clause, draft)
    # From another table, a column is NULL as well where a row points at no record.
    exact = any(kept.op != "is_null" or {clause.known.catalog.column(kept.column).table} == own for kept in part)
    if not exact or name not in draft.query.segments:
        raise Unreadable("unclear_share")
    _set_part(draft, part)
    draft.amend(segments=tuple(other for other in draft.query.segments if other != name))


def _set_part(draft: Draft, part: tuple[Filter, ...]) -> None:
    draft.set(share_of=part, share=False)
    draft.amend(filters=tuple(kept for kept in draft.query.filters if kept not in part))


def _is_grouped(clause: Clause, draft: Draft, written: Filter) -> bool:
    groups = (written.column, group_of(clause, clause.known.catalog.column(written.column)))
    return any(group in draft.query.group_by for group in groups)


def _keeps_some_rows(clause: Clause, draft: Draft) -> bool:
    """Shares by channel, with only some channels kept, would be shares of the wrong whole."""
    return any(kept.op == "in" and _is_grouped(clause, draft, kept) for kept in draft.query.filters)


def _keep_carried_share(clause: Clause, draft: Draft) -> None:
    if draft.query.share and draft.picks and _keeps_some_rows(clause, draft):
        _share_of_values(clause, draft, draft.picks)
    if any(_is_grouped(clause, draft, part) for part in draft.query.share_of):
        raise Unreadable("unclear_share")
