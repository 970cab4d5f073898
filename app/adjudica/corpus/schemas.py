"""The columns of every table.

A *token* is a row number of the tokens table; likewise `sentence`, `block` and `file`. Row
numbers are cheap to follow, and hold for one `Tables` only. What lasts is a block's `id` and a
word's `place` in its block.

Words and labels are categorical. Their physical codes agree across all tables of a process, but
differ from run to run: nothing that a user sees may depend on a code's value.
"""

import polars as pl

from adjudica.corpus.layers import Kind

FILES = pl.Schema(
    {
        "path": pl.String(),
        "format": pl.String(),
        # Where lines do not locate a word: a template with {block}, {start} and {end}
        "where": pl.String(),
    }
)

BLOCKS = pl.Schema(
    {
        "id": pl.UInt32(),
        "file": pl.UInt32(),
        "lines": pl.UInt32(),  # how many line breaks its text has
        "revision": pl.UInt32(),  # the one that last changed it
    }
)

SENTENCES = pl.Schema(
    {
        "id": pl.String(),  # as the file names it, or null
        "starts_document": pl.Boolean(),  # a file's first sentence does so without saying
    }
)

TOKENS = pl.Schema(
    {
        "block": pl.UInt32(),
        "sentence": pl.UInt32(),
        # The word's number in its block, from 0; in untokenised text, its first character's offset
        "place": pl.UInt32(),
        "line": pl.UInt32(),  # within the block, from 0
        "word": pl.Categorical(),
    }
)

PROBLEMS = pl.Schema(
    {
        "block": pl.UInt32(),
        "line": pl.UInt32(),  # within the block, from 0
        "layer": pl.String(),
        "cause": pl.String(),  # the same words for the same fault, wherever it stands
    }
)

POSITIONS = pl.List(pl.UInt32())

# Each is sorted by `token`, the occurrence's first word. `slot` tells apart, from 0, occurrences
# on the very same words (and anchor). A relation whose argument is a phrase adds `positions`.
OCCURRENCES = {
    Kind.TOKEN: pl.Schema({"token": pl.UInt32(), "label": pl.Categorical()}),
    Kind.SPAN: pl.Schema(
        {
            "token": pl.UInt32(),
            "label": pl.Categorical(),
            "positions": POSITIONS,  # every token, ascending, all in one block
            "slot": pl.UInt16(),
        }
    ),
    Kind.RELATION: pl.Schema(
        {
            "token": pl.UInt32(),  # the dependent or argument
            "label": pl.Categorical(),
            "anchor": pl.UInt32(),  # its head or predicate, in the same block; null for a root
            "slot": pl.UInt16(),
        }
    ),
}

TOKEN_REFERENCES = ("token", "positions", "anchor")
"""The columns of an occurrence that hold tokens."""


def columns_among(rows: pl.DataFrame, *names: str) -> list[str]:
    """Those of these columns that a table has, for code that serves every kind of layer.

    Outside `corpus/`, ask the `Layer` instead.
    """
    return [name for name in names if name in rows.columns]
