"""Counts of the items as they are, and in each bootstrap resample of the sentences.

Every measure is computed from such counts as an array: its value first, then its value in each
resample. So the value and its interval come from one formula.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy import sparse

from adjudica.agreement.pairing import Numbers

Floats = NDArray[np.float64]

_LARGE_TEXT = 100_000
_RESAMPLES, _RESAMPLES_OF_LARGE_TEXT = 1000, 250


@dataclass(frozen=True, eq=False)
class PatternCounts:
    """How often each pattern occurs. A pattern is, for example, every annotator's label."""

    patterns: Numbers
    """The distinct rows of a table with one row for each item."""
    weights: Floats
    """How many items have each pattern: in the text (column 0), then in each resample."""

    @property
    def items(self) -> int:
        return int(self.weights[:, 0].sum())

    def total(self, of_pattern: NDArray[Any] | None = None) -> Floats:
        """The sum over all items of a number that each pattern has; by default, of 1."""
        return np.asarray(self.weights.sum(0) if of_pattern is None else of_pattern @ self.weights)

    def total_by(self, group: Numbers, groups: int, of_pattern: NDArray[Any]) -> Floats:
        """One total for each group, leaving out patterns whose group is negative."""
        rows = np.flatnonzero(group >= 0)
        cells = of_pattern[rows].astype(float), (group[rows], rows)
        return np.asarray(sparse.csr_array(cells, (groups, len(group))) @ self.weights)

    def where(self, kept: NDArray[np.bool_]) -> "PatternCounts":
        return self if kept.all() else PatternCounts(self.patterns[kept], self.weights[kept])

    def of_columns(self, columns: Sequence[int]) -> "PatternCounts":
        patterns, group = _distinct(self.patterns[:, columns])
        return PatternCounts(patterns, self.total_by(group, len(patterns), np.ones(len(group))))


def draw_sentences(sentences: Numbers, seed: int) -> Floats:
    """How often each sentence is drawn: once (column 0), then at random in each resample."""
    count = int(sentences.max(initial=0)) + 1
    resamples = _RESAMPLES if len(sentences) <= _LARGE_TEXT else _RESAMPLES_OF_LARGE_TEXT
    random = np.random.default_rng(abs(seed))
    draws = np.ones((count, 1 + resamples))
    for column in range(1, 1 + resamples):
        draws[:, column] = np.bincount(random.integers(count, size=count), minlength=count)
    return draws


def count_patterns(table: Numbers, sentences: Numbers, draws: Floats) -> PatternCounts:
    """Count the distinct rows of a table. `sentences` has the sentence of each row."""
    patterns, pattern = _distinct(table)
    cells = np.ones(len(pattern)), (pattern, sentences)
    return PatternCounts(patterns, sparse.csr_array(cells, (len(patterns), len(draws))) @ draws)


def ratio(part: Floats, whole: Floats) -> Floats:
    """Divide, with NaN where the whole is 0. An estimate reports that as undefined."""
    part, whole = np.broadcast_arrays(part, whole)
    undefined = np.full(part.shape, np.nan)
    return np.asarray(np.divide(part, whole, out=undefined, where=whole != 0))


def mean_of_defined(values: Sequence[Floats], weights: Sequence[int]) -> Floats:
    """The weighted mean of some pairs' values, leaving out those that are undefined."""
    weight = np.array(weights, dtype=float)
    return ratio(weight @ np.nan_to_num(values), weight @ ~np.isnan(values))


def _distinct(table: Numbers) -> tuple[Numbers, Numbers]:
    """The distinct rows, and which of them each row is. Hashing is far quicker than `np.unique`."""
    rows = pl.DataFrame(table, orient="row").hash_rows().to_frame("hash").with_row_index("row")
    first = rows.select(pl.col("row").first().over("hash")).to_series().to_numpy()
    is_first = first == np.arange(len(first))
    return table[is_first], (np.cumsum(is_first) - 1)[first]
