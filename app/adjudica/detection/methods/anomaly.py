"""Labels that noise explains better than the corpus's own model does (Eskin 2000)."""

import polars as pl

from adjudica.detection.census import Census
from adjudica.detection.label_model import fit_labels
from adjudica.detection.own_types import rank_members
from adjudica.detection.ranking import Inputs, Method, Ranking

NOISE = 0.1
"""The prior probability that a label was drawn at random from all the layer's labels."""


def anomaly(census: Census, inputs: Inputs) -> Ranking:
    model = fit_labels(census)
    rows = model.rows.with_columns(own=model.probabilities(model.rows["row"]))
    as_noise = NOISE / max(model.label_count, 1)
    odds = as_noise / ((1 - NOISE) * pl.col("own"))
    anomalies = rows.filter(odds > 1)
    anomalies = anomalies.with_columns(model.best_rivals(anomalies["row"]))
    anomalies = anomalies.filter(pl.col("probability") > pl.col("own")).select(
        "row",
        "suggestion",
        doubt=odds.log(2),
        note=pl.format(
            "The rest of the corpus gives {} a chance of {}% here, and {} {}%",
            "suggestion",
            (100 * pl.col("probability")).round(1),
            "compared",
            (100 * pl.col("own")).round(1),
        ),
    )
    situation = ["before", "type", "after"]
    members = rows.join(rows[anomalies["row"]], on=situation, how="semi")
    members = members.join(anomalies, on="row", how="left").with_columns(
        type=pl.format("{} [{}] {}", *situation), score="doubt"
    )
    return rank_members(members.drop("row", "own", "before", "after"))


METHOD = Method(
    "anomaly",
    "Anomalies",
    "Labels that are better explained as noise than by the rest of the corpus.",
    anomaly,
    applies=lambda tables, layer: not layer.derived_from_word,
)
