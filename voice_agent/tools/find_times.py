from dataclasses import replace
from datetime import datetime, time
from itertools import takewhile

from pydantic import Field

from voice_agent.business.wording import Line
from voice_agent.call.booking import Slot
from voice_agent.call.hearing import Hearing
from voice_agent.call.phrases import Phrases
from voice_agent.call.plans import CarryOn
from voice_agent.call.questions import Question, Topic
from voice_agent.call.state import CallState, Dialogue
from voice_agent.call.tooling import AlreadyTheirs, NameNeeded, Outcome, TimesFound, ToolResult
from voice_agent.call.wants import Wish
from voice_agent.call.when import Days, Times
from voice_agent.diary.day import Need, Obstacle
from voice_agent.diary.diary import Diary, Origin, ids_of
from voice_agent.diary.people import same_person
from voice_agent.tools.check_identity import Identities
from voice_agent.tools.scope import objection_to_booking
from voice_agent.tools.tool import Actor, Arguments, Caller, Role, Tool, refused, then
from voice_agent.understanding.en.spoken import say_duration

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

    def __init__(self, diary: Diary, identities: Identities, hearing: Hearing, phrases: Phrases) -> None:
        self._identities = identities
        self._diary, self._hearing, self._phrases, self._business = diary, hearing, phrases, phrases.business

    def out_of_scope(self, arguments: Wanted, caller: Caller) -> str | None:
        return objection_to_booking(caller.call)

    async def run(self, arguments: Wanted, actor: Actor) -> ToolResult:
        call = actor.call if isinstance(actor, Caller) else None
        wish = await self._wish(arguments, call)
        if isinstance(wish, str):
            return refused(wish)
        if call:
            call.take_up(wish)
        if self._business.booking.requests_only:
            return then(CarryOn())
        days, times = wish.days or Days(), wish.times or Times()
        drop_off = self._business.is_drop_off(wish.services)
        one_time = bool(days.single and (times.single or drop_off))
        avoided: frozenset[datetime] = frozenset()
        if isinstance(actor, Caller) and days.single and one_time:
            start = datetime.combine(days.single, times.single or time(), self._business.timezone)
            held = await self._already_held(actor, wish, Slot(wish.services, start))
            if isinstance(held, ToolResult):
                return held
            avoided = held
        followers = self._followers(call, wish) if call else ()
        found = await self._diary.find(
            replace(self._need(wish, followers, call), avoiding=avoided), days, times
        )
        nearest = found.obstacle is not None
        # An unchecked time is never offered. One that the caller names can be requested, but not moved to.
        exact = one_time and not nearest and not (found.unchecked and wish.visit)
        starts = found.starts if exact or not found.unchecked else ()
        slots = {
            _slot_id(slot): slot
            for slot in (Slot(wish.services, start, wish.staff, found.unchecked) for start in starts)
        }
        if call:
            call.slots |= slots
        why = self._explain(found.obstacle, wish.staff) if found.obstacle else ""
        if followers and found.obstacle in (Obstacle.TAKEN, Obstacle.RUNS_OVER):
            why = self._phrases.say(Line.NO_ROOM_FOR_ALL)
        return ToolResult(
            Outcome.OK, why, TimesFound(exact, tuple(slots), nearest, found.more, found.unchecked)
        )

    async def _wish(self, arguments: Wanted, call: CallState | None) -> Wish | str:
        """The wish with the arguments filled in, or why they cannot be."""
        business = self._business
        dialogue = call.dialogue if call else Dialogue(Question(Topic.WHEN, ""))
        wish = replace(dialogue.wish or Wish())
        may_overrule = call is None or not call.latest.is_understood
        service = business.service(arguments.service)
        if service is None:
            return f"The services are: {', '.join(each.name for each in business.services)}."
        if service.name not in wish.services:
            if wish.services and not may_overrule:
                return f"The caller asked for: {' and '.join(wish.services)}."
            wish.services = (service.name,)
        if arguments.staff and may_overrule:
            wish.staff = member.name if (member := business.member(arguments.staff)) else arguments.staff
        able = business.staff_for_all(wish.services)
        if wish.staff and wish.staff not in able:
            return f"That service is done by: {', '.join(able) or 'nobody in particular'}."
        if arguments.when and (may_overrule or not (wish.days or wish.times)):
            said = await self._hearing.when(arguments.when, dialogue)
            if said.date_problem or not (said.days or said.times):
                return "That is not a day or a time. Use words like 'next Friday at 2 pm', or ask."
            wish.days, wish.times = said.days or wish.days, said.times or wish.times
        return wish

    async def _already_held(self, caller: Caller, wish: Wish, slot: Slot) -> ToolResult | frozenset[datetime]:
        """What to tell them of a time that their number already has, or else the starts to avoid."""
        call, name = caller.call, caller.call.dialogue.name_in_hand
        held = await self._diary.held_by(Origin(call.id, call.calling_number), slot)
        held = [visit for visit in held if not (wish.visit and wish.visit.id == visit.id)]
        if not held:
            return frozenset()
        telling = self._business.telling_questions(wish.services)
        if name is None or not all(
            each in wish.answers and wish.answers[each].is_settled for each in telling
        ):
            return ToolResult(Outcome.OK, data=NameNeeded())
        for visit in await self._identities.theirs_among(held, name, wish.given_answers, caller):
            if self._diary.is_repeat_of(visit, name, wish.given_answers):
                return ToolResult(Outcome.OK, self._phrases.already_theirs(visit), AlreadyTheirs(visit))
        # To a second car, or someone who has not passed the check, that time is simply taken. Where the check
        # asks for more than a name, that holds for any name, or it would show which name is the right one.
        any_name = [visit for visit in held if self._business.identity and visit.id not in call.theirs]
        return frozenset(
            each.first.start for each in held if each in any_name or same_person(each.first.name, name)
        )

    def _followers(self, call: CallState, wish: Wish) -> tuple[str, ...]:
        """The services of those who must come straight after, for whom there has to be room too."""
        following = takewhile(lambda each: each.back_to_back, call.dialogue.waiting)
        services = tuple(name for each in following for name in each.services or wish.services)
        return services if wish.staff in (None, *self._business.staff_for_all(services)) else ()

    def _need(self, wish: Wish, followers: tuple[str, ...], call: CallState | None) -> Need:
        previous = call.in_mind[0] if call and call.in_mind else None
        kept = wish.visit.first.start if wish.visit else None
        return Need(
            self._business.services_named((*wish.services, *followers)),
            wish.staff,
            also_at=previous.parts[-1].busy_until if wish.follows_on and previous else kept,
            replacing=ids_of(wish.visit),
            calling_number=call.calling_number if call else None,
            name=call.dialogue.name_in_hand if call else None,
        )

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
    return "/".join(filter(None, (f"{slot.start:%Y-%m-%dT%H:%M}", "+".join(slot.services), slot.staff)))
