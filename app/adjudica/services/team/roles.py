"""Who has which role in a corpus, and how they divide its review."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from zlib import crc32

from sqlalchemy import delete, select

from adjudica.corpus.errors import Refused, unknown
from adjudica.services.corpora import OpenCorpus, Role, Settings, change_settings
from adjudica.services.team.accounts import HAS_ACCOUNT, find_account
from adjudica.store.models import Membership, User

CORPUS_ROLES = {str(role): role for role in Role if role < Role.ADMINISTRATOR}


@dataclass(frozen=True)
class Member:
    name: str
    role: Role


def team_of(corpus: OpenCorpus) -> list[Member]:
    """The administrators too, by name."""
    here = (Membership.user_id == User.id) & (Membership.corpus_id == corpus.id)
    query = select(User.name, User.is_admin, Membership.role).outerjoin(Membership, here)
    with corpus.read() as session:
        rows = sorted(session.execute(query.where(HAS_ACCOUNT)))
    return [
        Member(name, Role.ADMINISTRATOR if is_admin else Role(role))
        for name, is_admin, role in rows
        if is_admin or role
    ]


def set_role(corpus: OpenCorpus, name: str, role: Role | None) -> None:
    """None takes the corpus away from them. What they did in it stays."""
    with corpus.write() as (session, _):
        user = find_account(session, name)
        if user.is_admin:
            raise Refused(f"{user.name} is an administrator, and so has every role everywhere.")
        if role is None:
            session.execute(delete(Membership).filter_by(user_id=user.id, corpus_id=corpus.id))
        else:
            session.merge(Membership(user_id=user.id, corpus_id=corpus.id, role=role))


def arrange_review(
    corpus: OpenCorpus, blind: bool | None = None, shared_among: Sequence[str] | None = None
) -> Settings:
    """None leaves a setting as it is."""
    reviewers = _reviewers(corpus)
    for name in shared_among or ():
        if name not in reviewers:
            raise unknown("reviewer", name, reviewers)

    def change(old: Settings) -> Settings:
        names = old.shared_among if shared_among is None else sorted(set(shared_among))
        return replace(old, blind=old.blind if blind is None else blind, shared_among=names)

    return change_settings(corpus, change)


def set_share(corpus: OpenCorpus, name: str, has_share: bool) -> Settings:
    """Give or take one person's share, whatever the others' are by now."""
    if name not in (reviewers := _reviewers(corpus)):
        raise unknown("reviewer", name, reviewers)

    def change(old: Settings) -> Settings:
        names = {one for one in old.shared_among if one in reviewers}
        return replace(old, shared_among=sorted(names | {name} if has_share else names - {name}))

    return change_settings(corpus, change)


def describe_review(settings: Settings) -> str:
    sight = "Review is blind" if settings.blind else "Reviewers see each other's verdicts"
    names = ", ".join(settings.shared_among)
    return f"{sight}, and the types are {f'shared among {names}' if names else 'not shared out'}."


def sharers(corpus: OpenCorpus) -> list[str]:
    """The share of someone who can no longer review goes to the others."""
    names = corpus.settings.shared_among
    return [name for name in _reviewers(corpus) if name in names] if names else []


def whose_share(type_text: str, names: Sequence[str]) -> str | None:
    """By the text alone, so that no method, filter or edit moves a type to someone else."""
    return names[crc32(type_text.encode()) % len(names)] if names else None


def _reviewers(corpus: OpenCorpus) -> list[str]:
    return [member.name for member in team_of(corpus) if member.role >= Role.REVIEWER]
