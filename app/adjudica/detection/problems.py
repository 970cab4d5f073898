"""Annotation that the format or a tag set forbids, and where it stands."""

import re
from collections.abc import Collection, Mapping

import polars as pl

from adjudica.corpus.layers import Kind, Layer
from adjudica.corpus.occurrences import positions
from adjudica.corpus.tables import Tables

_SCHEME_PREFIX = re.compile("^[BIESLU]-(?=.)")

TagSets = Mapping[str, Collection[str]]
"""By layer, the labels that are allowed."""


def tag_set(layer: Layer, lines: Collection[str]) -> list[str]:
    """The labels in the lines of a file. A span layer's may be listed as tags: O, B-PER, I-PER."""
    labels = [label for line in lines if (label := line.strip("\ufeff \t\r"))]
    if layer.kind == Kind.SPAN and any(label.startswith("B-") for label in labels):
        labels = [_SCHEME_PREFIX.sub("", label) for label in labels if label != "O"]
    return list(dict.fromkeys(labels))


def all_problems(tables: Tables, allowed: TagSets) -> pl.DataFrame:
    """`file`, `line`, `layer`, `cause`, and `token` and `positions` of the nearest words."""
    found = [_of_format(tables).with_columns(positions=pl.concat_list("token"))]
    for name, labels in allowed.items():
        if labels and name in tables.layers:
            found.append(_outside_tag_set(tables, tables.layers[name], labels))
    problems = pl.concat(found).sort("block", "line", maintain_order=True)
    return problems.select(
        file=tables.files["path"].gather(tables.blocks["file"].gather(problems["block"])),
        line=pl.col("line") + tables.first_lines.gather(problems["block"]),
        layer="layer",
        cause="cause",
        token="token",
        positions="positions",
    )


def _of_format(tables: Tables) -> pl.DataFrame:
    if tables.problems.is_empty():
        return tables.problems.with_columns(token=pl.lit(None, pl.UInt32))
    tokens = tables.tokens.select("block", "line").with_row_index("token")
    tokens = tokens.filter(pl.col("block").is_in(tables.problems["block"].implode()))
    return tables.problems.sort("line", maintain_order=True).join_asof(
        tokens.unique(["block", "line"], keep="first").sort("line"),
        on="line",
        by="block",
        strategy="nearest",
        check_sortedness=False,
    )


def _outside_tag_set(tables: Tables, layer: Layer, allowed: Collection[str]) -> pl.DataFrame:
    rows = tables.occurrences[layer.name]
    rows = rows.filter(~pl.col("label").is_in(list(allowed)))
    if layer.bookkeeping:
        rows = rows.filter(~pl.col("label").cast(pl.String).str.contains(layer.bookkeeping))
    return rows.with_columns(
        block=tables.tokens["block"].gather(rows["token"]),
        line=tables.tokens["line"].gather(rows["token"]),
        layer=pl.lit(layer.name),
        cause=pl.format("'{}' is not in the tag set.", "label"),
    ).select("block", "line", "layer", "cause", "token", positions=positions(rows))
