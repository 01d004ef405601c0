"""What people call a period that has no dates, such as a fiscal year or the months up to May."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from tieout.engines.files.facts import PeriodNames
from tieout.engines.files.reports.periods import Heading

_FISCAL = ("FY{}", "fiscal {}", "fiscal year {}", "financial year {}", "{}财年")
_FROM_JANUARY = {3: ("一季度", "第一季度"), 6: ("上半年",), 9: ("前三季度",)}


def period_names(periods: Iterable[Heading], titled: Heading) -> dict[str, PeriodNames]:
    """For each period's label, and for each year of which all four quarters are there."""
    names: dict[str, PeriodNames] = {}
    quarters = defaultdict(list)
    for period in periods:
        is_year_end = titled.fiscal and period.year and not (period.fiscal or period.until)
        years = _years(replace(period, fiscal=f"fy{period.year}") if is_year_end else period) or _years(titled)
        parts = _parts(period)
        pairs = [f"{one} {other}" for year in years for part in parts for one, other in ((year, part), (part, year))]
        alone = [] if period.fiscal or period.until else parts
        names[period.label] = PeriodNames(synonyms=(*alone, *pairs) if period.grain != "year" else years)
        if period.quarter and years:
            quarters[years].append(period.label)
    whole = {years: tuple(labels) for years, labels in quarters.items() if len(labels) == 4}
    return names | {years[0]: PeriodNames(synonyms=years[1:], parts=labels) for years, labels in whole.items()}


def with_year(period: Heading, titled: Heading) -> Heading:
    return period if period.year or period.fiscal else replace(period, year=titled.year, fiscal=titled.fiscal)


def _years(period: Heading) -> tuple[str, ...]:
    """A fiscal year is never called by a bare number, which would be the calendar's."""
    written = [f"{year % 100:02}", str(year)] if (year := period.fiscal_year) else []
    ranges = []
    if (first := period.year) and (last := period.until):
        ranges = [f"{first}{mark}{end}" for mark in ("/", "-") for end in (f"{last % 100:02}", last)]
        written += [*ranges, f"{first % 100:02}/{last % 100:02}"]
    fiscal = [form.format(number) for form in _FISCAL for number in written]
    return (*ranges, *fiscal) or ((f"{period.year}", f"{period.year}年") if period.year else ())


def _parts(period: Heading) -> list[str]:
    if period.months:
        first, last = period.months
        spelt = [f"{first}{mark}{last}月" for mark in ("-", "至", "到", "月至", "月到")]
        return [period.span, *spelt, *((f"前{last}个月", *_FROM_JANUARY.get(last, ())) if first == 1 else ())]
    within = period.span or (period.quarter and f"Q{period.quarter}") or (period.month and f"{period.month}月")
    return [within] if within and not period.day else []
