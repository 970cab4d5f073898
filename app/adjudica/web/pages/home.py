"""The list of corpora."""

from fastapi import APIRouter, Response

from adjudica.services.corpora import list_corpora
from adjudica.web.access import CurrentWorkspace, Someone
from adjudica.web.page import CurrentPage

router = APIRouter()


@router.get("/")
def home(page: CurrentPage, workspace: CurrentWorkspace, person: Someone) -> Response:
    return page.render("home.html", corpora=list_corpora(workspace, person))
