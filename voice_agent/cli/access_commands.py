"""The commands that let people and software in. Each imports its work when it runs."""

import asyncio
from typing import Annotated, Literal

import typer

from voice_agent.cli.parameters import DEFAULT_DB, Db, Json

users = typer.Typer(help="Who can log in to the console.", no_args_is_help=True)
keys = typer.Typer(help="Keys for the MCP server.", no_args_is_help=True)

Name = Annotated[str, typer.Argument(metavar="NAME")]
PasswordStdin = Annotated[
    bool, typer.Option("--password-stdin", help="Read the password from standard input, rather than asking.")
]


@users.command("add")
def add_user(
    name: Name,
    db: Db = DEFAULT_DB,
    role: Annotated[
        Literal["owner", "staff"] | None, typer.Option(show_default="owner for the first, then staff")
    ] = None,
    password_stdin: PasswordStdin = False,
) -> None:
    """Make a login for the console."""
    from voice_agent.cli import users

    typer.echo(asyncio.run(users.add(db, name, role, users.read_password(piped=password_stdin))))


@users.command("password")
def set_password(name: Name, db: Db = DEFAULT_DB, password_stdin: PasswordStdin = False) -> None:
    """Give someone a new password, and log them out everywhere."""
    from voice_agent.cli import users

    typer.echo(asyncio.run(users.set_password(db, name, users.read_password(piped=password_stdin))))


@users.command("remove")
def remove_user(name: Name, db: Db = DEFAULT_DB) -> None:
    """Take away someone's login."""
    from voice_agent.cli import users

    typer.echo(asyncio.run(users.remove(db, name)))


@users.command("list")
def list_users(db: Db = DEFAULT_DB, as_json: Json = False) -> None:
    """List who can log in."""
    from voice_agent.cli import listings

    asyncio.run(listings.list_users(db, as_json=as_json))


@keys.command("add")
def add_key(
    name: Name,
    db: Db = DEFAULT_DB,
    callers: Annotated[
        bool, typer.Option("--callers", help="Also read names, answers, calls, the inbox and memory.")
    ] = False,
    write: Annotated[
        bool, typer.Option("--write", help="Also book, move and cancel. With --callers, staff approve each.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Make a key, and show it once. By default it only reads the diary."""
    from voice_agent.cli import keys

    asyncio.run(keys.add(db, name, callers=callers, write=write, as_json=as_json))


@keys.command("list")
def list_keys(db: Db = DEFAULT_DB, as_json: Json = False) -> None:
    """List the keys, and what each may do."""
    from voice_agent.cli import listings

    asyncio.run(listings.list_keys(db, as_json=as_json))


@keys.command("revoke")
def revoke_key(name: Name, db: Db = DEFAULT_DB) -> None:
    """Stop a key from working, at once and for good."""
    from voice_agent.cli import keys

    typer.echo(asyncio.run(keys.revoke(db, name)))
