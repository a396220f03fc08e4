"""The commands and their options. Each imports its work when it runs, to keep start-up short."""

import asyncio
import os
import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from voice_agent.cli import access_commands, outside_tools
from voice_agent.cli.parameters import DEFAULT_DB, BusinessFile, Db, Json, Now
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
imports = typer.Typer(help="Moving in from CSV and iCalendar files.", no_args_is_help=True)
customers = typer.Typer(help="The people who have been imported.", no_args_is_help=True)
app.add_typer(imports, name="import")
app.add_typer(customers, name="customers")
app.add_typer(access_commands.users, name="users")
app.add_typer(access_commands.keys, name="keys")
app.add_typer(outside_tools.app, name="tools")
app.add_typer(twilio, name="twilio")
app.add_typer(appointments, name="appointments")
app.add_typer(calls, name="calls")
app.add_typer(inbox, name="inbox")

CallId = Annotated[str, typer.Argument(metavar="ID", help="From `calls list`.")]
InboxId = Annotated[int, typer.Argument(min=1, max=2**53, metavar="ID", help="From `inbox list`.")]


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
    """Answer calls from Twilio, and serve the staff console."""
    from voice_agent.cli.serve import run_server

    asyncio.run(run_server(business, db, host, port, now))


@app.command()
def mcp(
    business: BusinessFile = None,
    db: Db = DEFAULT_DB,
    write: Annotated[
        bool, typer.Option("--write", help="Allow booking, moving and cancelling, and hide callers' words.")
    ] = False,
    now: Now = None,
) -> None:
    """Serve MCP on standard input and output. Read-only, without --write or VOICE_AGENT_MCP_KEY."""
    from voice_agent.cli.mcp import run_mcp

    asyncio.run(run_mcp(business, db, now, write=write))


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
def simulate(
    paths: Annotated[
        list[Path] | None, typer.Argument(help="Scenario files or folders.", show_default="the bundled ones")
    ] = None,
    repeat: Annotated[int, typer.Option(min=1, help="Runs of each, with one seed after another.")] = 1,
    seed: Annotated[int, typer.Option(help="The first seed.")] = 0,
    only: Annotated[str | None, typer.Option(help="Run only the scenario with this name.")] = None,
    business: Annotated[
        Path | None, typer.Option(help="Make up calls for everything in this business file.")
    ] = None,
    now: Annotated[str | None, typer.Option(help="The local time of made-up calls.")] = None,
    random: Annotated[
        int, typer.Option(min=0, help="Make up this many calls with faults and a hostile model.")
    ] = 0,
    bookings: Annotated[int, typer.Option(min=0, help="Make up this many plain bookings.")] = 0,
    model: Annotated[
        Literal["script", "competent", "hostile", "configured"] | None,
        typer.Option(
            help="For scenarios that name none.", show_default="the configured model, else the script"
        ),
    ] = None,
    audio: Annotated[
        bool, typer.Option("--audio", help="Go through the real server and speech models.")
    ] = False,
    noise_db: Annotated[float | None, typer.Option(min=-10, max=80, help="Signal to noise.")] = None,
    echo_db: Annotated[float | None, typer.Option(min=0, max=80, help="Echo, this much quieter.")] = None,
    echo_ms: Annotated[float, typer.Option(min=0, max=2000, help="How late the echo is.")] = 200,
    television_db: Annotated[
        float | None, typer.Option(min=0, max=80, help="A television, this much quieter than the caller.")
    ] = None,
    lost_percent: Annotated[float, typer.Option(min=0, max=50, help="Frames lost.")] = 0,
    jitter_ms: Annotated[float, typer.Option(min=0, max=1000, help="How late frames may be.")] = 0,
    at_once: Annotated[int, typer.Option(min=1, help="Spoken calls at a time.")] = 4,
    grade: Annotated[
        bool, typer.Option("--grade", help="Have the configured model comment on tone.")
    ] = False,
    show: Annotated[bool, typer.Option("--show", help="Print every transcript.")] = False,
    junit: Annotated[Path | None, typer.Option(help="Also write JUnit XML here.")] = None,
    as_json: Json = False,
) -> None:
    """Run simulated calls, and check the promises after each."""
    from voice_agent.cli.simulate import Choice, Manner, simulate
    from voice_agent.simulation.scenario import LineQuality, ModelKind

    line = LineQuality(
        noise_db=noise_db,
        echo_db=echo_db,
        echo_ms=echo_ms,
        television_db=television_db,
        lost_percent=lost_percent,
        jitter_ms=jitter_ms,
    )
    manner = Manner(ModelKind(model) if model else None, audio, line, at_once, grade, show, as_json, junit)
    if not simulate(Choice(paths or [], only, business, now, random, bookings, repeat, seed), manner):
        raise typer.Exit(1)


@app.command()
def understand(as_json: Json = False) -> None:
    """Show what a call would make of text. Reads JSON lines with text, expects, asked and now."""
    from voice_agent.cli.understand import run_understand

    run_understand(as_json=as_json)


@app.command()
def hear(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="WAV files, each of one turn.")],
    expects: Annotated[str, typer.Option(help="What was asked for: yes_no, phone, spelling…")] = "request",
    asked: Annotated[str | None, typer.Option(help="The agent's last line.")] = None,
    now: Now = None,
    as_json: Json = False,
) -> None:
    """Show what a call would make of each recording."""
    from voice_agent.cli.hear import run_hear

    asyncio.run(run_hear(files, expects, asked, now, as_json=as_json))


