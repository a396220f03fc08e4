"""Clarifying and reprompting: what to ask when a turn was unclear, and how to ask again another way."""

from dataclasses import replace

from voice_agent.business.wording import Line
from voice_agent.conversation import enquiring, escalation, keypad, ladder
from voice_agent.conversation.commands import (
    Abandon,
    Command,
    Decline,
    Greet,
    Hesitate,
    LeaveMessage,
    NextPage,
    Repeat,
    SetName,
    Start,
    TaskKind,
    Thank,
    Unclear,
    UseTool,
    Wait,
)
from voice_agent.conversation.details import answers
from voice_agent.conversation.env import Env
from voice_agent.conversation.questions import SUGGESTING, Question, Topic
from voice_agent.conversation.state import CallerKind, Finish, State
from voice_agent.conversation.updates import ModelAsked, QuestionPut, Suffer, TurnBegan
from voice_agent.core.events import Expects, Reason, Rung, Setback

# By then they have been offered the keypad twice.
MOST_WORDLESS_TURNS = 5
HINTS = {
    Expects.REQUEST: Line.HINT_REQUEST,
    Expects.SERVICE: Line.HINT_SERVICE,
    Expects.WHEN: Line.HINT_WHEN,
    Expects.NAME: Line.HINT_NAME,
    Expects.SPELLING: Line.HINT_NAME,
    Expects.PHONE: Line.HINT_PHONE,
    Expects.MESSAGE: Line.HINT_MESSAGE,
    Expects.CHOICE: Line.HINT_CHOICE,
    Expects.READ_BACK: Line.HINT_READ_BACK,
    Expects.YES_NO: Line.HINT_YES_NO,
    Expects.BIRTH_DATE: Line.HINT_BIRTH_DATE,
    Expects.CODE: Line.HINT_CODE,
    Expects.ADDRESS: Line.HINT_ADDRESS,
    Expects.EMAIL: Line.HINT_EMAIL,
}
OPTIONS = {
    TaskKind.BOOK: Line.OPTION_BOOK,
    TaskKind.MOVE: Line.OPTION_MOVE,
    TaskKind.CANCEL: Line.OPTION_CANCEL,
    TaskKind.LOOK_UP: Line.OPTION_LOOK_UP,
}
ANYTHING_MORE = (Line.ASK_ANYTHING_MORE, Line.ASK_WHAT_ELSE)


def turn_began(state: State, command: TurnBegan, env: Env) -> State:
    reading = command.reading
    # A question that we put in stands until they answer it, or turn to something else.
    turns_away = reading.has(Start, LeaveMessage, Abandon, UseTool)
    stands = {
        Topic.EITHER: not turns_away,
        Topic.URGENCY: not reading.without(Unclear, Repeat, Wait, SetName).commands,
        **dict.fromkeys(
            (Topic.OFFER_MESSAGE, *SUGGESTING),
            not reading.without(Unclear, Repeat, Wait, Hesitate, Greet, Thank).commands,
        ),
        Topic.LANGUAGE: not reading.commands,
    }.get(state.topic, False)
    interjection = state.interjection if stands else None
    # "Neither" leaves us no wiser about what they wanted.
    still_open = stands or (state.topic is Topic.EITHER and reading.has(Decline))
    unresolved = tuple(each for each in state.unresolved if still_open or each != state.question.waiting.text)
    task = state.task
    if task and task.search and state.question.slots:
        task = replace(task, search=replace(task.search, stale=True))
    return replace(
        state,
        task=task,
        latest=reading,
        earlier=state.latest,
        remarks=(),
        interjection=interjection,
        unresolved=unresolved,
        open_questions=enquiring.settled(state, reading),
    )


def question_put(state: State, command: QuestionPut, env: Env) -> State:
    question = command.question
    again = question == state.question
    is_open = question.topic in (Topic.REQUEST, Topic.ANYTHING_ELSE, Topic.MODELS_OWN)
    return replace(
        state,
        question=question,
        attempts=state.attempts + 1 if again else 0,
        page=state.page if again else 0,
        remarks=(),
        open_topic=question.topic if is_open else Topic.ANYTHING_ELSE,
        proposal=state.proposal if question.expects is Expects.READ_BACK else None,
    )


def model_asked(state: State, command: ModelAsked, env: Env) -> State:
    if command.question is None:
        return replace(state, open_topic=Topic.ANYTHING_ELSE)
    return replace(state, interjection=Question(Topic.MODELS_OWN, command.question))


def next_page(state: State, command: NextPage, env: Env) -> State:
    return replace(state, page=state.page + 1)


