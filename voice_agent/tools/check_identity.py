"""The only way to a caller's appointments: their number, their name, and whatever else is asked."""

from datetime import datetime, timedelta
from typing import Protocol

from voice_agent.business.model import Business
from voice_agent.call.booking import Visit
from voice_agent.call.clock import Clock
from voice_agent.call.record import IdentityChecked
from voice_agent.call.state import CallState, Errand, Wish
from voice_agent.call.tooling import NotRecognised, Outcome, Recognised, ToolResult
from voice_agent.diary.diary import Diary, Origin
from voice_agent.diary.people import name_key, same_person
from voice_agent.tools.tool import Arguments, Caller, CallerTool

# Phones are shared and caller ID can be faked, so nobody may go on guessing, in one call or by ringing again.
MOST_FAILURES_IN_A_CALL = 3
MOST_FAILURES_IN_A_DAY = 6


class PastChecks(Protocol):
    async def failed_checks(self, calling_number: str, since: datetime) -> int: ...


class CheckIdentity(CallerTool[Arguments]):
    name = "check_identity"
    arguments = Arguments

    def __init__(self, diary: Diary, past: PastChecks, business: Business, clock: Clock) -> None:
        self._diary, self._past, self._business, self._clock = diary, past, business, clock

    def out_of_scope(self, arguments: Arguments, caller: Caller) -> str | None:
        dialogue = caller.call.dialogue
        asked = dialogue.wish and dialogue.wish.errand is not Errand.BOOK and dialogue.name_in_hand
        return None if asked else "The caller has not asked about an appointment, or has given no name."

    async def run_for(self, arguments: Arguments, caller: Caller) -> ToolResult:
        call = caller.call
        wish, name = call.dialogue.wish, call.dialogue.name_in_hand
        assert wish, "the gate checks the scope"
        upcoming = await self._diary.upcoming(Origin(call.id, call.calling_number))
        locked_out = await self._is_locked_out(call)
        visits = tuple(
            visit
            for visit in upcoming
            if same_person(visit.first.name, name or "")
            and (visit.id in call.theirs if locked_out else is_proved(self._business, call, visit, wish))
        )
        if visits:
            call.theirs |= {visit.id: visit for visit in visits}
            caller.record.add(IdentityChecked(passed=True))
            return ToolResult(Outcome.OK, data=Recognised(visits))
        attempt = repr((name_key(name or ""), wish.given_answers))
        is_new = attempt not in call.failed_checks
        call.failed_checks.add(attempt)
        if is_new and upcoming and not locked_out:
            caller.record.add(IdentityChecked(passed=False))
        may_retry = bool(call.calling_number) and is_new and len(call.failed_checks) < MOST_FAILURES_IN_A_CALL
        return ToolResult(Outcome.OK, data=NotRecognised(may_retry))

    async def _is_locked_out(self, call: CallState) -> bool:
        if len(call.failed_checks) >= MOST_FAILURES_IN_A_CALL or call.calling_number is None:
            return True
        since = self._clock.now() - timedelta(days=1)
        return await self._past.failed_checks(call.calling_number, since) >= MOST_FAILURES_IN_A_DAY


def is_proved(business: Business, call: CallState, visit: Visit, wish: Wish) -> bool:
    """For a visit with the right number and name. One that has no answer on file cannot be proved."""
    given, on_file = dict(wish.given_answers), dict(visit.first.answers)
    return visit.id in call.theirs or all(
        name in given and given[name] == on_file.get(name) for name in business.identity
    )
