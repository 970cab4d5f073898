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
    """A layer's name, its kind, and the traits that its format declares for it."""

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
    bundle: bool = False
    """Each label is a bundle of keys, such as `Case=Nom|Number=Sing`, or `_` for none."""
    key_of: str | None = None
    """The bundle of which this layer is one key. The two layers always change together."""

    @property
    def is_dependency_tree(self) -> bool:
        return self.tree and self.kind == Kind.RELATION


def keys_of(bundle: str) -> dict[str, str]:
    """The value of each key in a label such as `Case=Nom|Number=Sing`."""
    pairs = (pair.partition("=") for pair in bundle.split("|") if pair not in ("_", NIL))
    return {key: value for key, _, value in pairs}
