"""What the rows of the answer are."""

from dataclasses import replace
from itertools import product

from tieout.catalog import Column
from tieout.language.periods import Grain
from tieout.questions.assemble.clause import Clause
from tieout.questions.assemble.draft import Draft
from tieout.questions.assemble.nouns import is_group, is_selected
from tieout.questions.assemble.roles import ASKING, REPLACING, SELECTION, SHARE
from tieout.questions.phrases import Pick, Unreadable


def read_groups(clause: Clause, draft: Draft) -> None:
    draft.groups = [token for token in clause.take("noun") if is_group(clause, draft, token)]
    if not draft.groups:
        return
    group_by = tuple(dict.fromkeys(token.noun.ref for token in draft.groups if token.noun.table))
    grains = {token.noun.grain for token in draft.groups if token.noun.grain}
    if len(grains) > 1:
        raise Unreadable("unclear")
    grain = next(iter(grains), None)
    if draft.follows:
        _regroup(clause, draft, group_by, grain)
    else:
        draft.set(group_by=group_by, grain=grain)
    # "Down" is a way of splitting after "break", and otherwise a fall.
    if not all(token.has("movement") for token in clause.find("split")):
        clause.take("split")
    clause.take("separately")
    if all(token.noun.mark for token in draft.groups) and not clause.every("bare_count"):
        clause.take("itemised")


def group_of(clause: Clause, column: Column) -> str:
    """The grouping that has a row for each of the column's values."""
    table = clause.known.catalog.tables[column.table]
    return table.name if column is table.label or (column.name,) == table.primary_key else column.ref


def _regroup(clause: Clause, draft: Draft, group_by: tuple[str, ...], grain: Grain | None) -> None:
    """A follow-up's groups are added to the old ones, or take their place."""
    old = draft.query
    is_new = not (set(group_by) <= set(old.group_by) and grain in (None, old.grain))
    selects = any(token.noun.mark == "which" or is_selected(clause, token) for token in draft.groups)
    swaps = clause.every(*REPLACING, "what_about", "again")
    if grain and not old.grain and not clause.every(*REPLACING):  # after "the top shop", "and by day?" is about it
        swaps = []
    # After the one best district, "which shop sold most" may be asked of that district.
    if is_new and (old.limit or old.having) and not (swaps or (selects and old.limit != 1)):
        raise Unreadable("per_group")
    if selects:
        draft.set(group_by=group_by, grain=grain, order=None, limit=None, share=False, running_total=False)
        draft.amend(having=() if is_new else old.having)
    elif clause.find("only") or not draft.dimensions:
        draft.set(group_by=group_by, grain=grain)
    elif is_new and _adds(clause, draft, rivals=bool(group_by and old.group_by)):
        draft.amend(group_by=tuple(dict.fromkeys(old.group_by + group_by)), grain=grain or old.grain)
    elif is_new:
        _replace(draft, group_by, grain)
    if draft.query.share and draft.dimensions > 1:
        raise Unreadable("unclear_share")
    _widen(clause, draft)


def _adds(clause: Clause, draft: Draft, *, rivals: bool) -> bool:
    if clause.every(*REPLACING) or draft.base.limit or draft.base.having:
        return False
    if rivals and clause.every("roll_up"):
        return bool(clause.every("also")) and clause.choose(True, False)
    if clause.every("also", "split"):
        return True
    swaps = bool(clause.every("what_about", "again"))
    return clause.choose(True, False) if rivals != swaps else not swaps


def _replace(draft: Draft, group_by: tuple[str, ...], grain: Grain | None) -> None:
    """Groups replace groups, and a grain a grain. With none of its own kind, each replaces the other."""
    if group_by and draft.query.group_by:
        draft.set(group_by=group_by)
        draft.amend(grain=grain or draft.query.grain)
    elif grain and draft.query.grain and not group_by:
        draft.set(grain=grain)
    else:
        draft.set(group_by=group_by, grain=grain, running_total=False)


