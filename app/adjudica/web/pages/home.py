"""The list of corpora, and how one's own imports and updates are going."""

from fastapi import APIRouter, Response

from adjudica.services.corpora import list_corpora
from adjudica.web.access import CurrentWorkspace, Someone
from adjudica.web.jobs import shown_job
from adjudica.web.page import CurrentPage

router = APIRouter()


@router.get("/")
def home(page: CurrentPage, workspace: CurrentWorkspace, person: Someone) -> Response:
    # Jobs first: one that is done by now then has its corpus in the list.
    jobs = [shown_job(job) for job in workspace.jobs.recent(person.id)]
    return page.render("home.html", jobs=jobs, corpora=list_corpora(workspace, person))
