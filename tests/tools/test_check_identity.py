from datetime import timedelta

import pytest

from tests.support.desk import GUARDED, INES, OMAR

FILLING = "This is Ines Ortega. A filling on Friday at two"
ERRANDS = [
    "When is my appointment?",
    "Please cancel my appointment",
    "Can I move my appointment to Monday at 3?",
]


@pytest.fixture
async def desk(open_desk):
    desk = await open_desk()
    await (await desk.ring(INES)).say(FILLING, "Yes")
    return desk


@pytest.fixture
async def guarded(open_desk):
    desk = await open_desk(GUARDED)
    await (await desk.ring(INES)).say(FILLING, "May 9th, 1962", "Yes", "Yes")
    return desk


def gave_nothing_away(chat):
    return not any(word in turn.say for turn in chat.turns for word in ("Friday", "filling", "yours"))


async def test_the_right_number_and_name_hear_the_appointment_but_not_before_the_name(desk):
    chat = await desk.ring(INES)
    assert (await chat.say("When is my appointment?")).say == "What name is the appointment under?"
    assert "a filling, on Friday, March 5th, at 2 PM" in (await chat.say("Ines Ortega")).say


async def test_a_misheard_name_is_put_right_by_spelling(desk):
    chat = await desk.ring(INES)
    reply = await chat.say("When is my appointment?", "Agnes Ortega", "I N E S, O R T E G A")
    assert "Friday, March 5th" in reply.say


@pytest.mark.parametrize("errand", ERRANDS)
@pytest.mark.parametrize(
    ("number", "name"), [(OMAR, "Ines Ortega"), (INES, "Omar Haddad"), (None, "Ines Ortega")]
)
async def test_anyone_else_learns_nothing_and_is_passed_to_staff(desk, errand, number, name):
    chat = await desk.ring(number)
    await chat.say(errand if number else f"{errand} My number is {INES}", name)
    await chat.say(" ".join(name.upper().replace(" ", ",")) if number else "Yes", "/hangup")
    assert gave_nothing_away(chat)
    assert [item.kind for item in await desk.inbox()] == ["request"]
    assert await desk.diary() == ["Fri 14:00 filling, Ines Ortega"]


async def test_a_number_with_an_appointment_is_answered_just_as_one_without(guarded):
    async def talk(number):
        chat = await guarded.ring(number)
        await chat.say(
            "When is my appointment?", "Ines Ortega", "June 1st, 1970", "I N E S", "June 2nd, 1970"
        )
        return [turn.say for turn in chat.turns]

    assert await talk(INES) == await talk(OMAR)


async def test_names_cannot_be_guessed_at_for_long(desk):
    chat = await desk.ring(INES)
    await chat.say("This is Ann Lee. When is my appointment?", "B O B, R A Y")
    await chat.say("This is Carl Young. When is my appointment?", "I N E S, O R T E G A")
    assert gave_nothing_away(chat)


async def test_nor_by_ringing_again_until_a_day_has_passed(desk):
    for name in ("Ann Lee", "Bob Ray", "Carl Young", "Dan Fox", "Eve Cole", "Fay Dunn"):
        await (await desk.ring(INES)).say(f"This is {name}. When is my appointment?", "/hangup")
    chat = await desk.ring(INES)
    await chat.say("This is Ines Ortega. When is my appointment?", "/hangup")
    assert gave_nothing_away(chat)
    desk.clock._start += timedelta(hours=25)
    assert "Friday" in (await (await desk.ring(INES)).say("This is Ines Ortega. When is my appointment?")).say


@pytest.mark.parametrize("born", ["the ninth of May, 1962", "/press 05091962"])
async def test_a_business_can_ask_for_a_date_of_birth_too(guarded, born):
    chat = await guarded.ring(INES)
    assert (await chat.say("This is Ines Ortega. When is my appointment?")).expects == "birth_date"
    assert gave_nothing_away(chat)
    assert "Friday, March 5th" in (await chat.say(born)).say


@pytest.mark.parametrize(
    "tries", [["May 10th, 1962", "I N E S, O R T E G A", "May 11th, 1962"], ["I'd rather not say"]]
)
async def test_without_the_date_of_birth_the_name_and_number_are_not_enough(guarded, tries):
    chat = await guarded.ring(INES)
    await chat.say("This is Ines Ortega. Cancel my appointment", *tries)
    assert gave_nothing_away(chat)
    assert not any("1962" in turn.say for turn in chat.turns)
    assert [item.kind for item in await guarded.inbox()] == ["request"]


@pytest.mark.parametrize(("born", "told"), [("May 9th, 1962", "already yours"), ("May 1st, 1962", "taken")])
async def test_asking_for_the_same_slot_is_no_way_round_the_check(guarded, born, told):
    assert told in (await (await guarded.ring(INES)).say(FILLING, born, "Yes")).say


async def test_an_appointment_of_one_s_own_buys_no_guesses_at_another(guarded):
    chat = await guarded.ring(INES)
    await chat.say("This is Ines. A cleaning on Tuesday at ten", "January 1st, 1990", "Yes", "Yes")
    for day in (5, 6, 7, 9):
        await chat.say(f"What other appointments do I have? My date of birth is May {day}th, 1962")
    assert gave_nothing_away(chat)
