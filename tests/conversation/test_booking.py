from datetime import UTC, datetime
from itertools import permutations

import pytest

from tests.support.desk import ALDER, IN_ONE_BREATH, INES, OMAR

DETAILS = {
    "service": "I'd like a cleaning",
    "day": "On Tuesday",
    "time": "At ten",
    "name": "My name is Ines Ortega",
}


async def test_the_greeting_names_the_business_and_says_it_is_automated(desk):
    greeting = (await desk.ring()).turns[0]
    assert "Alder Dental" in greeting.say
    assert "automated" in greeting.say
    assert greeting.expects == "request"


async def test_everything_in_one_breath_is_read_back_and_booked(desk):
    chat = await desk.ring()
    read_back = await chat.say(IN_ONE_BREATH)
    assert (
        read_back.say
        == "That's a cleaning, for Ines Ortega, on Tuesday, March 2nd, at 10 AM. Shall I book that?"
    )
    assert await desk.diary() == []
    assert "You're booked in, for Tuesday, March 2nd, at 10 AM." in (await chat.say("Yes please")).say
    assert (await chat.say("No, that's all")).ended == "goodbye"
    assert await desk.diary() == ["Tue 10:00 cleaning, Ines Ortega"]
    assert await desk.inbox() == []


@pytest.mark.parametrize("order", list(permutations(DETAILS)), ids="-".join)
async def test_details_in_any_order_are_never_asked_for_again(desk, order):
    chat, given = await desk.ring(), set()
    for detail in order:
        given.add(detail)
        asked = (await chat.say(DETAILS[detail])).expects
        assert (
            not {"service": {"service"}, "when": {"day", "time"}, "name": {"name"}}.get(asked, {None})
            <= given
        )
    assert asked == "read_back"
    await chat.say("Yes")
    assert await desk.diary() == ["Tue 10:00 cleaning, Ines Ortega"]


@pytest.mark.parametrize(
    ("correction", "booked"),
    [
        ("Yes, but Thursday", "Thu 10:00 cleaning, Ines Ortega"),
        ("Yeah, actually can we do half past two", "Tue 14:30 cleaning, Ines Ortega"),
        ("No, make it eleven.", "Tue 11:00 cleaning, Ines Ortega"),
        ("Yes, only it's an exam", "Tue 10:00 check-up, Ines Ortega"),
        ("Yes but the name is Inez Portega", "Tue 10:00 cleaning, Inez Portega"),
    ],
)
async def test_a_correction_gets_a_new_read_back_and_only_that_is_booked(desk, correction, booked):
    chat = await desk.ring()
    assert (await chat.say(IN_ONE_BREATH, correction)).expects == "read_back"
    assert await desk.diary() == []
    await chat.say("Yes")
    assert await desk.diary() == [booked]


async def test_a_wrong_name_is_spelled(desk):
    chat = await desk.ring()
    await chat.say(IN_ONE_BREATH, "No", "The name is wrong", "I N E Z, O R T I Z", "Yes")
    assert chat.asked == ["read_back", "request", "spelling", "read_back", "request"]
    assert await desk.diary() == ["Tue 10:00 cleaning, Inez Ortiz"]


@pytest.mark.parametrize(
    ("asked_for", "reason", "nearest"),
    [
        ("Tuesday at ten", "taken", "Tuesday, March 2nd, at 9 AM, 9:30 AM, or 10:30 AM"),
        ("Sunday at ten", "closed that day", "Monday, March 8th, at 9:30 AM, 10 AM, or 10:30 AM"),
        ("March 12th at ten", "closed that day", "Saturday, March 13th, at 9:30 AM, 10 AM, or 10:30 AM"),
        ("Thursday at 12:30", "break", "Thursday, March 4th, at 11:30 AM, 1 PM, or 1:30 PM"),
        ("Thursday at 7 pm", "closed at that time", "Thursday, March 4th, at 3:30 PM, 4 PM, or 4:30 PM"),
        ("Thursday at 10:10", "don't start", "Thursday, March 4th, at 9:30 AM, 10 AM, or 10:30 AM"),
        ("today at eleven", "2 hours", "Monday, March 1st, at 1 PM, 1:30 PM, or 2 PM"),
        ("yesterday at three", "past", "Monday, March 1st, at 2:30 PM, 3 PM, or 3:30 PM"),
        ("June 9th at two", "60 days", "Friday, April 30th, at 1:30 PM, 2 PM, or 2:30 PM"),
        ("Thursday at two with Dr. Lindqvist", "Dr. Lindqvist isn't in", "Wednesday, March 3rd, at 1:30 PM"),
    ],
)
async def test_a_time_that_cannot_be_had_gets_the_reason_and_the_nearest(desk, asked_for, reason, nearest):
    await desk.book("A cleaning on Tuesday at ten")
    reply = await (await desk.ring()).say(f"I'd like a cleaning {asked_for}")
    assert reason in reply.say
    assert nearest in reply.say
    assert reply.expects == "choice"


@pytest.mark.parametrize(
    ("answer", "booked"),
    [
        ("The second one", "Mon 13:30"),
        ("Two o'clock", "Mon 14:00"),
        ("/press 1", "Mon 13:00"),
        ("Four", "Mon 16:00"),
    ],
)
async def test_an_offer_is_chosen_by_place_time_or_key(desk, answer, booked):
    await (await desk.ring()).say("This is Ines Ortega. A cleaning today at eleven", answer, "Yes")
    assert await desk.diary() == [f"{booked} cleaning, Ines Ortega"]


