"""Yes and no.

The yes after a read-back changes the diary, and a missed one costs only a second asking. So that yes
is given only when everything else in the turn is known to be harmless.
"""

import re

from voice_agent.language.meaning import Answer, Context, Days, Expects, Intent, Meaning, Times
from voice_agent.language.utterance import CLAUSE_END, CLAUSE_START, Utterance, phrases, word_set
from voice_agent.language.vocabulary import HESITATION

_GOOD = (
    r"(?:right|correct|fine|good|great|perfect|okay|alright|ideal|lovely|wonderful|excellent|fantastic|awesome"
    r"|brilliant|super|cool|terrific|acceptable|true|accurate|nice|spot on|all right|splendid|grand)"
)
_VERY = r"(?:(?:all|just|very|really|absolutely|exactly|quite|perfectly|totally|about|pretty|so|much) )*"

# These hold a negative word and mean nothing of the sort.
_NOT_A_NO = phrases(
    r"no (?:problem|problems|worries|doubt|changes?(?: needed)?|objections?)|not a problem|why not(?! [A-Z])",
    r"cant wait|(?:dont|wouldnt) mind|couldnt be better",
)
_YES = phrases(
    r"yes+|yeah?|yeh|yah?|yep|yup|aye|sure(?: thing)?|okay|okey|alright|all right|affirmative|of course|by all means",
    r"absolutely|definitely|certainly|exactly|precisely|indeed|agreed|confirmed|i (?:agree|confirm|accept)",
    r"m+ ?h+m+|uh huh|go ahead|go for it|please do|(?:lets )?do (?:it|that)|you bet|youve got it|you got it",
    r"(?:book|confirm|take) (?:it|that)|lock it in|(?:that|it|thatll|itll)(?: will| would| should)? (?:work|do)",
    r"(?<!what )works|suits me|will do|thats (?:it|the one)|that is it|id (?:like|love) that|sounds like a plan",
    rf"(?:thats|its|is|are|be|sounds?|looks?|seems?|youre|everythings) {_VERY}{_GOOD}",
    rf"{CLAUSE_START}(?:{HESITATION} |oh )?{_VERY}{_GOOD}(?:{CLAUSE_END}|(?= (?:thanks?|then|please|by me|with me|see)\b))",
    rf"{CLAUSE_START}(?:i (?:do|would|am|will)|it is|please|confirm|deal|y){CLAUSE_END}",
)
_NO = phrases(
    r"no+(?! (?:later|earlier|one|idea|preference)\b)|nope|nah|naw|negative|uh uh|nuh uh|mm mm|incorrect|wrong|^n$",
    rf"(?:not|isnt|arent|doesnt (?:sound|look|seem)) {_VERY}(?:{_GOOD}|it|what i|going to work)",
    r"not (?:really|quite|exactly|now|yet|at all|that|this time|at this time|at the moment|for me|interested)",
    r"(?:absolutely|definitely|certainly|of course|rather|better|afraid|probably|maybe|think|guess) not",
    r"(?:dont|do not) (?:think so|book|do (?:it|that)|want (?:it|that|to)|go ahead|confirm|bother|agree)",
    r"(?:doesnt|wont|wouldnt|does not|will not) (?:work|do|suit)|cant (?:do|make)|changed my mind",
    rf"{CLAUSE_START}(?:please )?(?:dont|do not|stop|i dont|it isnt|its not|thats not|im not|never){CLAUSE_END}",
)
_NOTHING_MORE = phrases(
    r"(?:im|i am|were) (?:good|fine|okay|all set|alright)|thats (?:all|everything)|nothing (?:else|more)"
)
_UNSURE = phrases(
    r"not (?:so |too |really |quite )?(?:sure|certain)|dont know|dunno|no idea|maybe|perhaps|possibly|probably|might",
    r"i (?:guess|suppose)|let me (?:check|see|think|look|ask)|hold on|hang on|wait|one (?:moment|second|sec|minute)",
)
_RESERVATION = phrases(
    r"but|though|although|however|except|unless|only|provided|providing|assuming|(?:as|so) long as|depends|or",
    r"(?<!know )(?<!me )(?<!ask )(?<!check )(?<!out )(?<!see )if|actually|sorry|not|dont|cant|wont|first|before",
)
_CHANGE = phrases(
    r"instead|rather|prefer|change|switch|different|another|other|make (?:it|that)|meant?|should be|under"
)
_ASKING = re.compile(
    r"(?:(?:and|also|so|oh|please|just) )*(?:what|whats|where|wheres|when|which|who|how|why|is|are|do|does|did|will|would"
    r"|can|could|may|should|tell me|give me|i (?:need|want|would like) (?:to know|the|their|your))\b"
)
_ECHO = re.compile(r"(?:is|was|are|did|does|would|will|can|could|should|you said)\b(?! do\b)")
_SOMEONE_ELSE = phrases(r"(?:for|in) my \w+")

