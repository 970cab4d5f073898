"""The signals that only spans have: of their boundaries, and of their best alternatives."""

import numpy as np
import polars as pl

from adjudica.corpus.layers import NIL
from adjudica.detection.suspects.factors import group_mean
from adjudica.detection.suspects.signals import EPSILON, Signals, log_odds
from adjudica.detection.suspects.spans.extents import Extents

FAR = 10_000
"""Words. Any greater distance counts as this."""


def span_signals(extents: Extents, alternatives: pl.DataFrame, rows: pl.DataFrame) -> Signals:
    """For some of the `extents`."""
    nil = (rows["label"] == NIL).to_numpy()
    is_span, tagged, outside = (
        rows[name].to_numpy() for name in ("probability", "tagged", "outside")
    )
    labels = extents.label_probabilities[rows["extent"].to_numpy()]
    label = np.where(nil, labels.max(axis=1), labels[np.arange(len(nil)), rows["class"].to_numpy()])
    extent = np.where(nil, 1 - is_span, is_span)
    own = extent * np.where(nil, 1, label)
    return {
        "own extent and label": log_odds(own),
        "own extent": log_odds(extent),
        "own extent, word by word": log_odds(np.where(nil, outside, tagged)),
        "own label": log_odds(label) * ~nil,
        "new label": log_odds(label) * nil,
        "outside": log_odds(outside) * ~nil,
        "annotated nowhere": ~rows["counted"].to_numpy(),
        "length": np.log(rows["positions"].list.len().to_numpy()),
        **_of_alternatives(extents, alternatives, rows, own),
        **_of_same_words(rows, 1 - own),
    }


def _of_alternatives(
    extents: Extents, alternatives: pl.DataFrame, rows: pl.DataFrame, own: np.ndarray
) -> Signals:
    weight, is_resize = pl.col("weight"), pl.col("target").is_not_null()
    summary = alternatives.group_by("extent").agg(
        pl.first("target", "new_label", "support", "at_boundary", "moved"),
        best=weight.first(),
        all=weight.sum(),
        resize=weight.filter(is_resize).sum(),
        relabel=weight.filter(~is_resize, pl.col("new_label") != NIL).sum(),
    )
    best = rows.join(summary, on="extent", how="left", maintain_order="left")
    new_size = extents.rows["positions"].list.len().gather(best["target"])

    def amounts(column: str | pl.Expr) -> np.ndarray:
        return best.select(column).to_series().cast(pl.Float64).fill_null(0).to_numpy()

    return {
        "best option": log_odds(amounts("best")),
        "best option against own": np.log((amounts("best") + EPSILON) / (own + EPSILON)),
        "best option's share": amounts("best") / (amounts("all") + EPSILON),
        "resizes": log_odds(amounts("resize")),
        "relabels": log_odds(amounts("relabel")),
        "best is a resize": amounts(is_resize),
        "best is a removal": amounts(pl.col("new_label") == NIL),
        "grows": amounts(pl.col("positions").list.len() < new_size),
        "resizes and relabels": amounts(is_resize & (pl.col("new_label") != pl.col("label"))),
        "words moved": amounts(pl.col("moved").log()),
        "support for the resize": amounts("support"),
        "support at the boundary": amounts("at_boundary"),
    }


def _of_same_words(rows: pl.DataFrame, doubt: np.ndarray) -> Signals:
    """How near the same words are, and how doubtful they are wherever they have this label."""
    token = pl.col("token").cast(pl.Int64)

    def distance(*keys: str) -> np.ndarray:
        nearest = pl.min_horizontal(token.diff().over(keys), -token.diff(-1).over(keys))
        return rows.select(nearest.fill_null(FAR).clip(1, FAR).log()).to_series().to_numpy()

    alike = rows.select(pl.struct("text", "class").rank("dense")).to_series().to_numpy()
    return {
        "distance to the same words": distance("text"),
        "distance to the same words and label": distance("text", "label"),
        "doubt, same words and label": log_odds(group_mean(alike, doubt)),
    }
