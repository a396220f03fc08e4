from tests.support.desk import IN_ONE_BREATH


async def test_a_caller_we_cannot_understand_can_still_leave_a_message(desk):
    chat = await desk.ring()
    await chat.say("wibble", "the purple monkey", "blah")
    assert len({turn.say for turn in chat.turns}) == 4
    assert (await chat.say("Please ring me back")).ended == "message"
    assert "Please ring me back" in (await desk.inbox())[0].text


async def test_danger_to_life_gets_the_business_s_emergency_line_at_once(desk):
    last = await (await desk.ring()).say(IN_ONE_BREATH, "Help, my husband isn't breathing")
    assert last.say == "If someone's life is in danger, hang up and dial 9 1 1."
    assert [item.kind for item in await desk.inbox()] == ["emergency"]


async def test_a_bug_ends_the_call_with_an_apology_and_an_inbox_item(desk, interpreter, monkeypatch):
    chat = await desk.ring()
    monkeypatch.setattr(interpreter, "understand", lambda *_: 1 / 0)
    assert "gone wrong" in (await chat.say("Hello")).say
    assert await desk.ending(chat.id) == ("goodbye", "internal_error")
    assert len(await desk.inbox()) == 1
