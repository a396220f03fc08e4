"""Cuts a caller's line down to what the call needed of it, so that it can be shared.

No list of private things could be complete, so a word stays only if it is known to tell nothing of them.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from voice_agent.business.model import Business
from voice_agent.conversation.commands import (
    Agree,
    Ask,
    Choose,
    Command,
    Complain,
    Condition,
    Dictate,
    GetPerson,
    Goodbye,
    Greet,
    Identify,
    LeaveMessage,
    Note,
    OtherLanguage,
    Queue,
    QueueMessage,
    Reading,
    Recording,
    Refuse,
    ReportDanger,
    SetParty,
    SetPhone,
    SetServices,
    SetSubject,
    SetUrgency,
    SetWhen,
    Start,
    Subject,
    SuggestServices,
    SuspectDanger,
    TaskKind,
    Thank,
    WrongNumber,
)
from voice_agent.understanding.en.numbers import CARDINALS, ORDINALS
from voice_agent.understanding.en.utterance import word_set
from voice_agent.understanding.en.vocabulary import MONTH_WORDS, NOT_NAMES, RELATIONS, TITLES

A_MESSAGE, SOMETHING_ELSE = "Please ring me back about it.", "It is about something else."
_TELLING = RELATIONS | word_set("""
    sick unwell pain hurt tooth teeth children kids twins sons daughters boys girls parents family dog cat car
    insurance address email afraid bad feeling old left he she him her his hers hes shes
""")
# These could be an age or a birthday, so they stay only where the call took them for a time or a choice.
_FIGURES = frozenset((*MONTH_WORDS, *CARDINALS, *ORDINALS)) - word_set("one first second may")
_PLAIN = (
    (NOT_NAMES - _TELLING - _FIGURES)
    | TITLES
    | word_set("""
    am will day days best half past quarter ahead earliest soonest weeks lunch lunchtime following push pull
    bring forward shift switch swap squeeze fit due text order place coming start end beginning
