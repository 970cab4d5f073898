"""Tables as tab-separated text."""

import polars as pl

_ESCAPES = {"\\": "\\\\", "\t": "\\t", "\r": "\\r", "\n": "\\n"}


def as_tsv(table: pl.DataFrame) -> str:
    """A header line and no quoting. A list is joined by commas."""
    lists = pl.selectors.list().cast(pl.List(pl.String)).list.join(",")
    table = table.with_columns(lists, pl.selectors.categorical().cast(pl.String))
    escaped = table.with_columns(pl.selectors.string().str.replace_many(_ESCAPES))
    return escaped.write_csv(separator="\t", quote_style="never")


def as_spreadsheet(table: pl.DataFrame) -> str:
    """An apostrophe keeps a spreadsheet from reading a cell as a formula, or as opening a quote."""
    text = (pl.selectors.string() | pl.selectors.categorical()).cast(pl.String)
    return as_tsv(table.with_columns(text.str.replace(r'^(\s*[=+\-@"])', "'$1")))
