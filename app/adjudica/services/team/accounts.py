"""Creating, changing and closing accounts."""

from contextlib import AbstractContextManager

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from adjudica.corpus.errors import Conflict, NotFound, Refused
from adjudica.corpus.words import fold
from adjudica.services.corpora import LOCAL, Person, check_name
from adjudica.services.team.passwords import digest_of, hash_password
from adjudica.services.workspace import Workspace
from adjudica.store.models import Invitation, LoginAttempt, Membership, Token, User

HAS_ACCOUNT = User.password_hash.is_not(None)
"""A closed account keeps its row, without a password, so that its work keeps its name."""

_ANY_ACCOUNT = select(User.id).where(HAS_ACCOUNT).limit(1)


def has_accounts(workspace: Workspace) -> bool:
    with workspace.database.ask() as session:
        return session.connection().scalar(_ANY_ACCOUNT) is not None


def list_accounts(workspace: Workspace) -> list[Person]:
    with workspace.database.read() as session:
        people = map(person_of, session.scalars(select(User).where(HAS_ACCOUNT)))
        return sorted(people, key=lambda person: person.name)


def closed_accounts(workspace: Workspace) -> list[str]:
    """Their names. Before the first account, the one user is not a closed account."""
    if not has_accounts(workspace):
        return []
    with workspace.database.read() as session:
        return sorted(session.scalars(select(User.name).where(~HAS_ACCOUNT)))


def changing_accounts(workspace: Workspace) -> AbstractContextManager[Session]:
    return workspace.database.write("accounts")


def create_account(
    workspace: Workspace, name: str, password: str, *, is_admin: bool = False
) -> Person:
    """The first is an administrator's, and takes over all that was done without a login."""
    password_hash = hash_password(password)
    with changing_accounts(workspace) as session:
        return person_of(store_account(session, name, password_hash, is_admin=is_admin))


def store_account(session: Session, name: str, password_hash: str, *, is_admin: bool) -> User:
    """Within `changing_accounts`."""
    check_name("An account", name)
    if session.scalar(_ANY_ACCOUNT) is None:
        user = session.get_one(User, LOCAL.id)
        user.name, user.password_hash = name, password_hash
        return user
    if taken := user_named(session, name):
        by = (
            "" if taken.password_hash else " by a closed account, which an administrator can reopen"
        )
        raise Conflict(f"The name '{name}' is taken{by}. Choose another.")
    user = User(name=name, password_hash=password_hash, is_admin=is_admin)
    session.add(user)
    session.flush()
    return user


def set_password(workspace: Workspace, name: str, password: str) -> Person:
    """It ends the account's logins and API tokens, and opens it again if it was closed."""
    password_hash = hash_password(password)
    with changing_accounts(workspace) as session:
        user = user_named(session, name)
        if user is None or session.scalar(_ANY_ACCOUNT) is None:
            raise _no_account(name)
        user.password_hash = password_hash
        session.execute(delete(Token).filter_by(user_id=user.id))
        session.execute(delete(LoginAttempt).filter_by(name_digest=digest_of(fold(name))))
    return person_of(user)


def set_administrator(workspace: Workspace, name: str, is_admin: bool) -> None:
    with changing_accounts(workspace) as session:
        user = find_account(session, name)
        if is_admin:
            user.is_admin = True
        else:
            _demote(session, user)


def close_account(workspace: Workspace, name: str) -> None:
    with changing_accounts(workspace) as session:
        user = find_account(session, name)
        _demote(session, user)
        user.password_hash = None
        for model in (Token, Membership):
            session.execute(delete(model).filter_by(user_id=user.id))


def find_account(session: Session, name: str) -> User:
    user = user_named(session, name)
    if user is None or user.password_hash is None:
        raise _no_account(name)
    return user


def user_named(session: Session, name: str) -> User | None:
    """Whatever the case. Databases fold only some scripts, so it is done here."""
    wanted = fold(name)
    return next((user for user in session.scalars(select(User)) if fold(user.name) == wanted), None)


def person_of(user: User) -> Person:
    return Person(user.id, user.name, user.is_admin)


def _demote(session: Session, user: User) -> None:
    if not session.scalar(_ANY_ACCOUNT.where(User.is_admin, User.id != user.id)):
        raise Refused(f"{user.name} is the only administrator. Make someone else one first.")
    user.is_admin = False
    session.execute(delete(Invitation).filter_by(invited_by=user.id))


def _no_account(name: str) -> NotFound:
    return NotFound(f"No account '{name}'. 'adjudica account list' names those that there are.")
