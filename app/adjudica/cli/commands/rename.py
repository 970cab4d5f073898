"""adjudica rename"""

from typing import Annotated

import typer

from adjudica.cli import options as option
from adjudica.cli.terminal import tell


def command(
    name: option.Name,
    new_name: Annotated[str, typer.Argument(help="What to call it from now on.")],
    db: option.Db = None,
) -> None:
    """Rename a corpus."""
    from adjudica.cli.source import stored_corpus
    from adjudica.services.corpora import rename_corpus

    with stored_corpus(name, db) as corpus:
        rename_corpus(corpus, new_name)
    tell(f"Renamed {name} to {new_name}.")
