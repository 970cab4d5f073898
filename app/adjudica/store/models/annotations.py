"""Several annotations of one text, and how their disagreements were settled."""

from typing import Any

from sqlalchemy import JSON
from sqlalchemy.orm import Mapped, mapped_column

from adjudica.store.models.base import Base, owned_by


class AnnotatorFile(Base):
    """A file as one annotator handed it in. It is never edited."""

    __tablename__ = "annotator_files"

    edition_id: Mapped[int] = mapped_column(owned_by("editions.id"), primary_key=True)
    position: Mapped[int] = mapped_column(primary_key=True)
    annotator: Mapped[str]
    path: Mapped[str]
    format: Mapped[str]
    dialect: Mapped[dict[str, Any]]
    encoding: Mapped[str]
    blocks: Mapped[list[str]] = mapped_column(JSON)


class Settlement(Base):
    """The choice made on a disagreement. The latest that has not been undone holds."""

    __tablename__ = "settlements"

    id: Mapped[int] = mapped_column(primary_key=True)
    action_id: Mapped[int] = mapped_column(owned_by("actions.id"), index=True)
    layer: Mapped[str]
    """As the comparison names it: `ner`, or `col2,col3`."""
    disagreement: Mapped[str]
    version: Mapped[str]
