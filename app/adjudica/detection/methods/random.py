"""The baseline: types in a seeded random order."""

from functools import lru_cache
from hashlib import blake2b

import polars as pl

from adjudica.detection.census import Census
from adjudica.detection.ranking import Inputs, Method, Ranking, order_types


@lru_cache(maxsize=100_000)
def draw(seed: int, text: str) -> float:
    """A number from 0 to 1 that depends only on its arguments, so edits never reshuffle types."""
    return int.from_bytes(blake2b(f"{seed} {text}".encode(), digest_size=6).digest()) / 2**48


def random(census: Census, inputs: Inputs) -> Ranking:
    draws = [draw(census.counting.seed, text) for text in census.counts["type"].to_list()]
    counts = census.counts.with_columns(draw=pl.Series(draws, dtype=pl.Float64))
    return order_types(counts, pl.first("draw"))


METHOD = Method(
    "random",
    "Random",
    "The types with several labels in a seeded random order: the baseline to beat.",
    random,
    live=True,
)
