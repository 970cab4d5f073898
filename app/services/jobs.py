"""Long work that writes: it runs in a thread, and any server process can show or cancel it."""

import logging
import threading
import time
from collections.abc import Callable
from datetime import timedelta
from enum import StrEnum
from typing import Any

from sqlalchemy import delete

from app.corpus.errors import NotFound, UserError
from app.corpus.progress import Progress
from app.services.background import Cancelled
from app.services.corpora import Person
from app.services.workspace import Workspace
from app.store.models import Job, now

REPORT_EVERY_SECONDS = 0.3
SILENT_FOR_TOO_LONG = timedelta(minutes=2)
KEPT_FOR = timedelta(days=1)

Work = Callable[[Progress], dict[str, Any]]
"""Returns what the job's owner is told. `url` is the page to go on to."""


class State(StrEnum):
    RUNNING = "running"
    CANCELLING = "cancelling"
    DONE = "done"
    FAILED = "failed"


def start_job(workspace: Workspace, person: Person, title: str, work: Work) -> Job:
    job = Job(user_id=person.id, title=title, state=State.RUNNING)
    with workspace.database.write() as session:
        session.execute(delete(Job).where(Job.touched_at < now() - KEPT_FOR))
        session.add(job)
    threading.Thread(target=_carry_out, args=(workspace, job.id, work), daemon=True).start()
    return job


def find_job(workspace: Workspace, person: Person, job_id: str) -> Job:
    with workspace.database.read() as session:
        job = session.get(Job, job_id)
    if job is None or job.user_id != person.id:
        raise NotFound("There is no such job.")
    unfinished = job.state in (State.RUNNING, State.CANCELLING)
    if unfinished and job.touched_at < now() - SILENT_FOR_TOO_LONG:
        job.state, job.message = State.FAILED, "The server stopped before this was finished."
    return job


def cancel_job(workspace: Workspace, person: Person, job_id: str) -> None:
    find_job(workspace, person, job_id)
    with workspace.database.write() as session:
        job = session.get_one(Job, job_id, with_for_update=True)
        if job.state == State.RUNNING:
            job.state = State.CANCELLING


def _carry_out(workspace: Workspace, job_id: str, work: Work) -> None:
    reported = time.monotonic()

    def report(share: float) -> None:
        nonlocal reported
        if time.monotonic() > reported + REPORT_EVERY_SECONDS:
            reported = time.monotonic()
            if _record(workspace, job_id, share=share).state == State.CANCELLING:
                raise Cancelled

    try:
        result = work(report)
    except UserError as error:
        _record(workspace, job_id, state=State.FAILED, message=str(error))
    except Exception:
        logging.getLogger(__name__).exception("A job failed")
        message = "This failed, and nothing was changed. The server's log has the cause."
        _record(workspace, job_id, state=State.FAILED, message=message)
    else:
        _record(workspace, job_id, state=State.DONE, share=1.0, result=result)


def _record(workspace: Workspace, job_id: str, **values: object) -> Job:
    with workspace.database.write() as session:
        job = session.get_one(Job, job_id, with_for_update=True)
        for name, value in (values | {"touched_at": now()}).items():
            setattr(job, name, value)
    return job
