"""The options that many commands take."""

from pathlib import Path
from typing import Annotated

import typer

DEFAULT_DB = "voice-agent.db"
BusinessFile = Annotated[
    Path | None, typer.Option("--business", help="The business file.", show_default="the example business")
]
Db = Annotated[
    str,
    typer.Option(
        "--db", help="A database file, which is created if it is missing, or a postgresql:// address."
    ),
]
Now = Annotated[
    str | None, typer.Option(help="For tests: start the clock at this local time, as 2027-03-01T10:00.")
]
Json = Annotated[bool, typer.Option("--json", help="Write one JSON object a line.")]
