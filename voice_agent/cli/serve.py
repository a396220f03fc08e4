import asyncio
import gc
import signal
from pathlib import Path

import typer

from voice_agent.app.hosted_speech import HostedSpeech
from voice_agent.app.models import configured_model
from voice_agent.app.phone_lines import PhoneLines
from voice_agent.app.receptionist import load_interpreter, open_receptionist
from voice_agent.app.server import reserve_port, serving, twilio_account
from voice_agent.app.settings import Settings, read_settings
from voice_agent.app.speech import load_speech, warm_up
from voice_agent.cli.options import business_from, clock_from
from voice_agent.telephony.twiml import VOICE


async def run_server(
    business_file: Path | None, database: str, host: str, port: int, now: str | None
) -> None:
    settings, business = read_settings(), business_from(business_file)
    clock = clock_from(now, business)
    model, hosted = configured_model(settings, clock), HostedSpeech(settings)
    with reserve_port(host, port) as reserved:
        async with open_receptionist(
            business, database, load_interpreter(), clock, settings, model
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
            async with (
                hosted.before(engines, clock) as engines,
                serving(PhoneLines(receptionist, engines), settings, reserved),
            ):
                typer.echo(
                    f"Answering for {business.name} on http://{host}:{reserved.getsockname()[1]}", err=True
                )
                typer.echo(_twilio_advice(settings), err=True)
                await stop.wait()


def _twilio_advice(settings: Settings) -> str:
    if twilio_account(settings) is None:
        return "Calls are refused until TWILIO_ACCOUNT_SID and TWILIO_AUTH_TOKEN are set."
    if settings.public_url is None:
        return "Set VOICE_AGENT_PUBLIC_URL to the address that Twilio uses, or its signatures may not match."
    return f"The number's voice webhook should be POST {settings.public_url}{VOICE}"
