"""What the caller wants: by rule where a wording is sure, and by likeness where it is not."""

import re

from voice_agent.call.booking import Change
from voice_agent.call.events import DICTATED, Expects
from voice_agent.understanding.en import answer_phrases, danger, intent_rules
from voice_agent.understanding.en.meaning import Context, Intent, Meaning
from voice_agent.understanding.en.urgency import COMMON_INJURIES, is_urgent
from voice_agent.understanding.en.utterance import PAUSES, Mark, Token, Utterance, word_set
from voice_agent.understanding.en.vocabulary import FILLER, HESITATION

_COURTESY = FILLER | word_set("""
    sure correct exactly absolutely definitely lovely wonderful excellent awesome cool nice very much lot all
    yup nah huh mhm hm cheers ahead problem course indeed spelled spelt
""")
# These are what a caller says on the way to something else: "hang on, make it Tuesday".
_IN_PASSING = (Intent.WAIT, Intent.NEVER_MIND, Intent.REPEAT, Intent.HELLO, Intent.THANKS, Intent.GOODBYE)
_NEVER_GUESSED_BESIDE_DETAILS = (*_IN_PASSING, Intent.ARE_YOU_A_BOT, Intent.SERVICES)
_DISTRACTING = (Mark.NAME, Mark.TIME, Mark.DIGITS, Mark.ANSWER, Mark.GUEST, Mark.WHO)
# "Who's this?" is asked sooner than these are acted on.
_SMALL_TALK = (Intent.HELLO, Intent.THANKS, Intent.REPEAT)
_CHOOSING_A_TIME = (Expects.WHEN, Expects.CHOICE, Expects.READ_BACK)
_PLAIN_REQUESTS = (
    Intent.BOOK,
    Intent.LOCATION,
    Intent.GOODBYE,
    Intent.CANCEL,
    Intent.RESCHEDULE,
    Intent.LOOKUP,
)
# Any more could describe an emergency that only its likeness would show.
MAX_WORDS_BESIDE_A_RULE = 2


def substance(utterance: Utterance, *, beyond_the_rules: bool = False) -> str:
    """The turn without the courtesies and details that would blur its vector. Empty if that is all it is.

    Encoding takes most of a turn's time, so the clauses that a rule accounts for can be left out too.
    """
    clauses: list[list[Token]] = [[]]
    for token in utterance.tokens:
        if token.word in PAUSES:
            clauses.append([])
        elif utterance.unclaimed[token.start] not in _DISTRACTING:
            clauses[-1].append(token)
    kept = [clause for clause in clauses if any(_has_substance(utterance, token) for token in clause)]
    if beyond_the_rules:
        kept = [clause for clause in kept if not _is_accounted_for(utterance, clause)]
    return ", ".join(" ".join(token.typed for token in clause) for clause in kept)


def read_intent(
    utterance: Utterance, context: Context, meaning: Meaning, guess: Intent | None
) -> Intent | None:
    """`meaning` holds the details found in the turn, and `guess` is the classifier's."""
    plain, denials = danger.NO_DANGER.subn("", utterance.plain)
    if danger.EMERGENCY.search(plain) or (guess is Intent.EMERGENCY and not denials):
        return Intent.EMERGENCY
    if is_urgent(utterance, context.urgent or (() if meaning.services else COMMON_INJURIES)):
        return Intent.URGENT
    text, set_aside = intent_rules.NOT_REQUESTED.subn("not", utterance.unclaimed)
    if context.expects is not Expects.REQUEST:
        cancelling = context.expects is Expects.READ_BACK and context.change is Change.CANCEL
        carrying_on = intent_rules.CARRYING_ON_CANCELLING if cancelling else intent_rules.CARRYING_ON
        text, continuations = carrying_on.subn("okay", text)
        set_aside += continuations
    if context.expects in DICTATED:
        text, restarts = intent_rules.STARTING_ONE_ANSWER_AGAIN.subn("okay", text)
        set_aside += restarts
    text, withdrawals = answer_phrases.WITHDRAWAL.subn("okay", text)
    intent = _about_attending(text, context, meaning, _by_rule(text, context, meaning))
    if Mark.WHO in text and _doubts_the_place(text, meaning, intent or guess):
        return Intent.WHO_IS_THIS
    if intent:
        return intent
    # With nothing booked yet, "keep it" is about the time that was read back.
    if context.expects is not Expects.READ_BACK or context.change is not Change.BOOK:
        withdrawals += bool(intent_rules.KEEPING_IT.search(text))
    # After the rules, as "cancel it, I'll call back later" still cancels. A message may say the same.
    if withdrawals and not meaning.has_details and context.expects is not Expects.MESSAGE:
        return Intent.NEVER_MIND
    # The encoder barely notices a "not", so it would hear "don't cancel it" as a cancellation.
    if guess and not (denials or set_aside) and _may_guess(guess, text, context, meaning):
        return guess
    if meaning.has_details or substance(utterance):
        return None
    if intent_rules.THANKS.search(text):
        return Intent.THANKS
    return Intent.HELLO if intent_rules.HELLO.search(text) else None


