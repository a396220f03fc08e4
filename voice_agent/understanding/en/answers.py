"""Reads yes and no. A read-back is agreed only if the words hold a yes and no clause qualifies it."""

import re

from voice_agent.conversation.commands import (
    DETAILS,
    Abandon,
    Agree,
    Condition,
    Correct,
    Decline,
    Goodbye,
    Hesitate,
    Identify,
    Queue,
    Reading,
    Refuse,
    SetAnswer,
    SetName,
    SetParty,
    SetPhone,
    SetWhen,
    Start,
    TaskKind,
    Thank,
    Unclear,
    Wait,
)
from voice_agent.core.booking import Change
from voice_agent.core.events import FIGURES, Expects
from voice_agent.core.when import Days, Times
from voice_agent.understanding.classifier import LIKELY, Clause
from voice_agent.understanding.context import Context
from voice_agent.understanding.en import yes
from voice_agent.understanding.en.date_phrases import MONTH, month_number
from voice_agent.understanding.en.details import Details
from voice_agent.understanding.en.numbers import NUMBER
from voice_agent.understanding.en.talk import SUBJECTS
from voice_agent.understanding.en.turn import PLACED, Turn
from voice_agent.understanding.en.utterance import phrases
from voice_agent.understanding.en.vocabulary import RELATIONS
from voice_agent.understanding.en.when import wanted_when
from voice_agent.understanding.labels import OPEN, Act, Asked

CATCHES = (
    *(Act.NO, Act.UNSURE, Act.CONDITION, Act.CORRECT, Act.UNAVAILABLE, Act.DECLINE, Act.WAIT, Act.NEVER_MIND),
    *(Act.START_AGAIN, Act.REPEAT, Act.SLOW_DOWN, Act.HUMAN, Act.OFF_TOPIC, Act.RECORDING, Act.WRONG_NUMBER),
    *(Act.HELLO, Act.WHO_IS_THIS),
)
# A false yes changes the diary, and a missed one costs only a short check.
A_CATCH = 0.05
MOST_QUOTED_WORDS = 14
_A_VALUE = phrases(
    f"(?!one )(?!one$){NUMBER}(?! years| months)", f"(?:my|our) (?:{'|'.join(sorted(RELATIONS))})s?"
)
_A_MONTH = phrases(f"(?!may (?:i|we)){MONTH}s?")
_AND_THE_OTHER = phrases("[,.] and (?:the|my) (?:other|D+) one", "[,.] both(?: of them)?(?= please|$)")
_LEAD_IN = re.compile(r"(?i)^(?:(?:but|and|only|though|well|so)\b\W*)+")
# Said back to the caller, these could pass for news of the diary.
_UNQUOTABLE = re.compile(r"(?i)book|cancel|move|chang|confirm|schedul|\bset\b|\d")


def read_answer(turn: Turn, context: Context, details: Details, reading: Reading) -> Reading:
    if context.expects is Expects.READ_BACK:
        return _at_a_read_back(turn, context, details, reading)
    if context.expects is Expects.YES_NO and reading.has(Goodbye) and yes.is_nothing_but_a_yes(turn):
        return reading.without(Goodbye).plus(Agree())  # "That's it" ends a call only after "anything else?".
    # "Okay, I'll think about it" should not pass for a yes.
    unsure = turn.does(Act.UNSURE, above=0.3 if turn.does(Act.YES) else LIKELY) and not reading.has(
        *DETAILS, Wait
    )
    refuses = turn.scores[Act.NO] + turn.scores[Act.DECLINE] > LIKELY
    if (refuses and turn.scores[Act.DECLINE] > min(turn.scores[Act.NO], LIKELY)) or (
        unsure and (context.expects in (*FIGURES, Expects.ADDRESS, Expects.EMAIL) or context.options)
    ):
        reading = reading.plus(Decline())
    elif unsure:
        # Someone who does not know when is offered what there is.
        reading = reading.plus(SetWhen(Days()) if context.expects is Expects.WHEN else Hesitate())
    says_no = refuses and turn.scores[Act.NO] > min(turn.scores[Act.DECLINE], LIKELY)
    says_no |= context.expects is Expects.YES_NO and bool(yes.OPENING_NO.match(turn.utterance.plain))
    if (
        context.asked in OPEN
        and context.asked is not Asked.REQUEST
        and not reading.without(Thank, Abandon).commands
    ):
        puts_it_off = reading.has(Abandon) and context.asked is Asked.ANYTHING_ELSE
        reading = reading.plus(Goodbye()) if says_no or puts_it_off else reading
    if (says_no and not turn.clauses[-1].does(Act.YES)) or (context.asked in OPEN and reading.has(Goodbye)):
        return reading.plus(Refuse())
    opens_with_yes = yes.OPENING.match(turn.utterance.plain) and not reading.has(Abandon, Decline)
    if (turn.does(Act.YES) or opens_with_yes) and not unsure:
        return reading.plus(Agree())
    turns_it_down = context.expects is Expects.YES_NO and turn.does(Act.CORRECT, Act.UNAVAILABLE, Act.DECLINE)
    return reading.plus(Refuse()) if turns_it_down else reading


