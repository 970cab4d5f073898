"""Matches two annotators' spans, brackets, relations or heads, for F1 and attachment scores."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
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
    words: int
    """How many words both annotators judged: the pair's weight in a mean."""

    def of_label(self, label: int) -> "Matches":
        counts = self.counts.where(self.counts.patterns[:, Column.LABEL] == label)
        return Matches(counts, self.items.filter(label=label), self.words)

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
    counts = count_patterns(rows.drop("token").to_numpy(), sentences, draws)
    return Matches(counts, items, int((pair[0].seen & pair[1].seen).sum()))


def count_items(pairs: Sequence[Matches]) -> int:
    return pl.concat([pair.items["key"] for pair in pairs]).n_unique()


def own_and_majority(alignment: Alignment, annotator: int) -> tuple[Annotation, Annotation]:
    """One annotator's occurrences, and those of more than half of the others who saw their words.

    Where the others are tied, there is nothing to hold the annotator against.
    """
    rows = all_occurrences(alignment).filter(pl.col("annotator") != annotator).drop("annotator")
    raters = np.delete(alignment.seen, annotator, axis=1).sum(axis=1)
    votes = rows.select(pl.len().over("exact")).to_series().to_numpy()
    lead = 2 * votes - raters[rows["token"].to_numpy()]
    winners = rows.filter(lead > 0).unique("exact", keep="first", maintain_order=True)
    tied, own, seen = rows.filter(lead == 0), alignment.annotations[annotator], raters > 0
    if alignment.layer.is_dependency_tree:
        seen &= np.isin(np.arange(len(seen)), winners["token"].to_numpy())
    elif alignment.layer.is_flat_span:
        seen[_words(tied)] = False
    else:  # brackets and relations share their words with many others
        undecided = tied.join(winners, on="place", how="anti")
        own = replace(own, rows=own.rows.join(undecided, on="place", how="anti"))
    return own, Annotation(MAJORITY, np.ones_like(seen), seen, winners)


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
