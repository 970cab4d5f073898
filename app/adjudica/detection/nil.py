"""NIL occurrences: places where the words of an annotated span type stand unannotated."""

import polars as pl

from adjudica.corpus.layers import NIL, Layer
from adjudica.corpus.occurrences import per_word
from adjudica.corpus.tables import Tables
from adjudica.detection.matching import find_matches


def mostly_capitalised(tables: Tables, spans: pl.DataFrame) -> bool:
    first_words = tables.tokens["word"].gather(spans["token"]).value_counts()
    capitalised = first_words.filter(pl.col("word").cast(pl.String).str.contains(r"^\p{Lu}"))
    return 2 * capitalised["count"].sum() > spans.height


def nil_occurrences(
    tables: Tables, layer: Layer, spans: pl.DataFrame, words: pl.Series, match_case: bool
) -> pl.DataFrame:
    """The NILs of these spans' types, with `type`, `inside` (a larger span) and `overlaps`."""
    matches = find_matches(spans, words.to_physical().to_numpy(), tables.array("sentence"))
    matches = matches.select(
        token=pl.col("positions").list.first(),
        label=pl.lit(NIL, pl.Categorical),
        positions="positions",
        slot=pl.lit(0, pl.UInt16),
        type="type",
    ).with_row_index("match")
    shared, size, other = pl.col("shared"), pl.col("size"), pl.col("other_size")
    overlapping = span_overlaps(tables, matches, layer.name)
    standing = overlapping.group_by("match").agg(
        annotated=((shared == size) & (other == size)).any(), inside=(shared == size).any()
    )
    nils = matches.join(standing, on="match", how="left").filter(
        ~pl.col("annotated").eq_missing(True)
    )
    inside = pl.col("inside").fill_null(False)
    if layer.outer in tables.layers:
        inside |= pl.col("match").is_in(span_overlaps(tables, nils, layer.outer)["match"].implode())
    nils = nils.with_columns(inside=inside, overlaps=pl.col("annotated").is_not_null() & ~inside)
    if match_case:
        nils = _agreeing_in_case(tables, nils, spans)
    return nils.drop("match", "annotated")


def span_overlaps(tables: Tables, matches: pl.DataFrame, layer: str) -> pl.DataFrame:
    """Each `match` and `span` that share words, with `shared`, `size` and the `other_size`."""
    sentence = tables.tokens["sentence"]
    spans = tables.occurrences[layer]
    near = sentence.gather(spans["token"]).is_in(sentence.gather(matches["token"]).implode())
    length = pl.col("positions").list.len()
    own = matches.select("match", "positions", size=length).explode("positions")
    others = spans.with_row_index("span").filter(near)
    others = others.select("span", "positions", other_size=length)
    pairs = own.join(others.explode("positions"), on="positions")
    return pairs.group_by("match", "span").agg(pl.first("size", "other_size"), shared=pl.len())


def _agreeing_in_case(tables: Tables, nils: pl.DataFrame, spans: pl.DataFrame) -> pl.DataFrame:
    """The NILs that are capitalised like some span of their type, but for a sentence's start."""

    def with_shapes(rows: pl.DataFrame) -> pl.DataFrame:
        shape = pl.element().cast(pl.String).str.replace_all(r"\p{Lu}\p{M}*", "A")
        shape = shape.str.replace_all("[^A]+", "a").str.replace_all("A+", "A")
        shapes = per_word(rows, tables.tokens["word"]).list.eval(shape)
        return rows.with_columns(
            first=shapes.list.first(), rest=shapes.list.slice(1).list.join(" ")
        )

    sentence = tables.tokens["sentence"]
    opens = sentence.search_sorted(sentence.gather(nils["token"]), side="left") == nils["token"]
    known = with_shapes(spans).select("type", "rest", known="first").unique()
    pairs = with_shapes(nils).with_columns(opens=opens).join(known, on=["type", "rest"])
    agreeing = pairs.filter(pl.col("opens") | (pl.col("first") == pl.col("known")))
    return nils.join(agreeing, on="match", how="semi")
