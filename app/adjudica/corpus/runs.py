"""Arithmetic on runs: groups of rows that lie one after another, given by their sizes."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def run_starts(sizes: NDArray[np.integer[Any]]) -> NDArray[np.int64]:
    """The row at which each run begins: sizes 2, 3, 1 give 0, 2, 5."""
    return np.cumsum(sizes, dtype=np.int64) - sizes.astype(np.int64, copy=False)


def counting_up(
    sizes: NDArray[np.integer[Any]], first: NDArray[np.integer[Any]] | int = 0
) -> NDArray[np.int64]:
    """Count afresh in each run, from its `first` number: sizes 2, 3 give 0, 1, 0, 1, 2."""
    numbers: NDArray[np.int64] = np.repeat(first - run_starts(sizes), sizes)
    numbers += np.arange(len(numbers))
    return numbers
