"""Reranks the suspects with the word vectors of a pretrained encoder."""

import numpy as np
from scipy.optimize import minimize
from scipy.special import softmax

from adjudica.corpus.layers import Kind
from adjudica.corpus.occurrences import positions
from adjudica.detection.suspects.candidates import Candidates
from adjudica.detection.suspects.factors import Codes, Floats, Vectors
from adjudica.detection.suspects.predictions import label_classes
from adjudica.detection.suspects.signals import log_odds
from adjudica.detection.suspects.spans.layout import words_of
from adjudica.detection.suspects.word_attributes import token_array

WEIGHT = 0.5
"""The weight of the encoder's log odds beside the ranker's."""
FOLDS, WORDS_KEPT_TOGETHER = 5, 20
MOST_EXAMPLES = 30_000
VECTOR_LENGTH = 3
"""The vectors are scaled to this mean length, which sets how closely they are fitted."""


def rerank(odds: np.ndarray, vectors: Vectors, found: Candidates) -> np.ndarray:
    """Reorder the scores by the encoder's ranking, keeping their distribution.

    They stay calibrated that way. The ranking joins the ranker's log odds with those of a cross-
    validated classifier on the vectors.
    """
    classes, common = label_classes(found.labels)
    if len(common) < 2:
        return odds
    inputs = _inputs(vectors, found)
    fold = token_array(found.rows["token"]) // WORDS_KEPT_TOGETHER % FOLDS
    own = np.empty(len(classes))
    for number in np.unique(fold):
        examples, held_out = np.flatnonzero(fold != number), np.flatnonzero(fold == number)
        examples = examples[:: len(examples) // MOST_EXAMPLES + 1]
        weights = _fit(inputs[examples], classes[examples], len(common) + 1)
        probabilities = softmax(inputs[held_out] @ weights, axis=1)
        own[held_out] = probabilities[np.arange(len(held_out)), classes[held_out]]
    reordered = np.empty_like(odds)
    reordered[np.argsort(odds - WEIGHT * log_odds(own), kind="stable")] = np.sort(odds)
    return reordered


def _inputs(vectors: Vectors, found: Candidates) -> Floats:
    """For each occurrence: the mean vector of its words, a relation's head's, and a constant."""
    owners, words = words_of(found.rows.select(positions=positions(found.rows)))
    starts = np.flatnonzero(np.diff(owners, prepend=-1))
    parts = [np.add.reduceat(vectors[words], starts, dtype=np.float32)]
    parts[0] /= np.bincount(owners)[:, None]
    if found.layer.kind == Kind.RELATION:
        parts.append(vectors[found.rows["anchor"].fill_null(found.rows["token"]).to_numpy()])
    inputs: Floats = np.column_stack([*parts, np.zeros(len(starts), np.float32)])
    inputs -= inputs.mean(axis=0)
    inputs *= VECTOR_LENGTH / (np.sqrt(np.einsum("ij,ij->i", inputs, inputs).mean()) + 1e-9)
    inputs[:, -1] = VECTOR_LENGTH
    return inputs


def _fit(inputs: Floats, classes: Codes, count: int) -> Floats:
    """The weights of a softmax classifier with a standard normal prior."""
    own = np.arange(len(classes)), classes

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        probabilities = softmax(inputs @ flat.reshape(-1, count).astype(np.float32), axis=1)
        value = np.square(flat).sum() / 2 - np.log(probabilities[own] + 1e-12).sum()
        probabilities[own] -= 1
        return value, flat + (inputs.T @ probabilities).ravel()

    start = np.zeros(inputs.shape[1] * count)
    fitted = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 30}).x
    return np.asarray(fitted.reshape(-1, count), np.float32)
