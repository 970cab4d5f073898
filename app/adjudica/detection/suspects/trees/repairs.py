"""The other words that move when an edge is turned round."""

import numpy as np
import polars as pl

from adjudica.corpus.layers import Layer
from adjudica.corpus.repairs import ROOT
from adjudica.corpus.tables import Tables
from adjudica.detection.suspects.factors import NOWHERE
from adjudica.detection.suspects.options import Role, as_corrections

WORDS_COUNTED = 30_000
"""So many show which relations go below which, in a time that a click can afford."""
TIMES_AS_LIKELY = 10
"""A dependent goes along if its relation is so much likelier below the new head."""


def tree_corrections(tables: Tables, layer: Layer, options: pl.DataFrame) -> list[pl.DataFrame]:
    """An option turns an edge if it has a `rest_label`, which is for the edge's other word.

    Its new head is then a dependent of the word, or else the head of its head. Edits may since have
    put any new head below its word. That head then rises too, so that no option makes a cycle.
    """
    moves = options.filter(pl.col("new_head").is_not_null())
    if moves.is_empty():
        return []
    arcs = tables.occurrences[layer.name]
    old_heads, new_heads = _as_heads(moves["anchor"]), moves["new_head"].to_numpy()
    is_below = pl.Series(_is_below(arcs, new_heads, moves["token"].to_numpy()))
    rises = pl.Series((old_heads != ROOT) & (new_heads == _heads_of(arcs, old_heads)))
    rises &= moves["rest_label"].is_not_null()
    if not (is_below | rises).any():
        return []

    def either(if_below: pl.Expr | str, if_rising: pl.Expr | str) -> pl.Expr:
        return pl.when(is_below).then(if_below).when(rises).then(if_rising)

    # A risen head without a label of its own takes the word's.
    rest_label = pl.coalesce("rest_label", "label")
    turns = moves.select(
        "suspect",
        "option",
        token=either("new_head", "anchor").cast(pl.UInt32),
        new_label=rest_label,
        new_head=either(pl.lit(old_heads), "token"),
        lowered=either("token", "anchor"),
        raised=either("new_head", "token").cast(pl.UInt32),
        lowered_label=either("new_label", rest_label),
        raised_label=either(rest_label, "new_label"),
    ).drop_nulls("token")
    nearby = _in_sentences_of(tables, arcs, turns["token"])
    return [
        as_corrections(layer, turns.join(nearby, on="token", maintain_order="left"), Role.NEEDED),
        as_corrections(layer, _going_along(arcs, nearby, turns), Role.COMPANION),
    ]


def _going_along(arcs: pl.DataFrame, nearby: pl.DataFrame, turns: pl.DataFrame) -> pl.DataFrame:
    """The dependents of the lowered word that belong below the raised one: a copula's subject."""
    dependents = nearby.join(
        turns.drop("token"), left_on="anchor", right_on="lowered", maintain_order="left_right"
    ).filter(pl.col("token") != pl.col("raised"))
    sample = arcs.head(WORDS_COUNTED)
    labels, rows = _codes(sample["label"]), _rows_of(sample, _as_heads(sample["anchor"]))
    pairs, uses = np.sort(((labels[rows] << 32) + labels)[rows != NOWHERE]), np.sort(labels)

    def per_head(label: str) -> np.ndarray:
        above = _codes(dependents[label])
        found = _count(pairs, (above << 32) + _codes(dependents["label"]))
        return np.asarray((found + 0.1) / (_count(uses, above) + 1))

    along = dependents.filter(
        per_head("raised_label") > TIMES_AS_LIKELY * per_head("lowered_label")
    )
    return along.with_columns(new_label="label", new_head="raised")


def _codes(labels: pl.Series) -> np.ndarray:
    return labels.to_physical().to_numpy().astype(np.int64)


def _count(ascending: np.ndarray, values: np.ndarray) -> np.ndarray:
    return np.asarray(ascending.searchsorted(values, "right") - ascending.searchsorted(values))


def _in_sentences_of(tables: Tables, arcs: pl.DataFrame, tokens: pl.Series) -> pl.DataFrame:
    sentence = tables.array("sentence")
    wanted = np.unique(sentence[tokens.to_numpy()])
    edges = (pl.Series(np.searchsorted(sentence, wanted, side)) for side in ("left", "right"))
    rows = pl.int_ranges(*(arcs["token"].search_sorted(edge) for edge in edges), eager=True)
    return arcs[rows.explode().drop_nulls()]


def _is_below(arcs: pl.DataFrame, heads: np.ndarray, words: np.ndarray) -> np.ndarray:
    """Whether each word is an ancestor of its head. Each walk up ends at a root or in a cycle."""
    below, walking = np.zeros(len(heads), bool), np.arange(len(heads))
    at, seen, steps = heads, heads.copy(), 0
    while len(walking):
        steps += 1
        if steps.bit_count() == 1:  # Brent's way to notice a cycle
            seen[walking] = at
        at = _heads_of(arcs, at)
        below[walking] = at == words[walking]
        goes_on = ~below[walking] & (at != ROOT) & (at != seen[walking])
        walking, at = walking[goes_on], at[goes_on]
    return below


def _heads_of(arcs: pl.DataFrame, tokens: np.ndarray) -> np.ndarray:
    """`ROOT` for a token without a head, and for `ROOT` itself."""
    rows = _rows_of(arcs, tokens)
    return np.where(rows == NOWHERE, ROOT, _as_heads(arcs["anchor"].gather(rows)))


def _rows_of(arcs: pl.DataFrame, tokens: np.ndarray) -> np.ndarray:
    """`NOWHERE` for a token that has no arc."""
    own = arcs["token"].to_numpy()
    rows = own.searchsorted(tokens.astype(own.dtype)).clip(max=len(own) - 1)
    return np.where(own[rows] == tokens, rows, NOWHERE)


def _as_heads(anchors: pl.Series) -> np.ndarray:
    return anchors.cast(pl.Int32).fill_null(ROOT).to_numpy()
