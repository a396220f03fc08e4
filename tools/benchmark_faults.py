"""Makes bookings while calendars and Twilio fail and the process is killed, then checks what is left.

docs/benchmarks.md explains the method. It exits 1 if anything was doubled or lost, or does not agree.
"""

import argparse
import asyncio
import json
import os
import random
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from rich.console import Console

from tests.support.google_calendar import running_google
from tests.support.radicale import running_radicale
from tests.support.twilio_messages import fake_twilio
from tools.forked_desks import report
from tools.unreliable_calendars import ZONE, AtGoogle, AtRadicale, Faults, StaffCalendar, unreliable
from voice_agent.core.booking import Appointment, Status
from voice_agent.core.clock import LoopClock
from voice_agent.database.store import open_store

NOW = datetime(2027, 3, 1, 8, tzinfo=ZONE)
STAFF = ("Dr. Bennett", "Dr. Rivera", "Hannah")
BUSINESS = """
name: Harbor Light Dental
timezone: America/New_York
phone: (207) 555-0142
hours: {{mon-sat: 8am-6pm}}
services: [{{name: cleaning, minutes: 30}}]
booking: {{horizon_days: 60}}
texts: {{remind_hours: 0}}
staff:
{staff}
"""
AT_ONCE = 3
SETTLE_DEADLINE_S = 180
OUTCOMES = ("You're booked in", "I've requested that", "That's moved", "That's cancelled")
log = Console(stderr=True).log


@dataclass
class Customer:
    number: str
    staff: str
    # Where their appointment may be, given all that they and staff were told. None is nowhere.
    may_be: set[datetime | None] = field(default_factory=lambda: {None})
    story: list[str] = field(default_factory=list)


class Desk:
    """The process under test. A call that it dies in returns None."""

    def __init__(self, *arguments: str, environment: dict[str, str]) -> None:
        self._arguments, self._environment = arguments, os.environ | environment
        self._waiting: dict[str, asyncio.Future[str | None]] = {}
        self._up = asyncio.Event()
        self.kills = 0

    async def run(self) -> None:
        pipe = asyncio.subprocess.PIPE
        while True:
            self._process = await asyncio.create_subprocess_exec(
                sys.executable,
                "-m",
                "tools.hurried_desk",
                *self._arguments,
                stdin=pipe,
                stdout=pipe,
                env=self._environment,
            )
            assert self._process.stdout
            try:
                async for line in self._process.stdout:
                    if line == b"ready\n":
                        self._up.set()
                    else:
                        reply = json.loads(line)
                        self._waiting.pop(reply["number"]).set_result(reply["said"])
            finally:
                if self._up.is_set():
                    self.kill()
                await self._process.wait()
            while self._waiting:
                self._waiting.popitem()[1].set_result(None)

    def kill(self) -> None:
        if self._up.is_set():
            self._up.clear()
            self._process.kill()
            self.kills += 1

    async def call(self, number: str, words: str) -> str | None:
        while not self._up.is_set():
            await self._up.wait()
        assert self._process.stdin
        reply: asyncio.Future[str | None] = asyncio.get_running_loop().create_future()
        self._waiting[number] = reply
        self._process.stdin.write(json.dumps({"number": number, "words": words}).encode() + b"\n")
        return await reply


class Trial:
    def __init__(
        self, desk: Desk, calendars: dict[str, StaffCalendar], kills_in_a_call: float, seed: int
    ) -> None:
        self._desk, self._calendars, self._kills_in_a_call = desk, calendars, kills_in_a_call
        self._chance = random.Random(seed)
        days = [NOW + timedelta(days=ahead) for ahead in range(3, 58) if ahead % 7 != 6]
        starts = [day + timedelta(minutes=30 * place) for day in days for place in range(20)]
        # No time is asked for twice, so no text is rightly sent twice.
        self._unused = {staff: self._chance.sample(starts, len(starts)) for staff in STAFF}
        self.customers: list[Customer] = []
        self.counts: Counter[str] = Counter()
        self.misled: set[str] = set()

    async def book_until(self, bookings: int) -> None:
        chance = self._chance
        while self.counts[OUTCOMES[0]] + self.counts[OUTCOMES[1]] < bookings:
            self.customers.append(
                customer := Customer(f"+1207{4_560_000 + len(self.customers)}", chance.choice(STAFF))
            )
            start, later = (self._unused[customer.staff].pop() for _ in range(2))
            if not await self._ask(
                customer, f"I'd like a cleaning with {customer.staff} on {_said(start)}.", start
            ):
                continue
            if (roll := chance.random()) < 0.15:
                await self._ask(customer, f"Please move my cleaning to {_said(later)}.", later)
            elif roll < 0.25:
                await self._ask(customer, "Please cancel my cleaning.", None)
            elif roll < 0.4:
                await self._as_staff(later if roll < 0.35 else None)

    async def _ask(self, customer: Customer, words: str, wanted: datetime | None) -> bool:
        if self._chance.random() < self._kills_in_a_call:
            asyncio.get_running_loop().call_later(self._chance.random(), self._desk.kill)
        said = await self._desk.call(customer.number, f"This is Anna Adams. {words}")
        customer.story.append(f"{words} > {said}")
        outcome = next((each for each in OUTCOMES if each in (said or "")), None)
        self.counts[outcome or ("Passed to staff" if said else "Cut off by a kill")] += 1
        if outcome:
            customer.may_be = {wanted}
        elif said is None or "not sure" in said:
            customer.may_be.add(wanted)
        return bool(outcome)

    async def _as_staff(self, to: datetime | None) -> None:
        """Moves or deletes the event of someone who rang a while ago."""
        staff = self.customers[-1].staff
        settled = [
            each
            for each in self.customers[:-30]
            if each.staff == staff and len(each.may_be - {None}) == 1 == len(each.may_be)
        ]
        if settled and (start := next(iter((customer := self._chance.choice(settled)).may_be))):
            customer.may_be, to = set(), to and self._unused[staff].pop()
            changed = await asyncio.to_thread(self._calendars[staff].change, start, to)
            customer.may_be = {to if changed else start}
            customer.story += [f"Staff changed it to {to}"] * changed
            self.counts["Moved in a calendar" if to else "Deleted in a calendar"] += changed


