"""What a team has settled about its labels."""

from datetime import datetime

from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from adjudica.store.models.base import Base, now, owned_by
from adjudica.store.models.corpora import User


class Pin(Base):
    """An example. It has its own copy of the sentence, which an update may remove."""

    __tablename__ = "pins"

    id: Mapped[int] = mapped_column(primary_key=True)
    guideline_id: Mapped[int] = mapped_column(owned_by("guidelines.id"), index=True)
    edition_id: Mapped[int | None] = mapped_column(ForeignKey("editions.id", ondelete="SET NULL"))
    """The edition in which `occurrence` is its id."""
    layer: Mapped[str]
    occurrence: Mapped[str]
    label: Mapped[str]
    place: Mapped[str]
    pieces: Mapped[list[str]]
    """The sentence in runs; every second one, from the second, is of the occurrence."""


class Guideline(Base):
    __tablename__ = "guidelines"
    __table_args__ = (UniqueConstraint("corpus_id", "layer", "label", "other_label"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    corpus_id: Mapped[int] = mapped_column(owned_by("corpora.id"))
    layer: Mapped[str]
    label: Mapped[str]
    other_label: Mapped[str]
    """Empty, or the one of a pair that sorts last."""
    note: Mapped[str] = mapped_column(default="")
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"))
    written_at: Mapped[datetime] = mapped_column(default=now)

    user: Mapped[User] = relationship(lazy="joined")
    pins: Mapped[list[Pin]] = relationship(
        lazy="selectin", order_by=Pin.id, cascade="all, delete-orphan"
    )
