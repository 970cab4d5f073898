"""The database row of a job that writes, and the file lock that shows that the job is alive.

The system releases the lock when the job's process ends, however it ends. So an unfinished row
whose lock is free belongs to a job that has died.
"""

import time
from contextlib import suppress
from datetime import timedelta
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from sqlalchemy import delete, update

from adjudica.corpus.errors import NotFound
from adjudica.store import models
from adjudica.store.database import Database, Unavailable

REPORT_EVERY_SECONDS = 0.3
KEPT_FOR = timedelta(days=1)
WHOLE_OR_NOT_AT_ALL = "It was done whole or not at all: look at the corpus before you try again."
"""A job can fail between its last commit and the record of its end."""


class State(StrEnum):
    RUNNING = "running"
    CANCELLING = "cancelling"
    DONE = "done"
    FAILED = "failed"


class JobRecord:
    def __init__(self, database: Database, lock_folder: Path, owner: int, job_id: str) -> None:
        self._database, self._folder, self._owner, self._id = database, lock_folder, owner, job_id
        self._reported_at = time.monotonic()

    @cached_property
    def _lock(self) -> FileLock:
        """A request's thread acquires it, and the job's thread releases it."""
        return FileLock(self._folder / self._id, timeout=0, thread_local=False)

    def create(self, title: str) -> None:
        """Also deletes the records that are too old to matter."""
        row = models.Job(id=self._id, user_id=self._owner, title=title, state=State.RUNNING)
        old = delete(models.Job).where(models.Job.touched_at < models.now() - KEPT_FOR)
        self._lock.acquire()
        try:
            with self._database.write() as session:
                for old_id in session.scalars(old.returning(models.Job.id)).all():
                    (self._folder / old_id).unlink(missing_ok=True)
                session.add(row)
        except BaseException:
            self._lock.release()
            (self._folder / self._id).unlink(missing_ok=True)
            raise

    def report(self, share: float) -> str | None:
        """Store the share now and then. If it does, it returns the stored state."""
        if time.monotonic() < self._reported_at + REPORT_EVERY_SECONDS:
            return None
        self._reported_at = time.monotonic()
        return self._update(share=share)

    def finish(self, state: State, share: float, message: str, result: dict[str, Any]) -> None:
        try:
            with suppress(Unavailable):  # then `load` finds that the job has died
                self._update(state=state, share=share, message=message, result=result)
        finally:
            self._lock.release()

    def load(self) -> models.Job:
        row = self._row()
        if row.state in (State.RUNNING, State.CANCELLING):
            with suppress(Timeout), self._lock:
                row = self._row()  # it may have finished just now
                if row.state in (State.RUNNING, State.CANCELLING):
                    cause = "The server was stopped, or could not write to its database."
                    row.state, row.message = State.FAILED, f"{cause} {WHOLE_OR_NOT_AT_ALL}"
        return row

    def cancel(self) -> None:
        running = update(models.Job).filter_by(id=self._row().id, state=State.RUNNING)
        with self._database.write() as session:
            session.execute(running.values(state=State.CANCELLING))

    def _row(self) -> models.Job:
        with self._database.read() as session:
            row = session.get(models.Job, self._id)
        if row is None or row.user_id != self._owner:
            raise NotFound("There is no such job.")
        return row

    def _update(self, **values: object) -> str | None:
        own = update(models.Job).filter_by(id=self._id).values(touched_at=models.now(), **values)
        with self._database.write() as session:
            return session.scalar(own.returning(models.Job.state))
