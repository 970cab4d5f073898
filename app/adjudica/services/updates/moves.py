"""Where the blocks, words and occurrences of one edition stand in the next."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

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


class _Word(NamedTuple):
    old_token: int
    token: int
    block: int
    place: int
    """These three are of the new edition."""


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
    _blocks: dict[int, dict[int, _Word]] = field(default_factory=dict)

    def occurrence(self, old: OccurrenceId) -> OccurrenceId | None:
        """None if one of its words is gone, or another has come between two that were adjacent."""
        if old.block in self.intact:
            return old
        words = [word for place in old.places if (word := self._words_of(old.block).get(place))]
        if len(words) < len(old.places) or len({word.block for word in words}) > 1:
            return None
        for one, other in pairwise(words):
            distance, were_adjacent = other.token - one.token, other.old_token == one.old_token + 1
            if distance < 1 or (were_adjacent and distance > 1):
                return None
        block = words[0].block
        anchor = None if old.anchor is None else self._place(old.block, old.anchor, block)
        if old.anchor is not None and anchor is None:
            return None
        return OccurrenceId(block, tuple(word.place for word in words), anchor, old.slot)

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

    def _words_of(self, block: int) -> dict[int, _Word]:
        """By their old places, those words of an old block that the new edition has."""
        if block not in self._blocks:
            old_blocks, old_places, new_blocks, new_places = self._columns
            row = self.old_rows.get(block, len(self.old_rows))
            start, end = old_blocks.searchsorted(np.array([row, row + 1], np.uint32))
            old = np.arange(start, end)[self.tokens[start:end] >= 0]
            new = self.tokens[old]
            columns = old_places[old], old, new, new_blocks[new], new_places[new]
            rows = np.column_stack(columns).tolist()
            self._blocks[block] = {place: _Word(*word) for place, *word in rows}
        return self._blocks[block]

    @cached_property
    def _columns(self) -> tuple[NDArray[np.uint32], ...]:
        """Of each old token the block's row and the place; of each new one the id and the place."""
        new_blocks = self.new.blocks["id"].to_numpy()[self.new.array("block")]
        return self.old.array("block"), self.old.array("place"), new_blocks, self.new.array("place")
