import pytest

from tests.understanding.conftest import name_of, party_of
from voice_agent.conversation.commands import BackToBack, Guest, Identify, SetServices, SetWhen, Start

CALLER = Guest()


def wants_several(reading):
    services = reading.get(SetServices)
    return bool(services and len(services.names) > 1 and not services.ambiguous)


@pytest.mark.parametrize(
    ("text", "party"),
    [
        ("it's for my father", [Guest("father")]),
        ("for my son Leo Ortega", [Guest("son", "Leo Ortega")]),
        ("his name is Leo", [Guest("", "Leo")]),
        ("it's for my little girl, she's called Mia", [Guest("daughter", "Mia")]),
        ("I'm ringing on behalf of my neighbour", [Guest("neighbour")]),
        ("it's not for me, it's for my mother-in-law", [Guest("mother-in-law")]),
        ("it's for someone else", [Guest("")]),
        ("no, it's for me", [CALLER]),
        ("my daughter needs a check-up", [Guest("daughter")]),
        ("can I get my husband in on Friday", [Guest("husband")]),
        ("cancel my son's appointment", [Guest("son")]),
        ("one for me and one for my son", [CALLER, Guest("son")]),
        ("my wife and I both need cleanings", [Guest("wife"), CALLER]),
        ("my two kids", [Guest("child")] * 2),
        ("for myself and my three children", [CALLER, *[Guest("child")] * 3]),
        ("check-ups for my kids, Leo and Mia", [Guest("child", "Leo"), Guest("child", "Mia")]),
        ("two appointments", [CALLER, Guest("")]),
        (
            "a cleaning for me and a filling for my wife",
            [Guest(services=("cleaning",)), Guest("wife", services=("filling",))],
        ),
    ],
)
def test_whom_it_is_for(hear, text, party):
    reading = hear(text)
    assert (list(party_of(reading)), name_of(reading)) == (party, None)


@pytest.mark.parametrize(
    "text",
    [
        *("works for me", "Tuesday is fine for me", "book it for me", "that's too early for my wife"),
        *("my wife Ana said to call", "I have to pick up my son at three", "I have two appointments"),
    ],
)
def test_people_who_are_only_mentioned_are_not_booked(hear, text):
    reading = hear(text)
    assert (party_of(reading), name_of(reading)) == ((), None)


def test_the_caller_and_the_guest_each_keep_their_name(hear):
    reading = hear("This is Ines, it's for my dad Jorge")
    assert (name_of(reading), party_of(reading)) == ("Ines", (Guest("dad", "Jorge"),))


def test_a_guests_name_answers_our_asking_for_one(hear):
    assert name_of(hear("my son, Leo Ortega", "name")) == "Leo Ortega"


@pytest.mark.parametrize(
    ("kind", "flag", "texts", "near_misses"),
    [
        (
            SetServices,
            "adds",
            ["and a filling too", "can you add a check-up", "an exam as well", "also book a filling"],
            ["a filling", "ten is too late"],
        ),
        (
            Start,
            "further",
            ["another one", "a second appointment", "one more", "and one for my son"],
            ["another day", "another time", "one more thing", "say it one more time", "and book one for ten"],
        ),
        (Identify, "every", ["both", "cancel all of them"], ["for both of us", "that's all"]),
        (Identify, "other", ["the other one", "not that one"], ["one after the other", "the other day"]),
        (SetWhen, "same_time", ["Thursday, same time"], ["the same day"]),
        (
            Start,
            "named",
            ["cancel my booking", "cancel my cleaning", "cancel my two o'clock"],
            ["cancel that", "a cleaning"],
        ),
    ],
)
def test_how_much_a_request_takes_in(hear, kind, flag, texts, near_misses):
    found = {
        text: hear(text, "request" if kind is Start else "choice").get(kind) for text in texts + near_misses
    }
    assert [text for text, command in found.items() if command and getattr(command, flag)] == texts


@pytest.mark.parametrize(
    ("text", "several"),
    [
        *((text, True) for text in ("a cleaning plus a check-up", "exam & filling")),
        *(
            (text, False)
            for text in ("a cleaning or a check-up", "a scale and polish", "a cleaning, no, a filling")
        ),
    ],
)
def test_several_services_may_all_be_wanted(hear, text, several):
    assert wants_several(hear(text)) is several


def test_appointments_may_be_wanted_back_to_back(hear):
    texts = ["back to back", "one after the other", "straight after mine"]
    assert [text for text in (*texts, "right after lunch") if hear(text, "when").has(BackToBack)] == texts


@pytest.mark.parametrize(
    "text",
    [
        "I need a cleaning for my daughter's wedding, Tuesday at ten",
        "A check-up please, it's for my brother's fortieth birthday",
        "Can I get a cleaning in time for my son's graduation?",
    ],
)
def test_a_relatives_occasion_is_neither_a_guest_nor_a_name(hear, text):
    assert (bool(party_of(hear(text))), name_of(hear(text))) == (False, None)


@pytest.mark.parametrize("what", ["molar", "braces", "retainer"])
def test_what_a_relative_has_is_not_their_name(hear, what):
    assert list(party_of(hear(f"I need an appointment for my son's {what}"))) == [Guest("son")]
