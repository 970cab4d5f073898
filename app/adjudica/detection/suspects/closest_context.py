"""Finds the occurrence whose context is most like another's, to show the two side by side."""

import numpy as np
import polars as pl

from adjudica.corpus.occurrences import last_tokens
from adjudica.corpus.tables import Tables

STEPS = np.array([-4, -3, -2, -1, 1, 2, 3, 4])
MOST_CANDIDATES = 2000
"""Of a frequent word, an even sample of this size holds a context that is close enough."""


def closest_in_context(tables: Tables, rows: pl.DataFrame, others: pl.DataFrame) -> pl.DataFrame:
    """For each of `rows`, the row of `others` (not empty) whose context is most like its own.

    A shared word counts twice as much as a shared part of speech, and half as much for each step
    further away.
    """
    others = others.gather_every(others.height // MOST_CANDIDATES + 1)
    own, other = _surroundings(tables, rows), _surroundings(tables, others)
    nearness = 0.5 ** np.abs(STEPS)
    weights = np.concatenate([nearness, nearness / 2])[: own.shape[1]]
    return others[[int(((other == one) @ weights).argmax()) for one in own]]


def _surroundings(tables: Tables, rows: pl.DataFrame) -> np.ndarray:
    """The codes of the words around each row, and then of their parts of speech."""
    first = rows["token"].to_numpy()
    last = last_tokens(rows).to_numpy()
    wanted = np.where(STEPS < 0, first[:, None], last[:, None]) + STEPS
    tokens = np.clip(wanted, 0, tables.tokens.height - 1)
    sentence = tables.array("sentence")
    inside = (tokens == wanted) & (sentence[tokens] == sentence[first][:, None])
    columns = [tables.tokens["folded"]]
    if tables.pos_layer:
        columns.append(tables.labels_by_token(tables.pos_layer))
    codes = (
        one.gather(tokens.ravel()).to_physical().fill_null(0).cast(pl.Int64) for one in columns
    )
    return np.hstack([np.where(inside, one.to_numpy().reshape(tokens.shape), -1) for one in codes])
