"""The other words that move when an edge is turned round."""

import numpy as np
import polars as pl

from adjudica.corpus.layers import Layer
from adjudica.corpus.repairs import ROOT
from adjudica.corpus.tables import Tables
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
    is_below = pl.lit(_is_below(arcs, moves["new_head"], moves["token"]))
    above = _heads_of(arcs, _as_head(moves["anchor"]))
    is_turn = pl.all_horizontal(pl.col("rest_label", "anchor").is_not_null())
    rises = is_turn & (pl.col("new_head") == above)

    def either(if_below: pl.Expr | str, if_rising: pl.Expr | str) -> pl.Expr:
        return pl.when(is_below).then(if_below).when(rises).then(if_rising)

    # A risen head without a label of its own takes the word's.
    rest_label = pl.coalesce("rest_label", "label")
    turns = moves.select(
        "suspect",
        "option",
        token=either("new_head", "anchor").cast(pl.UInt32),
        new_label=rest_label,
        new_head=either(pl.lit(_as_head(moves["anchor"])), "token"),
        lowered=either("token", "anchor"),
        raised=either("new_head", "token").cast(pl.UInt32),
        lowered_label=either("new_label", rest_label),
        raised_label=either(rest_label, "new_label"),
    ).drop_nulls("token")
    if turns.is_empty():
        return []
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
    below = sample.join(sample.select(anchor="token", above="label"), on="anchor")
    pairs = below.group_by("above", "label").len()
    uses = sample.group_by(above="label").len("uses")

    def per_head(label: str) -> pl.Series:
        rows = dependents.select("label", above=label)
        rows = rows.join(pairs, on=["above", "label"], how="left", maintain_order="left")
        rows = rows.join(uses, on="above", how="left", maintain_order="left").fill_null(0)
        return (rows["len"] + 0.1) / (rows["uses"] + 1)

    along = dependents.filter(
        per_head("raised_label") > TIMES_AS_LIKELY * per_head("lowered_label")
    )
    return along.with_columns(new_label="label", new_head="raised")


def _in_sentences_of(tables: Tables, arcs: pl.DataFrame, tokens: pl.Series) -> pl.DataFrame:
    sentence = tables.array("sentence")
    wanted = np.unique(sentence[tokens.to_numpy()])
    edges = (pl.Series(np.searchsorted(sentence, wanted, side)) for side in ("left", "right"))
    rows = pl.int_ranges(*(arcs["token"].search_sorted(edge) for edge in edges), eager=True)
    return arcs[rows.explode().drop_nulls()]


def _is_below(arcs: pl.DataFrame, heads: pl.Series, words: pl.Series) -> pl.Series:
    """Whether each word is an ancestor of its head. Each walk up ends at a root or in a cycle."""
    below, walking = np.zeros(len(heads), bool), np.arange(len(heads))
    at, goals, steps = heads.to_numpy(), words.to_numpy(), 0
    seen = at.copy()
    while len(walking):
        steps += 1
        if steps.bit_count() == 1:  # Brent's way to notice a cycle
            seen[walking] = at
        at = _heads_of(arcs, pl.Series(at)).to_numpy()
        below[walking] = at == goals[walking]
        goes_on = ~below[walking] & (at != ROOT) & (at != seen[walking])
        walking, at = walking[goes_on], at[goes_on]
    return pl.Series(below)


def _heads_of(arcs: pl.DataFrame, tokens: pl.Series) -> pl.Series:
    """`ROOT` for a token without a head, and for `ROOT` itself."""
    rows = arcs["token"].search_sorted(tokens.clip(0).cast(pl.UInt32)).clip(0, arcs.height - 1)
    found = pl.when(arcs["token"].gather(rows) == tokens).then(arcs["anchor"].gather(rows))
    return _as_head(pl.select(found).to_series())


def _as_head(anchors: pl.Series) -> pl.Series:
    return anchors.cast(pl.Int32).fill_null(ROOT)
