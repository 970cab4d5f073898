"""adjudica backup"""

from pathlib import Path
from typing import Annotated

import typer

from adjudica.cli import options as option
from adjudica.cli.terminal import tell


def command(
    file: Annotated[Path, typer.Argument(help="A new file.")], db: option.Db = None
) -> None:
    """Copy a SQLite database into one file, even while it is being served."""
    from adjudica.services.backups import back_up

    back_up(db, file)
    tell(f"Backed up to {file}.")
