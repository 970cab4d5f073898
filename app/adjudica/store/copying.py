"""Whole copies of a SQLite database that others may be using."""

import sqlite3
from contextlib import closing
from pathlib import Path

from adjudica.corpus.errors import Refused
from adjudica.store.database import BUSY_TIMEOUT_SECONDS
from adjudica.store.whole_files import replacing


def snapshot(source: Path, target: Path) -> None:
    """Copy the database to one file, which appears once it is whole. Only its owner can read it."""
    with replacing(target) as draft:
        draft.touch(mode=0o600)
        try:
            with closing(_connect(source)) as connection:
                connection.execute("VACUUM INTO ?", [str(draft)])
        except sqlite3.Error as error:
            raise Refused(f"Cannot copy {source}: {error}.") from error


def overwrite(target: Path, source: Path) -> None:
    """Copy `source` over `target` in one transaction: open connections see the old or the new."""
    try:
        with closing(_connect(source)) as new, closing(_connect(target)) as old:
            new.backup(old)
    except sqlite3.Error as error:
        raise Refused(f"Cannot write {target}: {error}. It was left as it was.") from error


def _connect(path: Path) -> sqlite3.Connection:
    """It does not create a file that is missing."""
    uri = f"{path.absolute().as_uri()}?mode=rw"
    return sqlite3.connect(uri, timeout=BUSY_TIMEOUT_SECONDS, uri=True)
