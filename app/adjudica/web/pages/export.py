"""The choice of downloads."""

from fastapi import APIRouter, Response

from adjudica.services.exports.exporting import changed_files
from adjudica.web.access import Adjudicator
from adjudica.web.page import CurrentPage
from adjudica.web.urls import CORPUS

router = APIRouter()


@router.get(CORPUS + "/export")
def export(corpus: Adjudicator, page: CurrentPage) -> Response:
    return page.render("export.html", files=changed_files(corpus))
