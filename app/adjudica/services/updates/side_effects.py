"""Telling whether a side effect of a carried-over correction would undo upstream's own work."""

from collections.abc import Iterable

import polars as pl

from adjudica.corpus.annotations import annotations_in
from adjudica.corpus.layers import NIL
from adjudica.corpus.occurrences import OccurrenceId
from adjudica.corpus.revising import Ranges
from adjudica.editing.differences import Difference
from adjudica.services.updates.chains import Chain
from adjudica.services.updates.moves import Moves


class KnownLabels:
    """The labels that words of the old blocks have had, as imported or during the review."""

    def __init__(
        self, moves: Moves, chains: Iterable[Chain], differences: Iterable[Difference]
    ) -> None:
        self._moves = moves
        self._known = {
            (chain.key[1].block, link.decision.layer, link.decision.words, link.correction.label)
            for chain in chains
            for link in chain.links
        }
        for one in differences:
            block = OccurrenceId.parse(one.id).block
            self._known.add((block, one.layer, one.words, one.label))
            self.note_written(block, one)

    def note_written(self, block: int, one: Difference) -> None:
        self._known.add((block, one.layer, one.new_words or one.words, one.new_label))

    def is_overwriting_upstream(self, block: int, one: Difference) -> bool:
        """Whether a side effect replaces a label that these words never had in this old block."""
        old = self._moves.old
        if not one.side_effect or one.label in (NIL, one.new_label):
            return False
        if (block, one.layer, one.words, one.label) in self._known:
            return False
        if (layer := old.layers.get(one.layer)) is None:
            return True
        if layer.has_open_labels:  # a bundle or DEPS only follows the layers that it restates
            return False
        rows = Ranges.of_blocks(
            old.tokens, pl.Series([self._moves.old_rows[block]], dtype=pl.UInt32)
        )
        imported = annotations_in(old, layer, rows.rows_of(old.occurrences[layer.name]))
        return all((own.words, own.label) != (one.words, one.label) for own in imported)
