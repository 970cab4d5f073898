"""Connections and transactions."""

import errno
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zlib import crc32

from sqlalchemy import URL, Connection, Engine, create_engine, event, func, make_url, select
from sqlalchemy.exc import DataError, DBAPIError, IntegrityError, ProgrammingError
from sqlalchemy.exc import TimeoutError as NoFreeConnection
from sqlalchemy.orm import Session

from adjudica.corpus.errors import Refused

BUSY_TIMEOUT_SECONDS = 60
CONNECT_TIMEOUT_SECONDS = 10
MOST_POSTGRESQL_CONNECTIONS = 20
"""Of one process. A stock server takes 100 in all."""
PROGRAM_LIMIT_EXCEEDED = "54000"
"""PostgreSQL's code for a value that is too large, as for an index."""


class Unavailable(OSError):
    """The database is out of reach or full. The transaction was done whole or not at all."""

    def __init__(self, cause: object) -> None:
        self.cause = str(cause).partition("\n")[0]
        advice = "Check that it can be reached, and that its disk is not full."
        super().__init__(errno.EIO, f"The database failed: {self.cause}. {advice}")


def database_url(location: str) -> URL:
    """From a file's path or a URL."""
    if "://" not in location:
        return URL.create("sqlite", database=str(Path(location).expanduser().absolute()))
    url = make_url(location)
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() == "sqlite" and url.database:
        return database_url(url.database)
    raise Refused("--db takes the path of a SQLite file, or postgresql://USER@HOST/DATABASE.")


class Database:
    def __init__(self, url: URL) -> None:
        self.url = url
        self.is_sqlite = url.get_backend_name() == "sqlite"
        self._writer_locks: dict[str | None, threading.Lock] = {}
        if self.is_sqlite:
            self.engine = self._readers = self._autocommit = _sqlite_engine(url)
            self._writers: Engine = self.engine.execution_options(writes=True)
        else:
            self.engine = self._writers = _postgresql_engine(url)
            self._readers = self.engine.execution_options(isolation_level="REPEATABLE READ")
            self._autocommit = self.engine.execution_options(isolation_level="AUTOCOMMIT")

    @contextmanager
    def read(self) -> Iterator[Session]:
        """A transaction whose queries all see one snapshot."""
        with _translating_errors(), Session(self._readers, expire_on_commit=False) as session:
            yield session

    @contextmanager
    def ask(self) -> Iterator[Session]:
        """For a single query: it spares PostgreSQL the round trips of a transaction."""
        with _translating_errors(), Session(self._autocommit) as session:
            yield session

    @contextmanager
    def write(self, lock: str | None = None) -> Iterator[Session]:
        """One transaction, durable by the time that the block ends.

        Those that name the same `lock` never overlap, in whatever processes they run.
        """
        with (
            _translating_errors(),
            self._writer_lock(lock),
            Session(self._writers, expire_on_commit=False) as session,
            session.begin(),
        ):
            if lock:
                take_lock(session, lock)
            yield session

    def close(self) -> None:
        self.engine.dispose()

    def _writer_lock(self, lock: str | None) -> threading.Lock:
        """This process's writers queue on it, so that they hold no connection while they wait.

        SQLite has one lock for all writers, and would have them sleep and try again.
        """
        if self.is_sqlite:
            lock = None
        elif lock is None:
            return threading.Lock()
        return self._writer_locks.setdefault(lock, threading.Lock())


def take_lock(session: Session, name: str) -> None:
    """Hold a named lock until the transaction ends. In SQLite a writer already holds them all."""
    if session.get_bind().dialect.name == "postgresql":
        session.execute(select(func.pg_advisory_xact_lock(crc32(name.encode()))))


@contextmanager
def _translating_errors() -> Iterator[None]:
    try:
        yield
    except NoFreeConnection as error:
        raise Unavailable("all connections are busy") from error
    except (IntegrityError, ProgrammingError):  # the statement's fault
        raise
    except DBAPIError as error:
        sqlstate = getattr(error.orig, "sqlstate", None)
        if isinstance(error, DataError) or sqlstate == PROGRAM_LIMIT_EXCEEDED:
            raise Refused("This holds a value that the database cannot store.") from error
        raise Unavailable(error.orig) from error


def _postgresql_engine(url: URL) -> Engine:
    return create_engine(
        url,
        # A writer that has waited for a lock must see what its holder wrote.
        isolation_level="READ COMMITTED",
        pool_size=MOST_POSTGRESQL_CONNECTIONS,
        max_overflow=0,
        pool_pre_ping=True,
        connect_args={"client_encoding": "utf8", "connect_timeout": CONNECT_TIMEOUT_SECONDS},
    )


def _sqlite_engine(url: URL) -> Engine:
    engine = create_engine(url, pool_size=10, max_overflow=40)
    # Many rows in one statement: the driver gives up the interpreter for each statement, and on a
    # busy server waits long to get it back, all the while holding the database's lock.
    engine.dialect.use_insertmanyvalues_wo_returning = True
    event.listen(engine, "connect", _configure_sqlite)
    event.listen(engine, "begin", _begin_sqlite)
    return engine


def _configure_sqlite(connection: sqlite3.Connection, _: object) -> None:
    connection.isolation_level = None  # transactions begin in _begin_sqlite alone
    connection.execute(f"PRAGMA busy_timeout = {BUSY_TIMEOUT_SECONDS * 1000}")
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA synchronous = FULL")


def _begin_sqlite(connection: Connection) -> None:
    writes = connection.get_execution_options().get("writes")
    connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")
