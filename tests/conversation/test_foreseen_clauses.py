import pytest

from tests.support.desk import ALDER, IN_ONE_BREATH, INES
from voice_agent.conversation.phrases import Phrases, clauses_of
from voice_agent.understanding.en.locale import ENGLISH


def unforeseen_openings(desk, chat):
    ready = Phrases(ALDER, ENGLISH, desk.clock.now).foreseeable_clauses()
    return [opening for turn in chat.turns if (opening := clauses_of(turn.say)[0]) not in ready]


async def test_every_reply_in_a_booking_opens_with_a_clause_rendered_ahead(desk):
    chat = await desk.ring()
    assert (await chat.say(IN_ONE_BREATH, "Yes", "No, that's all")).ended
    assert unforeseen_openings(desk, chat) == []


@pytest.mark.parametrize("wish", ["Please cancel my appointment", "Move my appointment to Friday at ten"])
async def test_so_does_every_reply_in_a_change(desk, wish):
    await desk.book("A cleaning on Tuesday at ten", INES, "Ines Ortega")
    chat = await desk.ring()
    while (await chat.say(wish)).expects != "read_back":
        wish = "Ines Ortega"
    assert (await chat.say("Yes", "No, that's all")).ended
    assert unforeseen_openings(desk, chat) == []
