"""The occurrences that a ranking casts doubt on, so that any method can give suspects."""

import polars as pl

from adjudica.corpus.occurrences import occurrence_key
from adjudica.detection.census import Census
from adjudica.detection.ranking import Ranking
from adjudica.detection.suspects.options import option
from adjudica.detection.types import types_of

_NOT_THE_LABEL = ". The structure differs, not the label."


def suspects_of(census: Census, ranking: Ranking) -> pl.DataFrame:
    """The layer's columns with `options`, `suggestion`, `score` and `reason`, best first.

    They are the members with a `doubt`, or else those outside their type's commonest label.
    Methods score on scales of their own, so `score` falls with the type's rank, from 1.
    """
    types = ranking.types.with_row_index("rank").with_columns(pl.col("type").cast(pl.Categorical))
    members = census.of_types(types["type"]) if ranking.members is None else ranking.members
    members = members.drop_nulls("compared")
    doubted = members.drop_nulls("doubt") if "doubt" in members else _outvoted(census, members)
    doubted = doubted.join(types.drop("score", "total"), on="type")
    reason = pl.format("{}: {}", "type", "note" if "note" in types else "votes")
    rows = census.tables.occurrences[census.layer.name]
    doubted = _with_real_suggestions(census, members, doubted).with_columns(
        occurrence_key(census.layer, rows), score=1 - pl.col("rank") / types.height, reason=reason
    )
    order = ["rank", -pl.col("doubt"), *(name for name in rows.columns if name != "label")]
    best = doubted.sort(order).unique("key", keep="first", maintain_order=True)
    same = pl.col("suggestion") == pl.col("label")
    return best.select(
        *rows.columns,
        options=pl.concat_list(option(new_label=pl.coalesce("suggestion", "label"))),
        suggestion=pl.coalesce("suggestion", "label"),
        score="score",
        reason=pl.when(same).then(pl.col("reason") + _NOT_THE_LABEL).otherwise("reason"),
    )


def _outvoted(census: Census, members: pl.DataFrame) -> pl.DataFrame:
    """The members that lack their type's commonest label, with that label as `suggestion`.

    A tie goes to the label that these words have more often elsewhere.
    """
    words = types_of(census.tables, census.layer, census.counting, census.words, members)
    usage = census.rows.group_by("label", words="type").len("usage")
    used = members.with_columns(words=words).join(usage, on=["words", "label"], how="left")
    votes = used.group_by("type", "compared").agg(
        count=pl.len(), usage=pl.max("usage").fill_null(0)
    )
    votes = votes.sort("count", "usage", pl.col("compared").cast(pl.String))
    winners = votes.unique("type", keep="last").select("type", suggestion="compared", won="count")
    losers = votes.join(winners, on="type").filter(pl.col("compared") != pl.col("suggestion"))
    losers = losers.select(
        "type",
        "compared",
        "suggestion",
        doubt=pl.col("won") / pl.col("count"),
        votes=pl.format("{} {}, against {} {}", "compared", "count", "suggestion", "won"),
    )
    return members.join(losers, on=["type", "compared"])


def _with_real_suggestions(
    census: Census, members: pl.DataFrame, doubted: pl.DataFrame
) -> pl.DataFrame:
    """Turn each suggestion into a label that can be written.

    A method may compare something else: `annotated`, `det ←`, a unary chain. It becomes the
    commonest label that counts as it, in the same type or else anywhere.
    """

    def commonest(rows: pl.DataFrame, by: list[str], name: str) -> pl.DataFrame:
        counts = rows.rename({"compared": "suggestion"}, strict=True).group_by(*by, "label").len()
        best = counts.sort("len", pl.col("label").cast(pl.String)).unique(by, keep="last")
        return best.select(*by, pl.col("label").alias(name))

    by_type = commonest(members.select("type", "compared", "label"), ["type", "suggestion"], "near")
    anywhere = commonest(census.annotated.select("compared", "label"), ["suggestion"], "far")
    found = doubted.join(by_type, on=["type", "suggestion"], how="left")
    found = found.join(anywhere, on="suggestion", how="left")
    return found.with_columns(suggestion=pl.coalesce("near", "far", "suggestion"))
