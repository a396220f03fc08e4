import pytest

from tests.support.desk import INES, OMAR


@pytest.fixture(autouse=True)
async def _booked(desk):
    await desk.book("A filling on Friday at two", INES, "Ines Ortega")


async def test_the_right_number_and_name_hear_the_appointment_but_not_before_the_name(desk):
    chat = await desk.ring(INES)
    assert (await chat.say("When is my appointment?")).say == "What name is the appointment under?"
    assert "a filling, on Friday, March 5th, at 2 PM" in (await chat.say("Ines Ortega")).say


@pytest.mark.parametrize(
    ("number", "name"), [(OMAR, "Ines Ortega"), (INES, "Omar Haddad"), (None, "Ines Ortega")]
)
async def test_anyone_else_learns_nothing_and_is_passed_to_staff(desk, number, name):
    chat = await desk.ring(number)
    await chat.say(
        f"When is my appointment? My number is {INES}" if number is None else "When is my appointment?"
    )
    await chat.say(name, "/hangup")
    assert not any("Friday" in turn.say or "filling" in turn.say for turn in chat.turns)
    assert len(await desk.inbox()) == 1


async def test_names_cannot_be_guessed_at_for_long(desk):
    chat = await desk.ring(INES)
    for name in ("Ann Lee", "Bob Ray", "Carl Young", "Ines Ortega"):
        assert "Friday" not in (await chat.say(f"This is {name}. When is my appointment?")).say
