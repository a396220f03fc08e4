from datetime import datetime

from voice_agent.business.model import Service
from voice_agent.business.wording import Line
from voice_agent.call.booking import Slot, Status
from voice_agent.call.phrases import Phrases
from voice_agent.call.state import CallState, Wish
from voice_agent.call.tooling import AlreadyTheirs, NameNeeded, Outcome, TimesFound, ToolResult
from voice_agent.diary.day import Obstacle
from voice_agent.diary.diary import Diary, Origin
from voice_agent.diary.people import same_person
from voice_agent.language.meaning import Days, Times
from voice_agent.language.spoken import say_duration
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
    service: str
    staff: str | None = None
    days: Days | None = None
    times: Times | None = None


class FindTimes(Tool[Wanted]):
    name = "find_times"
    arguments = Wanted
    roles = frozenset(Role)

    def __init__(self, diary: Diary, phrases: Phrases) -> None:
        self._diary, self._phrases, self._business = diary, phrases, phrases.business

    def out_of_scope(self, arguments: Wanted, caller: Caller) -> str | None:
        wish = caller.call.dialogue.wish or Wish()
        if (arguments.days, arguments.times) != (wish.days, wish.times):
            return "Search only for the days and times that the caller asked for."
        return None

    async def run(self, arguments: Wanted, actor: Actor) -> ToolResult:
        service = self._business.service(arguments.service)
        if service is None:
            return refused(f"The services are: {', '.join(each.name for each in self._business.services)}.")
        able = [member.name for member in self._business.staff_for(service)]
        if arguments.staff and arguments.staff not in able:
            return refused(f"That service is done by: {', '.join(able) or 'nobody in particular'}.")
        days, times = arguments.days or Days(), arguments.times or Times()
        call = actor.call if isinstance(actor, Caller) else None
        if call and days.single and times.single:
            start = datetime.combine(days.single, times.single, self._business.timezone)
            if theirs := await self._already_theirs(call, start):
                return theirs
        return await self._search(service, arguments.staff, days, times, call)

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
