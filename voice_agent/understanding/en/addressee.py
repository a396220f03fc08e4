"""Whom the caller wants to reach, or thinks that they have reached. Neither is the caller's own name."""

from voice_agent.call.events import Expects
from voice_agent.understanding.en.catalogue import Candidates, staff_called
from voice_agent.understanding.en.meaning import Context
from voice_agent.understanding.en.name_runs import candidates, is_capitalised, plain_run
from voice_agent.understanding.en.name_sense import NameSense
from voice_agent.understanding.en.utterance import (
    CLAUSE_END,
    CLAUSE_START,
    Mark,
    Mention,
    Token,
    Utterance,
    ending,
    phrases,
)
from voice_agent.understanding.en.vocabulary import TITLES

_TITLE = f"(?:{'|'.join(sorted(TITLES))})"
_TITLED = ending(_TITLE)
_ALWAYS_A_PERSON = ending(
    "(?:speak|talk|speaking|talking|word) (?:to|with)",
    "(?:me|us|be|get) (?:put )?(?:through|over|on|transferred) to|(?:transfer|connect) me (?:to|with)",
    "(?:message|voicemail|note) for",
)
_PERHAPS_A_PERSON = ending(
    "(?:looking|asking|ask) for|to (?:reach|call|ring|catch)|hold of|get me|tell|ask|(?:can|could) (?:you )?"
    "(?:have|get)",
    "(?:call|message|voicemail|text) from|returning|(?:calling|ringing|phoning)(?: back)?(?<!im calling)",
)
_IS = ending("is|if|whether")
_PRESENT = phrases("(?:is )?(?:still )?(?:there|in|around|about|available|free|working|at work|back)")
_GOT_IN_TOUCH = phrases(
    "(?:(?:has|had|just) )*(?:left (?:me )?an?|(?:called|rang|phoned|texted)(?! (?:to|for)\\b)|tried (?:to )?"
    "(?:call|ring)\\w*"
    "|(?:asked|told) me to (?:call|ring|phone)|(?:to )?(?:call|ring|phone) me)",
    "back|know",
)

_TRADE = (
    "(?:place|shop|store|office|surgery|clinic|practice|salon|garage|restaurant|pharmacy|chemist|company|bank"
    "|hotel|dental|dentist|doctor|barber|hairdresser|vet|hospital|centre|center|spa|studio|takeaway|pizzeria"
    "|taxi|school|council|residence|motors|auto|bakery|library|station|department|pizza|mechanic|gym)s?"
)
_HAVE_I_REACHED = (
    "(?:(?:is|isnt) (?:this|that)(?: not)?|have i (?:reached|got|called|rung|come through to|got through to)"
    "|did i (?:reach|call|get|ring)|am i (?:through to|calling|speaking (?:to|with)|talking to))"
)
_NOT_A_PLACE = "(?!(?:only|same|with|at|in|for|real|an?|my|your|near|by|how|what|why|when)\\b)"
_WHO_IS_THIS = phrases(
    "(?:whos|who is|whose) (?:this|that|speaking|calling)"
    f"(?: (?:speaking|calling|please|again))*{CLAUSE_END}",
    "who (?:am i|i am|im) (?:speaking|talking|through) (?:to|with)|(?:to|with) whom am i "
    "(?:speaking|talking)",
    f"who (?:have|did) i (?:just )?(?:reach|call|ring|rung|got|get)(?:ed)?{CLAUSE_END}"
    f"|who are you{CLAUSE_END}",
    "(?:what|which) (?:business|company|place|number|office|practice|shop) "
    "(?:is (?:this|that)|(?:have|did) i (?:just )?(?:call|reach|ring|rung|dial)\\w*)",
    f"{_HAVE_I_REACHED} (?:an? )?(?:{_NOT_A_PLACE}[a-z]+ ){{0,4}}{_TRADE}(?! (?:any|good|open|free|near)\\b)",
    f"(?:{_HAVE_I_REACHED}|do i have) the (?:right )?(?:number|place)(?: for(?: [a-z]+){{1,4}}|{CLAUSE_END})",
    f"{CLAUSE_START}(?:this is|thats) the(?: [a-z]+){{0,2}} {_TRADE}(?= \\?| (?:, )?(?:right|isnt it))",
)
_REACHED = ending(
    f"{_HAVE_I_REACHED}(?: the)?",
    "(?:i thought (?:this|that|you) (?:was|were)|this isnt|this is not)(?: the)?",
)


def find_addressees(utterance: Utterance, context: Context, sense: NameSense) -> list[Candidates]:
    """Claims them all, and returns those who are on the staff."""
    if context.expects is not Expects.READ_BACK:
        for match in utterance.find(_WHO_IS_THIS):
            # After we have said a number or a dentist's name, "is that the right…" is about that.
            if context.expects is Expects.REQUEST or not match[0].startswith("is that the"):
                utterance.claim(*match.span(), Mark.WHO)
    staff = []
    for run in candidates(utterance, context):
        start, end = run[0].start, run[-1].end
        if title := _TITLED.search(utterance.before(start)):
            start -= len(title[0]) + 1
        listed = staff_called([token.word for token in run], context)
        reached = _REACHED.search(utterance.before(start))
        if reached and context.expects is Expects.REQUEST and (title or _is_a_name(utterance, run, sense)):
            utterance.claim(start - len(reached[0]) - 1, end, Mark.WHO)
        elif _is_addressed(utterance, run, start, bool(title or listed), sense):
            utterance.claim(start, end, Mark.STAFF if listed else Mark.ADDRESSEE)
            staff += [Mention(start, end, listed)] if listed else []
    return staff


def _is_addressed(utterance: Utterance, run: list[Token], start: int, known: bool, sense: NameSense) -> bool:
    before, after = utterance.before(start), utterance.after(run[-1].end)
    if _ALWAYS_A_PERSON.search(before):
        return True
    cued = (
        _PERHAPS_A_PERSON.search(before)
        or (
            _IS.search(before)
            and not before.endswith(("this is", "name is", "it is"))
            and _PRESENT.match(after)
        )
        or (_GOT_IN_TOUCH.match(after) and not before.endswith(("this is", "name is", "its", "im")))
    )
    # A brand has a capital too: "I'm looking for Botox".
    if cued and not known and before.endswith(("for", "have", "get")):
        return sense.reads_as_name(plain_run(run))
    return bool(cued) and (known or _is_a_name(utterance, run, sense))


def _is_a_name(utterance: Utterance, run: list[Token], sense: NameSense) -> bool:
    capitalised = is_capitalised(utterance, run)
    return (capitalised and run[0].start > 0) or sense.reads_as_name(plain_run(run), capitalised=capitalised)