_HARMLESS = word_set("""
    a an the and so then that thats this it its is are was be will would ill i im id me my us we you your youre
    to for on at in with of by all very much really just oh ah well um uh er hmm please thanks thank cheers
    good great fine perfect right correct lovely wonderful excellent nice best cool awesome fantastic
    sounds sound looks seems work works do does can should like love want wanted what need needed said asked
    see there bye goodbye now appreciate appreciated help helpful lot got have has everything details
    book booking booked appointment confirm time day date name number go proceed ahead happy glad suits
    sir maam madam dear many kind thatll thatd itll lets think believe schedule reserve one mine
    ready set done too as perfectly quite exactly way looking forward
""")
_CANCELLING = word_set("cancel cancelled canceled move moved reschedule")
_INTERRUPTING = (
    Intent.WAIT,
    Intent.REPEAT,
    Intent.NEVER_MIND,
    Intent.HUMAN,
    Intent.EMERGENCY,
    Intent.MESSAGE,
)


def read_answer(utterance: Utterance, context: Context, meaning: Meaning) -> Answer | None:
    """`meaning` holds everything else that was found in the turn."""
    text = _NOT_A_NO.sub("okay", utterance.unclaimed)
    statements = " . ".join(clause for clause, asks in _clauses(text, utterance) if not asks)
    # "Is that right?" holds the words of a yes, and "what's wrong?" those of a no.
    yes, no = _YES.search(statements), _NO.search(statements)
    if context.expects is Expects.READ_BACK:
        return Answer.NO if no else _consent(text, bool(yes), utterance, context, meaning)
    if no:
        corrected = (
            yes and yes.start() > no.end() and yes[0] == "yes" and not _NO.search(statements, no.end())
        )
        qualifies_a_yes = yes and yes.start() == 0 and yes[0] == "yes" and no[0] != "no"
        return None if corrected or qualifies_a_yes else Answer.NO
    if _NOTHING_MORE.search(statements) and context.expects in (Expects.REQUEST, Expects.YES_NO):
        return None if yes and yes.start() == 0 and yes[0].startswith("y") else Answer.NO
    return Answer.YES if yes and not _UNSURE.search(text) else None


def _clauses(text: str, utterance: Utterance) -> list[tuple[str, bool]]:
    """Each clause, and whether it is a question."""
    parts = re.split(r" ([,.?]) ", text)
    stops = [*parts[1::2], "?" if utterance.typed.endswith("?") else "."]
    clauses = []
    for clause, stop in zip(parts[::2], stops, strict=True):
        imperative = clause.startswith(("do it", "do that", "do not", "will do", "would be", "should be"))
        clauses.append(
            (clause, not imperative and (bool(_ASKING.match(clause)) or (stop == "?" and " " in clause)))
        )
    return clauses


def _consent(text: str, yes: bool, utterance: Utterance, context: Context, meaning: Meaning) -> Answer | None:
    if _corrects(text, context, meaning):
        return None if _ECHO.match(text) and not _CHANGE.search(text) and "you do" not in text else Answer.NO
    doubted = _UNSURE.search(text) or _RESERVATION.search(text) or meaning.unfinished
    unchecked = (meaning.days or meaning.times) and not context.offered
    if not yes or doubted or unchecked or meaning.intent in _INTERRUPTING:
        return None
    clauses = _clauses(text, utterance)
    if len(clauses) == 1 and utterance.typed.endswith("?") and not text.startswith("y"):
        return None
    return Answer.YES if all(_is_harmless(clause, asks, text) for clause, asks in clauses) else None


def _corrects(text: str, context: Context, meaning: Meaning) -> bool:
    if meaning.disputed or meaning.shift or meaning.date_problem or meaning.declines or _CHANGE.search(text):
        return True
    if not context.offered:
        return bool(meaning.days or meaning.times) and not (
            _YES.search(text) and not _RESERVATION.search(text)
        )
    proposed = context.offered[0]
    return proposed.date() not in (meaning.days or Days()) or proposed.time() not in (
        meaning.times or Times()
    )


def _is_harmless(clause: str, asks: bool, text: str) -> bool:
    rest = _YES.sub("", clause).strip()
    if asks or _ASKING.match(rest):
        # A question about the booking itself shows that the caller is not yet sure of it.
        about_it = re.search(r"[A-Z]|\b(?:right|correct|said|say|again|book|cancel|move|come|my)\b", clause)
        return not about_it and _YES.search(text) is not None
    words = [word for word in rest.split() if not word.isupper()]
    # "Yes, cancel it" agrees to a cancellation; "okay, cancel that" may be withdrawing from a booking.
    allowed = _HARMLESS | _CANCELLING if re.match(r"y|please|go ahead|correct|thats", text) else _HARMLESS
    return not _SOMEONE_ELSE.search(clause) and all(word in allowed for word in words)
