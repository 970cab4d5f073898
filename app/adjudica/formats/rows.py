"""Building a `Reading` row by row, for the formats that are parsed a block at a time."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain

import numpy as np
import polars as pl

from adjudica.corpus import schemas
from adjudica.corpus.errors import MOST_FAULTS
from adjudica.corpus.layers import Kind, Layer
from adjudica.corpus.reading import Reading
from adjudica.formats.base import UnreadableBlocks, Wanted
from adjudica.formats.coded import span_table, token_table
from adjudica.formats.limits import DEEPEST_NESTING, LONGEST_SENTENCE

_LAST_SLOT = 0xFFFF


def fault(line: int, cause: str) -> UnreadableBlocks:
    """For a parser to raise. It knows the line, from 0, and `read_each` adds the block."""
    return UnreadableBlocks((0, line, cause))


def layer_name(name: str) -> str:
    """What a file calls a layer, made fit to be one segment of an address."""
    return name.replace("/", "_") or "_"


def is_same_label(in_file: str | None, in_table: str | None) -> bool:
    """Tables have their labels with composed accents, however the file spells them."""
    return in_table in (in_file, unicodedata.normalize("NFC", in_file or ""))


def too_deep(line: int) -> UnreadableBlocks:
    return fault(line, f"This is nested more than {DEEPEST_NESTING} levels deep.")


@dataclass
class _Occurrences:
    labels: list[str] = field(default_factory=list)
    words: list[int] = field(default_factory=list)
    """Those of one occurrence after another, each counted from its own of `firsts`."""
    firsts: list[int] = field(default_factory=list)
    sizes: list[int] = field(default_factory=list)
    anchors: list[int | None] = field(default_factory=list)


class Rows:
    """Occurrences may come in any order. Those on the same words get slots in that order."""

    def __init__(self, wanted: Wanted) -> None:
        self._wanted = wanted
        self.block = 0
        self._words: list[str] = []
        self._places: list[int] = []
        self._lines: list[int] = []
        self._sentences: list[tuple[int, int, str | None]] = []
        self._layers: defaultdict[Layer, _Occurrences] = defaultdict(_Occurrences)
        self._problems: list[tuple[int, int, str | None, str]] = []

    @property
    def next_token(self) -> int:
        return len(self._words)

    def wants(self, layer: Layer) -> bool:
        return self._wanted is None or layer.name in self._wanted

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

    def add_layer(self, layer: Layer) -> None:
        """One that the file has even if nothing is annotated in it."""
        if self.wants(layer):
            self._layers.setdefault(layer, _Occurrences())

    def add_labels(self, layer: Layer, first: int, labels: Sequence[str | None]) -> None:
        """A token layer's labels for the tokens from `first` on; None where a word has none."""
        if self.wants(layer) and labels.count(None) < len(labels):
            rows = self._layers[layer]
            rows.words += [token for token, label in enumerate(labels, first) if label is not None]
            rows.labels += [label for label in labels if label is not None]

    def add_occurrences(
        self,
        layer: Layer,
        first: int,
        labels: Sequence[str],
        words: Sequence[Sequence[int]],
        anchors: Sequence[int | None] = (),
    ) -> None:
        """Words and anchors are counted from the token `first`."""
        if self.wants(layer) and labels:
            rows = self._layers[layer]
            rows.labels += labels
            rows.words += chain.from_iterable(words)
            rows.firsts += [first] * len(words)
            rows.sizes += map(len, words)
            rows.anchors += [None if anchor is None else first + anchor for anchor in anchors]

    def add_problem(self, line: int, layer: str | None, cause: str) -> None:
        self._problems.append((self.block, line, layer, cause))

    def reading(self, block_count: int) -> Reading:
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
            {layer: _table(layer, rows) for layer, rows in self._layers.items()},
            pl.DataFrame(self._problems, schemas.PROBLEMS, orient="row"),
        )


def read_each(
    blocks: Sequence[str], wanted: Wanted, read_block: Callable[[Rows, str], None]
) -> Reading:
    rows = Rows(wanted)
    faults: list[tuple[int, int, str]] = []
    for number, text in enumerate(blocks):
        rows.block = number
        try:
            read_block(rows, text)
        except UnreadableBlocks as unreadable:
            faults += [(number, line, cause) for _, line, cause in unreadable.places]
            if len(faults) >= MOST_FAULTS:
                break
    if faults:
        raise UnreadableBlocks(*faults)
    return rows.reading(len(blocks))


def _table(layer: Layer, rows: _Occurrences) -> pl.DataFrame:
    if not rows.labels:
        return schemas.OCCURRENCES[layer.kind].to_frame()
    labels = pl.Series(rows.labels, dtype=pl.String).str.normalize().cast(pl.Categorical)
    words = np.array(rows.words, np.uint32)
    if rows.sizes:
        words += np.array(rows.firsts, np.uint32).repeat(rows.sizes)
    if layer.kind == Kind.TOKEN:
        table = token_table(words, labels)
    else:
        table = span_table(words, np.array(rows.sizes), labels)
        same = [pl.col("positions").hash()]
        if layer.kind == Kind.RELATION:
            table = table.with_columns(anchor=pl.Series(rows.anchors, dtype=pl.UInt32))
            same.append(pl.col("anchor"))
        slot = pl.int_range(pl.len()).over("token", *same).clip(0, _LAST_SLOT).cast(pl.UInt16)
        is_phrase = layer.kind == Kind.RELATION and not layer.tree
        table = table.with_columns(slot=slot)
        table = table.select(*schemas.OCCURRENCES[layer.kind], *["positions"] * is_phrase)
    return table if table["token"].is_sorted() else table.sort("token", maintain_order=True)
