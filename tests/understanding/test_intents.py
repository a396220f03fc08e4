import pytest

WORDINGS = {
    "book": ["I'd like a cleaning", "Could I come in some time?"],
    "reschedule": ["I have to move my appointment", "don't cancel it, just reschedule"],
    "cancel": ["please cancel my check-up", "I won't be coming in after all"],
    "lookup": [
        "when is my appointment",
        "when are my appointments?",
        "what are our bookings",
        "did that go through?",
    ],
    "human": ["Operator.", "can I talk to a real person"],
    "message": ["can I leave a message", "have someone call me"],
    "hours": ["are you open on Saturday", "when do you close"],
    "location": ["where are you", "what's your address"],
    "price": ["how much is a filling"],
    "services": ["which services do you provide"],
    "repeat": ["Sorry?", "say that again", "I didn't catch that"],
    "wait": ["hang on", "one moment"],
    "never_mind": ["never mind", "forget it"],
    "hello": ["Good morning.", "are you there?"],
    "thanks": ["Thanks.", "thank you so much"],
    "goodbye": ["no, that's all", "Bye!", "that's all for today, have a good afternoon"],
    "are_you_a_bot": ["are you a real person?", "is this a robot"],
    "emergency": ["I can't breathe", "Tuesday, but I have chest pain", "my husband has collapsed"],
}


@pytest.mark.parametrize(
    ("text", "intent"), [(text, key) for key, texts in WORDINGS.items() for text in texts]
)
def test_a_request_is_recognised(hear, text, intent):
    assert hear(text).intent == intent


@pytest.mark.parametrize(
    "text",
    [
        "Tuesday at ten",
        "Ines Ortega, cleaning, Tuesday ten",
        "can we make it Thursday instead",
        "hang on, Friday",
        "you",
        "what's the capital of Peru",
        "don't cancel it",
        "what's your cancellation fee policy",
        "there's no chest pain",
    ],
)
def test_other_turns_get_no_stray_intent(hear, text):
    assert hear(text).intent is None


@pytest.mark.parametrize("text", ["book it", "move it to eleven", "is there anything on Friday"])
def test_arranging_one_booking_starts_no_other(hear, text):
    assert hear(text, "read_back").intent is None


def test_closing_words_followed_by_a_question_do_not_end_the_call(hear):
    assert hear("That's all. Oh, do you sell toothbrushes?").intent != "goodbye"


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("Thanks for that, and where do I park?", 0),
        ("is there parking", 0),
        ("do you accept my insurance", 1),
        ("is it wheelchair accessible", 2),
        ("do you take credit cards", None),
        ("is there wifi", None),
        ("I'm calling from Acme Insurance", None),
        ("where can I pay", None),
        ("where are you", None),
    ],
)
def test_a_near_miss_matches_none_of_the_questions(hear, text, question):
    assert hear(text).question == question


@pytest.mark.parametrize("expects", ["when", "choice", "read_back", "yes_no"])
@pytest.mark.parametrize(
    "text",
    [
        "Oh, in that case leave it for now",
        "Okay, I'll think about it",
        "I'll call back later",
        "Alright, I'll ring back on Friday to book",
        "Yeah, let's not bother",
    ],
)
def test_backing_out_is_never_a_yes(hear, text, expects):
    meaning = hear(text, expects)
    assert meaning.intent == "never_mind"
    assert meaning.answer != "yes"


def test_a_request_stands_though_the_caller_will_call_back(hear):
    assert hear("Cancel my appointment, I'll call back later to rebook").intent == "cancel"


@pytest.mark.parametrize(
    "text", ["Can you tell me when Omar Haddad's appointment is", "When is Omar Haddad's cleaning?"]
)
def test_asking_after_another_persons_appointment_gives_no_name(hear, text):
    meaning = hear(text)
    assert (meaning.intent, meaning.name) == ("lookup", None)


@pytest.mark.parametrize(
    ("text", "expects"),
    [
        ("Sorry, let me try again", "phone"),
        ("Yes that's fine, I'll call back if anything changes", "read_back"),
        ("Yes. I'll call back later if I need to.", "read_back"),
        ("Tell her I'll call back later", "message"),
    ],
)
def test_look_alikes_are_not_backing_out(hear, text, expects):
    assert hear(text, expects).intent != "never_mind"


def test_an_emergency_that_no_rule_knows_is_heard_beside_a_plain_request(hear):
    assert hear("Cancel my appointment, it feels like an elephant is sitting on me").intent == "emergency"
