from datetime import date

import pytest

from tests.understanding.conftest import birth_date_of, code_of, days_of, digits_of, name_of, times_of
from voice_agent.conversation.commands import Decline

NINTH_OF_MAY = date(1962, 5, 9)


@pytest.mark.parametrize(
    ("text", "born"),
    [
        *(
            (text, NINTH_OF_MAY)
            for text in (
                *(
                    "May ninth sixty two",
                    "9th of May 1962",
                    "Ninth of May, nineteen sixty-two",
                    "five nine sixty two",
                    "05091962",
                    "5/9/62",
                ),
                *("It's the 9th of the 5th, '62.", "oh five, oh nine, nineteen sixty-two", "1962-05-09"),
            )
        ),
        ("May twenty, nineteen oh five", date(1905, 5, 20)),
        ("third of March two thousand and three", date(2003, 3, 3)),
        ("25 12 90", date(1990, 12, 25)),
        ("June 1st 27", date(1927, 6, 1)),
        *((text, None) for text in ("May 9th", "May 9th 2030", "February 30th 1962")),
    ],
)
def test_a_birth_date_is_read_and_is_nothing_else(hear, text, born):
    reading = hear(text, "birth_date")
    assert (birth_date_of(reading), days_of(reading), times_of(reading), digits_of(reading)) == (
        born,
        None,
        None,
        None,
    )


@pytest.mark.parametrize("text", ["09051962", "9/5/62", "nine five sixty two"])
def test_in_some_countries_the_day_comes_first(hear, text):
    assert birth_date_of(hear(text, "birth_date", day_first=True)) == NINTH_OF_MAY


@pytest.mark.parametrize(
    ("text", "code"),
    [
        *(("AB12 CDE", "AB12CDE"), ("it's ab12cde", "AB12CDE"), ("Um, it's a Ford, 7ABC123.", "7ABC123")),
        ("kilo yankee sixty-eight, x-ray tango lima", "KY68XTL"),
        ("B as in boy, double seven, oh, four", "B7704"),
        ("A B 1 2, sorry, A B 1 3 C D E", "AB13CDE"),
        *((text, None) for text in ("hang on a sec", "it's the red one", "can you say that again")),
    ],
)
def test_a_code_is_read(hear, text, code):
    assert code_of(hear(text, "code")) == code


def test_a_cue_brings_them_in_unasked(hear):
    reading = hear("I was born on the 9th of May 1962, the reg is AB12 CDE, and I'd like Tuesday")
    assert (birth_date_of(reading), code_of(reading), days_of(reading).single) == (
        NINTH_OF_MAY,
        "AB12CDE",
        date(2027, 3, 2),
    )


@pytest.mark.parametrize(
    ("text", "born", "code"),
    [
        ("no, the ninth of May 1962", NINTH_OF_MAY, None),
        ("no, it's A B 1 3 C D E", None, "AB13CDE"),
        *((text, None, None) for text in ("no, 10 AM", "no, May 9th at ten", "no, March 3rd, 10 45")),
    ],
)
def test_either_may_be_corrected_at_a_yes_or_no(hear, text, born, code):
    reading = hear(text, "yes_no")
    assert (birth_date_of(reading), code_of(reading), name_of(reading)) == (born, code, None)


@pytest.mark.parametrize("expects", ["birth_date", "code"])
@pytest.mark.parametrize("text", ["I don't know it", "I'd rather not", "Ooh, I can't remember"])
def test_either_may_be_declined(hear, text, expects):
    assert hear(text, expects).has(Decline)
