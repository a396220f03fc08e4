import pytest


@pytest.mark.parametrize(
    "text",
    [
        *("On Tuesday at.", "Yes, but...", "My name is.", "I'd like to.", "I need a", "Can I?", "um"),
        *("Tuesday or", "with Dr.", "Hi, I was wondering.", "a cleaning, uh", "How about", "I want."),
    ],
)
def test_a_turn_that_trails_off_is_unfinished(hear, text):
    assert hear(text).unfinished


@pytest.mark.parametrize(
    "text",
    [
        *("Tuesday at ten", "Yes.", "Hold on.", "Who is it with?", "Can you fit me in?", "I'd love to."),
        *("That's all I need.", "the day after", "Yes, it is.", "I can't make it.", "Friday, actually.", ""),
    ],
)
def test_a_whole_turn_is_not(hear, text):
    assert not hear(text).unfinished


@pytest.mark.parametrize(
    ("text", "hesitation", "backchannel"),
    [
        ("Umm...", True, False),
        ("er, let me see", True, False),
        ("Mm-hm, yeah.", False, True),
        ("okay", False, True),
        ("uh-uh", False, False),
        ("um, Tuesday", False, False),
        ("yeah, no", False, False),
    ],
)
def test_sounds_of_thinking_are_told_from_sounds_of_listening(hear, text, hesitation, backchannel):
    meaning = hear(text)
    assert (meaning.hesitation, meaning.backchannel) == (hesitation, backchannel)


@pytest.mark.parametrize(
    ("text", "detail"),
    [
        ("the name's wrong", "name"),
        ("you misspelled it", "name"),
        ("a different day", "day"),
        ("no, the time", "time"),
        ("wrong number", "phone"),
        ("not a cleaning", "service"),
        ("can I see another dentist", "staff"),
    ],
)
def test_a_detail_may_be_called_wrong(hear, text, detail):
    assert hear(text, "read_back").disputed == detail


@pytest.mark.parametrize(
    ("text", "asks"), [("do you do implants", True), ("Implants?", True), ("do it", False)]
)
def test_a_question_needs_no_question_mark(hear, text, asks):
    assert hear(text).asks is asks
