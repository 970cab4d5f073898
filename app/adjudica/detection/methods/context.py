"""Ranks types by how many errors the suspects' model expects for each occurrence read."""

import polars as pl

from adjudica.corpus.occurrences import occurrence_key
from adjudica.detection.census import Census
from adjudica.detection.ranking import Inputs, Method, Ranking, order_types

OPENING_COST = 3
"""Opening a type and judging it takes about as long as reading so many occurrences."""


def context(census: Census, inputs: Inputs) -> Ranking:
    """Score each type by its best ratio of expected errors to effort.

    A reviewer is taken to read its rows from the most suspect, and to stop where that ratio peaks.
    """
    key = occurrence_key(census.layer, census.annotated)
    members = census.of_types(census.counts["type"]).drop_nulls("compared").select("type", key)
    scored = members.join(inputs.suspects().select(key, "score"), on="key")
    found = pl.col("score").cast(pl.Float64).sort(descending=True).cum_sum()
    read = pl.int_range(1, pl.len() + 1) + OPENING_COST
    yields = scored.group_by("type").agg(best=(found / read).max())
    counts = census.counts.join(yields, on="type", how="left")
    return order_types(counts, pl.first("best").fill_null(0))


METHOD = Method(
    "context",
    "Context",
    "Types whose labels their contexts do not explain: most expected errors per row read first.",
    context,
)
