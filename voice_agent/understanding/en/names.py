"""The name that a booking or a message is for."""

import re

from rapidfuzz import fuzz

from voice_agent.core.events import Expects
from voice_agent.understanding.context import Context
from voice_agent.understanding.en.catalogue import is_listed
from voice_agent.understanding.en.name_runs import (
    CERTAIN_CUE,
    PADDING,
    PARTICLES,
    candidates,
    is_capitalised,
    name_was_asked,
    plain_run,
    words_of,
    written,
)
from voice_agent.understanding.en.name_sense import NameDetector
from voice_agent.understanding.en.named_days import NAMED_DAY
from voice_agent.understanding.en.utterance import PAUSES, Mark, Token, Utterance, ending, phrases, word_set
from voice_agent.understanding.en.vocabulary import ENDEARMENTS, HESITATION, MONTH_WORDS, OPENERS, TITLES

RESPELLING = 75
_NEEDS_COMPANY = MONTH_WORDS | word_set("will day best price") | PARTICLES | ENDEARMENTS

_LIKELY_CUE = ending(
    r"(?:this is|im|i am|(?<!if )(?<!whether )(?:its|it is)|thats|(?<!number )(?<!address )for|under|name"
    rf"|called|call me|(?:made|booked) by){PADDING}"
)
_CUE_AFTER = phrases("here|speaking|calling|is (?:my|the) (?:\\w+ )?(?:sur)?name")
_ANSWER_LEAD = re.compile(
    rf"(?:(?:{HESITATION}|{'|'.join(TITLES | OPENERS)}|yes|yeah|yep|no|sure|okay|oh|so|well|hi|hello"
    r"|of course|sorry|just|please|thanks|right|actually|and|make it|i said"
    r"|(?:that|it) (?:would|will) be|itll be|thatll be|use)\b ?|[,.?] ?)*"
)
_LETTERS = re.compile(r"(?<!\S)(?:[a-z] (?:[,.] )?){3}$")
_ONLY_DETAILS = re.compile(r"(?:(?:[A-Z]+|[,.]|for|an?|on|at|with|please) ?)+")
_REFUSAL = ending("not|instead of")
_CORRECTION = ending("(?:sorry|no|i mean)(?: ,)?")
_RESPELLING_LEAD = ending(
    "thats|that is|its|it is|spelled|spelt|i mean|i said|sorry|rather|no|actually|make (?:it|that)"
)
_PAUSE = phrases(f"[,.](?: {HESITATION}(?: ,)?)?|{HESITATION}")
_SURNAME_CUE = phrases(r"(?:[,.] )?(?:and )?(?:my |the )?(?:last name|surname|family name)(?: is)?")
_STAFF_LEAD = ending(r"(?:with|see|to|ask for|asking for|looking for)(?: \w+)?|dr|doctor")
_NAMED_DAY = phrases(NAMED_DAY)


def read_introduced_name(utterance: Utterance, context: Context, sense: NameDetector) -> str | None:
    """A name that we asked for, or that comes with a cue. Read before dates, which April May is not."""
    found: list[Token] = []
    correcting = False
    for run in candidates(utterance, context):
        before = utterance.before(run[0].start)
        if _REFUSAL.search(before):
            correcting = name_was_asked(context)
            continue
        follows_letters = name_was_asked(context) and _LETTERS.search(utterance.plain[: run[0].start])
        is_fuller = len(found) == 1 and len(run) > 1
        if is_fuller and (
            found[0].word in (run[0].word, run[-1].word)
            or (found[0].start == 0 and run[0].word not in PARTICLES and is_capitalised(utterance, run))
        ):
            found = run  # "Bond, James Bond", or "Och, James Bond".
        elif follows_letters and len(found) == len(run) == 1 and _is_a_first_name(utterance, run, found):
            found = run + found  # "Bond, B O N D. James."
        elif len(found) > 1 and len(run) == 1 and (word := _respelled_word(utterance, run[0], found)):
            found = [run[0] if each is word else each for each in found]  # "Jean Smith. That's Smyth."
        elif found and _continues(utterance, found, run, context):
            found = found + run
        elif (
            correcting
            or (found and _CORRECTION.search(before))
            or _is_introduced(utterance, run, context, sense)
            or (not found and follows_letters and (len(run) > 1 or _is_a_first_name(utterance, run, found)))
        ):
            found, correcting = run, False
        else:
            continue
        utterance.claim(run[0].start, run[-1].end, Mark.NAME)
    return written(found[1:] if len(found) > 2 and found[0].word == found[-1].word else found)


