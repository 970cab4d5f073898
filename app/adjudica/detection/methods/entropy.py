"""Entropy (Hollenstein, Schneider and Webber 2016, equation 3)."""

import polars as pl

from adjudica.detection.census import Census
from adjudica.detection.ranking import Inputs, Method, Ranking, order_types


def entropy(census: Census, inputs: Inputs) -> Ranking:
    share = pl.col("count") / pl.col("count").sum().over("type")
    counts = census.counts.with_columns(bits=-share * share.log(2))
    return order_types(counts, pl.col("bits").sum(), descending=False)


METHOD = Method(
    "entropy",
    "Entropy",
    "Lowest entropy first: a rare label on a frequent type is likely a slip.",
    entropy,
    live=True,
)
