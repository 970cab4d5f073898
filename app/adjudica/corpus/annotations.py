"""What is annotated on single occurrences, as plain values."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import polars as pl

from adjudica.corpus.errors import Conflict
from adjudica.corpus.layers import NIL, Kind, Layer
from adjudica.corpus.occurrences import OccurrenceId, find, joined_words, locate
from adjudica.corpus.repairs import ROOT
from adjudica.corpus.tables import Tables

Key = tuple[str, OccurrenceId]
"""A layer's name, and an occurrence of that layer."""

ROOT_WORD = "ROOT"
"""What stands for the head of a root, where heads are given as words."""


class Annotation(NamedTuple):
    block: int
    """Its row in the table of blocks."""
    words: str
    label: str
    """NIL where nothing is annotated."""
    head: int | None
    """In a dependency tree, the place of the word's head, or `ROOT`."""
    head_word: str | None
    """The word of that head, or of a relation's predicate."""

    @property
    def is_root(self) -> bool:
        return self.head == ROOT and self.label != NIL

    def is_as_seen(self, label: str | None, head: int | None = None) -> bool:
        """Whether it has the label and the head that someone saw. None stands for any."""
        return label in (None, self.label) and (self.head is None or head in (None, self.head))

    def check_seen(self, label: str | None, head: int | None = None) -> None:
        if self.is_as_seen(label, head):
            return
        change = f"is now {self.label}, not {label}"
        if self.is_as_seen(label):
            change = "is now the root" if self.head == ROOT else f"now hangs on '{self.head_word}'"
        raise Conflict(
            f"'{self.words}' {change}: it was changed in the meantime. Nothing was overwritten."
        )


def annotations_in(tables: Tables, layer: Layer, rows: pl.DataFrame) -> list[Annotation]:
    """One for each of these rows of a layer."""
    tokens = tables.tokens
    head = head_word = pl.lit(None)
    if layer.kind == Kind.RELATION:
        head_word = pl.lit(tokens["word"].gather(rows["anchor"]).cast(pl.String))
    if layer.is_dependency_tree:
        head = pl.lit(tokens["place"].gather(rows["anchor"]).cast(pl.Int64).fill_null(ROOT))
        head_word = head_word.fill_null(ROOT_WORD)
    described = rows.select(
        block=tokens["block"].gather(rows["token"]),
        words=joined_words(rows, tokens["word"]),
        label=pl.col("label").cast(pl.String).fill_null(NIL),
        head=head,
        head_word=head_word,
    )
    return list(map(Annotation._make, described.iter_rows()))


def look_up(tables: Tables, keys: Iterable[Key]) -> dict[Key, Annotation]:
    """What stands on each occurrence. Those whose layer or words do not exist are left out."""
    return {
        key: annotation
        for layer, own, rows in _found(tables, keys)
        for key, annotation in zip(own, annotations_in(tables, layer, rows), strict=True)
    }


def files_and_lines(tables: Tables, keys: Iterable[Key]) -> dict[Key, tuple[str, list[int]]]:
    """Where each occurrence stands. Those whose layer or words do not exist are left out."""
    return {
        key: (file, lines)
        for _, own, rows in _found(tables, keys)
        for key, (file, lines) in zip(
            own, locate(tables, rows)["file", "lines"].rows(), strict=True
        )
    }


def look_up_one(tables: Tables, layer: str, occurrence: OccurrenceId) -> Annotation:
    key = tables.layer(layer).name, occurrence
    if found := look_up(tables, [key]):
        return found[key]
    raise missing(occurrence)


def missing(occurrence: OccurrenceId) -> Conflict:
    return Conflict(f"Occurrence {occurrence} is not in this corpus. Reload the page.")


def _found(tables: Tables, keys: Iterable[Key]) -> Iterator[tuple[Layer, list[Key], pl.DataFrame]]:
    """For each layer, the keys that exist, and their rows."""
    wanted = defaultdict(list)
    for name, occurrence in keys:
        if name in tables.layers:
            wanted[name].append(occurrence)
    for name, ids in wanted.items():
        layer = tables.layers[name]
        rows = find(tables, layer, ids).with_row_index("asked").drop_nulls("token")
        yield layer, [(name, ids[number]) for number in rows["asked"].to_list()], rows
