"""Links that give one person a role in a corpus, and an account if they need one."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, delete, select
from sqlalchemy.orm import Session

from adjudica.corpus.errors import NotFound, Refused
from adjudica.services.corpora import OpenCorpus, Person, Role
from adjudica.services.team.accounts import changing_accounts, has_accounts, store_account
from adjudica.services.team.passwords import digest_of, hash_password, new_secret
from adjudica.services.workspace import Workspace
from adjudica.store.models import Corpus, Invitation, Membership, User, now

INVITATION_LASTS = timedelta(days=7)


@dataclass(frozen=True)
class Offer:
    id: str
    """The digest of the link's secret: enough to withdraw it, not to accept it."""
    corpus: str
    role: str
    invited_by: str
    expires_at: datetime


def invite(corpus: OpenCorpus, role: Role) -> str:
    """The link's secret, which cannot be shown again."""
    if not has_accounts(corpus.workspace):
        raise Refused("Create your own account first, so that your work stays yours.")
    secret = new_secret()
    with corpus.write() as (session, _):
        session.execute(
            delete(Invitation).filter_by(corpus_id=corpus.id).where(Invitation.expires_at < now())
        )
        session.add(
            Invitation(
                digest=digest_of(secret),
                corpus_id=corpus.id,
                role=role,
                invited_by=corpus.person.id,
                expires_at=now() + INVITATION_LASTS,
            )
        )
    return secret


def open_invitations(corpus: OpenCorpus) -> list[Offer]:
    with corpus.read() as session:
        return _offers(session, Invitation.corpus_id == corpus.id)


def withdraw(corpus: OpenCorpus, offer_id: str) -> None:
    with changing_accounts(corpus.workspace) as session:
        statement = delete(Invitation).filter_by(corpus_id=corpus.id, digest=offer_id)
        if not session.connection().execute(statement).rowcount:
            raise NotFound("This invitation has been accepted or withdrawn already.")


def find_offer(workspace: Workspace, secret: str) -> Offer:
    with workspace.database.read() as session:
        return _offer(session, secret)


def accept(workspace: Workspace, secret: str, person: Person) -> Offer:
    with changing_accounts(workspace) as session:
        return _redeem(session, secret, person.id)


def accept_as_newcomer(workspace: Workspace, secret: str, name: str, password: str) -> Offer:
    find_offer(workspace, secret)  # only someone who is invited may make the server hash
    password_hash = hash_password(password)
    with changing_accounts(workspace) as session:
        user = store_account(session, name, password_hash, is_admin=False)
        return _redeem(session, secret, user.id)


def _redeem(session: Session, secret: str, user_id: int) -> Offer:
    """It never lowers a role."""
    offer = _offer(session, secret)
    invitation = session.get_one(Invitation, offer.id)
    held = session.get(Membership, (user_id, invitation.corpus_id))
    role = max(invitation.role, held.role if held else 0)
    session.merge(Membership(user_id=user_id, corpus_id=invitation.corpus_id, role=role))
    session.delete(invitation)
    return offer


def _offer(session: Session, secret: str) -> Offer:
    for offer in _offers(session, Invitation.digest == digest_of(secret)):
        return offer
    raise NotFound("This invitation has been used, withdrawn or has expired. Ask for a new one.")


def _offers(session: Session, which: ColumnElement[bool]) -> list[Offer]:
    query = (
        select(Invitation, Corpus.name, User.name).select_from(Invitation).join(Corpus).join(User)
    )
    query = query.where(which, Invitation.expires_at > now()).order_by(Invitation.expires_at)
    return [
        Offer(one.digest, corpus, str(Role(one.role)), inviter, one.expires_at)
        for one, corpus, inviter in session.execute(query)
    ]
