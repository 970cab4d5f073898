"""What the items of a layer are, and each annotator's label for each."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from adjudica.agreement.alignment import Alignment, Annotation
from adjudica.agreement.pairing import NONE, Numbers
from adjudica.corpus.layers import NIL, Kind


@dataclass(frozen=True, eq=False)
class Ratings:
    labels: list[str]
    table: Numbers
    """A row for each item and a column for each annotator: a label's number, or NONE."""
    sentences: Numbers
    """For each item, what it is resampled with."""
    unit: str
    """What the items are, in the plural."""


def ratings_of(alignment: Alignment, boundaries: bool = False) -> Ratings:
    """With `boundaries`, a span's first word is labelled `B-X` and its other words `I-X`."""
    layer, annotations = alignment.layer, alignment.annotations
    if layer.kind == Kind.TOKEN or layer.is_dependency_tree:
        columns = [_by_word(one, one.rows) for one in annotations]
    elif layer.is_flat_span:
        columns = [_by_word(one, _words_of_spans(one, boundaries)) for one in annotations]
    else:
        return _by_place(alignment)
    return ratings_from(columns, alignment.sentences, "words")


def ratings_from(columns: Sequence[pl.Series], sentences: Numbers, unit: str) -> Ratings:
    """Ratings from a column of labels for each annotator, with null for missing data."""
    columns = [column.cast(pl.Categorical) for column in columns]
    used = pl.concat([column.drop_nulls().unique() for column in columns]).unique()
    labels = used.gather(used.cast(pl.String).arg_sort())
    codes, numbers = labels.to_physical(), pl.int_range(labels.len(), eager=True)
    table = [
        column.to_physical().replace_strict(codes, numbers, default=NONE, return_dtype=pl.Int64)
        for column in columns
    ]
    return Ratings(labels.to_list(), np.column_stack(table), sentences, unit)


def _words_of_spans(annotation: Annotation, boundaries: bool) -> pl.DataFrame:
    words = annotation.rows.explode("positions")
    label = pl.col("label").cast(pl.String)
    if boundaries:
        begins = pl.col("positions") == pl.col("token")
        label = pl.when(begins).then("B-" + label).otherwise("I-" + label)
    words = words.select(token="positions", label=label)
    return words.group_by("token").agg(pl.col("label").unique().sort().str.join("+"))


def _by_word(annotation: Annotation, rows: pl.DataFrame) -> pl.Series:
    labels = pl.concat(
        [rows["label"].cast(pl.Categorical), pl.Series([NIL, None], dtype=pl.Categorical)]
    )
    row = np.where(annotation.seen, rows.height, rows.height + 1)
    row[rows["token"].to_numpy()] = np.arange(rows.height)
    return labels.gather(row)


def _by_place(alignment: Alignment) -> Ratings:
    """Ratings whose items are the brackets or the relations themselves.

    One that an annotator does not have is missing data here. F1 measures whether it was found.
    """
    chain = pl.col("label").cast(pl.String).str.join("/")
    chains = [
        one.rows.group_by("place", maintain_order=True).agg(pl.col("token").first(), chain)
        for one in alignment.annotations
    ]
    items = pl.concat(chains).unique("place", keep="first", maintain_order=True).drop("label")
    columns = [
        items.join(own, on="place", how="left", maintain_order="left")["label"] for own in chains
    ]
    unit = "brackets" if alignment.layer.kind == Kind.SPAN else "relations"
    return ratings_from(columns, alignment.sentences[items["token"].to_numpy()], unit)
