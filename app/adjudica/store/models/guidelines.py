"""What a team has settled about its labels. Rows are only ever added, even by an undo."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from adjudica.store.models.base import Base, now, owned_by
from adjudica.store.models.corpora import User


class Guideline(Base):
    """The label, or the pair of labels, that a note and its examples are about.

    The corpus's write lock keeps it unique, since a long label would overflow a PostgreSQL index.
    """

    __tablename__ = "guidelines"

    id: Mapped[int] = mapped_column(primary_key=True)
    corpus_id: Mapped[int] = mapped_column(owned_by("corpora.id"), index=True)
    layer: Mapped[str]
    label: Mapped[str]
    other_label: Mapped[str]
    """Empty, or the one of a pair that sorts last."""

    @property
    def labels(self) -> list[str]:
        return [self.label, self.other_label] if self.other_label else [self.label]


class Pin(Base):
    """An occurrence that is, or once was, an example in a guideline."""

    __tablename__ = "pins"

    id: Mapped[int] = mapped_column(primary_key=True)
    guideline_id: Mapped[int] = mapped_column(owned_by("guidelines.id"), index=True)


class PinOccurrence(Base):
    """The id of a pin's occurrence in one edition. An edition without its words has no row."""

    __tablename__ = "pin_occurrences"

    pin_id: Mapped[int] = mapped_column(owned_by("pins.id"), primary_key=True)
    edition_id: Mapped[int] = mapped_column(owned_by("editions.id"), primary_key=True, index=True)
    occurrence: Mapped[str]


class GuidelineChange(Base):
    """What a guideline's note, or one of its pins, became. Of each, the latest in force holds."""

    __tablename__ = "guideline_changes"

    id: Mapped[int] = mapped_column(primary_key=True)
    guideline_id: Mapped[int] = mapped_column(owned_by("guidelines.id"), index=True)
    pin_id: Mapped[int | None] = mapped_column(owned_by("pins.id"), index=True)
    """Null for a change of the note."""
    action_id: Mapped[int | None] = mapped_column(owned_by("actions.id"), index=True)
    """Null for what release 0.1.0 stored, which is always in force."""
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"))
    written_at: Mapped[datetime] = mapped_column(default=now)
    note: Mapped[str | None]
    """Null where the note was cleared."""
    example: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    """A copy of the pinned sentence, which an update may remove. Null where it was unpinned."""

    guideline: Mapped[Guideline] = relationship(lazy="joined")
    user: Mapped[User] = relationship(lazy="joined")
