"""Judges whether a turn tells of danger, from the classifier, two encoders and some keywords."""

import re

from voice_agent.conversation.commands import ReportDanger, SuspectDanger
from voice_agent.core.events import Expects
from voice_agent.understanding.classifier import LIKELY
from voice_agent.understanding.complaints import ComplaintMatch, Gravity, Patient
from voice_agent.understanding.context import Context
from voice_agent.understanding.en import danger
from voice_agent.understanding.en.talk import SUBJECTS
from voice_agent.understanding.en.turn import Turn
from voice_agent.understanding.en.urgency import can_wait, phrase_said, speaks_of_the_past, without_can_wait
from voice_agent.understanding.labels import Act, Tag

# Of the classifier's scores.
FAINT, POSSIBLE, PLAIN = 0.15, 0.35, 0.85
# Of its score and that of our examples together. From the first we ask, and from the second both agree.
WORTH_ASKING, BEYOND_DOUBT = 0.45, 1.2
# From this, our examples are enough for a question, and with them the classifier for the advice.
TELLING = 0.75
WORTH_ADVICE = 0.45
# Of the tuned encoder's chance of an emergency. Below the first, a mere suspicion is dropped.
HARMLESS, ALARMING = 0.03, 0.55
# Words that lie no closer than this to any example are a trouble that we cannot place.
PLACED, WELL_PLACED = 0.42, 0.52
# As close as this to one of the owner's phrases, they say the same.
PARAPHRASE = 0.7
# So few words leave no room for a story or a figure of speech.
BRIEF = 9
# One question, which is about nobody: "does a filling hurt?".
_IN_GENERAL = re.compile(
    r"(?:is|are|does|do|will|how (?:long|much|often))"
    r"(?: (?!(?:my|our|i|im|me|s?he|his|her|it|this|that)\b)\w+)+"
)


def read_danger(
    turn: Turn, context: Context, placed: ComplaintMatch | None
) -> ReportDanger | SuspectDanger | None:
    """Any one judge is enough for a question, since a missed emergency is our worst error."""
    plain, denials = danger.NO_DANGER.subn("", turn.utterance.plain)
    plain = without_can_wait(plain) if context.expects is Expects.URGENCY else plain
    to_life, either = turn.tags[Tag.DANGER], turn.tags[Tag.DANGER] + turn.tags[Tag.URGENT]
    hazard, by_kind = _hazard(turn, context, placed), _by_kind(turn, context, placed)
    in_plain_words, is_brief = bool(danger.EMERGENCY.search(plain)), len(turn.utterance.words) <= BRIEF
    if in_plain_words and (is_brief or _ends_on_it(turn) or either + by_kind > LIKELY):
        is_a_pets = (
            placed is not None and placed.kind.patient is Patient.ANIMAL and bool(context.trade.services)
        )
        return ReportDanger(to_life=not is_a_pets or to_life > LIKELY, hazard=hazard, grave=True)
    if context.expects is Expects.URGENCY and can_wait(turn.utterance):
        return None
    # Whoever rings to cancel after a death must not get the emergency line on a guess.
    bereaved = turn.does(Act.CANCEL, Act.CANT_COME) and danger.A_DEATH.search(plain)
    if to_life > (TELLING if by_kind > PLAIN else PLAIN) and not (denials or bereaved):
        return ReportDanger(to_life=True, hazard=hazard)
    if context.expects is Expects.URGENCY:
        return None
    said = phrase_said(_listed(context), turn.utterance, context)
    # A caller may simply tell us that it is urgent, which no example is like.
    insists = either > PLAIN and (
        not turn.does(Act.TROUBLE) or (is_brief and not _is_routine(placed, by_kind))
    )
    if insists or either + by_kind > (LIKELY if said else BEYOND_DOUBT):
        if speaks_of_the_past(turn.utterance):
            return SuspectDanger(to_life > POSSIBLE, hazard)
        return ReportDanger(to_life=False, hazard=hazard, grave=to_life > POSSIBLE)
    if _IN_GENERAL.fullmatch(turn.utterance.plain) and not in_plain_words and by_kind < LIKELY:
        return None
    is_plain = said or in_plain_words or either > PLAIN or by_kind > LIKELY or to_life > POSSIBLE
    if placed and placed.chance_of_an_emergency < HARMLESS and not is_plain:
        return None
    if either > POSSIBLE or said or in_plain_words:
        return SuspectDanger(to_life > POSSIBLE or in_plain_words, hazard)
    return SuspectDanger(hazard=hazard, faint=True) if _may_be_serious(turn, placed, by_kind) else None


