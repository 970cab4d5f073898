"""Logging in, accepting an invitation, one's own account and everyone's."""

import re

from fastapi import APIRouter, Response
from fastapi.responses import RedirectResponse

from adjudica.services.team.accounts import closed_accounts, list_accounts
from adjudica.services.team.invitations import find_offer
from adjudica.services.team.logins import api_tokens
from adjudica.web.access import Administrator, CurrentWorkspace, Someone, Visitor
from adjudica.web.page import CurrentPage

router = APIRouter()

OWN_PATH = re.compile(r"/(?![/\\])[!-~]*")
"""A browser takes `//host` and `/\\host` for another site, and skips tabs and line ends."""


@router.get("/login")
def login(page: CurrentPage, person: Visitor, next: str = "/") -> Response:
    onward = next if OWN_PATH.fullmatch(next) else "/"
    return RedirectResponse(onward, 303) if person else page.render("login.html", onward=onward)


@router.get("/invitations/{secret}")
def invitation(secret: str, page: CurrentPage, workspace: CurrentWorkspace, _: Visitor) -> Response:
    return page.render("invitation.html", secret=secret, offer=find_offer(workspace, secret))


@router.get("/account")
def own_account(page: CurrentPage, workspace: CurrentWorkspace, person: Someone) -> Response:
    if not person.has_account:
        return RedirectResponse("/accounts", 303)
    return page.render("account.html", tokens=api_tokens(workspace, person))


@router.get("/accounts")
def accounts(page: CurrentPage, workspace: CurrentWorkspace, _: Administrator) -> Response:
    return page.render(
        "accounts.html", accounts=list_accounts(workspace), closed=closed_accounts(workspace)
    )
