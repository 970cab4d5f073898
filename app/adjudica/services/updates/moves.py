"""Where the blocks, words and occurrences of one edition stand in the next."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from adjudica.corpus.annotations import Key
from adjudica.corpus.occurrences import OccurrenceId
from adjudica.corpus.repairs import ROOT, Correction
from adjudica.corpus.tables import Tables
from adjudica.services.updates.chains import key_after


def permanent_ids(
    old: Tables, new: Tables, tokens: NDArray[np.int64], first_unused: int
) -> list[int]:
    """A new block takes the id of the old one that it has the most words of, if that is free."""
    found = tokens >= 0
    meetings = old.array("block")[found].astype(np.int64) << 32 | new.array("block")[tokens[found]]
    pairs, sizes = np.unique(meetings, return_counts=True)
    old_ids = old.blocks["id"].to_list()
    ids: dict[int, int] = {}
    taken = set()
    for pair in pairs[np.argsort(-sizes, kind="stable")].tolist():
        block, new_block = divmod(pair, 1 << 32)
        if block not in taken and new_block not in ids:
            ids[new_block] = old_ids[block]
            taken.add(block)
    unused = iter(range(first_unused, first_unused + new.blocks.height))
    return [ids[block] if block in ids else next(unused) for block in range(new.blocks.height)]


def rows_by_id(tables: Tables) -> dict[int, int]:
    return {permanent: row for row, permanent in enumerate(tables.blocks["id"].to_list())}


@dataclass(frozen=True)
class Moves:
    old: Tables
    new: Tables
    tokens: NDArray[np.int64]
    """For each old token the new one, or -1."""
    old_rows: dict[int, int]
    new_rows: dict[int, int]
    """The rows of the blocks, by their ids."""
    intact: Collection[int]
    """The ids of the blocks whose text is as it was, with the corrections or without."""
    _old_tokens: dict[int, dict[int, int]] = field(default_factory=dict)

    def occurrence(self, old: OccurrenceId) -> OccurrenceId | None:
        """None if one of its words is gone, or another has come between two that were adjacent."""
        if old.block in self.intact:
            return old
        tokens = [self._tokens_in(old.block).get(place, -1) for place in old.places]
        if min(tokens) < 0 or self.tokens[tokens].min() < 0:
            return None
        moved = self.tokens[tokens].tolist()
        blocks = set(self.new.array("block")[moved].tolist())
        steps = zip(pairwise(tokens), pairwise(moved), strict=True)
        if len(blocks) > 1 or any(d <= c or b - a == 1 < d - c for (a, b), (c, d) in steps):
            return None
        block = self.new.blocks["id"][blocks.pop()]
        anchor = None if old.anchor is None else self._place(old.block, old.anchor, block)
        if old.anchor is not None and anchor is None:
            return None
        places = tuple(self.new.array("place")[moved].tolist())
        return OccurrenceId(block, places, anchor, old.slot)

    def key(self, old: Key) -> Key | None:
        moved = self.occurrence(old[1])
        return (old[0], moved) if moved else None

    def head(self, word: OccurrenceId, head: int | None) -> int | None:
        """The new place of an old word's head. None if it has none, or either word is gone."""
        if head is None or not (moved := self.occurrence(word)):
            return None
        return self._place(word.block, head, moved.block)

    def correction(self, old: Correction) -> Correction | None:
        """None if its words are gone, or the head or the words that it gives."""
        moved, after = self.occurrence(old.occurrence), self.key(key_after(old))
        head = self.head(old.occurrence, old.head)
        if not (moved and after and after[1].block == moved.block):
            return None
        if head is None and old.head is not None:
            return None
        return replace(
            old,
            occurrence=moved,
            head=head,
            expected_head=self.head(old.occurrence, old.expected_head),
            places=old.places and after[1].places,
        )

    def _place(self, block: int, place: int, new_block: int) -> int | None:
        """Of a head or an anchor, which must be in the same block as its occurrence."""
        if place == ROOT:
            return ROOT
        moved = self.occurrence(OccurrenceId(block, (place,)))
        return moved.places[0] if moved and moved.block == new_block else None

    def _tokens_in(self, block: int) -> dict[int, int]:
        if block not in self._old_tokens:
            row = self.old_rows.get(block, len(self.old_rows))
            edges = np.array([row, row + 1], np.uint32)
            start, end = self.old.array("block").searchsorted(edges).tolist()
            places = self.old.array("place")[start:end].tolist()
            self._old_tokens[block] = dict(zip(places, range(start, end), strict=True))
        return self._old_tokens[block]
