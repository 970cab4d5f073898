"""Whole copies of a SQLite database that others may be using."""

import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from adjudica.corpus.errors import Refused
from adjudica.store.database import BUSY_TIMEOUT_SECONDS


def snapshot(source: Path, target: Path) -> None:
    """One file, which appears only once it is whole, and which only its owner can read."""
    with TemporaryDirectory(dir=target.parent, prefix=".adjudica-") as folder:
        partial = Path(folder, "snapshot")
        partial.touch(mode=0o600)
        try:
            with closing(_connect(source)) as connection:
                connection.execute("VACUUM INTO ?", [str(partial)])
        except sqlite3.Error as error:
            raise Refused(f"Cannot copy {source}: {error}.") from error
        partial.replace(target)


def overwrite(target: Path, source: Path) -> None:
    """In one transaction, so that open connections see either the old content or the new."""
    try:
        with closing(_connect(source)) as new, closing(_connect(target)) as old:
            new.backup(old)
    except sqlite3.Error as error:
        raise Refused(f"Cannot write {target}: {error}. It was left as it was.") from error


def _connect(path: Path) -> sqlite3.Connection:
    """It does not create a file that is missing."""
    uri = f"{path.absolute().as_uri()}?mode=rw"
    return sqlite3.connect(uri, timeout=BUSY_TIMEOUT_SECONDS, uri=True)
