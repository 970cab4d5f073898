"""Who may do what, and the secrets by which they are known. A secret is kept only as a digest."""

from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column

from adjudica.store.models.base import Base, now, owned_by


class Membership(Base):
    """An administrator needs none."""

    __tablename__ = "memberships"

    user_id: Mapped[int] = mapped_column(owned_by("users.id"), primary_key=True)
    corpus_id: Mapped[int] = mapped_column(owned_by("corpora.id"), primary_key=True)
    role: Mapped[int]


class Token(Base):
    """A browser's login, which expires, or an API token, which has a name."""

    __tablename__ = "tokens"

    digest: Mapped[str] = mapped_column(primary_key=True)
    user_id: Mapped[int] = mapped_column(owned_by("users.id"), index=True)
    name: Mapped[str | None]
    created_at: Mapped[datetime] = mapped_column(default=now)
    expires_at: Mapped[datetime | None]


class Invitation(Base):
    """It is deleted when it is accepted."""

    __tablename__ = "invitations"

    digest: Mapped[str] = mapped_column(primary_key=True)
    corpus_id: Mapped[int] = mapped_column(owned_by("corpora.id"))
    role: Mapped[int]
    invited_by: Mapped[int] = mapped_column(owned_by("users.id"))
    expires_at: Mapped[datetime]


class LoginAttempt(Base):
    """A recent one that failed, or that is still being checked."""

    __tablename__ = "login_attempts"

    id: Mapped[int] = mapped_column(primary_key=True)
    name_digest: Mapped[str]
    """People do type their password where the name belongs."""
    address: Mapped[str]
    made_at: Mapped[datetime] = mapped_column(default=now)