def _said(start: datetime) -> str:
    return f"{start:%B} {start.day} at {start.hour % 12 or 12}:{start:%M %p}"


async def faults_found(
    database: Path, trial: Trial, calendars: dict[str, StaffCalendar], twilio: Any
) -> dict[str, int]:
    async with open_store(str(database), LoopClock()) as store:
        everything = await store.appointments.all()
    live = [each for each in everything if each.status is not Status.CANCELLED]
    in_diary = Counter((each.staff or "", each.start.timestamp()) for each in live)
    listed = {staff: await asyncio.to_thread(calendar.starts) for staff, calendar in calendars.items()}
    in_calendars = Counter(
        (staff, start.timestamp()) for staff, starts in listed.items() for start in starts.values()
    )
    standing = {each.calling_number: each.start for each in live}
    asked_for: dict[str | None, str] = {each.number: each.staff for each in trial.customers}
    trial.misled = {
        f"{each.story}, but it is at {standing.get(each.number)}"
        for each in trial.customers
        if standing.get(each.number) not in each.may_be
    }
    texts = Counter((each.to, each.body) for each in twilio.messages)
    last_texts = {each.to: each.body for each in twilio.messages}
    return {
        "Appointments that are not where people were told": len(trial.misled),
        "Appointments with the wrong member of staff": sum(
            each.staff != asked_for[each.calling_number] for each in everything
        ),
        "Appointments doubled": len(everything) - len({each.calling_number for each in everything}),
        "Appointments missing from their calendar": (in_diary - in_calendars).total(),
        "Events doubled or left behind": (in_calendars - in_diary).total(),
        "Texts doubled": texts.total() - len(texts),
        "Customers whose last text is missing or out of date": sum(
            not _tells_of(last_texts.get(a.calling_number, ""), a) for a in everything
        ),
    }


def _tells_of(text: str, appointment: Appointment) -> bool:
    if appointment.status is Status.CANCELLED:
        return not text or "is cancelled" in text  # One that was cancelled at once may never be texted.
    names_it = _said(appointment.start) in text
    return (
        names_it
        and "cancelled" not in text
        and ("not booked" in text) == (appointment.status is Status.REQUESTED)
    )


async def measure(folder: Path, bookings: int, fault_rate: float, kills: int, seed: int) -> bool:
    faults, database = Faults(fault_rate, random.Random(seed)), folder / "diary.db"
    with (
        running_radicale() as radicale,
        running_google() as google,
        unreliable(radicale.url, faults) as proxy,
    ):
        google.answer = faults.around(google.answer)
        calendars: dict[str, StaffCalendar] = {name: AtRadicale(radicale, proxy) for name in STAFF[:2]}
        calendars[STAFF[2]] = AtGoogle(google, folder / "key.json")
        staff = "\n".join(f"  - {{name: {name}, calendar: {each.link}}}" for name, each in calendars.items())
        (business := folder / "business.yaml").write_text(BUSINESS.format(staff=staff))
        async with fake_twilio("AC" + "0" * 32, "benchmark") as twilio:
            twilio.fault_rate, twilio.list_lag_s = fault_rate, 0.5
            environment = {
                "TWILIO_ACCOUNT_SID": twilio.account_sid,
                "TWILIO_AUTH_TOKEN": twilio.auth_token,
                "VOICE_AGENT_TWILIO_API_URL": twilio.url,
                "VOICE_AGENT_GOOGLE_API_URL": google.api_url,
                "VOICE_AGENT_CALENDAR_POLL_S": "5",
                "CALENDAR_PASSWORD": radicale.password,
            }
            desk = Desk(str(business), str(database), NOW.isoformat(), environment=environment)
            trial, running = (
                Trial(desk, calendars, kills / bookings / 1.25, seed),
                asyncio.create_task(desk.run()),
            )
            await asyncio.gather(*(trial.book_until(bookings) for _ in range(AT_ONCE)))
            log("The faults stop, and what is outstanding is given time to finish")
            faults.rate = twilio.fault_rate = 0
            for _ in range(SETTLE_DEADLINE_S // 10):
                await asyncio.sleep(10)
                if not any((found := await faults_found(database, trial, calendars, twilio)).values()):
                    break
            for story in trial.misled:
                print(story)
            happened = {
                **trial.counts,
                "Kills": desk.kills,
                "Calendar faults": faults.count,
                "Texts sent": len(twilio.messages),
                "Requests to send one": twilio.sends,
            }
            running.cancel()
            await asyncio.wait([running])
    return report(happened, found)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bookings", type=int, default=1000)
    parser.add_argument("--fault-rate", type=float, default=0.05, help="the share of requests that go wrong")
    parser.add_argument("--kills", type=int, default=20, help="about how many")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, help="an empty folder, in which to leave the database")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        trial = measure(
            options.keep or Path(folder), options.bookings, options.fault_rate, options.kills, options.seed
        )
        sys.exit(0 if asyncio.run(trial) else 1)


if __name__ == "__main__":
    main()
