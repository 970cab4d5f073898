"""A softmax classifier that predicts each occurrence's label from all the other occurrences."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array
from scipy.special import softmax

from adjudica.detection.suspects.factors import Codes, Floats

LEARNING_RATE = 0.9
LARGEST_RATE_MULTIPLIER = 4
"""A rare label gets a higher learning rate, or one pass would leave all its occurrences suspect."""
FEWEST_STEPS = 100
LARGEST_BATCH = 512
ROWS_AT_ONCE = 4096


def held_out_probabilities(features: Sequence[Codes], labels: Codes, label_count: int) -> Floats:
    """For each occurrence, the probability of each label, as if it had not been trained on.

    The classifier is trained by one pass of AdaGrad. What each occurrence added to its own scores
    is noted and subtracted again, which matches five-fold cross-validation at a third of the cost.
    One pass fits the corpus loosely, so that a repeated mistake is not learnt as a rule.
    """
    columns, width = _columns(features)
    weights = np.zeros((width, label_count), np.float32)
    squares = np.ones(width, np.float32)
    rate = np.float32(LEARNING_RATE / np.sqrt(len(features)))
    counts = np.bincount(labels, minlength=label_count).astype(np.float32)
    rate_multiplier = np.minimum(
        (counts[labels].mean() / (counts + 1)) ** 0.25, LARGEST_RATE_MULTIPLIER
    )
    prior = np.log(counts + 1e-3)
    scores = np.tile(prior, (len(labels), 1))
    for rows in _batches(len(labels)):
        used, local = np.unique(columns[rows].ravel(), return_inverse=True)
        design = _design(columns[rows], local, len(used))
        before = weights[used]
        errors = -softmax(design @ before + prior, axis=1)
        errors[np.arange(len(rows)), labels[rows]] += 1
        gradient = design.T @ errors
        squares[used] += np.einsum("ij,ij->i", gradient, gradient)
        steps = (rate / np.sqrt(squares[used]))[:, None]
        weights[used] = before + steps * rate_multiplier * gradient
        scores[rows] -= errors * rate_multiplier * (design @ steps)
    for start in range(0, len(labels), ROWS_AT_ONCE):
        rows = np.arange(start, min(start + ROWS_AT_ONCE, len(labels)), dtype=np.int32)
        design = _design(columns[rows], columns[rows].ravel(), width)
        scores[rows] = softmax(scores[rows] + design @ weights, axis=1)
    return scores


def _columns(features: Sequence[Codes]) -> tuple[Codes, int]:
    """One-hot columns for the features' values. All values that occur once share column 0."""
    columns, width = np.empty((len(features), len(features[0])), np.int32), 1
    for place, codes in enumerate(features):
        repeated = np.bincount(codes) > 1
        columns[place] = np.where(repeated, np.cumsum(repeated) + width - 1, 0)[codes]
        width += int(repeated.sum())
    return np.ascontiguousarray(columns.T), width


def _batches(count: int) -> list[Codes]:
    order = np.random.default_rng(0).permutation(count).astype(np.int32)
    return np.array_split(order, min(count, max(FEWEST_STEPS, count // LARGEST_BATCH)))


def _design(columns: Codes, indices: np.ndarray, width: int) -> csr_array:
    """The sparse design matrix of some rows, in which column 0 is left empty."""
    starts = np.arange(0, columns.size + 1, columns.shape[1], dtype=np.int32)
    present = (columns.ravel() > 0).astype(np.float32)
    return csr_array((present, indices.astype(np.int32), starts), (len(columns), width))