async def test_a_time_offered_for_today_but_taken_up_for_tomorrow_is_checked_tomorrow(desk):
    await desk.book("A cleaning tomorrow at 1:30")
    chat = await desk.ring()
    assert "Monday, March 1st, at 1 PM, 1:30 PM" in (await chat.say("A cleaning today at eleven")).say
    reply = await chat.say("1:30 tomorrow")
    assert "taken" in reply.say
    assert "Tuesday, March 2nd" in reply.say


async def test_any_time_keeps_the_day_that_was_given(desk):
    reply = await (await desk.ring()).say("A cleaning on Friday", "What have you got?")
    assert "Friday, March 5th, at 9 AM, 9:30 AM, or 10 AM" in reply.say


async def test_later_moves_past_what_was_offered(desk):
    reply = await (await desk.ring()).say("A cleaning on Friday afternoon", "Anything later?")
    assert "Friday, March 5th, at 2:30 PM, 3 PM, or 3:30 PM" in reply.say


async def test_a_weekday_that_does_not_match_the_date_is_queried(desk):
    chat = await desk.ring()
    assert (
        "the 10th is a Wednesday"
        in (await chat.say("Ines Ortega here, a cleaning on Tuesday the 10th at nine")).say
    )
    assert "Tuesday, March 9th, at 9 AM" in (await chat.say("Tuesday")).say


async def test_tomorrow_agreed_after_midnight_is_still_the_day_that_was_read_back(open_desk):
    desk = await open_desk(now=datetime(2027, 3, 1, 23, 59, tzinfo=ALDER.timezone))
    chat = await desk.ring()
    assert (
        "Tuesday, March 2nd, at 2 PM" in (await chat.say("Ines Ortega here, a cleaning tomorrow at two")).say
    )
    await desk.clock.sleep(120)
    await chat.say("Yes")
    assert [a.start.isoformat() for a in await desk.store.appointments.all()] == ["2027-03-02T14:00:00-08:00"]


async def test_days_are_the_business_s_when_the_server_s_date_differs_and_the_clocks_change(open_desk):
    desk = await open_desk(now=datetime(2027, 3, 14, 2, 30, tzinfo=UTC))  # Saturday evening in Oakland.
    assert "Monday, March 15th, at 9 AM" in (await desk.book("A cleaning the day after tomorrow at nine")).say
    assert [a.start.isoformat() for a in await desk.store.appointments.all()] == ["2027-03-15T09:00:00-07:00"]


async def test_a_service_that_needs_approval_is_only_requested(desk):
    outcome = await desk.book("A crown on Tuesday at two")
    assert "isn't confirmed" in outcome.say
    assert "booked" not in outcome.say
    assert [a.status for a in await desk.store.appointments.all()] == ["requested"]
    assert [(item.kind, OMAR in item.text) for item in await desk.inbox()] == [("approval", True)]


async def test_a_member_of_staff_who_was_asked_for_is_read_back_and_booked(desk):
    chat = await desk.ring()
    assert (
        "with Dr. Lindqvist"
        in (await chat.say("Ines Ortega here. An exam with Dr Lindqvist, Wednesday at two")).say
    )
    await chat.say("Yes")
    assert [a.staff for a in await desk.store.appointments.all()] == ["Dr. Lindqvist"]


@pytest.mark.parametrize(
    "when", ["Tuesday at ten", "Wednesday at two"], ids=["slot now full", "someone else free"]
)
@pytest.mark.parametrize("name", ["Ines Ortega", "Inez Ortega"])
async def test_ringing_back_for_the_same_slot_is_told_it_is_theirs(desk, when, name):
    await desk.book(f"A cleaning on {when}", INES, "Ines Ortega")
    chat = await desk.ring(INES)
    assert "yours" not in (await chat.say(f"A cleaning on {when}")).say
    assert "already yours" in (await chat.say(name)).say
    await chat.say("/hangup")
    assert len(await desk.diary()) == 1
    assert await desk.inbox() == []


async def test_a_relative_on_the_same_phone_gets_their_own_booking(desk):
    await desk.book("A cleaning on Wednesday at two", INES, "Maria Ortega")
    await desk.book("A cleaning on Wednesday at two", INES, "Mario Ortega")
    assert len(await desk.diary()) == 2


async def test_a_new_time_after_a_booking_is_not_taken_for_a_second_one(desk):
    chat = await desk.ring()
    await chat.say(IN_ONE_BREATH, "Yes")
    await chat.say("Eleven would be better", "Yes")
    assert await desk.diary() == ["Tue 11:00 cleaning, Ines Ortega"]


async def test_a_day_in_a_story_does_not_open_a_booking(desk):
    assert (await (await desk.ring()).say("I think I left my umbrella there on Friday")).expects != "service"


async def test_ruling_out_the_day_keeps_the_time(desk):
    assert (
        "Friday, March 5th, at 10 AM"
        in (await (await desk.ring()).say(IN_ONE_BREATH, "Not Tuesday", "Friday")).say
    )


async def test_both_names_spelled_without_a_pause_are_parted_where_one_is_already_right(desk):
    chat = await desk.ring()
    reply = await chat.say(
        "A cleaning on Tuesday at ten", "Enter Morgan", "The name is wrong", "A N N A M O R G A N"
    )
    assert "for Anna Morgan," in reply.say
