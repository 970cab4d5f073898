"""One colour for each label, everywhere in a corpus."""

from zlib import crc32

import numpy as np
import polars as pl

from adjudica.corpus.progress import Progress
from adjudica.services.corpora import OpenCorpus
from adjudica.services.tables import tables_at

COLOURS = 16
"""As many as the style sheet has, in the order of the colour wheel."""
MOST_LABELS_COLOURED = 48
OCCURRENCES_LOOKED_AT = 50_000

_SIMILARITY = 0.5 ** np.minimum(np.arange(COLOURS), COLOURS - np.arange(COLOURS))
"""How alike each colour is to the first."""


def palette(corpus: OpenCorpus) -> dict[str, int]:
    """The colour of each common label, from the corpus as imported, so that edits change none."""

    def choose(corpus: OpenCorpus, progress: Progress) -> dict[str, int]:
        tables = tables_at(corpus, corpus.edition.first_revision)
        colours: dict[str, int] = {}
        for rows in tables.occurrences.values():
            first = rows.head(OCCURRENCES_LOOKED_AT)
            _add_colours(
                colours, first.select("label", word=tables.tokens["folded"].gather(first["token"]))
            )
        return colours

    return corpus.prepared(corpus.key("palette"), f"Reading {corpus.name}", choose)


def _add_colours(colours: dict[str, int], rows: pl.DataFrame) -> None:
    """Labels that the same words have are seen side by side, so they get colours far apart."""
    counts = rows["label"].value_counts().sort("count", "label", descending=[True, False])
    labels = counts["label"].head(MOST_LABELS_COLOURED).to_list()
    used = rows.filter(pl.col("label").is_in(labels)).group_by("word", "label").len()
    pairs = used.join(used, on="word").group_by("label", "label_right")
    together = {
        (one, other): count
        for one, other, count in pairs.agg(pl.min_horizontal("len", "len_right").sum()).iter_rows()
    }
    for number, label in enumerate(labels):
        clashes = np.zeros(COLOURS)
        for other in labels[:number]:
            clashes += (1 + together.get((label, other), 0)) * np.roll(_SIMILARITY, colours[other])
        colours.setdefault(label, int(clashes.argmin()))


def colour_of(label: str, colours: dict[str, int]) -> int:
    """A relation keeps its colour where it is shown with its direction."""
    label = label.removesuffix(" ←").removesuffix(" →")
    return colours.get(label, crc32(label.encode()) % COLOURS)
