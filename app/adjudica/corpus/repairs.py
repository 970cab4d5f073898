"""Corrections, and the repairs that they make up."""

from dataclasses import dataclass

from adjudica.corpus.occurrences import OccurrenceId

ROOT = -1
"""As a head: the word depends on nothing."""


@dataclass(frozen=True)
class Correction:
    """What one occurrence becomes: its label, its head and its words.

    It also carries what its author saw, so that it never overwrites someone else's change. The
    words that they saw are part of `occurrence`.
    """

    layer: str
    occurrence: OccurrenceId
    label: str
    """NIL removes the annotation. Any other label on unannotated words adds one."""
    expected_label: str | None = None
    head: int | None = None
    """To reattach a word: the place of its new head, or `ROOT`."""
    expected_head: int | None = None
    places: tuple[int, ...] | None = None
    """To resize a span: the places of its words afterwards, ascending."""

    @property
    def key(self) -> tuple[str, OccurrenceId]:
        return self.layer, self.occurrence


Repair = tuple[Correction, ...]
"""Corrections that belong together, on any layers. They are made all together, or not at all.

Each names its occurrence as it stands before any of them is made.
"""
