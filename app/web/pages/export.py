"""The choice of downloads."""

from fastapi import APIRouter, Response

from app.services.transfer.exporting import changed_files
from app.web.access import Adjudicator
from app.web.page import CurrentPage
from app.web.urls import CORPUS

router = APIRouter()


@router.get(CORPUS + "/export")
def export(corpus: Adjudicator, page: CurrentPage) -> Response:
    return page.render("export.html", files=changed_files(corpus))
