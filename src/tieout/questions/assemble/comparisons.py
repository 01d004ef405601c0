"""What the period is compared with: 环比, "year over year", "Q3 vs Q2", 比上月增长多少."""

from typing import Literal

from tieout.language.periods import DAY, Grain
from tieout.questions.assemble.clause import Clause
from tieout.questions.assemble.draft import Draft
from tieout.questions.days import Days
from tieout.questions.phrases import EDGE, Token, Unreadable


def read_comparison(clause: Clause, draft: Draft) -> None:
    words = clause.take("against")
    kinds = {token.tags["against"] for token in words}
    if len(kinds) > 1:
        raise Unreadable("two_comparisons", *words)
    if other := baseline(clause, draft):
        _read_baseline(clause, draft, other)
    elif kinds:
        _read_step(draft, kinds.pop())
    elif clause.find("movement", "compare", "difference") and (ends := _compared_ends(clause, draft)):
        compare_periods(draft, ends[1], ends[0])
    elif clause.find("movement") and not draft.query.compare:
        _require_one_step(clause, draft)
        draft.set(compare="previous")
    _take_comparing_words(clause, draft)


def baseline(clause: Clause, draft: Draft) -> Token | None:
    """The time phrase that the period is compared with, if there is one."""
    spans = clause.every("days", "same_time")
    for token in spans:
        if _is_baseline(clause, draft, token, alone=len(spans) == 1):
            return token
    same = clause.every("same_time")
    return same[0] if same and (len(spans) > 1 or clause.every("compare", "movement", "against")) else None


def _is_baseline(clause: Clause, draft: Draft, token: Token, *, alone: bool) -> bool:
    link = clause.before(token, "total")
    if link.has("against"):  # 3月环比2月; but in "YoY last month", last month is the period
        return not alone or (draft.follows and clause.is_chinese(link))
    if link.has("than", "versus"):  # an opening 对比 is the verb, and links nothing
        return not (link is clause.tokens[0] and link.has("versus") and clause.every("metric"))
    if link.has("with", "through"):
        return bool(clause.every("compare", "movement", "difference", "comparative")) and (
            alone or not any(clause.precedes(token, other) for other in clause.every("days"))
        )
    # "up from last month", "Q3 over Q2"
    follows = clause.before(link, "how_much").has("movement") or (link.has("over") and clause.before(link).has("days"))
    return link.has("baseline") and follows and (not alone or draft.follows)


def compare_periods(draft: Draft, days: Days, other: Days) -> None:
    if not (draft.days and days.same(draft.days)):
        draft.set(period=days.period())
    if other.same(days.moved("year", -1)):
        draft.set(compare="year_ago")
    elif not draft.query.grain and other.same(days.preceding()):
        draft.set(compare="previous")
    else:
        draft.set(compare=other.period())


def _read_step(draft: Draft, kind: Grain | Literal["previous", "year_ago"]) -> None:
    """环比 and 同比; and "month on month", which also says what the periods are."""
    days, grain = draft.days, draft.query.grain
    draft.set(compare="year_ago" if kind == "year_ago" else "previous")
    if kind == "year_ago" or kind == "previous" or kind == (grain or (days and days.unit)):
        return
    if grain or (days and days.is_closed and days.length <= Days.around(days.start, kind).length):
        raise Unreadable("unclear")
    draft.set(grain=kind)


def _compared_ends(clause: Clause, draft: Draft) -> tuple[Days, Days] | None:
    """Growth from March to April is between the two. That of 1-9月 may be of the whole range."""
    ends = next((token.days.ends for token in clause.every("days")), None)
    if not ends or draft.query.grain:
        return None
    return ends if ends[0].end + DAY == ends[1].start or clause.choose(True, False) else None


def _require_one_step(clause: Clause, draft: Draft) -> None:
    """Growth is against the period before, unless it is "since March" or "from last year"."""
    for token in clause.every("days"):
        days = token.days
        counts_from = clause.before(token).has("baseline") or not (days.unit or days.ends)
        if counts_from and not days.rolling and not draft.query.grain:
            raise Unreadable("unclear")


def _read_baseline(clause: Clause, draft: Draft, token: Token) -> None:
    clause.use(token, clause.before(token, "total"))
    unit = token.tags.get("same_time") or (token.days.unit if token.days.steps_back else None)
    days = draft.days
    if days is None and unit and unit == draft.query.grain != "year":  # "monthly, against the month before"
        draft.set(compare="previous")
        return
    if days is None and unit and not (unit == "year" and (draft.query.grain or token.has("same_time"))):
        days = Days.around(clause.today, unit)  # "up on last month" is said of this month
        draft.set(period=days.period())
    if unit == "year" and (days is None or token.has("same_time") or (days.unit != "year" and days.length < 366)):
        draft.set(compare="year_ago")
    elif days is None or not days.is_closed:
        raise Unreadable("unclear")
    elif token.has("same_time"):
        compare_periods(draft, days, days.moved(token.tags["same_time"], -1))
    else:
        compare_periods(draft, *_pair(clause, days, token))


def _pair(clause: Clause, days: Days, token: Token) -> tuple[Days, Days]:
    """The period and its baseline, once each has been read in the light of the other."""
    link, other = clause.before(token, "total"), token.days
    if other.yearless:
        beside = other.in_year(days.start.year)
        other = beside if beside.start <= clause.today and not link.has("against") else other.latest(days.start - DAY)
    elif any(said.days.yearless for said in clause.every("days")) and not days.moved("year", -1).same(other):
        days = clause.choose(days, days.in_year(other.start.year))  # "March vs April 2025"
    if other.same(days):
        other = days.preceding()
    elif other.steps_back and other.unit == days.unit:
        if other.steps_back == "surely" or link.has("against"):
            other = days.preceding()
        elif days.start < other.start and not link.has("versus"):
            other = clause.choose(days.preceding(), other)
    if days.start < other.start and link.has("versus", "with", "through") and not clause.every("comparative"):
        days, other = other, days
    overlap = other.start <= days.end and days.start <= other.end
    if overlap or not other.is_closed or (days.unit and other.unit and days.unit != other.unit):
        raise Unreadable("two_periods", *clause.every("days"))
    return days, other


def _take_comparing_words(clause: Clause, draft: Draft) -> None:
    if draft.query.compare:
        clause.take("compare", "difference", "than")
        if clause.every("movement") and not clause.every("and"):  # "by what percent did it grow" asks for no share
            for word in clause.take("percent"):
                clause.use_if(clause.before(word), "marker:which")
                clause.use_if(clause.before(word, "marker:which"), "marker:by")
    elif draft.dimensions or len(draft.query.metrics) > 1:
        # Rows side by side are a comparison. A 比 with something after it wants a baseline.
        for word in clause.find("compare"):
            if not word.has("than") or clause.after(word).has("comma") or clause.after(word, "glue") is EDGE:
                clause.use(word)
