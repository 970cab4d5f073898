"""Weighted discrepancy (Hollenstein, Schneider and Webber 2016, equations 1 and 2)."""

import polars as pl

from adjudica.corpus.layers import NIL
from adjudica.detection.census import Census
from adjudica.detection.counting import Compare
from adjudica.detection.ranking import Inputs, Method, Ranking, order_types


def discrepancy(census: Census, inputs: Inputs) -> Ranking:
    count = pl.col("count").cast(pl.Float64)
    spread = count.max() - count.min()
    if census.counting.compare == Compare.PRESENCE:
        return order_types(census.counts, spread * (count * (pl.col("label") != NIL)).sum())
    return order_types(census.counts, spread / pl.len() * count.sum())


METHOD = Method(
    "discrepancy",
    "Discrepancy",
    "Frequent types whose commonest label far outnumbers their rarest come first.",
    discrepancy,
    live=True,
)
