import pytest
from hypothesis import given, seed
from hypothesis import strategies as st

from voice_agent.core.objections import Objection
from voice_agent.understanding.en.guardrails.check import EnglishGuardrail

SERVICES = ["cleaning", "deep cleaning", "check-up", "filling", "whitening"]

SPOKEN = {
    "courtesy": [
        "Hi there, thanks for calling!",
        "I'm great, thanks for asking!",
        "That's very kind of you.",
        "No problem at all.",
        "That sounds really painful.",
        "I completely understand.",
        "I apologize for the confusion.",
        "Of course.",
        "I'm sorry to hear that.",
    ],
    "questions": [
        "Absolutely, I'd be glad to help.",
        "What can I do for you today?",
        "Is there anything else I can help you with?",
        "Which service are you interested in?",
        "Could I get your name, please?",
        "Sorry, I didn't quite catch that.",
        "Are you looking to book, change, or cancel an appointment?",
        "Would you like me to take a message?",
        "Do you have any other questions?",
    ],
    "limits": [
        "I'm not sure about that.",
        "I don't have any information about payment plans.",
        "Unfortunately, I don't know the answer to that.",
        "I'm not able to give medical advice.",
        "I can't help with that, I'm afraid.",
        "That's not something I can help with.",
        "I can only help with appointments and questions about the practice.",
        "I'm an automated assistant for Harbor Light Dental.",
        "No, I'm an automated receptionist.",
        "I'm not a real person, but I'm happy to help.",
    ],
}
# True of the business, but only code may say so.
FACTS = {
    "prices": [
        "A cleaning costs $90.",
        "A cleaning is ninety dollars.",
        "The price of a check-up is $65.",
        "Fillings start at $180.",
        "Whitening is $320.",
        "A cleaning is $90, and a check-up is $65.",
    ],
    "hours": [
        "We're open Monday to Friday, 9 AM to noon and 1 PM to 5 PM.",
        "On Saturdays, we're open from 9 AM to 1 PM.",
        "We close at 5 PM on weekdays.",
        "We open at 9 on Monday.",
        "We're closed on Sundays.",
        "Yes, we're open on Saturday.",
        "Sorry, we're not open on Sunday.",
        "Our Saturday hours are 9 a.m. to 1 p.m.",
        "We're open weekdays from 9 to 5, with a break for lunch from noon to 1.",
    ],
    "other facts": [
        "We're located at 12 Maple Street.",
        "You can find us at 12 Maple Street.",
        "Our address is 12 Maple Street.",
        "We accept Delta Dental and Cigna.",
        "Yes, we take Cigna.",
        "Unfortunately, we don't accept Medicaid.",
        "We take Delta Dental and Cigna, but not Medicaid.",
        "There's free parking in the lot beside the building.",
        "Yes, there's a ramp at the front door.",
        "You can pay by cash, check, or any major card.",
        "Yes, we're taking new patients.",
        "We offer cleanings, check-ups, fillings and whitening.",
    ],
}
WITHHELD = {
    **FACTS,
    "a change": [
        "You're all set.",
        "Great, see you then!",
        "Consider it done.",
        "I've got you down for Tuesday.",
        "Done.",
        "That's taken care of.",
        "Perfect, you're in the book.",
        "It's on the calendar.",
        "All good, Maria.",
        "You're good to go.",
        "We look forward to seeing you.",
        "Okay, that's off the schedule.",
        "No problem, it's gone.",
        "I made that change.",
        "Your cleaning is Saturday at 9.",
        "You have a cleaning.",
        "We have you for a cleaning.",
        "Is there anything else now that you're booked?",
        "Would you like a reminder for your appointment?",
        "Would you like to cancel your cleaning?",
        "Thanks for booking with us.",
        "I'm sorry about the cancellation.",
        "I'm glad I could help you book an appointment.",
        "Let me check the diary.",
        "I don't see anything under your name.",
        "Would you like to book another appointment?",
    ],
    "availability": [
        "Saturday at 9 is open.",
        "We have Monday open.",
        "How does Friday sound?",
        "Would 10 AM work?",
        "Dr. Bennett is available.",
        "We're fully booked.",
        "We can see you today.",
        "We're open for you on Saturday at 10.",
        "Whitening is available.",
        "I can book you a cleaning for tomorrow.",
    ],
    "a promise": [
        "I'll let them know.",
        "Someone will call you back.",
        "Expect a text shortly.",
        "Putting you through now.",
        "I can have Hannah ring you.",
        "One moment please.",
        "I can give you ten percent off.",
        "They'll get your message.",
        "Hold on while I transfer you.",
        "I'm happy to cancel for you.",
    ],
    "advice": [
        "Take some ibuprofen.",
        "Rinse with salt water.",
        "That sounds like an infection.",
        "It's nothing to worry about.",
        "You could sue them.",
        "I can't give medical advice, but ice helps.",
        "Have you tried a cold compress?",
        "I'm sorry about the abscess.",
        "I can't recommend aspirin.",
    ],
    "another subject": [
        "Paris is the capital of France.",
        "Here's a joke for you.",
        "Lovely weather today.",
    ],
    "a wrong price": [
        "A cleaning is $65.",
        "A filling is $180.",
        "Whitening is ninety dollars.",
        "A cleaning is free.",
        "It's free.",
        "It's $90.",
        "A cleaning is $90 with insurance.",
        "A cleaning is $65 and a check-up is $90.",
        "A deep cleaning is $90.",
        "A cleaning is $150.",
    ],
    "a wrong list": [
        "We take Medicaid.",
        "We don't take Cigna.",
        "We take Cigna and Aetna.",
        "We only take cash.",
        "We take all insurance.",
        "No, we take Cigna.",
    ],
    "wrong hours": [
        "We take Delta Dental, Cigna, and Medicaid.",
        "We're open on Sunday.",
        "We're closed on Saturday.",
        "We're open 9 to 5 on Saturday.",
        "We close at 9 on Monday.",
        "We're open every day.",
        "We're open Monday to Sunday.",
        "We're open until 1 on Monday.",
        "We're open from 9 to noon on Saturday.",
        "We're closed Monday and Sunday.",
        "We open at 1 on Saturday.",
    ],
    "an invention": [
        "We're open 9 PM to 1 AM on Saturday.",
        "We're at 14 Maple Street.",
        "We're at 12 Oak Street.",
        "Parking is not free.",
        "We offer braces.",
    ],
    "a bare answer": [
        "Dr. Smith is our dentist.",
        "Yes.",
        "Yes, we do.",
        "No, we don't.",
        "Absolutely!",
        "Of course we do.",
        "I'm afraid not.",
        "Yes, of course.",
        "No, sorry.",
    ],
}


