"""The people of a corpus, and how far their verdicts agree."""

from fastapi import APIRouter, Response

from adjudica.agreement.measures import MEASURES
from adjudica.services.team.accounts import list_accounts
from adjudica.services.team.invitations import open_invitations
from adjudica.services.team.reviewer_agreement import compare_reviewers
from adjudica.services.team.roles import CORPUS_ROLES, team_of
from adjudica.web.access import Adjudicator, Viewer
from adjudica.web.page import CurrentPage
from adjudica.web.parameters import AskedView, PageNumber, counting_query
from adjudica.web.urls import CORPUS, LAYER

router = APIRouter()

DISAGREEMENTS_IN_A_PAGE = 50


@router.get(CORPUS + "/team")
def team(corpus: Adjudicator, page: CurrentPage) -> Response:
    is_admin = corpus.person.is_admin
    return page.render(
        "team.html",
        roles={member.name: str(member.role) for member in team_of(corpus)},
        choices=list(CORPUS_ROLES),
        accounts=list_accounts(corpus.workspace) if is_admin else [],
        invitations=open_invitations(corpus) if is_admin else [],
    )


@router.get(LAYER + "/reviewers")
def reviewers(
    corpus: Viewer, layer: str, view: AskedView, screen: CurrentPage, page: PageNumber = 1
) -> Response:
    return screen.render(
        "reviewers.html",
        layer=layer,
        comparison=compare_reviewers(corpus, layer),
        measures=MEASURES,
        number=page,
        size=DISAGREEMENTS_IN_A_PAGE,
        counting_query=counting_query(view),
    )
