"""From what is wrong to a booking, and whom or what it is for."""

import pytest

from tests.support.starters import starter


async def booked(desk):
    [appointment] = await desk.store.appointments.all()
    return appointment.service, appointment.name, dict(appointment.answers)


async def past_triage(chat, words):
    reply = await chat.say(words)
    return await chat.say("It can wait") if reply.expects == "urgency" else reply


@pytest.mark.parametrize(
    ("trade", "words", "service"),
    [
        ("plumber", "my kitchen sink won't empty", "a drain cleaning"),
        ("plumber", "the showers have been cold since Friday", "a water heater service"),
        ("vet", "my dog keeps throwing up", "a sick visit"),
        ("garage", "it screeches whenever I slow down", "a brake service"),
        ("dentist", "my teeth have gone so yellow from coffee", "a whitening"),
        ("salon", "my grays are showing at the parting", "a color"),
    ],
)
async def test_the_service_is_chosen_from_the_complaint(open_desk, trade, words, service):
    chat = await (await open_desk(starter(trade))).ring()
    assert f"That sounds like {service}." in (await past_triage(chat, words)).say


async def test_a_caller_who_wants_neither_service_hears_the_others(open_desk):
    chat = await (await open_desk(starter("garage"))).ring()
    first = await past_triage(chat, "It wobbles and thumps a little, could somebody look at it")
    second = await chat.say("Neither of those")
    assert first.expects == second.expects == "service"
    assert all(each.name in f"{first.say} {second.say}" for each in starter("garage").services)


async def test_the_complaint_and_the_pet_are_not_asked_for_again(open_desk):
    desk = await open_desk(starter("vet"))
    chat = await desk.ring()
    reply = await past_triage(chat, "My dog Biscuit keeps scratching his ears")
    assert reply.say.startswith("I'm sorry to hear that.")
    assert "for Biscuit, under Dana Wells" in (await chat.say("Dana Wells", "Tuesday at ten")).say
    await chat.say("Yes")
    problem = "My dog Biscuit keeps scratching his ears"
    assert await booked(desk) == ("sick visit", "Dana Wells", {"pet": "Biscuit", "problem": problem})


@pytest.mark.parametrize(
    "opening",
    [
        "I need to get Biscuit vaccinated before we travel",
        "The groomer says Biscuit isn't up to date on his shots",
        "Biscuit's nails are getting very long",
        "My neighbour noticed that Biscuit limps when he runs",
    ],
)
async def test_a_pet_is_known_by_its_name_alone(open_desk, opening):
    chat = await (await open_desk(starter("vet"))).ring()
    if (await past_triage(chat, opening)).expects == "service":
        await chat.say("The first one")
    assert "for Biscuit, under Dana Wells" in (await chat.say("Dana Wells", "Tuesday at ten")).say


async def test_a_pet_is_never_the_customer(open_desk):
    desk = await open_desk(starter("vet"))
    chat = await desk.ring()
    await chat.say("my puppy needs his annual on Wednesday at ten", "Biscuit", "Biscuit", "Dana Wells", "Yes")
    assert await booked(desk) == ("wellness exam", "Dana Wells", {"pet": "Biscuit"})


async def test_a_regular_is_greeted_once_and_offered_their_car(open_desk):
    desk = await open_desk(starter("garage"))
    await (await desk.ring()).say(
        "This is Dana Wells. An oil change for my Honda Civic on Tuesday at ten", "Yes", "Bye"
    )
    chat = await desk.ring()
    assert "Dana" not in (await chat.say("I need an inspection")).say
    assert (await chat.say("Dana Wells")).say == "Thank you, Dana. Is it for the Honda Civic?"
    assert "the Honda Civic, under Dana Wells" in (await chat.say("Yes", "Friday at ten")).say


async def test_a_child_s_trouble_is_booked_under_the_child(open_desk):
    chat = await (await open_desk(starter("dentist"))).ring()
    await past_triage(chat, "My son has a hole in one of his back teeth, he needs a filling")
    assert "your son's name" in (await chat.say("Tuesday at ten")).say


async def test_what_was_said_a_breath_ago_is_not_said_again(open_desk):
    chat = await (await open_desk(starter("salon"))).ring()
    reply = await chat.say("This is Dana Wells. A haircut on Tuesday at ten", "Yes", "No, thanks")
    assert reply.say == "Thanks for calling. Goodbye."


async def test_a_read_back_that_ends_in_its_own_question_asks_it_once(open_desk):
    wording = "wording: {read_back: '{service} for {name}, {day}, {time}. Shall I book that?'}"
    chat = await (await open_desk(starter("salon", wording))).ring()
    assert (await chat.say("This is Dana Wells. A haircut on Tuesday at ten")).say.count(
        "Shall I book that?"
    ) == 1
