"""Widening the context around equal nuclei, for as long as their labels still vary."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from adjudica.detection.ngrams.nuclei import EDGE, Hashes, NgramText, Numbers, buckets_of

WIDEST_CONTEXT = 20
"""Words on each side. It bounds the work for one occurrence, however repetitive the text."""

_PLACES_AT_ONCE = 50_000

Neighbour = Callable[[Numbers, Numbers | int], Numbers]
"""The word just outside a context of the given width, for each of some places."""


@dataclass(frozen=True, eq=False)
class Places:
    """For each occurrence: the hash of its nucleus, its label, and its first and last token."""

    keys: Hashes
    labels: Numbers
    first: Numbers
    last: Numbers

    def where(self, kept: NDArray[np.bool_]) -> "Places":
        return Places(self.keys[kept], self.labels[kept], self.first[kept], self.last[kept])


def variation_sets(text: NgramText, places: Places, least_context: int) -> pl.DataFrame:
    """`set`, `place`, `left` and `right` for each member of each variation n-gram worth listing.

    Each set of places comes once, with all the context that it shares, which is at least
    `least_context` words on each side.
    """

    def to_left(rows: Numbers, width: Numbers | int) -> Numbers:
        return np.where(width < WIDEST_CONTEXT, text.before[places.first[rows] - width], EDGE)

    def to_right(rows: Numbers, width: Numbers | int) -> Numbers:
        return np.where(width < WIDEST_CONTEXT, text.after[places.last[rows] + width], EDGE)

    found = []
    for number, rows in enumerate(_batches(places)):
        labels = places.labels
        kept, sets, left = _widen(
            rows, _numbered(places.keys[rows]), labels, to_left, least_context
        )
        rows = rows[kept]
        kept, sets, right = _widen(rows, sets, labels, to_right, least_context)
        rows, left = rows[kept], left[kept]
        # A set that can still grow to the left was also reached from that wider context.
        complete = _cannot_widen(sets, to_left(rows, left))
        members = {"set": sets + (number << 32), "place": rows, "left": left, "right": right}
        frame = pl.DataFrame({**members, "label": labels[rows]}).filter(complete)
        found.append(_without_redundant(frame).drop("label"))
    return pl.concat(found)


def _batches(places: Places) -> list[Numbers]:
    """The places whose nucleus may vary. Equal nuclei are in one batch."""
    # Most nuclei share their bucket with no other label, and can be dropped without a sort.
    buckets = buckets_of(places.keys, 4 * len(places.keys))
    rows = np.flatnonzero(_varies(buckets, places.labels))
    count = len(rows) // _PLACES_AT_ONCE + 1
    batch = (buckets[rows] % count).astype(np.uint16)
    ends = np.cumsum(np.bincount(batch, minlength=count))
    return np.split(rows[np.argsort(batch, kind="stable")], ends[:-1])


def _widen(
    rows: Numbers, sets: Numbers, labels: Numbers, neighbour: Neighbour, least_context: int
) -> tuple[Numbers, Numbers, Numbers]:
    """Split the sets by their words on one side, and give each varying one at its full width.

    The result has, for each member, its index in `rows`, its set and the width.
    """
    entries = np.arange(len(rows))
    found = [np.empty((3, 0), np.int64)]
    for width in range(WIDEST_CONTEXT + 1):
        varying = _varies(sets, labels[rows[entries]])
        entries, sets = entries[varying], sets[varying]
        if not len(entries):
            break
        words = neighbour(rows[entries], width)
        if width >= least_context:
            full = _cannot_widen(sets, words)
            found.append(np.stack([entries[full], sets[full], np.full(full.sum(), width)]))
        goes_on = words != EDGE
        entries, sets = entries[goes_on], _numbered((sets << 32 | words)[goes_on])
    entries, sets, widths = np.concatenate(found, axis=1)
    return entries, _numbered(sets << 32 | widths), widths


def _without_redundant(members: pl.DataFrame) -> pl.DataFrame:
    """Keep the longest n-grams in which each place is outvoted, and those in which it is tied.

    The shorter ones around the same slip say nothing new, and boilerplate makes many of them.
    """
    votes, most, length = pl.col("votes"), pl.col("most"), pl.col("left") + pl.col("right")
    counted = (
        members.with_columns(votes=pl.len().over("set", "label"))
        .with_columns(most=votes.max().over("set"))
        .with_columns(outvoted=votes < most)
    )
    tied = (~pl.col("outvoted")).sum().over("set") > most
    doubtful = counted.filter(pl.col("outvoted") | tied)
    longest = doubtful.filter(length == length.max().over("place", "outvoted"))
    return members.join(longest, on="set", how="semi")


def _cannot_widen(sets: Numbers, words: Numbers) -> NDArray[np.bool_]:
    """For each row, whether its set's next words differ or lie beyond the sentence."""
    stops: NDArray[np.bool_] = _varies(sets, words) | (words == EDGE)
    return stops


def _varies(sets: Numbers, values: Numbers) -> NDArray[np.bool_]:
    """For each row, whether its set has more than one value."""
    size = sets.max(initial=0) + 1
    sample, varying = np.empty(size, np.int32), np.zeros(size, bool)
    sample[sets] = values
    varying[sets[values != sample[sets]]] = True
    return varying[sets]


def _numbered(values: NDArray[Any]) -> Numbers:
    return np.unique(values, return_inverse=True)[1]
