"""Splits every annotator's words wherever some annotator's span starts or ends inside one.

A reader cuts untokenised text at its own file's spans, so one file has `NewYork` where another has
`New` and `York`. What lies between two spaces, a *chunk*, is the same in both, and can be paired.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from adjudica.agreement.pairing import common_words, text_of
from adjudica.corpus.layers import Kind, Layer
from adjudica.corpus.occurrences import per_word
from adjudica.corpus.tables import Tables
from adjudica.corpus.words import fold_all


def split_alike(texts: Sequence[Tables]) -> list[Tables]:
    """The same texts with the same word edges. If split, one keeps only `fits_pieces` layers."""
    continues = [_continues_word(tables) for tables in texts]
    words = [tables.tokens["word"] for tables in texts]
    if not any(own.any() for own in continues) or all(own.equals(words[0]) for own in words):
        return list(texts)
    pieces, chunks = zip(*map(_chunks, texts, continues), strict=True)
    numbers, _ = common_words(chunks)
    pieces = tuple(
        own.with_columns(chunk=common[own["chunk"].to_numpy()])
        for own, common in zip(pieces, numbers, strict=True)
    )
    edges = pl.concat(own.select("chunk", edge="start") for own in pieces).unique()
    return [_split(tables, own, edges) for tables, own in zip(texts, pieces, strict=True)]


def fits_pieces(layer: Layer) -> bool:
    """Whether a layer means the same after its words are split, as spans do and tags don't."""
    return layer.kind != Kind.TOKEN and not layer.tree


def _continues_word(tables: Tables) -> pl.Series:
    """For each token, whether it follows the one before with no space between them.

    Offsets show that in untokenised text. Where a line holds one word, sharing a line does.
    """
    where = tables.files["where"].gather(tables.blocks["file"])
    has_offsets = where.str.contains("{end}", literal=True).gather(tables.tokens["block"])
    length = tables.tokens["word"].cast(pl.String).str.len_chars() if has_offsets.any() else 0
    touches = pl.col("place") == (pl.col("place") + length).shift()
    on_one_line = pl.col("line") == pl.col("line").shift()
    follows = pl.when(has_offsets.is_null()).then(on_one_line).otherwise(touches & has_offsets)
    same_block = pl.col("block") == pl.col("block").shift()
    return tables.tokens.select((follows & same_block).fill_null(False)).to_series()


def _chunks(tables: Tables, continues: pl.Series) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Each token's `chunk` with its `start` and `end` in it, and the chunks as a text to pair."""
    tokens = text_of(tables).with_columns(
        word=tables.tokens["word"].cast(pl.String), chunk=(~continues).cum_sum() - 1
    )
    length = pl.col("word").str.len_chars()
    end = length.cum_sum().over("chunk")
    chunks = tokens.group_by("chunk", maintain_order=True).agg(
        pl.col("document", "sentence").first(), pl.col("word").str.join("")
    )
    return (
        tokens.select("chunk", "word", start=end - length, end=end).with_row_index("token"),
        chunks.drop("chunk").with_columns(
            word=fold_all(chunks["word"].cast(pl.Categorical)).to_physical()
        ),
    )


def _split(tables: Tables, tokens: pl.DataFrame, edges: pl.DataFrame) -> Tables:
    """Cut the tokens at the edges of their chunks, and give each occurrence all its pieces."""
    chunk_end = tokens.group_by("chunk").agg(pl.max("end"))
    edges = edges.join(chunk_end, on="chunk").filter(pl.col("edge") < pl.col("end")).drop("end")
    if edges.height <= tokens.height:
        return tables
    pieces = edges.join(tokens, left_on=["chunk", "edge"], right_on=["chunk", "start"], how="left")
    pieces = pieces.sort("chunk", "edge").with_columns(pl.col("token", "word").forward_fill())
    pieces = pieces.sort("token", "edge").with_columns(
        offset=pl.col("edge") - pl.col("edge").first().over("token")
    )
    length = (pl.col("edge").shift(-1) - pl.col("edge")).over("token")
    word = pieces.select(pl.col("word").str.slice("offset", length).cast(pl.Categorical))["word"]
    new_tokens = tables.tokens[pieces["token"]].with_columns(
        place=pl.col("place") + pieces["offset"], word=word, folded=fold_all(word)
    )
    sizes = np.bincount(pieces["token"].to_numpy())
    after = pl.Series(np.cumsum(sizes), dtype=pl.UInt32)
    first = after - pl.Series(sizes, dtype=pl.UInt32)
    layers = {name: layer for name, layer in tables.layers.items() if fits_pieces(layer)}
    occurrences = {
        name: _on_pieces(layer, tables.occurrences[name], first, after)
        for name, layer in layers.items()
    }
    return replace(tables, tokens=new_tokens, layers=layers, occurrences=occurrences)


def _on_pieces(
    layer: Layer, rows: pl.DataFrame, first: pl.Series, after: pl.Series
) -> pl.DataFrame:
    """`first` and `after` bound the pieces of each old token. An anchor is a span's last word."""
    moved = rows.with_columns(token=first.gather(rows["token"]))
    if layer.has_positions:
        pieces = per_word(rows, pl.int_ranges(first, after, dtype=pl.UInt32, eager=True))
        moved = moved.with_columns(positions=pieces.list.eval(pl.element().explode()))
    if layer.kind == Kind.RELATION:
        moved = moved.with_columns(anchor=after.gather(rows["anchor"]) - 1)
    return moved
