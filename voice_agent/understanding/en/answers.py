"""Yes and no.

The yes after a read-back changes the diary, and a missed one costs only a second asking. So that yes
is given only when everything else in the turn is known to be harmless.
"""

import re

from voice_agent.call.booking import Change
from voice_agent.call.events import Expects
from voice_agent.call.when import Days, Times
from voice_agent.understanding.en import answer_phrases as said
from voice_agent.understanding.en.meaning import Answer, Context, Intent, Meaning
from voice_agent.understanding.en.side_questions import Turn, asks_the_way, divided, only_asks_a_fact
from voice_agent.understanding.en.utterance import Utterance, phrases

_CHECKING_WHAT_WAS_SAID = phrases("^(?:sorry , )?(?:did you say|you said|(?:was|is) (?:that|it))")
_TAKING_IT = re.compile(r"(?:(?:okay|alright|thanks|thank you|so much|very much|[.])(?: |$))+")
_OBJECTION = phrases("but|except|actually|though|sorry")
_FOR_SOMEONE_ELSE = phrases(r"(?:for|in) my \w+|my \w+s(?= appointment)")
_FURTHER_REQUEST = re.compile(r"(?<!\S)(?:and|also|plus|can|could|id|i (?:also|need|want|would)|oh)(?!\S)")
_TAKES_IT_BACK = phrases(
    "but|instead|rather|actually|no|not|wait|sorry|unless|if|only|change|make (?:it|that)|time|day"
)
_INTERRUPTING = (Intent.WAIT, Intent.REPEAT, Intent.NEVER_MIND, Intent.HUMAN, Intent.URGENT, Intent.EMERGENCY)


def read_answer(utterance: Utterance, context: Context, meaning: Meaning) -> Answer | None:
    """`meaning` holds everything else that was found in the turn."""
    text = utterance.unclaimed
    if context.expects is Expects.READ_BACK and context.change is not Change.BOOK:
        if said.NOT_DOING.search(text):
            return Answer.NO
        text = said.DOING[context.change].sub("confirm it", text)
    turn = divided(text, utterance.typed.endswith("?"))
    if said.NO.search(turn.statements) or said.PUT_OFF.search(turn.statements):
        if context.expects is Expects.READ_BACK or not _opens_with_yes(turn):
            return Answer.NO
        return None
    if said.WITHDRAWAL.search(turn.whole):
        return None
    if context.expects is Expects.READ_BACK:
        if meaning.another:
            return Answer.YES if _consents_before_another(utterance, context) else None
        if _corrects(turn, context, meaning):
            return None if _CHECKING_WHAT_WAS_SAID.search(turn.whole) else Answer.NO
        queried = utterance.typed.endswith("?") and not turn.questions
        return Answer.YES if not queried and _consents(turn, context, meaning) else None
    closing = context.expects is Expects.REQUEST and meaning.intent is Intent.GOODBYE
    if said.NOTHING_MORE.search(turn.statements) or (closing and said.YES.search(turn.statements)):
        return Answer.YES if _opens_with_yes(turn) and not closing else Answer.NO
    return (
        Answer.YES if said.YES.search(turn.statements) and not said.UNSURE.search(turn.statements) else None
    )


def _consents_before_another(utterance: Utterance, context: Context) -> bool:
    """The details in "yes, and another on Friday" belong to the next booking, so the yes must be bare."""
    further = _FURTHER_REQUEST.search(utterance.unclaimed)
    if not further or _TAKES_IT_BACK.search(utterance.unclaimed, further.end()):
        return False
    head = utterance.unclaimed[: further.start()].rstrip(" ,.")
    firm = said.YES.search(said.ACKNOWLEDGEMENT.sub("", head))
    return bool(firm) and head.islower() and _consents(divided(head), context, Meaning())


def _opens_with_yes(turn: Turn) -> bool:
    """True of "yes, but that time doesn't work", and not of "yeah, no"."""
    return turn.statements.startswith(("yes", "yeah", "yep")) and "no" not in turn.statements.split()


def _corrects(turn: Turn, context: Context, meaning: Meaning) -> bool:
    if meaning.disputed or meaning.shift or meaning.date_problem or said.CHANGE.search(turn.whole):
        return True
    if meaning.adds or meaning.offset or meaning.other or (meaning.times and meaning.times.latest_first):
        return True
    if meaning.party and not _is_for_whom_we_said(meaning, context):
        return True
    others = (doing for change, doing in said.DOING.items() if change is not context.change)
    if any(doing.search(turn.statements) for doing in others):
        return True
    if (meaning.name or meaning.digits or meaning.staff or meaning.services) and _OBJECTION.search(
        turn.statements
    ):
        return True
    if not (meaning.days or meaning.times):
        return meaning.declines
    if not context.offered:
        return not _opens_with_yes(turn) or bool(turn.questions or said.RESERVATION.search(turn.whole))
    proposed = context.offered[0]
    return proposed.date() not in (meaning.days or Days()) or proposed.time() not in (
        meaning.times or Times()
    )


def _is_for_whom_we_said(meaning: Meaning, context: Context) -> bool:
    if context.guest is None or len(meaning.party) > 1:
        return False
    guest = meaning.party[0]
    return guest.relation == context.guest.relation and guest.name in (None, context.guest.name)


def _consents(turn: Turn, context: Context, meaning: Meaning) -> bool:
    unfinished = meaning.unfinished and not (turn.questions and meaning.text.rstrip().endswith("?"))
    unchecked = (meaning.days or meaning.times) and not context.offered
    doubted = (
        said.UNSURE.search(turn.statements)
        or said.PAUSING.search(turn.whole)
        or said.RESERVATION.search(turn.statements)
        or unfinished
    )
    if unchecked or doubted or meaning.intent in _INTERRUPTING or not _agrees(turn, meaning):
        return False
    return _is_harmless(turn.statements, meaning) and all(only_asks_a_fact(each) for each in turn.questions)


def _agrees(turn: Turn, meaning: Meaning) -> bool:
    """Before a question or a goodbye, an "okay" is often no more than "I heard you"."""
    if not (turn.questions or meaning.intent is Intent.GOODBYE):
        return bool(said.YES.search(turn.statements))
    if said.YES.search(said.ACKNOWLEDGEMENT.sub("well", turn.statements)):
        return True
    return (
        bool(_TAKING_IT.fullmatch(turn.statements))
        and bool(turn.questions)
        and asks_the_way(" ".join(turn.questions))
    )


def _is_harmless(statements: str, meaning: Meaning) -> bool:
    if meaning.party:
        statements = _FOR_SOMEONE_ELSE.sub("", statements)
    words = said.YES.sub("", statements).split()
    unclaimed = (word for word in words if word != "." and not word.isupper())
    return not _FOR_SOMEONE_ELSE.search(statements) and all(word in said.HARMLESS for word in unclaimed)
