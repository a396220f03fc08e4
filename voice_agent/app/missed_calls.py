"""Brings the calls that never reached us from Twilio's log into the inbox."""

import asyncio
import logging
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime, timedelta

from voice_agent.app.receptionist import Receptionist
from voice_agent.app.settings import Settings
from voice_agent.app.twilio_api import twilio_api
from voice_agent.call.events import Ending, Reason
from voice_agent.call.notes import LEFT_A_VOICEMAIL, note_from
from voice_agent.call.record import CallBegan, CallEnded, Channel, Entry, InboxKind, LeftForStaff
from voice_agent.diary.storage import Unavailable
from voice_agent.store.calls import StoredEntry
from voice_agent.telephony.resources import LoggedCall
from voice_agent.telephony.rest import TwilioApi, TwilioFailed
from voice_agent.telephony.twiml import VOICE
from voice_agent.understanding.en.spoken import say_day, say_time

log = logging.getLogger(__name__)

LOOK_EVERY_S = 300
LOOK_BACK = timedelta(days=7)
# A call may appear in the log late, so each look covers this much of the last one again.
OVERLAP = timedelta(hours=1)


class MissedCalls:
    """It goes by real time, as Twilio does. Fixed keys make it safe for several processes to look at once."""

    def __init__(self, receptionist: Receptionist, twilio: TwilioApi, public_url: str | None) -> None:
        self._receptionist, self._twilio, self._public_url = receptionist, twilio, public_url
        self._store = receptionist.store

    async def run(self) -> None:
        while True:
            try:
                await self.look()
            except (TwilioFailed, Unavailable) as error:
                log.warning("Could not look for missed calls, and will try again. %s", error)
            except Exception:
                log.exception("Could not look for missed calls, and will try again")
            await self._receptionist.clock.sleep(LOOK_EVERY_S)

    async def look(self) -> None:
        now, call_log = datetime.now(UTC), self._store.call_log
        await self._store.journal.drain_spool()  # A call whose record waits there was not missed.
        await self._watch_our_numbers(now)
        for number, mark in (await call_log.marks()).items():
            finished_to = await self._read(number, max(mark, now - LOOK_BACK), now - OVERLAP)
            await call_log.advance(number, finished_to)
        await call_log.forget_removed(now - LOOK_BACK)

    async def _watch_our_numbers(self, now: datetime) -> None:
        """A number is watched from when it is first known to be ours, until it is pointed elsewhere."""
        ours, elsewhere = await self._store.call_log.dialled(), set()
        if self._public_url:
            # If the list cannot be had, the numbers that we know of will do.
            with suppress(TwilioFailed):
                for each in await self._twilio.numbers():
                    if each.sends_calls_to(self._public_url + VOICE):
                        ours.setdefault(each.phone_number, now)
                    elif not each.voice_application_sid:  # An application may well lead here.
                        ours.pop(each.phone_number, None)
                        elsewhere.add(each.phone_number)
        await self._store.call_log.watch(ours, and_stop=elsewhere)

    async def _read(self, number: str, since: datetime, settled: datetime) -> datetime:
        """Returns where the next look should start."""
        since = since.replace(microsecond=0)  # The log has whole seconds.
        async for page in self._twilio.calls_to(number, since):
            known = await self._store.call_log.known_among([call.sid for call in page])
            for call in page:
                # One from our own number is a transfer that was forwarded back.
                is_a_caller = call.direction == "inbound" and call.to == number != call.caller_id
                if call.sid in known or not (is_a_caller and call.began and call.began >= since):
                    continue
                if call.is_over:
                    await self._record(call, call.began)
                else:
                    settled = min(settled, call.began)
        return settled

    async def _record(self, call: LoggedCall, began: datetime) -> None:
        number, zone = self._receptionist.number_of(call.caller_id), self._receptionist.business.timezone
        entries: list[Entry] = [CallBegan(Channel.PHONE, number, zone.key)]
        if number and await self._store.controls.is_blocked(number):
            entries.append(CallEnded(Ending.HANGUP, Reason.BLOCKED))
        else:
            entries += await self._what_happened(call, number, began.astimezone(zone))
        await self._store.calls.append(
            [StoredEntry.of(each, f"{call.sid}:call-log:{each.type}", call.sid, began) for each in entries]
        )

    async def _what_happened(self, call: LoggedCall, number: str | None, began: datetime) -> list[Entry]:
        rung: list[LoggedCall] = []
        recordings: list[str] = []
        # Staff need the number more than they need these.
        with suppress(TwilioFailed):
            rung = await self._twilio.calls_made_for(call.sid)
            recordings = await self._twilio.recording_urls(call.sid)
        when = f"Rang on {say_day(began.date())} at {say_time(began.time())}, while we could not answer."
        missed = note_from(None, number, when, *_staff_rung(rung))
        entries: list[Entry] = [LeftForStaff(InboxKind.UNFINISHED, missed)]
        if recordings:
            voicemail = note_from(None, number, LEFT_A_VOICEMAIL + recordings[0])
            entries = [LeftForStaff(InboxKind.VOICEMAIL, voicemail)]
        answered = any(each.status == "completed" for each in rung)
        ending = Ending.MESSAGE if recordings else Ending.TRANSFER if answered else Ending.HANGUP
        return [*entries, CallEnded(ending, Reason.SERVER_STOPPED)]


def _staff_rung(calls: Sequence[LoggedCall]) -> list[str]:
    return [
        f"Twilio rang {each.to}, where a person or a machine picked up for {each.duration or 0} seconds."
        if each.status == "completed"
        else f"Twilio rang {each.to}, and nobody picked up."
        for each in reversed(calls)
    ]


@asynccontextmanager
async def finding_missed_calls(receptionist: Receptionist, settings: Settings) -> AsyncIterator[None]:
    if not (twilio := twilio_api(settings)):
        yield
        return
    looking = asyncio.create_task(MissedCalls(receptionist, twilio, settings.public_url).run())
    try:
        yield
    finally:
        looking.cancel()
        await asyncio.wait([looking])