def unclear(state: State, command: Unclear, env: Env) -> State:
    if command.between:
        question = _either(state, command.between, env)
        return replace(state, interjection=question, unresolved=(*state.unresolved, state.latest.text))
    if state.question.about and len(state.misses) >= 2:
        return past_misses(answers.give_up_on(state, env))  # It should not cost them the booking.
    pressed = state.latest.pressed
    if pressed and state.rung in (Rung.MODEL, Rung.SCRIPT) and ladder.has(Rung.KEYPAD, env.business):
        return escalation.suffer(state, Suffer(Setback.PRESSED_KEYS), env)
    missed = got_nowhere(state, env)
    if missed.rung is not state.rung or missed.finish or state.latest.has(ModelAsked):
        return missed
    if (
        state.topic is Topic.SERVICE
        and state.latest.text
        and not state.misses
        and state.rung is not Rung.KEYPAD
    ):
        return missed.saying(env.phrases.services())
    if command.worth_keeping and not (state.is_busy or state.misses or state.interjection):
        question = _either(state, (Start(TaskKind.BOOK), LeaveMessage()), env)
        asking = replace(question, text=env.say(Line.ASK_KIND_OF_HELP))
        return replace(missed, interjection=asking, unresolved=(*state.unresolved, state.latest.text))
    apology = (
        Line.NO_SUCH_KEY if pressed else Line.NOT_CAUGHT_AGAIN if len(state.misses) % 2 else Line.NOT_CAUGHT
    )
    return missed.saying(env.say(apology))


def _either(state: State, options: tuple[Command, ...], env: Env) -> Question:
    lines = [OPTIONS[each.kind] if isinstance(each, Start) else Line.OPTION_MESSAGE for each in options]
    text = env.say(Line.ASK_EITHER, one=env.say(lines[0]), other=env.say(lines[1]))
    if lines == [Line.OPTION_CANCEL, Line.OPTION_MOVE]:
        text = env.say(Line.ASK_CANCEL_OR_MOVE)
    return Question(Topic.EITHER, text, options=options, waiting=state.latest)


def got_nowhere(state: State, env: Env) -> State:
    """After a turn that was not understood, or that only said again what we had."""
    state = replace(state, misses=(*state.misses, state.latest))
    wordless = len(state.misses) >= MOST_WORDLESS_TURNS and not any(
        each.text or each.pressed for each in state.misses
    )
    if state.on_the_line is CallerKind.PERHAPS_A_RECORDING or (
        wordless and state.on_the_line is CallerKind.UNKNOWN
    ):
        return replace(state, finish=Finish(Reason.NOT_A_CALLER))
    return escalation.suffer(state, Suffer(Setback.NOT_UNDERSTOOD), env)


def past_misses(state: State) -> State:
    """What we missed goes with whatever the caller has moved on to, so that staff still see it."""
    if state.escalation or state.rung in (Rung.MESSAGE, Rung.GOODBYE):
        return state
    unclear = [(each.text, missed) for each in state.misses if (missed := each.get(Unclear))]
    kept = [words for words, missed in unclear if missed.worth_keeping or state.message]
    kept = [words for words in kept if words not in state.latest.text]
    state = ladder.recovered(replace(state, misses=()), Setback.NOT_UNDERSTOOD)
    if state.message:
        return state.with_message(*kept)
    if state.task and state.task.kind is TaskKind.BOOK:
        return replace(state, task=replace(state.task, notes=(*state.task.notes, *kept)))
    return replace(state, unresolved=tuple(dict.fromkeys((*state.unresolved, *kept))))


def as_put(state: State, question: Question, env: Env) -> Question:
    """The question as the caller hears it. It is never asked a third time in the same way."""
    asked = state.attempts + 1 if question == state.question else 0
    if state.language:
        return question
    if (
        state.rung is Rung.KEYPAD
        or (asked and question.topic is Topic.URGENCY)
        or (asked >= 4 and question.topic is not Topic.ANYTHING_ELSE)
    ):
        return keypad.as_menu(state, question, env)
    if asked < 2 or (question.wording and asked < 3):
        return question
    if question.topic is Topic.ANYTHING_ELSE and not state.misses:
        return replace(question, wording=env.say(ANYTHING_MORE[asked % 2]))
    if question.options or question.services or question.topic in (Topic.STAFF, Topic.OPTION):
        return keypad.as_menu(state, question, env)
    # A hint alone would not say what a yes is to, or which times there are.
    needs_the_question = question.expects in (
        Expects.YES_NO,
        Expects.CHOICE,
        Expects.MESSAGE,
        Expects.CODE,
        Expects.ADDRESS,
    )
    hints = [HINTS[question.expects]]
    if question.expects is Expects.BIRTH_DATE:
        hints.append(
            Line.KEY_BIRTH_DATE_DAY_FIRST if env.business.writes_the_day_first else Line.KEY_BIRTH_DATE
        )
    return replace(question, wording=" ".join((*[question.text] * needs_the_question, *map(env.say, hints))))
