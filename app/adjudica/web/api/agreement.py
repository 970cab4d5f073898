"""Importing several annotations of one text, and measuring their agreement."""

from typing import Any

from fastapi import APIRouter
from pydantic import field_validator

from adjudica.corpus.errors import Refused
from adjudica.corpus.progress import Progress, part_of
from adjudica.formats.files import open_files
from adjudica.services.adjudication.annotations import import_annotations, layers_to_compare
from adjudica.services.adjudication.report import findings
from adjudica.services.corpora import check_new_name
from adjudica.services.imports.uploads import discard_upload, uploaded_files
from adjudica.web.access import Administrator, CurrentWorkspace, Viewer
from adjudica.web.comparing import AskedComparison
from adjudica.web.reading import ReadingBody
from adjudica.web.urls import CORPUS, corpus_url

router = APIRouter(tags=["agreement"])


class AnnotationsBody(ReadingBody):
    """An upload and a name for each annotator. The corpus starts as a copy of the first."""

    name: str
    uploads: list[str]
    annotators: list[str]

    @field_validator("columns", mode="before")
    @classmethod
    def _from_one_field(cls, columns: object) -> object:
        if not isinstance(columns, str):
            return columns
        return columns.split(",") if columns.strip() else ()


@router.post("/annotations", status_code=202)
def start_import(
    body: AnnotationsBody, workspace: CurrentWorkspace, person: Administrator
) -> dict[str, str]:
    if len(body.uploads) != len(body.annotators):
        raise Refused("Give one name in 'annotators' for each of the 'uploads'.")
    with workspace.database.read() as session:
        check_new_name(session, body.name)

    def work(progress: Progress) -> dict[str, Any]:
        annotations = []
        for annotator, upload in zip(body.annotators, body.uploads, strict=True):
            files = open_files(uploaded_files(workspace, upload), body.options()).files
            annotations.append((annotator.strip(), files))
            progress(0.2 * len(annotations) / len(body.uploads))
        corpus = import_annotations(workspace, body.name, annotations, part_of(progress, 0.2, 1))
        for upload in set(body.uploads):
            discard_upload(workspace, upload)
        return {"url": corpus_url(corpus.name, "agreement")}

    job = workspace.jobs.start(person.id, f"Importing {body.name}", work)
    return {"job": job.id, "url": f"/jobs/{job.id}"}


@router.get(CORPUS + "/agreement/layers")
def comparable_layers(corpus: Viewer) -> dict[str, list[str]]:
    return {"items": layers_to_compare(corpus)}


@router.get(CORPUS + "/agreement")
def report(corpus: Viewer, comparison: AskedComparison) -> dict[str, Any]:
    """An undefined measure has a null `value`, and its `reading` says why."""
    found = findings(corpus, comparison)
    tables = {"confusion": found.confusion.to_dicts(), "unaligned": found.unaligned.to_dicts()}
    return vars(found) | tables
