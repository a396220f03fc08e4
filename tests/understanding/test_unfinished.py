from tests.understanding.conftest import answer_of, assert_mostly_right
from voice_agent.understanding.en.signals import opens_a_turn

UNFINISHED = [
    *("On Tuesday at.", "Yes, but...", "Yes...", "My name is.", "I'd like to.", "I need a", "Can I?", "um"),
    *("Tuesday or", "with Dr.", "Hi, I was wondering.", "a cleaning, uh", "How about", "I want."),
    *("I'd like to make.", "I want to book.", "Could you tell me.", "What is the.", "Do you have any."),
    *("Yes, that.", "That sounds.", "No, thank.", "Tuesday would.", "Friday at half.", "On March."),
    *("It's for my son's.", "I need a cleaning...", "I was wondering how.", "Is there anything."),
    *("I need a new.", "Tomorrow would be.", "I don't want.", "What time is the cleaning at, and."),
]
WHOLE = [
    *("Tuesday at ten", "Yes.", "Hold on.", "Who is it with?", "Can you fit me in?"),
    *("That's all I need.", "Yes, it is.", "I can't make it.", "Friday, actually.", ""),
    *("How long does it take?", "What times do you have?", "How much will it be?", "I'd like to cancel."),
    *("What do I need to bring?", "As soon as you can.", "Can you move it?", "Please transfer me."),
    *("Can you help me?", "Sometime in March.", "Can I just drop by?", "Sorry, when?"),
    *("Tell me where it is.", "That's what I want.", "What services do you offer?", "I'm all set."),
]
SHORT_YESES = ["Yes, please do.", "Yes, it is.", "Yes, please book.", "Yes, you can."]
# Whole only as the answer to a question.
ANSWERS = [("yes_no", "I'd love to."), ("yes_no", "I think so."), ("when", "the day after")]


def test_a_turn_that_trails_off_is_unfinished(hear):
    assert_mostly_right([("request", text, True, hear(text).unfinished) for text in UNFINISHED])


def test_a_whole_turn_is_not_even_if_it_ends_in_such_words(hear):
    cases = [("request", text, False, hear(text).unfinished) for text in WHOLE]
    cases += [(expects, text, False, hear(text, expects).unfinished) for expects, text in ANSWERS]
    for text in SHORT_YESES:
        reading = hear(text, "read_back")
        cases.append(("read_back", text, (False, "yes"), (reading.unfinished, answer_of(reading))))
    assert_mostly_right(cases)


def test_an_objection_or_a_question_opens_a_turn_and_the_rest_of_a_sentence_does_not():
    assert all(map(opens_a_turn, ["No, Friday.", "Oh, sorry.", "How much is it?", "Did you say ten?"]))
    assert not any(map(opens_a_turn, ["thirty, please", "on Friday", "and a filling", "Norris", ""]))
