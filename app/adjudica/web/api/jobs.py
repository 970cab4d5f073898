"""Following and cancelling background jobs."""

from contextlib import suppress
from typing import Any

from fastapi import APIRouter

from adjudica.corpus.errors import NotFound
from adjudica.web.access import CurrentWorkspace, Someone
from adjudica.web.jobs import shown_job

router = APIRouter(tags=["jobs"])


@router.get("/jobs/{job}")
def progress(job: str, workspace: CurrentWorkspace, person: Someone) -> dict[str, Any]:
    found = shown_job(workspace.jobs.find(person.id, job))
    return {name: getattr(found, name) for name in ("title", "state", "share", "message", "result")}


@router.delete("/jobs/{job}")
def cancel(job: str, workspace: CurrentWorkspace, person: Someone) -> dict[str, str]:
    workspace.jobs.cancel(person.id, job)
    return {"message": "Cancelling."}


@router.delete("/tasks/{task}")
def cancel_task(task: str, workspace: CurrentWorkspace, person: Someone) -> dict[str, str]:
    """Stop what a 202 response said was being computed, unless it has ended already."""
    with suppress(NotFound):
        workspace.jobs.cancel(person.id, task)
    return {"message": "Cancelled."}
