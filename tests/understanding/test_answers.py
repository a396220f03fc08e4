from datetime import datetime

import pytest

from voice_agent.understanding.en.meaning import Answer

PROPOSED = (datetime(2027, 3, 2, 10),)

YESES = [
    *("Yes.", "yeah", "sure", "okay", "Correct.", "go ahead", "that works", "book it", "Mm-hm.", "uh-huh"),
    *("No problem.", "that's right", "Sounds good, thank you.", "yes please", "Perfect, see you then."),
]
NOES = [
    *("No.", "nope", "yeah no", "uh-uh", "that's not right", "I don't think so", "absolutely not"),
    *("That doesn't work.", "Please don't.", "don't book it", "that's wrong", "not quite"),
]
CORRECTIONS = [
    *(
        "yes, but Thursday",
        "Yes, at eleven.",
        "make it Saturday",
        "yes, a bit later",
        "sure, a different day",
    ),
    *("Yes, can we change the time?", "okay, not Tuesday", "yes but the name's wrong"),
]
RESERVATIONS = [
    *("yes, but", "Yes, and.", "yes if it's covered", "yes, I think", "maybe", "okay wait", "I'm not sure"),
    *("yes, I need to ask my wife", "yes, it's for my father", "yes, could you get a woman to do it"),
    *(
        "okay, cancel that",
        "Okay, how much is it?",
        "yes, is there anything else free?",
        "Okay?",
        "okay bye",
        "Great, what?",
    ),
]


@pytest.mark.parametrize("expects", ["read_back", "yes_no"])
@pytest.mark.parametrize("text", YESES)
def test_agreement_is_a_yes(hear, text, expects):
    assert hear(text, expects).answer is Answer.YES


@pytest.mark.parametrize("expects", ["read_back", "yes_no"])
@pytest.mark.parametrize("text", NOES)
def test_refusal_is_a_no(hear, text, expects):
    assert hear(text, expects).answer is Answer.NO


@pytest.mark.parametrize("text", CORRECTIONS)
def test_a_correction_at_the_read_back_is_a_no(hear, text):
    assert hear(text, "read_back", offered=PROPOSED).answer is Answer.NO


@pytest.mark.parametrize("text", RESERVATIONS)
def test_a_yes_with_a_reservation_commits_nothing(hear, text):
    assert hear(text, "read_back", offered=PROPOSED).answer is not Answer.YES


def test_no_yes_outweighs_a_refusal_or_correction_beside_it(hear):
    turns = [f"{yes} {other}" for yes in ("yes", "Sure,", "that works.") for other in NOES + CORRECTIONS]
    assert [turn for turn in turns if hear(turn, "read_back", offered=PROPOSED).answer is Answer.YES] == []


@pytest.mark.parametrize("text", ["", "you", "Thank you.", "is that right?", "um", "did you say Thursday?"])
def test_noise_and_questions_are_no_answer(hear, text):
    assert hear(text, "read_back", offered=PROPOSED).answer is None


@pytest.mark.parametrize("text", ["yes, Tuesday at ten", "Yes. Where do I park?"])
def test_a_yes_stands_beside_what_does_not_change_it(hear, text):
    assert hear(text, "read_back", offered=PROPOSED).answer is Answer.YES


def test_repeated_details_that_cannot_be_checked_are_not_a_yes(hear):
    assert hear("yes, Tuesday at ten", "read_back").answer is None


def test_away_from_the_read_back_a_yes_may_bring_details(hear):
    assert hear("yes, Thursday please", "yes_no").answer is Answer.YES


@pytest.mark.parametrize("text", ["I'm good, thanks", "that's it", "no thanks"])
def test_wanting_nothing_else_is_a_no(hear, text):
    assert hear(text).answer is Answer.NO


@pytest.mark.parametrize(
    ("text", "consents"),
    [
        ("Let me see, yes, go ahead.", True),
        ("Um, let me think. Yeah, that's fine.", True),
        ("Yes, let me see.", False),
        ("Let me see, okay.", False),
        ("Let me see, yeah, no.", False),
        ("Let me see, yes, but Thursday.", False),
        ("Yes, as late as possible.", False),
    ],
)
def test_a_yes_may_follow_a_moment_of_thought(hear, text, consents):
    assert (hear(text, "read_back", offered=PROPOSED).answer is Answer.YES) == consents


@pytest.mark.parametrize(
    ("text", "consents"),
    [
        *(("Sounds right. Could I have your phone number?", True), ("Yes, but where are you?", True)),
        *(("Correct. And the address?", True), ("Thank you. What's the address?", True)),
        *(("Nice one.", True), ("Yes, let's move ahead.", True), ("Yes, at your other location.", False)),
        *(("Yes, sorry, what?", False), ("Yes, your prices are too high.", False)),
        *(("Yes. Do you see children?", True), ("That should be fine.", True)),
        *(
            ("What's the address?", False),
            ("Okay, where do I park?", False),
            ("Yes, but how much is it?", False),
        ),
        *(("Yes, can we do it at the downtown location?", False), ("Yes, use my work number.", False)),
        *(("Yes, how did you spell my name?", False), ("Yes, is there a cheaper option?", False)),
        ("Yes. Where is it? If it's far I won't come.", False),
    ],
)
def test_only_a_question_of_fact_leaves_a_yes_standing(hear, text, consents):
    assert (hear(text, "read_back", offered=PROPOSED).answer is Answer.YES) == consents