def _at_a_read_back(turn: Turn, context: Context, details: Details, reading: Reading) -> Reading:
    when = reading.get(SetWhen)
    if other := yes.names_another_change(turn, context.change):
        withdraws = context.change is Change.BOOK and other is Change.CANCEL
        return reading.plus(Refuse(), Abandon() if withdraws else Start(TaskKind(other)))
    if context.change is Change.CANCEL and _agrees_to_both(turn, context):
        days = when and when.days and when.days.single
        which = Identify(days=Days(weekdays=frozenset({days.weekday()})) if days else None, other=True)
        then = Queue(turn.text, (Start(TaskKind.CANCEL, named=True), which))
        return reading.only(Thank).plus(Agree(clean=False), then)
    repeating = [clause for clause in turn.clauses if _only_repeats(turn, clause, context, reading)]
    if repeating and turn.does(Act.YES) and reading.get(Correct) == Correct():
        reading = reading.without(Correct)
    if (
        context.tool_in_hand
        and turn.does(Act.YES)
        and reading.commands == (Correct(),)
        and yes.HEDGE.search(turn.utterance.plain)
    ):
        return reading.only().plus(Agree(clean=False), Condition(turn.text, quotable=False))
    # "Yes, three's better" sounds like a correction, but gives the very time that was read back.
    gives_no_other = (
        when and context.offered and not _differs(when, context) and reading.get(Correct) == Correct()
    )
    if gives_no_other and turn.does(Act.YES) and not (turn.does(Act.NO) or reading.has(Abandon, Start)):
        return reading.without(Correct).plus(Agree(clean=False))
    if Abandon(guessed=True) in reading.commands and turn.does(Act.YES) and not turn.does(Act.NO):
        return reading.without(Abandon).plus(Hesitate())
    differs = _differs(when, context) or (when and not context.offered and not turn.does(Act.YES))
    if differs or turn.does(Act.NO, Act.UNAVAILABLE, Act.DECLINE) or reading.has(Correct, Abandon, Start):
        return reading if turn.does(Act.REPEAT) else reading.plus(Refuse())
    if suspected := next(filter(lambda clause: _is_a_condition(turn, clause), turn.clauses), None):
        words = turn.words_of(suspected)
        quoted = _LEAD_IN.sub("", words).rstrip(".?!")
        quotable = 0 < len(quoted.split()) <= MOST_QUOTED_WORDS and not _UNQUOTABLE.search(quoted)
        return reading.plus(
            Agree(clean=False), Condition(quoted if quotable else words, quotable and not when)
        )
    if turn.does(Act.UNSURE):
        return reading.plus(Hesitate())
    explicit = yes.is_explicit(turn, context.change)
    if not (explicit or turn.does(Act.YES, above=0.2)):
        return (
            reading.plus(Hesitate()) if turn.does(Act.CHAT, Act.REASON) and not reading.commands else reading
        )
    unchecked = when not in (None, SetWhen(Days())) and not context.offered
    clean = explicit and not (
        unchecked or _has_a_catch(turn, repeating) or _names_another_time(turn, context, details)
    )
    return reading.without(Unclear).plus(Agree(bool(clean)))


def _agrees_to_both(turn: Turn, context: Context) -> bool:
    """As in "yes, and the other one". This one gets a short check, and the other a read-back of its own."""
    words = turn.utterance.plain
    both = bool(_AND_THE_OTHER.search(turn.utterance.unclaimed))
    doubts = turn.does(*(act for act in CATCHES if act is not Act.CORRECT), above=A_CATCH)
    return (
        both
        and yes.is_explicit(turn, context.change)
        and not (doubts or yes.HEDGE.search(words.replace("other", "")))
    )


