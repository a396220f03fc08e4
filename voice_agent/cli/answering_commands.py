"""The commands that answer callers and assistants."""

import asyncio
from pathlib import Path
from typing import Annotated, Literal

import typer

from voice_agent.cli.parameters import DEFAULT_DB, BusinessFile, Db, Json, Now

app = typer.Typer()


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
