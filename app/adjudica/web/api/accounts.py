"""Everyone's accounts, for administrators."""

from fastapi import APIRouter, Request, Response

from adjudica.services.corpora import LOCAL, Person
from adjudica.services.team.accounts import (
    close_account,
    create_account,
    list_accounts,
    set_administrator,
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


@router.get("")
def accounts(workspace: CurrentWorkspace, _: Administrator) -> dict[str, list[Person]]:
    return {"items": list_accounts(workspace)}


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


@router.delete("/{account}")
def close(account: str, workspace: CurrentWorkspace, _: Administrator) -> dict[str, str]:
    close_account(workspace, account)
    return {"message": f"Closed the account {account}."}
