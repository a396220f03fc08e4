import asyncio
import gc
import signal
from pathlib import Path

import typer

from voice_agent.app.hosted_speech import HostedSpeech
from voice_agent.app.models import configured_model
from voice_agent.app.notices import sending_notices
from voice_agent.app.phone_lines import PhoneLines
from voice_agent.app.receptionist import load_interpreter, open_receptionist
from voice_agent.app.server import reserve_port, serving, twilio_account
from voice_agent.app.settings import Settings, read_settings
from voice_agent.app.speech import load_speech, warm_up
from voice_agent.cli.options import business_file_from, clock_from
from voice_agent.console.app import open_console
from voice_agent.console.office import Office
from voice_agent.console.pacing import Pacer
from voice_agent.mcp_server.http import open_mcp
from voice_agent.telephony.twiml import VOICE


async def run_server(
    business_file: Path | None, database: str, host: str, port: int, now: str | None
) -> None:
    settings, file = read_settings(), business_file_from(business_file, database)
    clock = clock_from(now, file.current())
    model, hosted = configured_model(settings, clock), HostedSpeech(settings)
    with reserve_port(host, port) as reserved:
        async with open_receptionist(
            file, database, load_interpreter(), clock, settings, model
        ) as receptionist:
            typer.echo("Loading the speech models…", err=True)
            engines = await asyncio.to_thread(load_speech, receptionist.phrases)
            await warm_up(engines)
            # Otherwise each full collection walks everything loaded so far, and pauses every call.
            gc.collect()
            gc.freeze()
            stop = asyncio.Event()
            for each in (signal.SIGINT, signal.SIGTERM):
                asyncio.get_running_loop().add_signal_handler(each, stop.set)
            async with hosted.before(engines, clock) as engines:
                office = Office(receptionist, PhoneLines(receptionist, engines), file, settings)
                # Apart from the console's, so that a busy assistant keeps no member of staff waiting.
                keys_share = Pacer(clock, lambda: bool(receptionist.running))
                async with (
                    sending_notices(receptionist, settings, as_server=True),
                    open_console(office) as console,
                    open_mcp(receptionist, settings, keys_share.turn) as mcp,
                    serving(office.lines, settings, reserved, console, mcp),
                ):
                    await _announce(office, host, reserved.getsockname()[1])
                    await stop.wait()


async def _announce(office: Office, host: str, port: int) -> None:
    address = f"http://{f'[{host}]' if ':' in host else host}:{port}"
    typer.echo(f"Answering for {office.receptionist.business.name} on {address}", err=True)
    typer.echo(_twilio_advice(office.settings), err=True)
    if token := await office.accounts.setup_token():
        everywhere = host in ("0.0.0.0", "::")
        origin = (office.settings.public_url or f"http://localhost:{port}") if everywhere else address
        typer.echo(f"To make the first login, open {origin}/setup?token={token}", err=True)


def _twilio_advice(settings: Settings) -> str:
    if twilio_account(settings) is None:
        return "Calls are refused until TWILIO_ACCOUNT_SID and TWILIO_AUTH_TOKEN are set."
    if settings.public_url is None:
        return "Set VOICE_AGENT_PUBLIC_URL to the address that Twilio uses, or its signatures may not match."
    return f"The number's voice webhook should be POST {settings.public_url}{VOICE}"
