import pytest

from tests.understanding.conftest import assert_mostly_right, disputed_in, pairs
from voice_agent.conversation.commands import Hesitate
from voice_agent.understanding.en.signals import asks
from voice_agent.understanding.en.utterance import Utterance

CALLED_WRONG = {
    "name": ["the name's wrong", "you misspelled it"],
    "day": ["a different day"],
    "time": ["no, the time"],
    "phone": ["wrong number"],
    "service": ["not a cleaning"],
    "staff": ["can I see another dentist"],
}
# Each with whether it is a hesitation, and whether it is only a sound of listening or thinking.
SOUNDS = {
    (True, True): ["Umm...", "er, let me see"],
    (False, True): ["Mm-hm, yeah.", "okay"],
    (False, False): ["uh-uh", "um, Tuesday", "yeah, no"],
}


def test_sounds_and_objections_are_recognised(hear):
    heard = [(hear(text), wanted) for text, wanted in pairs(SOUNDS)]
    cases = [("request", each.text, wanted, (each.has(Hesitate), each.backchannel)) for each, wanted in heard]
    cases += [
        ("read_back", text, detail, disputed_in(hear(text, "read_back")))
        for text, detail in pairs(CALLED_WRONG)
    ]
    assert_mostly_right(cases)


@pytest.mark.parametrize(
    ("text", "is_a_question"), [("do you do implants", True), ("Implants?", True), ("do it", False)]
)
def test_a_question_needs_no_question_mark(text, is_a_question):
    assert asks(Utterance(text)) is is_a_question
