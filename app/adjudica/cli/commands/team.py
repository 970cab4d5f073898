"""adjudica team"""

from typing import Annotated

import typer

from adjudica.cli import options as option
from adjudica.cli.terminal import tell


def command(
    name: option.Name,
    blind: Annotated[
        bool | None, typer.Option(help="Hide reviewers' verdicts from each other.")
    ] = None,
    share: Annotated[
        list[str] | None,
        typer.Option(metavar="ACCOUNT", help="One of those who share out the types."),
    ] = None,
    no_shares: Annotated[bool, typer.Option("--no-shares", help="Stop sharing them out.")] = False,
    db: option.Db = None,
    output: option.OutputAs = option.Output.TABLE,
) -> None:
    """Show who has which role in a corpus, and arrange how they review."""
    import polars as pl

    from adjudica.cli.output import show
    from adjudica.cli.source import stored_corpus
    from adjudica.services.team.roles import arrange_review, describe_review, team_of

    with stored_corpus(name, db) as corpus:
        tell(describe_review(arrange_review(corpus, blind, [] if no_shares else share or None)))
        rows = [(member.name, str(member.role)) for member in team_of(corpus)]
    show(pl.DataFrame(rows, dict.fromkeys(("name", "role"), pl.String), orient="row"), output)