def _ends_on_it(turn: Turn) -> bool:
    """Whatever led up to it, the last clause is brief and is the emergency."""
    last = turn.utterance.plain[slice(*turn.span_of(turn.clauses[-1]))]
    is_brief = len(last.split()) <= BRIEF and turn.clauses[-1].does(Act.TROUBLE)
    return is_brief and bool(danger.EMERGENCY.search(danger.NO_DANGER.sub("", last)))


def _listed(context: Context) -> tuple[str, ...]:
    return (*context.trade.urgent, *(each for phrases in context.trade.hazards for each in phrases))


def _by_kind(turn: Turn, context: Context, placed: ComplaintMatch | None) -> float:
    """The chance that it is an emergency of its trade, or one of those that the owner has listed."""
    if placed is None or placed.closeness < PLACED:
        return 0
    return max(_means(_listed(context), turn, placed), placed.chance_of(Gravity.EMERGENCY))


def _is_routine(placed: ComplaintMatch | None, by_kind: float) -> bool:
    return placed is not None and placed.closeness > WELL_PLACED and by_kind < FAINT


def _may_be_serious(turn: Turn, placed: ComplaintMatch | None, by_kind: float) -> bool:
    if placed is None or turn.does(Act.CANCEL):
        return False
    # Someone who is too ill to come has not asked to be seen, but a car that will not come needs its garage.
    if turn.does(Act.CANT_COME, Act.LATE):
        is_broken = placed.kind.patient is Patient.THING and turn.does(Act.TROUBLE, above=FAINT)
        return is_broken and by_kind > WORTH_ASKING
    # What the classifier takes for a story may be booked as a need, so it is judged as one.
    is_a_need = not turn.does(Act.BOOK, *SUBJECTS) and placed.chance_of_a_need > POSSIBLE
    if not (turn.does(Act.TROUBLE, above=FAINT) or is_a_need):
        return by_kind > (TELLING if placed.closeness > WELL_PLACED else PLAIN) and not turn.does(*SUBJECTS)
    by_tags = turn.tags[Tag.DANGER] + turn.tags[Tag.URGENT] + turn.tags[Tag.PERHAPS] / 2
    # The tuned encoder knows no trade, and a cold heater is an emergency only in a house.
    is_alarming = placed.chance_of_an_emergency > ALARMING and by_kind > HARMLESS
    is_odd = placed.closeness < PLACED or is_alarming
    return by_tags + by_kind > WORTH_ASKING or (turn.does(Act.TROUBLE) and is_odd)


def _means(phrases: tuple[str, ...], turn: Turn, placed: ComplaintMatch | None) -> float:
    if placed is None:
        return 0
    is_a_paraphrase = placed.likeness_to(phrases) > PARAPHRASE
    return 1 if is_a_paraphrase else placed.means(phrases) * (placed.closeness > PLACED)


def _hazard(turn: Turn, context: Context, placed: ComplaintMatch | None) -> int | None:
    """The wrong advice could do harm, so it has to be about as likely as all else together."""
    chances = [
        _means(phrases, turn, placed) + bool(phrase_said(phrases, turn.utterance, context))
        for phrases in context.trade.hazards
    ]
    return chances.index(max(chances)) if chances and max(chances) > WORTH_ADVICE else None
