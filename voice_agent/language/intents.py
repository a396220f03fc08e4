"""What the caller wants: by rule where a wording is sure, and by likeness where it is not."""

import re

from voice_agent.language import answer_phrases, danger, intent_rules
from voice_agent.language.meaning import Context, Expects, Intent, Meaning
from voice_agent.language.urgency import COMMON_INJURIES, is_urgent
from voice_agent.language.utterance import PAUSES, Mark, Token, Utterance, word_set
from voice_agent.language.vocabulary import FILLER, HESITATION

_COURTESY = FILLER | word_set("""
    sure correct exactly absolutely definitely lovely wonderful excellent awesome cool nice very much lot all
    yup nah huh mhm hm cheers ahead problem course indeed spelled spelt
""")
# These are what a caller says on the way to something else: "hang on, make it Tuesday".
_IN_PASSING = (Intent.WAIT, Intent.NEVER_MIND, Intent.REPEAT, Intent.HELLO, Intent.THANKS, Intent.GOODBYE)
_NEVER_GUESSED_BESIDE_DETAILS = (*_IN_PASSING, Intent.ARE_YOU_A_BOT, Intent.SERVICES)
_DISTRACTING = (Mark.NAME, Mark.TIME, Mark.DIGITS)


def substance(utterance: Utterance) -> str:
    """The turn without the courtesies and details that would blur its vector. Empty if that is all it is."""
    clauses: list[list[Token]] = [[]]
    for token in utterance.tokens:
        if token.word in PAUSES:
            clauses.append([])
        elif utterance.unclaimed[token.start] not in _DISTRACTING:
            clauses[-1].append(token)
    kept = [clause for clause in clauses if any(_has_substance(utterance, token) for token in clause)]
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
        text, continuations = intent_rules.CARRYING_ON.subn("okay", text)
        set_aside += continuations
    text, withdrawals = answer_phrases.WITHDRAWAL.subn("okay", text)
    if intent := _by_rule(text, context, meaning):
        return intent
    # After the rules, as "cancel it, I'll call back later" still cancels. A message may say the same.
    if withdrawals and not meaning.has_details and context.expects is not Expects.MESSAGE:
        return Intent.NEVER_MIND
    # The encoder barely notices a "not", so it would hear "don't cancel it" as a cancellation.
    if guess and not (denials or set_aside) and _may_guess(guess, context, meaning):
        return guess
    if meaning.has_details or substance(utterance):
        return None
    if intent_rules.THANKS.search(text):
        return Intent.THANKS
    return Intent.HELLO if intent_rules.HELLO.search(text) else None


def _has_substance(utterance: Utterance, token: Token) -> bool:
    return (
        utterance.is_free(token) and token.word not in _COURTESY and not re.fullmatch(HESITATION, token.word)
    )


def _by_rule(text: str, context: Context, meaning: Meaning) -> Intent | None:
    goes_on = meaning.has_details or meaning.question is not None
    for intent, pattern in intent_rules.RULES.items():
        if not (match := pattern.search(text)) or (goes_on and intent in _IN_PASSING):
            continue
        # "That's all. Oh, do you take cards?" is not the end of the call.
        if intent is not Intent.GOODBYE or not meaning.asks or "?" in text[: match.start()]:
            return intent
    if intent_rules.SEE_YOU_THEN.search(text):
        return Intent.GOODBYE
    if context.expects is not Expects.REQUEST:
        return None
    if meaning.has_details and intent_rules.AVAILABILITY.search(text):
        return Intent.BOOK
    closes = not (goes_on or meaning.asks) and intent_rules.CLOSING.search(text)
    return Intent.GOODBYE if closes else None


def _may_guess(guess: Intent, context: Context, meaning: Meaning) -> bool:
    if meaning.question is not None or (guess is Intent.GOODBYE and meaning.asks):
        return False
    if guess is Intent.LOOKUP and not (
        meaning.services or intent_rules.ABOUT_A_BOOKING.search(meaning.text.lower())
    ):
        return False
    if meaning.has_details or meaning.disputed:
        return context.expects is Expects.REQUEST and guess not in _NEVER_GUESSED_BESIDE_DETAILS
    return True
