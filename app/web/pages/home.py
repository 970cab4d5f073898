"""The list of corpora."""

from fastapi import APIRouter, Response

from app.services.corpora import list_corpora
from app.web.access import CurrentWorkspace, Someone
from app.web.page import CurrentPage

router = APIRouter()


@router.get("/")
def home(page: CurrentPage, workspace: CurrentWorkspace, person: Someone) -> Response:
    return page.render("home.html", corpora=list_corpora(workspace, person))