def _is_a_condition(turn: Turn, clause: Clause) -> bool:
    """It may be no more than a "but" before words that we cannot place."""
    is_hedged = _LEAD_IN.match(turn.words_of(clause)) and yes.HEDGE.search(turn.words_of(clause).lower())
    is_placed = clause.does(*Act, above=0.8) or clause.does(Act.UNSURE, Act.WAIT, Act.REPEAT, Act.YES)
    return clause.does(Act.CONDITION, above=0.4) or bool(is_hedged and turn.does(Act.YES) and not is_placed)


def _differs(when: SetWhen | None, context: Context) -> bool:
    if when is None or not context.offered:
        return bool(when and (when.shift or when.offset or when.problem))
    proposed, times = context.offered[0], when.times or Times()
    fits = proposed.date() in (when.days or Days()) and proposed.time() in times
    return not fits or bool(when.shift or when.offset or when.problem or times.latest_first)


def _only_repeats(turn: Turn, clause: Clause, context: Context, reading: Reading) -> bool:
    """As in "yes, Tuesday at ten". The classifier cannot know that this corrects nothing, but we can."""
    named = reading.get(SetName)
    if not turn.is_only_values(clause) or reading.has(SetParty, SetPhone, SetAnswer):
        return False
    is_their_name = not named or set((named.name or "").split()) <= set((context.name or "").split())
    return is_their_name and bool(context.offered) and not _differs(reading.get(SetWhen), context)


def may_be_a_catch(second_request: Turn) -> bool:
    return second_request.does(*CATCHES, above=A_CATCH)


def _has_a_catch(turn: Turn, repeating: list[Clause]) -> bool:
    clauses = [clause for clause in turn.clauses if clause not in repeating]
    hedged = [clause for clause in clauses if yes.HEDGE.search(turn.utterance.plain, *turn.span_of(clause))]
    doubts = [clause.scores[act] for clause in clauses for act in CATCHES]
    doubts += [turn.scores[act] for act in CATCHES if not (repeating and act is Act.CORRECT)]
    unplaced = any(sum(each.scores.values()) < PLACED or not each.does(*Act) for each in clauses)
    # "Is there a cheaper one?" is more than curiosity, and a "but" or an "if" is checked whatever the
    # classifier makes of it. Only asking the way is let pass.
    bargains = any(
        clause.does(*SUBJECTS, Act.MESSAGE)
        or yes.RESERVATION.search(turn.utterance.plain, *turn.span_of(clause))
        for clause in hedged
        if not clause.does(Act.LOCATION)
    )
    # A figure or a relative that no grammar has accounted for may be a time or a patient.
    remarks = [clause for clause in clauses if not clause.does(*SUBJECTS, Act.TROUBLE, Act.NOTE)]
    unexplained = any(_A_VALUE.search(turn.utterance.unclaimed, *turn.span_of(clause)) for clause in remarks)
    return (
        max(doubts) > A_CATCH
        or any((unplaced, bargains, unexplained, yes.holds_back(turn), yes.says_more(turn)))
        or yes.only_acknowledges(turn)
        or yes.tells_a_story(turn)
        or yes.agrees_to_one_part(turn)
        or yes.compares_with_what_was_said(turn)
        or not turn.does(Act.YES)
    )


def _names_another_time(turn: Turn, context: Context, details: Details) -> bool:
    """As in "yes, see you Thursday". How long a tooth has hurt is no such time."""
    in_passing = details.when.keeping(
        lambda each: not (turn.is_a_preference(clause := turn.clause_of(each)) or clause.does(Act.TROUBLE))
    )
    # A story about the very day that was read back may be of a clash.
    in_a_story = in_passing.keeping(lambda each: turn.clause_of(each).does(Act.CHAT, Act.REASON, Act.NOTE))
    when, _, _ = wanted_when(turn.utterance, context, in_passing, declines=False)
    is_another = (in_passing.days or in_passing.times) and (_differs(when, context) or not context.offered)
    months = {month_number(each["month"]) for each in _A_MONTH.finditer(turn.utterance.unclaimed)}
    months -= {each.month for each in context.offered}
    return bool(is_another or in_a_story.days or in_a_story.times or months)
