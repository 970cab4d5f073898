"""The further corrections that a suggestion brings."""

import polars as pl

from adjudica.corpus.layers import Layer
from adjudica.corpus.tables import Tables


def tree_corrections(tables: Tables, layer: Layer, options: pl.DataFrame) -> list[pl.DataFrame]:
    return []
