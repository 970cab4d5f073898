"""Everyone's accounts, for administrators."""

from fastapi import APIRouter, Request, Response

from adjudica.corpus.errors import Refused
from adjudica.corpus.words import fold
from adjudica.services.corpora import LOCAL, Person
from adjudica.services.team.accounts import (
    close_account,
    closed_accounts,
    create_account,
    list_accounts,
    set_administrator,
    set_password,
)
from adjudica.services.team.logins import log_in
from adjudica.web.access import Administrator, CurrentWorkspace
from adjudica.web.credentials import address_of, keep_login
from adjudica.web.parameters import Body

router = APIRouter(prefix="/accounts", tags=["accounts"])


class NewAccount(Body):
    name: str
    password: str
    is_admin: bool = False


class AccountChange(Body):
    is_admin: bool


class NewPassword(Body):
    password: str


@router.get("")
def accounts(workspace: CurrentWorkspace, _: Administrator) -> dict[str, list[Person] | list[str]]:
    return {"items": list_accounts(workspace), "closed": closed_accounts(workspace)}


@router.post("", status_code=201)
def create(
    body: NewAccount,
    request: Request,
    response: Response,
    workspace: CurrentWorkspace,
    _: Administrator,
) -> dict[str, str]:
    """Whoever creates the first account is logged in with it."""
    person = create_account(workspace, body.name.strip(), body.password, is_admin=body.is_admin)
    if person.id == LOCAL.id:
        secret = log_in(workspace, person.name, body.password, address_of(request))
        keep_login(request, response, secret)
    return {"message": f"Created the account {person.name}.", "url": "/accounts"}


@router.patch("/{account}")
def change(
    account: str, body: AccountChange, workspace: CurrentWorkspace, _: Administrator
) -> dict[str, str]:
    set_administrator(workspace, account, body.is_admin)
    return {"message": f"{account} is {'now' if body.is_admin else 'not'} an administrator."}


@router.put("/{account}/password")
def reset_password(
    account: str, body: NewPassword, workspace: CurrentWorkspace, person: Administrator
) -> dict[str, str]:
    """It ends the account's logins and revokes its tokens. A closed account is reopened."""
    if fold(account) == fold(person.name):
        raise Refused("Change your own password on your account's page, with the present one.")
    was_closed = fold(account) in map(fold, closed_accounts(workspace))
    name = set_password(workspace, account, body.password).name
    if was_closed:
        return {"message": f"Reopened the account {name}. Give it its roles on the team pages."}
    return {"message": f"{name} has a new password, and is logged out everywhere."}


@router.delete("/{account}")
def close(account: str, workspace: CurrentWorkspace, _: Administrator) -> dict[str, str]:
    close_account(workspace, account)
    return {"message": f"Closed the account {account}."}
