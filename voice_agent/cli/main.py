"""The commands and their options. Each imports its work when it runs, to keep start-up short."""

import asyncio
import os
import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from voice_agent.errors import UserError

app = typer.Typer(
    help="A telephone receptionist.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)
appointments = typer.Typer(help="The diary.", no_args_is_help=True)
calls = typer.Typer(help="Calls and their records.", no_args_is_help=True)
inbox = typer.Typer(help="What waits for staff.", no_args_is_help=True)
twilio = typer.Typer(help="Setting up Twilio.", no_args_is_help=True)
app.add_typer(twilio, name="twilio")
app.add_typer(appointments, name="appointments")
app.add_typer(calls, name="calls")
app.add_typer(inbox, name="inbox")

DEFAULT_DB = "voice-agent.db"
BusinessFile = Annotated[
    Path | None, typer.Option("--business", help="The business file.", show_default="the example business")
]
Db = Annotated[str, typer.Option("--db", help="The database file. It is created if it is missing.")]
Now = Annotated[
    str | None, typer.Option(help="For tests: start the clock at this local time, as 2027-03-01T10:00.")
]
Json = Annotated[bool, typer.Option("--json", help="Write one JSON object a line.")]


@app.command()
def demo(
    out: Annotated[Path, typer.Option(help="Where to keep the recording and the diary.")] = Path(
        "demo-calls"
    ),
    broken: Annotated[
        Literal["model"] | None,
        typer.Option("--break", help="Run the call with a model that lies, then hangs."),
    ] = None,
) -> None:
    """Start the server, place a spoken call to it, and show the booking."""
    from voice_agent.cli.demo import run_demo

    asyncio.run(run_demo(out, break_model=broken == "model"))


@app.command()
def serve(
    business: BusinessFile = None,
    db: Db = DEFAULT_DB,
    port: Annotated[int, typer.Option(min=0, max=65535)] = 8000,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    now: Now = None,
) -> None:
    """Answer calls from Twilio."""
    from voice_agent.cli.serve import run_server

    asyncio.run(run_server(business, db, host, port, now))


@app.command()
def chat(
    business: BusinessFile = None,
    db: Db = DEFAULT_DB,
    caller_id: Annotated[
        str | None, typer.Option("--from", help="The calling number.", show_default="withheld")
    ] = None,
    now: Now = None,
    as_json: Json = False,
) -> None:
    """Make one call by typing. Also takes /press DIGITS, /silence and /hangup."""
    from voice_agent.cli.chat import run_chat

    asyncio.run(run_chat(business, db, caller_id, now, as_json=as_json))


@app.command()
def init(path: Annotated[Path, typer.Argument(help="The file to write.")] = Path("business.yaml")) -> None:
    """Write a commented business file to start from."""
    from voice_agent.business.loading import write_starter

    write_starter(path)
    typer.echo(f"Wrote {path}. Edit it, then try it with: voice-agent chat --business {path}")


@app.command()
def models() -> None:
    """Download the models now, rather than on first use."""
    from voice_agent.speech import model_files

    for model in model_files.ALL_MODELS:
        model_files.fetch(model)
    typer.echo(f"The models are in {model_files.models_folder()}", err=True)


@appointments.command("list")
def list_appointments(db: Db = DEFAULT_DB, as_json: Json = False) -> None:
    """List every appointment, in order of time."""
    from voice_agent.cli import listings

    asyncio.run(listings.list_appointments(db, as_json=as_json))


@calls.command("list")
def list_calls(db: Db = DEFAULT_DB, as_json: Json = False) -> None:
    """List every call, oldest first."""
    from voice_agent.cli import listings

    asyncio.run(listings.list_calls(db, as_json=as_json))


@calls.command("show")
def show_call(
    call: Annotated[str, typer.Argument(metavar="ID")], db: Db = DEFAULT_DB, as_json: Json = False
) -> None:
    """Show everything that was said and done in one call."""
    from voice_agent.cli import listings

    asyncio.run(listings.show_call(db, call, as_json=as_json))


@inbox.command("list")
def list_inbox(db: Db = DEFAULT_DB, as_json: Json = False) -> None:
    """List what waits for staff, oldest first."""
    from voice_agent.cli import listings

    asyncio.run(listings.list_inbox(db, as_json=as_json))


@twilio.command()
def fallback(
    business: BusinessFile = None,
    recorded_url: Annotated[
        str | None, typer.Option(help="Also take voicemail. This URL must answer with TwiML that hangs up.")
    ] = None,
) -> None:
    """Print TwiML to host elsewhere, for when this server is down."""
    from voice_agent.cli.fallback import fallback_twiml
    from voice_agent.cli.options import business_from

    typer.echo(fallback_twiml(business_from(business), recorded_url))


def main() -> None:
    from voice_agent.app.logs import log_to_standard_error

    # NumPy's matrices here are tiny, and its idle threads would spin on the cores that speech needs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    log_to_standard_error()
    try:
        app()
    except UserError as error:
        sys.exit(str(error))
