"""When: the period, and the series within it."""

from datetime import date
from itertools import pairwise

from tieout.language.periods import DAY, Period, shift
from tieout.questions.assemble.clause import Clause
from tieout.questions.assemble.comparisons import baseline, compare_periods
from tieout.questions.assemble.draft import Draft
from tieout.questions.days import Days
from tieout.questions.phrases import Token, Unreadable

DAILY_TREND_DAYS = 62
"""A trend with no grain is by day up to this length, and by month beyond it."""


def read_period(clause: Clause, draft: Draft) -> None:
    other, carried = baseline(clause, draft), draft.days
    tokens = [token for token in clause.find("days") if token is not other]
    clause.use(*tokens)
    if tokens and isinstance(draft.base.compare, Period) and not other:
        raise Unreadable("unclear")
    if tokens and carried and clause.find("add") and not clause.every("metric", "noun", "pick"):  # "add August"
        raise Unreadable("two_periods", *tokens)
    if len(tokens) > 1:
        _read_list(clause, draft, tokens)
    elif tokens:
        _require_room_for_grain(draft, tokens[0])
        draft.set(period=_in_context(clause, draft, _with_end(clause, draft, tokens[0])).period())
    elif clause.take("all_time"):
        draft.set(period=None)
    elif carried and carried.is_closed and not other and (same := clause.find("same_time")):
        elapsed = Days(carried.start, min(carried.end, clause.today))
        draft.set(period=elapsed.moved(same[0].tags["same_time"], -1).period())
        clause.use(same[0])
    if draft.days is None or draft.days.end >= clause.today:
        clause.take("so_far")


def _require_room_for_grain(draft: Draft, token: Token) -> None:
    """每年3月 and "the 1st of each month" recur, which one period cannot."""
    days = token.days
    for grain in (group.noun.grain for group in draft.groups):
        if grain and days.is_closed and not days.rolling and days.length < Days.around(days.start, grain).length:
            raise Unreadable("recurring", token)


def _with_end(clause: Clause, draft: Draft, token: Token) -> Days:
    """A series "from March" may be March's, or go on to today."""
    days = token.days
    opens = clause.before(token).has("from") and days.unit and days.end < clause.today
    is_series = draft.query.grain or clause.every("trend")
    return clause.choose(days, Days(days.start, clause.today)) if opens and is_series else days


def _in_context(clause: Clause, draft: Draft, days: Days) -> Days:
    """The previous question may supply a year, or the month that "the month before" counts back from."""
    old = draft.days
    if old and days.yearless and old.start.year == old.end.year:
        within = days.in_year(old.start.year)
        return within if clause.every("only", "theirs") and old.holds(within) else clause.choose(days, within)
    if old and old.is_closed and days.unit and days.points_back:
        return Days.around(min(old.end, clause.today), days.unit)
    if old and old.unit and old.unit == days.unit and days.steps_back:
        return old.moved(old.unit, -1) if days.steps_back == "surely" or days.same(old) else days
    if old and old.is_closed and days.steps_back == "surely":
        return _before(clause, old, days)
    if old and days.unit == "year" and _was_named(old, clause.today) and not clause.every("instead", "only"):
        again = old.in_year(days.start.year)  # 去年呢, after March
        return days if again.same(old) else clause.choose(days, again)
    if days.rolling and days.rolling[1] == draft.query.grain != "day":
        # Six months by month are six rows, with this month or without it.
        (count, unit), ago = days.rolling, clause.choose(0, 1)
        return Days(Days.around(clause.today, unit, count - 1 + ago).start, Days.around(clause.today, unit, ago).end)
    return days


def _before(clause: Clause, old: Days, days: Days) -> Days:
    """Such as "the previous 30 days"; and "the year before", which after March may be March or the whole year."""
    if days.rolling:
        return Days(shift(old.start, days.rolling[1], -days.rolling[0]), old.start - DAY)
    whole = Days.around(old.start, days.unit) if days.unit else days
    if not (whole.unit and whole.holds(old)):
        raise Unreadable("unclear")
    return clause.choose(old.moved(whole.unit, -1), whole.preceding())


def _was_named(old: Days, today: date) -> bool:
    """Whether it is a part of a year that is neither the current one nor the last."""
    return old.unit in ("month", "quarter", "half") and old.end < Days.around(today, old.unit, 1).start


def _read_list(clause: Clause, draft: Draft, tokens: list[Token]) -> None:
    """7月和8月. Neighbours make one range; two periods that lie apart can only be compared."""
    spans = sorted(_in_their_years(clause, draft, tokens), key=lambda days: days.start)
    joints = [word for first, last in pairwise(tokens) for word in clause.between(first, last)]
    unit = spans[0].unit
    linking = ("and", "comma", "in", *(("or",) if clause.find("comparative") else ()))  # "higher in Q2 or Q3"
    if unit is None or any(days.unit != unit for days in spans) or not all(word.has(*linking) for word in joints):
        raise Unreadable("two_periods", *tokens)
    clause.use(*joints)
    adjacent = all(first.end + DAY == last.start for first, last in pairwise(spans))
    compared = clause.every("compare", "difference", "movement", "or") or (joints and (not adjacent or unit == "half"))
    if len(spans) == 2 and compared and not clause.find("total", "against") and not spans[0].same(spans[1]):
        compare_periods(draft, spans[1], spans[0])
    elif adjacent:
        draft.set(period=Days(spans[0].start, spans[-1].end).period())
        if unit == "half" or draft.query.grain or not _wants_each(clause, len(spans)):
            return
        draft.set(grain=unit)
    else:
        raise Unreadable("two_periods", *tokens)
    clause.take("separately")


def _in_their_years(clause: Clause, draft: Draft, tokens: list[Token]) -> list[Days]:
    """One period's year holds for those with none, as may the previous question's."""
    spans = [token.days for token in tokens]
    year = next((days.start.year for days in spans if not days.yearless), None)
    if year is None and draft.days and draft.days.start.year == draft.days.end.year:
        year = clause.choose(None, draft.days.start.year)
    dated = [days.in_year(year) if year and days.yearless else days for days in spans]
    for first, last in pairwise(dated):  # 去年12月和1月 may be neighbours
        if (first.yearless or last.yearless) and first.end + DAY == last.moved("year", 1).start:
            raise Unreadable("two_periods", *tokens)
    return dated


def _wants_each(clause: Clause, count: int) -> bool:
    if clause.every("separately", "compare", "extreme", "comparative"):
        return True
    return not clause.find("total") and (count > 2 or clause.choose(True, False))


def read_series(clause: Clause, draft: Draft) -> None:
    running = clause.take("running")
    if (_takes_trend(clause, draft) or running) and not draft.query.grain:
        if draft.query.limit or draft.query.having:
            raise Unreadable("per_group")
        draft.set(grain="day" if draft.days and draft.days.length <= DAILY_TREND_DAYS else "month")
    if draft.query.grain and (running or clause.take("cumulative")):
        draft.set(running_total=True)


def _takes_trend(clause: Clause, draft: Draft) -> bool:
    """变化, with nothing to be measured against, may ask for the series."""
    trend = bool(clause.take("trend"))
    vague = [token for token in clause.find("movement:change") if clause.is_chinese(token)]
    unmeasured = vague and not clause.find("against", "days", "same_time", "extreme", "how_much", "compare")
    if unmeasured and (trend or draft.query.grain or clause.choose(True, False)):
        clause.use(*vague)
        return True
    return trend
