"""What each update did to the review."""

from typing import Any

from sqlalchemy import JSON
from sqlalchemy.orm import Mapped, mapped_column

from adjudica.store.models.base import Base, owned_by


class UpdateReport(Base):
    """An update's report, and what undoing it needs. Release 0.1.0 stored only the report."""

    __tablename__ = "update_reports"

    action_id: Mapped[int] = mapped_column(owned_by("actions.id"), primary_key=True)
    report: Mapped[dict[str, Any]]
    parts: Mapped[list[int] | None] = mapped_column(JSON(none_as_null=True))
    """The further actions that it recorded, which are undone and redone with it."""
    reopened_verdicts: Mapped[list[int] | None] = mapped_column(JSON(none_as_null=True))
    """The actions of the verdicts that it took back."""
    other_locks: Mapped[list[str] | None] = mapped_column(JSON(none_as_null=True))
    """The files that were locked before the update or, once it is undone, before the undo."""
