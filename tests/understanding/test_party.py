import pytest

from voice_agent.conversation.commands import Guest

CALLER = Guest()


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
    meaning = hear(text)
    assert (list(meaning.party), meaning.name, meaning.together) == (party, None, False)


@pytest.mark.parametrize(
    "text",
    [
        *("works for me", "Tuesday is fine for me", "book it for me", "that's too early for my wife"),
        *("my wife Ana said to call", "I have to pick up my son at three", "I have two appointments"),
    ],
)
def test_people_who_are_only_mentioned_are_not_booked(hear, text):
    meaning = hear(text)
    assert (meaning.party, meaning.name) == ((), None)


def test_the_caller_and_the_guest_each_keep_their_name(hear):
    meaning = hear("This is Ines, it's for my dad Jorge")
    assert (meaning.name, meaning.party) == ("Ines", (Guest("dad", "Jorge"),))


def test_a_guests_name_answers_our_asking_for_one(hear):
    assert hear("my son, Leo Ortega", "name").name == "Leo Ortega"


@pytest.mark.parametrize(
    ("flag", "texts", "near_misses"),
    [
        (
            "together",
            ["a cleaning plus a check-up", "exam & filling", "both"],
            ["a cleaning or a check-up", "a scale and polish", "a cleaning, no, a filling"],
        ),
        (
            "adds",
            ["and a filling too", "can you add a check-up", "an exam as well"],
            ["a filling", "ten is too late"],
        ),
        (
            "another",
            ["another one", "a second appointment", "also book a filling", "one more", "and one for my son"],
            ["another day", "another time", "one more thing", "say it one more time", "and book one for ten"],
        ),
        (
            "back_to_back",
            ["back to back", "one after the other", "straight after mine"],
            ["right after lunch"],
        ),
        ("every", ["both", "cancel all of them"], ["for both of us", "that's all"]),
        ("other", ["the other one", "not that one"], ["one after the other", "the other day"]),
        ("same_time", ["Thursday, same time"], ["the same day"]),
        (
            "mentions_appointment",
            ["my booking", "my cleaning", "my two o'clock"],
            ["cancel that", "a cleaning"],
        ),
    ],
)
def test_how_much_a_request_takes_in(hear, flag, texts, near_misses):
    assert [text for text in texts + near_misses if getattr(hear(text), flag)] == texts
