"""The shape of the core: one reducer, and a saved form that reads back."""

import pytest
from pydantic import TypeAdapter

from tests.support.desk import IN_ONE_BREATH, STAFFED
from voice_agent.conversation.commands import Command
from voice_agent.conversation.reducer import HANDLERS
from voice_agent.conversation.state import Call


def test_every_command_has_a_handler():
    assert set(Command.__subclasses__()) == set(HANDLERS)


@pytest.mark.parametrize(
    "turns",
    [
        ["A cleaning on Friday morning, and tell them I use a wheelchair"],
        [IN_ONE_BREATH, "Yes, and one for my son too"],
        [IN_ONE_BREATH, "Yes", "I can't make my appointment"],
        ["Do you do braces?", "wibble", "/press 7"],
        ["Hola, no hablo inglés"],
    ],
)
async def test_a_call_is_saved_and_read_back_whole(open_desk, turns):
    chat, saved = await (await open_desk(STAFFED)).ring(), TypeAdapter(Call)
    for turn in turns:
        await chat.say(turn)
        call = chat.call._conversation.call
        assert saved.validate_json(saved.dump_json(call)) == call
