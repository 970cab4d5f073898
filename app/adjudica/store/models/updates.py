"""What each update did to the review."""

from typing import Any

from sqlalchemy.orm import Mapped, mapped_column

from adjudica.store.models.base import Base, owned_by


class UpdateReport(Base):
    """It is the only record of the decisions that the update could not carry over."""

    __tablename__ = "update_reports"

    action_id: Mapped[int] = mapped_column(owned_by("actions.id"), primary_key=True)
    report: Mapped[dict[str, Any]]
