"""One colour for each label, everywhere in a corpus."""

from zlib import crc32

import polars as pl

from app.corpus.progress import Progress
from app.services.corpora import OpenCorpus
from app.services.tables import tables_at

COLOURS = 16
"""As many as the style sheet has."""


def palette(corpus: OpenCorpus) -> dict[str, int]:
    """A layer's commonest labels get different colours. Counts as imported keep them steady."""

    def choose(corpus: OpenCorpus, progress: Progress) -> dict[str, int]:
        colours: dict[str, int] = {}
        for rows in tables_at(corpus, corpus.edition.first_revision).occurrences.values():
            counts = rows["label"].value_counts()
            commonest = counts.top_k(4 * COLOURS, by=["count", pl.col("label").cast(pl.String)])
            ordered = commonest.sort("count", "label", descending=[True, False])
            for number, label in enumerate(ordered["label"]):
                colours.setdefault(label, number % COLOURS)
        return colours

    return corpus.prepared(corpus.key("palette"), f"Reading {corpus.name}", choose)


def colour_of(label: str, colours: dict[str, int]) -> int:
    """A relation keeps its colour where it is shown with its direction."""
    label = label.removesuffix(" ←").removesuffix(" →")
    return colours.get(label, crc32(label.encode()) % COLOURS)
