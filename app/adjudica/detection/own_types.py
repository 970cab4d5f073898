"""A ranking for a method that gathers occurrences into types of its own."""

import polars as pl

from adjudica.detection.ranking import Ranking, order_types


def rank_members(members: pl.DataFrame) -> Ranking:
    """Rank from occurrences that have a `type`, a `score` and perhaps a `note`.

    Each type gets the score and the note of its highest-scoring member.
    """
    members = members.with_columns(pl.col("type").cast(pl.Categorical))
    per_type = [name for name in ("score", "note") if name in members.columns]
    best = (
        members.select("type", *per_type)
        .drop_nulls("score")
        .sort(per_type)
        .unique("type", keep="last")
    )
    counts = members.group_by("type", label="compared").len("count")
    types = order_types(counts.join(best, on="type"), pl.first("score")).types
    notes = best.drop("score").with_columns(pl.col("type").cast(pl.String))
    types = types.join(notes, on="type", maintain_order="left")
    return Ranking(types, counts, members.drop(per_type).sort("token", maintain_order=True))
