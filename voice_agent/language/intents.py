"""What the caller wants: by rule where a wording is sure, and by likeness where it is not."""

import re

from voice_agent.language import intent_rules
from voice_agent.language.meaning import Context, Expects, Intent, Meaning
from voice_agent.language.utterance import PAUSES, Utterance, word_set
from voice_agent.language.vocabulary import FILLER, HESITATION

_COURTESY = FILLER | word_set("""
    sure correct exactly absolutely definitely lovely wonderful excellent awesome cool nice very much lot all
    yup nah huh mhm hm cheers morning afternoon evening ahead problem course indeed spelled spelt
""")
# These are what a caller says on the way to something else: "hang on, make it Tuesday".
_YIELD_TO_DETAILS = (Intent.WAIT, Intent.NEVER_MIND, Intent.REPEAT, Intent.HELLO, Intent.THANKS)
_NEVER_GUESSED_BESIDE_DETAILS = (*_YIELD_TO_DETAILS, Intent.GOODBYE, Intent.ARE_YOU_A_BOT, Intent.SERVICES)


def substance(utterance: Utterance) -> str:
    """The turn without the clauses that hold only courtesies and details, which would blur its vector."""
    clauses: list[list[str]] = [[]]
    substantial = set()
    for token in utterance.tokens:
        if token.word in PAUSES:
            clauses.append([])
            continue
        clauses[-1].append(token.typed)
        if (
            utterance.is_free(token)
            and token.word not in _COURTESY
            and not re.fullmatch(HESITATION, token.word)
        ):
            substantial.add(len(clauses) - 1)
    return ", ".join(" ".join(clauses[index]) for index in sorted(substantial))


def read_intent(
    utterance: Utterance, context: Context, meaning: Meaning, guess: Intent | None
) -> Intent | None:
    """`meaning` holds the details found in the turn, and `guess` is the classifier's."""
    if intent_rules.EMERGENCY.search(utterance.plain):
        return Intent.EMERGENCY
    text, negations = intent_rules.NEGATED.subn("not", utterance.unclaimed)
    for intent, pattern in intent_rules.RULES:
        if pattern.search(text) and not (meaning.has_details and intent in _YIELD_TO_DETAILS):
            return intent
    if context.expects is Expects.REQUEST and not meaning.has_details and intent_rules.CLOSING.search(text):
        return Intent.GOODBYE
    # The encoder barely notices a "not", so it would hear "don't cancel it" as a cancellation.
    guessed = None if negations or meaning.question is not None else guess
    if meaning.has_details:
        return None if guessed in _NEVER_GUESSED_BESIDE_DETAILS else guessed
    if guessed or substance(utterance):
        return guessed
    if intent_rules.THANKS.search(text):
        return Intent.THANKS
    return Intent.HELLO if intent_rules.HELLO.search(text) else None
