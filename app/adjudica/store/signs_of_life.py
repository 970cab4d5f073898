"""Telling whether a process on this machine is still at some work.

The sign is a lock on a file, which ends with its process however that ends. SQLite takes it,
because it can on every system.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path


@contextmanager
def sign_of_life(path: Path) -> Iterator[None]:
    """The block may end in another thread than it began in."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch()
    try:
        with closing(sqlite3.connect(path, check_same_thread=False)) as connection:
            connection.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
            yield
    finally:
        path.unlink(missing_ok=True)


def is_alive(path: Path) -> bool:
    uri = f"{path.absolute().as_uri()}?mode=ro"
    try:
        with closing(sqlite3.connect(uri, timeout=0, uri=True)) as connection:
            connection.execute("PRAGMA schema_version")
    except sqlite3.OperationalError as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False
