"""Connections and transactions."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path

from sqlalchemy import URL, Connection, create_engine, event, make_url
from sqlalchemy.orm import Session

BUSY_TIMEOUT_SECONDS = 60


def database_url(location: str) -> URL:
    """From a file's path or a URL."""
    if "://" not in location:
        return URL.create("sqlite", database=str(Path(location).expanduser().absolute()))
    url = make_url(location)
    is_postgresql = url.drivername in ("postgres", "postgresql")
    return url.set(drivername="postgresql+psycopg") if is_postgresql else url


class Database:
    def __init__(self, url: URL) -> None:
        self.url = url
        self.is_sqlite = url.get_backend_name() == "sqlite"
        self.engine = create_engine(
            url, pool_size=10, max_overflow=40, pool_pre_ping=not self.is_sqlite
        )
        self._turn: AbstractContextManager[object] = nullcontext()
        if self.is_sqlite:
            event.listen(self.engine, "connect", _configure_sqlite)
            event.listen(self.engine, "begin", _begin_sqlite)
            self._readers = self.engine
            self._writers = self.engine.execution_options(writes=True)
            # SQLite makes a waiting writer sleep and try again; a lock wakes it at once.
            self._turn = threading.Lock()
        else:
            self._readers = self.engine.execution_options(isolation_level="REPEATABLE READ")
            self._writers = self.engine

    @contextmanager
    def read(self) -> Iterator[Session]:
        """One snapshot."""
        with Session(self._readers, expire_on_commit=False) as session:
            yield session

    @contextmanager
    def write(self) -> Iterator[Session]:
        """One transaction, durable by the time that the block ends."""
        with self._turn, Session(self._writers, expire_on_commit=False) as session, session.begin():
            yield session


def _configure_sqlite(connection: sqlite3.Connection, _: object) -> None:
    connection.isolation_level = None  # transactions begin in _begin_sqlite alone
    connection.execute(f"PRAGMA busy_timeout = {BUSY_TIMEOUT_SECONDS * 1000}")
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA synchronous = FULL")


def _begin_sqlite(connection: Connection) -> None:
    writes = connection.get_execution_options().get("writes")
    connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")