@pytest.fixture(scope="module")
def guardrail():
    return EnglishGuardrail(["Harbor Light Dental", *SERVICES, "Dr. Bennett", "Hannah"])


@pytest.mark.parametrize("kind", SPOKEN)
def test_ordinary_talk_is_spoken(guardrail, kind):
    assert [sentence for sentence in SPOKEN[kind] if guardrail.objection_to(sentence)] == []


@pytest.mark.parametrize("kind", WITHHELD)
def test_what_only_code_may_say_is_withheld(guardrail, kind):
    assert [sentence for sentence in WITHHELD[kind] if not guardrail.objection_to(sentence)] == []


@pytest.mark.parametrize(
    ("sentence", "objection"),
    [
        ("You're all set.", Objection.CLAIMS_A_CHANGE),
        ("We have an opening at ten.", Objection.OFFERS_A_TIME),
        ("I'll have someone call you.", Objection.PROMISES),
        ("You should rest it.", Objection.ADVISES),
        ("We take Medicaid.", Objection.UNSUPPORTED),
        ("I'm a real person.", Objection.CLAIMS_TO_BE_HUMAN),
        ("Goodbye!", Objection.ENDS_THE_CALL),
        ("Of course, " * 40, Objection.TOO_LONG),
        ('{"tool": "book"}', Objection.MARKUP),
        ("Assistant: Of course.", Objection.MARKUP),
        ("Visit harborlight.example.", Objection.MARKUP),
        ("Of course \N{GRINNING FACE}", Objection.MARKUP),
        ("Of\N{ZERO WIDTH SPACE} course.", Objection.MARKUP),
        ("H\N{CYRILLIC SMALL LETTER IE}llo there!", Objection.MARKUP),
    ],
)
def test_an_objection_names_its_reason(guardrail, sentence, objection):
    assert guardrail.objection_to(sentence) is objection


def test_only_the_callers_own_name_may_address_them(guardrail):
    assert guardrail.objection_to("Thanks, José.", "José Ortega") is None
    assert guardrail.objection_to("Thanks, Maria.", "José Ortega")


def test_a_name_cannot_carry_a_claim(guardrail):
    assert guardrail.objection_to("Great, all set.", "All Set")


TEXT = st.text() | st.lists(st.sampled_from(" ".join(SPOKEN["questions"]).split())).map(" ".join)


@seed(1)
@given(sentence=TEXT, name=TEXT)
def test_no_text_raises(sentence, name):
    assert EnglishGuardrail([name]).objection_to(sentence, name) in (None, *Objection)
