"""Fit and write the ranker of suspects: python benchmarks/fit_ranker.py SHARED"""

import json
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import polars as pl
from entity_errors import planted_errors
from real_errors import NO_FIX, Examined, examined_tasks
from scipy.special import expit

from adjudica.detection.suspects.candidates import find_candidates
from adjudica.detection.suspects.missed_spans import words_of
from adjudica.detection.suspects.ranker import WEIGHTS, Ranker

ROWS_OF_A_TASK = 6000
FIXES_OF_A_KIND = 20
"""One change of guideline weighs no more than so many slips."""
NETWORKS, UNITS = 5, 24
STEPS, BATCH, RATE = 1200, 256, 0.01
DECAY, NOISE = 0.01, 0.3
START = {
    "own, all": -0.25,
    "own, without tags": -0.1,
    "doubt": 0.2,
    "agreement, word": -0.1,
    "strongest feature against": 0.5,
}
"""The weights decay towards these, which rank sensibly on any corpus."""
WEIGHT_OF_PLANTED = 0.5


@dataclass(frozen=True)
class Sample:
    signals: pl.DataFrame
    wrong: np.ndarray
    weights: np.ndarray


def sample_of(examined: Examined) -> Sample:
    fixes = examined.fixes_at(examined.candidates.rows)
    kinds = [f"{fix['old']} {fix['new']}" for fix in examined.task.fixes]
    return draw(examined.candidates.signals, fixes, np.unique(kinds, return_inverse=True)[1])


def planted_samples(shared: Path) -> Iterator[Sample]:
    for tables, layer, wrong_words in planted_errors(shared):
        [candidates] = find_candidates(tables, layer)
        rows, tokens = words_of(candidates.rows)
        wrong = np.bincount(rows, wrong_words[tokens]) > 0
        own = np.arange(len(wrong))
        sample = draw(candidates.signals, np.where(wrong, own, NO_FIX), own)
        yield replace(sample, weights=sample.weights * WEIGHT_OF_PLANTED)


def draw(signals: pl.DataFrame, fixes: np.ndarray, kinds: np.ndarray) -> Sample:
    """Mostly errors and doubtful rows, weighted by their doubt: the top of a list matters most."""
    wrong = fixes != NO_FIX
    appeal = expit(signals["doubt"].to_numpy()) + 0.05
    chance = np.where(wrong, 1, np.minimum(1, appeal / appeal.sum() * ROWS_OF_A_TASK))
    weights = 1 / chance
    of_kind = np.minimum(1, FIXES_OF_A_KIND / np.bincount(kinds)[kinds[fixes[wrong]]])
    weights[wrong] = of_kind / of_kind.mean()
    weights *= appeal / appeal[wrong].mean()
    drawn = np.random.default_rng(0).random(len(wrong)) < chance
    return Sample(signals.filter(drawn), wrong[drawn], weights[drawn] / wrong.sum() ** 0.8)


def fit(samples: Sequence[Sample]) -> Ranker:
    """Several small networks side by side, which is the mean of their log odds."""
    signals = pl.concat(sample.signals for sample in samples)
    inputs = signals.to_numpy()
    centre, spread = inputs.mean(axis=0), inputs.std(axis=0) + 0.05
    inputs = np.ascontiguousarray((inputs - centre) / spread)
    start = np.array([START.get(name, 0) for name in signals.columns]) * spread
    fitted = (_network(inputs, start, samples, seed) for seed in range(NETWORKS))
    hidden, bias, output, direct, base = zip(*fitted, strict=True)
    # A pair of opposite units carries the direct path from the signals to the output.
    direct = np.mean(direct, axis=0)
    hidden = np.column_stack([*hidden, direct, -direct]) / spread[:, None]
    bias = np.concatenate([*bias, [0, 0]]) - centre @ hidden
    output = [*np.concatenate(output) / NETWORKS, 1, -1, np.mean(base)]
    return Ranker(signals.columns, np.float32(np.vstack([hidden, bias])), np.float32(output))


def _network(
    inputs: np.ndarray, start: np.ndarray, samples: Sequence[Sample], seed: int
) -> list[np.ndarray]:
    """Adam on the logistic loss. Each task has its own base rate, which no signal can tell."""
    random = np.random.default_rng(seed)
    wrong = np.concatenate([sample.wrong for sample in samples])
    task = np.repeat(np.arange(len(samples)), [len(sample.wrong) for sample in samples])
    weights = np.concatenate([sample.weights for sample in samples])
    # Half of a row's weight is in how often it is drawn.
    roots = np.sqrt(weights / weights.mean())
    batches = random.choice(len(wrong), (STEPS, BATCH), p=roots / roots.sum())
    width = inputs.shape[1]
    hidden, output = random.normal(0, 0.1, (width, UNITS)), random.normal(0, 0.1, UNITS)
    bias, direct, base = np.zeros(UNITS), start.copy(), np.full(len(samples), -2.5)
    parameters = [hidden, bias, output, direct, base]
    means, squares = ([0 * one for one in parameters] for _ in range(2))
    noise = NOISE * random.standard_normal((10_000, width))
    for step, rows in enumerate(batches, 1):
        noisy = inputs[rows] + noise[random.integers(len(noise), size=BATCH)]
        units = np.maximum(noisy @ hidden + bias, 0)
        miss = expit(units @ output + noisy @ direct + base[task[rows]]) - wrong[rows]
        miss *= roots[rows] * roots.mean() * 30 / BATCH
        back = np.outer(miss, output) * (units > 0)
        gradients = [
            noisy.T @ back + DECAY * hidden,
            back.sum(axis=0),
            units.T @ miss + DECAY * output,
            noisy.T @ miss + 10 * DECAY * (direct - start),
            np.bincount(task[rows], miss, len(base)),
        ]
        for one, gradient, mean, square in zip(parameters, gradients, means, squares, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            one -= RATE * (1 - step / STEPS) * mean / (np.sqrt(square / (1 - 0.99**step)) + 1e-6)
    return parameters


def write(ranker: Ranker) -> None:
    rows = zip([*ranker.signals, "bias", "output"], [*ranker.hidden, ranker.output], strict=True)
    lines = (f'"{name}": {json.dumps(np.float64(row).round(4).tolist())}' for name, row in rows)
    WEIGHTS.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    write(fit([*map(sample_of, examined_tasks(folder)), *planted_samples(folder)]))
