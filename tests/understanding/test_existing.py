from datetime import date, datetime, time, timedelta

import pytest
from voice_agent.understanding.en.meaning import Existing

from voice_agent.call.booking import Change
from voice_agent.call.when import Days, Times
from voice_agent.conversation.commands import Guest

A_TUESDAY = Days(weekdays=frozenset({1}))
THURSDAY = Days.only(date(2027, 3, 4))
TEN, TWO = Times.only(time(10)), Times.only(time(14))
PROPOSED = (datetime(2027, 3, 2, 10),)


@pytest.mark.parametrize(
    ("text", "existing", "days", "times"),
    [
        ("move my Tuesday appointment to Thursday at ten", Existing(A_TUESDAY), THURSDAY, TEN),
        ("can you change it from Tuesday to Thursday", Existing(A_TUESDAY), THURSDAY, None),
        ("I have a cleaning on Tuesday at ten and need to move it", Existing(A_TUESDAY, TEN), None, None),
        ("I need to change my appointment on Tuesday", Existing(A_TUESDAY), None, None),
        ("I can't make Tuesday, can I come Thursday?", Existing(A_TUESDAY), THURSDAY, None),
        ("I can't make Tuesday, Thursday would be better", Existing(A_TUESDAY), THURSDAY, None),
        ("reschedule to Thursday instead of Tuesday", Existing(A_TUESDAY), THURSDAY, None),
        ("I'm down for Thursday the 4th at 2, can I move it to 10?", Existing(THURSDAY, TWO), None, TEN),
        ("reschedule my appointment for Thursday", None, THURSDAY, None),
    ],
)
def test_a_move_parts_the_old_time_from_the_new(hear, text, existing, days, times):
    found = hear(text)
    assert (found.intent, found.disputed) == ("reschedule", None)
    assert (found.existing, found.days, found.times) == (existing, days, times)


@pytest.mark.parametrize(
    "text", ["cancel my two o'clock on March 4th", "am I still booked for March 4th at 2?"]
)
def test_a_cancellation_or_look_up_keeps_its_day_and_time(hear, text):
    found = hear(text)
    assert (found.existing, found.days, found.times) == (Existing(THURSDAY, TWO), THURSDAY, TWO)


@pytest.mark.parametrize(
    ("text", "existing"),
    [
        ("I'm ten minutes late for my two o'clock", Existing(None, TWO)),
        ("I'm running late, I'll be there in ten minutes", None),
        ("running late, should be there by 2:15", None),
    ],
)
def test_lateness_asks_for_no_time(hear, text, existing):
    found = hear(text)
    assert (found.existing, found.days, found.times) == (existing, None, None)


@pytest.mark.parametrize(
    ("text", "offset"),
    [
        ("push it back an hour", timedelta(hours=1)),
        ("half an hour earlier", timedelta(minutes=-30)),
        ("a week later", timedelta(7)),
        ("bring my appointment forward two days", timedelta(-2)),
        ("postpone it by a fortnight", timedelta(14)),
    ],
)
def test_a_move_may_be_given_as_a_distance(hear, text, offset):
    found = hear(text)
    assert (found.intent, found.offset, found.days, found.times, found.shift) == (
        "reschedule",
        offset,
        None,
        None,
        0,
    )


def test_a_distance_counts_from_the_time_on_offer(hear):
    found = hear("an hour later", "read_back", offered=PROPOSED)
    assert (found.answer, found.offset, found.times) == ("no", None, Times.only(time(11)))


@pytest.mark.parametrize(
    ("change", "consents", "others"),
    [
        (
            Change.CANCEL,
            ["yes, cancel it", "cancel it", "please cancel", "yes, cancel Tuesday"],
            [
                "no, keep it",
                "don't cancel",
                "move it instead",
                "cancel the other one",
                "cancel it?",
                "cancel Friday",
            ],
        ),
        (
            Change.MOVE,
            ["yes, move it", "move it", "yes, change it to Tuesday at ten"],
            [
                "no, cancel it instead",
                "yes, cancel it",
                "move it to Friday",
                "don't move it",
                "okay, leave it as it is",
            ],
        ),
        (
            Change.BOOK,
            ["yes, and one for my son too", "yes, and I'd like another on Friday"],
            ["yes, cancel it", "yes, it's for my father", "yes, and a filling too", "yes, but another one"],
        ),
    ],
)
def test_consent_is_to_the_change_that_was_read_back(hear, change, consents, others):
    answers = {
        text: hear(text, "read_back", change=change, offered=PROPOSED).answer for text in consents + others
    }
    assert [text for text in answers if answers[text] == "yes"] == consents


def test_refusing_a_move_may_ask_for_a_cancellation(hear):
    found = hear("no, cancel it instead", "read_back", change=Change.MOVE, offered=PROPOSED)
    assert (found.answer, found.intent) == ("no", "cancel")


@pytest.mark.parametrize(("guest", "answer"), [(Guest("son", "Leo"), "yes"), (Guest(), "no"), (None, "no")])
def test_a_yes_may_repeat_whom_it_is_for(hear, guest, answer):
    assert hear("yes, for my son", "read_back", offered=PROPOSED, guest=guest).answer == answer
