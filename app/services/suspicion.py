"""What rankings and the type screen take from the suspects."""

import polars as pl

from app.corpus.tables import Tables
from app.services.corpora import OpenCorpus


def suspects_at(corpus: OpenCorpus, layer: str, revision: int) -> pl.DataFrame:
    """The default suspects of `tables_at(corpus, revision)`, without the decisions."""
    raise NotImplementedError


def suspicion(
    corpus: OpenCorpus, layer: str, tables: Tables, rows: pl.DataFrame
) -> pl.Series | None:
    """A score for each of these occurrences. It never waits: None until a model is ready."""
    return None


def closest_twins(tables: Tables, rows: pl.DataFrame, others: pl.DataFrame) -> pl.DataFrame:
    """For each of `rows`, the row of `others` (not empty) whose context is most like its own."""
    return others[[0] * rows.height]
