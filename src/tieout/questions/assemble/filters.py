"""The rows that are kept or left out, and the rules that the person asks to set aside."""

from dataclasses import replace
from itertools import pairwise

from tieout.catalog import Column
from tieout.questions.assemble.clause import Clause
from tieout.questions.assemble.draft import Draft
from tieout.questions.assemble.exclusions import find_excluded
from tieout.questions.assemble.metrics import homes
from tieout.questions.assemble.roles import CONDITION, REPLACING
from tieout.questions.phrases import EDGE, Pick, Token, Unreadable
from tieout.semantic.query import Filter


def read_rules(clause: Clause, draft: Draft) -> None:
    for token in clause.find("rule"):
        before, after = clause.before(token), clause.after(token, "de", "also")
        if before.has("except") or after.has("excepted"):  # which the rule does already
            clause.use_if(before, "except")
            clause.use_if(after, "excepted", "outside")
            clause.use(token)
        elif before.has("include") or after.has("included") or clause.after(token).has("included"):
            clause.use_if(before, "include")
            clause.use(token, *clause.find("included"))
            draft.waive += (token.tags["rule"],)


def read_filters(clause: Clause, draft: Draft) -> None:
    tokens = clause.take(*CONDITION)
    if doubtful := [token for token in tokens if token.has("pick") and token.pick.doubtful]:
        raise Unreadable("unused", *doubtful)
    excluded = find_excluded(clause, tokens)
    for first, last in pairwise(tokens):
        # 华东和线上 may be both at once, either, or each.
        joints = [token for token in clause.between(first, last) if not token.has("in", "de", "noun")]
        listed = joints and all(token.has("and") and not token.has("relative") for token in joints)
        if listed and last not in excluded and not clause.before(first, "and", *CONDITION).has("relative"):
            raise Unreadable("unclear")
    for token in tokens:
        _require_plain_condition(clause, draft, token)
        clause.use_if(clause.before(token), "relative")
        if token.has("segment"):
            _add_segment(draft, token.tags["segment"], excluded=token in excluded)
        else:
            _add_pick(clause, draft, token, excluded=token in excluded)
    if draft.follows and (included := [token for token in tokens if token not in excluded]):
        _drop_displaced(clause, draft, included)


def _drop_displaced(clause: Clause, draft: Draft, tokens: list[Token]) -> None:
    """A follow-up's condition narrows the old ones, unless it stands in for one: a product for a category."""
    catalog, query, base = clause.known.catalog, draft.query, draft.base
    columns = [token.pick.column for token in tokens if token.has("pick")]
    carried = [old for old in query.filters if old in base.filters and catalog.column(old.column) not in columns]
    gone: list[Filter | str | None] = [
        old for old in carried if any(_are_nested(clause, catalog.column(old.column), new) for new in columns)
    ]
    segments = [name for name in query.segments if name in base.segments]
    if not gone and clause.every(*REPLACING) and set(base.filters) <= set(query.filters):
        gone = [clause.choose(None, *carried, *segments)]
    elif segments and clause.every("what_about") and any(token.has("segment") for token in tokens):
        gone.append(clause.choose(None, *segments))
    draft.amend(
        filters=tuple(kept for kept in query.filters if kept not in gone),
        segments=tuple(kept for kept in query.segments if kept not in gone),
    )


def _are_nested(clause: Clause, old: Column, new: Column) -> bool:
    return clause.known.settles(old, new.table) or clause.known.settles(new, old.table)


def _require_plain_condition(clause: Clause, draft: Draft, token: Token) -> None:
    """Not 只在线上购买人数 or "online-only customers", who bought nowhere else; nor a bound in another currency."""
    measures, before, after = clause.known.measures, clause.before(token), clause.after(token)
    described = clause.after(after) if after.has("only") else EDGE
    nowhere_else = described.has("metric") or (before.has("in") and clause.before(before).has("only"))
    counts_people = any("distinct" in measures[name].kinds for name in draft.query.metrics)
    if (nowhere_else and counts_people) or (described.has("noun") and not described.noun.mark):
        raise Unreadable("unclear")
    if (size := token.tags.get("bounded")) and size.is_money and size.unit not in measures.units():
        raise Unreadable("wrong_unit", token)


def _add_segment(draft: Draft, name: str, *, excluded: bool) -> None:
    """A follow-up may turn a segment round. A question that has it both ways is refused by the metrics."""
    query, base = draft.query, draft.base
    inside = [other for other in query.segments if not (other == name and other in base.segments)]
    outside = [other for other in query.without_segments if not (other == name and other in base.without_segments)]
    (outside if excluded else inside).append(name)
    draft.amend(segments=tuple(inside), without_segments=tuple(outside))


