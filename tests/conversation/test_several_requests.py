"""One request must never push another out."""

from datetime import datetime

import pytest

from tests.support.desk import GUARDED, INES, bundled

CLEANING, FILLING = "Tue 10:00 cleaning, Ines Ortega", "Fri 14:00 filling, Ines Ortega"
CANCEL = "This is Ines Ortega. Cancel my cleaning"


@pytest.fixture
async def chat(desk):
    await desk.book("A cleaning on Tuesday at ten", INES, "Ines Ortega")
    await desk.book("A filling on Friday at two", INES, "Ines Ortega")
    return await desk.ring(INES)


@pytest.mark.parametrize(
    ("turns", "diary"),
    [
        ([CANCEL, "Yes, and cancel the filling too", "Yes", "Yes"], []),
        (
            [CANCEL, "Yes, and move the filling to Thursday at three", "Yes", "Yes"],
            ["Thu 15:00 filling, Ines Ortega"],
        ),
        (
            [CANCEL, "Yes", "And move the filling to Thursday at three", "Yes"],
            ["Thu 15:00 filling, Ines Ortega"],
        ),
        (
            [f"{CANCEL} and book an exam on Wednesday at nine", "Yes", "Yes"],
            ["Wed 09:00 check-up, Ines Ortega", FILLING],
        ),
        (
            [
                "It's Ines Ortega, an exam on Monday at 3 pm",
                "Yes, and I need to cancel my filling",
                "Yes",
                "Yes",
            ],
            ["Mon 15:00 check-up, Ines Ortega", CLEANING],
        ),
    ],
)
async def test_both_are_done(desk, chat, turns, diary):
    await chat.say(*turns)
    assert set(await desk.diary()) == set(diary)


async def test_a_correction_stays_with_the_booking_that_was_read_back(desk):
    chat = await desk.ring()
    await chat.say("It's Ann Lee, an exam on Friday at ten", "No, make it eleven, and another one for my son")
    await chat.say("Yes", "Leo Lee", "Yes")
    assert await desk.diary() == ["Fri 11:00 check-up, Ann Lee", "Fri 11:30 check-up, Leo Lee"]


async def test_a_look_up_after_a_change_reads_the_diary(chat):
    assert "a filling, on Friday" in (await chat.say(CANCEL, "Yes", "When is my next appointment?")).say


@pytest.mark.parametrize(
    ("then", "kinds"),
    [
        (["I've got chest pain and I can't breathe"], ["late", "emergency"]),
        (
            ["Never mind", "Can I leave a message?", "Please ring about my bill", "Ines Ortega"],
            ["late", "message"],
        ),
    ],
)
async def test_what_follows_a_late_note_is_an_item_of_its_own(desk, then, kinds):
    await (await desk.ring()).say("I'm running ten minutes late", *then)
    assert [item.kind for item in await desk.inbox()] == kinds


async def test_a_late_caller_who_then_cannot_come_can_cancel(desk, chat):
    await chat.say(
        "I'm running late", "Actually I can't make it at all, cancel my cleaning", "Ines Ortega", "Yes"
    )
    assert await desk.diary() == [FILLING]


async def test_a_date_of_birth_does_not_follow_a_booking_to_someone_else(open_desk):
    chat = await (await open_desk(GUARDED)).ring()
    await chat.say("It's Ines Ortega, an exam on Friday at ten", "May 9th, 1962", "Yes")
    assert (await chat.say("No, it's for my daughter", "Lucy Ortega")).expects == "birth_date"


async def test_a_request_that_is_corrected_is_one_item_and_a_further_one_is_another(open_desk):
    groomer = bundled("groomer")
    desk = await open_desk(groomer, datetime(2027, 3, 2, 10, tzinfo=groomer.timezone))
    chat = await desk.ring()
    await chat.say("It's Sue Park, a bath on Friday at ten", "Yes", "Sorry, make it eleven")
    await chat.say("Yes, and another one for my other dog", "Yes")
    assert ["11 AM" in item.text for item in await desk.inbox()] == [True, True]