def _is_accounted_for(utterance: Utterance, clause: list[Token]) -> bool:
    start, end = clause[0].start, clause[-1].end
    for intent in _PLAIN_REQUESTS:
        if match := intent_rules.RULES[intent].search(utterance.unclaimed, start, end):
            rest = [token for token in clause if not match.start() <= token.start < match.end()]
            return sum(_has_substance(utterance, token) for token in rest) <= MAX_WORDS_BESIDE_A_RULE
    return False


def _has_substance(utterance: Utterance, token: Token) -> bool:
    return (
        utterance.is_free(token) and token.word not in _COURTESY and not re.fullmatch(HESITATION, token.word)
    )


def _by_rule(text: str, context: Context, meaning: Meaning) -> Intent | None:
    goes_on = meaning.has_details or meaning.question is not None
    for intent, pattern in intent_rules.RULES.items():
        if not (match := pattern.search(text)) or (goes_on and intent in _IN_PASSING):
            continue
        if _is_a_look_alike(intent, text, context, meaning):
            continue
        # "That's all. Oh, do you take cards?" is not the end of the call.
        if intent is not Intent.GOODBYE or not meaning.asks or "?" in text[: match.start()]:
            return intent
    if intent_rules.SEE_YOU_THEN.search(text):
        return Intent.GOODBYE
    if not meaning.enquiry and (asked_for := intent_rules.IS_IN.search(text)):
        today = meaning.days is None or meaning.days.single == context.now.date()
        now = today and not meaning.times if asked_for["here"] else not (meaning.days or meaning.times)
        if now and not meaning.services and (asked_for["here"] or context.expects is Expects.REQUEST):
            return Intent.HUMAN
        return Intent.BOOK if context.expects is Expects.REQUEST else None
    if context.expects is not Expects.REQUEST:
        return None
    if meaning.offset:
        return Intent.RESCHEDULE
    if meaning.another or (meaning.has_details and intent_rules.AVAILABILITY.search(text)):
        return Intent.BOOK
    if intent_rules.ABOUT_THEIRS.search(text):
        return Intent.LOOKUP
    closes = not (goes_on or meaning.asks) and intent_rules.CLOSING.search(text)
    return Intent.GOODBYE if closes else None


def _is_a_look_alike(intent: Intent, text: str, context: Context, meaning: Meaning) -> bool:
    if intent is Intent.WRONG_NUMBER:
        about_theirs = context.name or context.expects in (Expects.PHONE, Expects.READ_BACK, Expects.YES_NO)
        return bool(meaning.digits or intent_rules.OUR_WRONG_NUMBER.search(text)) or bool(
            about_theirs and not intent_rules.MISDIALLED.search(text)
        )
    if intent is Intent.LATE:
        if context.expects in _CHOOSING_A_TIME and not intent_rules.SURELY_LATE.search(text):
            return True
        return bool(intent_rules.NOT_LATE.search(text) or intent_rules.RULES[Intent.CANCEL].search(text))
    if intent is Intent.READY:
        return bool(intent_rules.WANTS_IT_DONE.search(text))
    return False


def _about_attending(text: str, context: Context, meaning: Meaning, intent: Intent | None) -> Intent | None:
    """Someone who cannot come is cancelling, unless they speak of another time."""
    if intent is Intent.LATE:
        return Intent.RESCHEDULE if intent_rules.COMING_INSTEAD.search(text) else intent
    # While a day is being settled, "I can't make Tuesday" only turns that day down.
    arranging = context.expects is not Expects.REQUEST or context.day_in_mind is not None
    cannot = intent_rules.CANNOT_COME.search(text)
    if not cannot or (arranging and not meaning.mentions_appointment) or intent not in (None, Intent.BOOK):
        return intent
    if intent is Intent.BOOK and intent_rules.RULES[Intent.BOOK].search(text[: cannot.start()]):
        return intent
    moves = intent is Intent.BOOK or meaning.offset or intent_rules.ANOTHER_TIME.search(text, cannot.end())
    return Intent.RESCHEDULE if moves else Intent.CANCEL


def _doubts_the_place(text: str, meaning: Meaning, request: Intent | None) -> bool:
    if request is Intent.CANCEL:
        sure_of_it = meaning.mentions_appointment or meaning.days or meaning.services
        return not sure_of_it or bool(intent_rules.WRONG_PLACE.search(text))
    return request in (*_SMALL_TALK, Intent.NEVER_MIND, None) and not (meaning.services or meaning.days)


def _may_guess(guess: Intent, text: str, context: Context, meaning: Meaning) -> bool:
    # In mid-task only a plain farewell ends the call.
    doubtful_goodbye = guess is Intent.GOODBYE and (meaning.asks or context.expects is not Expects.REQUEST)
    if meaning.question is not None or meaning.enquiry or doubtful_goodbye:
        return False
    if guess is Intent.HUMAN and intent_rules.CONTACT_DETAILS.search(text):
        return False
    if guess is Intent.LATE and context.expects is not Expects.REQUEST:
        return False
    if guess is Intent.LOOKUP and not (
        meaning.services or intent_rules.ABOUT_A_BOOKING.search(meaning.text.lower())
    ):
        return False
    if meaning.has_details or meaning.disputed:
        return context.expects is Expects.REQUEST and guess not in _NEVER_GUESSED_BESIDE_DETAILS
    return True
