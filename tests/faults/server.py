"""`adjudica serve` as a process that can be halted in mid-write, and the faults that befall it."""

import multiprocessing
import pkgutil
import resource
import sqlite3
import time
import webbrowser
from contextlib import closing, suppress
from ctypes import Structure, c_char, c_int
from pathlib import Path

import httpx
from sqlalchemy import Engine, NullPool, create_engine, event
from sqlalchemy.orm import Session

from adjudica import formats, web
from adjudica.cli.main import main
from adjudica.services.imports import editions
from adjudica.store.database import database_url

BLOCKS_IN_A_BATCH = 100
"""So that a small corpus, too, is written in many transactions."""
NAMES = [
    module.name
    for package in (web, formats)
    for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
]

# Servers are forked from a process that has only imported the code, which saves seconds each.
FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload([__name__, "uvicorn", *NAMES])


class Tally(Structure):
    """A step is a statement that writes, or a commit.

    After step `halt_at`, the server says where it has `halted`, and waits until `halt_at` changes.
    """

    _fields_ = (
        ("statements", c_int),
        ("steps", c_int),
        ("halt_at", c_int),
        ("halted", c_char * 32),
    )


class Server:
    def __init__(self, db):
        self.db = db

    def start(self):
        self.tally = FORKS.RawValue(Tally)
        address, far_end = FORKS.Pipe(duplex=False)
        self.process = FORKS.Process(
            target=_serve, args=(self.db, far_end, self.tally), daemon=True
        )
        self.process.start()
        far_end.close()
        self.client = httpx.Client(
            base_url=address.recv(), timeout=120, trust_env=False, verify=False
        )

    def kill(self):
        self.process.kill()
        self.process.join()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.kill()
        self.client.close()


def _serve(db, address, tally):
    def step(name):
        tally.steps = number = tally.steps + 1
        while number == tally.halt_at:
            tally.halted = name
            time.sleep(0.005)
        tally.halted = b""

    @event.listens_for(Engine, "after_cursor_execute")
    def after_statement(connection, cursor, statement, *_):
        tally.statements += 1
        if statement.startswith(("INSERT", "UPDATE", "DELETE")):
            step(b"in a transaction")

    event.listen(Session, "after_commit", lambda session: step(b"just after a commit"))
    editions.BLOCKS_IN_A_BATCH = BLOCKS_IN_A_BATCH
    webbrowser.open = address.send
    main(["serve", "--port", "0", "--db", db])


class Kill:
    def strike(self, server):
        server.kill()

    def mend(self, server):
        server.client.close()
        server.start()


class FailingWrites:
    """As on a full disk, but without the right to mount one: no write to a file succeeds."""

    def strike(self, server):
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))

    def mend(self, server):
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)


class FullDisk:
    """Really fills the small file system that holds the database."""

    def strike(self, server):
        with suppress(OSError), Path(f"{server.db}-ballast").open("wb", buffering=0) as ballast:
            while ballast.write(bytes(1 << 20)):
                pass

    def mend(self, server):
        Path(f"{server.db}-ballast").unlink()
        # A log that has once grown is used again, and would hide the next strike.
        with closing(sqlite3.connect(server.db, timeout=60)) as connection:
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")


class DroppedConnections:
    def strike(self, server):
        drop_connections(server.db)

    def mend(self, server):
        """The server must connect again by itself."""


def drop_connections(db):
    """Of this one PostgreSQL database."""
    with create_engine(database_url(db), poolclass=NullPool).connect() as connection:
        connection.exec_driver_sql(
            "SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity"  # waits for their end
            " WHERE datname = current_database() AND pid <> pg_backend_pid()"
        )
