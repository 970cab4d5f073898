"""Downloads of a corpus and of what was decided about it."""

from pathlib import PurePosixPath

from fastapi import APIRouter, Response

from adjudica.services.exports.exporting import export_file, export_patch, export_zip
from adjudica.services.exports.reports import changes_report, verdicts_report
from adjudica.web.access import Adjudicator
from adjudica.web.downloads import download, table_download
from adjudica.web.urls import CORPUS

router = APIRouter(prefix=CORPUS + "/export", tags=["exports"])


@router.get("/file")
def one_file(corpus: Adjudicator, path: str) -> Response:
    return download(export_file(corpus, path), PurePosixPath(path).name)


@router.get("/zip")
def all_files(corpus: Adjudicator) -> Response:
    return download(export_zip(corpus), f"{corpus.name}.zip", "application/zip")


@router.get("/patch")
def patch(corpus: Adjudicator) -> Response:
    return download(export_patch(corpus), f"{corpus.name}.patch")


@router.get("/verdicts.tsv")
def verdicts(corpus: Adjudicator) -> Response:
    return table_download(verdicts_report(corpus), f"{corpus.name}-verdicts.tsv")


@router.get("/changes.tsv")
def changes(corpus: Adjudicator) -> Response:
    return table_download(changes_report(corpus), f"{corpus.name}-changes.tsv")
