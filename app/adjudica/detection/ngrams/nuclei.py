"""Nuclei as pieces of text, and the hashes by which equal ones are found.

A word is one piece, and so is an unbroken span. A gappy span has several, and so has a pair of
words that are not neighbours.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from adjudica.corpus.runs import counting_up, run_starts

Numbers = NDArray[np.int64]
Hashes = NDArray[np.uint64]

EDGE = 0
"""The code for what lies beyond a sentence's first or last word. It matches nothing."""
LONG_GAP = 3
"""Gaps this wide or wider count as equal, since the two pieces' neighbours do not fill them."""

_BASE = 0x9E3779B97F4A7C15
_ROWS_IN_CACHE = 1 << 14


def hash_rows(*parts: NDArray[Any]) -> Hashes:
    """One hash for each row of these columns."""
    mixed = np.full(len(parts[0]), _BASE, np.uint64)
    for start in range(0, len(mixed), _ROWS_IN_CACHE):
        some = mixed[start : start + _ROWS_IN_CACHE]
        for part in parts:
            some += part[start : start + _ROWS_IN_CACHE].astype(np.uint64, copy=False)
            some *= np.uint64(0xBF58476D1CE4E5B9)
            some ^= some >> np.uint64(31)
    return mixed


def buckets_of(hashes: Hashes, count: int) -> Numbers:
    """One of this many buckets for each hash. A larger hash never has an earlier bucket."""
    return ((hashes >> np.uint64(32)) * np.uint64(count) >> np.uint64(32)).view(np.int64)


def codes(values: pl.Series) -> Numbers:
    """A number above `EDGE` for each value of a categorical column."""
    numbers: Numbers = np.add(values.to_physical().to_numpy(), 1, dtype=np.int64)
    return numbers


@dataclass(frozen=True, eq=False)
class NgramText:
    """For each token: what it counts as inside a nucleus and as context, and its sentence."""

    words: pl.Series
    context: pl.Series
    sentence: NDArray[np.uint32]

    @cached_property
    def before(self) -> Numbers:
        found = np.full(len(self.sentence), EDGE)
        np.copyto(found[1:], codes(self.context)[:-1], where=np.diff(self.sentence) == 0)
        return found

    @cached_property
    def after(self) -> Numbers:
        found = np.full(len(self.sentence), EDGE)
        np.copyto(found[:-1], codes(self.context)[1:], where=np.diff(self.sentence) == 0)
        return found

    def hashes(self, starts: Numbers, ends: Numbers) -> Hashes:
        """A hash of the words of each stretch. It is rolling, so any length costs the same."""
        if (ends - starts == 1).all():
            return self._word_hashes[starts]
        sums, inverse_powers = self._rolling
        return (sums[ends] - sums[starts]) * inverse_powers[starts]

    @cached_property
    def _word_hashes(self) -> Hashes:
        return hash_rows(codes(self.words))

    @cached_property
    def _rolling(self) -> tuple[Hashes, Hashes]:
        def powers(base: int) -> Hashes:
            return np.full(len(self.words), base, np.uint64).cumprod(dtype=np.uint64)

        sums = np.zeros(len(self.words) + 1, np.uint64)
        np.cumsum(self._word_hashes * powers(_BASE), out=sums[1:])
        return sums, powers(pow(_BASE, -1, 1 << 64))


@dataclass(frozen=True, eq=False)
class Nuclei:
    """`starts` and `ends` bound the pieces of all nuclei; `sizes` says how many each has."""

    starts: Numbers
    ends: Numbers
    sizes: Numbers

    @classmethod
    def of(cls, positions: pl.Series) -> "Nuclei":
        """From a list of ascending tokens for each nucleus."""
        tokens = positions.explode().drop_nulls().to_numpy()
        lengths = positions.list.len().to_numpy().astype(np.int64)
        opens_nucleus = np.zeros(len(tokens), bool)
        opens_nucleus[run_starts(lengths)] = True
        opens_piece = opens_nucleus.copy()
        opens_piece[1:] |= np.diff(tokens) != 1
        openings = np.flatnonzero(opens_piece)
        starts = tokens[openings].astype(np.int64)
        sizes = np.diff(np.flatnonzero(opens_nucleus[openings]), append=len(openings))
        return cls(starts, starts + np.diff(openings, append=len(tokens)), sizes)

    @cached_property
    def first_pieces(self) -> Numbers:
        return run_starts(self.sizes)

    @cached_property
    def first(self) -> Numbers:
        return self.starts[self.first_pieces]

    @cached_property
    def last(self) -> Numbers:
        return self.ends[self.first_pieces + self.sizes - 1] - 1

    def moved(self, rows: Numbers, shifts: Numbers) -> "Nuclei":
        """Nuclei with the shapes of these rows, that many tokens further on."""
        sizes = self.sizes[rows]
        pieces, shifts = counting_up(sizes, self.first_pieces[rows]), np.repeat(shifts, sizes)
        return Nuclei(self.starts[pieces] + shifts, self.ends[pieces] + shifts, sizes)

    @cached_property
    def shapes(self) -> Hashes:
        """A hash of each nucleus that depends only on the lengths of its pieces and gaps."""
        origin = np.repeat(self.first, self.sizes)
        return self._summed(hash_rows(self.starts - origin, self.ends - origin))

    def keys(self, text: NgramText, with_neighbours: bool) -> Hashes:
        """A hash of each nucleus's words and, `with_neighbours`, of the words beside each piece."""
        parts = [text.hashes(self.starts, self.ends), self._piece_roles(with_neighbours)]
        if with_neighbours:
            parts += [text.before[self.starts], text.after[self.ends - 1]]
        return self._summed(hash_rows(*parts))

    def _piece_roles(self, with_neighbours: bool) -> Numbers:
        """Encode each piece's number in its nucleus and, `with_neighbours`, the gap before it."""
        if len(self.starts) == len(self.sizes):
            return np.zeros(len(self.starts), np.int64)
        number = counting_up(self.sizes)
        gaps = (
            np.minimum(self.starts - np.roll(self.ends, 1), LONG_GAP)
            * (number > 0)
            * with_neighbours
        )
        roles: Numbers = number * (LONG_GAP + 1) + gaps
        return roles

    def _summed(self, pieces: Hashes) -> Hashes:
        if len(pieces) == len(self.sizes):
            return pieces
        return np.add.reduceat(pieces, self.first_pieces)
