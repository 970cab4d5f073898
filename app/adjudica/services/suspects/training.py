"""Finding a layer's suspects, with the encoder if one is chosen."""

import sys
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

import numpy as np
import polars as pl

from adjudica.corpus.progress import Progress, part_of
from adjudica.corpus.tables import Tables
from adjudica.services.suspects.encoder import chosen_encoder, word_vectors

MODEL_SOURCES = ("corpus", "formats", "detection", "services/suspects", "services/tables.py")


def model_version(package: Path) -> str:
    """A hash of all the code and weights that a stored model depends on.

    A model holds row numbers, which the readers and the census decide, and Polars' hashes, which
    change between its releases. Python's Unicode tables decide where raw text is split into words.
    """
    digest = sha256(repr((pl.__version__, np.__version__, sys.version_info[:2])).encode())
    for source in MODEL_SOURCES:
        for file in sorted([package / source, *(package / source).rglob("*")]):
            if "__pycache__" not in file.parts and file.is_file():
                digest.update(file.read_bytes())
    return digest.hexdigest()[:16]


MODEL_VERSION = model_version(Path(__file__).parents[2])
"""Taken at import, since the files may be upgraded under a server that is running."""


def train(tables: Tables, layer: str, set_aside: Sequence[str], progress: Progress) -> pl.DataFrame:
    from adjudica.detection.suspects.model import find_suspects  # other commands need no SciPy

    encoder = chosen_encoder()
    if encoder is None:
        return find_suspects(tables, layer, set_aside, progress)
    vectors = word_vectors(tables, encoder, part_of(progress, 0, 0.9))
    return find_suspects(tables, layer, set_aside, part_of(progress, 0.9, 1), vectors)
