"""Reads the answer to whether a trouble can wait. If it is in doubt there is none, and we ask again."""

import re
from datetime import date

from voice_agent.conversation.commands import (
    BOOKING_DETAILS,
    Agree,
    Hesitate,
    Reading,
    Refuse,
    SetUrgency,
    SetWhen,
    Start,
    Unclear,
    Wait,
)
from voice_agent.understanding.classifier import LIKELY
from voice_agent.understanding.en import yes
from voice_agent.understanding.en.triage import FAINT, PLAIN, POSSIBLE
from voice_agent.understanding.en.turn import Turn
from voice_agent.understanding.en.urgency import can_wait, cannot_wait
from voice_agent.understanding.labels import Act, Tag
from voice_agent.understanding.urgency import UrgencyScores

# In cross-validation, one urgent answer in a hundred has a chance of waiting above the first.
SETTLED, UNWORRIED = 0.93, 0.05
_BARE_NO = re.compile(
    r"(?:(?:oh|um|well|[,.]) )*"
    r"(?:(?:no|nope|nah|(?:probably|i think|its|it is) not|not (?:really|at all)|it isnt|i dont think so)"
    r"(?: [,.])?(?: |$))+(?:thanks|thank you)?"
)


def read_urgency(reading: Reading, turn: Turn, scores: UrgencyScores, today: date) -> Reading:
    says_so, says_no = can_wait(turn.utterance), bool(yes.OPENING_NO.match(turn.utterance.plain))
    is_only_a_no = bool(_BARE_NO.fullmatch(turn.utterance.plain))
    days = (reading.get(SetWhen) or SetWhen()).days
    is_plain = is_only_a_no or (days is not None and today not in days and _is_calm(turn))
    rest = reading.without(Refuse, *[Agree] * (says_so or says_no))
    insists = turn.tags[Tag.URGENT] > PLAIN or (days is not None and days.single == today)
    if (
        cannot_wait(turn.utterance)
        or (insists and scores.cannot_wait > POSSIBLE)
        or (not says_so and any(each.does(Act.UNSURE) for each in turn.clauses))
        or scores.cannot_wait > (SETTLED if says_so or says_no or is_plain else LIKELY)
    ):
        return rest.without(Unclear).plus(SetUrgency(can_wait=False))
    if not (
        says_so
        or is_plain
        or scores.can_wait > SETTLED
        or (says_no and scores.cannot_wait < LIKELY)
        or (reading.has(Refuse, Start, *BOOKING_DETAILS) and scores.cannot_wait < UNWORRIED)
    ):
        return rest.without(*[Agree] * (scores.can_wait > LIKELY))
    denies = (says_so or (says_no and scores.can_wait > SETTLED)) and scores.cannot_wait < POSSIBLE
    adds_a_worry = turn.does(Act.TROUBLE) or "?" in turn.text
    answer = SetUrgency(can_wait=True, denies_danger=is_only_a_no or (denies and not adds_a_worry))
    return rest.without(Unclear, Wait, Hesitate).plus(answer)


def _is_calm(turn: Turn) -> bool:
    """A later day shows that it can wait, unless it comes with a story: "I fly out tomorrow"."""
    alarm = turn.tags[Tag.DANGER] + turn.tags[Tag.URGENT]
    return alarm < POSSIBLE and not turn.does(Act.TROUBLE, Act.REASON, above=FAINT)
