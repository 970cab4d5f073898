"""The occurrences of ranked types, with their present labels."""

from collections.abc import Sequence

import polars as pl

from app.corpus.layers import NIL, Kind, Layer
from app.corpus.occurrences import occurrence_key, rows_at
from app.corpus.revising import carry
from app.corpus.tables import Tables
from app.detection.counting import Compare
from app.services.ranking import Review, census_now, census_then, ranking_now


def members_of(
    review: Review, types: Sequence[str], *, as_it_was: bool = False
) -> tuple[Tables, pl.DataFrame]:
    """Rows like those of a census, and the tables that they refer to.

    `shown` is the label under which a row is listed, and null where it is not counted.
    """
    as_it_was |= review.round.edition.id != review.corpus.edition.id and not review.is_live
    census = census_then(review) if as_it_was else census_now(review)
    rows = census.of_types(list(types))
    if review.counting.compare == Compare.PRESENCE:
        rows = rows.with_columns(shown=pl.when(pl.col("compared").is_not_null()).then("label"))
    else:
        rows = rows.with_columns(shown="compared")
    members = None if review.is_live else ranking_now(review).members
    if members is not None:
        own = members.filter(pl.col("type").is_in(list(types)))
        own = _up_to_date(own, review.layer, review.round.tables(review.corpus), census.tables)
        others = rows.filter(~pl.col("type").is_in(own["type"].implode()))
        rows = pl.concat([others, own.with_columns(shown="compared")], how="diagonal_relaxed")
    return census.tables, rows


def _up_to_date(rows: pl.DataFrame, layer: Layer, then: Tables, now: Tables) -> pl.DataFrame:
    if then.occurrences[layer.name] is now.occurrences[layer.name]:
        return rows
    rows = carry(rows.with_columns(before=_labels_in(then, layer, rows)), then, now)
    label = pl.lit(_labels_in(now, layer, rows))
    edited = pl.when(pl.col("before") != label).then(label)
    return rows.with_columns(
        label=edited.otherwise("label"), compared=edited.otherwise("compared")
    ).drop("before")


def _labels_in(tables: Tables, layer: Layer, rows: pl.DataFrame) -> pl.Series:
    annotated = rows_at(tables.occurrences[layer.name], rows["token"])
    key = [occurrence_key(layer, annotated), *[pl.col("anchor")] * (layer.kind == Kind.RELATION)]
    wanted = rows.select(key)
    found = wanted.join(
        annotated.select(*key, "label"),
        on=wanted.columns,
        how="left",
        nulls_equal=True,
        maintain_order="left",
    )
    return found["label"].fill_null(NIL)
