"""Long work that writes: it runs in a thread, and any server process can show or cancel it."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from datetime import timedelta
from enum import StrEnum
from pathlib import Path
from typing import Any
from uuid import uuid4

from sqlalchemy import delete

from adjudica.corpus.errors import NotFound, UserError
from adjudica.corpus.progress import Progress
from adjudica.services.corpora import Person
from adjudica.services.runtime.jobs import Cancelled
from adjudica.services.workspace import Workspace
from adjudica.store.database import Unavailable
from adjudica.store.models import Job, now
from adjudica.store.signs_of_life import is_alive, sign_of_life

REPORT_EVERY_SECONDS = 0.3
KEPT_FOR = timedelta(days=1)
WHOLE_OR_NOT_AT_ALL = "It was done whole or not at all: look at the corpus before you try again."
"""A job can fail between its last commit and the record of its end."""

Work = Callable[[Progress], dict[str, Any]]
"""Returns what the job's owner is told. `url` is the page to go on to."""


class State(StrEnum):
    RUNNING = "running"
    CANCELLING = "cancelling"
    DONE = "done"
    FAILED = "failed"


UNFINISHED = (State.RUNNING, State.CANCELLING)


def start_job(workspace: Workspace, person: Person, title: str, work: Work) -> Job:
    job = Job(id=uuid4().hex, user_id=person.id, title=title, state=State.RUNNING)
    with ExitStack() as life:
        life.enter_context(sign_of_life(_sign(workspace, job.id)))
        with workspace.database.write() as session:
            old = delete(Job).where(Job.touched_at < now() - KEPT_FOR)
            for old_id in session.scalars(old.returning(Job.id)).all():
                _sign(workspace, old_id).unlink(missing_ok=True)
            session.add(job)
        arguments = (workspace, job.id, work, life.pop_all())
    threading.Thread(target=_carry_out, args=arguments, daemon=True).start()
    return job


def find_job(workspace: Workspace, person: Person, job_id: str) -> Job:
    job = _stored(workspace, person, job_id)
    if job.state in UNFINISHED and not is_alive(_sign(workspace, job.id)):
        job = _stored(workspace, person, job_id)  # it may have finished just now
        if job.state in UNFINISHED:
            cause = "The server was stopped, or could not write to its database."
            job.state, job.message = State.FAILED, f"{cause} {WHOLE_OR_NOT_AT_ALL}"
    return job


def cancel_job(workspace: Workspace, person: Person, job_id: str) -> None:
    find_job(workspace, person, job_id)
    with workspace.database.write() as session:
        job = session.get_one(Job, job_id, with_for_update=True)
        if job.state == State.RUNNING:
            job.state = State.CANCELLING


def _stored(workspace: Workspace, person: Person, job_id: str) -> Job:
    with workspace.database.read() as session:
        job = session.get(Job, job_id)
    if job is None or job.user_id != person.id:
        raise NotFound("There is no such job.")
    return job


def _sign(workspace: Workspace, job_id: str) -> Path:
    return workspace.folder / "jobs" / job_id


def _carry_out(workspace: Workspace, job_id: str, work: Work, life: ExitStack) -> None:
    reported = time.monotonic()

    def report(share: float) -> None:
        nonlocal reported
        if time.monotonic() > reported + REPORT_EVERY_SECONDS:
            reported = time.monotonic()
            if _record(workspace, job_id, share=share).state == State.CANCELLING:
                raise Cancelled

    with life, suppress(Unavailable):
        _record(workspace, job_id, **_ending(work, report))


def _ending(work: Work, report: Progress) -> dict[str, object]:
    try:
        return {"state": State.DONE, "share": 1.0, "result": work(report)}
    except UserError as error:
        message = str(error)
    except OSError as error:
        logging.getLogger(__name__).error("A job failed: %s", error)
        message = f"The database or the disk failed. {WHOLE_OR_NOT_AT_ALL}"
    except Exception:
        logging.getLogger(__name__).exception("A job failed")
        message = f"This failed; the server's log has the cause. {WHOLE_OR_NOT_AT_ALL}"
    return {"state": State.FAILED, "message": message}


def _record(workspace: Workspace, job_id: str, **values: object) -> Job:
    with workspace.database.write() as session:
        job = session.get_one(Job, job_id, with_for_update=True)
        for name, value in (values | {"touched_at": now()}).items():
            setattr(job, name, value)
    return job
