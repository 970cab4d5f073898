"""A corpus's settings."""

from fastapi import APIRouter, Response

from app.web.access import Adjudicator
from app.web.page import CurrentPage
from app.web.urls import CORPUS

router = APIRouter()


@router.get(CORPUS + "/settings")
def settings(corpus: Adjudicator, page: CurrentPage) -> Response:
    return page.render("settings.html")
