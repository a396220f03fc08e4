from dataclasses import replace
from datetime import datetime

from pydantic import Field

from voice_agent.business.model import Service
from voice_agent.business.wording import Line
from voice_agent.call.booking import Slot, Status
from voice_agent.call.hearing import Hearing
from voice_agent.call.phrases import Phrases
from voice_agent.call.state import CallState, Dialogue, Question, Topic, Wish
from voice_agent.call.tooling import AlreadyTheirs, NameNeeded, Outcome, TimesFound, ToolResult
from voice_agent.diary.day import Obstacle
from voice_agent.diary.diary import Diary, Origin
from voice_agent.diary.people import same_person
from voice_agent.language.meaning import Days, Times
from voice_agent.language.spoken import say_duration
from voice_agent.tools.scope import objection_to_booking
from voice_agent.tools.tool import Actor, Arguments, Caller, Role, Tool, refused

OBSTACLE_LINES = {
    Obstacle.PAST: Line.PAST,
    Obstacle.TOO_SOON: Line.TOO_SOON,
    Obstacle.TOO_FAR: Line.TOO_FAR,
    Obstacle.CLOSED_DAY: Line.CLOSED_DAY,
    Obstacle.CLOSED_THEN: Line.CLOSED_THEN,
    Obstacle.ON_A_BREAK: Line.ON_A_BREAK,
    Obstacle.RUNS_OVER: Line.RUNS_OVER,
    Obstacle.NOT_WORKING: Line.NOBODY_IN,
    Obstacle.BETWEEN_SLOTS: Line.BETWEEN_SLOTS,
    Obstacle.TAKEN: Line.TAKEN,
    Obstacle.FULL: Line.FULL,
}
ALREADY_LINES = {Status.BOOKED: Line.ALREADY_BOOKED, Status.REQUESTED: Line.ALREADY_REQUESTED}


class Wanted(Arguments):
    service: str = Field(description="One of the business's services.")
    staff: str | None = Field(default=None, description="Only if the caller asked for someone.")
    when: str | None = Field(
        default=None, max_length=200, description="The day and time in plain words, if the state lacks them."
    )


class FindTimes(Tool[Wanted]):
    """Takes no dates, only words that code resolves. What code heard outranks its arguments."""

    name = "find_times"
    description = (
        "Check the diary for the caller's booking. If that time is not free, they are offered others."
    )
    arguments = Wanted
    roles = frozenset(Role)

    def __init__(self, diary: Diary, hearing: Hearing, phrases: Phrases) -> None:
        self._diary, self._hearing, self._phrases, self._business = diary, hearing, phrases, phrases.business

    def out_of_scope(self, arguments: Wanted, caller: Caller) -> str | None:
        return objection_to_booking(caller.call)

    async def run(self, arguments: Wanted, actor: Actor) -> ToolResult:
        call = actor.call if isinstance(actor, Caller) else None
        dialogue = call.dialogue if call else Dialogue(Question(Topic.WHEN, ""))
        wish = replace(dialogue.wish or Wish())
        may_overrule = call is None or not call.latest.is_understood
        service = self._business.service(arguments.service)
        if service is None:
            return refused(f"The services are: {', '.join(each.name for each in self._business.services)}.")
        if wish.service not in (None, service.name) and not may_overrule:
            return refused(f"The caller asked for: {wish.service}.")
        wish.service = service.name
        if arguments.staff and may_overrule:
            wish.staff = (
                member.name if (member := self._business.member(arguments.staff)) else arguments.staff
            )
        able = [member.name for member in self._business.staff_for(service)]
        if wish.staff and wish.staff not in able:
            return refused(f"That service is done by: {', '.join(able) or 'nobody in particular'}.")
        if arguments.when and (may_overrule or not (wish.days or wish.times)):
            said = await self._hearing.when(arguments.when, dialogue)
            if said.date_problem or not (said.days or said.times):
                return refused("That is not a day or a time. Use words like 'next Friday at 2 pm', or ask.")
            wish.days, wish.times = said.days or wish.days, said.times or wish.times
        if call:
            dialogue.wish, call.wished_since_booking = wish, True
        days, times = wish.days or Days(), wish.times or Times()
        if call and days.single and times.single:
            start = datetime.combine(days.single, times.single, self._business.timezone)
            if theirs := await self._already_theirs(call, start):
                return theirs
        return await self._search(service, wish.staff, days, times, call)

    async def _already_theirs(self, call: CallState, start: datetime) -> ToolResult | None:
        name = call.dialogue.contact.name
        for held in await self._diary.held_by(Origin(call.id, call.calling_number), start):
            if name is None:
                return ToolResult(Outcome.OK, data=NameNeeded())
            if same_person(held.name, name):
                return ToolResult(
                    Outcome.OK, self._phrases.about(ALREADY_LINES[held.status], held), AlreadyTheirs(held)
                )
        return None

    async def _search(
        self, service: Service, staff: str | None, days: Days, times: Times, call: CallState | None
    ) -> ToolResult:
        found = await self._diary.find(service, staff, days, times)
        slots = {
            _slot_id(slot): slot for slot in (Slot(service.name, start, staff) for start in found.starts)
        }
        if call:
            call.slots |= slots
        nearest = found.obstacle is not None
        exact = bool(days.single and times.single) and not nearest
        why = self._explain(found.obstacle, staff) if found.obstacle else ""
        return ToolResult(Outcome.OK, why, TimesFound(exact, tuple(slots), nearest, found.more))

    def _explain(self, obstacle: Obstacle, staff: str | None) -> str:
        if obstacle is Obstacle.NOT_WORKING and staff:
            return self._phrases.say(Line.STAFF_AWAY, staff=staff)
        rules = self._business.booking
        notice = say_duration(round(rules.notice_hours * 60))
        return self._phrases.say(
            OBSTACLE_LINES[obstacle], notice=notice, horizon=f"{rules.horizon_days} days"
        )


def _slot_id(slot: Slot) -> str:
    """The same slot always gets the same id, so searching twice changes nothing."""
    return "/".join(filter(None, (f"{slot.start:%Y-%m-%dT%H:%M}", slot.service, slot.staff)))
