"""Occurrences of one nucleus that overlap, and so would share context with themselves."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from adjudica.detection.ngrams.contexts import Places
from adjudica.detection.ngrams.nuclei import NgramText, hash_rows


def overlapping(text: NgramText, places: Places, is_nil: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """For each place, whether it overlaps another of its nucleus, gaps included.

    An annotated place is not given up for a NIL.
    """
    found = np.zeros(len(is_nil), bool)
    wide = np.flatnonzero(places.last > places.first)
    groups = pl.Series(hash_rows(places.keys[wide], text.sentence[places.first[wide]]))
    repeated = groups.is_duplicated()
    rows = wide[repeated.to_numpy()]
    columns = {"row": rows, "first": places.first[rows], "last": places.last[rows]}
    alike = pl.DataFrame({"group": groups.filter(repeated), **columns, "nil": is_nil[rows]})
    alike = alike.sort("first")
    first, last = pl.col("first"), pl.col("last")
    overlaps = (last.cum_max().shift() >= first) | (first.shift(-1) <= last)
    found[alike.filter(overlaps.over("group"), "nil")["row"].to_numpy()] = True
    found[alike.filter(~pl.col("nil")).filter(overlaps.over("group"))["row"].to_numpy()] = True
    return found
