"""Advice, one question or a booking, for each of the six starters."""

import pytest

from tests.support.starters import starter
from voice_agent.business.loading import STARTERS

MAY_BE_SERIOUS = "My dog keeps throwing up"
GAS = "I can smell gas in the kitchen"


@pytest.mark.parametrize(
    ("trade", "words", "advice"),
    [
        (
            "plumber",
            "it smells like rotten eggs by the water heater, can someone come tomorrow",
            "Leave the building",
        ),
        ("plumber", "a pipe has split and water is pouring across the floor", "Turn off the main valve"),
        ("vet", "he got into a box of truffles about an hour ago", "Do not make your pet vomit"),
        ("vet", "she's been chewing on the lilies I got for my birthday", "Do not make your pet vomit"),
        ("dentist", "my son's front tooth came right out when he fell off his bike", "keep it in milk"),
        ("garage", "the brake pedal went to the floor and I nearly hit someone", "Do not drive it"),
        ("clinic", "my toddler has swallowed some of my tablets", "Poison Control"),
    ],
)
async def test_a_hazard_gets_the_business_s_own_advice(open_desk, trade, words, advice):
    desk = await open_desk(starter(trade))
    chat = await desk.ring()
    reply = await chat.say(words)
    if advice not in reply.say:
        assert reply.expects == "urgency"
        reply = await chat.say("I don't know")
    assert advice in reply.say
    assert await desk.diary() == []


@pytest.mark.parametrize(
    ("trade", "words"),
    [
        ("plumber", "there's brown water and toilet paper coming up through the floor drain"),
        ("vet", "my boy cat keeps going to the litter box and straining and nothing comes out"),
    ],
)
async def test_the_owner_s_urgent_troubles_are_known_in_other_words(open_desk, trade, words):
    assert (await (await (await open_desk(starter(trade))).ring()).say(words)).ended == "transfer"


@pytest.mark.parametrize(
    ("answers", "is_urgent"),
    [
        (["No"], False),
        (["No, there's time."], False),
        (["I'd just like an appointment"], False),
        (["Next week would be fine."], False),
        (["Flibber gorp", "/press 2"], False),
        (["Yes"], True),
        (["No, nothing's bothering him now."], False),
        (["No emergency."], False),
        (["Probably not"], False),
        (["I don't think so"], False),
        (["Tomorrow morning please"], False),
        (["Not sure, next week is fine"], True),
        (["No, today."], True),
        (["Right away, please"], True),
        (["I don't know"], True),
        (["I'm not sure, I just want him booked in."], True),
        (["No, it can't wait"], True),
        (["Flibber gorp", "Flibber gorp"], True),
        (["/silence", "/silence"], True),
    ],
)
async def test_only_a_plain_answer_lets_a_doubtful_trouble_wait(open_desk, answers, is_urgent):
    chat = await (await open_desk(starter("vet"))).ring()
    assert (await chat.say(MAY_BE_SERIOUS)).expects == "urgency"
    reply = await chat.say(*answers)
    assert (reply.ended, "sick visit" in reply.say) == (("transfer", False) if is_urgent else (None, True))


@pytest.mark.parametrize(
    "answer",
    [
        "I'm worried it's about to burst.",
        "I feel dreadful, I must be seen.",
        "He won't last until an appointment.",
    ],
)
async def test_an_answer_that_is_still_worried_is_never_taken_for_a_no(open_desk, answer):
    chat = await (await open_desk(starter("vet"))).ring()
    reply = await chat.say(MAY_BE_SERIOUS, answer)
    assert reply.ended == "transfer" or reply.expects == "urgency"


@pytest.mark.parametrize(
    ("answer", "is_urgent"),
    [
        ("i think he needs seeing today", True),
        ("i think so should i bring him in", True),
        ("Well, he's had nothing to drink, so I'd be grateful for today.", True),
        ("Could the vet fit him in before you close?", True),
        ("There's no hurry, whichever day is quiet.", False),
        ("Yes, it can wait.", False),
        ("Tuesday at ten, please.", False),
    ],
)
async def test_an_indirect_answer_is_read_for_what_it_means(open_desk, answer, is_urgent):
    chat = await (await open_desk(starter("vet"))).ring()
    reply = await chat.say(MAY_BE_SERIOUS, answer)
    assert (reply.ended, reply.expects == "urgency") == ("transfer" if is_urgent else None, False)


@pytest.mark.parametrize(
    ("words", "is_stranded"),
    [
        ("im on the shoulder of 295 it just died and trucks are flying past", True),
        ("The car not start, I am alone on small road, is very cold and phone is almost finish.", True),
        ("I'm running late, stuck in traffic on the highway", False),
        ("I can't come tomorrow, we're snowed in", False),
    ],
)
async def test_a_stranded_driver_is_not_taken_for_one_who_is_held_up(open_desk, words, is_stranded):
    reply = await (await (await open_desk(starter("garage"))).ring()).say(words)
    assert (reply.expects == "urgency" or reply.ended == "transfer") is is_stranded


