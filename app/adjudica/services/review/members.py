"""The occurrences of ranked types, with their present labels."""

from collections.abc import Sequence

import polars as pl

from adjudica.corpus.layers import NIL, Kind
from adjudica.corpus.occurrences import occurrence_key, rows_at
from adjudica.corpus.revising import carry
from adjudica.corpus.tables import Tables
from adjudica.detection.census import Census
from adjudica.detection.counting import Compare
from adjudica.detection.ngrams.occurrences import directed_label
from adjudica.services.review.ranking import Review, census_now, census_then, ranking_now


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
        own = _up_to_date(own, census_then(review), census)
        others = rows if review.pool else rows.join(own, on="type", how="anti")
        rows = pl.concat([others, own.with_columns(shown="compared")], how="diagonal_relaxed")
    return census.tables, rows


def _up_to_date(rows: pl.DataFrame, then: Census, now: Census) -> pl.DataFrame:
    """Bring a ranking's members from an earlier revision up to the present labels and heads.

    A row that was not edited keeps the `compared` that its method gave it.
    """
    layer = now.layer
    if then.tables.occurrences[layer.name] is now.tables.occurrences[layer.name]:
        return rows
    if layer.kind != Kind.RELATION:
        # It only repeats the occurrence's own words, which `carry` may renumber.
        rows = rows.drop("nucleus", strict=False)
    rows = rows.with_columns(before=_annotation_in(then, rows).to_struct())
    rows = carry(rows, then.tables, now.tables)
    present = _annotation_in(now, rows)
    label = present["label"].fill_null(NIL)
    compared = pl.lit(present["compared"].fill_null(label))
    if layer.kind == Kind.RELATION:
        rows = rows.with_columns(anchor=present["anchor"].zip_with(label != NIL, rows["anchor"]))
    if "nucleus" in rows.columns:
        directed = directed_label(layer, pl.lit(label))
        compared = pl.when(pl.col("nucleus").is_null()).then(compared).otherwise(directed)
    edited = rows["before"].ne_missing(present.to_struct())
    compared = pl.when(edited).then(compared).otherwise("compared")
    return rows.with_columns(label=label, compared=compared).drop("before")


def _annotation_in(census: Census, rows: pl.DataFrame) -> pl.DataFrame:
    """What an edit can change about each row: null where nothing is annotated."""
    annotated = rows_at(census.annotated, rows["token"])
    key = occurrence_key(census.layer, annotated)
    known = annotated.select(
        key, pl.selectors.by_name("label", "compared", "anchor", require_all=False)
    )
    return rows.select(key).join(known, on="key", how="left", maintain_order="left").drop("key")
