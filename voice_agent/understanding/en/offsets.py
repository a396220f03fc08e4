"""How far an appointment is to be moved: "push it back an hour", "a week earlier"."""

from datetime import timedelta

from voice_agent.understanding.context import Context
from voice_agent.understanding.en.date_phrases import DAYS_IN, SPAN
from voice_agent.understanding.en.moments import LENGTH, length
from voice_agent.understanding.en.numbers import number
from voice_agent.understanding.en.utterance import CLAUSE_END, Mark, Match, Mention, Utterance, phrases

# Four weeks, so that the weekday stays the same.
DAYS_IN_A_MONTH = 28

_AMOUNT = f"(?:about |around )?(?:{LENGTH}|{SPAN})(?: or so)?"
_OFFSETS = (
    phrases(f"{_AMOUNT} (?P<way>later|earlier|sooner)(?: than (?:that|planned|booked)|(?! than))"),
    phrases(
        f"(?<!call )(?<!come )(?<!ring )(?P<way>back|forward|up|out|later|earlier) (?:by )?{_AMOUNT}(?! from)"
    ),
    phrases(f"{_AMOUNT} (?P<way>before|after)(?= what| that| my appointment)"),
    phrases(rf"(?:(?<=it )|(?<=appointment )){_AMOUNT} (?P<way>back|forward)"),
    phrases(rf"(?P<way>postpone|delay|push|move)(?: [^\s.?]+){{0,4}} (?P<amount>by {_AMOUNT})"),
)
_A_DAY_AWAY = phrases(
    rf"the (?:(?:next|following) day|day (?:after|(?P<earlier>before)))"
    rf"(?:{CLAUSE_END}|(?= (?:at|same|instead)\b))"
)


def find_offset(utterance: Utterance, context: Context) -> Mention[timedelta] | None:
    """Claims it, unless there is a day or time of ours that it could count from instead."""
    for pattern in _OFFSETS:
        for match in utterance.find(pattern):
            start, end = match.span("amount" if "amount" in pattern.groupindex else 0)
            if not (context.offered or (match["unit"] and context.day_in_mind)):
                utterance.claim(start, end, Mark.OFFSET)
            earlier = match["way"] in ("earlier", "sooner", "forward", "up", "before")
            return Mention(start, end, -_size(match) if earlier else _size(match))
    if not (context.offered or context.day_in_mind) and (beside := next(utterance.find(_A_DAY_AWAY), None)):
        utterance.claim(*beside.span(), Mark.OFFSET)
        return Mention(*beside.span(), timedelta(-1 if beside["earlier"] else 1))
    return None


def _size(match: Match) -> timedelta:
    if not match["unit"]:
        return length(match)
    return timedelta(number(match["count"]) * DAYS_IN.get(match["unit"], DAYS_IN_A_MONTH))
