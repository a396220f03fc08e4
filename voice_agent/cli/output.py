"""Printing for people and for programs."""

import json
from collections.abc import Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from voice_agent.printable import printable

Row = dict[str, object]


def print_json(rows: Sequence[Row]) -> None:
    for row in rows:
        print(json.dumps(row))


def print_table(rows: Sequence[Row], when_empty: str) -> None:
    console = Console()
    if not rows:
        console.print(when_empty)
        return
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    for heading in rows[0]:
        # An id has to be copied whole.
        table.add_column(heading.capitalize(), overflow="fold", no_wrap=heading in ("id", "call"))
    for row in rows:
        table.add_row(*(Text(printable("" if value is None else str(value))) for value in row.values()))
    console.print(table)
