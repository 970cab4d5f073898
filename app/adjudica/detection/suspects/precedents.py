"""Suggests the label that reviewers gave in a copy of the sentence, or in similar places."""

import numpy as np
import polars as pl

from adjudica.corpus.layers import Layer
from adjudica.detection.suspects.feedback import MOST_DECISIONS
from adjudica.detection.suspects.options import MOST_OPTIONS, moves, option, options
from adjudica.detection.suspects.ordering import SuspectOrder

CLOSE_RESEMBLANCE = 0.5
LEAST_AGREEMENT = 2 / 3


def with_precedents(order: SuspectOrder, layer: Layer, rows: pl.DataFrame) -> pl.DataFrame:
    """These suspects, which have their `row`, with that label among their options.

    It comes first if it was given in a copy, twice to these words, or to two different words. If
    not, it comes second, as it does after a new head or boundary, of which a label says nothing.
    The order's judgments need `words`, `label`, and `given`: a new label that came by itself.
    """
    alike = _agreed(order, layer, rows)
    in_copy = rows[["row"]].join(order.contradicting, on="row", how="left", maintain_order="left")
    copied = pl.when(pl.col("label") != in_copy["label_after"]).then(in_copy["label_after"])
    label = pl.coalesce(copied, alike["given"])
    if rows.select(label.is_null().all()).item():
        return rows
    first, *others = (pl.col("options").list.get(n, null_on_oob=True) for n in range(MOST_OPTIONS))
    is_warranted = copied.is_not_null() | alike["is_repeated"]
    leads, learnt = is_warranted & label.is_not_null() & ~moves(first), option(new_label=label)
    in_like_places = "Reviewers chose {} in {} places like this, such as “{}”."
    precedent = pl.coalesce(
        pl.format("A reviewer chose {} in a copy of this sentence.", copied),
        pl.format(in_like_places, *map(pl.lit, alike["given", "count", "words"])),
    )
    agreeing = pl.when(label == pl.col("suggestion")).then(pl.format("{} {}", precedent, "reason"))
    return rows.with_columns(
        options(rows, [pl.when(leads).then(learnt), first, learnt, *others]),
        suggestion=pl.when(leads).then(label.cast(pl.Categorical)).otherwise("suggestion"),
        reason=pl.when(leads).then(agreeing.otherwise(precedent)).otherwise("reason"),
    )


def _agreed(order: SuspectOrder, layer: Layer, rows: pl.DataFrame) -> pl.DataFrame:
    """For each suspect, the label `given` to most of the corrected ones like it, or null.

    With it go their `count`, the `words` of the closest, and whether it `is_repeated`.
    """
    prior, own, labels = order.model.prior, rows["row"].to_numpy(), rows["label"].cast(pl.String)
    errors = order.judgments.tail(MOST_DECISIONS).filter(
        "wrong",
        pl.col("label").is_in(labels.implode()),
        pl.coalesce("label_after", "given").is_not_null(),
    )
    others = errors["row"].to_numpy()
    resemblance = prior.resemblance(own, others)
    words = prior.similarity["word"]
    same_word = words[own, None] == words[others]
    if layer.derived_from_word:  # a lemma fits only its own word
        resemblance *= same_word
    suspect, error = np.nonzero(resemblance >= CLOSE_RESEMBLANCE)
    pairs = errors["label", "given", "words"][error].with_columns(
        suspect=suspect,
        resemblance=resemblance[suspect, error],
        word=words[others[error]],
        same_word=same_word[suspect, error],
    )
    pairs = pairs.filter(pl.col("label") == labels.gather(suspect))
    votes = pairs.group_by("suspect", "given").agg(
        pl.col("words").get(pl.col("resemblance").arg_max()),
        count=pl.len(),
        is_repeated=(pl.sum("same_word") > 1) | (pl.n_unique("word") > 1),
    )
    agreed = votes.filter(pl.col("count") / pl.sum("count").over("suspect") >= LEAST_AGREEMENT)
    every = pl.DataFrame({"suspect": np.arange(rows.height)})
    return every.join(agreed, on="suspect", how="left", maintain_order="left")