def read_bare_name(utterance: Utterance, context: Context, sense: NameDetector) -> str | None:
    """A name with no cue, standing beside other details: "Ines Ortega, cleaning, Tuesday"."""
    beside_details = utterance.unclaimed != utterance.plain
    for run in candidates(utterance, context):
        before, after = utterance.before(run[0].start), utterance.after(run[-1].end)
        opens = (
            not before or not (before[-1].islower() or before[-1].isdigit()) or _ANSWER_LEAD.fullmatch(before)
        )
        closes = not after or not after[0].islower() or after.startswith(("for ", "please", "i ", "id "))
        # One word with no cue is as likely an insurer, a car or an exclamation.
        is_cased = is_capitalised(utterance, run) or (beside_details and not run[0].typed.istitle())
        heads_a_list = not before and beside_details and bool(_ONLY_DETAILS.fullmatch(after))
        stands_out = is_cased if len(run) > 1 else heads_a_list and is_capitalised(utterance, run)
        if name_was_asked(context) and is_capitalised(utterance, run) and run[0].start:
            opens = stands_out = True  # Whatever leads up to it.
        stands_out |= context.expects is not Expects.REQUEST and 1 < len(run) == len(utterance.words)
        if _is_possessive(run):
            continue
        if (
            opens
            and closes
            and stands_out
            and not _needs_company(run)
            and sense.reads_as_name(plain_run(run))
        ):
            utterance.claim(run[0].start, run[-1].end, Mark.NAME)
            return written(run)
    return None


def _is_introduced(utterance: Utterance, run: list[Token], context: Context, sense: NameDetector) -> bool:
    before, after = utterance.before(run[0].start), utterance.after(run[-1].end)
    if CERTAIN_CUE.search(before):
        return True
    if not name_was_asked(context) and _NAMED_DAY.match(utterance.after(run[0].start)):
        return False
    if len(run) == 1 and run[0].word in ENDEARMENTS and not run[0].typed.istitle():
        return False
    cued = _LIKELY_CUE.search(before) or (_CUE_AFTER.match(after) and _opens_clause(before))
    if name_was_asked(context) and (cued or _ANSWER_LEAD.fullmatch(before)):
        alone = not after or after[0] in PAUSES or after.startswith(("please", "thank", "here", "speaking"))
        if (
            alone
            and (len(run) <= 2 or is_capitalised(utterance, run))
            and not (cued and run[0].word.endswith("ing"))
        ):
            return not (before.endswith(("dr", "doctor")) and is_listed(words_of(run), context))
        return not _needs_company(run) and sense.reads_as_name(plain_run(run))
    if not cued or _needs_company(run) or _is_possessive(run):
        return False
    introduces_self = before.endswith(("this is", "im", "i am"))
    if (is_listed(words_of(run), context) and not introduces_self) or _STAFF_LEAD.search(before):
        return False
    capitalised = is_capitalised(utterance, run)
    if capitalised and len(run) > 1:
        return True
    if len(run) == 1 and before.endswith(("thats", "its")) and not (capitalised or utterance.typed.islower()):
        return False
    # "For Toyota" and "for Smokey" are as likely as "for Ben", so one word is no reason not to ask.
    if (utterance.is_a_reason(run[0].start) and not capitalised) or (
        len(run) == 1 and before.endswith("for")
    ):
        return False
    return sense.reads_as_name(plain_run(run), capitalised=capitalised)


def _continues(utterance: Utterance, found: list[Token], run: list[Token], context: Context) -> bool:
    """Whether this is the surname, announced as such or given after a pause."""
    # Without the "with an E" that may stand between them.
    gap = utterance.between(found[-1].end, run[0].start).lstrip(f"{Mark.NAME} ")
    if _SURNAME_CUE.fullmatch(gap):
        return True
    ends_clause = not utterance.after(run[-1].end)[:1].islower()
    first_name_only = len(found) == 1 and found[0].word not in words_of(run)
    if run[0].word in ENDEARMENTS and not run[0].typed.istitle():
        return False
    return name_was_asked(context) and first_name_only and ends_clause and bool(_PAUSE.fullmatch(gap))


def _is_a_first_name(utterance: Utterance, run: list[Token], surname: list[Token]) -> bool:
    stands_alone = not utterance.after(run[0].end)[:1].islower()
    return stands_alone and is_capitalised(utterance, run) and not _spelled_like(run[0], surname)


def _respelled_word(utterance: Utterance, word: Token, name: list[Token]) -> Token | None:
    """A word that is merely like the name, as in "this is Anna Lee, with Hannah", is about something else."""
    before, after = utterance.before(word.start), utterance.after(word.end)
    stands_alone = _opens_clause(before) and not after[:1].islower()
    is_cued = stands_alone or _RESPELLING_LEAD.search(before) or CERTAIN_CUE.search(before)
    return _spelled_like(word, name) if is_cued else None


def _spelled_like(word: Token, name: list[Token]) -> Token | None:
    return next((each for each in name if fuzz.ratio(each.word, word.word) >= RESPELLING), None)


def _opens_clause(before: str) -> bool:
    return not before or before[-1] in PAUSES or bool(_ANSWER_LEAD.fullmatch(before))


def _is_possessive(run: list[Token]) -> bool:
    return run[-1].typed.lower().endswith("'s")


def _needs_company(run: list[Token]) -> bool:
    return len(run) == 1 and run[0].word in _NEEDS_COMPANY
