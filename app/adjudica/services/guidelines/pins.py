"""Pinned examples."""

from collections.abc import Callable

from sqlalchemy import select
from sqlalchemy.orm import Session

from adjudica.corpus.occurrences import OccurrenceId
from adjudica.store.models import Edition, Pin


def carry_pins(
    session: Session,
    old: Edition,
    new: Edition,
    move: Callable[[OccurrenceId], OccurrenceId | None],
) -> None:
    """A pin whose words are gone stays with the old edition, and keeps its copy of them."""
    for pin in session.scalars(select(Pin).filter_by(edition_id=old.id)).all():
        if moved := move(OccurrenceId.parse(pin.occurrence)):
            pin.occurrence, pin.edition_id = str(moved), new.id
