"""adjudica account"""

import sys
from contextlib import AbstractContextManager, closing
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from adjudica.cli import options as option
from adjudica.cli.terminal import tell

if TYPE_CHECKING:
    from adjudica.services.workspace import Workspace

command = typer.Typer(help="Add accounts, reset passwords and give roles.", no_args_is_help=True)

Account = Annotated[str, typer.Argument(metavar="NAME", help="The account's name.")]
InCorpus = Annotated[str, typer.Option(metavar="NAME", help="The corpus.")]


@command.command()
def add(
    name: Account,
    admin: Annotated[bool, typer.Option("--admin", help="The first one always is.")] = False,
    db: option.Db = None,
) -> None:
    """Add an account. The password is asked for, or read from standard input."""
    from adjudica.services.team.accounts import create_account

    with _workspace(db) as workspace:
        person = create_account(workspace, name, _new_password(), is_admin=admin)
    tell(f"Created the account {person.name}{', an administrator' * person.is_admin}.")


@command.command()
def password(name: Account, db: option.Db = None) -> None:
    """Reset a password. This ends the account's logins and API tokens."""
    from adjudica.services.team.accounts import set_password

    with _workspace(db) as workspace:
        tell(f"{set_password(workspace, name, _new_password()).name} has the new password.")


@command.command("list")
def list_(db: option.Db = None, output: option.OutputAs = option.Output.TABLE) -> None:
    """List the accounts."""
    import polars as pl

    from adjudica.cli.output import show
    from adjudica.services.team.accounts import list_accounts

    with _workspace(db) as workspace:
        rows = [(one.name, one.is_admin) for one in list_accounts(workspace)]
    show(pl.DataFrame(rows, {"name": pl.String, "administrator": pl.Boolean}, orient="row"), output)


@command.command()
def role(
    name: Account,
    role: Literal["none", "viewer", "reviewer", "adjudicator"],
    corpus: InCorpus,
    db: option.Db = None,
) -> None:
    """Give an account its role in a corpus."""
    from adjudica.cli.source import stored_corpus
    from adjudica.services.team.roles import CORPUS_ROLES, set_role

    with stored_corpus(corpus, db) as opened:
        set_role(opened, name, CORPUS_ROLES.get(role))
    tell(f"The role of {name} in {corpus} is now: {role}.")


@command.command()
def token(
    name: Account,
    purpose: Annotated[str, typer.Argument(help="A name for the token.")],
    db: option.Db = None,
) -> None:
    """Print a new API token of an account."""
    from adjudica.services.team.logins import create_api_token

    with _workspace(db) as workspace:
        print(create_api_token(workspace, name, purpose))


@command.command()
def close(name: Account, db: option.Db = None) -> None:
    """Close an account. Its work is kept, and a new password opens it again."""
    from adjudica.services.team.accounts import close_account

    with _workspace(db) as workspace:
        close_account(workspace, name)
    tell(f"Closed the account {name}.")


def _workspace(db: str | None) -> AbstractContextManager["Workspace"]:
    from adjudica.services.workspace import open_workspace

    return closing(open_workspace(db))


def _new_password() -> str:
    """Never from an argument, which other users and the shell's history would see."""
    if sys.stdin.isatty():
        return str(typer.prompt("Password", hide_input=True, confirmation_prompt=True, err=True))
    return sys.stdin.readline().removeprefix("\ufeff").rstrip("\r\n")
