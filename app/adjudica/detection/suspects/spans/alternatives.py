"""What each span or NIL might be instead: another label, no span, or other words."""

import numpy as np
import polars as pl

from adjudica.corpus.layers import NIL
from adjudica.detection.suspects.factors import NOWHERE, Codes
from adjudica.detection.suspects.options import MOST_OPTIONS
from adjudica.detection.suspects.signals import EPSILON
from adjudica.detection.suspects.spans.boundary_reasons import with_reasons
from adjudica.detection.suspects.spans.extents import Extents
from adjudica.detection.suspects.spans.layout import Layout, count_between, has_gap, words_of
from adjudica.detection.suspects.spans.repairs import start_of_rest
from adjudica.detection.suspects.word_attributes import token_array

SECOND_SLIP = 0.15
"""How much rarer it is for a span with wrong boundaries to have a wrong label too."""
DISTANCE_POWER = 1.5
"""A boundary is seldom far off: a resize's weight is divided by this power of the words moved."""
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
    found = [
        _relabels(extents, pl.concat([spans, nils.filter(layout.may_add(nils))])),
        _removals(spans),
    ]
    if not layout.attributes.layer.labels_spans_of:
        found.append(with_reasons(layout, extents, _resizes(layout, extents)))
    every = pl.concat([*found, _NO_RESIZES], how="diagonal_relaxed")
    every = every.sort("extent", "weight", descending=[False, True], maintain_order=True)
    return every.join(_without_rivals(rows, every), on="extent", how="semi", maintain_order="left")


_NO_RESIZES = pl.DataFrame(
    schema={
        "target": pl.UInt32,
        "rest_label": pl.String,
        "reason": pl.String,
        "support": pl.Float64,
        "at_boundary": pl.Float64,
        "moved": pl.Int64,
    }
)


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


def _removals(spans: pl.DataFrame) -> pl.DataFrame:
    """A span that is shorter than most is taken for a fragment rather than for an invention."""
    size = pl.col("positions").list.len()
    spans = spans.with_columns(size=size, alike=pl.len().over(size))
    usual = pl.col("size").get(pl.col("alike").arg_max())
    whole = pl.when(size < usual).then(pl.col("alike") / pl.max("alike")).otherwise(1)
    temptation = (pl.col("probability") + EPSILON) ** TEMPTATION_POWER * whole**2
    return spans.select("extent", new_label=pl.lit(NIL), weight=pl.col("outside") * temptation)


def _resizes(layout: Layout, extents: Extents) -> pl.DataFrame:
    """Each span with every likely extent that it could take: to grow, shrink, join or split."""
    rows = extents.rows.filter(~has_gap(extents.rows))
    first, last = token_array(rows["token"]), token_array(rows["last"])
    free = (count_between(layout.fixed, first, last) == 0) & (
        layout.region[first] == layout.region[last]
    )
    rows = rows.filter(free & (last - first + 1 >= layout.shortest))
    spans, targets = rows.filter(pl.col("label") != NIL), rows.filter(pl.col("label") == NIL)
    spans = spans.with_columns(owner=layout.owner[token_array(spans["token"])])
    touching, words = words_of(targets)
    pairs = targets.select(
        target="extent", new_first="token", new_last="last", weight="probability"
    )[touching].with_columns(owner=layout.owner[words])
    pairs = pairs.unique(["target", "owner"], maintain_order=True)
    pairs = pairs.join(spans, on="owner", maintain_order="left")
    pairs = pairs.filter(_fits(layout, pairs))
    labels, fit = _labels_after(extents, pairs["target"], token_array(pairs["class"]))
    pairs = pairs.with_columns(
        new_label=pl.coalesce(labels, pl.col("label").cast(pl.String)),
        fit=fit,
        moved=_moved(layout, pairs),
    )
    splits = _splits(layout, extents, pairs, targets)
    # A split's first part is a span too, so only what is left of its probability is a shrink's.
    pairs = pairs.join(
        splits.select("target", "extent", "rest"),
        on=["target", "extent"],
        how="left",
        maintain_order="left",
    )
    return pl.concat(
        [
            pairs.with_columns(
                weight=pl.col("weight")
                * pl.col("fit")
                / pl.col("moved") ** DISTANCE_POWER
                * (1 - pl.col("rest").fill_null(0))
            ),
            splits.with_columns(
                moved=pl.lit(1, pl.Int64), weight=pl.col("weight") * pl.col("fit") * pl.col("rest")
            ),
        ],
        how="diagonal_relaxed",
    )


def _fits(layout: Layout, pairs: pl.DataFrame) -> np.ndarray:
    """Whether the new extent cuts no other span, and keeps the spans that are nested in the old."""
    first, last, new_first, new_last = (
        token_array(pairs[name]) for name in ("token", "last", "new_first", "new_last")
    )
    cuts = (new_first < first) & layout.linked[new_first - 1]
    cuts |= (new_last > last) & layout.linked[new_last]
    inner = layout.holds_inner_span
    kept = count_between(inner, np.maximum(first, new_first), np.minimum(last, new_last))
    return np.asarray(~cuts & (kept == count_between(inner, first, last)))


def _moved(layout: Layout, pairs: pl.DataFrame) -> np.ndarray:
    """How many words the span gains or loses. A span that it swallows counts as one."""
    first, last, new_first, new_last = (
        token_array(pairs[name]) for name in ("token", "last", "new_first", "new_last")
    )
    lost = np.maximum(new_first - first, 0) + np.maximum(last - new_last, 0)
    whole = count_between(~layout.linked, np.minimum(first, new_first), np.maximum(last, new_last))
    return np.asarray(lost + whole - 1, np.int64)


def _labels_after(
    extents: Extents, targets: pl.Series, classes: Codes
) -> tuple[pl.Series, np.ndarray]:
    """The best label for each new extent, or null for a rare one that stays, and its weight."""
    probabilities = extents.label_probabilities[targets.to_numpy()]
    weights = probabilities * SECOND_SLIP
    weights[:, -1] = 0
    own = np.arange(len(classes)), classes
    weights[own] = probabilities[own]
    labels = pl.concat([extents.labels, pl.Series([None], dtype=pl.String)])
    return labels.gather(weights.argmax(axis=1)), weights.max(axis=1)


def _splits(
    layout: Layout, extents: Extents, pairs: pl.DataFrame, targets: pl.DataFrame
) -> pl.DataFrame:
    """The shrinks from the right whose other words are a likely span, with probability `rest`."""
    heads = pairs.filter(
        pl.col("new_first") == pl.col("token"), pl.col("new_last") < pl.col("last")
    )
    attributes, given_up = layout.attributes, token_array(heads["new_last"] + 1)
    starts = start_of_rest(
        attributes.tables, attributes.layer, given_up, token_array(heads["last"])
    )
    rests = targets.select("last", start="token", rest_extent="extent", rest="probability")
    heads = heads.with_columns(start=pl.Series(starts, dtype=pl.UInt32))
    splits = heads.join(rests, on=["start", "last"], maintain_order="left")
    likeliest = extents.label_probabilities[splits["rest_extent"].to_numpy(), :-1].argmax(axis=1)
    return splits.with_columns(rest_label=extents.labels.gather(likeliest))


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
