"""Whether a caller named something in order to turn it down: "not Tuesday", "ten is no good"."""

import re
from typing import Any

from voice_agent.understanding.en.utterance import CLAUSE_END, Mark, Mention, Utterance, ending, phrases

_REFUSAL = "|".join(
    (
        r"(?<!why )(?<!if )not|never|neither|instead of|rather than|in place of",
        r"except|apart from|other than|besides|avoid|forget",
        r"(?:(?:any|every)\w*(?: \w+)?|A+) (?:, )?but",
        r"(?:cant|can not|couldnt|wont be able to|not able to|unable to) (?:do|make|come|manage|be there"
        r"|attend|get there)",
        r"(?:dont|do not|didnt|did not|never) (?:want|need|like|say|said|mean|ask for)(?: to (?:see|come))?",
        r"i(?: have|ve got) (?:something(?: else)?|a meeting|a class|work|school|plans)",
        r"not (?:free|available|around|here)|(?:im|i am|ill be) (?:busy|away|working|at work|out of town)",
    )
)
_LINK = r"(?: (?:it|in|on|at|for|with|a|an|the|my|this|dr|doctor))*"
# One refusal covers a whole list, and a day together with its time: "not Monday or Tuesday morning".
_EARLIER_IN_LIST = rf"(?: [A-Z]+(?: T+)? (?:or|nor|and|at|on){_LINK})*"
_REFUSED_BEFORE = ending(rf"(?:{_REFUSAL}){_LINK}{_EARLIER_IN_LIST}")
_REFUSED_DAY_BEFORE = ending(rf"(?:{_REFUSAL}){_LINK} D+")
_REFUSED_AFTER = re.compile(
    r"(?:(?:at |on |or |and )(?:the )?[A-Z]+ |T+ )?(?:one )?(?:"
    r"(?:is |are |would be )?(?:no good|not (?:good|great|possible|okay|going to))"
    r"|(?:is|are|would be) (?:a bit |a little )?too (?:early|late|soon|far)"
    r"|(?:is|are) (?:out|bad|wrong|impossible)|(?:isnt|arent) (?:good|great|possible|okay|right|going to)"
    r"|(?:doesnt|dont|wont|wouldnt|does not|do not|will not) (?:really )?(?:work|suit|do)"
    rf"|(?:i cant(?: do| make)?|im busy|im away){CLAUSE_END})(?!\S)"
)
_LEFT_OUT = re.compile(
    r"(?:\S no|without(?: an?| the)?|not just the|nothing to|(?:skip|drop) the) S .{0,3}$|take the S off$"
)
_BOUND = ending("(?:before|after|until|than|past|from|to|between)(?: the| about| around)?")
_MOVING = phrases(r"(?:move|change|switch|reschedule|push|shift|swap|bring)(?: [^\s.?]+)*$")
_DESTINATION = re.compile(r"(?:[^\s.?]+ ){0,6}?(?:to|until) (?:the |an? |dr )?[A-Z]")


def is_rejected(utterance: Utterance, mention: Mention[Any]) -> bool:
    before, after = utterance.before(mention.start), utterance.after(mention.end)
    is_time = utterance.unclaimed[mention.start] == Mark.TIME
    is_when = is_time or utterance.unclaimed[mention.start] == Mark.DAY
    return bool(
        (is_when and utterance.is_unavailable(mention.start) and not _BOUND.search(before))
        or _REFUSED_BEFORE.search(before)
        or (is_time and _REFUSED_DAY_BEFORE.search(before))
        or _REFUSED_AFTER.match(after)
        or (
            utterance.unclaimed[mention.start] == Mark.SERVICE and _LEFT_OUT.search(f"{before} S {after[:3]}")
        )
    )


def is_moved_from(utterance: Utterance, mention: Mention[Any]) -> bool:
    """True of Tuesday and ten in "move it from Tuesday at ten to Friday"."""
    moving = _MOVING.search(utterance.before(mention.start))
    if not moving or re.search(r" to(?: the)?(?: [A-Z]|$)", moving[0]):
        return False
    return bool(_DESTINATION.match(utterance.after(mention.end)))
