"""What the method compares on each kind of layer: a `nucleus` of tokens, and its label."""

import numpy as np
import polars as pl

from adjudica.corpus import schemas
from adjudica.corpus.layers import NIL, Kind, Layer
from adjudica.corpus.occurrences import positions, rows_at
from adjudica.detection.census import Census
from adjudica.detection.ngrams.nuclei import Nuclei, hash_rows


def needs_own_nils(layer: Layer) -> bool:
    """Whether this method must find the NILs itself: the census has them only for flat spans."""
    return layer.kind == Kind.RELATION or layer.tree


def with_nuclei(census: Census) -> pl.DataFrame:
    """The census's occurrences, with a `nucleus`. A relation's label shows its direction."""
    rows = (census.annotated if needs_own_nils(census.layer) else census.rows).drop("type")
    if census.layer.kind != Kind.RELATION:
        return rows.with_columns(nucleus=positions(rows))
    token, anchor = pl.col("token"), pl.col("anchor")
    nucleus = pl.concat_arr(pl.min_horizontal(token, anchor), pl.max_horizontal(token, anchor))
    nucleus = nucleus.arr.to_list()
    if census.layer.has_positions:
        nucleus = pl.concat_list("positions", anchor).list.unique().list.sort()
    pairs = rows.filter(anchor != token).with_columns(nucleus=nucleus)
    return pairs.with_columns(compared=_with_arrow(pl.col("compared")))


def directed_label(layer: Layer, label: pl.Expr) -> pl.Expr:
    """What a relation counts as in its `nucleus`, once it may have been edited."""
    joins = label != NIL
    if layer.tree:
        joins &= pl.col("nucleus").list.contains(pl.col("anchor"))
    return pl.when(joins).then(_with_arrow(label)).otherwise(pl.lit(NIL, pl.Categorical))


def _with_arrow(label: pl.Expr) -> pl.Expr:
    return (label.cast(pl.String) + arrow()).cast(pl.Categorical)


def arrow() -> pl.Expr:
    """The arrow from a relation's head or predicate, as in the census's `dog ← barks`."""
    return pl.when(pl.col("anchor") > pl.col("token")).then(pl.lit(" ←")).otherwise(pl.lit(" →"))


def one_label_per_place(layer: Layer, rows: pl.DataFrame, nuclei: Nuclei) -> pl.DataFrame:
    """`row` and `compared` of the counted rows. Labels on the very same words are joined."""
    counted = rows.select("compared").with_row_index("row").drop_nulls()
    if layer.kind == Kind.TOKEN:
        return counted
    places = hash_rows(nuclei.first, nuclei.shapes)[counted["row"].to_numpy()]
    ordered = np.sort(places)
    stacked = pl.Series(places).is_in(pl.Series(ordered[1:][np.diff(ordered) == 0]).implode())
    joined = pl.col("compared").cast(pl.String).unique().sort().str.join(" + ")
    stacks = counted.with_columns(place=places).filter(stacked).group_by("place")
    stacks_as_one = stacks.agg(pl.min("row"), joined.cast(pl.Categorical)).drop("place").sort("row")
    return counted.filter(~stacked).merge_sorted(stacks_as_one, "row")


def as_nils(census: Census, examples: pl.DataFrame, shifts: pl.Series) -> pl.DataFrame:
    """Copies of annotated rows, moved to where their words stand unannotated."""
    moved = (
        (pl.col(name) + shifts).cast(dtype)
        for name, dtype in examples.schema.items()
        if name in (*schemas.TOKEN_REFERENCES, "nucleus")
    )
    nil = pl.lit(NIL, pl.Categorical)
    nils = examples.with_columns(*moved, label=nil, compared=nil, slot=pl.lit(0, pl.UInt16))
    if not census.layer.is_dependency_tree:
        return nils
    # The would-be dependent hangs elsewhere, and that is the dependency to look at and correct.
    actual = rows_at(census.annotated, nils["token"]).select("token", "label", "anchor")
    return (
        nils.drop("label", "anchor")
        .join(actual, on="token", how="left", maintain_order="left")
        .with_columns(pl.col("label").fill_null(nil))[nils.columns]
    )
