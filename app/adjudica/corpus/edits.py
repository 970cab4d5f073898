"""A change to one occurrence, as a format applies it to a block's text."""

from dataclasses import dataclass
from enum import StrEnum


class Operation(StrEnum):
    RELABEL = "relabel"
    ADD = "add"
    REMOVE = "remove"
    REATTACH = "reattach"
    RESIZE = "resize"


@dataclass(frozen=True)
class Edit:
    """Words are given by their `place` in the block."""

    operation: Operation
    layer: str
    places: tuple[int, ...]
    label: str | None = None
    """The label afterwards. Only a removal has none."""
    anchor: int | None = None
    """A role's predicate, or the head that a reattached word gets (None makes it a root)."""
    slot: int = 0
    new_places: tuple[int, ...] = ()
    """The words of a resized span afterwards. Its id, attributes, notes and relations stay."""
