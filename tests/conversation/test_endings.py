import pytest

from tests.support.desk import IN_ONE_BREATH, INES


async def test_a_hang_up_in_mid_booking_reaches_the_inbox(desk):
    chat = await desk.ring()
    await chat.say("A filling on Friday afternoon", "/hangup")
    assert await desk.ending(chat.id) == ("hangup", "caller_hung_up")
    (item,) = await desk.inbox()
    assert (item.kind, item.call) == ("unfinished", chat.id)
    assert all(part in item.text for part in (INES, "filling", "Friday, March 5th"))


async def test_a_call_that_asked_for_nothing_leaves_nothing(desk):
    await (await desk.ring()).say("What are your hours?", "/hangup")
    assert await desk.inbox() == []


async def test_a_goodbye_in_mid_booking_says_that_nothing_was_booked(desk):
    last = await (await desk.ring()).say(IN_ONE_BREATH, "Goodbye")
    assert (last.ended, "haven't made" in last.say) == ("goodbye", True)


async def test_silence_is_prompted_twice_and_then_ends_the_call(desk):
    chat = await desk.ring()
    assert "still there" in (await chat.say("/silence")).say
    await chat.say("/silence", "/silence")
    assert await desk.ending(chat.id) == ("goodbye", "silence")


async def test_a_call_ends_at_its_turn_limit(open_desk):
    desk = await open_desk(max_turns=5)
    chat = await desk.ring()
    await chat.say("A cleaning", "On Friday", "At ten", "Ines Ortega", "No, at eleven")
    assert [entry.fields["attempt"] for entry in await desk.record(chat.id, "wrap_up")] == [1, 2]
    assert await desk.ending(chat.id) == ("goodbye", "turn_limit")


async def test_a_call_ends_at_its_time_limit_even_if_nothing_happens(open_desk):
    desk = await open_desk(max_call_minutes=1)
    assert await desk.ending((await desk.ring()).id) == ("goodbye", "time_limit")


async def test_speech_is_in_the_database_while_the_call_is_still_going(desk):
    chat = await desk.ring()
    await chat.say(IN_ONE_BREATH)
    await desk.clock.sleep(0.1)
    assert IN_ONE_BREATH in [entry.fields.get("text") for entry in await desk.store.calls.entries(chat.id)]


async def test_a_no_that_goes_on_to_something_else_is_not_a_goodbye(desk):
    chat = await desk.ring()
    assert (await chat.say(IN_ONE_BREATH, "Yes", "No, but I think I left my blue coat there")).ended is None
    await chat.say("/hangup")
    assert "blue coat" in (await desk.inbox())[0].text


@pytest.mark.parametrize("words", ["Did my payment go through?", "Will I get a reminder?"])
async def test_other_questions_after_a_booking_are_not_answered_with_the_booking(desk, words):
    assert "went through" not in (await (await desk.ring()).say(IN_ONE_BREATH, "Yes", words)).say


async def test_a_request_that_we_missed_is_kept_even_if_the_call_moves_on(desk):
    await (await desk.ring()).say("I was charged twice last month", "What are your hours?", "Bye")
    assert "charged twice" in (await desk.inbox())[0].text
