"""The commands that manage a lab's accounts. They work on its database, not through its API."""

import sys
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

if TYPE_CHECKING:
    from tacit.launcher.lab import Console

app = typer.Typer()
user = typer.Typer(
    help="Manage a lab's accounts, with the environment of `tacit api`.", no_args_is_help=True
)
app.add_typer(user, name="user")


@user.command()
def add(
    name: str,
    admin: Annotated[bool, Option("--admin", help="The first user is one anyway.")] = False,
) -> None:
    """Create an account. The password is asked for, or read from standard input."""
    with _accounts() as accounts:
        added = accounts.add(name, _password(), admin)
    typer.echo(f"Added {added.name}{' as an admin' if added.admin else ''}.")


@user.command()
def reset(name: str) -> None:
    """Set a new password, and end the user's sessions and tokens."""
    with _accounts() as accounts:
        accounts.reset(name, _password())
    typer.echo(f"{name} has a new password, and no sessions or tokens.")


@user.command("list")
def list_users() -> None:
    """Print each user's name, and whether they are an admin, invited or disabled."""
    with _accounts() as accounts:
        for each in accounts.users():
            marks = (mark for mark in ("admin", "invited", "disabled") if getattr(each, mark))
            typer.echo("\t".join([each.name, *marks]))


@user.command()
def token(
    name: str,
    label: Annotated[str, Option(help="What the account page calls it.")] = "Command line",
    days: Annotated[int, Option(help="How long it works.")] = 90,
) -> None:
    """Print a new API token for a user."""
    with _accounts() as accounts:
        typer.echo(accounts.token(name, label, days))


def _accounts() -> AbstractContextManager["Console"]:
    from tacit.launcher.lab import accounts

    return accounts()


def _password() -> str:
    """Never from an argument, which other users of the host could read."""
    if sys.stdin.isatty():
        return str(typer.prompt("Password", hide_input=True, confirmation_prompt=True))
    return sys.stdin.readline().rstrip("\r\n")
