"""Everything that is built from one version of a business. A call keeps the edition that it began with."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from voice_agent.agent.citations import objection_to_answer
from voice_agent.agent.prompt import Prompt
from voice_agent.app.desk_tools import desk_tools
from voice_agent.business.model import Business
from voice_agent.call.clock import Clock, Ids
from voice_agent.call.hearing import Hearing, Understander
from voice_agent.call.phrases import Phrases
from voice_agent.diary.approvals import Approvals
from voice_agent.diary.diary import Diary
from voice_agent.diary.outside import Outside
from voice_agent.diary.storage import Appointments
from voice_agent.knowledge.memory import Memories
from voice_agent.knowledge.passages import Documents
from voice_agent.store.store import Store
from voice_agent.tools import existing, steering
from voice_agent.tools.changes import Book, Cancel, Move
from voice_agent.tools.check_identity import CheckIdentity, Identities
from voice_agent.tools.connectors import Connectors
from voice_agent.tools.documents import AnswerFromDocuments, SearchDocuments
from voice_agent.tools.find_times import FindTimes
from voice_agent.tools.gate import Gate
from voice_agent.tools.memory import Recall, Remember
from voice_agent.tools.outside import Begin, HeldWrites, outside_tools
from voice_agent.tools.save_message import SaveMessage
from voice_agent.tools.tool import Tool


@dataclass(frozen=True)
class Sources:
    """What the tools read and write. A test call or a simulation puts stand-ins here."""

    appointments: Appointments
    calendars: Outside
    documents: Documents
    memories: Memories
    connectors: Connectors
    held: HeldWrites


class Edition:
    def __init__(
        self,
        business: Business,
        store: Store,
        sources: Sources,
        understander: Understander,
        clock: Clock,
        ids: Ids,
        *,
        has_model: bool,
        follows: "Edition | None" = None,
    ) -> None:
        self.business, self.documents = business, sources.documents
        self.phrases = phrases = Phrases(business, clock.now)
        self.diary = diary = Diary(business, sources.appointments, clock, ids, sources.calendars)
        self.hearing = hearing = Hearing(business, understander, clock)
        identities = Identities(store.calls, business, clock)
        approvals = Approvals(sources.appointments, clock, sources.calendars)
        # Nothing that writes is offered to a model.
        offered: list[Tool[Any]] = [
            steering.Ask(phrases),
            FindTimes(diary, identities, hearing, phrases),
            steering.ProposeBooking(),
            existing.LookUp(),
            existing.BeginMove(),
            existing.BeginCancel(),
            existing.RunningLate(),
            steering.GiveFacts(hearing, phrases, sources.documents),
            steering.TakeMessage(),
            steering.GetAPerson(phrases),
            steering.DidNotUnderstand(),
            steering.EndCall(),
            SearchDocuments(sources.documents, business),
            AnswerFromDocuments(sources.documents, business, partial(objection_to_answer, business.names)),
            *(Begin(tool, sources.connectors) for tool in business.tools),
        ]
        self.tools: list[Tool[Any]] = [
            *offered,
            CheckIdentity(diary, identities),
            *(change(diary, identities, phrases) for change in (Book, Move, Cancel)),
            SaveMessage(phrases),
            *(tool(sources.memories, identities, business, clock) for tool in (Recall, Remember)),
            *outside_tools(sources.connectors, sources.held, phrases, clock),
            *desk_tools(business, store, diary, approvals, clock),
        ]
        self.gate: Gate = follows.gate.with_tools(self.tools) if follows else Gate(self.tools, clock)
        self.prompt = Prompt(phrases, offered) if has_model else None
