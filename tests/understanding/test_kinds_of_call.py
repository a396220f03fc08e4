import pytest

WORDINGS = {
    "late": [
        "I'm ten minutes late for my two o'clock",
        "stuck in traffic, be there in ten",
        "Sorry, the bus broke down, I'm going to be a wee bit late",
        "we're running about 5, 10 minutes behind",
        "Could you tell Dr. Patel I'll be late?",
    ],
    "human": [
        "Is Maria there?",
        "is maria around",
        "can I speak to Dr Patel",
        "Put me through to Mrs. Okafor",
    ],
    "returning_call": [
        "you rang me",
        "I had a missed call",
        "Maria left me a message",
        "Did somebody call me?",
    ],
    "ready": ["is my car ready?", "are my results back", "has my crown come in", "Any news on the van?"],
    "slow_down": ["slow down, dear", "you're talking too fast", "Could you say that more slowly?"],
    "start_again": ["can we start again", "let's start over", "go back to the beginning"],
    "never_mind": ["keep it", "leave it as it is", "I'll keep my appointment then"],
    "who_is_this": [
        *("who's this?", "Who am I speaking to?", "is this the pizza place?", "is that Maple Dental?"),
        *("is this the pizza place? No? Cancel that", "Is that the taxi company? Cancel my cab."),
    ],
    "wrong_number": [
        "sorry, wrong number",
        "I must have dialled the wrong number",
        "I called you by mistake",
    ],
    "recording": [
        *("Your call is important to us.", "Please leave a message after the tone.", "[music]", "♪ la la ♪"),
        "Press 1 to speak to an agent.",
        "If this is an emergency, hang up and dial 911. To book an appointment, press two.",
        "Hi, you've reached Sam Reed. I can't come to the phone.",
        "We've been trying to reach you about your car's extended warranty.",
    ],
    "cancel": ["I can't make it on Tuesday", "I won't be able to come in", "running late, just cancel it"],
    "reschedule": [
        "I can't make Tuesday, have you got another day?",
        "I'm running late, can I come at three?",
    ],
    "book": ["is Dr Patel free on Tuesday?", "Is this Maple Dental? I'd like a cleaning."],
}
NEAR_MISSES = {
    "late": ["how late are you open", "as late as possible", "what happens if I'm late", "is five too late"],
    "human": ["I'm looking for Botox", "is whitening available", "is there parking"],
    "ready": ["I need my car fixed", "I'm ready to book"],
    "who_is_this": ["is this a real person", "Is this the dentist? I need to cancel my appointment."],
    "wrong_number": ["you've got the wrong number for me"],
    "recording": [
        *(
            "do I press 1 to book?",
            "Can you please leave a message for Maria",
            "thank you for calling me back",
        ),
        *(
            "It said press one for appointments",
            "Thank you for holding.",
            "Please stay on the line, I'll get my diary",
            "sorry about the music",
            "[music] hello, I'd like a cleaning",
        ),
        "Your call is important to us, it says. My husband has collapsed!",
    ],
    "cancel": ["I can't come in until Friday", "I'd like a cleaning but I can't make Tuesday"],
    "emergency": ["I can't breathe through my nose"],
}


def pairs(table):
    return [(text, intent) for intent, texts in table.items() for text in texts]


@pytest.mark.parametrize(("text", "intent"), pairs(WORDINGS))
def test_the_kind_of_call_is_recognised(hear, text, intent):
    assert hear(text).intent == intent


@pytest.mark.parametrize(("text", "intent"), pairs(NEAR_MISSES))
def test_a_near_miss_is_not(hear, text, intent):
    assert hear(text).intent != intent


@pytest.mark.parametrize(
    ("text", "name", "staff"),
    [
        ("Is Maria Lopez there?", None, None),
        ("Is that Maple Dental?", None, None),
        ("Can I leave a message for Maria?", None, None),
        ("Luis left me a message", None, "Dr. Luis Moreno"),
        ("This is Ines Ortega, can I talk to Dr. Patel?", "Ines Ortega", "Dr. Patel"),
    ],
)
def test_whoever_is_asked_for_is_not_the_caller(hear, text, name, staff):
    meaning = hear(text)
    assert (meaning.name, meaning.staff) == (name, staff)


@pytest.mark.parametrize("expects", ["phone", "read_back", "yes_no"])
def test_a_wrong_number_that_we_read_back_is_a_correction(hear, expects):
    meaning = hear("no, wrong number", expects)
    assert (meaning.intent, meaning.disputed) == (None, "phone")


def test_a_day_turned_down_in_mid_booking_cancels_nothing(hear):
    meaning = hear("I can't make Tuesday", "when")
    assert (meaning.intent, meaning.disputed) == (None, "day")


def test_how_soon_someone_could_come_is_not_lateness(hear):
    meaning = hear("I can be there in an hour", "when")
    assert (meaning.intent, meaning.times.single.hour) == (None, 11)


def test_a_recording_gives_no_answer_and_no_details(hear):
    meaning = hear("Yes! You have been selected for a cleaning on Tuesday. Press 1 now.", "read_back")
    assert (meaning.intent, meaning.answer, meaning.has_details) == ("recording", None, False)
