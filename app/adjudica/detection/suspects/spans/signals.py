"""The signals that only spans have: of their boundaries, and of their best alternatives."""

import numpy as np
import polars as pl

from adjudica.corpus.layers import NIL
from adjudica.detection.suspects.candidates import Examined
from adjudica.detection.suspects.signals import EPSILON, Signals, log_odds
from adjudica.detection.suspects.spans.extents import Extents


def span_signals(extents: Extents, alternatives: pl.DataFrame, examined: Examined) -> Signals:
    rows = examined.target.rows
    weight, is_resize = pl.col("weight"), pl.col("target").is_not_null()
    best = alternatives.group_by("extent").agg(
        best=weight.first(),
        all=weight.sum(),
        resize=weight.filter(is_resize).sum(),
        relabel=weight.filter(~is_resize, pl.col("new_label") != NIL).sum(),
        resizes=is_resize.first(),
        removes=pl.first("new_label") == NIL,
        support=pl.first("support"),
    )
    best = rows.select("extent").join(best, on="extent", how="left", maintain_order="left")
    of = {name: best[name].cast(pl.Float64).fill_null(0).to_numpy() for name in best.columns}
    nil = (rows["label"] == NIL).to_numpy()
    is_span, tagged, outside = (rows[one].to_numpy() for one in ("probability", "tagged", "outside"))
    labels = extents.label_probabilities[rows["extent"].to_numpy()]
    label = np.where(nil, labels.max(axis=1), labels[np.arange(len(nil)), rows["class"].to_numpy()])
    own = np.where(nil, 1 - is_span, is_span * label)
    odds = np.log(of["best"] + EPSILON) - np.log(own + EPSILON)
    return {
        "own extent and label": log_odds(own),
        "own extent": log_odds(np.where(nil, 1 - is_span, is_span)),
        "own extent, word by word": log_odds(np.where(nil, outside, tagged)),
        "own label": log_odds(label) * ~nil,
        "new label": log_odds(label) * nil,
        "outside": log_odds(outside) * ~nil,
        "best option": log_odds(of["best"]),
        "best option against own": odds,
        "best option's share": of["best"] / (of["all"] + EPSILON),
        "resizes": log_odds(of["resize"]),
        "relabels": log_odds(of["relabel"]),
        "best is a resize": of["resizes"],
        "best is a removal": of["removes"],
        "support for the resize": of["support"],
        "annotated nowhere": ~rows["counted"].to_numpy(),
        "length": np.log(rows["positions"].list.len().to_numpy()),
    }
