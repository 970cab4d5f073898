"""Columns of strings as small integers that are the same in every run, and counts of them."""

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
    """A categorical variable: for each row, a code into `names`. Code 0 is no value, or `""`."""

    codes: Codes
    names: pl.Series

    @classmethod
    def of(cls, column: pl.Series) -> "Factor":
        """Number the strings alphabetically, since Polars' own codes differ from run to run."""
        column = column.cast(pl.Categorical).fill_null("")
        known = column.unique().extend(pl.Series([""], dtype=pl.Categorical)).unique()
        known = known.gather(known.cast(pl.String).arg_sort())
        physical = known.to_physical().to_numpy()
        code = np.zeros(physical.max() + 1, np.int32)
        code[physical] = np.arange(len(known))
        return cls(code[column.to_physical().to_numpy()], known.cast(pl.String))

    def at(self, rows: Codes) -> "Factor":
        """The values of these rows, with no value for `NOWHERE`."""
        return Factor(np.where(rows == NOWHERE, 0, self.codes[rows]), self.names)

    def map(self, change: Callable[[pl.Expr], pl.Expr]) -> "Factor":
        """Apply a string expression to the values, once for each distinct one."""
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
    """For each row, the mean of the amounts in its group."""
    sizes = np.maximum(np.bincount(groups), 1)
    return (np.bincount(groups, amounts) / sizes).astype(np.float32)[groups]
