"""What a corpus's trees say about its words and spans."""

import numpy as np
import polars as pl

from adjudica.corpus.occurrences import positions
from adjudica.corpus.tables import Tables


def heads(tables: Tables, dependencies: str) -> pl.Series:
    """The head of every token; null for a root."""
    rows = tables.occurrences[dependencies]
    empty = pl.repeat(None, tables.tokens.height, dtype=pl.UInt32, eager=True)
    return empty.scatter(rows["token"], rows["anchor"])


def span_heads(rows: pl.DataFrame, head_of: pl.Series) -> pl.DataFrame:
    """For each occurrence, its first word with a head outside it as `top`, and how many `exits`.

    `exits` counts the distinct heads outside it. More than one means that it cuts across a subtree.
    """
    words = rows.select(token=positions(rows)).with_row_index("row").explode("token")
    words = words.with_columns(head=head_of.gather(words["token"]))
    outward = words.join(words, left_on=["row", "head"], right_on=["row", "token"], how="anti")
    found = outward.group_by("row").agg(top=pl.min("token"), exits=pl.n_unique("head"))
    everything = rows.select("token").with_row_index("row")
    found = everything.join(found, on="row", how="left", maintain_order="left")
    return found.select(pl.col("top").fill_null(pl.col("token")), pl.col("exits").fill_null(1))


def daughters(nodes: pl.DataFrame) -> pl.DataFrame:
    """`mother`, `node` and first `token` of each daughter, in order. A word has no `node`.

    Mothers and nodes are row numbers of a constituent layer.
    """
    size = pl.col("positions").list.len()
    downward = nodes.with_row_index("node").sort(
        "token", size, "slot", descending=[False, True, False]
    )
    words = downward.select("node", "positions", first="token").explode("positions")
    paths = words[np.argsort(words["positions"].to_numpy(), kind="stable")]
    word = pl.col("positions")
    phrases = paths.with_columns(mother=pl.col("node").shift()).filter(
        word == word.shift(), word == pl.col("first")
    )
    leaves = paths.filter(word.ne_missing(word.shift(-1)))
    found = [
        phrases.select("mother", "node", token=word),
        leaves.select(mother="node", node=pl.lit(None, pl.UInt32), token=word),
    ]
    return pl.concat(found).sort("mother", "token")


def crosses(rows: pl.DataFrame, nodes: pl.DataFrame) -> pl.Series:
    """For each span, whether some constituent has both a part of it and a word outside it."""
    size = pl.col("positions").list.len()
    own = rows.select(positions=positions(rows)).with_row_index("row").with_columns(own=size)
    others = nodes.select("positions", other=size).with_row_index("node")
    pairs = own.explode("positions").join(others.explode("positions"), on="positions")
    shared = pairs.group_by("row", "node", "own", "other").len()
    crossing = shared.filter(pl.col("len") < pl.min_horizontal("own", "other"))
    return own["row"].is_in(crossing["row"].implode())
