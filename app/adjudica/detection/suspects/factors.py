"""Strings as small numbers that are the same in every run, and counting on them."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

Codes = NDArray[np.int32]
Floats = NDArray[np.float32]
Mask = NDArray[np.bool_]
Vectors = NDArray[np.float16]

NOWHERE = -1
"""In place of a token or row that does not exist, such as the word before a sentence."""


@dataclass(frozen=True)
class Factor:
    """One string for each row, as a code into `names`. Code 0, the empty string, is no value."""

    codes: Codes
    names: pl.Series

    @classmethod
    def of(cls, column: pl.Series) -> "Factor":
        """Codes follow the alphabet, since those of Polars differ from run to run."""
        column = column.cast(pl.Categorical).fill_null("")
        known = column.unique().extend(pl.Series([""], dtype=pl.Categorical)).unique()
        known = known.gather(known.cast(pl.String).arg_sort())
        physical = known.to_physical().to_numpy()
        code = np.zeros(physical.max() + 1, np.int32)
        code[physical] = np.arange(len(known))
        return cls(code[column.to_physical().to_numpy()], known.cast(pl.String))

    def at(self, rows: Codes) -> "Factor":
        return Factor(np.where(rows == NOWHERE, 0, self.codes[rows]), self.names)

    def map(self, change: Callable[[pl.Expr], pl.Expr]) -> "Factor":
        """Apply a string expression, at the cost of the vocabulary."""
        name = pl.first()
        new = Factor.of(
            self.names.to_frame().select(pl.when(name != "").then(change(name))).to_series()
        )
        return Factor(new.codes[self.codes], new.names)

    def strings(self) -> pl.Series:
        return self.names.gather(self.codes)


def pair_codes(first: Codes, second: Codes) -> Codes:
    """A code for each distinct pair, counted from 0."""
    keys = first.astype(np.int64) * (second.max(initial=0) + 1) + second
    if keys.max(initial=0) > 8 * len(keys):
        return np.unique(keys, return_inverse=True)[1].astype(np.int32)
    codes: Codes = (np.cumsum(np.bincount(keys) > 0, dtype=np.int32) - 1)[keys]
    return codes


def count_others(groups: Codes) -> Codes:
    """For each row, how many other rows are in its group."""
    return (np.bincount(groups) - 1).astype(np.int32)[groups]


def group_mean(groups: Codes, amounts: np.ndarray) -> Floats:
    sizes = np.maximum(np.bincount(groups), 1)
    return (np.bincount(groups, amounts) / sizes).astype(np.float32)[groups]