@app.command()
def init(path: Annotated[Path, typer.Argument(help="The file to write.")] = Path("business.yaml")) -> None:
    """Write a commented business file to start from."""
    from voice_agent.business.loading import write_starter

    write_starter(path)
    typer.echo(f"Wrote {path}. Edit it, then try it with: voice-agent chat --business {path}")


@app.command()
def models() -> None:
    """Download the models now, rather than on first use."""
    from voice_agent.app.recognisers import recogniser_folders
    from voice_agent.app.settings import read_settings
    from voice_agent.speech import model_files

    recogniser_folders(read_settings())
    for model in model_files.ALWAYS_NEEDED:
        model_files.fetch(model)
    typer.echo(f"The models are in {model_files.models_folder()}", err=True)


@appointments.command("list")
def list_appointments(db: Db = DEFAULT_DB, as_json: Json = False) -> None:
    """List every appointment, in order of time."""
    from voice_agent.cli import listings

    asyncio.run(listings.list_appointments(db, as_json=as_json))


ImportFiles = Annotated[list[Path], typer.Argument(metavar="FILE...", help="CSV or iCalendar files.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Report what would happen, and change nothing.")]
Columns = Annotated[
    list[str] | None,
    typer.Option("--column", metavar="FIELD=HEADING", help='What a column holds, as in name="Pet owner".'),
]


@imports.command("appointments")
def import_appointments(
    files: ImportFiles,
    business: BusinessFile = None,
    db: Db = DEFAULT_DB,
    dry_run: DryRun = False,
    date_order: Annotated[
        Literal["dmy", "mdy", "ymd"] | None, typer.Option(help="How to read a date such as 02/03/27.")
    ] = None,
    staff: Annotated[str | None, typer.Option(help="For rows that name no member of staff.")] = None,
    service: Annotated[str | None, typer.Option(help="For rows that name no service.")] = None,
    column: Columns = None,
    first: Annotated[str | None, typer.Option("--from", help="The first day.", show_default="today")] = None,
    last: Annotated[
        str | None, typer.Option("--to", help="The last day.", show_default="for iCalendar, two years on")
    ] = None,
    now: Now = None,
    as_json: Json = False,
) -> None:
    """Put existing appointments in the diary. A second import makes no doubles."""
    from voice_agent.cli.importing import Request, run_import

    request = Request(files, business, db, column or [], first, last, now, date_order, staff, service)
    if not asyncio.run(run_import("appointments", request, dry_run=dry_run, as_json=as_json)):
        raise typer.Exit(1)


@imports.command("customers")
def import_customers(
    files: ImportFiles,
    business: BusinessFile = None,
    db: Db = DEFAULT_DB,
    dry_run: DryRun = False,
    column: Columns = None,
    first: Annotated[
        str | None, typer.Option("--from", help="For iCalendar: the first day.", show_default="two years ago")
    ] = None,
    last: Annotated[
        str | None, typer.Option("--to", help="For iCalendar: the last day.", show_default="two years on")
    ] = None,
    now: Now = None,
    as_json: Json = False,
) -> None:
    """Add customers, or bring their details up to date."""
    from voice_agent.cli.importing import Request, run_import

    request = Request(files, business, db, column or [], first, last, now)
    if not asyncio.run(run_import("customers", request, dry_run=dry_run, as_json=as_json)):
        raise typer.Exit(1)


@customers.command("list")
def list_customers(db: Db = DEFAULT_DB, as_json: Json = False) -> None:
    """List every customer, by name."""
    from voice_agent.cli import listings

    asyncio.run(listings.list_customers(db, as_json=as_json))


@calls.command("list")
def list_calls(db: Db = DEFAULT_DB, as_json: Json = False) -> None:
    """List every call, oldest first."""
    from voice_agent.cli import listings

    asyncio.run(listings.list_calls(db, as_json=as_json))


@calls.command("show")
def show_call(call: CallId, db: Db = DEFAULT_DB, as_json: Json = False) -> None:
    """Show everything that was said and done in one call."""
    from voice_agent.cli import listings

    asyncio.run(listings.show_call(db, call, as_json=as_json))


@calls.command("replay")
def replay_call(call: CallId, business: BusinessFile = None, db: Db = DEFAULT_DB) -> None:
    """Run a recorded call against today's code, and show where it differs. The database is not changed."""
    from voice_agent.cli import recorded

    if not recorded.replay_call(db, call, business):
        raise typer.Exit(1)


@calls.command("export")
def export_call(
    call: CallId,
    business: BusinessFile = None,
    db: Db = DEFAULT_DB,
    out: Annotated[
        Path | None, typer.Option(help="Write to this new file.", show_default="standard output")
    ] = None,
) -> None:
    """Turn a recorded call into a scenario, with names and numbers replaced."""
    from voice_agent.cli import recorded

    recorded.export_call(db, call, business, out)


@inbox.command()
def approve(
    item: InboxId,
    db: Db = DEFAULT_DB,
    business: Annotated[Path | None, typer.Option(help="The business file, if it runs a tool.")] = None,
) -> None:
    """Approve a request, exactly as that inbox item describes it."""
    from voice_agent.cli.requests import answer_request

    typer.echo(asyncio.run(answer_request(db, item, business, approve=True)))


@inbox.command()
def decline(item: InboxId, db: Db = DEFAULT_DB) -> None:
    """Decline a request, and free any time that it held."""
    from voice_agent.cli.requests import answer_request

    typer.echo(asyncio.run(answer_request(db, item, approve=False)))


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
