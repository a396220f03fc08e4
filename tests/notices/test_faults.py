import asyncio
import time
from dataclasses import replace

import pytest

from tests.support.desk import INES
from tests.support.post_room import IMPATIENT, QUICK, march, until
from tests.support.twilio_messages import Fault, Message
from voice_agent.database.store import open_store
from voice_agent.diary.time_off import TimeOff
from voice_agent.notices.settling import try_again
from voice_agent.notices.storage.notices import real_time

pytestmark = pytest.mark.real_time

FRIDAY_TEN = march(5, 10)


@pytest.mark.parametrize("fault", Fault)
async def test_whatever_goes_wrong_the_text_goes_once_even_though_the_list_lags(room, twilio, fault):
    await room.start(timing=replace(IMPATIENT, list_lag_s=0.3))
    twilio.faults.append(fault)
    twilio.list_lag_s = 0.15
    await room.book(FRIDAY_TEN)
    assert len(await room.finish()) == 1
    [notice] = await room.store.notices.latest(0, 2)
    assert (notice.state, notice.twilio_sid) == ("sent", twilio.messages[0].sid)
    assert bool(twilio.pages_listed) == (fault is not Fault.TOO_MANY)


@pytest.mark.both_databases
async def test_a_machine_whose_clock_is_ahead_does_not_send_again(room, twilio, monkeypatch):
    await room.start(timing=replace(QUICK, list_lag_s=30))
    twilio.faults.append(Fault.ACCEPT_THEN_TIMEOUT)
    twilio.list_lag_s = 30
    await room.book(FRIDAY_TEN)
    sending = asyncio.create_task(room.worker.catch_up())
    await until(lambda: twilio.sends)
    for module in ("worker", "outbox_sender"):
        monkeypatch.setattr(f"voice_agent.notices.{module}.real_time", lambda s=0: real_time(s + 120))
    await room.start(timing=replace(QUICK, list_lag_s=30))
    await room.worker.catch_up()
    assert await room.states() == [("booked", "sending")]
    await sending
    await room.worker.catch_up()
    assert (twilio.sends, twilio.pages_listed <= 1) == (1, True)


async def test_a_look_up_reads_every_page_and_is_repeated_if_it_fails(room, twilio):
    await room.start()
    twilio.faults.append(Fault.ACCEPT_THEN_ERROR)
    await room.book(FRIDAY_TEN)
    await room.worker.catch_up()
    twilio.messages += [Message(INES, f"Other text {count}") for count in range(450)]
    twilio.failing_lists = 3
    await room.finish()
    assert (twilio.sends, twilio.pages_listed, await room.states()) == (1, 3, [("booked", "sent")])


async def test_an_identical_earlier_text_is_not_taken_for_the_lost_one(room, twilio):
    await room.start()
    visit = await room.book(FRIDAY_TEN)
    await room.finish()
    await room.cancel(visit)
    booked, _ = await room.finish()
    twilio.messages.insert(0, Message(INES, booked, created=time.time() - 3600))
    twilio.faults.append(Fault.ERROR)
    await room.book(FRIDAY_TEN)
    assert (await room.finish()).count(booked) == 3


@pytest.mark.parametrize("fault", [Fault.TIMEOUT, Fault.ACCEPT_THEN_TIMEOUT])
async def test_a_send_cut_off_by_a_crash_is_taken_over_after_its_lease(room, twilio, fault):
    await room.start(timing=IMPATIENT)
    twilio.faults.append(fault)
    await room.book(FRIDAY_TEN)
    running = asyncio.create_task(room.worker.run())
    await until(lambda: twilio.sends)
    running.cancel()
    await asyncio.wait([running])
    assert await room.states() == [("booked", "sending")]
    await room.start()
    assert len(await room.finish()) == 1


async def test_several_workers_among_faults_send_each_text_once(room, twilio, database):
    twilio.fault_rate = 0.3
    async with open_store(str(database), room.clock) as second:
        timing = replace(IMPATIENT, list_lag_s=0.3)
        workers = [await room.start(timing=timing, store=each) for each in (second, second, room.store)]
        running = asyncio.gather(*(each.run() for each in workers))
        numbers = [f"+141555502{count:02}" for count in range(20)]
        for count, number in enumerate(numbers):
            await room.book(march(15 + count % 5, 13 + count // 5), number=number)
        await room.finish()
        for each in workers:
            each.stop()
        await running
    assert sorted(each.to for each in twilio.messages) == numbers


async def test_a_later_text_waits_for_an_earlier_one_to_the_same_number(room, twilio):
    await room.start()
    twilio.faults.extend([Fault.ERROR, Fault.TOO_MANY])
    await room.book(FRIDAY_TEN)
    await room.book(march(5, 11))
    first, second = await room.finish()
    assert ("10:00 AM" in first, "11:00 AM" in second) == (True, True)


async def test_a_text_that_became_false_or_late_while_it_waited_is_dropped(room, twilio):
    await room.start()
    twilio.faults.append(Fault.TOO_MANY)
    visit = await room.book(FRIDAY_TEN)
    await room.book(march(1, 14))
    await room.worker.catch_up()
    await room.cancel(visit)
    assert ["is cancelled" in each for each in await room.at(march(1, 14, 5))] == [True]
    assert await room.states() == [("booked", "dropped"), ("booked", "dropped"), ("cancelled", "sent")]


async def test_a_reminder_that_was_waiting_is_held_by_a_new_block(room, twilio):
    await room.book(FRIDAY_TEN)
    await room.start()
    twilio.faults.append(Fault.TOO_MANY)
    room.clock.moment = march(4, 10)
    await room.worker.catch_up()
    await room.store.time_off.add(TimeOff("ill", "Dr. Okafor", march(5, 9), march(5, 12)))
    assert (await room.finish(), twilio.sends) == ([], 1)


async def test_a_text_that_cannot_be_looked_up_is_given_up_and_looked_up_again_for_staff(room, twilio):
    await room.start(timing=replace(QUICK, give_up_s=0.3))
    twilio.faults.append(Fault.ACCEPT_THEN_ERROR)
    twilio.failing_lists = 1000
    await room.book(FRIDAY_TEN)
    await room.finish()
    [notice] = await room.store.notices.undelivered(5)
    assert "may or may not have been sent" in notice.problem
    twilio.failing_lists = 0
    await try_again(room.store, notice)
    assert (len(await room.finish()), await room.states()) == (1, [("booked", "sent")])


async def test_wrong_credentials_fail_at_once_and_are_not_logged(room, twilio, caplog):
    await room.start()
    twilio.auth_token = "rotated"
    await room.book(FRIDAY_TEN)
    with caplog.at_level("INFO"):
        await room.finish()
    [notice] = await room.store.notices.undelivered(5)
    assert (twilio.sends, "20003" in notice.problem) == (1, True)
    assert [word for word in ("secret", INES[1:], "Ines") if word in caplog.text] == []


async def test_twilio_s_region_variables_do_not_rewrite_another_address(room, monkeypatch):
    # Asked of the client, so that a mistake here could send nothing elsewhere.
    monkeypatch.setenv("TWILIO_REGION", "ie1")
    worker = await room.start()
    client = worker._sender._senders.twilio._messages._version.domain.twilio
    assert client.get_hostname(room.twilio.url) == room.twilio.url
