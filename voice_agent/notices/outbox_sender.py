"""Sends one notice from the outbox. Whenever the process dies, the row says what is safe to do next."""

import asyncio
import logging
from datetime import datetime, timedelta
from typing import assert_never

from voice_agent.business.model import Business
from voice_agent.core.clock import Clock
from voice_agent.database.portable import DatabaseTime
from voice_agent.database.store import Store
from voice_agent.errors import Unavailable
from voice_agent.notices.customers import compose_text
from voice_agent.notices.events import compose_event
from voice_agent.notices.options import Access, NoticeTiming
from voice_agent.notices.outcomes import (
    Accepted,
    Drop,
    InDoubt,
    NotYet,
    Ready,
    Refused,
    Result,
    TryAgain,
    Verdict,
    Withdraw,
)
from voice_agent.notices.senders import Senders
from voice_agent.notices.settling import settle
from voice_agent.notices.staff import compose_for_staff
from voice_agent.notices.storage.notices import Medium, Notice, NoticeState, real_time

log = logging.getLogger(__name__)

MAY_HAVE_GONE = "It may or may not have been sent, and there was no way to find out."
OUR_FAULT = "Something went wrong on our side."


class OutboxSender:
    def __init__(self, store: Store, clock: Clock, access: Access, timing: NoticeTiming) -> None:
        self._store, self._clock, self._access, self._timing = store, clock, access, timing
        self._senders = Senders(access, store.texting)

    async def attend_to(self, notice: Notice, business: Business) -> None:
        await self._senders.load(notice.medium)
        # Email and webhooks cannot be looked up. They go again, under the same id.
        if notice.medium is Medium.TEXT and notice.state is not NoticeState.WAITING:
            if not (unsent := await self._look_up(notice)):
                return
            notice = unsent
        match verdict := await self._word(notice, business):
            case Ready():
                await self._send(notice, verdict, business)
            case NotYet():
                await self._store.notices.change(notice, due_at=real_time(self._timing.poll_s))
            case Drop(why):
                await self._store.notices.change(notice, state=NoticeState.DROPPED, problem=why, due_at=None)
            case Withdraw():
                await self._store.notices.withdraw(notice)
            case Refused():
                await settle(self._store, notice, verdict)
            case _:
                assert_never(verdict)

    async def close(self) -> None:
        await self._senders.close()

    async def _word(self, notice: Notice, business: Business) -> Verdict:
        store, now = self._store, self._clock.now()
        try:
            if notice.visit_id:
                return await compose_text(store, business, notice, now)
            if notice.medium is Medium.WEBHOOK:
                waited = real_time(self._timing.give_up_s) - notice.give_up_at
                return await compose_event(store, business, notice, waited.total_seconds())
            return await compose_for_staff(store, business, notice, now, self._access.public_url)
        except Unavailable:
            raise
        except Exception as error:
            log.error("Notice %d could not be worded: %s", notice.id, type(error).__name__)
            return Refused(OUR_FAULT)

    async def _send(self, notice: Notice, ready: Ready, business: Business) -> None:
        timing, loop = self._timing, asyncio.get_running_loop()
        # Counted from before the claim, so that no request can outlive its lease.
        deadline = loop.time() + timing.request_s
        claimed = await self._store.notices.change(
            notice,
            state=NoticeState.SENDING,
            title=ready.title,
            body=ready.body,
            attempts=notice.attempts + 1,
            due_at=DatabaseTime(timing.lease_s),
            first_tried_at=notice.first_tried_at or DatabaseTime(),
            in_doubt_since=DatabaseTime(timing.request_s),
        )
        if claimed is None:
            return
        if loop.time() >= deadline:
            await self._record(claimed, TryAgain("The database was too slow."))
            return
        result: Result
        try:
            async with asyncio.timeout_at(deadline):
                result = await self._senders.send(claimed, business)
        except TimeoutError:
            result = InDoubt("There was no answer in time.")
        except Exception as error:
            log.error("Notice %d could not be sent: %s", notice.id, type(error).__name__)
            result = InDoubt(OUR_FAULT)
        await self._record(claimed, result)

    async def _record(self, notice: Notice, result: Result) -> None:
        if not isinstance(result, Accepted):
            log.warning("Notice %d (%s) was not delivered. %s", notice.id, notice.medium, result.problem)
        if isinstance(result, Accepted | Refused):
            await settle(self._store, notice, result)
        elif isinstance(result, InDoubt) and notice.medium is Medium.TEXT:
            await self._store.notices.change(
                notice,
                state=NoticeState.UNKNOWN,
                problem=result.problem,
                in_doubt_since=DatabaseTime(),
                due_at=real_time(self._timing.look_up_s),
            )
        elif (due := real_time(self._timing.back_off_s(notice.attempts))) > notice.give_up_at:
            await settle(self._store, notice, Refused(result.problem))
        else:
            await self._store.notices.change(
                notice, state=NoticeState.WAITING, problem=result.problem, in_doubt_since=None, due_at=due
            )

    async def _look_up(self, seen: Notice) -> Notice | None:
        """Returns the text only once it is known not to have gone, and may be sent again."""
        from voice_agent.notices.twilio_messages import LookUpFailed

        stored, timing = self._store.notices, self._timing
        if not (
            notice := await stored.change(seen, state=NoticeState.UNKNOWN, due_at=real_time(timing.lease_s))
        ):
            return None
        began, known = await stored.now(), await stored.sids_sent_to(notice.recipient)
        try:
            found = await self._senders.twilio.find(
                notice.recipient, notice.body or "", notice.first_tried_at or began, known, timing.request_s
            )
        except LookUpFailed as error:
            log.warning("Notice %d could not be looked up at Twilio: %s", notice.id, error)
            due = real_time(timing.back_off_s(notice.attempts))
            await stored.change(notice, problem=MAY_HAVE_GONE, attempts=notice.attempts + 1, due_at=due)
            return None
        if found:
            await settle(self._store, notice, found)
        elif began < (sure_at := self._sure_at(notice, began)):
            wait_s = max(timing.look_up_s, timing.back_off_s(notice.attempts))
            # As a wait, since `sure_at` is by the database's clock, and ours may be ahead of it.
            await stored.change(notice, due_at=real_time(min(wait_s, (sure_at - began).total_seconds())))
        else:
            return await stored.change(notice, state=NoticeState.WAITING, in_doubt_since=None)
        return None

    def _sure_at(self, notice: Notice, now: datetime) -> datetime:
        """From when its absence from the list is trusted. This is also where its retries back off."""
        wait_s = max(self._timing.list_lag_s, self._timing.back_off_s(notice.attempts))
        return (notice.in_doubt_since or now) + timedelta(seconds=wait_s)
