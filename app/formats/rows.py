"""Building a `Reading` row by row, for the formats that are parsed a block at a time."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain

import numpy as np
import polars as pl

from app.corpus import schemas
from app.corpus.errors import MOST_FAULTS
from app.corpus.layers import Kind, Layer
from app.corpus.reading import Reading
from app.formats.base import UnreadableBlocks, Wanted
from app.formats.limits import DEEPEST_NESTING, LONGEST_SENTENCE

_MOST_STACKED = 10_000


def fault(line: int, cause: str) -> UnreadableBlocks:
    """For a parser to raise. It knows the line, from 0, and `read_blocks` adds the block."""
    return UnreadableBlocks((0, line, cause))


def too_deep(line: int) -> UnreadableBlocks:
    return fault(line, f"This is nested more than {DEEPEST_NESTING} levels deep.")


@dataclass
class _Occurrences:
    labels: list[str] = field(default_factory=list)
    tokens: list[int] = field(default_factory=list)
    positions: list[Sequence[int]] = field(default_factory=list)
    anchors: list[int | None] = field(default_factory=list)
    slots: list[int] = field(default_factory=list)


class Rows:
    """Occurrences may come in any order. Those on the same words get slots in that order."""

    def __init__(self) -> None:
        self.block = 0
        self._words: list[str] = []
        self._places: list[int] = []
        self._lines: list[int] = []
        self._sentences: list[tuple[int, int, str | None]] = []
        self._layers: defaultdict[Layer, _Occurrences] = defaultdict(_Occurrences)
        self._stacked: dict[tuple[object, ...], int] = {}
        self._problems: list[tuple[int, int, str | None, str]] = []

    @property
    def next_token(self) -> int:
        return len(self._words)

    def start_block(self, block: int) -> None:
        self.block = block
        self._stacked.clear()

    def add_sentence(
        self,
        words: Sequence[str],
        places: Iterable[int],
        lines: Sequence[int],
        name: str | None = None,
    ) -> None:
        if len(words) > LONGEST_SENTENCE:
            raise fault(lines[0], f"This sentence has more than {LONGEST_SENTENCE:,} words.")
        if words:
            self._sentences.append((self.block, len(words), name))
            self._words += words
            self._places += places
            self._lines += lines

    def add_labels(self, layer: Layer, first: int, labels: Sequence[str | None]) -> None:
        """A token layer's labels for the tokens from `first` on; None where a word has none."""
        rows = self._layers[layer]
        rows.tokens += [token for token, label in enumerate(labels, first) if label is not None]
        rows.labels += [label for label in labels if label is not None]

    def add_occurrence(
        self, layer: Layer, positions: Sequence[int], label: str, anchor: int | None = None
    ) -> None:
        """A span or a relation."""
        key = (layer.name, anchor, *positions)
        slot = self._stacked[key] = self._stacked.get(key, -1) + 1
        if slot == _MOST_STACKED:
            raise fault(0, f"More than {_MOST_STACKED:,} labels stand on the same words.")
        rows = self._layers[layer]
        rows.tokens.append(positions[0])
        rows.labels.append(label)
        rows.positions.append(positions)
        rows.anchors.append(anchor)
        rows.slots.append(slot)

    def add_problem(self, line: int, layer: str | None, cause: str) -> None:
        self._problems.append((self.block, line, layer, cause))

    def reading(self, block_count: int, wanted: Wanted) -> Reading:
        sizes = [size for _, size, _ in self._sentences]
        blocks = np.array([block for block, _, _ in self._sentences], np.uint32)
        tokens = {
            "block": blocks.repeat(sizes),
            "sentence": np.arange(len(sizes), dtype=np.uint32).repeat(sizes),
            "place": self._places,
            "line": self._lines,
            "word": self._words,
        }
        sentences = {
            "id": [name for _, _, name in self._sentences],
            "starts_document": [False] * len(sizes),
        }
        return Reading(
            block_count,
            pl.DataFrame(tokens, schemas.TOKENS),
            pl.DataFrame(sentences, schemas.SENTENCES),
            {
                layer: _table(layer, rows)
                for layer, rows in self._layers.items()
                if rows.labels and (wanted is None or layer.name in wanted)
            },
            pl.DataFrame(self._problems, schemas.PROBLEMS, orient="row"),
        )


def read_blocks(
    blocks: Sequence[str], wanted: Wanted, read_block: Callable[[Rows, str], None]
) -> Reading:
    rows = Rows()
    faults: list[tuple[int, int, str]] = []
    for number, text in enumerate(blocks):
        rows.start_block(number)
        try:
            read_block(rows, text)
        except UnreadableBlocks as unreadable:
            faults += [(number, line, cause) for _, line, cause in unreadable.places]
            if len(faults) >= MOST_FAULTS:
                break
    if faults:
        raise UnreadableBlocks(*faults)
    return rows.reading(len(blocks), wanted)


def _table(layer: Layer, rows: _Occurrences) -> pl.DataFrame:
    schema = schemas.OCCURRENCES[layer.kind]
    columns: dict[str, Sequence[object]] = {
        "token": rows.tokens,
        "label": rows.labels,
        "anchor": rows.anchors,
        "slot": rows.slots,
    }
    if layer.kind == Kind.RELATION and not layer.tree:
        schema = pl.Schema({**schema, "positions": schemas.POSITIONS})
    table = pl.DataFrame(
        _lists(rows.positions) if name == "positions" else pl.Series(name, columns[name], dtype)
        for name, dtype in schema.items()
    )
    return table.sort("token", maintain_order=True)


def _lists(positions: list[Sequence[int]]) -> pl.Series:
    # Polars is many times slower at reading a list of lists than at grouping a flat one
    row = np.arange(len(positions)).repeat([len(own) for own in positions])
    flat = np.fromiter(chain.from_iterable(positions), np.uint32, len(row))
    words = pl.DataFrame({"row": pl.Series(row).set_sorted(), "positions": flat})
    return words.group_by("row", maintain_order=True).agg("positions")["positions"]
