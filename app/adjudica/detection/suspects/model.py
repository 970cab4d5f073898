"""Finds and scores a layer's suspects, before any decision."""

from collections.abc import Iterable, Sequence

import numpy as np
import polars as pl
from scipy.special import expit

from adjudica.corpus.progress import Progress, silent
from adjudica.corpus.tables import Tables
from adjudica.detection.suspects.candidates import Candidates, find_candidates
from adjudica.detection.suspects.factors import NOWHERE, Vectors
from adjudica.detection.suspects.ranker import Ranker, shipped_ranker

ADDED_COLUMNS = {"suggestion": pl.Categorical, "reason": pl.String, "score": pl.Float64}


def find_suspects(
    tables: Tables,
    layer: str,
    set_aside: Sequence[str] = (),
    progress: Progress = silent,
    vectors: Vectors | None = None,
) -> pl.DataFrame:
    """Every occurrence, the likeliest error first. It has the layer's columns, and:

    - `suggestion`, which is null if the layer knows no other label that could stand there;
    - `reason`;
    - `score`, the estimated probability of an error;
    - `example`, with the layer's columns: a place that the reason counts for the suggestion;
    - `similarity`, with a code for each of the `similarity_keys`.

    `vectors` are those of a pretrained encoder, one for each token.
    """
    suspects = ranked(
        find_candidates(tables, layer, set_aside, progress), shipped_ranker(), vectors
    )
    if suspects is None:
        return pl.DataFrame(schema={**tables.occurrences[layer].schema, **ADDED_COLUMNS})
    return suspects


def ranked(
    candidates: Iterable[Candidates], ranker: Ranker, vectors: Vectors | None = None
) -> pl.DataFrame | None:
    """Score the candidates and sort them, as `find_suspects` describes. None if there are none."""
    parts, has_keys = [], False
    for found in candidates:
        parts.append(_scored(found, ranker, vectors))
        has_keys = found.layer.bundle
    if not parts:
        return None
    rows = pl.concat(parts).sort("score", "token", descending=[True, False], maintain_order=True)
    if has_keys:
        # A word's FEATS are as suspect as their worst key.
        rows = rows.unique("token", keep="first", maintain_order=True)
    keys = rows["similarity"].struct.unnest()
    codes = keys.select(pl.all().rank("dense").cast(pl.Int32))
    return rows.with_columns(similarity=codes.to_struct())


def _scored(found: Candidates, ranker: Ranker, vectors: Vectors | None) -> pl.DataFrame:
    odds = ranker.log_odds(found.signals).astype(np.float64)
    if vectors is not None:
        from adjudica.detection.suspects.reranking import rerank  # it needs more of SciPy

        odds = rerank(odds, vectors, found)
    example = pl.Series(found.example).replace(NOWHERE, None)
    return found.rows.with_columns(
        pl.when(pl.col("suggestion") != pl.col("label")).then("suggestion"),
        score=pl.Series(expit(odds)).round(6),
        example=found.rows.drop("suggestion", "reason").to_struct().gather(example),
        similarity=found.similarity.to_struct(),
    )
