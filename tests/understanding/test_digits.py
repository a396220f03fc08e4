import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.understanding.conftest import digits_of, times_of
from voice_agent.conversation.commands import Decline, Refuse
from voice_agent.understanding.en.numbers import UNITS
from voice_agent.understanding.en.spoken import say_digits


@pytest.mark.parametrize(
    "text",
    [
        "415-555-0142",
        "(415) 555 0142",
        "415.555.0142",
        "It's 415, um, 555, 0142.",
        "four one five, double five five, oh one four two",
        "four fifteen triple five zero one forty two",
        "415 555 0124, sorry, 0142",
    ],
)
def test_a_number_may_be_dictated_in_any_form(hear, text):
    reading = hear(text, "phone")
    assert (digits_of(reading), times_of(reading), reading.unfinished) == ("4155550142", None, False)


def test_too_few_digits_are_returned_and_more_are_awaited(hear):
    reading = hear("four one five", "phone")
    assert (digits_of(reading), reading.unfinished) == ("415", True)


def test_a_number_may_be_volunteered(hear):
    assert digits_of(hear("Tuesday at ten, and my number is 555 0142")) == "5550142"


@pytest.mark.parametrize("text", ["oh, use this one", "one moment"])
def test_everyday_words_are_not_digits(hear, text):
    assert digits_of(hear(text, "phone")) is None


@pytest.mark.parametrize("text", ["I'd rather not", "I don't have one", "no thanks"])
def test_a_caller_may_decline_to_give_one(hear, text):
    assert hear(text, "phone").has(Decline, Refuse)  # The core goes without on either.


@given(digits=st.text("0123456789", min_size=1, max_size=15))
def test_any_number_we_can_say_we_understand(hear, digits):
    in_words = " ".join(UNITS[int(digit)] for digit in digits)
    assert digits_of(hear(say_digits(digits), "phone")) == digits_of(hear(in_words, "phone")) == digits
