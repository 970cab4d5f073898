"""What a format makes of some blocks."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import polars as pl

from app.corpus import schemas
from app.corpus.errors import Refused
from app.corpus.layers import Layer


@dataclass(frozen=True)
class Reading:
    """Tables in the shapes of `schemas`, with blocks, sentences and tokens numbered from 0."""

    block_count: int
    tokens: pl.DataFrame = field(default_factory=schemas.TOKENS.to_frame)
    sentences: pl.DataFrame = field(default_factory=schemas.SENTENCES.to_frame)
    occurrences: dict[Layer, pl.DataFrame] = field(default_factory=dict)
    problems: pl.DataFrame = field(default_factory=schemas.PROBLEMS.to_frame)


def join_readings(readings: Sequence[Reading]) -> Reading:
    """One reading of all their blocks, in order."""
    tokens, sentences, problems = [], [], []
    layers: dict[str, Layer] = {}
    parts: dict[str, list[pl.DataFrame]] = {}
    blocks_before = sentences_before = tokens_before = 0
    for reading in readings or [Reading(0)]:
        tokens.append(_shift(reading.tokens, block=blocks_before, sentence=sentences_before))
        sentences.append(reading.sentences)
        problems.append(_shift(reading.problems, block=blocks_before))
        for layer, rows in reading.occurrences.items():
            _check_same_kind(layers.setdefault(layer.name, layer), layer)
            shifted = _shift(rows, **dict.fromkeys(schemas.TOKEN_REFERENCES, tokens_before))
            parts.setdefault(layer.name, []).append(shifted)
        blocks_before += reading.block_count
        sentences_before += reading.sentences.height
        tokens_before += reading.tokens.height
    return Reading(
        blocks_before,
        pl.concat(tokens, rechunk=True),
        pl.concat(sentences, rechunk=True),
        {layers[name]: pl.concat(rows, rechunk=True) for name, rows in parts.items()},
        pl.concat(problems, rechunk=True),
    )


def _shift(table: pl.DataFrame, **by: int) -> pl.DataFrame:
    moves = [
        pl.col(name) + pl.lit(amount, pl.UInt32)
        for name, amount in by.items()
        if amount and name in table.columns
    ]
    return table.with_columns(moves) if moves else table


def _check_same_kind(known: Layer, other: Layer) -> None:
    if known.kind != other.kind:
        raise Refused(
            f"Layer '{known.name}' holds {known.kind} labels in one file and {other.kind} labels "
            "in another. Import such files as separate corpora."
        )
