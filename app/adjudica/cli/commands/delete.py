"""adjudica delete"""

from typing import Annotated

import typer

from adjudica.cli import options as option
from adjudica.cli.terminal import tell


def command(
    name: option.Name,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
    db: option.Db = None,
) -> None:
    """Delete a corpus with its corrections and verdicts, for good."""
    from adjudica.cli.source import stored_corpus
    from adjudica.services.imports.deleting import delete_corpus

    with stored_corpus(name, db) as corpus:
        if not yes:
            typer.confirm(
                f"Delete {name} with all its corrections and verdicts?", abort=True, err=True
            )
        delete_corpus(corpus)
    tell(f"Deleted {name}.")
