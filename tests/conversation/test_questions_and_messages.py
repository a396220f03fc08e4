import pytest

from tests.support.desk import IN_ONE_BREATH, INES


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("How much is it?", "$80"),
        ("Where are you?", "4 Alder Lane"),
        ("Are you open on Saturday?", "9 AM to 1 PM"),
        ("Can I park there?", "car park"),
        ("How long does it take?", "30 minutes"),
        ("Who would that be with?", "Dr. Okafor or Dr. Lindqvist"),
        ("What days is Dr Lindqvist in?", "Wednesdays"),
        ("Are you open on Sunday?", "open on Monday, from 9 AM"),
        ("Am I talking to a real person?", "automated"),
    ],
)
async def test_a_question_is_answered_and_the_booking_goes_on_unchanged(desk, question, answer):
    chat = await desk.ring()
    reply = await chat.say(IN_ONE_BREATH, question)
    assert answer in reply.say
    assert reply.expects == "read_back"
    await chat.say("Yes")
    assert await desk.diary() == ["Tue 10:00 cleaning, Ines Ortega"]


async def test_a_question_that_comes_with_the_yes_is_answered_after_the_outcome(desk):
    said = (await (await desk.ring()).say(IN_ONE_BREATH, "Yes. What's your address?")).say
    assert said.index("booked") < said.index("4 Alder Lane")


async def test_what_the_file_does_not_answer_becomes_a_message_in_the_caller_s_words(desk):
    chat = await desk.ring()
    assert "don't know" in (await chat.say("Do you sell electric toothbrushes?")).say
    await chat.say("Yes", "Please ring me about <b>that</b>", "Ines Ortega")
    (item,) = await desk.inbox()
    assert (item.kind, item.call) == ("message", chat.id)
    assert all(part in item.text for part in ("Ines Ortega", INES, "toothbrushes", "about <b>that</b>"))


async def test_a_request_that_comes_with_a_name_and_is_not_understood_still_reaches_staff(desk):
    await (await desk.ring()).say(
        "This is Alan Brooks and the thingummy you gave me has gone all wonky", "/hangup"
    )
    assert ["thingummy" in item.text and "Alan Brooks" in item.text for item in await desk.inbox()] == [True]


async def test_an_offer_to_take_a_message_does_not_swallow_the_next_question(desk):
    reply = await (await desk.ring()).say("Do you sell toothbrushes?", "oh okay how much is a cleaning")
    assert "$80" in reply.say


async def test_never_mind_drops_the_booking_and_leaves_nothing_for_staff(desk):
    chat = await desk.ring()
    assert "haven't made" in (await chat.say(IN_ONE_BREATH, "Oh, never mind")).say
    await chat.say("No")
    assert (await desk.diary(), await desk.inbox()) == ([], [])
