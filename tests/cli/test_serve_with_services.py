"""All of `serve`, with Google Calendar and a mail server on real sockets.

Calls take real time, so one test takes two of them through every step.
"""

import asyncio
import json
import re
import shutil
from contextlib import AsyncExitStack, asynccontextmanager
from types import SimpleNamespace

import pytest

from tests.support.desk import ALDER_FILE, INES, OMAR
from tests.support.google_calendar import running_google
from tests.support.mail_server import PASSWORD, mail_server, write_certificate
from tests.support.post_room import ACCOUNT, PUBLIC_URL, until
from tests.support.stand_in_speech import StandIn, answer
from voice_agent.cli import serve
from voice_agent.core.clock import LoopClock
from voice_agent.database.store import open_store
from voice_agent.simulation.telephone import Carrier
from voice_agent.speech.audio import to_samples
from voice_agent.speech.engines import Engines
from voice_agent.telephony.storage.controls import Controls

pytestmark = [pytest.mark.real_time, pytest.mark.filterwarnings("ignore:Session.login_data")]
# The stand-in recogniser tells the hour by the caller's loudness.
AT_TEN, AT_ELEVEN = 0.3, 0.6
WAV_HEADER = 44


@pytest.fixture
def serving(monkeypatch, capsys):
    """In this process, which has done the slow imports, and whose heap and logging must stay as they are."""
    for name in ("heap.share_one_heap", "heap.freeze", "log_as_a_server"):
        monkeypatch.setattr(f"voice_agent.cli.serve.{name}", lambda *_: None)
    monkeypatch.setattr(serve, "load_speech", lambda *_: Engines(StandIn, StandIn(), StandIn()))

    @asynccontextmanager
    async def serving(business, database):
        async with asyncio.TaskGroup() as tasks:
            server = tasks.create_task(
                serve.run_server(business, str(database), "127.0.0.1", 0, "2027-03-01T10:00")
            )
            while not (announced := re.search(r"(http://\S+)/setup", capsys.readouterr().out)):
                await asyncio.sleep(0.02)
            yield announced[1]
            server.cancel()

    return serving


@pytest.fixture
async def deps(serving, account, empty_database, monkeypatch, tmp_path):
    business, database = tmp_path / "alder.yaml", shutil.copy(empty_database, tmp_path / "diary.db")
    async with AsyncExitStack() as stack:
        enter = stack.enter_async_context
        mailbox = await enter(mail_server(certificate := write_certificate(tmp_path / "mail.pem")))
        google = stack.enter_context(running_google())
        calendar = google.make_calendar(zone="America/Los_Angeles")
        (tmp_path / "key.json").write_text(json.dumps(google.key))
        okafor = f"- name: Dr. Okafor\n    calendar: {{google: {calendar.id}, key_file: key.json}}"
        business.write_text(
            ALDER_FILE.read_text().replace("- name: Dr. Okafor", okafor)
            + "texts: no\n"
            + mailbox.keys("security: starttls, user: desk@alder.test")
        )
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        monkeypatch.setenv("VOICE_AGENT_SMTP_PASSWORD", PASSWORD)
        monkeypatch.setenv("VOICE_AGENT_GOOGLE_API_URL", google.api_url)
        monkeypatch.setenv("VOICE_AGENT_CALENDAR_POLL_S", "0.2")
        monkeypatch.setattr("voice_agent.calendars.worker.LOOK_EVERY_S", 0.1)
        url = await enter(serving(business, database))
        yield SimpleNamespace(
            carrier=Carrier(ACCOUNT, url, PUBLIC_URL),
            store=await enter(open_store(str(database), LoopClock())),
            mailbox=mailbox,
            google=google,
            calendar=calendar,
        )


async def test_email_the_recording_notice_and_a_calendar_that_goes_down_and_comes_back(deps):
    unrecorded = await a_booking_becomes_a_request_while_the_calendar_is_down(deps)
    await the_calendar_comes_back_read_only_and_is_then_shared_properly(deps)
    await deps.store.controls.change(Controls(recording=True))
    recorded = await the_next_booking_is_firm(deps)
    await only_the_caller_who_was_told_is_recorded(deps, recorded, unrecorded)
    assert len(deps.mailbox.offered) == 2


async def a_booking_becomes_a_request_while_the_calendar_is_down(deps):
    deps.google.stop()
    call = await book(deps, INES, AT_TEN)
    assert [each.status for each in await deps.store.appointments.all()] == ["requested"]
    await until(lambda: deps.mailbox.offered)
    (email,) = deps.mailbox.offered
    assert (email["To"], "Ines Ortega" in email.get_content()) == ("desk@alder.test", True)
    return call


async def the_calendar_comes_back_read_only_and_is_then_shared_properly(deps):
    deps.calendar.access = "reader"
    deps.google.start()
    await until(lambda: deps.mailbox.offered[1:])
    assert "Make changes to events" in deps.mailbox.offered[1].get_content()
    deps.calendar.access = "writer"
    await until(deps.calendar.list)


async def the_next_booking_is_firm(deps):
    call = await book(deps, OMAR, AT_ELEVEN)
    await until(lambda: deps.calendar.list()[1:])
    assert {event["start"]["dateTime"]: event["status"] for event in deps.calendar.list()} == {
        "2027-03-04T18:00:00+00:00": "tentative",
        "2027-03-04T19:00:00+00:00": "confirmed",
    }
    assert [item.kind for item in await deps.store.inbox.waiting()] == ["approval"]
    return call


async def only_the_caller_who_was_told_is_recorded(deps, recorded, unrecorded):
    for call in (recorded, unrecorded):
        greeting = next(each for each in await deps.store.calls.entries(call) if each.type == "speech")
        assert ("This call is recorded." in greeting.fields["text"]) == (call == recorded)
    path = deps.store.recordings.path(recorded, 0)
    # It is written a little behind the call. Only the caller is this loud.
    await until(lambda: path.exists() and any(to_samples(path.read_bytes()[WAV_HEADER:]) > 0.9 * AT_ELEVEN))
    assert list(path.parent.iterdir()) == [path]


async def book(deps, number, loudness):
    async with deps.carrier.call(number) as telephone:
        assert await telephone.next_question() == "request"
        assert await answer(telephone, loudness) == "read_back"
        await telephone.press("1")
        assert await telephone.next_question() == "request"
    return telephone.call
