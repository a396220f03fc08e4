"""Roundabout ways of asking for things, with no punctuation to help."""

from datetime import date, time

import pytest

from voice_agent.call.when import Days
from voice_agent.conversation.commands import Guest

WORDINGS = {
    "reschedule": [
        "i need to move friday to monday",
        "thursday doesn't work for me anymore, got anything friday",
        "any chance of swapping my cleaning to saturday",
        "can i change tomorrow's exam to friday",
        "i'm meant to come in tomorrow can i do thursday instead",
    ],
    "lookup": [
        "when am i due in",
        "just checking i'm still on for thursday",
        "i've got something thursday and i can't remember what time",
        "i'm calling about my husband's appointment",
    ],
    "human": ["could i have a quick word with dr patel"],
    "ready": ["i dropped off max this morning is he done yet", "have you finished with it"],
    "book": ["i need someone to look at my tooth"],
    "late": ["the bus hasn't turned up so i shan't be with you till half past"],
    "cancel": ["i've got a cold so i'd better not come on thursday"],
    "slow_down": ["could you slow down a bit"],
    "never_mind": ["oh don't worry, i've found the card"],
}


@pytest.mark.parametrize(
    ("text", "intent"), [(text, intent) for intent, texts in WORDINGS.items() for text in texts]
)
def test_the_request_is_understood(hear, text, intent):
    assert hear(text).intent == intent


@pytest.mark.parametrize(
    ("text", "expects", "enquiry"),
    [
        ("how long's that gonna take", "read_back", "length"),
        ("who's that with", "read_back", "with_whom"),
        ("what days is she in", "choice", "their_days"),
        ("what time should i bring it in", "request", "when_to_come"),
        ("why do you need that", "birth_date", "why_asked"),
        ("how long does it take to boil an egg", "request", None),
    ],
)
def test_a_question_about_the_appointment_in_hand(hear, text, expects, enquiry):
    assert hear(text, expects).enquiry == enquiry


def test_coming_back_to_the_phone_is_no_goodbye(hear):
    assert hear("okay i'm back", "name").intent == "hello"


def test_what_is_kept_is_not_what_is_cancelled(hear):
    assert hear("cancel the filling but keep the cleaning").services == ("filling",)


def test_someone_ruled_out_is_named(hear):
    assert hear("anyone but dr patel").unwanted_staff == ("Dr. Patel",)


def test_his_appointment_is_not_the_caller_s(hear):
    assert hear("This is Doris Pruitt, I need to cancel his appointment").party == (Guest(""),)


def test_two_children_share_a_surname(hear):
    assert [each.name for each in hear("liam and sophie carter", "name").party] == [
        "Liam Carter",
        "Sophie Carter",
    ]


def test_a_morning_on_one_day_does_not_put_another_day_s_hour_before_dawn(hear):
    assert hear("saturday morning or else friday after three", "when").times.earliest == time(15)


@pytest.mark.parametrize(
    ("text", "known", "name"),
    [
        ("It's Phillips with a double L. P, H, I, double L, I, P, S.", "Jon Philips", "Jon Phillips"),
        ("It's Phillips with a double L.", "Jon Philips", "Jon Phillips"),
        ("no catherine with a k k for kilo a t h r y n", "Catherine Brown", "Kathryn Brown"),
        ("maureen doyle", "Karen Doyle", "Maureen Doyle"),
        ("Bear with me.", "Jon Philips", None),
    ],
)
def test_a_name_is_mended_at_the_read_back(hear, text, known, name):
    assert hear(text, "read_back", name=known).name == name


def test_a_bare_weekday_falls_in_the_week_that_was_asked_for(hear):
    next_week = Days(date(2027, 3, 8), date(2027, 3, 14))
    assert hear("tuesday", "choice", stretch_in_mind=next_week).days.single == date(2027, 3, 9)


@pytest.mark.parametrize(
    ("text", "agrees"),
    [
        ("You have everything right", True),
        ("Yes. What's your address? I need it for the taxi.", True),
        ("Yes. What's your address? I need to check it's not too far.", False),
        ("That's not entirely right", False),
        ("That right?", False),
        ("Yes, do a whitening", False),
    ],
)
def test_consent_in_other_words(hear, text, agrees):
    assert (hear(text, "read_back").answer == "yes") is agrees
