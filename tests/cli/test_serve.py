import asyncio
import re
from datetime import UTC, datetime
from subprocess import PIPE

import pytest

from tests.support.desk import ALDER_FILE, INES, OMAR
from tests.support.post_room import ACCOUNT, PUBLIC_URL
from voice_agent.simulation.telephone import Carrier

pytestmark = pytest.mark.real_time


@pytest.fixture
def serve(cli, account, monkeypatch, tmp_path):
    business = tmp_path / "alder.yaml"
    business.write_text(f"{ALDER_FILE.read_text()}texts: no\n")
    started = []
    monkeypatch.setenv("VOICE_AGENT_STOP_WAIT_S", "1")
    monkeypatch.setenv("VOICE_AGENT_PUBLIC_URL", f"{PUBLIC_URL}/")

    def serve():
        started.append(server := cli.start("serve", "--business", business, "--port", "0", stderr=PIPE))
        url = next(found[0] for line in server.stderr if (found := re.search(r"http://127[\d.:]+", line)))
        return server, Carrier(ACCOUNT, url, PUBLIC_URL)

    yield serve
    for server in started:
        server.kill()
        server.communicate()


async def test_a_call_that_outlasts_the_wait_for_a_stop_is_closed_and_staff_are_told(cli, serve):
    server, carrier = serve()
    telephone = await carrier.open_stream("CA1", await carrier.ring("CA1", INES))
    assert await telephone.next_question() == "request"
    server.terminate()
    assert await asyncio.to_thread(server.wait, 30) == 0
    await telephone.hang_up()
    assert [call["reason"] for call in cli.json("calls", "list")] == ["server_stopped"]
    assert [item["call"] for item in cli.json("inbox", "list")] == ["CA1"]


async def test_after_a_kill_the_next_server_tells_staff_of_the_broken_call_and_the_missed_one(
    cli, serve, account
):
    account.add_number(number := "+14155550110", voice_url=f"{PUBLIC_URL}/twilio/voice")
    server, carrier = serve()
    telephone = await carrier.open_stream("CA1", await carrier.ring("CA1", INES))
    await telephone.next_question()
    server.kill()
    await telephone.hang_up()
    missed = account.log_call(OMAR, number, datetime.now(UTC))["sid"]
    serve()
    async with asyncio.timeout(60):
        while len(inbox := await asyncio.to_thread(cli.json, "inbox", "list")) < 2:
            await asyncio.sleep(1)
    told = {item["call"]: item["text"] for item in inbox}
    assert (len(inbox), INES in told["CA1"], OMAR in told[missed]) == (2, True, True)
    assert [call["reason"] for call in cli.json("calls", "list")] == ["server_stopped"] * 2
