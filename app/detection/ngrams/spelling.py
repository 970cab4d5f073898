"""A variation n-gram as text: `to ward [off] a hostile`, `and [picked] the … book [up] .`"""

import polars as pl

from app.detection.ngrams.nuclei import Text


def spell(text: Text, ngrams: pl.DataFrame, framed: bool) -> pl.Series:
    """The text of each row, from its `nucleus` (a list of tokens), `left` and `right`.

    If `framed`, the neighbours of every piece are part of the n-gram.
    """
    token, nucleus = pl.col("token"), pl.col("nucleus")
    ngrams = ngrams.with_row_index("ngram")
    first, last = nucleus.list.first().cast(pl.Int64), nucleus.list.last().cast(pl.Int64)
    own = ngrams.select("ngram", token=nucleus.cast(pl.List(pl.Int64))).explode("token")
    around = [
        ngrams.select("ngram", token=pl.int_ranges(start, end)).explode("token").drop_nulls()
        for start, end in ((first - pl.col("left"), first), (last + 1, last + 1 + pl.col("right")))
    ]
    if framed:
        around += [own.with_columns(token + step) for step in (-1, 1)]
    parts = [own.with_columns(inside=True), pl.concat(around).with_columns(inside=False)]
    shown = pl.concat(parts).group_by("ngram", "token").agg(pl.col("inside").any())
    shown = shown.sort("ngram", "token")

    def adjoins(step: int) -> pl.Expr:
        same = pl.col("ngram").shift(-step) == pl.col("ngram")
        return (same & (token.shift(-step) == token + step)).fill_null(False)

    def mark(sign: str, step: int) -> pl.Expr:
        continues = adjoins(step) & pl.col("inside").shift(-step)
        return pl.when(pl.col("inside") & ~continues).then(pl.lit(sign))

    inside, outside = text.words.gather(shown["token"]), text.context.gather(shown["token"])
    word = inside.zip_with(shown["inside"], outside).cast(pl.String)
    gap = pl.when(~adjoins(-1) & ~pl.col("ngram").is_first_distinct()).then(pl.lit("… "))
    spelt = pl.concat_str(gap, mark("[", -1), pl.lit(word), mark("]", 1), ignore_nulls=True)
    lists = shown.select("ngram", text=spelt).group_by("ngram", maintain_order=True).agg("text")
    return lists["text"].list.join(" ")
