"""Finding every place where the words of some spans stand again."""

from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from adjudica.corpus import schemas
from adjudica.corpus.runs import counting_up

WIDEST_GAP = 2

_BITS = np.array([1 << number for number in range(64)], np.uint64)
_MATCHES = pl.Schema(
    {"positions": schemas.POSITIONS, "string": pl.UInt64(), "gaps": pl.UInt64()},
)


def find_matches(
    spans: pl.DataFrame, words: NDArray[np.uint32], sentences: NDArray[np.uint32]
) -> pl.DataFrame:
    """`type` and `positions` of each match, the spans themselves among them.

    A match may have a short gap where some span of its type has one. All strings are sought at
    once, a word at a time, by the hashes of their prefixes.
    """
    steps = _steps(spans, words)
    prefixes = steps["string"].unique().implode()
    before_gaps = steps.filter(pl.col("gaps").shift(-1) > 0)["string"].unique().implode()
    types = steps.group_by("span").agg(pl.last("type", "string"), pl.col("gaps").bitwise_or())
    allowed = types.group_by("type", "string").agg(allowed=pl.col("gaps").bitwise_or())
    whole = allowed["string"].implode()

    first_words = words[spans["token"].to_numpy()]
    paths = np.flatnonzero(np.isin(words, first_words, kind="table"))[:, None]
    strings = _hash(words[paths[:, 0]], 0)
    found = [_MATCHES.to_frame()]
    while len(paths):
        complete = _among(strings, whole)
        found.append(_matches(paths[complete], strings[complete]))
        may_skip = np.flatnonzero(_among(strings, before_gaps))
        grown = np.concatenate([np.arange(len(paths)), np.tile(may_skip, WIDEST_GAP)])
        strides = np.repeat(
            np.arange(WIDEST_GAP + 1) + 1, [len(paths), *[len(may_skip)] * WIDEST_GAP]
        )
        last = paths[grown, -1]
        following = np.minimum(last + strides, len(words) - 1)
        strings = strings[grown] + _hash(words[following], paths.shape[1])
        keep = (following == last + strides) & (sentences[following] == sentences[last])
        keep &= _among(strings, prefixes)
        paths, strings = np.column_stack([paths[grown[keep]], following[keep]]), strings[keep]
    matches = pl.concat(found).join(allowed, on="string")
    return matches.filter(pl.col("gaps") & ~pl.col("allowed") == 0).select("type", "positions")


def _steps(spans: pl.DataFrame, words: NDArray[np.uint32]) -> pl.DataFrame:
    """Each word of each span, with the hash of the words so far, and a bit for a gap before it."""
    steps = spans.select("type", "positions").with_row_index("span").explode("positions")
    tokens = steps["positions"].to_numpy().astype(np.int64)
    lengths = spans["positions"].list.len().to_numpy().astype(np.int64)
    step = counting_up(lengths)
    first = np.arange(steps.height) - step
    hashes = _hash(words[tokens], step)
    running = np.cumsum(hashes)
    after_gap = (np.diff(tokens, prepend=0) > 1) & (step > 0)
    return steps.with_columns(
        string=running - (running - hashes)[first], gaps=after_gap * _bit(step)
    )


def _matches(paths: NDArray[np.intp], strings: NDArray[np.uint64]) -> pl.DataFrame:
    gaps = np.bitwise_or.reduce((np.diff(paths) > 1) * _bit(np.arange(1, paths.shape[1])), axis=1)
    columns = {"positions": pl.Series(paths).arr.to_list(), "string": strings, "gaps": gaps}
    return pl.DataFrame(columns).cast(_MATCHES)


def _bit(step: NDArray[Any]) -> NDArray[np.uint64]:
    return _BITS.take(step, mode="clip")


def _hash(words: NDArray[np.uint32], step: NDArray[Any] | int) -> NDArray[np.uint64]:
    return pl.Series((words.astype(np.int64) << 24) + step).hash().to_numpy()


def _among(strings: NDArray[np.uint64], known: pl.Series) -> NDArray[np.bool_]:
    return pl.Series(strings).is_in(known).to_numpy()
