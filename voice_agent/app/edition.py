"""Everything that is built from one version of a business. A call keeps the edition that it began with."""

from typing import Any

from voice_agent.app.desk_tools import desk_tools
from voice_agent.business.model import Business
from voice_agent.call.clock import Clock, Ids
from voice_agent.call.hearing import Hearing, Understander
from voice_agent.call.phrases import Phrases
from voice_agent.diary.approvals import Approvals
from voice_agent.diary.diary import Diary
from voice_agent.diary.outside import Outside
from voice_agent.diary.storage import Appointments
from voice_agent.planners.model.prompt import Prompt
from voice_agent.store.store import Store
from voice_agent.tools import existing, steering
from voice_agent.tools.changes import Book, Cancel, Move
from voice_agent.tools.check_identity import CheckIdentity, Identities
from voice_agent.tools.find_times import FindTimes
from voice_agent.tools.gate import Gate
from voice_agent.tools.save_message import SaveMessage
from voice_agent.tools.tool import Tool


class Edition:
    def __init__(
        self,
        business: Business,
        store: Store,
        appointments: Appointments,
        outside: Outside,
        understander: Understander,
        clock: Clock,
        ids: Ids,
        *,
        has_model: bool,
        follows: "Edition | None" = None,
    ) -> None:
        self.business = business
        self.phrases = phrases = Phrases(business, clock.now)
        self.diary = diary = Diary(business, appointments, clock, ids, outside)
        self.hearing = hearing = Hearing(business, understander, clock)
        identities = Identities(store.calls, business, clock)
        # Nothing that writes is offered to a model.
        offered: list[Tool[Any]] = [
            steering.Ask(phrases),
            FindTimes(diary, identities, hearing, phrases),
            steering.ProposeBooking(),
            existing.LookUp(),
            existing.BeginMove(),
            existing.BeginCancel(),
            existing.RunningLate(),
            steering.GiveFacts(hearing, phrases),
            steering.TakeMessage(),
            steering.GetAPerson(phrases),
            steering.DidNotUnderstand(),
            steering.EndCall(),
        ]
        self.tools: list[Tool[Any]] = [
            *offered,
            CheckIdentity(diary, identities),
            *(change(diary, identities, phrases) for change in (Book, Move, Cancel)),
            SaveMessage(phrases),
            *desk_tools(business, store, diary, Approvals(appointments, clock, outside), clock),
        ]
        self.gate: Gate = follows.gate.with_tools(self.tools) if follows else Gate(self.tools, clock)
        self.prompt = Prompt(phrases, offered) if has_model else None
