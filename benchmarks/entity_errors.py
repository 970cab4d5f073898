"""Errors planted in entity corpora, to fit on: the benchmark has only 115 real ones."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl

from adjudica.corpus.tables import Tables
from adjudica.detection.suspects.spans.missed_spans import words_of
from adjudica.formats.base import ReadOptions
from adjudica.formats.loading import tables_from_paths

TO_PLANT_IN = {
    "columns/wikigold": "col2",
    "columns/germeval2014": "col3",
    "columns/wnut17/emerging.test.annotated": "col2",
}
RELABELLED, DROPPED = 0.05, 0.03


def planted_errors(shared: Path) -> Iterator[tuple[Tables, str, np.ndarray]]:
    """Tables of one layer, its name, and for each token whether its label is wrong."""
    for path, layer in TO_PLANT_IN.items():
        tables = _read(shared, path)
        spans = _planted(tables.occurrences[layer])
        wrong = _by_token(tables, spans) != _by_token(tables, tables.occurrences[layer])
        yield _only(tables, layer, spans), layer, wrong


def _planted(spans: pl.DataFrame) -> pl.DataFrame:
    random = np.random.default_rng(0)
    draws, labels = random.random(spans.height), spans["label"]
    shuffled = labels.gather(random.permutation(spans.height))
    labels = shuffled.zip_with(pl.Series(draws < RELABELLED), labels)
    return spans.with_columns(labels).filter(draws < 1 - DROPPED)


def _read(shared: Path, path: str) -> Tables:
    return tables_from_paths([shared / "corpora" / path], ReadOptions())[0]


def _only(tables: Tables, layer: str, spans: pl.DataFrame) -> Tables:
    return replace(tables, layers={layer: tables.layers[layer]}, occurrences={layer: spans})


def _by_token(tables: Tables, spans: pl.DataFrame) -> np.ndarray:
    labels = np.full(tables.tokens.height, "", object)
    rows, tokens = words_of(spans)
    labels[tokens] = spans["label"].to_numpy()[rows]
    return labels
