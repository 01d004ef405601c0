from datetime import date

from hypothesis import given, settings
from hypothesis import strategies as st

from tieout.language.periods import DAY, UNITS, Period, label, shift

days = st.dates(date(1900, 1, 1), date(2200, 1, 1))
seeded = settings(derandomize=True, max_examples=200, deadline=None)


def period(start, end):
    return Period(start=start, end=end)


@seeded
@given(days, st.sampled_from(UNITS))
def test_calendar_units_contain_their_day_and_leave_no_gap(day, unit):
    own = Period.containing(day, unit)
    assert day in own
    assert own.unit == unit
    assert own.preceding() == own.shifted(unit, -1) == Period.containing(day, unit, ago=1)
    assert own.preceding().last + DAY == own.first
    assert not own.overlaps(own.preceding())


@seeded
@given(days, st.sampled_from(["day", "week", "month", "quarter", "year"]))
def test_a_label_gives_back_its_period(day, grain):
    assert Period.from_label(label(day, grain), grain) == Period.containing(day, grain)


def test_months_keep_their_ends():
    assert shift(date(2024, 3, 31), "month", -1) == date(2024, 2, 29)
    assert period("2023-02-01", "2023-02-28").in_year(2024) == period("2024-02-01", "2024-02-29")
    assert period("2023-02-28", "2023-02-28").in_year(2024) == period("2024-02-28", "2024-02-28")
    assert period("2024-02-01", "2024-04-30").unit is None


def test_an_open_side_stays_open():
    since = period("2024-02-10", None)
    assert since.shifted("year", 1) == period("2025-02-10", None)
    assert since.widened("month") == period("2024-02-01", None)
    assert since.covers(period("2030-01-01", None))
    assert (since.unit, since.whole_months) == (None, 0)
    assert Period.between(since.first, since.last) == since
