"""The type of an occurrence, as text: `a couple`, `job/NN`, `dog ← barks`."""

import polars as pl

from adjudica.corpus.layers import Kind, Layer
from adjudica.corpus.occurrences import joined_words
from adjudica.corpus.tables import Tables
from adjudica.corpus.words import fold_all
from adjudica.detection.counting import Counting, Unit


def compared_words(tables: Tables, unit: Unit) -> pl.Series:
    """What stands for each token in a type. A word without a lemma stands for itself."""
    if unit == Unit.WORDS or tables.lemma_layer is None:
        return tables.tokens["folded"]
    lemmas = fold_all(tables.labels_by_token(tables.lemma_layer))
    return lemmas.zip_with((lemmas != "_").fill_null(False), tables.tokens["folded"])


def types_of(
    tables: Tables, layer: Layer, counting: Counting, words: pl.Series, rows: pl.DataFrame
) -> pl.Series:
    """The type of each row. `words` are the `compared_words`."""
    if layer.kind == Kind.TOKEN and not counting.pos:
        return words.gather(rows["token"]).alias("type")
    text = pl.lit(joined_words(rows, words))
    if counting.pos and tables.pos_layer:
        tags = tables.labels_by_token(tables.pos_layer).gather(rows["token"])
        text = text + "/" + pl.lit(tags.cast(pl.String).fill_null("_"))
    if layer.kind == Kind.RELATION:
        anchor = pl.lit(words.gather(rows["anchor"]).cast(pl.String).fill_null("ROOT"))
        text = (
            pl.when(pl.col("anchor") > pl.col("token"))
            .then(pl.concat_str(text, pl.lit(" ← "), anchor))
            .otherwise(pl.concat_str(anchor, pl.lit(" → "), text))
        )
    return rows.with_columns(type=text.cast(pl.Categorical))["type"]
