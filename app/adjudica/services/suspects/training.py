"""Finding a layer's suspects, with the encoder if one is chosen."""

from collections.abc import Sequence

import polars as pl

from adjudica.corpus.progress import Progress, part_of
from adjudica.corpus.tables import Tables
from adjudica.services.suspects.encoder import chosen_encoder, word_vectors


def train(tables: Tables, layer: str, set_aside: Sequence[str], progress: Progress) -> pl.DataFrame:
    from adjudica.detection.suspects.model import find_suspects  # other commands need no SciPy

    encoder = chosen_encoder()
    if encoder is None:
        return find_suspects(tables, layer, set_aside, progress)
    vectors = word_vectors(tables, encoder, part_of(progress, 0, 0.9))
    return find_suspects(tables, layer, set_aside, part_of(progress, 0.9, 1), vectors)
