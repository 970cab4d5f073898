"""Logging in and out, and one's own account."""

from fastapi import APIRouter, Request, Response

from adjudica.services.corpora import Person
from adjudica.services.team import logins
from adjudica.web.access import CurrentWorkspace, Someone
from adjudica.web.credentials import address_of, forget_login, keep_login, secret_in
from adjudica.web.parameters import Body

router = APIRouter(tags=["logins"])


class LoginBody(Body):
    name: str
    password: str


class PasswordChange(Body):
    old: str
    new: str


class TokenBody(Body):
    name: str


@router.post("/login")
def log_in(
    body: LoginBody, request: Request, response: Response, workspace: CurrentWorkspace
) -> dict[str, str]:
    """Sets a cookie. A program can send an API token with each request instead."""
    secret = logins.log_in(workspace, body.name.strip(), body.password, address_of(request))
    keep_login(request, response, secret)
    return {"url": "/"}


@router.post("/logout")
def log_out(request: Request, response: Response, workspace: CurrentWorkspace) -> dict[str, str]:
    """Ends the login or the token that the request carries."""
    if secret := secret_in(request):
        logins.log_out(workspace, secret)
    forget_login(request, response)
    return {"message": "Logged out.", "url": "/login"}


@router.get("/account")
def own_account(person: Someone) -> Person:
    return person


@router.put("/account/password")
def change_password(
    body: PasswordChange,
    request: Request,
    response: Response,
    workspace: CurrentWorkspace,
    person: Someone,
) -> dict[str, str]:
    address = address_of(request)
    logins.change_password(workspace, person, body.old, body.new, address)
    keep_login(request, response, logins.log_in(workspace, person.name, body.new, address))
    return {"message": "Changed. Your other logins and your tokens have ended.", "url": "/account"}


@router.get("/account/tokens")
def tokens(workspace: CurrentWorkspace, person: Someone) -> dict[str, list[logins.ApiToken]]:
    return {"items": logins.api_tokens(workspace, person)}


@router.post("/account/tokens", status_code=201)
def create_token(body: TokenBody, workspace: CurrentWorkspace, person: Someone) -> dict[str, str]:
    return {"token": logins.create_api_token(workspace, person.name, body.name)}


@router.delete("/account/tokens/{token}")
def revoke_token(token: str, workspace: CurrentWorkspace, person: Someone) -> dict[str, str]:
    """By its name."""
    logins.revoke_api_token(workspace, person.name, token)
    return {"message": f"Revoked {token}."}
