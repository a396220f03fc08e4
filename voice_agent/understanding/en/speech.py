"""The English in hearing and speaking: the voice, the recogniser's prompts, and the words it looks for."""

import re

# As the recognisers name it.
LANGUAGE = "en"
VOICE = "en_US-ljspeech-medium"

# Without an example, letters and names are heard as everyday words. Spaced letters take fewest tokens.
SPELLED = "J O H N, S M I T H. M A R Y, B L A K E."
SPELLED_WITH_WORDS = "Could you spell that? D as in David, A, double N, E. T for Tom, I, M as in Mary."
CODES = "K 7 4 B X 2. R M 5 8 T 9 D."
NAMES = "My name is Maria Lopez. It's Tom Reid. The name's Priya Shah."
DIGITS = "Zero, one, two, three, four, five, six, seven, eight, nine."
DAYS = "Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday"
ANSWERS = "Yes, please. No, thanks"

SOUND_LIKE_DIGITS = {"to": 2, "too": 2, "for": 4, "won": 1, "ate": 8}
# What else is said, in one word, to a request for a number.
OTHER_REPLIES = re.compile(r"no|nope|yes|yeah|yep|ok|okay|sure|what|why|sorry|wait|bye|hello|oh|u[hm]|h?m+")
# As Whisper's first token for them, which is not always a whole word.
REFUSALS = ("no", "nope", "nah", "not", "don")
ASSENTS = ("yes", "yeah", "yep", "yup", "ya", "ok", "okay")
NOT_OF_THE_NAME = re.compile(
    r"\b(?:yes|yeah|hi|hello|sure|okay|oh|um|uh|well|my|the|this|it|i|put|under|that|please|thanks?)\b",
    re.IGNORECASE,
)
INTRODUCTION = re.compile(r"(?i:\bname(?: is|'s)|\bthis is|\bunder) (?P<name>[A-Z][a-z]+(?: [A-Z][a-z]+)?)")
# One of these makes an answer of what would otherwise be our own words, echoed.
ANSWER_WORDS = frozenset({"yes", "no", "not"})
# Two recognisers that differ only in these have heard the same answer.
MAKE_NO_DIFFERENCE = frozenset({"please", "thanks", "thank", "you", "um", "uh", "oh"})
