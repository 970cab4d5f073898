"""Choosing files, previewing them, and watching the import."""

from pathlib import PurePosixPath

from fastapi import APIRouter, Response

from adjudica.corpus.errors import Refused
from adjudica.formats.registry import all_formats
from adjudica.services.imports.importing import preview_import
from adjudica.services.imports.uploads import uploaded_files, uploaded_names
from adjudica.web.access import Administrator, CurrentWorkspace, Someone
from adjudica.web.page import CurrentPage
from adjudica.web.reading import AskedReading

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
    return page.render("job.html", job=workspace.jobs.find(person.id, job))
