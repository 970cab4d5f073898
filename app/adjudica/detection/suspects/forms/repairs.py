"""The fine part of speech that goes with new features, as NNS does with `Number=Plur`."""

import polars as pl

from adjudica.corpus.layers import Layer
from adjudica.corpus.tables import Tables
from adjudica.detection.suspects.options import Role, as_corrections

SAMPLE_SIZE = 30_000
"""The tags are counted on about so many words, since they are asked for at every click."""
SURE = 0.8
"""The least share of the words with the new features that have the new tag."""


def form_corrections(tables: Tables, layer: Layer, options: pl.DataFrame) -> list[pl.DataFrame]:
    if not layer.bundle or len(tables.pos_layers) < 2:
        return []
    coarse, fine = tables.pos_layers[:2]
    layers = {"pos": coarse, "tag": fine, "bundle": layer.name}
    words = pl.DataFrame({column: tables.labels_by_token(name) for column, name in layers.items()})
    counts = words.gather_every(words.height // SAMPLE_SIZE + 1).group_by(*layers).len()
    usual = counts.filter(pl.col("len") >= SURE * (pl.sum("len").over("pos", "bundle") + 1))
    wanted = words[options["token"]].with_columns(
        *options.select("suspect", "option", "token", bundle="new_label")
    )
    rows = wanted.join(usual, on=["pos", "bundle"], suffix="_usual", maintain_order="left")
    rows = rows.rename({"tag": "label", "tag_usual": "new_label"})
    changed = rows.filter(pl.col("label") != pl.col("new_label"), pl.col("new_label") != "_")
    return [as_corrections(tables.layer(fine), changed, Role.COMPANION)]
