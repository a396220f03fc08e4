import pytest

from voice_agent.business.typed_weekdays import read_weekdays


@pytest.mark.parametrize(
    "typed", ["Mon–Fri", "Monday to Friday", "MON - FRI", "Mon. thru Fri.", "M-F", "weekdays"]
)
def test_the_working_week_has_many_spellings(typed):
    assert read_weekdays(typed) == [0, 1, 2, 3, 4]


@pytest.mark.parametrize(
    ("typed", "weekdays"),
    [
        ("Sat & Sun", [5, 6]),
        ("weekend", [5, 6]),
        ("Fri-Mon", [4, 5, 6, 0]),
        ("Tues/Thurs", [1, 3]),
        ("Mon-Wed-Fri", [0, 2, 4]),
        ("Mon, Weds, and Fridays", [0, 2, 4]),
        ("Mon-Tue, Thu", [0, 1, 3]),
        ("every day", [0, 1, 2, 3, 4, 5, 6]),
    ],
)
def test_lists_and_ranges_name_their_days(typed, weekdays):
    assert read_weekdays(typed) == weekdays


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("Wendsday", "Did you mean 'Wednesday'"),
        ("T", "Tuesday or Thursday"),
        ("Mon-", "not a day of the week"),
    ],
)
def test_an_unclear_day_is_refused_with_the_fix(typed, advice):
    with pytest.raises(ValueError, match=advice):
        read_weekdays(typed)
