"""The `tools` commands. Each imports its work when it runs, to keep start-up short."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer

from voice_agent.cli.parameters import DEFAULT_DB, Db, Json

app = typer.Typer(help="Other people's tools, which the business file declares.", no_args_is_help=True)

BusinessFile = Annotated[Path, typer.Option("--business", help="The business file.")]
ToolName = Annotated[str, typer.Argument(metavar="NAME", help="From `tools list`.")]


@app.command("list")
def list_tools(
    business: BusinessFile,
    db: Db = DEFAULT_DB,
    as_json: Json = False,
) -> None:
    """Show each tool's standing, after checking the approved ones."""
    from voice_agent.cli.tool_review import show_tools

    asyncio.run(show_tools(business, db, as_json=as_json))


@app.command()
def approve(
    name: ToolName,
    business: BusinessFile,
    db: Db = DEFAULT_DB,
    yes: Annotated[bool, typer.Option("--yes", help="Run and approve it without asking.")] = False,
) -> None:
    """Review a tool, and let callers use it for as long as it stays the same."""
    from voice_agent.cli.tool_review import review

    review(name, business, db, ask=not yes)


@app.command("try")
def try_tool(
    name: ToolName,
    business: BusinessFile,
    arguments: Annotated[list[str] | None, typer.Argument(metavar="[KEY=VALUE]...")] = None,
    db: Db = DEFAULT_DB,
) -> None:
    """Run an approved tool once, for real, and show its result."""
    from voice_agent.cli.tool_review import try_once

    try_once(name, business, db, arguments or [])
