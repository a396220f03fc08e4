from datetime import date

import pytest

from voice_agent.business.schedule import DateRange
from voice_agent.business.typed_dates import read_dates

CHRISTMAS_EVE = date(2027, 12, 24)


@pytest.mark.parametrize(
    "typed",
    [
        "2027-12-24",
        "2027/12/24",
        "20271224",
        "Dec 24, 2027",
        "December 24th 2027",
        "24 Dec. 2027",
        "24-Dec-2027",
        "the 24th of December, 2027",
        "Friday, December 24, 2027",
        "12/24/2027",
        "24.12.2027",
        "Dec 24, 2027 (Christmas Eve)",
    ],
)
def test_a_date_has_many_spellings(typed):
    assert read_dates(typed) == [DateRange(CHRISTMAS_EVE, CHRISTMAS_EVE)]


@pytest.mark.parametrize(
    ("typed", "last"),
    [
        ("2027-12-24 to 2027-12-26", date(2027, 12, 26)),
        ("2027-12-24 - 2028-01-02", date(2028, 1, 2)),
        ("Dec 24–26, 2027", date(2027, 12, 26)),
        ("24-26 Dec 2027", date(2027, 12, 26)),
        ("Dec 24 - Jan 2, 2028", date(2028, 1, 2)),
        ("Dec 24, 2027 through Jan 2", date(2028, 1, 2)),
    ],
)
def test_one_end_of_a_range_lends_the_other_its_month_and_year(typed, last):
    assert read_dates(typed) == [DateRange(CHRISTMAS_EVE, last)]


def test_a_range_with_no_year_comes_round_every_year_even_over_the_new_year():
    (holidays,) = read_dates("Dec 24 - Jan 2")
    days = [date(2030, 12, 23), date(2030, 12, 24), date(2041, 1, 2), date(2041, 1, 3)]
    assert [day in holidays for day in days] == [False, True, True, False]


def test_one_line_may_list_several_dates():
    ranges = read_dates("Dec 24, 2027, 2027-12-27 and Dec 31, 2027")
    assert [dates.first.day for dates in ranges] == [24, 27, 31]


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("03/04/2027", "could be March 4 or April 3"),
        ("3/4", "could be March 4 or April 3"),
        ("12/24/27", "Cannot read"),
        ("24", "Cannot read"),
        ("Feb 29, 2027", "not on the calendar"),
        ("Decmber 24", "Did you mean 'December'"),
        ("Dec 26-24", "ends before it starts"),
        ("Monday, Dec 24, 2027", "is a Friday"),
        ("Fri Dec 24", "no year"),
        ("Dec 24 and Dec 31, 2027", "own line"),
    ],
)
def test_an_unclear_date_is_refused_with_the_fix(typed, advice):
    with pytest.raises(ValueError, match=advice):
        read_dates(typed)
