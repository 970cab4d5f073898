"""Cells of `Key=Value` pairs, as in FEATS and MISC."""

import numpy as np
import polars as pl

from app.formats.coded import Coded

_NOTHING = pl.Series([""])


class Keyed:
    def __init__(self, column: Coded) -> None:
        self._column = column
        self._absent = Coded(np.zeros_like(column.codes), _NOTHING)
        pair = column.values.str.split("|").alias("pair").to_frame().with_row_index("cell")
        pairs = pair.explode("pair").filter(pl.col("pair").str.contains("=", literal=True))
        parts = pl.col("pair").str.splitn("=", 2).struct.rename_fields(["key", "value"])
        self._pairs = pairs.select("cell", parts.struct.unnest()).partition_by("key", as_dict=True)

    def counts(self) -> dict[str, int]:
        """How many words have each key."""
        words = np.bincount(self._column.codes, minlength=len(self._column.values))
        return {
            key: int(words[rows["cell"].to_numpy()].sum()) for (key,), rows in self._pairs.items()
        }

    def cells(self, key: str) -> Coded:
        """Its value for each word, or an empty one."""
        rows = self._pairs.get((key,))
        if rows is None:
            return self._absent
        codes = np.zeros(len(self._column.values), np.int32)
        codes[rows["cell"].to_numpy()] = np.arange(1, rows.height + 1)
        return Coded(codes[self._column.codes], _NOTHING.clone().append(rows["value"]))


def value_of(cell: str, key: str) -> str:
    values = [pair.partition("=")[2] for pair in cell.split("|") if pair.startswith(f"{key}=")]
    return values[-1] if values else ""


def with_value(cell: str, key: str, value: str) -> str:
    """An empty value removes the key. A new key goes where it keeps a sorted cell sorted."""
    pairs = [] if cell in ("_", "") else cell.split("|")
    own = [number for number, pair in enumerate(pairs) if pair.startswith(f"{key}=")]
    if own:
        at = own[0]
    elif pairs == sorted(pairs, key=key_order):
        at = sum(key_order(pair) < key_order(key) for pair in pairs)
    else:
        at = len(pairs)
    pairs = [pair for number, pair in enumerate(pairs) if number not in own]
    if value:
        pairs.insert(at, f"{key}={value}")
    return "|".join(pairs) or "_"


def key_order(pair: str) -> str:
    return pair.partition("=")[0].lower()