""")
)
_DIGITS = re.compile(r"(?!19\d\d$)\d+(st|nd|rd|th|am|pm)?", re.IGNORECASE)
_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)*")
_BETWEEN_CLAUSES = re.compile(r"(?<=[.?!,;])\s+|\s+(?=(?:because|since|but|so|and)\b)")
_TASKS = {
    TaskKind.BOOK: "I'd like to book an appointment.",
    TaskKind.MOVE: "I'd like to move my appointment.",
    TaskKind.CANCEL: "I'd like to cancel my appointment.",
    TaskKind.LOOK_UP: "When is my appointment?",
}
_QUESTIONS = {
    Subject.HOURS: "What are your hours?",
    Subject.LOCATION: "Where are you?",
    Subject.PRICE: "How much does it cost?",
    Subject.SERVICES: "What services do you offer?",
    Subject.LENGTH: "How long does it take?",
    Subject.BOT: "Are you a robot?",
}
Read = Callable[[str], Reading]


class Redaction:
    def __init__(self, business: Business, also_plain: Iterable[str]) -> None:
        self._business = business
        published = (
            *business.names,
            *(name for each in business.services for name in each.also_called),
            *(name for each in business.staff for name in each.also_called),
            *(each.name for each in business.questions),
            *(each.name for each in business.tools),
        )
        self._plain = _PLAIN | _words_in(*published, *also_plain)

    def of(self, line: str, read: Read) -> str:
        """The least that is read as the line was, with stock words for what only their own would convey."""
        reading = read(line)
        if reading.has(Dictate):
            return A_MESSAGE
        # Whoever is in danger, and what else their words might ask for, is no part of how the call went.
        if (danger := reading.get(ReportDanger)) and danger.to_life:
            return self._stock_words(danger)
        commands = list(_flattened(reading.commands))
        plain = self._plain | _words_in(*_details_in(commands))
        has_figures = any(isinstance(each, SetWhen | Identify | Choose | SetPhone) for each in commands)

        def is_plain(word: str) -> bool:
            return _bare(word) in plain

        def may_stay(word: str) -> bool:
            return is_plain(word) or (
                has_figures and bool(_bare(word) in _FIGURES or _DIGITS.fullmatch(word))
            )

        def pruned(clause: str) -> str:
            kept = " ".join(_WORD.sub(lambda each: each[0] if may_stay(each[0]) else "", clause).split())
            return re.sub(r" (?=[.?!,;])", "", kept) if _WORD.search(kept) else ""

        clauses = _BETWEEN_CLAUSES.split(line)
        is_kept = [all(map(is_plain, _WORD.findall(each))) for each in clauses]
        if all(is_kept):
            return line
        wanted = _gist(reading)
        matters = [
            not kept and wanted != _gist(read(" ".join(clauses[:place] + clauses[place + 1 :])))
            for place, kept in enumerate(is_kept)
        ]
        tries = []
        for prunes in ([False] * len(clauses), matters, [True] * len(clauses)):
            parts = zip(clauses, is_kept, prunes, strict=True)
            short = " ".join(filter(None, (pruned(each) for each, kept, prune in parts if kept or prune)))
            short = re.sub(r"[,;]?$(?<![.?!])", ".", short, count=1) if short else ""
            had = _gist(read(short))
            stock = [self._stock_words(each) for each in commands if _without_words(each) not in had]
            words = " ".join(filter(None, dict.fromkeys((short, *stock)))) or SOMETHING_ELSE
            if not (missed := len(wanted ^ _gist(read(words)))):
                return words
            tries.append((missed, words))
        return min(tries, key=lambda each: each[0])[1]

    def _stock_words(self, command: Command) -> str:
        match command:
            case Start(kind):
                return _TASKS[kind]
            case Ask(fact=int(fact)):
                return self._business.facts[fact].ask
            case Ask(subject):
                return _QUESTIONS.get(subject, "Do you sell umbrellas?")
            case Agree():
                return "Yes."
            case Refuse():
                return "No."
            case Condition():
                return "Only if it is not raining."
            case Note():
                return "Please make a note that I need the ramp."
            case Complain():
                return "It has not been right for a few weeks."
            case SuggestServices(names):
                return f"I need {' or '.join(names)}."
            case SetSubject():
                return "It's for my Ford Focus." if self._business.sees_vehicles else "It's for my dog, Rex."
            case LeaveMessage(late=True):
                return "I'm running late."
            case LeaveMessage() | QueueMessage(complete=False):
                return "I'd like to leave a message."
            case QueueMessage():
                return "Please tell the team that I said thank you."
            case GetPerson(staff):
                return f"Can I speak to {staff or 'a person'}?"
            case ReportDanger(to_life=True):
                return "Someone is not breathing."
            case SetUrgency(can_wait=True):
                return "There is no hurry."
            case ReportDanger() | SuspectDanger() | SetUrgency():
                return "It's urgent."
            case OtherLanguage("es"):
                return "No hablo inglés."
            case Recording():
                return "Please leave a message after the tone."
            case WrongNumber():
                return "Sorry, wrong number."
            case Goodbye():
                return "That's all, goodbye."
        return ""


def _flattened(commands: Iterable[Command]) -> Iterator[Command]:
    for each in commands:
        yield from each.commands if isinstance(each, Queue) else (each,)


def _details_in(commands: Iterable[Command]) -> Iterator[str]:
    for each in commands:
        if isinstance(each, SetParty):
            yield from (guest.relation or "" for guest in each.guests)


def _gist(reading: Reading) -> set[Command]:
    """All that steers the call."""
    return {_without_words(each) for each in _flattened(reading.commands)} - {Greet(), Thank()}


def _without_words(command: Command) -> Command:
    match command:
        case Note() | QueueMessage() | Condition() | Ask():
            return replace(command, words="")
        case Complain():
            return Complain("")
        case SetSubject():
            return SetSubject("")
        case SuggestServices(names):
            return SetServices(tuple(sorted(names)), ambiguous=bool(names[1:]))
    return command


def _words_in(*texts: str) -> set[str]:
    return {_bare(word) for text in texts for word in _WORD.findall(text)}


def _bare(word: str) -> str:
    return re.sub(r"['’]s$|['’]", "", word.lower())