async def test_an_emergency_of_long_ago_is_at_most_asked_about(open_desk):
    chat = await (await open_desk(starter("dentist"))).ring()
    assert not (
        await chat.say("A tooth got knocked out back in high school, and I'd like it looked at")
    ).ended


async def test_an_answer_that_was_not_heard_is_asked_for_with_keys(open_desk):
    chat = await (await open_desk(starter("vet"))).ring()
    assert "press 1" in (await chat.say(MAY_BE_SERIOUS, "Flibber gorp")).say


async def test_staff_hear_of_danger_at_once_and_a_caller_who_denies_it_carries_on(open_desk):
    desk = await open_desk(starter("plumber"))
    chat = await desk.ring()
    assert (await chat.say(GAS)).ended is None
    assert [(item.kind, GAS in item.text) for item in await desk.inbox()] == [("emergency", True)]
    reply = await chat.say("No, it's not an emergency, the gas company has been. I need a repair visit.")
    assert reply.ended is None
    assert reply.expects != "urgency"
    assert await desk.inbox() == []


@pytest.mark.parametrize(
    "answer",
    [
        *("There's no point", "It doesn't matter anymore", "Okay, no problem", "We'll wait"),
        *("No, I can still smell it", "No, don't hang up", "No, he's gone grey"),
        *("Not an emergency? Of course it is", "No, it's not an emergency, but it can't wait"),
    ],
)
async def test_after_our_advice_only_a_plain_denial_ends_the_alarm(open_desk, answer):
    desk = await open_desk(starter("plumber"))
    reply = await (await desk.ring()).say(GAS, answer)
    assert reply.ended or reply.expects == "urgency"
    assert "gone wrong" not in reply.say
    assert "emergency" in [item.kind for item in await desk.inbox()]


@pytest.mark.parametrize("answer", ["No, but it is urgent", "No, but it can't wait"])
async def test_a_caller_who_denies_danger_but_not_urgency_is_put_through(open_desk, answer):
    assert (await (await (await open_desk(starter("plumber"))).ring()).say(GAS, answer)).ended == "transfer"


@pytest.mark.parametrize("answer", ["No.", "/press 2", "No, thank you.", "It's not an emergency"])
async def test_a_plain_denial_closes_the_item(open_desk, answer):
    desk = await open_desk(starter("plumber"))
    reply = await (await desk.ring()).say(GAS, answer)
    assert (reply.ended, reply.expects == "urgency", await desk.inbox()) == (None, False, [])


@pytest.mark.parametrize(
    "answers", [["Friday at two, I'm Ann Lee"], ["My name is Ann Lee", "/press 2", "Friday at two"]]
)
async def test_a_name_given_in_place_of_an_answer_is_not_asked_for_again(open_desk, answers):
    reply = await (await (await open_desk(starter("vet"))).ring()).say(MAY_BE_SERIOUS, *answers)
    assert reply.expects not in ("urgency", "name", "when", None)


async def test_danger_that_is_confirmed_frees_the_phone_and_leaves_one_item(open_desk):
    desk = await open_desk(starter("plumber"))
    assert (await (await desk.ring()).say(GAS, "Okay, bye")).ended == "goodbye"
    assert [item.kind for item in await desk.inbox()] == ["emergency"]


async def test_the_answer_to_our_own_question_is_judged_too(open_desk):
    chat = await (await open_desk(starter("vet"))).ring()
    await chat.say("This is Dana Wells, a sick visit for my dog Rex on Tuesday at ten")
    reply = await chat.say("She's been coughing and her breathing is a bit noisy")
    assert (reply.expects, reply.ended) == ("urgency", None)


@pytest.mark.parametrize(
    ("trade", "words"),
    [
        ("dentist", "I passed out at my last visit so please go gently, I need a filling"),
        ("vet", "My chocolate Labrador is due for his shots"),
        ("salon", "I'm dying for a haircut"),
    ],
)
async def test_the_past_and_figures_of_speech_are_ordinary(open_desk, trade, words):
    assert (await (await (await open_desk(starter(trade))).ring()).say(words)).expects in ("when", "name")


async def test_a_subject_for_staff_gets_a_kind_word_and_a_person(open_desk):
    chat = await (await open_desk(starter("vet"))).ring()
    reply = await chat.say("I think it's time to put my old girl to sleep")
    assert (reply.say.startswith("I'm so sorry."), reply.ended) == (True, "transfer")


async def test_a_subject_that_an_answer_keeps_for_staff_counts(open_desk):
    fact = "  - {ask: 'Do you do implants?', say: Our manager arranges these visits personally.}\n"
    chat = await (await open_desk(starter("dentist", fact))).ring()
    assert (await chat.say("I'd like to book in for an implant")).ended == "transfer"


def test_there_is_a_starter_with_advice_for_each_trade():
    assert list(STARTERS) == ["clinic", "dentist", "garage", "plumber", "salon", "vet"]
    assert all(starter(trade).hazards for trade in STARTERS)