def _add_pick(clause: Clause, draft: Draft, token: Token, *, excluded: bool) -> None:
    if excluded:
        if token.pick.op != "in" or token.pick.link == "versus":
            raise Unreadable("unclear")
        token.tags = {"pick": replace(token.pick, op="not_in")}
    new, query, column = token.pick.filter(), draft.query, token.pick.column
    if column.table in homes(clause, draft) and clause.known.catalog.tables[column.table].primary_key == (column.name,):
        raise Unreadable("single_rows", token)  # "refund order 1001"
    rivals = [other for other in draft.picks if other.pick.column is column and other.pick.op == "in"]
    if new.op == "in" and rivals:
        _merge(clause, draft, rivals[0], token)
    elif new.op == "in" and any(part.column == new.column for part in query.share_of):
        draft.set(share_of=tuple(new if part.column == new.column else part for part in query.share_of))
    elif query.share_of and clause.every("what_about", *REPLACING) and clause.choose(False, True):
        draft.set(share_of=(new,))  # after the share of delivery, 学生呢
    else:
        _add_filter(clause, draft, token)


def _add_filter(clause: Clause, draft: Draft, token: Token) -> None:
    """It revises the previous question's filters on its column."""
    new, filters = token.pick.filter(), draft.query.filters
    old = [kept for kept in filters if kept.column == new.column and kept in draft.base.filters]
    others = [kept for kept in filters if kept not in old]
    excluded = new.op == "not_in"
    if old and not excluded and _sets_against(clause, token):
        new = _beside(old, token)
    elif excluded and any(value in token.pick.column.spec.groups for kept in old for value in kept.values):
        raise Unreadable("unclear")
    elif excluded and [kept.op for kept in old] == ["not_in"] and _swaps(clause):  # "without Harbour instead"
        old = []
    adding = draft.follows and not excluded and bool(clause.take("add", "include", "included"))
    draft.amend(filters=(*others, *_revised(old, new, adding=adding)))
    draft.picks.append(token)


def _swaps(clause: Clause) -> bool:
    return bool(clause.every(*REPLACING) or (clause.every("what_about") and clause.choose(True, False)))


def _sets_against(clause: Clause, token: Token) -> bool:
    """So in "vs Harbour" and 和港口比呢."""
    link = clause.before(token)
    if link.has("with", "to") and not clause.find("compare"):
        return False
    return not clause.every("days", "same_time", "against") and clause.use_if(link, "versus", "than", "with", "to")


def _beside(old: list[Filter], token: Token) -> Filter:
    """The value of the previous question, and the one that it is now compared with."""
    if len(old) > 1 or old[0].op != "in" or len(old[0].values) > 1:
        raise Unreadable("unclear")
    token.tags = {"pick": Pick(token.pick.column, old[0].values, link="versus").joined(token.pick)}
    return token.pick.filter()


def _merge(clause: Clause, draft: Draft, first: Token, last: Token) -> None:
    """Two values of one column, apart: "online sales vs store sales"."""
    joints = [token for token in clause.between(first, last) if token.has("and", "versus")]
    if not (joints and clause.find("versus", "compare", "separately")) or len(clause.every("days")) > 1:
        raise Unreadable("own_conditions", first, last)
    clause.use(*joints)
    alone = first.pick.filter()
    first.tags = {"pick": replace(first.pick.joined(last.pick), link="versus")}
    draft.amend(filters=tuple(first.pick.filter() if kept == alone else kept for kept in draft.query.filters))


def _revised(old: list[Filter], new: Filter, *, adding: bool) -> tuple[Filter, ...]:
    """The filters on one column, after a follow-up names some of its values."""
    if not adding and (not old or new.op == "in"):
        return (new,)
    if len(old) != 1 or not {old[0].op, new.op} <= {"in", "not_in"}:
        raise Unreadable("unclear")
    if old[0].op == new.op:
        return (new.model_copy(update={"values": tuple(dict.fromkeys(old[0].values + new.values))}),)
    if left := tuple(value for value in old[0].values if value not in new.values):
        return (old[0].model_copy(update={"values": left}),)
    if not adding and set(new.values) != set(old[0].values):  # "not Harbour, East Bank"
        raise Unreadable("unclear")
    return () if adding else (new,)