def _widen(clause: Clause, draft: Draft) -> None:
    """After "online sales", "by channel" asks for every channel; after one product, "by category" for all."""
    single = [old for old in draft.base.filters if old.op == "in" and len(old.values) == 1]
    narrow = [
        old
        for old, token in product(single, draft.groups)
        if token.noun.names(column := clause.known.catalog.column(old.column))
        or clause.known.settles(column, token.noun.table)
    ]
    draft.amend(filters=tuple(kept for kept in draft.query.filters if kept not in narrow))


def split_values(clause: Clause, draft: Draft) -> None:
    """Values in a list are added up, or shown one by one: 华东和华南合计, "online vs store"."""
    for token in draft.picks:
        pick, group = token.pick, group_of(clause, token.pick.column)
        several = pick.op == "in" and len(pick.values) > 1 and group not in draft.query.group_by
        if several and _wants_each(clause, draft, pick):
            if len(pick.pooled) > 1:
                _pool(draft, pick)
                group = pick.column.ref
            token.tags = {"pick": replace(pick, link="versus")}
            _split(clause, draft, group)
    carried = [old for old in draft.base.filters if old.op == "in" and len(old.values) > 1]
    if len(carried) == 1 and not draft.dimensions and clause.find("separately"):
        _split(clause, draft, group_of(clause, clause.known.catalog.column(carried[0].column)))


def _pool(draft: Draft, pick: Pick) -> None:
    """A filter that lists groups of values by name gets a row for each group."""
    named = replace(pick, values=pick.pooled).filter()
    draft.amend(filters=tuple(named if kept == pick.filter() else kept for kept in draft.query.filters))


def _split(clause: Clause, draft: Draft, group: str) -> None:
    if draft.base.limit:
        raise Unreadable("per_group")
    draft.amend(group_by=(*draft.query.group_by, group))
    clause.take("separately", "split")


def _wants_each(clause: Clause, draft: Draft, pick: Pick) -> bool:
    compared = clause.find("compare") and len(clause.every("days")) < 2 and not clause.every("against", "same_time")
    asks_which = not draft.groups and any(not word.has("glue") for word in clause.find(*ASKING, *SELECTION))
    splits = not draft.groups and any(not word.has("movement") for word in clause.find("split"))
    if pick.link == "versus" or asks_which or (splits and pick.link) or compared:
        return True
    if clause.every("separately") and not any(token.noun.mark == "each" for token in draft.groups):
        return True
    if pick.link != "and" or draft.follows or clause.find("total", "only", *SELECTION, *SHARE):
        return False
    return clause.choose(False, True)


def require_no_overlap(clause: Clause, draft: Draft) -> None:
    """No query gives those who bought in both channels, 每月都下单的人数, or the shops that grew in both quarters."""
    distinct = any("distinct" in clause.known.measures[name].kinds for name in draft.query.metrics)
    if draft.query.having and (several := [word for word in clause.filler if word.has("jointly")]):
        listed = any(token.pick.link for token in draft.picks) or any(not t.days.unit for t in clause.every("days"))
        if listed or (len(clause.every("days")) > 1 and not clause.every("than", "versus")):
            raise Unreadable("unused", *several)
    if not distinct:
        return
    for word in (word for word in clause.filler if word.has("jointly")):
        before = [token for token in clause.tokens if token.start < word.start][-1:]
        after = [token for token in clause.tokens if token.end > word.start][:1]
        beside, beyond = (before, after) if clause.is_chinese(word) else (after, [])
        if any(token.has("pick", "days", "noun") for token in beside) and not any(t.has("how_much") for t in beyond):
            raise Unreadable("unused", word)


def require_rows_to_list(clause: Clause, draft: Draft) -> None:
    """One figure is no answer to "list the refunds", nor a count to "list orders by region"."""
    is_one_figure = not draft.dimensions and len(draft.query.metrics) == 1
    selects = draft.query.order or draft.query.having
    if (words := clause.every("listing")) and (is_one_figure or (clause.every("bare_count") and not selects)):
        raise Unreadable("single_rows", *words)
