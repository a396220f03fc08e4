"""Yes and no.

The yes after a read-back changes the diary, and a missed one costs only a second asking. So that yes
is given only when everything else in the turn is known to be harmless.
"""

import re
from dataclasses import dataclass

from voice_agent.language import answer_phrases as said
from voice_agent.language.meaning import Answer, Change, Context, Days, Expects, Intent, Meaning, Times
from voice_agent.language.utterance import Utterance, phrases

_QUESTION_OPENING = phrases(
    r"(?<!thats )(?<!is )(?<!not )(?<!exactly )(?<!just )(?:what|whats|where|wheres|when|which|who|how|why)",
    r"(?<!that )(?<!it )(?<!this )(?:is|was) (?:that|it|this|there|the)",
    r"(?:are|do|does|did|will|would|can|could|may|should) (?:i|you|we|they|he|she)",
    r"^(?:does|will|would) (?:that|it|this)",
    r"tell me|(?:give|get|send|text) me|let me know|find out|wondering",
    r"(?:need|want|like) (?:to know|their|your)",
)
_CHECKING_WHAT_WAS_SAID = phrases("^(?:sorry , )?(?:did you say|you said|(?:was|is) (?:that|it))")
_FOR_SOMEONE_ELSE = phrases(r"(?:for|in) my \w+|my \w+s(?= appointment)")
_FURTHER_REQUEST = re.compile(r"(?<!\S)(?:and|also|plus|can|could|id|i (?:also|need|want|would)|oh)(?!\S)")
_TAKES_IT_BACK = phrases(
    "but|instead|rather|actually|no|not|wait|sorry|unless|if|only|change|make (?:it|that)|time|day"
)
_INTERRUPTING = (Intent.WAIT, Intent.REPEAT, Intent.NEVER_MIND, Intent.HUMAN, Intent.URGENT, Intent.EMERGENCY)


@dataclass(frozen=True)
class _Turn:
    """Told apart because "is that right?" holds the words of a yes, and "what's wrong?" those of a no."""

    whole: str
    statements: str
    questions: list[str]


def read_answer(utterance: Utterance, context: Context, meaning: Meaning) -> Answer | None:
    """`meaning` holds everything else that was found in the turn."""
    text = utterance.unclaimed
    if context.expects is Expects.READ_BACK and context.change is not Change.BOOK:
        if said.NOT_DOING.search(text):
            return Answer.NO
        text = said.DOING[context.change].sub("confirm it", text)
    turn = _divided(text)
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
    return bool(firm) and head.islower() and _consents(_divided(head), context, Meaning())


def _divided(text: str) -> _Turn:
    whole = said.NOT_A_NO.sub("okay", text)
    statements, questions = [], []
    for clause in re.split(r" [,.?] ", whole):
        opening = _QUESTION_OPENING.search(clause)
        split = opening.start() if opening else len(clause)
        statements.append(clause[:split].strip())
        questions.append(clause[split:])
    return _Turn(whole, " . ".join(filter(None, statements)), list(filter(None, questions)))


def _opens_with_yes(turn: _Turn) -> bool:
    """True of "yes, but that time doesn't work", and not of "yeah, no"."""
    return turn.statements.startswith(("yes", "yeah", "yep")) and "no" not in turn.statements.split()


def _corrects(turn: _Turn, context: Context, meaning: Meaning) -> bool:
    if meaning.disputed or meaning.shift or meaning.date_problem or said.CHANGE.search(turn.whole):
        return True
    if meaning.adds or meaning.offset or meaning.other or (meaning.times and meaning.times.latest_first):
        return True
    if meaning.party and not _is_for_whom_we_said(meaning, context):
        return True
    others = (doing for change, doing in said.DOING.items() if change is not context.change)
    if any(doing.search(turn.statements) for doing in others):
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


def _consents(turn: _Turn, context: Context, meaning: Meaning) -> bool:
    unchecked = (meaning.days or meaning.times) and not context.offered
    doubted = said.UNSURE.search(turn.whole) or said.RESERVATION.search(turn.statements) or meaning.unfinished
    if unchecked or doubted or meaning.intent in _INTERRUPTING or not said.YES.search(turn.statements):
        return False
    moves_on = turn.questions or meaning.intent is Intent.GOODBYE
    if moves_on and not said.YES.search(said.ACKNOWLEDGEMENT.sub("", turn.statements)):
        return False
    return _is_harmless(turn.statements, meaning) and all(_only_asks_a_fact(each) for each in turn.questions)


def _is_harmless(statements: str, meaning: Meaning) -> bool:
    if meaning.party:
        statements = _FOR_SOMEONE_ELSE.sub("", statements)
    words = said.YES.sub("", statements).split()
    unclaimed = (word for word in words if word != "." and not word.isupper())
    return not _FOR_SOMEONE_ELSE.search(statements) and all(word in said.HARMLESS for word in unclaimed)


def _only_asks_a_fact(question: str) -> bool:
    return bool(said.FACT_QUESTION.search(question)) and not said.ABOUT_THE_BOOKING.search(question)
