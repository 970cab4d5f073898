"""The people of a corpus: their roles, their invitations, and how they review together."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Request, Response

from adjudica.corpus.errors import Refused
from adjudica.services.team import invitations
from adjudica.services.team.logins import log_in
from adjudica.services.team.reviewer_agreement import ReviewerAgreement, compare_reviewers
from adjudica.services.team.roles import (
    CORPUS_ROLES,
    arrange_review,
    describe_review,
    set_role,
    set_share,
    sharers,
    team_of,
)
from adjudica.web.access import Adjudicator, CurrentWorkspace, Owner, Viewer, Visitor
from adjudica.web.credentials import address_of, keep_login, site_of
from adjudica.web.parameters import Blank, Body
from adjudica.web.urls import CORPUS, LAYER, corpus_url

router = APIRouter(tags=["team"])

RoleName = Literal["viewer", "reviewer", "adjudicator"]


class Arrangement(Body):
    blind: bool | None = None
    shared_among: list[str] | None = None


class RoleChange(Body):
    role: Annotated[RoleName | None, Blank]


class ShareChange(Body):
    has_share: bool


class NewInvitation(Body):
    role: RoleName


class Newcomer(Body):
    name: str
    password: str


@router.get(CORPUS + "/team")
def team(corpus: Viewer) -> dict[str, Any]:
    roles = {member.name: str(member.role) for member in team_of(corpus)}
    return {"roles": roles, "blind": corpus.settings.blind, "shared_among": sharers(corpus)}


@router.patch(CORPUS + "/team")
def arrange(corpus: Adjudicator, body: Arrangement) -> dict[str, str]:
    settings = arrange_review(corpus, body.blind, body.shared_among)
    return {"message": describe_review(settings)}


@router.put(CORPUS + "/team/{account}")
def give_role(corpus: Owner, account: str, body: RoleChange) -> dict[str, str]:
    """A null role takes the corpus away from them."""
    set_role(corpus, account, CORPUS_ROLES[body.role] if body.role else None)
    return {"message": f"The role of {account} is now: {body.role or 'none'}."}


@router.put(CORPUS + "/team/{account}/share")
def give_share(corpus: Adjudicator, account: str, body: ShareChange) -> dict[str, str]:
    return {"message": describe_review(set_share(corpus, account, body.has_share))}


@router.get(LAYER + "/reviewers")
def reviewers(corpus: Viewer, layer: str) -> ReviewerAgreement:
    """Their agreement, and their disagreements."""
    return compare_reviewers(corpus, layer)


@router.get(CORPUS + "/invitations")
def open_invitations(corpus: Owner) -> dict[str, list[invitations.Offer]]:
    return {"items": invitations.open_invitations(corpus)}


@router.post(CORPUS + "/invitations", status_code=201)
def invite(corpus: Owner, body: NewInvitation, request: Request) -> dict[str, str]:
    secret = invitations.invite(corpus, CORPUS_ROLES[body.role])
    origin = site_of(request).url or str(request.base_url).removesuffix("/")
    return {"link": f"{origin}/invitations/{secret}"}


@router.delete(CORPUS + "/invitations/{invitation}")
def withdraw(corpus: Owner, invitation: str) -> dict[str, str]:
    invitations.withdraw(corpus, invitation)
    return {"message": "Withdrawn."}


@router.get("/invitations/{secret}")
def offer(secret: str, workspace: CurrentWorkspace) -> invitations.Offer:
    return invitations.find_offer(workspace, secret)


@router.post("/invitations/{secret}")
def accept(
    secret: str,
    request: Request,
    response: Response,
    workspace: CurrentWorkspace,
    person: Visitor,
    body: Newcomer | None = None,
) -> dict[str, str]:
    """With a name and a password for a new account, or without a body when logged in."""
    if body:
        name = body.name.strip()
        accepted = invitations.accept_as_newcomer(workspace, secret, name, body.password)
        keep_login(request, response, log_in(workspace, name, body.password, address_of(request)))
    elif person:
        accepted = invitations.accept(workspace, secret, person)
    else:
        raise Refused("Log in first, or choose a name and a password.")
    return {"message": f"Welcome to {accepted.corpus}.", "url": corpus_url(accepted.corpus)}
