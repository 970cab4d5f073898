"""A layer is one kind of annotation in a corpus."""

from dataclasses import dataclass
from enum import StrEnum

NIL = "NIL"
"""The label of a place where the words of an annotated type stand unannotated."""

POS_LAYERS = ("pos", "upos", "xpos")
"""The layers that can give a word's part of speech, the preferred one first."""


class Kind(StrEnum):
    TOKEN = "token"
    SPAN = "span"
    RELATION = "relation"


@dataclass(frozen=True)
class Layer:
    name: str
    kind: Kind
    tree: bool = False
    """Relations that give each word one head, or spans that form a constituent tree."""
    outer: str | None = None
    """The span layer in which this one is nested. Words labelled there are not NIL here."""
    bookkeeping: str | None = None
    """A pattern for the labels that are kept but not counted."""
    labels: tuple[str, ...] = ()
    """The only labels that the format can write, where it limits them."""
