"""Following and cancelling long work."""

from typing import Any

from fastapi import APIRouter

from adjudica.services.runtime.job_records import cancel_job, find_job
from adjudica.web.access import CurrentWorkspace, Someone

router = APIRouter(tags=["jobs"])


@router.get("/jobs/{job}")
def progress(job: str, workspace: CurrentWorkspace, person: Someone) -> dict[str, Any]:
    found = find_job(workspace, person, job)
    return {name: getattr(found, name) for name in ("title", "state", "share", "message", "result")}


@router.delete("/jobs/{job}")
def cancel(job: str, workspace: CurrentWorkspace, person: Someone) -> dict[str, str]:
    cancel_job(workspace, person, job)
    return {"message": "Cancelling."}


@router.delete("/tasks/{task}")
def cancel_task(task: str, workspace: CurrentWorkspace, _: Someone) -> dict[str, str]:
    """Stop what a 202 response said was being computed."""
    workspace.background.cancel(task)
    return {"message": "Cancelled."}
