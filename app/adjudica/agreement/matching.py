"""Matches two annotators' spans, brackets, relations or heads, for F1 and attachment scores."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
import polars as pl
from numpy.typing import NDArray

from adjudica.agreement.alignment import Alignment, Annotation
from adjudica.agreement.bootstrap import Floats, PatternCounts, count_patterns, ratio
from adjudica.agreement.pairing import NONE, Numbers

MAJORITY = "majority"


class Column(IntEnum):
    """The columns of a pattern in `Matches`. The last three say if the other side has a match."""

    SIDE = 0
    LABEL = 1
    EXACT = 2
    OVERLAP = 3
    UNLABELLED = 4


@dataclass(frozen=True, eq=False)
class Matches:
    counts: PatternCounts
    items: pl.DataFrame
    """The `label` and a `key` of each occurrence, which is the same whoever annotated it."""

    def of_label(self, label: int) -> "Matches":
        counts = self.counts.where(self.counts.patterns[:, Column.LABEL] == label)
        return Matches(counts, self.items.filter(label=label))

    def f1(self, match: Column) -> Floats:
        """The harmonic mean of the two annotators' shares of matched occurrences."""
        side, found = self.counts.patterns[:, Column.SIDE], self.counts.patterns[:, match]
        ours, theirs = (
            np.nan_to_num(ratio(self.counts.total(found * own), self.counts.total(own)))
            for own in (side == 0, side == 1)
        )
        mean = np.nan_to_num(ratio(2 * ours * theirs, ours + theirs))
        return np.where(self.counts.total() > 0, mean, np.nan)


def match(
    alignment: Alignment, pair: Sequence[Annotation], labels: Sequence[str], draws: Floats
) -> Matches:
    """Look for each occurrence of either annotator among the other's. `labels` gives the codes."""
    sides = _comparable(*pair)
    number = pl.col("label").replace_strict(labels, range(len(labels)), default=NONE)
    rows = pl.concat(
        ours.select(
            "token",
            side=pl.repeat(side, pl.len(), dtype=pl.Int64),
            label=number.cast(pl.Int64),
            exact=pl.col("exact").is_in(theirs["exact"].implode()),
            overlap=_overlaps(ours, theirs) if not alignment.layer.tree else False,
            unlabelled=pl.col("unlabelled").is_in(theirs["unlabelled"].implode()),
        )
        for side, (ours, theirs) in enumerate((sides, sides[::-1]))
    ).cast(pl.Int64)
    sentences = alignment.sentences[rows["token"].to_numpy()]
    key = "token" if alignment.layer.is_dependency_tree else "exact"
    items = rows.select("label", key=pl.concat(side[key] for side in sides))
    return Matches(count_patterns(rows.drop("token").to_numpy(), sentences, draws), items)


def count_items(pairs: Sequence[Matches]) -> int:
    return pl.concat([pair.items["key"] for pair in pairs]).n_unique()


def majority_of(alignment: Alignment) -> Annotation:
    """The occurrences that more than half of those who saw their first word have."""
    rows = all_occurrences(alignment)
    raters = alignment.seen.sum(axis=1)
    same = pl.col("exact")
    wins = 2 * pl.len().over(same) > pl.lit(pl.Series(raters[rows["token"].to_numpy()]))
    rows = rows.filter(wins & same.is_first_distinct()).select(
        alignment.annotations[0].rows.columns
    )
    seen = raters > 1
    if alignment.layer.is_dependency_tree:
        seen &= np.isin(np.arange(len(seen)), rows["token"].to_numpy())
    return Annotation(MAJORITY, np.ones_like(seen), seen, rows)


def all_occurrences(alignment: Alignment) -> pl.DataFrame:
    """Everyone's rows, with the number of their `annotator`."""
    numbered = enumerate(alignment.annotations)
    return pl.concat(one.rows.with_columns(annotator=number) for number, one in numbered)


def has_any_word(rows: pl.DataFrame, words: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """For each occurrence, whether it has one of these words."""
    if not words.any():
        return np.zeros(rows.height, dtype=bool)
    owner = np.repeat(np.arange(rows.height), rows["positions"].list.len().to_numpy())
    return np.bincount(owner[words[_words(rows)]], minlength=rows.height) > 0


def _words(rows: pl.DataFrame) -> Numbers:
    return rows["positions"].explode().drop_nulls().to_numpy()


def _comparable(first: Annotation, second: Annotation) -> list[pl.DataFrame]:
    """Both annotators' rows, less those on words that one of them lacks or skipped.

    Whatever overlaps such a row is left out too, since it may be the other's version of it.
    """
    lacking = ~(first.seen & second.seen)
    absent = ~(first.present & second.present)
    doubtful = lacking.copy()
    for rows in first.rows, second.rows:
        anchor = rows["anchor"].to_numpy()
        lacks_anchor = (anchor != NONE) & absent[anchor]
        doubtful[_words(rows.filter(has_any_word(rows, lacking) | lacks_anchor))] = True
    return [one.rows.filter(~has_any_word(one.rows, doubtful)) for one in (first, second)]


def _overlaps(ours: pl.DataFrame, theirs: pl.DataFrame) -> pl.Series:
    same = ["positions", "anchor", "label"]
    words = ours.with_row_index("row").explode("positions")
    found = words.join(theirs.explode("positions"), on=same, how="semi")["row"]
    return pl.int_range(ours.height, dtype=pl.UInt32, eager=True).is_in(found.implode())
