"""Turns an occurrence's signals into the log odds of an error.

It is a network with one hidden layer. `benchmarks/fit_ranker.py` fits it and writes its weights.
"""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import polars as pl

from adjudica.detection.suspects.factors import Floats

WEIGHTS = Path(__file__).with_name("ranker.json")
ROWS_AT_ONCE = 20_000


@dataclass(frozen=True)
class Ranker:
    signals: list[str]
    hidden: Floats
    """A row for each signal, and a last one for the bias."""
    output: Floats
    """A weight for each hidden unit, and a last one for the bias."""

    def log_odds(self, signals: pl.DataFrame) -> Floats:
        parts = signals.select(self.signals).iter_slices(ROWS_AT_ONCE)
        units = (
            np.maximum(one.to_numpy() @ self.hidden[:-1] + self.hidden[-1], 0) for one in parts
        )
        return np.concatenate([one @ self.output[:-1] + self.output[-1] for one in units])


@cache
def shipped_ranker() -> Ranker:
    rows = json.loads(WEIGHTS.read_text())
    output = rows.pop("output")
    return Ranker(
        list(rows)[:-1], np.array(list(rows.values()), np.float32), np.array(output, np.float32)
    )
