"""What each span or NIL might be instead: another label, no span, or other words."""

import numpy as np
import polars as pl

from adjudica.corpus.layers import NIL
from adjudica.detection.suspects.factors import NOWHERE
from adjudica.detection.suspects.options import MOST_OPTIONS
from adjudica.detection.suspects.signals import EPSILON
from adjudica.detection.suspects.spans.boundary_reasons import with_reasons
from adjudica.detection.suspects.spans.extents import Extents
from adjudica.detection.suspects.spans.layout import Layout, words_of
from adjudica.detection.suspects.spans.resizes import resizes

TEMPTATION_POWER = 0.3
"""Words that look nothing like a span are seldom marked by mistake, and more often part of one."""


def alternatives(layout: Layout, extents: Extents) -> pl.DataFrame:
    """The options of every suspect, with each one's best first.

    A row has the suspect's `extent`, the fields of an option, and its `weight`, which is roughly
    its probability. A resize also has its `target` extent, a `reason`, and that one's `support`.
    Suspects that would compete for the same words are reduced to one.
    """
    rows = extents.rows
    is_span = pl.col("label") != NIL
    spans, nils = rows.filter(is_span), rows.filter(~is_span)
    suspects = pl.concat([spans, nils.filter(layout.may_add(nils))])
    found = [
        _relabels(extents, suspects),
        _rare_labels(extents, suspects),
        _removals(spans),
        with_reasons(layout, extents, resizes(layout, extents)),
    ]
    every = pl.concat(found, how="diagonal_relaxed")
    every = every.sort("extent", "weight", descending=[False, True], maintain_order=True)
    return every.join(_without_rivals(rows, every), on="extent", how="semi", maintain_order="left")


def _relabels(extents: Extents, rows: pl.DataFrame) -> pl.DataFrame:
    probabilities = extents.label_probabilities[rows["extent"].to_numpy(), :-1]
    probabilities *= np.arange(len(extents.labels)) != rows["class"].to_numpy()[:, None]
    best_first = np.argsort(-probabilities, axis=1, kind="stable")[:, :MOST_OPTIONS]
    each = np.arange(rows.height)
    return pl.concat(
        rows.select(
            "extent",
            new_label=extents.labels.gather(column),
            weight=pl.col("probability") * probabilities[each, column],
        ).filter(column != rows["class"].to_numpy())
        for column in best_first.T
    )


def _rare_labels(extents: Extents, rows: pl.DataFrame) -> pl.DataFrame:
    """Labels that are too rare for the classifier, where the same words have them elsewhere."""
    spans = rows.filter(pl.col("label") != NIL).with_columns(places=pl.len().over("text"))
    rare = spans.filter(pl.col("class") == len(extents.labels))
    counts = rare.group_by("text", new_label=pl.col("label").cast(pl.String)).agg(
        share=pl.len() / (pl.first("places") + 1)
    )
    usual = counts.sort("share", "new_label").unique("text", keep="last")
    found = rows.join(usual, on="text", maintain_order="left")
    found = found.filter(pl.col("new_label") != pl.col("label"))
    return found.select("extent", "new_label", weight=pl.col("probability") * pl.col("share"))


def _removals(spans: pl.DataFrame) -> pl.DataFrame:
    """A span that is shorter than most is taken for a fragment rather than for an invention."""
    size = pl.col("positions").list.len()
    spans = spans.with_columns(size=size, alike=pl.len().over(size))
    usual = pl.col("size").get(pl.col("alike").arg_max())
    whole = pl.when(size < usual).then(pl.col("alike") / pl.max("alike")).otherwise(1)
    temptation = (pl.col("probability") + EPSILON) ** TEMPTATION_POWER * whole**2
    return spans.select("extent", new_label=pl.lit(NIL), weight=pl.col("outside") * temptation)


def _without_rivals(rows: pl.DataFrame, every: pl.DataFrame) -> pl.DataFrame:
    """The suspects whose best option claims no word that a likelier option claims too.

    Spans yield only to the same join, and NILs to anything.
    """
    best = every.unique("extent", keep="first", maintain_order=True)
    best = best.sort("weight", descending=True, maintain_order=True)
    best = best.filter(pl.col("target").is_null() | pl.col("target").is_first_distinct())
    is_nil = (rows["label"] == NIL).gather(best["extent"]).to_numpy()
    claimed = best.select(pl.coalesce("target", "extent")).to_series().to_numpy()
    claims = np.flatnonzero(is_nil | best["target"].is_not_null().to_numpy())
    # An extent's rank is by its own probability, whatever label it gets.
    claims = claims[np.lexsort((is_nil[claims], -rows["probability"].to_numpy()[claimed[claims]]))]
    ranks, words = words_of(rows[claimed[claims]])
    winner = np.full(words.max(initial=NOWHERE) + 1, len(claims))
    np.minimum.at(winner, words, ranks)
    beaten = np.zeros(best.height, bool)
    beaten[claims[ranks[winner[words] < ranks]]] = True
    return best.filter(~(beaten & is_nil))
