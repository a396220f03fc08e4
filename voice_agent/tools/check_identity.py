"""The only way to a caller's appointments: their number, their name, and whatever else is asked."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Protocol

from voice_agent.business.model import Business
from voice_agent.call.booking import Answers, Visit
from voice_agent.call.clock import Clock
from voice_agent.call.record import IdentityChecked
from voice_agent.call.state import CallState
from voice_agent.call.tooling import NotRecognised, Outcome, Recognised, ToolResult
from voice_agent.call.wants import Errand, Wish
from voice_agent.diary.diary import Diary, Origin
from voice_agent.diary.people import name_key, same_person
from voice_agent.knowledge.memory import Regular
from voice_agent.tools.tool import Arguments, Caller, CallerTool

# Phones are shared and caller ID can be faked, so nobody may go on guessing, in one call or by ringing again.
MOST_FAILURES_IN_A_CALL = 3
MOST_FAILURES_IN_A_DAY = 6


class PastChecks(Protocol):
    async def failed_checks(self, calling_number: str, since: datetime) -> int: ...


class Identities:
    def __init__(self, past: PastChecks, business: Business, clock: Clock) -> None:
        self._past, self._business, self._clock = past, business, clock

    async def theirs_among(
        self, visits: Sequence[Visit], name: str, answers: Answers, caller: Caller
    ) -> tuple[Visit, ...]:
        """Of the calling number's visits, those that the caller has shown a right to. Counts failures."""
        call = caller.call
        guarded = [visit for visit in visits if visit.id not in call.theirs]
        may_try = bool(guarded) and not await self._is_locked_out(call)
        named = [visit for visit in visits if same_person(visit.first.name, name)]
        proved = [visit for visit in named if self.agree(visit.first.answers, answers)]
        theirs = tuple(visit for visit in named if visit.id in call.theirs or (may_try and visit in proved))
        call.theirs |= {visit.id: visit for visit in theirs}
        # Having one appointment of their own must not let them guess freely at another under that name.
        failed, attempt = bool(guarded) and not 0 < len(theirs) == len(named), self._attempt(name, answers)
        if may_try and not (failed and attempt in call.failed_checks):
            caller.record.add(IdentityChecked(passed=not failed))
        if failed:
            call.failed_checks.add(attempt)
        return theirs

    async def regular_among(
        self, named: Sequence[Regular], name: str, wish: Wish, caller: Caller
    ) -> Regular | None:
        """Of the regulars whom that name could mean, the one that the caller has shown themselves to be."""
        call, answers = caller.call, wish.given_answers
        if len(call.names_not_remembered) >= MOST_FAILURES_IN_A_CALL:
            return None
        if not named:
            # Most likely someone new on a shared phone, which should not lock the rest of them out.
            call.names_not_remembered.add(name_key(name))
            return None
        if await self._is_locked_out(call):
            return None
        proved = [regular for regular in named if self.agree(regular.proofs, answers)]
        attempt = self._attempt(name, answers)
        if proved or attempt not in call.failed_checks:
            caller.record.add(IdentityChecked(passed=bool(proved), for_memory=True))
        if not proved:
            call.failed_checks.add(attempt)
        return proved[0] if len(proved) == 1 else None

    def agree(self, on_file: Answers, given: Answers) -> bool:
        """What has no answer on file cannot be proved."""
        return None not in self._proofs(given) and self._proofs(given) == self._proofs(on_file)

    def _attempt(self, name: str, answers: Answers) -> str:
        return repr((name_key(name), self._proofs(answers)))

    def _proofs(self, answers: Answers) -> list[str | None]:
        return [dict(answers).get(question) for question in self._business.identity]

    async def _is_locked_out(self, call: CallState) -> bool:
        if len(call.failed_checks) >= MOST_FAILURES_IN_A_CALL or call.calling_number is None:
            return True
        since = self._clock.now() - timedelta(days=1)
        return await self._past.failed_checks(call.calling_number, since) >= MOST_FAILURES_IN_A_DAY


class CheckIdentity(CallerTool[Arguments]):
    name = "check_identity"
    arguments = Arguments

    def __init__(self, diary: Diary, identities: Identities) -> None:
        self._diary, self._identities = diary, identities

    def out_of_scope(self, arguments: Arguments, caller: Caller) -> str | None:
        dialogue = caller.call.dialogue
        asked = dialogue.wish and dialogue.wish.errand is not Errand.BOOK and dialogue.name_in_hand
        return None if asked else "The caller has not asked about an appointment, or has given no name."

    async def run_for(self, arguments: Arguments, caller: Caller) -> ToolResult:
        call = caller.call
        assert call.dialogue.wish, "the gate checks the scope"
        upcoming = await self._diary.upcoming(Origin(call.id, call.calling_number))
        theirs = await self._identities.theirs_among(
            upcoming, call.dialogue.name_in_hand or "", call.dialogue.wish.given_answers, caller
        )
        return ToolResult(Outcome.OK, data=Recognised(theirs) if theirs else NotRecognised())
