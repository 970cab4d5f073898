"""Updating a corpus from an upload, and the decisions file."""

from dataclasses import replace
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Response

from adjudica.corpus.progress import Progress, part_of
from adjudica.formats.base import ReadOptions
from adjudica.services.checks.reviewed import decisions_file
from adjudica.services.imports.uploads import discard_upload
from adjudica.services.updates.report import Report, outcomes_table
from adjudica.services.updates.update import (
    preview_upload,
    stored_report,
    update_corpus,
    uploaded_update,
)
from adjudica.web.access import Adjudicator
from adjudica.web.downloads import download, table_download
from adjudica.web.reading import AskedReading, ReadingBody
from adjudica.web.urls import CORPUS, corpus_url

router = APIRouter(prefix=CORPUS, tags=["updates"])


async def _reading(options: AskedReading, encoding: str = "") -> ReadOptions:
    """No encoding means the corpus's own."""
    return replace(options, encoding=encoding)


UpdateReading = Annotated[ReadOptions, Depends(_reading)]


class UpdateBody(ReadingBody):
    upload: str
    encoding: str = ""
    force: bool = False
    """Go on in spite of the preview's `doubts`."""


@router.get("/update/{upload}")
def preview(corpus: Adjudicator, upload: str, options: UpdateReading) -> Report:
    return preview_upload(corpus, upload, options)


@router.post("/updates", status_code=202)
def start_update(corpus: Adjudicator, body: UpdateBody) -> dict[str, str]:
    """The job's result has the `action` of the report, or null if the files are not new."""

    def work(progress: Progress) -> dict[str, Any]:
        options = replace(body.options(), encoding=body.encoding)
        new = uploaded_update(corpus, body.upload, options, part_of(progress, 0, 0.2))
        _, action = update_corpus(
            corpus, new.files, part_of(progress, 0.2, 1), skipped=new.skipped, force=body.force
        )
        discard_upload(corpus.workspace, body.upload)
        if action is None:
            return {"action": None, "url": corpus_url(corpus.name)}
        return {"action": action.id, "url": corpus_url(corpus.name, "updates", action.id)}

    job = corpus.workspace.jobs.start(corpus.person.id, f"Updating {corpus.name}", work)
    return {"job": job.id, "url": f"/jobs/{job.id}"}


@router.get("/updates/{action}")
def report(corpus: Adjudicator, action: int) -> Report:
    return stored_report(corpus, action)[0]


@router.get("/updates/{action}/outcomes.tsv")
def outcomes(corpus: Adjudicator, action: int) -> Response:
    table = outcomes_table(stored_report(corpus, action)[0])
    return table_download(table, f"{corpus.name}-update-{action}.tsv")


@router.get("/export/decisions", tags=["exports"])
def decisions(corpus: Adjudicator) -> Response:
    """For `adjudica check --decisions`."""
    return download(decisions_file(corpus), "decisions.jsonl")
