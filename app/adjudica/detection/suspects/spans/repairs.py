"""The further corrections that a resize brings: a join removes spans, and a split adds one."""

import numpy as np
import polars as pl

from adjudica.corpus import schemas
from adjudica.corpus.layers import NIL, Layer
from adjudica.corpus.occurrences import rows_at
from adjudica.corpus.tables import Tables
from adjudica.detection.suspects.factors import Codes
from adjudica.detection.suspects.options import Role, as_corrections
from adjudica.detection.suspects.word_attributes import token_array

MOST_SPANS_READ = 20_000
"""So many of the layer's spans are enough to show which words separate two spans."""


def span_corrections(tables: Tables, layer: Layer, options: pl.DataFrame) -> list[pl.DataFrame]:
    resizes = options.drop_nulls("new_positions")
    if resizes.is_empty():
        return []
    further = _swallowed(tables, layer, resizes), _split_off(tables, layer, resizes)
    return [as_corrections(layer, rows, Role.NEEDED) for rows in further]


def start_of_rest(tables: Tables, layer: Layer, given_up: Codes, last: Codes) -> Codes:
    """Where the second span of each split begins, from the first and last word that are given up.

    The first is left out if, like a comma, it more often stands between two spans than begins one.
    """
    spans = tables.occurrences[layer.name].head(MOST_SPANS_READ)
    starts, ends = spans["token"], spans["positions"].list.last()
    between = ends.filter(starts.shift(-1) == ends + 2) + 1
    words = tables.tokens["folded"].to_physical()
    asked = words.gather(given_up).to_numpy()
    separates, begins = (
        np.bincount(words.gather(tokens).to_numpy(), minlength=int(asked.max(initial=0)) + 1)[asked]
        for tokens in (between, starts)
    )
    return np.asarray(given_up + ((separates > begins) & (given_up < last)), np.int32)


def _swallowed(tables: Tables, layer: Layer, resizes: pl.DataFrame) -> pl.DataFrame:
    """The spans that begin among the words that a span gains."""
    gained = pl.col("new_positions").list.set_difference("positions")
    words = resizes.select("suspect", "option", token=gained).explode("token").drop_nulls()
    spans = rows_at(tables.occurrences[layer.name], words["token"])
    return words.join(spans, on="token", maintain_order="left").with_columns(new_label=pl.lit(NIL))


def _split_off(tables: Tables, layer: Layer, resizes: pl.DataFrame) -> pl.DataFrame:
    splits = resizes.drop_nulls("rest_label")
    last = token_array(splits["positions"].list.last())
    given_up = token_array(splits["new_positions"].list.last() + 1)
    rest = splits.with_columns(token=start_of_rest(tables, layer, given_up, last), stop=last + 1)
    return rest.select(
        "suspect",
        "option",
        "token",
        label=pl.lit(NIL),
        positions=pl.int_ranges("token", "stop").cast(schemas.POSITIONS),
        slot=0,
        new_label="rest_label",
    )
