"""Choosing files, previewing them, and watching the import."""

from pathlib import PurePosixPath

from fastapi import APIRouter, Response

from app.corpus.errors import Refused
from app.formats.registry import all_formats
from app.services.jobs import find_job
from app.services.transfer.importing import preview_import
from app.services.transfer.uploads import uploaded_files, uploaded_names
from app.web.access import Administrator, CurrentWorkspace, Someone
from app.web.page import CurrentPage
from app.web.reading import AskedReading

router = APIRouter()


@router.get("/import")
def choose_files(page: CurrentPage, _: Administrator) -> Response:
    return page.render("import.html", formats=all_formats())


@router.get("/import/{upload}")
def preview(
    upload: str,
    options: AskedReading,
    page: CurrentPage,
    workspace: CurrentWorkspace,
    _: Administrator,
    name: str = "",
) -> Response:
    first = PurePosixPath(uploaded_names(workspace, upload)[0])
    found, refusal = None, None
    try:
        found = preview_import(uploaded_files(workspace, upload), options)
    except Refused as error:
        refusal = str(error)
    return page.render(
        "import_preview.html",
        upload=upload,
        name=name or (first.parts[0] if len(first.parts) > 1 else first.stem),
        options=options,
        formats=all_formats(),
        preview=found,
        refusal=refusal,
    )


@router.get("/jobs/{job}")
def job_progress(
    job: str, page: CurrentPage, workspace: CurrentWorkspace, person: Someone
) -> Response:
    return page.render("job.html", job=find_job(workspace, person, job))
