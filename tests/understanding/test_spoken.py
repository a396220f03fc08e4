from datetime import date, time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from voice_agent.understanding.en import spoken


@pytest.mark.parametrize(
    ("say", "value", "words"),
    [
        (spoken.say_day, date(2027, 3, 2), "Tuesday, March 2nd"),
        (spoken.say_ordinal, 11, "11th"),
        (spoken.say_ordinal, 23, "23rd"),
        (spoken.say_time, time(10), "10 AM"),
        (spoken.say_time, time(12, 30), "12:30 PM"),
        (spoken.say_time, time(12), "noon"),
        (spoken.say_digits, "4155550142", "4 1 5, 5 5 5, 0 1 4 2"),
        (spoken.say_digits, "+14155550142", "1, 4 1 5, 5 5 5, 0 1 4 2"),
        (spoken.say_digits, "07700900123", "0 7 7 0 0, 9 0 0, 1 2 3"),
        (spoken.say_digits, "020 7946 0123", "0 2 0, 7 9 4 6, 0 1 2 3"),
        (spoken.say_list, ["a"], "a"),
        (spoken.say_list, ["a", "b"], "a or b"),
        (spoken.say_list, ["a", "b", "c"], "a, b, or c"),
        (spoken.say_duration, 120, "2 hours"),
        (spoken.say_duration, 90, "1 hour and 30 minutes"),
        (spoken.say_duration, 1440, "1 day"),
    ],
)
def test_values_read_well(say, value, words):
    assert say(value) == words


@pytest.mark.parametrize(
    "words",
    ["a cleaning", "an oil change", "an MOT", "a CT scan", "an hour's lesson", "a unit test", "an X-ray"],
)
def test_the_article_follows_the_sound(words):
    assert spoken.with_article(words.split(" ", 1)[1]) == words


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("It is $90.", "It is 90 dollars."),
        ("$1.50", "1 dollar and 50 cents"),
        ("At 10 AM.", "At 10 eigh em."),
        ("2:05 PM", "2 oh 5 pee em"),
        ("9:00-12:30", "9 o'clock to 12 30"),
        ("with Dr. Patel", "with Doctor Patel"),
        ("Dial 911.", "Dial 9 1 1."),
        ("415-555-0142", "4 1 5, 5 5 5, 0 1 4 2"),
        ("S-A-M", "S-eigh-M"),
        ("I am here on March 2nd.", "I am here on March 2nd."),
    ],
)
def test_what_the_voice_would_misread_is_rewritten(text, said):
    assert spoken.pronounce(text) == said


@given(text=st.text() | st.text("[]$:.0159 AM"))
def test_no_text_reaches_the_voice_as_phonemes(text):
    assert "[[" not in spoken.pronounce(text)
