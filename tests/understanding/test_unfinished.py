import pytest
from voice_agent.understanding.en.meaning import Answer

from voice_agent.call.events import Expects
from voice_agent.understanding.en.signals import opens_a_turn


@pytest.mark.parametrize(
    "text",
    [
        *("I'd like to make.", "I want to book.", "Could you tell me.", "What is the.", "Do you have any."),
        *("Yes, that.", "That sounds.", "No, thank.", "Tuesday would.", "Friday at half.", "On March."),
        *("It's for my son's.", "I need a cleaning...", "I was wondering how.", "Is there anything."),
        *("I need a new.", "Tomorrow would be.", "I don't want.", "What time is the cleaning at, and."),
    ],
)
def test_words_that_only_lead_up_to_others_are_unfinished(hear, text):
    assert hear(text).unfinished


@pytest.mark.parametrize(
    "text",
    [
        *("How long does it take?", "What times do you have?", "How much will it be?", "I'd like to cancel."),
        *("What do I need to bring?", "As soon as you can.", "Can you move it?", "Please transfer me."),
        *("Can you help me?", "Sometime in March.", "Can I just drop by?", "Sorry, when?", "I think so."),
        *("Tell me where it is.", "That's what I want.", "What services do you offer?", "I'm all set."),
    ],
)
def test_whole_turns_that_end_in_such_words_are_not(hear, text):
    assert not hear(text).unfinished


@pytest.mark.parametrize(
    "text", ["Yes, please do.", "Yes, it is.", "Yes, please book.", "Yes, you can.", "Yes..."]
)
def test_a_short_answer_to_a_read_back_is_still_a_yes(hear, text):
    meaning = hear(text, expects=Expects.READ_BACK)
    assert (meaning.unfinished, meaning.answer) == (False, Answer.YES)


def test_an_objection_or_a_question_opens_a_turn_and_the_rest_of_a_sentence_does_not():
    assert all(map(opens_a_turn, ["No, Friday.", "Oh, sorry.", "How much is it?", "Did you say ten?"]))
    assert not any(map(opens_a_turn, ["thirty, please", "on Friday", "and a filling", "Norris", ""]))
